"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # changes.py
    ADDED = "adding {files}"
    GAVE_LIST = "choosing {file}"
    CHOSE_TAB = "choosing the tab {tab}"
    DROPPED_LIST = "taking away {file}"
    PERSON_GONE = "That student is no longer on the list. Open the class again."
    ASSIGNED = "assigning {file}"
    CHOSE_ATTEMPT = "choosing the attempt {file}"
    REMOVED = "removing {file}"
    PUT_BACK = "putting back {file}"
    CHOSE_COLUMN = "choosing the column for {sheet}"
    REPLACED_CELLS = "replacing {cells} of the gradebook"
    KEPT_CELLS = "keeping {cells} of the gradebook"
    SET_ANSWERS = "the choice about model answers"

    # entries.py
    NOT_HANDED_IN = "not handed in"
    THIS_IS = "{note} (this is {file})"
    GROUP_WORK = "the work of the group {group}"
    UNASSIGNED = "not matched to the roster: {doubt}"
    EARLIER_SOLUTION = "graded with an earlier solution, whose questions and points may differ"
    YOUR_MARK_IS_OUT = "{label}: your mark {points!q} is out of range"
    ANSWER_CHANGED = "{label}: the answer has changed since you marked it"
    STILL_TO_MARK = "{labels} still to be marked"
    ANOTHERS_PAPER = "this is someone else's paper: it was made for {name}"
    MAY_BE_ANOTHERS = "this may be someone else's paper: it was made for {name}"
    MADE_FOR = "this is paper {code}, which was made for {name}"
    PAPER_CAME_TWICE = "someone else handed in this paper ({code}) too"

    # filling.py
    NOTHING_GRADED = "nothing that they handed in could be graded"
    TWO_ATTEMPTS = "there are two submissions for one row"
    NO_COLUMN_WANTED = "you chose none"
    YOU_CHOSE_IT = "you chose it"
    NAMED_AFTER_IT = "it is named after the sheet"
    ITS_WORKSHEET = "this is the sheet's Moodle worksheet"
    ANOTHER_WORKSHEET = (
        "this Moodle worksheet may be another assignment's, as its participants' numbers are not "
        "those of the work"
    )
    SEVERAL_ARE_NAMED = "more than one column is named after the sheet"
    NONE_IS_NAMED = "no column is named after the sheet"
    LOCKED_CELL = "the cell holds a formula, is merged, or is under another header"
    WHICH_TAB = "it could go in any of the tabs {tabs}"

    # grader.py
    NOTHING_HANDED_IN = "Nothing was handed in: there are no files in {paths}."
    SOLUTION_CHANGED = (
        "The solution of {sheet} has changed since {submissions} had been graded with it. Their "
        "marks are as they were. To grade them again, pass --regrade, or on the marking page "
        "press “Grade everything again” under Class."
    )
    BY_LANDLOCK = (
        "The students' code was confined by Linux (Landlock), away from your files and the network."
    )
    BY_AUDIT = (
        "The students' code was kept from your files and the network by an audit hook, which "
        "stops the curious and not the determined."
    )
    RAN_GRADE = "grading {files} from a terminal"
    GRADED = "{submissions} graded."
    GRADED_BEFORE = "{count:,} more had been graded before."
    WHOSE_COLUMN = (
        'Nothing was put under "{column}", as this work is for more than one sheet. Grade one '
        "sheet's work by itself, with --column, or choose on the marking page."
    )
    COLUMN_IS_TAKEN = (
        '"{column}" holds the totals for {sheet}, and was left to it. Name another column, or add '
        "--replace to give it to this sheet."
    )

    # markbook.py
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
    NOTHING_TO_UNDO = "There is nothing to undo."
    SUBMISSION_GONE = "That submission is no longer among the results. Open the class again."
    MARKED_ELSEWHERE = "It has been changed in another window. Press Marks to see it."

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

    # set_work.py
    SOLUTIONS_MOVED = (
        "This folder was graded with the solutions in {path}, which are no longer there. Say "
        "where they are, with --solutions DIR."
    )
    NOT_A_SHEET = "is not one of the sheets"
    UNKNOWN_PAPER = (
        "is a paper of an exam that this class does not have (for one that was made or added to in "
        "a terminal, give its folder with --solutions)"
    )

    # gathering.py
    NO_SUCH_PATH = "There is no file or folder called {path}."
    TOO_MANY_FILES = "{folder} holds more than {most:,} files. Is it the right one?"
    LOCKED_IN_ZIP = "is damaged or locked inside the zip"
    EMPTY_ZIP = "is empty"
    BROKEN_ZIP = "is not a zip, or is cut short. Download it again."
    ZIP_TOO_BIG = "is refused: a zip may hold {most:,} files and 2 GB at most."
    PATH_LEAVES_ZIP = "is refused: the path {path!r} leads outside it."
    ABOUT_FILE = "{name} {cause}"
    LATE = "handed in late"
    NOT_GRADED = "not graded: {file} {cause}"
    THE_FILE = "the file"
    THE_PAGE_ITSELF = (
        "is the paper's page, which holds no answers: they are in the student's browser, and its "
        "button Hand in makes the file"
    )
    NO_FILE = "is a link or a typed text, and not a notebook"

    # upgrading.py
    AS_WRITTEN = "{text}"

    # page/exam_desk.py
    NEEDS_A_LIST = "Give this class its list first, under Class, or ask for some spare papers."
    MADE_PAPERS = "Made {papers} for “{title}”. Download them below."
    NOTHING_TO_SWAP = "Every question on these lessons is in the exam already. Add a lesson."
    TYPED_MARKS = "typing marks for {student}"
    MARKED_ON_PAPER = "It was answered on paper."
    ON_PAPER_FILE = "paper {code}, marked by you"

    # page/office.py
    BAD_CLASS_NAME = 'Give the class a name, such as 11B, with none of / \\ : * ? " < > | in it.'
    RESERVED_NAME = "Windows cannot have a folder called {name}. Give the class another name."
    CLASS_EXISTS = (
        "There is already a class called {name}. Choose it from the list, or give another name."
    )
    CLASS_GONE = "There is no longer a class called {name}."
    LAST_STEP = "the last step"
    REGRADED = "grading everything again"
    CHANGED_ELSEWHERE = (
        "This class has been changed in another window, so nothing was done. It is shown as it is "
        "now."
    )
    UNDONE = "Undone: {change}."

    # page/scenes.py
    NO_SHEET = "Files that are no sheet"

    # page/widget.py
    PAGE_FAILED = "That did not work. Your marks are safe. {cause}"

    # results/publishing.py
    CHANGED_BY_HAND = "{name} had been changed by hand. That version is kept as {spare}."
    OPEN_ELSEWHERE = (
        "{names} in {folder} could not be brought up to date. If it is open in Excel, close it, "
        "and do this again. The marks are safe, and nothing need be graded twice."
    )
    COPY_IS_GONE = (
        "The earlier {name} was out of date, and has been taken away. Your own gradebook is "
        "untouched."
    )

    # results/summary.py
    COULD_NOT_GRADE = "Could not be graded (see the notes): {students}."
    HANDED_IN_TWICE = "More than one submission (see the notes): {students}."
    CHOOSE_ATTEMPTS = "Choose on the marking page which submission counts for: {students}."
    STRANGERS = (
        "Not matched to the roster: {students}. The notes say why, and you can assign them on the "
        "marking page."
    )
    WRONG_PAPERS = "Perhaps not their own paper (see the notes): {students}."
    ANSWERS_TO_MARK = "{answers} to mark, on the marking page."
    ACCENTS_GUESSED = (
        "{file} is in an old encoding, and does not say which. If “{word}” is misspelt, save it "
        "as CSV UTF-8 or as .xlsx, and give it again."
    )
    TAB_IN_USE = (
        "{file} has several lists. The one in use is the tab “{tab}”, and the marking page offers "
        "the others."
    )
    SHEET_NOT_FILLED = "Nothing was put in the gradebook for {sheet} this time."
    ADD_A_COLUMN = "none, so add one to your gradebook"
    WHICH_COLUMN = (
        "The gradebook was not filled in for {sheet}: {reason}. Say which column to fill, with "
        "--column. The choices: {choices}."
    )
    CELLS_HOLD_MARKS = (
        'The gradebook was not filled in for {sheet}: under "{column}", {cells}. To write over '
        "that, add --replace. To keep it and fill in the rest, use the marking page."
    )
    FILLED_IN = 'Filled in {totals} for {sheet}, under "{column}".'
    NOT_ALL_MARKED = "These totals have written answers that are still to be marked: {students}."
    LEFT_OUT = "Left out of the gradebook, as {why}: {students}."
    NOT_SCALED = (
        "That column is out of {theirs:g}, and the sheet out of {ours:g}. Nothing was scaled."
    )

    # whose/attempts.py
    NOBODYS = "you said that it is nobody's on the list"
    TWO_IDS = "two students with different ids go by the name {name}"
    CHOSEN_COUNTS = "{count} submissions: you chose {file}"
    SAME_AGAIN = "handed in more than once, with the same answers"
    MAY_BE_SEVERAL = "{count} submissions go by this name, and may not be one student's"
    WHICH_IS_LATER = "{count} submissions, and it cannot be told which is later"
    REPLACES = "it replaces a different file of the same name"
    LATER_COUNTS = "{count} submissions: the later one counts, and not {others}"
    DIFFERENT_WAYS = "{count} submissions came in different ways, so you must choose which counts"

    # whose/matching.py
    NOT_LISTED = "no full name in it is in {file}"
    OTHER_ID = "its id is not in {file}"
    CONFLICT = "its id, its file's name and the typed name do not agree: they point to {names}"
    NAMESAKES = "more than one student fits it: {names}"
    ANOTHER_NAME = "it points to {listed}, but goes by the name {name}"
