"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # attendance.py
    WRONG_CODE = "That is not the code. Look at the big screen, and try again."
    TOO_MANY_CODES = "There have been too many wrong codes. Wait for a minute, and try again."
    LOCKED = "Your teacher has locked the class. Ask them to let you in."
    FULL = "This class is full. It has room for {most} devices."
    NAME_IS_TAKEN = (
        "Someone has already chosen that name. If it is yours, tell your teacher, or ask to move "
        "to this device."
    )
    PUPIL_HAS_GONE = "That pupil is no longer in the class."
    TOO_MANY_MOVES = "Too many people are waiting for the teacher. Try again in a moment."
    BAD_NAME = "A name must have from 1 to {most} letters."
    NAME_IN_USE = "Another pupil is already called {name}."

    # classroom.py
    ACTIVITY_KEEPS_STOPPING = (
        "Python keeps stopping while it runs this. The window in which you started the course may "
        "say why. The answers so far are safe. Open it again to try once more."
    )

    # directing.py
    NO_SUCH_LESSON = "There is no lesson {name!q} in the start notebook's tables."
    NO_SUCH_SHEET = "There is no sheet {name!q} that can be done on a device."
    ENDING = "The class is being ended. Wait for a moment."
    NOT_LIVE = "Start a live class first."
    SHEET_NEEDS_A_CLASS = "Choose a class first, so that the marks have somewhere to go."
    NO_SUCH_STUDENT = "That student is not on the class list."
    CLASS_HAS_WORK = (
        "Pupils have done a sheet for {name}, so the class cannot be changed now. End this live "
        "class, and start another."
    )

    # school.py
    NOT_HANDED_IN = (
        "The work on a sheet could not be put in the markbook. It is safe, and will be tried "
        "again when you end the class. {cause}"
    )
    CANNOT_END = (
        "The class has not been ended, because its work could not be put in the markbook. {cause}"
    )
    LEFT_OVER = (
        "Work from an earlier live class is still waiting to go into the markbook. It will be "
        "tried again when the course is next started. {cause}"
    )

    # store.py
    NEWER_STORE = "{path} was written by a newer version of kidsgames. Use that version."
    DAMAGED_STORE = (
        "The record of the last class cannot be read ({cause}). Delete {path}, and start again. "
        "Marks that are in a markbook are not affected."
    )
