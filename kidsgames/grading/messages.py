"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # delimited.py
    LIST_TOO_BIG = "{name} is over {megabytes} MB, too large for a class."
    LIST_NOT_TEXT = "{name} is not plain text. In your spreadsheet, save it as CSV."

    # gradebooks.py
    LISTS_NOBODY = "{name} lists nobody. Give one name a line, or a CSV with a Name column."
    NO_HEADER = "{name} has no header row with a column of names."
    WHICH_COLUMN = "Say which column of {name} to fill, with --column. It has: {columns}."
    NO_SUCH_COLUMN = "In {file}: There is no column called {name!q}. {suggestion}"

    # grader.py
    NOTHING_HANDED_IN = "Nothing was handed in: there are no files in {paths}."
    SOLUTION_CHANGED = (
        "The solution of {sheet} has changed since {submissions} had been graded with it. Their "
        "marks are as they were. To grade them again, pass --regrade, or on the marking page tick "
        "“Grade earlier work again” under More choices."
    )
    SOLUTIONS_MOVED = (
        "This folder was graded with the solutions in {path}, which are no longer there. Say "
        "where they are, with --solutions DIR."
    )
    BY_LANDLOCK = (
        "The students' code was confined by Linux (Landlock), away from your files and the network."
    )
    BY_AUDIT = (
        "The students' code was kept from your files and the network by an audit hook, which "
        "stops the curious and not the determined."
    )

    # markbook.py
    ANSWER_GONE = "That answer is no longer among the results."
    MARK_OUT_OF_RANGE = "A mark for this question must be from 0 to {most:g}, not {points!q}."
    NEWER_RESULTS = "{path} needs a newer version of kidsgames."
    DAMAGED_RESULTS = (
        "{path} is damaged, or is not ours, so nothing was changed. Restore it, or choose another "
        "folder for the results."
    )
    FOLDER_IS_BUSY = (
        "Another window is grading into {folder}, so nothing was changed. Try again when it has "
        "finished."
    )

    # marking_page.py
    BAD_CLASS_NAME = "Give this class and sheet a name, such as 11B sheet 6, with no / or : in it."
    NO_WORK_CHOSEN = "Choose the zip, or the notebooks, that the class handed in."
    WHICH_COLUMN_HERE = "Say which column of {name} to fill, under More choices. It has: {columns}."
    PAGE_FAILED = "That did not work. Your marks are safe. {cause}"

    # rerunning.py
    GIVEN_UP = "marking was given up, as the notebook {cause}: please look at it"
    RIGHT_TOO_LATE = "q{number} was put right only below its check, where it does not count"
    CELL_WAS_LOST = "The cell with this answer {cause}."
    TRIAL_WAS_LOST = "When it was tried, it {cause}."
    GAVE_NO_ANSWER = "gave no answer"
    FOUND_ELSEWHERE = "The answer cell was blank, but this was elsewhere in the notebook."
    LINE_NOTE = "the part that begins {line!q} {cause}"
    COULD_NOT_BE_RUN = "could not be run"
    CELL_NOTE = "cell {number} ({line!q}) {cause}"
    RAISED = "raised {error}"
    NOT_REACHED = (
        "The computer could not get as far as this answer, so it is for the teacher to mark."
    )

    # results.py
    CHANGED_BY_HAND = "{name} had been changed by hand. That version is kept as {spare}."
    OPEN_ELSEWHERE = (
        "{names} in {folder} could not be brought up to date. If it is open in Excel, close it, "
        "and do this again. The marks are safe, and nothing need be graded twice."
    )

    # submissions.py
    NO_SUCH_PATH = "There is no file or folder called {path}."
    TOO_MANY_FILES = "{folder} holds more than {most:,} files. Is it the right one?"
    LOCKED_IN_ZIP = "is damaged or locked inside the zip"
    EMPTY_ZIP = "is empty"
    NOT_A_SHEET = "is not one of the sheets"
    BROKEN_ZIP = "is not a zip, or is cut short. Download it again."
    ZIP_TOO_BIG = "is refused: a zip may hold {most:,} files and 2 GB at most."
    PATH_LEAVES_ZIP = "is refused: the path {path!r} leads outside it."
    ABOUT_FILE = "{name} {cause}"
