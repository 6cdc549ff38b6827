"""A lesson on the projector, which the pupils' devices follow.

Each viewer is sent only the step that they are on, so nobody has an explanation before its
question is closed. static/slide.js draws a step, and lists the messages.
"""

import asyncio
import base64
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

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
from kidsgames.classroom.activities.lesson_report import LessonReport
from kidsgames.classroom.activities.pace import Pace
from kidsgames.classroom.activities.slides import Slides
from kidsgames.drawing.html.context import ON_A_PAGE
from kidsgames.widgets.component import Json

# For how many seconds changes are gathered, before the projector, the private view and the cells
# that run again are brought up to date.
PROJECTOR_DELAY, TEACHER_DELAY, RERUN_DELAY = 0.03, 0.2, 0.3


class LessonActivity(Activity):
    """The lesson that its settings "name"."""

    def __init__(
        self, settings: Json, saved: Json, pupils: dict[str, Participant], outbox: Outbox
    ) -> None:
        super().__init__(settings, saved, pupils, outbox)
        ON_A_PAGE.set(True)
        course = Path(settings["course"])
        os.chdir(course / "notebooks")  # Lessons read the files that lie beside them.
        self._saved, self._slides = saved, Slides(course, settings["name"])
        self._pace = pace = Pace(len(self._slides.steps), saved, self._save)
        code = self._slides.lesson.code
        self._cells = cells = LessonCells(code, saved, self._save, self._on_run, self._on_message)
        self._devices = Devices(cells, pace, pupils, outbox, saved, self._save, self._update_soon)
        self._report = LessonReport(self._slides, pace, cells, self._devices, pupils)
        self._shown: dict[str, int] = {}  # The step that is on each viewer's screen.
        # Someone may have been removed while the class was doing something else.
        for pupil in {each for work in self._devices.pieces.work.values() for each in work}:
            if pupil not in pupils:
                self._devices.forget(pupil)

    async def show(self, viewer: str) -> None:
        number = self._pace.step_of(viewer)
        needed = self._slides.cells_needed(number)
        self._shown.pop(viewer, None)
        if viewer == PROJECTOR and not self._cells.are_ready(needed):
            # The words go up at once, as the cells may be slow.
            words = {} if self._is_held_back() else self._slides.slide(number)
            self.outbox.send(PROJECTOR, {"working_on": words | self._report.outline()})
        await self._cells.run_up_to(needed)
        if number != self._pace.step_of(viewer):
            return  # The teacher has moved on meanwhile, and that step is being shown.
        if number == self._pace.step and self._is_held_back():
            self._go_to(number - 1)  # A jump must not bring an answer before its question.
        elif viewer == TEACHER:
            self._update_teacher()
        elif viewer == PROJECTOR:
            outputs = {cell: self._cells.outputs[cell].for_projector() for cell in needed}
            self._send_slide(viewer, number, outputs)
            self._update_soon()
        else:
            self._devices.pieces.put_away(viewer)
            outputs = {cell: await self._devices.output(viewer, cell) for cell in needed}
            self._send_slide(viewer, number, outputs)

    async def handle(self, sender: str, action: Json) -> None:
        if sender not in (PROJECTOR, TEACHER):
            await self._handle_for_pupil(sender, action)
            return
        step = self._pace.step
        match action["do"]:
            case "go" if action.get("from", step) == step:
                self._go_to(action["step"])
                await asyncio.sleep(0)  # The step then goes out before the action is acknowledged.
            case "handle" if action["cell"] in self._cells.outputs:
                files = [base64.b64decode(file) for file in action.get("files", [])]
                await self._handle_for_class(action["cell"], action["action"], files)
            case "close":
                for cell in self._cells.open_among(self._slides.own_cells(step)):
                    await self._handle_for_class(cell, {"do": "skip", "value": "closing"}, [])
            case "take_out":
                self._devices.take_out(action["pupil"], action["cell"])
                self._show_to({action["pupil"]}.intersection(self._viewers_of(action["cell"])))
                self._update_soon()
            case "range" if not self._is_held_back():
                self._pace.open_range(action["last"])
                self._show_to([PROJECTOR, TEACHER, *self._report.online()])
            case "notes":  # They have answers, so the projector gets them only when it asks.
                notes = {"section": self._slides.notes(step), "plan": self._slides.whole_plan()}
                self.outbox.send(sender, {"notes": notes})

    def on_pupil_changed(self, pupil: str) -> None:
        if pupil not in self.pupils:
            self._devices.forget(pupil)
            self._pace.move_pupil(pupil, None)
        if pupil not in self.pupils or not self.pupils[pupil].is_online:
            self._devices.pieces.put_away(pupil)
            self._shown.pop(pupil, None)
        self._update_soon()

    async def _handle_for_class(self, cell: str, action: Json, files: list[bytes]) -> None:
        """Carry out an action on the projector's component, which may close or open a question."""
        output = self._cells.outputs[cell]
        was_open = output.is_open
        self._devices.add_results_to(cell)
        await self._cells.handle(cell, action, files)
        if output.is_open and self._is_held_back():
            self._go_to(self._pace.step - 1)
        elif output.is_open != was_open:
            changed = [cell, *self._cells.that_show(cell)]
            self._show_to({each for key in changed for each in self._viewers_of(key)} - {PROJECTOR})
        self._update_soon()

    async def _handle_for_pupil(self, pupil: str, action: Json) -> None:
        if pupil not in self._shown:  # A device sends its action again as soon as it is back.
            await self.show(pupil)
        if (number := self._shown.get(pupil)) is None:
            return
        needed = self._slides.cells_needed(number)
        if action["do"] == "go" and self._pace.range and action["from"] == number:
            is_forward, own = action["step"] > number, self._slides.own_cells(number)
            if not (is_forward and await self._devices.has_open_question(pupil, own)):
                self._pace.move_pupil(pupil, number + 1 if is_forward else number - 1)
            await self.show(pupil)
        elif action["do"] == "handle" and action["cell"] in needed:
            await self._devices.handle(pupil, action["cell"], action["action"])
            for later in set(needed).intersection(self._cells.that_show(action["cell"])):
                await self._devices.send_again(pupil, later)
        self._update_soon()

    def _is_held_back(self) -> bool:
        """Whether the teacher's step explains the answer to a question that is open, or may be."""
        step = self._pace.step
        if not (step and self._slides.steps[step].explains_answer):
            return False
        asking = self._slides.own_cells(step - 1)
        return not self._cells.have_run(asking) or bool(self._cells.open_among(asking))

    def _go_to(self, number: int) -> None:
        self._pace.go_to(number)
        self._show_to([PROJECTOR, TEACHER, *([] if self._pace.range else self._report.online())])

    def _show_to(self, viewers: Iterable[str]) -> None:
        for viewer in viewers:
            self._shown.pop(viewer, None)
            in_background(self.show(viewer))

    def _send_slide(self, viewer: str, number: int, outputs: Json) -> None:
        if number == self._pace.step_of(viewer):
            self._shown[viewer] = number
            slide = self._report.outline() | self._slides.slide(number) | {"outputs": outputs}
            self.outbox.send(viewer, {"slide": slide})

    def _viewers_of(self, cell: str) -> list[str]:
        needs = {n: cell in self._slides.cells_needed(n) for n in set(self._shown.values())}
        return [viewer for viewer, number in self._shown.items() if needs[number]]

    def _on_run(self, cell: str) -> None:
        self._devices.on_run(cell)
        for viewer in self._viewers_of(cell):
            if viewer == PROJECTOR:
                output = self._cells.outputs[cell].for_projector()
                self.outbox.send(viewer, {"cell": cell, "output": output})
            else:
                in_background(self._devices.send_again(viewer, cell))

    def _on_message(self, cell: str, message: Json) -> None:
        if PROJECTOR in self._viewers_of(cell):
            self.outbox.send(PROJECTOR, {"cell": cell, "message": message})

    def _update_soon(self) -> None:
        self.soon(self._update_projector, PROJECTOR_DELAY)
        self.soon(self._update_teacher, TEACHER_DELAY)
        self.soon(self._rerun_stale_cells, RERUN_DELAY)

    def _update_projector(self) -> None:
        self._devices.add_new_results()
        self.outbox.send(PROJECTOR, {"progress": self._report.for_projector()})

    def _update_teacher(self) -> None:
        self.outbox.send(TEACHER, {"report": self._report.for_teacher()})

    def _rerun_stale_cells(self) -> None:
        stale = [cell for cell, output in self._cells.outputs.items() if output.is_stale]
        in_background(self._cells.run_up_to([cell for cell in stale if self._viewers_of(cell)]))

    def _save(self, key: str, value: Any) -> None:
        if value is None:
            self._saved.pop(key, None)
        else:
            self._saved[key] = value
        self.outbox.save(key, value)
