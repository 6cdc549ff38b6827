"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # columns.py
    NO_SUCH_COLUMN = "{file} has no column called {name!q} that marks could go in. {suggestion}"
    SEVERAL_COLUMNS = "More than one column is called {name!q}. Choose from: {labels}."

    # register.py
    TOO_BIG = "{name} is too large for a class: a list may have 5,000 rows, 1,000 columns and 5 MB."
    NOT_A_LIST = (
        "{name} cannot be read as a list. In your spreadsheet, save it as CSV or as an Excel "
        "workbook (.xlsx), with no password."
    )
    LISTS_NOBODY = "{name} lists nobody. Give one name a line, or a table with a Name column."
