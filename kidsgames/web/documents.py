"""A whole HTML page that needs no other file, to read or to print."""

from html import escape

STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100% }
th, td { border-bottom: 1px solid #ccc; padding: 6px 8px; text-align: left; vertical-align: top }
tr { break-inside: avoid }
.text, pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 }
math { font-size: 1.15em }
.asked { width: 44% }
.asked p, .asked ul, .asked ol { margin: .3em 0 }
.number { white-space: nowrap }
.model { background: #f3f5f8 }
.bar { display: flex; min-width: 14em; height: 1.3em; border: 1px solid #555 }
.bar span { print-color-adjust: exact }
.wrong { background: #d55e00 }
.blank { background: repeating-linear-gradient(45deg, #999 0 3px, #fff 3px 6px) }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(16em, 1fr)); gap: 10px }
.cards > div { border: 1px solid #ccc; border-radius: 6px; padding: 8px; break-inside: avoid }
article + article { break-before: page; margin-top: 4em }
"""


def page(title: str, body: str) -> str:
    """Wrap some HTML in a whole page."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{STYLE}</style><body>{body}</body></html>\n"
    )
