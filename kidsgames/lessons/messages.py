"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # comparisons.py
    NOTHING_TO_COMPARE = "compare needs a guess, the result of simulate, and an exact number."

    # experiments.py
    TOO_MUCH_TEXT = "There is room for {most:,} characters, and this is more."
    NOT_A_LENGTH = (
        "Entry {place}, {word!q}, is not a number of turns from 1 to {most:,}. Type whole "
        "numbers, split by commas, spaces or lines."
    )
    NOT_A_DURATION = "exact must be what kg.turns(...) gives."

    # live.py
    NOT_A_FUNCTION = "sliders needs a function first, named without its brackets."
    BAD_CHOICES = "{name} must be a list or range of 1 to {most:,} values, not {values!q}."

    # tournaments.py
    BAD_BOTS = 'Give from 1 to 40 bots, as {{"mine": my_bot, "plain": "random"}}.'
