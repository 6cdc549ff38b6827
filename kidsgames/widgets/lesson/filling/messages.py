"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # fill_in.py
    NOTHING_TO_FILL = "There is no box to fill in. Say which values to hide with blank=[...]."
    BAD_HINTS = "Give hints as a dict, from the name of a box to its hint."
    CHECK = "Check"
    TYPE_FIRST = "Type an answer in one of the boxes first."
    ALL_RIGHT = "✓ Right. You have filled in every box."
    RIGHT_SO_FAR = "✓ Right so far. You have {boxes} still to fill in."
    NOT_YET = "✗ Not yet. Look again at “{name}”. {hint}"
    OTHERS_WRONG = "The other boxes with a ✗ need another look too."
    WORK_OUT = "Work out {working}."
    SHOWN = "The dashed boxes show the missing answers."
    READ_AGAIN = "Use the question to find this number, or fill in another box first."

    # tree_diagram.py
    NOT_A_NUMBER = "The box for {name!q} needs a number as its answer, not {value!q}."
    NOT_A_PROBABILITY = (
        "The branch for {name!q} has {value}, but a probability cannot be above 1 or below 0."
    )
    NOT_A_FREQUENCY = (
        "The frequency for {name!q} is {value}, but it cannot be below 0, or above the number in "
        "the group that it comes from."
    )
    WRONG_SUM = "The branches for {names} add up to {found}, but they must add up to {wanted}."
    PRODUCT_NAME = "{path}: the whole path"
    ADD_UP_TO_ONE = "The branches from one point add up to 1."
    SAME_AS_FIRST = "The probabilities at this stage are the same as at the first stage."
    FROM_THE_QUESTION = (
        "Use the question to find this probability. The branches from one point add up to 1."
    )
    GROUP_SPLITS = "When a group splits, its parts add up to the number in the whole group."
    MULTIPLY = "Multiply the probabilities along this path."
    DO_NOT_ADD = "You have added the probabilities. Multiply them instead."

    # two_way_table.py
    BAD_VALUES = (
        "Give the values as a list of {rows} rows with {columns} values in each, or as a function "
        "of a row's label and a column's label."
    )
    CANNOT_TOTAL = "The value {value!q} is not a number, so this table needs totals=False."
    NO_SUCH_CELL = "The table has no cell called {name!q}. {suggestion}"
    ROW_ADDS_UP = "The numbers in the row “{label}” add up to the total at the end of that row."
    COLUMN_ADDS_UP = (
        "The numbers in the column “{label}” add up to the total at the bottom of that column."
    )
    USE_THE_LABELS = "This box is in the row “{row}” and the column “{column}”."

    # table_parts.py
    TOTAL = "Total"
    BAD_LABELS = (
        "Give {name} as a list of 1 to {most} different labels. Do not include “Total”, because "
        "the table adds that itself."
    )

    # class_survey.py
    BAD_RESULTS = (
        "Give results as a list of up to {most:,} pairs (row, column), or as a function that "
        "returns one such pair."
    )
    BAD_RESULT = "A result must be a pair (row, column) from this table, not {result!q}."
    BAD_COUNTS = "Give counts as a list of {rows} rows, with {columns} whole numbers in each."
    COUNTS_AND_RESULTS = "Give either results or counts, but not both."
    TRIALS_NEED_RESULTS = "trials says how many of the results to begin with, so give results too."
    GAME_NEEDS_CLASSIFY = (
        "Give game together with a function classify(played, seat), and without results or counts."
    )
    FROM_DEVICES = "The table includes {trials} from the class's devices."
    PLAYED_ON_THIS_DEVICE = "What you played on this device is already in the table."
    NO_NAME_FOR_TRIAL = 'Give trial as a word for one result, such as "game".'
    EACH_COUNT = "Each count"
    ADD = "Add {trials}"
    START_AGAIN = "Start again"
    LATEST = "The table has {trials}. The latest went in the row “{row}” and the column “{column}”."
    NO_MORE = "There are no more to add."
    PICK = "Press the name of a row or a column to look at only that group."
    ONLY_THESE = "Out of the {trials} in “{label}”:"
    EMPTY_GROUP = "“{label}” is empty, so there is no relative frequency yet."
    RELATIVE_FREQUENCY = "{label}: {count}/{total} {sign} {value}"
    CROSSED_OUT = "crossed out"
