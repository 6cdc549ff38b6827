"""`kg.guess`: a guess at a number, or a vote, which is locked in before the answer is shown."""

import math
import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from itertools import islice
from statistics import median
from typing import Any

from kidsgames.common.errors import KidsGamesError
from kidsgames.common.progress import entry_point
from kidsgames.drawing.charts.frame import format_number
from kidsgames.questions.answers.forms import NUMBER, PROBABILITY, AnswerForm
from kidsgames.questions.answers.reader import read
from kidsgames.questions.checking.serialising import as_fraction
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.asking.multiple_choice import (
    choice_buttons,
    choice_index,
    record_hands,
    with_devices,
)
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece, Try
from kidsgames.widgets.notebook import for_display

MOST_CHOICES = 12
MOST_LISTED = 40  # With more guesses from devices than this, only their median is written.
MOST_AT_ONCE = 500  # How many guesses may be typed or pasted together.


class Guess(Piece):
    """The piece that `kg.guess` returns. It is closed once it has been locked in or skipped."""

    def __init__(self, question: str) -> None:
        self.question, self.is_closed = question, False
        self.on_redraw: list[Callable[[], None]] = []  # These redraw the guess's comparisons.
        super().__init__()

    @property
    @abstractmethod
    def value(self) -> Any:
        """The guess. It is None until it is locked in, and stays None if it is skipped."""

    @property
    def needs_answer(self) -> bool:
        return not self.is_closed

    def caption(self) -> str:
        return Say.STILL_QUESTION(question=self.question)

    def redraw(self, problem: str = "") -> None:
        super().redraw(problem)
        for callback in self.on_redraw:
            callback()


class NumberGuess(Guess):
    """A guess at a number. On the projector it collects the guesses of a whole class."""

    saved_attributes = ("written", "is_closed")

    def __init__(self, question: str, low: float, high: float) -> None:
        self._low, self._high = self.between = low, high
        self._form = AnswerForm(entry=PROBABILITY if (low, high) == (0, 1) else NUMBER)
        self.written: list[str] = []  # Each guess, as it was typed.
        super().__init__(question)

    @property
    def numbers(self) -> list[Fraction]:
        """Every guess that has been entered, and those from pupils' devices once it is closed."""
        return [*map(self._read, self.written), *map(Fraction, self.classmates)]

    @property
    def value(self) -> Fraction | None:
        """The guess, or the median of a class's guesses. It is None until it is locked in."""
        return median(self.numbers) if self.is_closed and self.numbers else None

    def on_action(self, key: str, value: Any) -> None:
        text = self.typed.get("guess", "").strip()
        if self.is_closed:
            self.is_closed = key != "reopen"
            return
        if self.owner:  # A pupil has one guess, whatever their device sends.
            key, value = "skip" if key == "skip" else "commit", None
        # The projector closes a question with "skip", which must not lose a guess in the box.
        is_closing = key == "commit" or (key, value) == ("skip", "closing")
        is_first = not (self.written or self.reports)
        if key == "commit" and is_first and value != "projected":
            self._read(text)  # This raises if the text is not an allowed number.
            self.written.append(text)
        elif key == "add" or (is_closing and text) or (key == "commit" and is_first):
            self.written += self._split(text)
        elif key == "take back":
            del self.written[-1:]
        self.is_closed = key in ("commit", "skip")

    def report(self) -> str | None:
        return str(self._read(self.written[0])) if self.written and self.is_closed else None

    def latest_try(self) -> Try | None:
        number = self.report()
        return Try(format_number(float(Fraction(number))), None) if number else None

    def _split(self, text: str) -> list[str]:
        """Return each guess in the text, or raise if any of them is not an allowed number."""
        try:
            self._read(text)
        except KidsGamesError:
            # A lone comma between digits may be a decimal comma, so it does not part two guesses.
            has_list = re.search(r";|,\s|,.*,", text)
            between = (r";|,\s" if re.search(r";|,\s", text) else ",") if has_list else r"\s+"
            guesses = [each.strip() for each in re.split(between, text) if each.strip(" ,")]
            if len(guesses) < 2:
                raise
        else:
            return [text]
        if len(guesses) > MOST_AT_ONCE:
            raise KidsGamesError(Say.TOO_MANY_GUESSES(most=MOST_AT_ONCE))
        for each in guesses:
            try:
                self._read(each)
            except KidsGamesError as error:
                raise KidsGamesError(Say.ONE_BAD_GUESS(guess=each, cause=error)) from None
        return guesses

    def _read(self, text: str) -> Fraction:
        if not text:
            raise KidsGamesError(Say.TYPE_FIRST())
        if "%" in text and self._high > 1:  # From 0 to 100, "11%" could mean 11 or 0.11.
            raise KidsGamesError(Say.NO_PER_CENT())
        number: Any = read(text, self._form)
        if not self._low <= number <= self._high:
            limits = {"low": format_number(self._low), "high": format_number(self._high)}
            raise KidsGamesError(Say.OUT_OF_RANGE(**limits))
        return Fraction(as_fraction(number))

    def parts(self) -> list[Json]:
        question = parts.question(self.question)
        is_alone = len(self.numbers) == 1 and self.is_closed and not self.classmates
        from_devices = sorted(float(Fraction(each)) for each in self.classmates)
        listed = ", ".join([*self.written, *map(format_number, from_devices)])
        say = Say.YOUR_GUESS if is_alone else Say.CLASS_GUESSES
        guesses = say(guess=listed) if listed else ""
        if len(from_devices) > MOST_LISTED:
            middle = format_number(float(median(self.numbers)))
            guesses = Say.MANY_GUESSES(count=len(self.numbers), median=middle)
        if self.is_closed:
            return [question, parts.reply(guesses or Say.SKIPPED()), _reopen_button(bool(guesses))]
        step = 10 ** math.floor(math.log10((self._high - self._low) / 20))
        box = parts.text_box(
            "guess",
            Say.GUESS_BETWEEN(low=format_number(self._low), high=format_number(self._high)),
            "",
            on_enter="commit",
            on_enter_when_projected="add",
            reset_id=len(self.written),
            slider_range=[self._low, self._high, step],
        )
        buttons = [
            parts.button("add", Say.ADD_GUESS(), "projected"),
            parts.button("commit", Say.LOCK_IN(), "main"),
            parts.button("skip", Say.SKIP(), "quiet"),
        ]
        if self.written:
            buttons[-1] = parts.button("take back", Say.TAKE_BACK(), "quiet")
        return [question, box, parts.group("do", buttons), parts.reply(guesses)]


