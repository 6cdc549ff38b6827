"""`kg.practice`: questions with fresh numbers, each with a check, a hint and a solution."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from kidsgames.common.errors import KidsGamesError, whole_number
from kidsgames.common.formatting import counted
from kidsgames.common.progress import entry_point
from kidsgames.drawing.html.cells import run_cell
from kidsgames.drawing.html.markup import Markup
from kidsgames.drawing.html.typesetting import typeset
from kidsgames.questions.checking.judging import NOT_ANSWERED, RIGHT, Verdict, judge
from kidsgames.questions.checking.questions import Answer, Question
from kidsgames.questions.checking.running import answer_data
from kidsgames.questions.checking.serialising import as_text, deserialise
from kidsgames.questions.checking.tries import after_try
from kidsgames.questions.templates.lesson_names import lesson_name
from kidsgames.questions.templates.template import (
    GIVEN,
    TEXT,
    WORKED,
    Part,
    Template,
    lesson_file,
    template_files_in,
)
from kidsgames.questions.templates.varying import LEVELS, PRACTICE
from kidsgames.questions.templates.versions import IMPORTS, Version, make_version
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.asking.pencil_step import reply_for
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.notebook import for_display

IN_THE_MENU = dict(zip(LEVELS, (Say.EASIER_KIND, Say.MEDIUM_KIND, Say.HARDER_KIND), strict=True))


@dataclass(frozen=True)
class Attempt:
    """What a student has done so far on one question, or on one part of it."""

    written: str = ""  # The answer that was last checked.
    tries: Sequence[str] = ()  # The different wrong answers so far.
    hints: int = 0  # How many hints are showing.
    is_shown: bool = False  # Whether the worked solution is showing.


class Practice(Piece):
    """The piece that `kg.practice` returns."""

    saved_attributes = ("_place", "_seed", "_attempts", "_solved", "_last_solved")
    is_slow = True

    def __init__(self, templates: list[Template]) -> None:
        self._templates = sorted(templates, key=lambda each: LEVELS.index(each.level))
        self._place = 0  # The index of the template in use.
        self._seed = "first"  # This chooses the question's numbers.
        self._attempts: dict[str, Json] = {}  # The fields of each `Attempt`, by its part's letter.
        self._solved = 0  # How many questions were solved before their solution was shown.
        self._last_solved = ""  # The seed of the latest of those, so that it counts only once.
        self._cached: tuple[object, Version, list[str]] | None = None
        super().__init__()

    def caption(self) -> str:
        return Say.STILL_PRACTICE()

    def restore_state(self, state: Json) -> None:
        if "_attempts" not in state:  # It was saved when a question had one answer and one hint.
            level = state["_help"]  # This is 1 after the hint, and 2 after the worked solution.
            attempt = Attempt(state["_written"], [], int(level == 1), level == 2)
            state = state | {"_attempts": {"": asdict(attempt)}}
        super().restore_state(state)

    def on_action(self, key: str, value: Any) -> None:
        action, _, letter = key.partition("-")
        if action in ("another", "kind"):
            self._ask_another(value if action == "kind" else self._place)
        elif letter not in self._questions:
            return  # The button belonged to a question that has since been replaced.
        elif action == "check":
            self._check(letter, self.typed.get(_key("answer", letter), "").strip())
        elif action == "help" and self._has_another_hint(letter):
            self._update(letter, hints=self._attempt(letter).hints + 1)
        elif action in ("help", "solution"):
            self._update(letter, is_shown=True)

    def parts(self) -> list[Json]:
        kinds = [IN_THE_MENU[each.level](title=each.title) for each in self._templates]
        shown = [parts.group("kinds", [parts.menu("kind", Say.QUESTION(), kinds, self._place)])]
        version, texts = self._current()
        for part, html in zip(version.template.parts, texts, strict=True):
            shown += [_passage(html, _key("question", part.letter)), *self._answering(part)]
        is_finished = all(map(self._is_finished, self._checkable))
        solved = Say.RIGHT_SO_FAR(questions=counted(self._solved, "question"))
        next_row = [
            parts.button("another", Say.ANOTHER_ONE(), "main" if is_finished else ""),
            parts.text("solved", solved if self._solved else ""),
        ]
        return [*shown, parts.group("onward", next_row)]

    def _answering(self, part: Part) -> list[Json]:
        """The box and the buttons for one part, and then its reply, hints and worked solution."""
        letter, attempt = part.letter, self._attempt(part.letter)
        if part.is_written:
            row = [parts.text(_key("on_paper", letter), Say.ANSWER_ON_PAPER())]
        else:
            label = Say.YOUR_ANSWER_TO(letter=letter) if letter else Say.YOUR_ANSWER()
            check, box = _key("check", letter), _key("answer", letter)
            row = [
                parts.text_box(box, label, attempt.written, on_enter=check, reset_id=self._seed),
                _button("check", letter, Say.CHECK(), "" if self._is_finished(letter) else "main"),
            ]
        if not attempt.is_shown:
            label = Say.ANOTHER_HINT() if attempt.hints else Say.A_HINT()
            label = label if self._has_another_hint(letter) else Say.WORKED_SOLUTION()
            row.append(_button("help", letter, label, "quiet"))
        if attempt.hints and self._has_another_hint(letter):  # Nobody has to read every hint.
            row.append(_button("solution", letter, Say.WORKED_SOLUTION(), "quiet"))
        worked = typeset(self._solution(part)) if attempt.is_shown else ""
        return [
            parts.group(_key("row", letter), row),
            reply_for(self._verdict(letter)) | {"key": _key("reply", letter)},
            parts.reply(self._hints(letter), key=_key("hint", letter)),
            _passage(worked, _key("worked", letter)),
        ]

    def _ask_another(self, place: int) -> None:
        before, _ = self._current()
        self._place, self._attempts = place, {}
        for _ in range(10):  # The same numbers again would look like a fault.
            self._seed = secrets.token_hex(8)
            if self._current()[0].numbers != before.numbers:
                break

    def _check(self, letter: str, written: str) -> None:
        self._update(letter, written=written)
        if not written:
            raise KidsGamesError(Say.TYPE_FIRST())
        attempt = self._attempt(letter)
        tries = after_try(attempt.tries, self._verdict(letter))
        # After one wrong answer, the student is left to think again. After that, each new wrong
        # answer brings the next hint, as it does in a sheet.
        hints = max(attempt.hints, len(tries)) if len(tries) > 1 else attempt.hints
        self._update(letter, tries=tries, hints=hints)
        is_solved = all(
            self._is_right(each) and not self._attempt(each).is_shown for each in self._checkable
        )
        if is_solved and self._last_solved != self._seed:
            self._solved, self._last_solved = self._solved + 1, self._seed

    def _current(self) -> tuple[Version, list[str]]:
        """Return the question that is being asked, and each part's text and pictures as HTML."""
        if self._cached is None or self._cached[0] != (self._place, self._seed):
            version = make_version(self._templates[self._place], self._seed, PRACTICE)
            self._cached = (self._place, self._seed), version, _as_html(version)
        return self._cached[1:]

    @property
    def _questions(self) -> dict[str, Question]:
        """The check of each part, by its letter."""
        version, _ = self._current()
        letters = [part.letter for part in version.template.parts]
        return dict(zip(letters, version.questions, strict=True))

    @property
    def _checkable(self) -> list[str]:
        """The letters of the parts that have a box."""
        return [part.letter for part in self._templates[self._place].parts if not part.is_written]

    def _attempt(self, letter: str) -> Attempt:
        return Attempt(**self._attempts.get(letter, {}))

    def _update(self, letter: str, **changes: Any) -> None:
        self._attempts = self._attempts | {letter: self._attempts.get(letter, {}) | changes}

    def _is_right(self, letter: str) -> bool:
        return self._verdict(letter).status == RIGHT

    def _is_finished(self, letter: str) -> bool:
        return self._is_right(letter) or self._attempt(letter).is_shown

    def _has_another_hint(self, letter: str) -> bool:
        is_one_left = self._attempt(letter).hints < len(self._questions[letter].hints)
        return is_one_left and not self._is_finished(letter)

    def _hints(self, letter: str) -> str:
        """The hints that have been given so far, until the question is finished."""
        count = 0 if self._is_finished(letter) else self._attempt(letter).hints
        return "\n".join(
            Say.LATER_HINT(number=number, hint=hint) if number > 1 else Say.HINT(hint=hint)
            for number, hint in enumerate(self._questions[letter].hints[:count], 1)
        )

    def _verdict(self, letter: str) -> Verdict:
        question, written = self._questions[letter], self._attempt(letter).written
        if not written:
            return Verdict(NOT_ANSWERED)
        answer = Answer(answer_data(question.kind, question.trials, written), written)
        return judge(replace(question, hint=""), answer)  # The hints have a place of their own.

    def _solution(self, part: Part) -> str:
        """Return the worked solution, or just the answer if the template has none."""
        version, _ = self._current()
        if worked := version.source(WORKED, part):
            return worked
        if part.is_written:
            return str(version.answers[part.name])
        right = as_text(deserialise(self._questions[part.letter].right))
        return Say.THE_ANSWER(answer=right, wrote="")


