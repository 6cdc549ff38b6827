"""Grades without a kernel, for tests of where marks land. A fake sheet says its own total."""

import json
import re
import zipfile

from classroom import grades, write_solution

from kidsgames.files import Upload
from kidsgames.grading import grader
from kidsgames.grading.grader import grade
from kidsgames.grading.markbook import Markbook

TITLES = {"dice": "Sheet 1. Dice and very small parks", "cards": "Sheet 2. Cards and longer roads"}
MOST = 1000


def question(variable, label, points, is_written):
    about = {"variable": variable, "label": label, "points": points, "is_written": is_written}
    return about | {
        "heading": f"Question {label[1:]}",
        "prompt": "Well?",
        "model": [["code", "42"]],
    }


def without_kernels(book, due, runner, watch):
    for each, sheet in due.items():
        answers = dict(re.findall(r"(\w+) = (\w+)", "\n".join(each.code)))
        total, reason = answers["total"], answers.get("reason")
        each.verdicts = {
            "total": ["partly right", "A hint.", total, int(total) / MOST],
            "reason": ["for the teacher", "", reason] if reason else ["not answered"],
        }
        each.marked_with = sheet.fingerprint
        questions = [question("total", "q1", MOST, False), question("reason", "q2", 2, True)]
        book.sheets[each.sheet] = {"title": TITLES[each.sheet], "questions": questions}


def work(total, typed="", sheet="dice", reason=None):
    """A handed-in notebook."""
    code = f"student_name = {typed!r}\ntotal = {total}" + (f"\nreason = {reason}" if reason else "")
    cells = [("markdown", f"# {TITLES[sheet]}"), ("code", code)]
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


def upload(content):
    if isinstance(content, str):
        return Upload("list.csv", content.encode())
    return content and Upload("list", content)


class Staffroom:
    """One class's folder, and a teacher at a terminal."""

    def __init__(self, folder, monkeypatch):
        monkeypatch.setattr(grader, "_grade_all", without_kernels)
        self.folder, self.out, self.zips = folder, folder / "marking" / "9A", 0
        folder.mkdir(exist_ok=True)
        for name, title in TITLES.items():
            cells = [f"# {title}", "total = 1  # SOLUTION", "kg.check.exact('total', 1)"]
            self.solutions = write_solution(folder / "solutions", cells, name)

    def zipped(self, files):
        """A download in which each file is a minute later than the one before."""
        self.zips += 1
        with zipfile.ZipFile(path := self.folder / f"{self.zips}.zip", "w") as archive:
            for minute, (name, content) in enumerate(files.items()):
                when = (2026, 1 + self.zips // 28, 1 + self.zips % 28, *divmod(minute, 60), 0)
                archive.writestr(zipfile.ZipInfo(name, when), content)
        return path

    def grade(self, files=None, roster=None, gradebook=None, **options):
        paths = [self.zipped(files)] if files else []
        lists = {"roster": upload(roster), "gradebook": upload(gradebook)}
        return grade(paths, self.out, solutions=self.solutions, **lists, **options)

    @property
    def book(self):
        return Markbook(self.out)

    @property
    def totals(self):
        return [(row["student"], row["total"]) for row in grades(self.out)]

    @property
    def notes(self):
        return {row["student"]: row["notes"] for row in grades(self.out)}

    @property
    def gradebook(self):
        path = self.out / "gradebook.csv"
        return path.read_bytes().decode() if path.exists() else None

    def names_in(self, archive):
        with zipfile.ZipFile(self.out / archive) as opened:
            return opened.namelist()
