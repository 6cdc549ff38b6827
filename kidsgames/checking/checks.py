"""`kg.check`: how a solution states its questions, and how a sheet checks an answer."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from html import escape
from typing import Any

from kidsgames.checking.judging import BLANK, RIGHT, TO_MARK, WRONG, Verdict, judge
from kidsgames.checking.messages import Say
from kidsgames.checking.plain import Plain, to_plain
from kidsgames.checking.probing import probe
from kidsgames.checking.questions import COLLECT, STRICT, TRIED, WRITTEN, Question
from kidsgames.checking.strategies import make_trial
from kidsgames.errors import KidsGamesError
from kidsgames.games.protocol import AnyGame
from kidsgames.web.markup import Markup
from kidsgames.wording import counted

SAFE_ERRORS = 4.5  # A normal estimate strays this many standard errors once in 150,000.

Mistakes = Mapping[Any, str] | Iterable[tuple[Any, str]]

LOOKS = {
    RIGHT: ("✓ Right.", "#1f8a4c"),
    WRONG: ("✗ Not right yet.", "#d55e00"),
    BLANK: ("○ Not answered yet.", "#8a8f9c"),
    TO_MARK: ("✎ Written down. Your teacher will mark it.", "#1f6fc4"),
}


class Checks:
    """`kg.check`. Each method states one question: docs/writing-sheets.md describes them."""

    def __init__(self) -> None:
        self._earned: dict[str, float] = {}

    def __call__(self, variable: str, key: str) -> Markup:
        """Check the answer in `variable`. `kidsgames build` writes these calls."""
        try:
            return self._check(Question.from_key(variable, key))
        except KidsGamesError as error:
            if os.environ.get(STRICT) == "1":
                raise
            return _note(str(error), LOOKS[WRONG][1])

    def score(self, out_of: float) -> Markup:
        """The points so far, from the checks that have been run."""
        text = f"Score so far: {sum(self._earned.values()):g} out of {out_of:g}."
        return _note(
            text,
            LOOKS[TO_MARK][1],
            "It counts the checks that you have run, and no written answers.",
        )

    def exact(
        self,
        variable: str,
        right: object,
        *,
        points: float = 1,
        hint: str = "",
        mistakes: Mistakes = (),
    ) -> Markup:
        """An exact number, a word, or a list or set of them."""
        return self._state(variable, "exact", right, points, hint, mistakes)

    def matrix(
        self,
        variable: str,
        right: object,
        *,
        points: float = 1,
        hint: str = "",
        mistakes: Mistakes = (),
    ) -> Markup:
        """A matrix: SymPy's, NumPy's or a list of rows."""
        return self._state(variable, "matrix", right, points, hint, mistakes)

    def distribution(
        self,
        variable: str,
        right: object,
        *,
        points: float = 1,
        hint: str = "",
        mistakes: Mistakes = (),
    ) -> Markup:
        """{outcome: probability}. Zeros may be left out."""
        return self._state(variable, "distribution", right, points, hint, mistakes)

    def estimate(
        self,
        variable: str,
        right: object,
        *,
        standard_error: float = 0,
        within: float = 0,
        points: float = 1,
        hint: str = "",
        mistakes: Mistakes = (),
    ) -> Markup:
        """A number near `right`. Give the `standard_error` of the method that you ask for, and
        `within` for any rounding that you allow.
        """
        within = float(f"{float(within) + SAFE_ERRORS * float(standard_error):.6g}")
        if not within > 0:
            raise KidsGamesError(Say.NO_TOLERANCE(variable=variable))
        return self._state(variable, "estimate", right, points, hint, mistakes, within=within)

    def formula(
        self,
        variable: str,
        right: object,
        *,
        at: list[dict[str, object]],
        hidden: list[dict[str, object]],
        points: float = 1,
        hint: str = "",
        mistakes: Mistakes = (),
    ) -> Markup:
        """A SymPy formula, compared at values of its symbols: at=[{"n": 2}, {"n": 5}]."""
        trials = _trials(variable, at, hidden, to_plain)
        return self._state(variable, "formula", right, points, hint, mistakes, **trials)

    def function(
        self,
        variable: str,
        right: Callable[..., object],
        *,
        inputs: list[object],
        hidden: list[object],
        within: float = 0,
        points: float = 1,
        hint: str = "",
        mistakes: Mistakes = (),
    ) -> Markup:
        """A function that must agree with `right`. An input is its arguments, or just one."""

        def arguments(given: object) -> Plain:
            return to_plain(given if isinstance(given, tuple) else (given,))

        trials = _trials(variable, inputs, hidden, arguments) | {"within": within}
        return self._state(variable, "function", right, points, hint, mistakes, **trials)

    def strategy(
        self,
        variable: str,
        *,
        targets: Mapping[AnyGame, object],
        hidden: Mapping[AnyGame, object],
        against: str | None = None,
        games: int | None = None,
        points: float = 1,
        hint: str = "",
    ) -> Markup:
        """A strategy that must do as well as {game: target}: in expected turns if solo, and else
        in its chance to win from seat 0 `against` a built-in. `games` has it simulated.
        """
        trials = _trials(
            variable, targets, hidden, lambda game: make_trial(game, against, games, 1)
        )
        for seed, trial in enumerate(trials["trials"], 1):
            trial["seed"] = 7919 * seed  # Each trial has its own dice.
        right = _steady(to_plain([*targets.values(), *hidden.values()]))
        return self._declare(Question(variable, "strategy", points, right, hint, **trials))

    def written(self, variable: str, *, points: float = 1) -> Markup:
        """A reason in words, which only the teacher marks."""
        return self._declare(Question(variable, WRITTEN, points))

    def _state(
        self,
        variable: str,
        kind: str,
        right: object,
        points: float,
        hint: str,
        mistakes: Mistakes,
        **more: Any,
    ) -> Markup:
        def plain(answer: object) -> Plain:
            return _steady(probe(kind, more.get("trials", []), answer))

        if '{"unusable"' in (text := json.dumps(plain(right))):
            raise KidsGamesError(Say.UNUSABLE_RIGHT_ANSWER(variable=variable, answer=text[:300]))
        pairs = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
        known = [(plain(mistake), advice) for mistake, advice in pairs]
        question = Question(variable, kind, points, plain(right), hint, known, **more)
        for version in (question, question.for_student()):
            for mistake, advice in version.mistakes:
                if judge(version, mistake).status == RIGHT:
                    raise KidsGamesError(Say.MISTAKE_IS_RIGHT(variable=variable, advice=advice))
        return self._declare(question)

    def _declare(self, question: Question) -> Markup:
        if not isinstance(question.points, int | float) or not question.points > 0:
            raise KidsGamesError(Say.BAD_POINTS(variable=question.variable))
        if COLLECT in os.environ:
            with open(os.environ[COLLECT], "a", encoding="utf-8") as file:
                print(json.dumps(asdict(question)), file=file)
        return self._check(question)

    def _check(self, question: Question) -> Markup:
        frame: Any = sys._getframe()
        while frame.f_globals is globals():
            frame = frame.f_back
        name = question.variable
        verdict = Verdict(BLANK, f"There is no {name} yet. Run the cell with your answer first.")
        if name in frame.f_globals:
            verdict = judge(question, probe(question.kind, question.trials, frame.f_globals[name]))
        self._earned[name] = question.points if verdict.status == RIGHT else 0
        heading, colour = LOOKS[verdict.status]
        if verdict.status in (WRONG, BLANK) and os.environ.get(STRICT) == "1":
            raise KidsGamesError(
                Say.FAILED_CHECK(name=name, heading=heading, hint=verdict.hint)
            ) from None
        detail = verdict.hint
        if verdict.status == RIGHT:
            detail = f"{counted(question.points, 'point')}."
            if question.kind in TRIED:
                detail += " It will also be graded on other inputs."
        return _note(heading, colour, detail)


def _trials(variable: str, shown: Any, hidden: Any, plain: Callable[[Any], Any]) -> dict[str, Any]:
    if not shown or not hidden:
        raise KidsGamesError(Say.NO_TRIALS(variable=variable))
    return {"trials": [plain(trial) for trial in [*shown, *hidden]], "shown": len(shown)}


def _steady(data: Plain) -> Plain:
    """Floats to 12 digits, so that a sheet is built the same on every machine."""
    return json.loads(json.dumps(data), parse_float=lambda text: float(f"{float(text):.12g}"))


def _note(heading: str, colour: str, detail: str = "") -> Markup:
    style = f"max-width:46em;padding:6px 12px;border-left:5px solid {colour}"
    html = f'<div style="{style}"><b>{escape(heading)}</b> {escape(detail)}</div>'
    return Markup(html, f"{heading} {detail}".strip())


check = Checks()
