"""Whole HTML pages that need no other file, from the templates in each package's templates/."""

from jinja2 import Environment, FunctionLoader, StrictUndefined

from kidsgames.web.scripts import PACKAGE


def _source(name: str) -> str:
    return (PACKAGE / name.replace("/", "/templates/")).read_text(encoding="utf-8")


# "web/page.html" is web/templates/page.html. Every value is escaped, unless it is marked safe.
TEMPLATES = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["figure"] = lambda number: "–" if number is None else f"{round(number, 2):g}"


def render(template: str, **facts: object) -> str:
    return TEMPLATES.get_template(template).render(facts)


def page(title: str, body: str) -> str:
    """Wrap some HTML in a whole page."""
    return render("web/page.html", title=title, body=body)
