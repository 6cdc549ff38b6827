"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # main.py
    NOT_POSITIVE = "{text!r} is not a number above 0"
    STOPPED = "\nStopped."

    # commands.py
    NOT_NAMED_PDF = "The file will be a PDF, so call it {stem}.pdf."
    NO_JUPYTERLITE = (
        "A site needs JupyterLite. In the project's folder, `python start.py site DIR` installs "
        "it. Elsewhere, run `pip install {requirements}` with the same Python as this."
    )
    MISSING_LETTERS = "Some letters in this board's names are not in the font, and print as boxes."
    BUILDING_SITE = "Building the site. This takes about a minute."
    WROTE_KIT = "Wrote {path}."
    COPIED = "Copied {written} files to {folder}, and left {kept} as they were."
    WROTE_HANDOUT = "Wrote {path}: the lessons, the sheets and start.py, with no solutions."
    WROTE = "Wrote {path}"
    RESULTS_ARE_IN = "The results are in {folder}: start with grades.csv."
    SEVERAL_LISTS = (
        "{file} has several lists ({tabs}). Save the one for this class by itself, or make the "
        "exam on the marking page, where you can choose the tab."
    )
    NOTHING_TO_GRADE = "Name the notebooks, folders or zips to grade, or pass --regrade."
