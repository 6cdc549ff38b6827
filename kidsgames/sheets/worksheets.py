"""A sheet on paper, and its answer key, made from the same source as the notebook."""

from html import escape

from kidsgames.sheets.sheet import Sheet, off_screen
from kidsgames.web.documents import page
from kidsgames.web.typesetting import typeset

STYLE = """<style>
body { font: 10.5pt/1.3 Helvetica, Arial, sans-serif; margin: 0 auto; padding: 0 }
h1 { font-size: 1.5em; margin: 0 0 .4em } h2 { font-size: 1.05em; margin: .7em 0 .2em }
p { margin: .35em 0 } table { width: auto } section { break-inside: avoid }
mfrac { font-size: 1.2em } td, th { padding: 2px 10px }
.space { height: 5.5em; border-bottom: 1px solid #000 }
.solution { border-left: 3px solid #000; padding-left: .8em }
</style>"""


def worksheet(sheet: Sheet, key: bool) -> str:
    """A page to print. The opening cell gives only its title, as the rest is about the screen."""
    sections: list[list[str]] = []
    cells = zip(sheet.solution.cells, sheet.is_secret, strict=True)
    texts = [(text, is_secret) for (kind, text), is_secret in cells if kind == "markdown"]
    for text, is_secret in texts[1:]:
        if (text.startswith("#") and not is_secret) or not sections:
            sections.append([])
        if not is_secret:
            sections[-1].append(typeset(off_screen(text)))
        elif key:
            sections[-1].append(f'<div class="solution">{typeset(text)}</div>')
        else:
            sections[-1].append('<div class="space"></div>')
    title = f"{sheet.title} Answer key" if key else sheet.title
    name = "" if key else f"<p>Name: {'_' * 40} Class: {'_' * 12}</p><p>Show your working.</p>"
    body = "".join(f"<section>{''.join(parts)}</section>" for parts in sections)
    return page(title, f"{STYLE}<h1>{escape(title)}</h1>{name}{body}")
