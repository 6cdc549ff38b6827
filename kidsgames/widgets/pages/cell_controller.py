"""The Python behind a lesson's page or a room's: it runs the cells, and holds their components."""

from collections.abc import Callable, Sequence
from typing import Any

from kidsgames.drawing.html.cells import run_cell
from kidsgames.drawing.html.context import ON_A_PAGE, switched_on
from kidsgames.widgets.component import Component, Json


class CellController:
    """Carries out a page's requests. Every request and every answer names its "cell".

        run            Run the cell, and give its component the "saved_state", if there is one. The
                       answer has the cell's "html", and a component's "view" and "latest" messages.
        handle         Pass a view's "action" to the component. Each "message" that it sends is an
                       answer, and so is its "saved_state", if the action changed that.
        save_state     Answer with the component's "saved_state".
        restore_state  Give the component a "saved_state" that another tab has stored.

    A page names a cell and never sends code, so it can run nothing but the `sources`.
    """

    def __init__(self, sources: dict[str, str], send: Callable[[Json], None]) -> None:
        self._sources, self._send = sources, send
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self._components: dict[str, Component] = {}

    def handle(self, request: Json, buffers: Sequence[bytes] = ()) -> None:
        cell = request["cell"]
        component = self._components.get(cell)
        with switched_on(ON_A_PAGE):
            match request["do"]:
                case "run":
                    self._run(cell, request.get("saved_state"))
                case "handle" if component:
                    before = component.save_state()
                    component.handle(request["action"], buffers)
                    if (state := component.save_state()) != before:
                        self._send({"cell": cell, "saved_state": state})
                case "save_state" if component:
                    self._send({"cell": cell, "saved_state": component.save_state()})
                case "restore_state" if component:
                    component.restore_state_if_it_fits(request["saved_state"])

    def _run(self, cell: str, saved_state: Any) -> None:
        if old := self._components.pop(cell, None):
            old.listener = lambda message: None
        html, component = run_cell(self._sources[cell], self._namespace)
        if not isinstance(component, Component):
            self._send({"cell": cell, "html": html})
            return
        if saved_state is not None:
            component.restore_state_if_it_fits(saved_state)
        self._components[cell] = component
        component.listener = lambda message: self._send({"cell": cell, "message": message})
        self._send({"cell": cell, "html": html, "view": component.view, "latest": component.latest})
