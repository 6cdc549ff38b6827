"""The base class of every piece in a lesson."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from kidsgames.common.errors import describe_error
from kidsgames.drawing.html.context import IN_A_PIECE, switched_on
from kidsgames.drawing.html.markup import as_html
from kidsgames.widgets.component import Component, Json
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.parts import button

if TYPE_CHECKING:
    from kidsgames.widgets.game.finished import FinishedGame


class Try(NamedTuple):
    """An answer that has been given to a piece's question."""

    value: str  # It is the same for answers that are equal.
    is_right: bool | None  # A guess is neither right nor wrong.
    typed: str = ""  # How it was written, if that may differ.


class Piece(Component):
    """A component that is drawn from a list of parts.

    A subclass writes `on_action` and `parts`. It sets its own attributes first and calls this
    `__init__` last, because that draws the piece.

    In a live class, each pupil works on a copy of the projector's piece. What each copy's `report`
    returns is put in the `reports` of the projector's piece, which adds it to its own results.
    """

    view = "piece"
    # Students' browsers store these attributes under their names, so do not rename one of them.
    saved_attributes: ClassVar[tuple[str, ...]] = ()
    is_slow: ClassVar[bool] = False  # Whether drawing it runs a lesson's own code.

    counts_games = False  # Whether a live class should give it `class_games`.
    owner = ""  # On a pupil's copy, a label that gives it random numbers of its own.
    pupil = ""  # On a pupil's copy that counts games, the id that the pupil has in those games.
    reports: Sequence[Any] = ()
    class_games: Sequence["FinishedGame"] = ()  # A pupil's copy has only that pupil's games.

    def __init__(self) -> None:
        super().__init__()
        self._version = 0
        self.typed: dict[str, str] = {}  # The text in each box at the latest action, by its key.
        self.redraw()

    def handle(self, action: Json, buffers: Sequence[bytes] = ()) -> None:
        """Carry out an action from the page, and redraw the piece."""
        self.typed = action.get("typed", {})
        try:
            self.on_action(action["do"], action.get("value"))
        except (Exception, KeyboardInterrupt) as error:  # Otherwise the page would get no answer.
            self.redraw(describe_error(error))
        else:
            self.redraw()

    @abstractmethod
    def on_action(self, key: str, value: Any) -> None:
        """Respond to the part with this key. A page may also send "skip" to any piece."""

    def redraw(self, problem: str = "") -> None:
        """Send the piece's parts to the page, with an error message if there is a `problem`."""
        self._version += 1  # A notebook passes a view state on only if it differs from the last.
        with switched_on(IN_A_PIECE):
            parts = self.parts()
        view_state = {"parts": parts, "problem": problem, "is_waiting": self.needs_answer}
        self.send({"view_state": view_state | {"tick": self._version}})

    @abstractmethod
    def parts(self) -> list[Json]:
        """Return the parts that the piece shows at present."""

    @property
    def needs_answer(self) -> bool:
        """Whether it has asked a question that is unanswered. A page holds back the next step."""
        return False

    @property
    def classmates(self) -> Sequence[Any]:
        """The `reports` that may be shown, which are none while the question is open."""
        return () if self.needs_answer else self.reports

    def report(self) -> Any:
        """Return what a pupil's copy adds to the class's results, as JSON, or None for nothing."""
        return None

    def size_of(self, report: Any) -> int:
        """Return how many results, such as rolls or games, one of the `reports` holds."""
        return len(report)

    def latest_try(self) -> Try | None:
        """Return the latest answer, if there is one and it can be written in a few words."""
        return None

    def copy(self, replacements: Mapping["Piece", "Piece"]) -> Self:
        """Return a copy that nothing listens to, with `replacements` for the pieces that it holds.

        It has lists, sets and dicts of its own. It shares all other objects, such as a game or a
        chain, so a piece must keep whatever changes in those three.
        """
        new = copy(self)
        for name, value in vars(self).items():
            own = replacements.get(value, value) if isinstance(value, Piece) else _unshared(value)
            setattr(new, name, [] if name == "on_redraw" else own)
        new.listener = lambda message: None
        return new

    def give_to(self, owner: str) -> None:
        """Make this unused copy a pupil's own."""
        self.owner = owner

    def skip_button(self) -> list[Json]:
        """Return a list with the "Show me" button, or an empty one if no answer is needed."""
        return [button("skip", Say.SHOW_ME(), "quiet")] if self.needs_answer else []

    def still(self) -> dict[str, str]:
        """Return the caption and the still picture, by MIME type."""
        with switched_on(IN_A_PIECE):
            picture = as_html(self.still_picture(), is_still=True)
        return {"text/plain": self.caption(), "text/html": as_html(self.caption()) + picture}

    def still_picture(self) -> object:
        """Return what to show in place of the piece where no Python runs, as on a code host."""
        return ""

    def caption(self) -> str:
        """Return the line of text above the still picture."""
        return Say.STILL_PICTURE()

    def save_state(self) -> Json:
        """Return a copy of the `saved_attributes`."""
        return {name: deepcopy(getattr(self, name)) for name in self.saved_attributes}

    def restore_state(self, state: Json) -> None:
        """Go back to what `save_state` returned. If that fails, the piece stays as it was."""
        before = self.save_state()
        try:
            vars(self).update({name: state[name] for name in self.saved_attributes})
            self.redraw()
        except Exception:
            vars(self).update(before)
            raise


def _unshared(value: Any) -> Any:
    """Return the value, with a copy of each list, set and dict in it."""
    if type(value) is list:
        return [_unshared(each) for each in value]
    if isinstance(value, dict):
        own = copy(value)
        for key, each in value.items():
            own[key] = _unshared(each)
        return own
    return copy(value) if isinstance(value, set) else value
