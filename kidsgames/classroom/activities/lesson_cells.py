"""Runs a lesson's cells, once for the whole class, and holds the components for the projector."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kidsgames.classroom.activities.activity import run_slowly
from kidsgames.drawing.html.cells import run_cell
from kidsgames.widgets.component import Component, Json
from kidsgames.widgets.lesson.asking.guesses import Guess
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.pages.steps import CodeCell


@dataclass
class Output:
    """What a cell gave when it last ran."""

    html: str
    component: Component | None = None  # The one on the projector.
    unused: Piece | None = None  # The piece as it was before anyone used it, for pupils to copy.
    # The earlier pieces that it shows the results of, such as a comparison's guess, by cell.
    sources: dict[str, Piece] = field(default_factory=dict)
    is_stale: bool = False  # Whether it must run again, as a component above it has changed.

    @property
    def is_open(self) -> bool:
        """Whether it asks a question that the teacher has not closed."""
        return isinstance(self.component, Piece) and self.component.needs_answer

    def for_projector(self) -> Json:
        if self.component is None:
            return {"html": self.html}
        return {"html": self.html, "view": self.component.view, "latest": self.component.latest}


class LessonCells:
    """The cells of a lesson. Their components' states are saved under keys that begin with "cell".

    Args:
        cells: All of them, in order.
        saved: What the lesson has saved. `save` keeps it up to date.
        save: Stores a value under a key.
        on_run: Is called with a cell's name as soon as it has run, and before the next one does.
        on_message: Is called with a cell's name and each message that its component sends.
    """

    def __init__(
        self,
        cells: list[CodeCell],
        saved: Json,
        save: Callable[[str, Any], None],
        on_run: Callable[[str], None],
        on_message: Callable[[str, Json], None],
    ) -> None:
        self._cells, self._saved, self._save = {cell.name: cell for cell in cells}, saved, save
        self._on_run, self._on_message = on_run, on_message
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self._running, self._loop = asyncio.Lock(), asyncio.get_running_loop()
        self.outputs: dict[str, Output] = {}

    def have_run(self, names: Iterable[str]) -> bool:
        return all(name in self.outputs for name in names)

    def open_among(self, names: Iterable[str]) -> list[str]:
        """Those of these cells that have a question which the teacher has not closed."""
        return [name for name in names if name in self.outputs and self.outputs[name].is_open]

    def that_show(self, name: str) -> list[str]:
        """The cells whose pieces show the results of this one's."""
        return [key for key, output in self.outputs.items() if name in output.sources]

    def are_ready(self, names: Sequence[str]) -> bool:
        return all(name in self.outputs and not self.outputs[name].is_stale for name in names)

    async def run_up_to(self, names: Sequence[str]) -> None:
        """Run each cell that is new or stale, as far as the last of these."""
        order = list(self._cells)
        for name in order[: max(map(order.index, names), default=-1) + 1]:
            if not self.are_ready([name]):
                async with self._running:
                    if not self.are_ready([name]):
                        await self._run(name)

    async def handle(self, name: str, action: Json, files: Sequence[bytes] = ()) -> None:
        """Pass an action to a cell's component, and save what it has changed."""
        if component := self.outputs[name].component:
            before, unused = component.save_state(), self.outputs[name].unused
            if action["do"] == "reopen" and unused and not isinstance(component, Guess):
                component.restore_state(unused.save_state())  # This takes its answer off again.
            elif isinstance(component, Piece) and not component.is_slow:
                component.handle(action, files)
            else:
                await run_slowly(partial(component.handle, action, files))
            if (state := component.save_state()) != before:
                self._save(f"cell {name}", state)
                self.mark_later_cells_stale(name)

    def mark_later_cells_stale(self, name: str) -> None:
        order = list(self._cells)
        for later in order[order.index(name) + 1 :]:
            if self._cells[later].reruns and later in self.outputs:
                self.outputs[later].is_stale = True

    async def _run(self, name: str) -> None:
        old, state = self.outputs.get(name), self._saved.get(f"cell {name}")
        if old:
            old.is_stale = False
            # A piece keeps what was typed into it. A game's board may have been changed.
            if not isinstance(old.component, Piece):
                self._save(f"cell {name}", state := None)
        earlier = {
            key: output.component
            for key, output in self.outputs.items()
            if isinstance(output.component, Piece) and key != name
        }
        output = await run_slowly(partial(self._output_of, name, state, earlier))
        output.is_stale = bool(old and old.is_stale)  # Something changed while it was running.
        if old and old.component:
            old.component.listener = lambda message: None
        if output.component:
            # A slow component sends its messages from another thread.
            output.component.listener = partial(self._pass_on, name)
        self.outputs[name] = output
        self._on_run(name)

    def _pass_on(self, name: str, message: Json) -> None:
        self._loop.call_soon_threadsafe(self._on_message, name, message)

    def _output_of(self, name: str, state: Any, earlier: dict[str, Piece]) -> Output:
        html, component = run_cell(self._cells[name].source, self._namespace)
        if not isinstance(component, Component):
            return Output(html)
        output = Output(html, component)
        if isinstance(component, Piece):
            held = [each for each in vars(component).values() if isinstance(each, Component)]
            output.sources = {key: piece for key, piece in earlier.items() if piece in held}
            # One that shows anything else, such as the projector's editor, is only to be watched.
            if all(each in output.sources.values() for each in held):
                output.unused = component.copy({})
        if state is not None:
            component.restore_state_if_it_fits(state)
        return output
