"""Refuses a sheet whose right answers are not the same for every student and every run."""

import re

from kidsgames.checking.answering.cells import NAME
from kidsgames.checking.questions import PROPERTY, Question
from kidsgames.errors import KidsGamesError
from kidsgames.kernels.runner import Runner
from kidsgames.sheets.messages import Say
from kidsgames.sheets.sheet import Sheet

# Their lengths and letters differ, so that few ways to get a number from a name treat them alike.
STUDENTS = ("Student", "A second name", "the third of them", "No. Four", "Zoë V")


def check_it_repeats(sheet: Sheet, questions: list[Question], runner: Runner) -> None:
    """Run the solution again, and several times if it uses the name or the `random` modules."""
    code = "\n".join(sheet.solution.of_kind("code"))
    uses_the_name = len(re.findall(rf"\b{NAME}\b", code)) > 1
    # One more run would miss a tossed coin half of the time.
    may_roll = re.search(r"\brandom\.[a-z]|from (numpy\.)?random import [a-z]", code)
    trials = [(Say.DIFFERS_BETWEEN_RUNS, "")] * (4 if may_roll else 1)
    trials += [(Say.DEPENDS_ON_THE_NAME, name) for name in STUDENTS if uses_the_name]
    for say, student in trials:
        for first, again in zip(questions, sheet.questions(runner, student), strict=True):
            if _what_is_right(first) != _what_is_right(again):
                raise KidsGamesError(say(name=sheet.path.name, variable=first.variable))


def _what_is_right(question: Question) -> object:
    """For a property, the teacher's own answer is only an example."""
    return question.test if question.kind == PROPERTY else (question.right, question.trials)
