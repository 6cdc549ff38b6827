"""A lesson on the projector, which the pupils' devices follow.

Each viewer is sent only the step that they are on, so nobody has an explanation before its
question is closed. static/slide.js draws a step, and lists the messages.
"""

import base64
import os
from functools import partial
from pathlib import Path
from typing import Any

from kidsgames.classroom.activities import lesson_report
from kidsgames.classroom.activities.activity import (
    PROJECTOR,
    TEACHER,
    Activity,
    Outbox,
    Participant,
    in_background,
)
from kidsgames.classroom.activities.lesson_cells import LessonCells
from kidsgames.classroom.activities.lesson_devices import Devices
from kidsgames.classroom.activities.lesson_games import class_games
from kidsgames.classroom.activities.slides import Slides
from kidsgames.drawing.html.context import ON_A_PAGE
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson.piece import Piece

# For how many seconds changes are gathered, before the projector, the private view and the cells
# that run again are brought up to date.
PROJECTOR_DELAY, TEACHER_DELAY, RERUN_DELAY = 0.03, 0.2, 0.3


class LessonActivity(Activity):
    """The teacher's step, and any range of steps through which pupils may go on their own."""

    def __init__(
        self, settings: Json, saved: Json, pupils: dict[str, Participant], outbox: Outbox
    ) -> None:
        super().__init__(settings, saved, pupils, outbox)
        ON_A_PAGE.set(True)
        course = Path(settings["course"])
        os.chdir(course / "notebooks")  # Lessons read the files that lie beside them.
        self._saved, self._slides = saved, Slides(course, settings["name"])
        code = self._slides.lesson.code
        self._cells = LessonCells(code, saved, self._save, self._on_run, self._on_message)
        self._outputs = self._cells.outputs
        self._devices = Devices(
            self._outputs, pupils, outbox, saved, self._save, self._on_game_finished
        )
        self._work = self._devices.pieces.work
        # The lesson may have been shortened since these were saved.
        self._step = self._within_lesson(saved.get("step", 0))
        self._set_range(saved.get("range"))
        self._changed: set[str] = set()  # The cells to which pupils have just added something.
        self._shown: dict[str, int] = {}  # The step that each viewer was last sent.

    async def show(self, viewer: str) -> None:
        number = self._step_of(viewer)
        needed = self._slides.cells_needed(number)
        if viewer == PROJECTOR and not self._cells.are_ready(needed):
            self._show_while_running(number)
        self._shown.pop(viewer, None)
        await self._cells.run_up_to(needed)
        if self._is_held_back(self._step) and number == self._step and not self._range:
            self._go_to(self._step - 1)  # A jump must not bring an answer before its question.
        elif viewer == TEACHER:
            self._update_teacher()
        elif number == self._step_of(viewer):
            await self._send_slide(viewer, number)

    async def handle(self, sender: str, action: Json) -> None:
        if sender not in (PROJECTOR, TEACHER):
            await self._handle_for_pupil(sender, action)
            return
        match action["do"]:
            case "go" if action.get("from", self._step) == self._step:
                self._go_to(action["step"])
            case "handle" if action["cell"] in self._outputs:
                files = [base64.b64decode(file) for file in action.get("files", [])]
                await self._handle_for_class(action["cell"], action["action"], files)
            case "close":
                for cell in self._open_questions(self._step):
                    await self._handle_for_class(cell, {"do": "skip", "value": "closing"}, [])
            case "range":
                self._open_range(action["last"])
            case "notes":  # They have answers, so the projector gets them only when it asks.
                notes = {
                    "section": self._slides.notes(self._step),
                    "plan": self._slides.whole_plan(),
                }
                self.outbox.send(sender, {"notes": notes})

    def on_pupil_changed(self, pupil: str) -> None:
        if pupil not in self.pupils:
            self._changed |= set(self._devices.pieces.forget(pupil))
            self._save(f"place {pupil}", None)
        if pupil not in self.pupils or not self.pupils[pupil].is_online:
            self._devices.pieces.put_away(pupil)
            self._shown.pop(pupil, None)
        self._update_soon()

    # Moving from step to step

    def _within_lesson(self, number: int) -> int:
        return max(0, min(int(number), len(self._slides.steps) - 1))

    def _step_of(self, viewer: str) -> int:
        if not self._range or viewer in (PROJECTOR, TEACHER):
            return self._step
        first, last = self._range
        return max(first, min(int(self._saved.get(f"place {viewer}", first)), last))

    def _open_questions(self, number: int) -> list[str]:
        cells = self._slides.own_cells(number)
        return [cell for cell in cells if cell in self._outputs and self._outputs[cell].is_open]

    def _is_held_back(self, number: int) -> bool:
        """Whether a step explains the answer to a question that is open, or may be."""
        if not (number and self._slides.steps[number].explains_answer):
            return False
        have_run = all(cell in self._outputs for cell in self._slides.own_cells(number - 1))
        return not have_run or bool(self._open_questions(number - 1))

    def _go_to(self, number: int) -> None:
        self._step = self._within_lesson(number)
        self._save("step", self._step)
        self._show_to([PROJECTOR, TEACHER, *([] if self._range else self._online())])

    def _open_range(self, last: int | None) -> None:
        """Let pupils go on alone from this step to the `last`, or with None bring them back."""
        if last is not None and self._range:  # Those who have gone ahead keep their place.
            self._set_range([self._range[0], max(self._range[0], last)])
        elif not self._is_held_back(self._step):
            self._set_range(None if last is None else [self._step, max(self._step, last)])
            for key in [key for key in self._saved if key.startswith("place ")]:
                self._save(key, None)
        self._save("range", self._range)
        self._show_to([PROJECTOR, TEACHER, *self._online()])

    def _set_range(self, steps: list[int] | None) -> None:
        self._range = steps and [self._within_lesson(number) for number in steps]
        self._devices.work_alone = bool(steps)

    def _online(self) -> list[str]:
        return [pupil for pupil, about in self.pupils.items() if about.is_online]

    def _show_to(self, viewers: list[str]) -> None:
        for viewer in viewers:
            self._shown.pop(viewer, None)
            in_background(self.show(viewer))

    def _show_while_running(self, number: int) -> None:
        """Put up a slide's words at once, as its cells may be slow."""
        slide = {} if self._is_held_back(number) else self._slides.slide(number)
        self.outbox.send(PROJECTOR, {"working_on": slide | self._outline()})

    async def _send_slide(self, viewer: str, number: int) -> None:
        needed = self._slides.cells_needed(number)
        if viewer == PROJECTOR and self._is_held_back(number):
            self._go_to(number - 1)
            return
        if viewer == PROJECTOR:
            slide = self._outline()
            slide["outputs"] = {cell: self._outputs[cell].for_projector() for cell in needed}
            self._update_soon()
        else:
            self._devices.pieces.put_away(viewer)
            slide = {"range": self._range, "title": self._slides.lesson.title}
            slide["outputs"] = {cell: await self._devices.output(viewer, cell) for cell in needed}
        if number == self._step_of(viewer):  # The teacher may have moved on meanwhile.
            self._shown[viewer] = number
            self.outbox.send(viewer, {"slide": self._slides.slide(number) | slide})

    def _outline(self) -> Json:
        return {
            "title": self._slides.lesson.title,
            "sections": self._slides.sections(),
            "number": self._step,
            "count": len(self._slides.steps),
            "range": self._range,
        }

    def _viewers_of(self, cell: str) -> list[str]:
        needs = {n: cell in self._slides.cells_needed(n) for n in set(self._shown.values())}
        return [viewer for viewer, number in self._shown.items() if needs[number]]

    # Actions on cells

    async def _handle_for_class(self, cell: str, action: Json, files: list[bytes]) -> None:
        output = self._outputs[cell]
        was_open = output.is_open
        if isinstance(output.component, Piece):
            output.component.reports = self._devices.pieces.reports(cell)
        await self._cells.handle(cell, action, files)
        if output.is_open != was_open:
            for pupil in self.pupils:
                self._devices.pieces.put_away(pupil)
            affected = [cell, *(key for key, each in self._outputs.items() if cell in each.sources)]
            self._show_to(
                list({v for key in affected for v in self._viewers_of(key)} - {PROJECTOR})
            )
        self._update_soon()

    async def _handle_for_pupil(self, pupil: str, action: Json) -> None:
        if pupil not in self._shown:  # A device sends its action again as soon as it is back.
            await self.show(pupil)
        number = self._step_of(pupil)
        needed = self._slides.cells_needed(number)
        if action["do"] == "go" and self._range and action["from"] == number:
            await self._move_alone(
                pupil, number, number + 1 if action["step"] > number else number - 1
            )
        elif action["do"] == "handle" and (cell := action["cell"]) in self._outputs:
            if cell in needed:
                await self._devices.handle(pupil, cell, action["action"])
                self._changed.add(cell)
                for later in needed:
                    if cell in self._outputs[later].sources:
                        await self._send_again(later, pupil)
        self._update_soon()

    async def _move_alone(self, pupil: str, now: int, wanted: int) -> None:
        assert self._range
        cells = self._slides.own_cells(now)
        must_answer = wanted > now and await self._devices.has_open_question(pupil, cells)
        if self._range[0] <= wanted <= self._range[1] and not must_answer:
            self._save(f"place {pupil}", wanted)
        await self.show(pupil)

    async def _send_again(self, cell: str, pupil: str) -> None:
        self._devices.pieces.put_away_cell(cell, pupil)
        self.outbox.send(pupil, {"cell": cell, "output": await self._devices.output(pupil, cell)})

    def _on_run(self, cell: str) -> None:
        self._devices.on_run(cell)
        self._add_class_results(cell)
        for viewer in self._viewers_of(cell):
            if viewer == PROJECTOR:
                output = self._outputs[cell].for_projector()
                self.outbox.send(viewer, {"cell": cell, "output": output})
            else:
                in_background(self._send_again(cell, viewer))

    def _on_message(self, cell: str, message: Json) -> None:
        if PROJECTOR in self._viewers_of(cell):
            self.outbox.send(PROJECTOR, {"cell": cell, "message": message})

    def _on_game_finished(self) -> None:
        self._changed |= self._outputs.keys()
        self._update_soon()

    # Keeping the teacher's pages up to date

    def _update_soon(self) -> None:
        self.soon(self._update_projector, PROJECTOR_DELAY)
        self.soon(self._update_teacher, TEACHER_DELAY)
        self.soon(self._rerun_stale_cells, RERUN_DELAY)

    def _add_class_results(self, cell: str) -> bool:
        """Give the projector's piece what the pupils have done. Return whether that changed it."""
        piece = self._outputs[cell].component if cell in self._outputs else None
        if not isinstance(piece, Piece):
            return False
        before = list(piece.classmates), len(piece.class_games)
        piece.reports = self._devices.pieces.reports(cell)
        if piece.counts_games:
            piece.class_games = class_games(self._saved)
        has_changed = before != (list(piece.classmates), len(piece.class_games))
        if has_changed:
            piece.redraw()
        return has_changed

    def _update_projector(self) -> None:
        while self._changed:
            if self._add_class_results(cell := self._changed.pop()):
                self._cells.mark_later_cells_stale(cell)
        counts = [
            lesson_report.progress(self._outputs[cell], self._work[cell], self.pupils)
            for cell in self._pieces_of([self._step])
        ]
        progress = {"step": self._step, "pieces": counts if self.pupils else []}
        if self._range:
            places = [self._step_of(pupil) for pupil in self._online()]
            progress["at_the_end"] = [places.count(self._range[1]), len(places)]
        progress["games"] = self._games_played()
        self.outbox.send(PROJECTOR, {"progress": progress})

    def _update_teacher(self) -> None:
        slides, step = self._slides, self._step
        steps = range(self._range[0], self._range[1] + 1) if self._range else [step]
        report = partial(lesson_report.report, pupils=self.pupils)
        pieces = [report(self._outputs[cell], self._work[cell]) for cell in self._pieces_of(steps)]
        view = {
            "text": slides.text(step),
            "next": slides.text(step + 1),
            "notes": slides.notes(step),
            "has_open_question": bool(self._open_questions(step)),
            "is_ready": all(cell in self._outputs for cell in slides.own_cells(step)),
            "pieces": pieces,
            "games": self._games_played(),
            "places": {pupil: self._step_of(pupil) for pupil in self.pupils if self._range},
        }
        self.outbox.send(TEACHER, {"report": self._outline() | view})

    def _games_played(self) -> list[int] | None:
        """On a step with a game, how many games have been finished, and by how many pupils."""
        components = [
            self._outputs[cell].component
            for cell in self._slides.own_cells(self._step)
            if cell in self._outputs
        ]
        if not (self.pupils and any(each and each.view == "game" for each in components)):
            return None
        games = class_games(self._saved)
        return [len(games), len({pupil for game in games for pupil in game.pupils})]

    def _pieces_of(self, steps: Any) -> list[str]:
        """The cells of these steps that pupils can work on."""
        cells = [cell for number in steps for cell in self._slides.own_cells(number)]
        outputs = {cell: self._outputs[cell] for cell in cells if cell in self._outputs}
        return [
            cell
            for cell, output in outputs.items()
            if lesson_report.is_question(output) or self._work[cell]
        ]

    def _rerun_stale_cells(self) -> None:
        in_sight = {
            cell for n in set(self._shown.values()) for cell in self._slides.cells_needed(n)
        }
        in_background(self._cells.run_up_to([c for c in in_sight if self._outputs[c].is_stale]))

    def _save(self, key: str, value: Any) -> None:
        if value is None:
            self._saved.pop(key, None)
        else:
            self._saved[key] = value
        self.outbox.save(key, value)
