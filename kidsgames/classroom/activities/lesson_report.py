"""Sums up how a class is getting on with a lesson, for the projector and for the private view."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from kidsgames.classroom.activities.activity import STUCK_AFTER, Participant
from kidsgames.classroom.activities.lesson_cells import LessonCells
from kidsgames.classroom.activities.lesson_devices import Devices
from kidsgames.classroom.activities.pace import Pace
from kidsgames.classroom.activities.pupils_pieces import Work, all_parts
from kidsgames.classroom.activities.slides import Slides
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.component import GameComponent
from kidsgames.widgets.game.finished import games_of
from kidsgames.widgets.lesson.asking.guesses import NumberGuess, Vote
from kidsgames.widgets.lesson.asking.multiple_choice import QuickCheck

MOST_TRIES_LISTED = 6
# Only this much of what pupils type can reach the projector, so nobody can put words up on it.
ONLY_NUMBERS = re.compile(r"([\d .,/%£$−-]|and|out of){1,24}")


class LessonReport:
    """Reads the lesson's state, and changes nothing. static/class-results.js draws its figures."""

    def __init__(
        self,
        slides: Slides,
        pace: Pace,
        cells: LessonCells,
        devices: Devices,
        pupils: dict[str, Participant],
    ) -> None:
        self._slides, self._pace, self._cells = slides, pace, cells
        self._devices, self._work, self._pupils = devices, devices.pieces.work, pupils

    def online(self) -> list[str]:
        return [pupil for pupil, about in self._pupils.items() if about.is_online]

    def outline(self) -> Json:
        return {
            "title": self._slides.lesson.title,
            "sections": self._slides.sections,
            "number": self._pace.step,
            "count": len(self._slides.steps),
            "range": self._pace.range or None,
        }

    def for_projector(self) -> Json:
        """What the whole class may see, which has no names."""
        step, steps = self._pace.step, self._pace.range
        pieces = [self._counts(cell) | self._once_closed(cell) for cell in self._pieces_in([step])]
        shown = {"step": step, "pieces": pieces, "games": self._games_played()}
        if steps:
            places = [self._pace.step_of(pupil) for pupil in self.online()]
            shown["at_the_end"] = [places.count(steps[1]), len(places)]
        return shown

    def for_teacher(self) -> Json:
        """What only the teacher may see. Pupils are given by their ids."""
        slides, step, steps = self._slides, self._pace.step, self._pace.range
        in_use = range(steps[0], steps[1] + 1) if steps else [step]
        return self.outline() | {
            "text": slides.text(step),
            "next": slides.text(step + 1),
            "notes": slides.notes(step),
            "has_open_question": bool(self._cells.open_among(slides.own_cells(step))),
            "is_ready": self._cells.have_run(slides.own_cells(step)),
            "pieces": [
                self._counts(cell) | self._in_full(cell) for cell in self._pieces_in(in_use)
            ],
            "games": self._games_played(),
            "places": {pupil: self._pace.step_of(pupil) for pupil in self._pupils if steps},
        }

    def _pieces_in(self, steps: Iterable[int]) -> list[str]:
        """The cells of these steps that ask pupils something, or that they have used."""
        cells = [cell for number in steps for cell in self._slides.own_cells(number)]
        have_run = [cell for cell in cells if cell in self._cells.outputs and self._pupils]
        return [cell for cell in have_run if self._is_question(cell) or self._work[cell]]

    def _is_question(self, cell: str) -> bool:
        unused = self._cells.outputs[cell].unused
        return unused is not None and unused.needs_answer

    def _who_has_answered(self, cell: str) -> set[str]:
        work = self._work[cell]
        if self._is_question(cell):
            # A table or a diagram has no try in words, and is answered only when it is complete.
            return {pupil for pupil, each in work.items() if each.first_try or each.is_solved}
        return set(work)

    def _counts(self, cell: str) -> Json:
        """Someone who is offline counts only if they have answered, so that all can be done."""
        done = self._who_has_answered(cell)
        expected = done.union(self.online())
        return {
            "cell": cell,
            "answered": len(done),
            "of": len(expected),
            "is_question": self._is_question(cell),
            "is_open": self._cells.outputs[cell].is_open,
        }

    def _once_closed(self, cell: str) -> Json:
        output, work = self._cells.outputs[cell], self._work[cell].values()
        if output.is_open or isinstance(output.component, NumberGuess):  # That lists its own.
            return {}
        has_choices = isinstance(output.component, Vote | QuickCheck)
        tries = [t for t in _first_tries(work) if has_choices or ONLY_NUMBERS.fullmatch(t["text"])]
        return {"first_tries": tries[:MOST_TRIES_LISTED], "right_first": _right_first(work)}

    def _in_full(self, cell: str) -> Json:
        output, work = self._cells.outputs[cell], self._work[cell]
        parts = all_parts(output.unused.latest["view_state"]["parts"] if output.unused else [])
        done = self._who_has_answered(cell)
        return {
            "question": " ".join(part["text"] for part in parts if part.get("look") == "asked"),
            "first_tries": _first_tries(work.values())[:MOST_TRIES_LISTED],
            "right_first": _right_first(work.values()),
            "stuck": [
                pupil
                for pupil, each in work.items()
                if len(each.wrong_tries) >= STUCK_AFTER and not each.is_solved
            ],
            "waiting_for": [pupil for pupil in self.online() if pupil not in done],
            "added_most": self._who_added_most(cell),
        }

    def _who_added_most(self, cell: str) -> list[tuple[str, int]]:
        """The pupils who have put the most results in a chart, in case one is being silly."""
        piece, work = self._cells.outputs[cell].unused, self._work[cell]
        if piece is None or self._is_question(cell):
            return []
        sizes = {pupil: piece.size_of(each.report) for pupil, each in work.items() if each.report}
        return Counter(sizes).most_common(MOST_TRIES_LISTED)

    def _games_played(self) -> list[int] | None:
        """On a step with a game, how many have been finished, and by how many pupils."""
        for cell in self._slides.own_cells(self._pace.step):
            output = self._cells.outputs.get(cell)
            if self._pupils and output and isinstance(output.component, GameComponent):
                games = games_of(output.component.table.game, self._devices.finished_games)
                return [len(games), len({pupil for game in games for pupil in game.pupils} - {""})]
        return None


def _first_tries(work: Iterable[Work]) -> list[Json]:
    """The different first tries that have words, from the commonest down, each as it was typed.

    Equal answers are counted together, under the way in which most pupils wrote them.
    """
    forms = defaultdict[tuple[str, bool | None], Counter[str]](Counter)
    for each in work:
        if each.first_try:
            forms[each.first_try, each.was_right_first][each.first_typed] += 1
    return [
        {"text": typed.most_common(1)[0][0], "is_right": is_right, "count": typed.total()}
        for (_, is_right), typed in sorted(forms.items(), key=lambda item: -item[1].total())
    ]


def _right_first(work: Iterable[Work]) -> int | None:
    """How many were right at the first try, or None if the answers are neither right nor wrong."""
    verdicts = [each.was_right_first for each in work if each.was_right_first is not None]
    return sum(verdicts) if verdicts else None
