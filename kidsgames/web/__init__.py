"""What every page and widget shares: HTML, typeset Markdown, and the scripts' common part.

May import: no other package.

    live    a thing that answers clicks. One widget shows any of them, and so can a page
    markup  a piece of HTML for a notebook, with the same thing in plain text
    wish    what a page sends to Python: {"do": "move", ...}
    scene   what Python answers with: everything that the page is to show, as plain data
    tick    a scene's number. A wish that answers an older scene is dropped
"""
