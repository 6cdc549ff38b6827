"""`kg.pencil`: a step to work out on paper, with a box that checks the answer as a sheet does."""

from collections.abc import Mapping, Sequence
from typing import Any

from kidsgames.common.errors import KidsGamesError
from kidsgames.common.progress import entry_point
from kidsgames.questions.answers.forms import LIST, ONE, SET
from kidsgames.questions.checking.judging import NOT_ANSWERED, RIGHT, Verdict, judge
from kidsgames.questions.checking.questions import Answer, Question, stored_hints
from kidsgames.questions.checking.serialising import as_text, deserialise, serialise
from kidsgames.questions.checking.tries import after_try, with_advice
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece, Try
from kidsgames.widgets.notebook import for_display


class Pencil(Piece):
    """The piece that `kg.pencil` returns."""

    saved_attributes = ("_written", "_is_shown", "_tries")

    def __init__(self, text: str, question: Question) -> None:
        self._text, self._question = text, question
        self._written = ""  # The answer that was last checked.
        self._is_shown = False  # Whether the student has asked for the right answer.
        self._tries: list[str] = []  # The different wrong answers so far.
        self._judged: tuple[str, Verdict] | None = None
        super().__init__()

    @property
    def needs_answer(self) -> bool:
        return not self._is_shown and self._verdict().status != RIGHT

    def caption(self) -> str:
        return Say.STILL_QUESTION(question=self._text)

    def on_action(self, key: str, value: Any) -> None:
        if key == "skip":
            self._written = self.typed.get("answer", self._written).strip()
            self._is_shown = self._is_shown or self.needs_answer
        elif key == "check":
            self._written = self.typed.get("answer", "").strip()
            if not self._written:
                raise KidsGamesError(Say.TYPE_FIRST())
            self._tries = after_try(self._tries, self._verdict())

    def latest_try(self) -> Try | None:
        verdict = self._verdict()
        if verdict.status == RIGHT:
            return Try(RIGHT, True, self._written)
        text = verdict.value.strip("[]{}")  # An answer that could not be read has no value.
        return Try(text, False, self._written) if text else None

    def restore_state(self, state: Json) -> None:
        super().restore_state({"_tries": []} | state)  # Earlier releases did not store the tries.

    def parts(self) -> list[Json]:
        box = parts.text_box("answer", Say.YOUR_ANSWER(), self._written, on_enter="check")
        check = parts.button("check", Say.CHECK(), "main" if self.needs_answer else "")
        row = parts.group("row", [box, check, *self.skip_button()])
        return [parts.question(self._text), row, self._reply()]

    def _verdict(self) -> Verdict:
        # One click needs it several times, and a whole class may click at once.
        if self._judged is None or self._judged[0] != self._written:
            answer = Answer(self._written or serialise(...), self._written)
            self._judged = self._written, judge(self._question, answer)
        return self._judged[1]

    def _reply(self) -> Json:
        verdict = self._verdict()
        if verdict.status == RIGHT or not self._is_shown:
            when_stuck = Say.STUCK_IN_A_CLASS() if self.owner else Say.STUCK_IN_A_LESSON()
            return reply_for(with_advice(self._question, verdict, self._tries, when_stuck))
        right = deserialise(self._question.right)
        listed = sorted(right) if isinstance(right, frozenset) else right
        answer = ", ".join(map(_as_text, listed if isinstance(listed, list | tuple) else [listed]))
        wrote = Say.YOU_WROTE(written=self._written[:200]) if self._written else ""
        return parts.reply(Say.THE_ANSWER(answer=answer, wrote=wrote).strip())


def reply_for(verdict: Verdict) -> Json:
    """Return the reply to show under a box whose answer has been checked."""
    if verdict.status == NOT_ANSWERED:
        return parts.reply("")
    if verdict.status == RIGHT:
        return parts.reply(Say.PENCIL_RIGHT(), parts.GOOD)
    return parts.reply(Say.NOT_YET(hint=verdict.hint or Say.TRY_AGAIN()), parts.BAD)


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    return value if isinstance(value, str) else as_text(value)


@entry_point
def pencil(
    question: str,
    right: object,
    *,
    mistakes: Mapping[Any, str] | None = None,
    hint: str | Sequence[str] = "",
    within: float = 0,
) -> Pencil:
    """Ask a question to work out on paper, with a box that checks the answer at once.

    The box reads mathematics as people write it, such as "15 out of 36" or "1 - 15/6²". A lesson's
    page goes no further until the answer is right, or the student has pressed "Show me".

    Args:
        question: The question, as plain text.
        right: The right answer: a number, a word, or a list or set of them.
        mistakes: A dict from each likely wrong answer to the advice that it gets.
        hint: The advice for any other wrong answer, or a list of hints that get more specific. Each
            new wrong answer brings the next one.
        within: How far an answer may be from the right one. With 0, it must be exact.

    Example:
        from fractions import Fraction

        kg.pencil(
            "What is the probability of two sixes in two rolls?",
            Fraction(1, 36),
            mistakes={Fraction(1, 3): "Multiply the two probabilities. Do not add them."},
            hint=["How many pairs of rolls are there?", "Just one of the 36 pairs is two sixes."],
        )
    """
    if not isinstance(mistakes or {}, Mapping) or not isinstance(within, int | float):
        raise KidsGamesError(Say.BAD_PENCIL())
    advice_for = [(serialise(mistake), str(advice)) for mistake, advice in (mistakes or {}).items()]
    kind = "estimate" if within else "exact"
    to_check = Question("answer", kind, 1, serialise(right), stored_hints(hint), advice_for, within)
    if to_check.form.shape not in (ONE, LIST, SET):
        raise KidsGamesError(Say.BAD_PENCIL())
    return for_display(Pencil(str(question), to_check))
