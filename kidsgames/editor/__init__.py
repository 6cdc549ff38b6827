"""The board editor.

May import: analysis, drawing, games, web.

    draft    a copy of a board file's contents, to be changed and then checked like any file
    control  one field, menu or button that changes a draft
    clash    a file that Save would replace, and a free name to offer instead
    host     hears the page's wishes, and answers with a scene (see web/)
"""
