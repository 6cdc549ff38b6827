"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # blanks.py
    OTHER_SHEET = "it is not a copy of this sheet."

    # in_lab.py
    NO_PROJECTOR = "The projector could not start. In a terminal, run: python start.py teach"

    # projector.py
    NO_SUCH_LESSON = "There is no lesson {name!q}. {suggestion}"
    PAGE_FORGOTTEN = "Too many lessons were open. Reload this page to go on."
    OLD_ADDRESS = (
        "This address is from an earlier run. Open the projector again from the start page"
    )

    # sheet_host.py
    CANNOT_OPEN = "{name} was not opened: {cause} Your answers are as they were."
    SCORE = "Score: {earned:g} out of {out_of:g}"
    FOR_THE_TEACHER = "Kept. Your teacher marks this one."
    FILL_IN = "Not answered yet: something is still empty."
    SCORE_SO_FAR = "Score: {earned:g} out of {out_of:g}, before your teacher's marks"
