"""Turns what a class handed in into marks, feedback and a filled-in gradebook.

Start with `grade` in `grader.py`, which is the command `kidsgames grade`. It takes a submission
from a zip to a mark in four steps:

1. `submissions.read_hand_ins` makes a `HandIn` of each file. The path says who sent it
   (`matching/file_names.py`), and its cells say which sheet or exam it is (`known_sheets.py`).
2. `changes.add_work` puts the hand-ins in the class's markbook, and has
   `matching/ownership.py` find each one's student on the class list.
3. `autograding.grade_pending` has `rerunning.py` run each notebook in a sandbox and judge its
   answers, and stores a `Verdict` for each question.
4. `entries.entries` gives each student a row for each assignment, in which `scores.py` turns the
   verdicts and the teacher's own marks into points. `results/publishing.py` writes those rows to
   files, and `gradebook.py` chooses their cells in the teacher's gradebook.

An assignment is a sheet or an exam. The steps pass everything on through the markbook, whose
records are listed in `markbook/records.py`. Where the evidence for a student or a column is not
enough, a record has a `doubt` that says why, nothing is filled in, and the teacher is asked.

Answers from a live class are data, and not files. `live_work.py` takes them through steps 1 to 3.

`page/` is the marking page, which takes the same steps. What else a teacher can do there is in
`classes.py`, `changes.py`, `list_changes.py` and `exam_changes.py`.
"""
