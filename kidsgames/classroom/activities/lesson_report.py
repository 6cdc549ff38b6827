"""Sums up the class's answers to a piece, for the projector and for the teacher's private view."""

import re
from collections import Counter

from kidsgames.classroom.activities.activity import Participant
from kidsgames.classroom.activities.lesson_cells import Output
from kidsgames.classroom.activities.pupils_pieces import Work, all_parts
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson.asking.guesses import NumberGuess, Vote
from kidsgames.widgets.lesson.asking.multiple_choice import QuickCheck

STUCK_AFTER = 2  # Wrong tries.
MOST_TRIES_LISTED = 6
# Only this much of what pupils type can reach the projector, so nobody can put words up on it.
ONLY_NUMBERS = re.compile(r"[\d\s.,/()\[\]{}−-]{1,24}")


def is_question(output: Output) -> bool:
    return output.unused is not None and output.unused.needs_answer


def progress(output: Output, work: dict[str, Work], pupils: dict[str, Participant]) -> Json:
    """What the whole class may see: how many have answered, and once it is closed, what they said.

    A pupil who is offline is counted only if they have answered, so that the count can be complete.
    """
    done = _who_has_answered(output, work)
    expected = done | {pupil for pupil, about in pupils.items() if about.is_online}
    shown: Json = {"answered": len(done), "of": len(expected), "is_question": is_question(output)}
    if output.is_open or isinstance(output.component, NumberGuess):
        return shown
    has_choices = isinstance(output.component, Vote | QuickCheck)
    tries = [
        each
        for each in _first_tries(work)
        if has_choices or (each["is_right"] is False and ONLY_NUMBERS.fullmatch(each["text"]))
    ]
    return shown | {"first_tries": tries[:MOST_TRIES_LISTED], "right_first": _right_first(work)}


def report(output: Output, work: dict[str, Work], pupils: dict[str, Participant]) -> Json:
    """What only the teacher may see. Pupils are given by their ids."""
    assert output.unused
    parts = all_parts(output.unused.latest["view_state"]["parts"])
    asked = [part["text"] for part in parts if "asked" in part.get("look", "").split()]
    done = _who_has_answered(output, work)
    return progress(output, work, pupils) | {
        "question": " ".join(asked),
        "is_open": output.is_open,
        "first_tries": _first_tries(work)[:MOST_TRIES_LISTED],
        "right_first": _right_first(work),
        "stuck": [
            pupil
            for pupil, each in work.items()
            if each.wrong_tries >= STUCK_AFTER and not each.is_solved
        ],
        "waiting_for": [pupil for pupil in pupils if pupil not in done],
    }


def _who_has_answered(output: Output, work: dict[str, Work]) -> set[str]:
    if is_question(output):
        return {pupil for pupil, each in work.items() if each.first_try is not None}
    return set(work)


def _first_tries(work: dict[str, Work]) -> list[Json]:
    """The different first tries that have words, with the commonest first."""
    counts = Counter((each.first_try, each.was_right_first) for each in work.values())
    return [
        {"text": text, "is_right": is_right, "count": count}
        for (text, is_right), count in counts.most_common()
        if text
    ]


def _right_first(work: dict[str, Work]) -> int | None:
    """How many were right at the first try, or None if the answers are neither right nor wrong."""
    verdicts = [each.was_right_first for each in work.values() if each.was_right_first is not None]
    return sum(verdicts) if verdicts else None
