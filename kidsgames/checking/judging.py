"""Decides whether an answer is right. The self-check and the grader both use this."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from kidsgames.checking.plain import Plain, Unusable, as_number, from_plain
from kidsgames.checking.questions import TRIED, WRITTEN, Question
from kidsgames.checking.strategies import game_of, replayed_score
from kidsgames.errors import KidsGamesError
from kidsgames.wording import decimal

RIGHT, WRONG, BLANK, TO_MARK = "right", "wrong", "not answered", "for the teacher"
NEAREST = 1e-14  # A float this close, relatively, is the answer but for its last bits.


class Verdict(NamedTuple):
    status: str
    hint: str = ""
    answer: str = ""  # The answer in words, for the teacher.


def judge(question: Question, report: Plain) -> Verdict:
    """Judge a `report`: plain data from `probe`, or anything else that a kernel cared to send."""
    if question.kind == "strategy" and isinstance(report, list):
        return _judge_strategy(question, report)
    given = from_plain(report)
    if question.kind == WRITTEN:
        text = given if isinstance(given, str) else "" if given is ... else worded(given)
        return Verdict(TO_MARK, answer=text.strip()) if text.strip(" .…\n\t") else Verdict(BLANK)
    is_tried = question.kind in TRIED
    blanks = [part is ... for part in _parts(given)]
    if blanks and (all(blanks) if is_tried else any(blanks)):
        return Verdict(BLANK)
    right = from_plain(question.right)
    shown = "" if is_tried else worded(given)
    if _same(given, right, question.within):
        return Verdict(RIGHT, answer=shown)
    is_nearly_right = _is_rounded(given, right)
    for plain, hint in question.mistakes:
        mistake = from_plain(plain)
        is_rounded_mistake = not is_nearly_right and _is_rounded(given, mistake)
        if _same(given, mistake, question.within) or is_rounded_mistake:
            return Verdict(WRONG, hint, shown or _failed_trial(question, given, right)[0])
    if is_tried:
        shown, hint = _failed_trial(question, given, right)
    else:
        hint = _diagnosis(question, given, right)
    return Verdict(WRONG, f"{hint} {question.hint}".strip(), shown)


def _same(given: Any, right: Any, within: float = 0) -> bool:
    if isinstance(given, Unusable):
        return False
    if isinstance(right, dict):
        given = _as_dict(given)
        return given is not None and all(
            _same(given.get(key, 0), right.get(key, 0), within) for key in {*given, *right}
        )
    if isinstance(right, list | tuple):
        given, right = _flattened(given), _flattened(right)
        is_like = isinstance(given, list | tuple) and len(given) == len(right)
        return is_like and all(_same(a, b, within) for a, b in zip(given, right, strict=True))
    if isinstance(right, frozenset):
        is_group = isinstance(given, list | tuple | frozenset) and len(given) == len(right)
        return is_group and all(any(_same(a, b) for a in given) for b in right)
    if isinstance(right, str | bool):
        return isinstance(given, str | bool) and str(given).strip().lower() == str(right).lower()
    number, target = as_number(given), as_number(right)
    if number is None or target is None:
        return given is None and right is None
    if number == target or math.inf in (abs(number), abs(target)):
        return number == target
    # A right answer that is itself a float may come out a little differently on another machine.
    slack = 1e-9 if isinstance(target, float) else NEAREST if isinstance(number, float) else 0
    allowed = Fraction(within) + Fraction(slack) * (abs(Fraction(target)) or 1)
    return abs(Fraction(number) - Fraction(target)) <= allowed


def _flattened(rows: Any) -> Any:
    """A matrix of one row or one column, as a plain list."""
    if isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows):
        if len(rows) == 1:
            return rows[0]
        if all(len(row) == 1 for row in rows):
            return [row[0] for row in rows]
    return rows


def _as_dict(given: Any) -> dict[Any, Any] | None:
    """A dict, or (key, number) pairs whose repeats add up."""
    if isinstance(given, dict):
        return given
    totals: dict[Any, Any] = {}
    try:
        for key, value in given:
            totals[key] = totals.get(key, 0) + as_number(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return totals if isinstance(given, list | tuple) else None


def _parts(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | frozenset) and not isinstance(value, Unusable):
        for part in value:
            yield from _parts(part)
    else:
        yield value


def _is_rounded(given: object, right: object) -> bool:
    """Whether `given` is `right` with some decimals cut off."""
    floats = [part for part in map(as_number, _parts(given)) if isinstance(part, float)]
    places = [len(f"{part:.16g}".partition(".")[2]) for part in floats]
    if not places or not any(places):
        return False
    return _same(given, right, within=0.05 if max(places) == 1 else 10.0 ** -min(12, max(places)))


def _diagnosis(question: Question, given: Any, right: Any) -> str:
    for part in _parts(given):
        if isinstance(part, Unusable):
            return f"This answer cannot be used. {part.why}"
    if not question.within and _is_rounded(given, right):
        return "That looks rounded, and this question asks for the exact value. Give a fraction."
    if isinstance(right, dict):
        chances = [as_number(chance) for chance in (_as_dict(given) or {0: None}).values()]
        if None in chances:
            return "Give a dict, as in {1: Fraction(1, 3), 2: Fraction(2, 3)}."
        total: Any = sum(Fraction(c) for c in chances if c is not None and abs(c) != math.inf)
        if question.kind == "distribution" and abs(total - 1) > 1e-9:
            return f"Your probabilities add up to {decimal(total)}, not 1."
    if isinstance(right, list | tuple):
        return _shape_hint(given, right, question.within)
    number, target = as_number(given), as_number(right)
    if target is None or math.inf in (abs(target), abs(number or 0)):
        return ""
    if number is None:
        comma = isinstance(given, tuple) or (isinstance(given, str) and "," in given)
        if comma:
            return "Give one number. Write a decimal with a point, not a comma."
        return "Give one number."
    if (
        0 < target < 1
        and not 0 <= number <= 1
        and _same(number, 100 * target, 100 * question.within + 0.5)
    ):
        return "Give it as a number from 0 to 1, not as a percentage."
    if 0 < target < 1 and _same(number, 1 - target, question.within):
        return "Have you found the chance of the opposite event?"
    if target > 1 and any(_same(number, target + off, question.within) for off in (-1, 1)):
        return "Check what you are counting. Is the first one in, and the last?"
    return ""


def _shape_hint(given: Any, right: Any, within: float) -> str:
    def shape(rows: Any) -> tuple[int, ...]:
        rows = _flattened(rows)
        if not isinstance(rows, list | tuple):
            return ()
        widths = {len(row) if isinstance(row, list | tuple) else 0 for row in rows}
        return (len(rows), *widths) if len(widths) == 1 and 0 not in widths else (len(rows),)

    wanted = shape(right)
    if len(wanted) == 2 and _same(
        given, [list(column) for column in zip(*right, strict=True)], within
    ):
        return 'Rows and columns are swapped. Rows are "from", and columns are "to".'
    if shape(given) != wanted:
        return f"It should have {' rows of '.join(map(str, wanted))} entries."
    pairs = enumerate(zip(_flattened(given), _flattened(right), strict=True), 1)
    first = next(place for place, (a, b) in pairs if not _same(a, b, within))
    return f"Look again at {'row' if len(wanted) == 2 else 'entry'} {first}, counting from 1."


def _failed_trial(question: Question, given: Any, right: list[Any]) -> tuple[str, str]:
    """What the answer gave in its first wrong trial, and a hint."""
    if not isinstance(given, list) or len(given) != len(right):
        return "", given.why if isinstance(given, Unusable) else "It could not be tried."
    for trial, got, wanted in zip(map(from_plain, question.trials), given, right, strict=True):
        if not _same(got, wanted, question.within):
            if question.kind == "formula":
                where = "With " + ", ".join(f"{name} = {worded(v)}" for name, v in trial.items())
            else:
                where = f"For {question.variable}({', '.join(map(worded, trial))})"
            if isinstance(got, Unusable):
                return got.why, f"{where}: {got.why}"
            hint = " Does it end with `return`?" if got is None else ""
            return (
                f"{where}: {worded(got)}",
                f"{where} it gives {worded(got)}, which is wrong.{hint}",
            )
    return "", ""


def _judge_strategy(question: Question, report: list[Plain]) -> Verdict:
    scores = []
    if len(report) != len(question.trials):
        return Verdict(WRONG, "It could not be tried.")
    for trial, made, target in zip(
        question.trials, report, from_plain(question.right), strict=True
    ):
        if not isinstance(made, list):
            problem = from_plain(made)
            return (
                Verdict(BLANK)
                if problem is ...
                else Verdict(WRONG, worded(problem), worded(problem))
            )
        try:
            score = replayed_score(made, trial)
        except KidsGamesError:
            return Verdict(WRONG, "Its moves could not be replayed.")
        game = game_of(trial)
        more = game.higher_scores_better
        scores.append(decimal(score))
        if (target - score if more else score - target) > 1e-9:
            measure = "averages {} turns" if game.players == 1 else "wins with chance {}"
            hint = (
                f"On {trial['board']['name']!r} it {measure.format(scores[-1])}. "
                f"The target is {decimal(target)} or {'more' if more else 'less'}. {question.hint}"
            )
            return Verdict(WRONG, hint.strip(), f"It scores {scores[-1]}")
    return Verdict(RIGHT, answer=f"It scores {', '.join(scores)}")


def worded(value: object) -> str:
    """A value in a line of text."""
    if isinstance(value, Unusable):
        return value.why
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{worded(k)}: {worded(v)}" for k, v in value.items()) + "}"
    elif isinstance(value, list | tuple | frozenset):
        inside = ", ".join(map(worded, value))
        text = f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    elif (
        isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) > 10**30
    ):
        text = f"about {decimal(value)}"
    else:
        text = str(value) if isinstance(value, Fraction) else repr(value)
    return text if len(text) <= 300 else text[:299] + "…"
