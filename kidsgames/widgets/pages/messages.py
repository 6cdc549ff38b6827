"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # blanks.py
    OTHER_SHEET = "it is not a copy of this sheet."
    UNREADABLE_SHEET = "The sheet {path} {cause}."

    # sheet_controller.py
    CANNOT_OPEN = "{name} was not opened: {cause} Your answers are as they were."
    SCORE = "Score: {earned:g} out of {out_of:g}"
    FOR_THE_TEACHER = "Your answer is saved. Your teacher will mark it."
    NOT_MARKED = "Your answer is saved. This question has no points, so it will not be marked."
    FILL_IN = "You have not answered this yet. Type your answer in each box first."
    SCORE_SO_FAR = "Score: {earned:g} out of {out_of:g} so far"
