"""The base class of the pieces into which a class types or pastes its data."""

from collections.abc import Mapping
from typing import TypeVar

from kidsgames.common.errors import KidsGamesError
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.pasted_text import hide_addresses
from kidsgames.widgets.lesson.piece import Piece

MOST_BUTTONS = 40  # Any further columns stay as they were first read.
MOST_OWN_GAMES = 30  # One pupil must not be able to swamp the results of a live class.

T = TypeVar("T")


class PasteBox(Piece):
    """A piece with a box for a class's data, and a button to count each column or leave it out."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.choices: dict[str, bool] = {}  # Whether to count a column, where the user has said.
        super().__init__()

    def box(self, key: str, label: str, placeholder: str | None = None) -> Json:
        """Return the part that holds the text."""
        shown = hide_addresses(self.text)
        return parts.text_box(
            key, label, shown, lines=3, placeholder=placeholder, hides_addresses=True
        )

    def read_box(self, key: str) -> None:
        """Update `text` from the box with this key."""
        self.text = self.typed.get(key, self.text)
        if not self.text.strip():  # The next paste may have other columns.
            self.choices = {}

    def own_games(self, typed: list[T]) -> list[T]:
        """Return the games that a pupil has typed into their own copy, if they are not too many."""
        if len(typed) > MOST_OWN_GAMES:
            raise KidsGamesError(Say.TOO_MANY_OWN_GAMES(most=MOST_OWN_GAMES))
        return typed

    def toggle_column(self, key: str, columns: Mapping[str, bool]) -> None:
        """If `key` is the button of one of these columns, switch that column on or off."""
        if (title := key.removeprefix("column ")) in columns:
            self.choices[title] = not columns[title]

    def restore_state(self, state: Json) -> None:
        super().restore_state({"choices": {}} | state)  # The second release stored no choices.


def column_buttons(label: str, columns: Mapping[str, bool]) -> list[Json]:
    """Return a row with a button for each column, which is pressed if the column is counted."""
    buttons = [
        parts.button(f"column {title}", title, "column", pressed=is_counted)
        for title, is_counted in list(columns.items())[:MOST_BUTTONS]
    ]
    return [parts.group("columns", [parts.text("label", label), *buttons])] if buttons else []
