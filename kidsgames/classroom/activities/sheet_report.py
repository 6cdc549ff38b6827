"""Sums up a class's work on a sheet, for the projector and for the teacher's private view."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from kidsgames.classroom.activities.activity import STUCK_AFTER
from kidsgames.classroom.activities.sheet_work import SheetWork
from kidsgames.questions.checking.boxes import boxes_of, judge_boxes
from kidsgames.questions.checking.judging import NOT_ANSWERED, RIGHT, TO_MARK, Verdict
from kidsgames.questions.checking.questions import Question
from kidsgames.widgets.component import Json

MOST_FIRST_TRIES = 4  # How many of the commonest are shown for each question.
BLANK, TRYING, STUCK, SOLVED, WRITTEN = "blank", "trying", "stuck", "solved", "written"


class Standing(NamedTuple):
    """How one pupil is doing on one question."""

    state: str  # BLANK, TRYING, STUCK, SOLVED, or WRITTEN if it is for the teacher to mark.
    wrong_tries: list[str]
    first_try: Verdict | None


def standing(question: Question, work: SheetWork) -> Standing:
    """Judge what is in a question's boxes now, whether or not the pupil has checked it."""
    status = judge_boxes(question, work.answers).status
    wrong = work.wrong_tries.get(question.variable, [])
    state = {RIGHT: SOLVED, TO_MARK: WRITTEN, NOT_ANSWERED: BLANK}.get(status, TRYING)
    if state in (BLANK, TRYING) and wrong:  # Emptying the box does not undo their tries.
        state = STUCK if len(wrong) >= STUCK_AFTER else TRYING
    has_tried = boxes_of(question)[0] in work.first_tries
    return Standing(state, wrong, judge_boxes(question, work.first_tries) if has_tried else None)


def class_progress(headings: list[str], standings: Mapping[str, list[Standing]]) -> Json:
    """How many pupils have answered each question. It says nothing of who, or of who is right."""
    rows = [[each.state != BLANK for each in own] for own in standings.values()]
    return {
        "pupil_count": len(rows),
        "finished": sum(map(all, rows)),
        "questions": [
            {"heading": heading, "answered": sum(row[number] for row in rows)}
            for number, heading in enumerate(headings)
        ],
    }


def teachers_report(headings: list[str], standings: Mapping[str, list[Standing]]) -> Json:
    """Who is stuck, how far each pupil has got, and the commonest first tries."""
    return {
        "states": {pupil: [each.state for each in own] for pupil, own in standings.items()},
        "stuck": [
            {"pupil": pupil, "heading": heading, "tries": each.wrong_tries}
            for pupil, own in standings.items()
            for heading, each in zip(headings, own, strict=True)
            if each.state == STUCK
        ],
        "questions": [
            {"heading": heading} | _first_tries([own[number] for own in standings.values()])
            for number, heading in enumerate(headings)
        ],
    }


def _first_tries(standings: list[Standing]) -> Json:
    """Count the first tries at one question. Equal answers, such as 0.5 and 1/2, go together."""
    tries = [each.first_try for each in standings if each.first_try]
    wrong = Counter(each.value or each.answer for each in tries if each.status != RIGHT)
    right = len(tries) - wrong.total()
    return {"tried": len(tries), "right": right, "wrong": wrong.most_common(MOST_FIRST_TRIES)}