def _as_html(version: Version) -> list[str]:
    """The text and the pictures of each part. The first has those that all the parts share."""
    variables: dict[str, Any] = {}
    run_cell(IMPORTS, variables)
    return [
        "".join(
            typeset(source) if role == TEXT else run_cell(source, variables)[0]
            for role, source, _ in version.cells_of(part)
            if role in (TEXT, GIVEN)
        )
        for part in version.template.parts
    ]


def _key(name: str, letter: str) -> str:
    return f"{name}-{letter}" if letter else name


def _button(action: str, letter: str, label: str, style: str) -> Json:
    """A button of one part. A screen reader says which part, since each has the same buttons."""
    spoken = Say.BUTTON_OF_A_PART(label=label, letter=letter) if letter else None
    return parts.button(_key(action, letter), label, style, spoken_label=spoken)


def _passage(html: str, key: str) -> Json:
    return parts.picture(Markup(f'<div class="kg-practice">{html}</div>', ""), key)


@entry_point
def practice(lesson: int | str | os.PathLike[str]) -> Practice:
    """Offer as many practice questions as a student wants, with fresh numbers each time.

    Each question has a box that checks the answer, some hints and the worked solution. A question
    with parts has these for each part. Questions that need only a written answer are left out,
    because they cannot be checked.

    Args:
        lesson: One of the course's lessons, such as 3 or "1a", or the path of your own notebook of
            templates. docs/writing-templates.md says how to write one.

    Example:
        kg.practice(1)
    """
    if isinstance(lesson, str) and (name := lesson_name(lesson)) is not None:
        template_files = [lesson_file(name)]
    elif isinstance(lesson, str | os.PathLike):
        template_files = template_files_in(Path(lesson))
    else:
        template_files = [lesson_file(whole_number("lesson", lesson))]
    templates = [
        t for template_file in template_files for t in template_file.templates if not t.is_written
    ]
    if not templates:
        raise KidsGamesError(Say.NOTHING_TO_PRACTISE(where=lesson))
    return for_display(Practice(templates))
