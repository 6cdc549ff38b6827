"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # drafts.py
    NAME_TAKEN = "There is already one called {name}."
    SQUARE_IN_USE = "A start or a side road is on this square. Move that first."

    # host.py
    NO_FILE_NAME = "Give the file a name, such as my-board.toml."
    TOO_FEW_STARTS = (
        "{players} players is too many for the board {board!r}: its [starts] has room for "
        "{starts}. Use fewer players, or a board with more starts."
    )
    TOO_FEW_CARDS = (
        "{players} players is too many for the board {board!r}: they need {needed} cards, and its "
        "[products] has {cards}. Use fewer players, or add cards."
    )
    NO_EDITOR = "{game} has no board editor."
    NOTHING_CHANGED = "Nothing was changed. {cause}"
    OPENED = "Opened {name}. Undo brings the last board back."
    SAVED = "Saved as {name}."
