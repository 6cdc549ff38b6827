"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # handouts.py
    KEYS_TITLE = "{title}: answer key"
    PAPER_LINE = "Paper {code}, {points}."
    SHOW_YOUR_WORKING = "Show your working. Do not round, unless the question says so."
    AT_A_GLANCE = "These tables are enough to mark by. Each paper's worked solutions follow them."
    PAPER = "Paper"
    COLUMN = "Q{number} (of {points:g})"

    # papers.py
    SPARE = "Spare"
    ABOUT_THE_PAPER = "This is paper {code}, and it has {points}. Its numbers are yours alone."
    QUESTION = "## Question {number}. {title} ({worth})"
    HOW_TO_WRITE = (
        "1. Choose **Run ▸ Run All Cells**, which draws the pictures. See that the first grey cell "
        "has your name.\n"
        "2. Write each answer in place of its three dots `...`, and press **Shift + Enter**. You "
        "are told how it was read, but not whether it is right.\n"
        "3. Save with **Ctrl + S** (on a Mac, **Cmd + S**), and hand in this file.\n\n"
        "Write as you would on paper: `12`, `3/8`, `0.375` or `1 - (5/6)^2`. Put commas between "
        "several answers. You need not simplify. Do not round, unless the question says so."
    )
    HOW_TO_TYPE = (
        "See that the first cell has your name, and run the first two. Then replace each `...` "
        "with your answer, in Python. Give exact answers, such as `Fraction(7, 6)`. Save before "
        "you hand in."
    )
    MIXED_LANGUAGES = (
        "Some of these questions are answered in mathematics, and some in Python, but a paper has "
        "one way. To use your own with the course's, put # ANSWERS: mathematics in your first cell."
    )

    # planning.py
    ON_A_LESSON = "Exam on lesson {lessons}"
    ON_LESSONS = "Exam on lessons {lessons}"
    BAD_LESSONS = (
        "Give lessons from 1 to {last}, as in 3 or 1-4 or 5-9,11. This is not so: {text!q}."
    )
    NO_SUCH_LEVEL = "There is no level called {name!q}. {suggestion}"
    NO_TEMPLATES = "No question in {path} has numbers that vary: no notebook there calls kg.vary."
    NO_LESSONS = "Choose the lessons that the exam is on."
    NAME_TWICE = "Two questions use the name {variable}. Give one of them another."
    NONE_AT_THAT_LEVEL = "None of these questions is at the level {level}."
    TOO_FEW_POINTS = (
        "These lessons' questions are worth {most:g} points in all, which is fewer than {points}. "
        "Ask for fewer points, or for more lessons."
    )
    NO_SUCH_TOTAL = "No choice of these questions adds up to {points} points. Try {nearest:g}."
    TEMPLATE_GONE = (
        "The question {variable} has been changed or taken away since this exam was planned, so "
        "no more papers can be made for it."
    )

    # record.py
    SPARES = "the number of spare papers"
    TOO_MANY_PAPERS = "An exam can have {most:,} papers at most."
    DAMAGED_RECORD = (
        "{path} is damaged, or is not an exam's. Restore it, or make the exam again in another "
        "folder, with the same options and seed."
    )
    NEWER_RECORD = "{path} needs a newer version of kidsgames."

    # setting.py
    ANOTHER_EXAM = (
        "{folder} holds an exam that was made with other options, so nothing was changed. For a "
        "new exam, choose another folder. To add students, give only --roster and --out."
    )
    FOR_NOBODY = (
        "Give the class list with --roster FILE, or ask for papers with no name: --spare N."
    )
    MADE = "{title}: {papers}, of {points:g} points each."
    LISTED = "  {number}. {title}: {topic} ({level}, {points})"
    OTHER_LEVELS = "To make up the points, it has {questions} of another level."
    WHERE = (
        "In {folder}, give each student their own file from pages or from sheets, or open "
        "{printed} and print it. Keep the folder keys to yourself."
    )
    NAMESAKES = (
        "{count} papers are for a {name}, and the class list has no login or id to tell them "
        "apart. Note who gets which code, as you will be asked whose each is."
    )
    HOW_TO_MARK = 'To mark it: kidsgames grade HANDED-IN --solutions "{folder}" --out RESULTS'
    ADDED = (
        "Added {papers}, which come last in the files to print: {names}. The rest are unchanged."
    )
    NONE_NEW = "Everyone has a paper already. None was changed."
    SAMPLE = "SAMPLE"
    WROTE_SAMPLES = "Wrote {path}"
