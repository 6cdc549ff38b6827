"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # lesson_devices.py
    WAIT_FOR_THE_ANSWER = "This part will appear when your teacher has closed the question."
    ON_THE_BIG_SCREEN = "This part is on the big screen."

    # games_report.py
    NO_GAMES_YET = "The results will appear here when a game has finished."
    GAMES_FINISHED = "We have finished {games}, with a mean length of {mean:.1f} turns."
    AGAINST_BOTS = "In {games} against bots, people have won {won}."
    HOW_LONG = "How long were the games?"
    WHO_WON = "Does it help to go first?"
    TURNS_AXIS = "Number of turns"
    PLACE_AXIS = "The winner's place in the order of play"
    GAMES_AXIS = "Number of games"