class Vote(Guess):
    """A guess among some choices. On the projector it counts a show of hands."""

    saved_attributes = ("chosen", "hands", "is_closed")

    def __init__(self, question: str, choices: list[object]) -> None:
        self.choices = choices
        self.hands = [0] * len(choices)  # How many were raised for each choice.
        self.chosen: int | None = None  # An index into the choices.
        super().__init__(question)

    @property
    def value(self) -> object:
        """The choice that was clicked, or that got the most hands. It is None until then."""
        return None if self.chosen is None else self.choices[self.chosen]

    @property
    def counts(self) -> list[int]:
        """The hands for each choice, with the votes from pupils' devices once it is closed."""
        return with_devices(self.hands, self.classmates)

    def report(self) -> int | None:
        return self.chosen

    def latest_try(self) -> Try | None:
        return None if self.chosen is None else Try(str(self.value), None)

    def caption(self) -> str:
        return "\n".join([super().caption(), *(f"  - {choice}" for choice in self.choices)])

    def on_action(self, key: str, value: Any) -> None:
        record_hands(self.hands, key, value)
        if key == "reopen":
            self.chosen, self.is_closed = None, False
        if self.is_closed:
            return
        if key.startswith("choose "):
            self.chosen, self.is_closed = choice_index(key, len(self.choices)), True
        elif key == "skip":
            self.is_closed = True
            self.chosen = self.counts.index(max(self.counts)) if any(self.counts) else None

    def parts(self) -> list[Json]:
        question = parts.question(self.question)
        shown = None if self.classmates else self.chosen  # It would look like the right answer.
        styles = ["chosen" if n == shown else "" for n in range(len(self.choices))]
        buttons = choice_buttons(list(map(str, self.choices)), styles, self.hands, self.is_closed)
        if not self.is_closed:
            label = Say.CLOSE_VOTE() if any(self.hands) or self.reports else Say.SKIP()
            return [question, buttons, parts.button("skip", label, "quiet"), parts.reply("")]
        is_answered = self.chosen is not None
        saved = Say.VOTES_SAVED() if self.classmates else Say.LOCKED_IN()
        reply = parts.reply(saved if is_answered else Say.SKIPPED())
        return [question, buttons, reply, _reopen_button(is_answered)]


def _reopen_button(is_answered: bool) -> Json:
    """Anyone may return to a question that they skipped. Only the projector reopens an answer."""
    if is_answered:
        return parts.button("reopen", Say.REOPEN(), "quiet projected")
    return parts.button("reopen", Say.ANSWER_AFTER_ALL(), "quiet")


@entry_point
def guess(
    question: str,
    *,
    between: Sequence[float] | None = None,
    choices: Collection[object] | None = None,
) -> Guess:
    """Ask for a guess, which the student locks in before seeing the answer.

    Give either `between` or `choices`. A lesson's page goes no further until the guess is locked
    in or skipped. Pass the result to `kg.compare` in a later cell, to show it beside the answer.

    Args:
        question: The question, as plain text.
        between: The lowest and the highest number that may be guessed, as (low, high). The student
            gets a box and a slider. With (0, 1), the box also reads "25%" and "1 in 4".
        choices: A list of 2 to 12 answers to vote for, each of which gets a button.

    Returns:
        The piece. Its `value` is the guess, or None until that is locked in. On the projector, the
        value is the median of the class's guesses, or the choice that got the most hands.

    Example:
        guess = kg.guess("How many turns will a game take, on average?", between=(1, 10))
        guess
    """
    if between is None and isinstance(choices, Collection) and not isinstance(choices, str):
        if 2 <= len(listed := list(islice(choices, MOST_CHOICES + 1))) <= MOST_CHOICES:
            return for_display(Vote(str(question), listed))
    elif choices is None and (limits := _limits(between)):
        return for_display(NumberGuess(str(question), *limits))
    raise KidsGamesError(Say.BAD_GUESS(most=MOST_CHOICES))


def _limits(between: Any) -> tuple[float, float] | None:
    try:
        low, high = map(float, between)
    except (TypeError, ValueError, OverflowError):
        return None
    return (low, high) if -math.inf < low < high < math.inf else None
