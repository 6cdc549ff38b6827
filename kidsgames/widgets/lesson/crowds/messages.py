"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # pawns.py
    CLASS_CROWDS = (
        "The class has sent {crowds}. The numbers on square {square}: {counts}. The mean of them "
        "all is {mean:.1f}."
    )
    ENOUGH_CROWDS = "You have sent {most} crowds, which is as many as one pupil can add."
    NOT_A_SOLO_PARK = (
        'crowd needs a game of Looping for one player, such as kg.Looping("small", players=1).'
    )
    TOO_FAR = (
        "The picture has room for pawns that walk up to {most} squares, and these pawns could walk "
        "{squares}. Give them fewer rolls, or a smaller park."
    )
    NOT_A_NUMBER_GUESS = "guess must be what kg.guess(..., between=(low, high)) gave."
    SEND = "Roll and walk"
    SEND_ANOTHER = "Send another crowd"
    GUESS_FIRST = "Make your guess first, or skip it. Then the pawns can walk."
    WAITING = "Ready to start: {pawns}, with {rolls} each."
    ARRIVED = "Crowd {number} has {pawns} on square {square}."
    EARLIER = "The crowds before it had {counts}."
    ONE_EARLIER = "The crowd before it had {counts}."
    YOUR_GUESS = "Your guess"
    CLASS_GUESS = "Class's guess"
    THIS_CROWD = "This crowd"
    EXPECTED = "Expected"

    # picture.py
    START = "START"
    EXIT = "EXIT"
    ROLL = "Roll {number}"
    ON_SQUARE = "Pawns on square {square}"
    EXPECTED_KEY = "expected"
    PILE = "{pawns} on square {square}"
    DESCRIPTION = "The park's path, drawn straight, with {piles}. {bars}"
