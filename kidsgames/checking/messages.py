"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # checks.py
    NO_TOLERANCE = "The estimate {variable} needs a standard_error or within."
    UNUSABLE_RIGHT_ANSWER = "The right answer to {variable} cannot be used: {answer}"
    MISTAKE_IS_RIGHT = "In {variable}, this mistake would be marked right: {advice}"
    BAD_POINTS = "The points for {variable} must be a number above 0."
    FAILED_CHECK = "{name}: {heading} {hint}"
    NO_TRIALS = "{variable} needs trials for the self-check, and hidden ones too."

    # probing.py
    NOT_A_FUNCTION = "It should be a function, made with def."
    STRANGE_SYMBOL = "It may use only {allowed}, but has {symbol} in it."
    ANSWER_RAISED = "It raised {cause}."

    # questions.py
    NEWER_SHEET = "This sheet needs a newer version of kidsgames."
    CHANGED_CHECK = (
        "This check cell has been changed. Copy it again from a fresh sheet. Your answer will "
        "still be graded."
    )

    # strategies.py
    OWN_GAME_IN_SHEET = (
        "A strategy question can be set only on kg.Looping or kg.Autofit, since a sheet cannot "
        "carry the rules of {game}."
    )
