"""An exam's files: notebooks, pages, and what is printed."""

import json
from collections.abc import Iterator
from html import escape

from kidsgames.checking.answering.cells import NAME
from kidsgames.exams.messages import Say
from kidsgames.exams.papers import Paper
from kidsgames.exams.record import KEYS
from kidsgames.pages.blanks import BlankSheet
from kidsgames.pages.writing import sheet_blocks
from kidsgames.reading.forms import FORMULA, MATRIX, TABLE
from kidsgames.reading.plainly import plain_pattern
from kidsgames.sheets.worksheets import NAME_LINE, printed_questions, to_print
from kidsgames.web.documents import render
from kidsgames.web.markup import as_html, html_table
from kidsgames.web.scripts import WIDGET_STYLES, static
from kidsgames.wording import counted

PAPERS_TO_PRINT = "papers-to-print.html"
ACROSS = 5  # Questions, in one table of answers.


def files_of(paper: Paper) -> Iterator[tuple[str, str]]:
    """One paper's files, by their paths in the exam's folder."""
    yield f"sheets/{paper.path.name}", paper.notebook_file(is_answered=False)
    yield f"{KEYS}/{paper.path.name}", paper.notebook_file(is_answered=True)
    if page := _page(paper):
        yield f"pages/{paper.path.stem}.html", page


def printed(papers: list[Paper], key: bool) -> str:
    """These papers, or their keys, each beginning on a new page."""
    title = Say.KEYS_TITLE(title=papers[0].title) if key else papers[0].title
    articles = [
        f"""<article style='--code:"{escape(paper.code)}"'><h1>{escape(title)}</h1>"""
        f"{_top(paper, key)}{printed_questions(paper, key)}</article>"
        for paper in papers
    ]
    return to_print(title, (_at_a_glance(title, papers) if key else "") + "".join(articles))


def _top(paper: Paper, key: bool) -> str:
    about = Say.PAPER_LINE(code=paper.code, points=counted(paper.points, "point"))
    owner = f"<p><b>{escape(paper.owner)}</b></p>" if key or paper.student else NAME_LINE
    return f"{owner}<p>{escape(about)} {'' if key else Say.SHOW_YOUR_WORKING()}</p>"


def _at_a_glance(title: str, papers: list[Paper]) -> str:
    """Everyone's answers, in tables that fit a page's width. They are enough to mark by."""
    questions, tables = list(enumerate(papers[0].stated, 1)), ""
    for first in range(0, len(questions), ACROSS):
        some = questions[first : first + ACROSS]
        header = [Say.PAPER(), *(Say.COLUMN(number=n, points=each.points) for n, each in some)]
        rows = [
            [
                f"{paper.owner}, {paper.code}",
                *(paper.short_answer(each.variable) for _, each in some),
            ]
            for paper in papers
        ]
        tables += as_html(html_table(header, rows))
    heading = f"<h1>{escape(title)}</h1><p>{Say.AT_A_GLANCE()}</p>"
    return f'<article class="glance">{heading}{tables}</article>'


def _page(paper: Paper) -> str:
    """A page that needs no other file and no internet, or "" if the paper needs programming."""
    notebook = paper.notebook()
    sheet = BlankSheet(notebook)
    if not sheet.is_all_mathematics:
        return ""
    forms = {
        name: [plain_pattern(form), form.example(), form.shape in (FORMULA, MATRIX, TABLE)]
        for name, form in sheet.forms.items()
    }
    return render(
        "exams/paper.html",
        title=paper.title,
        paper=paper,
        blocks=sheet_blocks(sheet, lambda link: ""),
        name=NAME,
        data={"notebook": json.dumps(notebook), "forms": forms, "code": paper.code},
        style=static(WIDGET_STYLES, "pages/page.css"),
        script=static("web/dom.js", "pages/keeping.js", "exams/paper.js"),
    )
