"""The base class of games, the board editor and lesson pieces, and the files that draw them."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from kidsgames.common.files import Upload
from kidsgames.drawing.html.context import Interactive

Json = dict[str, Any]  # An action, or a message that answers one.

# The script of each view. A name such as widgets/game/game.js leaves out its folder, static/.
# pages/static/outputs.js imports the same scripts.
VIEWS = {
    "game": "widgets/game/game.js",
    "editor": "widgets/editor/editor.js",
    "piece": "widgets/lesson/piece.js",
}
BASE_STYLE = "widgets/widgets.css"
STYLES = (
    BASE_STYLE,
    "widgets/editor/editor.css",
    "widgets/lesson/pieces.css",
    "widgets/lesson/sorting/sorting.css",
    "widgets/lesson/experiments/experiments.css",
    "widgets/lesson/filling/filling.css",
    "widgets/lesson/fairground/fairground.css",
    "widgets/lesson/crowds/crowds.css",
)


class Component(Interactive, ABC):
    """The Python side of something to click on. It handles actions, and sends messages back.

    Whatever shows the component, be it a notebook's widget or a page, sets `listener` to receive
    the messages. A "view_state" message says what to draw now. A "layout" message holds what seldom
    changes, such as a game's board. Any other message is for the view to act on once.
    """

    view: ClassVar[str]  # Which of the VIEWS draws it.

    def __init__(self) -> None:
        self.latest: Json = {}  # The last layout and view state, for a view that opens later.
        self.listener: Callable[[Json], None] = lambda message: None

    def send(self, message: Json) -> None:
        """Send a message to the view.

        Args:
            message: A layout, a view state or any other message, under a key that says which.
        """
        self.latest |= {part: message[part] for part in ("layout", "view_state") if part in message}
        self.listener(message)

    @abstractmethod
    def handle(self, action: Json, buffers: Sequence[bytes] = ()) -> None:
        """Carry out an action from the view, and send the answer.

        Args:
            action: What to do, under the key "do", with any details under other keys.
            buffers: The content of a file that came with the action.
        """

    @abstractmethod
    def still(self) -> dict[str, str]:
        """Return a still picture or text to show where no Python runs, by MIME type."""

    @abstractmethod
    def save_state(self) -> Any:
        """Return what the user has done so far, as data that can be stored as JSON."""

    @abstractmethod
    def restore_state(self, state: Any, /) -> None:
        """Go back to a saved state, and send the view state. It raises if the state does not fit.

        Args:
            state: What `save_state` returned, perhaps before the page was reloaded.
        """

    def restore_state_if_it_fits(self, state: Any) -> None:
        """Go back to a saved state, or stay as new if the lesson has changed since it was saved."""
        with contextlib.suppress(Exception):
            self.restore_state(state)


def sent_file(action: Json, buffers: Sequence[bytes]) -> Upload | None:
    """The file that dom.js's `sendFile` sent with an action, if any. An empty one has no buffer."""
    return Upload(action["name"], b"".join(buffers)) if "name" in action else None
