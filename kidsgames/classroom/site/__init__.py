"""Builds the course as a static web site, on which Python runs in the visitor's browser.

Start with assembly.py, which calls the rest. front_page.py, course_pages.py and pages.py write the
plain pages, and lite.py builds JupyterLite, which shows the notebooks. The browser's Python is
Pyodide: wheels.py gathers the packages that it installs, and pyodide.py can copy it into the site.
The teacher's server shows the same game rooms (rooms.py) and guides (guides.py).

Two modules run in the visitor's browser. worker.py answers the plain pages, and in_browser.py
fetches large libraries when they are first imported.
"""
