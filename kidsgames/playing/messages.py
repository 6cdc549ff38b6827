"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # host.py
    THE_LAST_GAME = "The last game"
    TOO_BIG_FOR_OPTIMAL = (
        "This board is too big for the optimal bot. Choose a smaller one, or another bot."
    )
    WISH_FAILED = "That did not work, and the game is as it was. {cause}"
    BOT_FAILED_UNSEEN = (
        "{name} {fault}. The details could show its cards: tick Open hands to read them."
    )
    BOT_RAISED = "raised an error"
    BOT_MOVED_ILLEGALLY = "returned something that is not a legal move"
    BOT_RETURNED_NOTHING = "returned None, which is not a legal move"
    BOT_GAVE_BAD_CHANCES = "returned probabilities that cannot be used"

    # rooms.py
    NO_BOARD_CHOSEN = "Choose a board from the list, or a board file."
    OPTIMAL_PLAYS_ALONE = "The optimal bot only plays alone. Choose another bot, or one player."
    NO_ROOM = "{board} has room for {room}, not {players}."
    NO_SUCH_GAME = "There is no game called {name!q}. {suggestion}"

    # saves.py
    CANNOT_RESUME = "{name} cannot be resumed: {cause} The game on the board is unchanged."
    UNREADABLE_SAVE = "it is damaged, or is not a saved game."
    FOREIGN_SAVE = "it is not a game saved by kidsgames."
    NEWER_SAVE = "it was saved by a newer version of kidsgames."
    SAVE_LACKS_KEY = "it is damaged: {key!r} is missing or wrong."
    OTHER_GAMES_SAVE = "it is a game of {saved!q}, not {game}."
    IMPOSSIBLE_SAVE = "it is damaged at event {number}: {cause}"
    FUNCTION_NOT_HERE = "The function {name!q} is not at this table, so a human plays for it."

    # table.py
    NOT_A_HUMANS_MOVE = "It is not a human's move."
    IMPOSSIBLE_EVENT = "{event!q} is not possible at this point of the game."
    WRONG_NAME_COUNT = "names must be a list of {seats}, one for each seat."
    NAME_TOO_LONG = "The name {name!q} is over {most} characters long."
