"""Shows lessons and sheets as plain web pages, with no Jupyter, for the site and the projector.

A page is made from its notebook: steps.py cuts a lesson into steps, blanks.py finds a sheet's
blanks, and rendering.py writes the HTML from the templates in jinja/. The page's script is
static/lesson.js or static/sheet.js, and static/saved-work.js stores the student's work.
students_page.py adds what a lesson has on the site but not on the projector: the student's place
(static/place.js), and its ending. static/pictures.js keeps pictures in view on both.

A click on a game or a piece takes the route in widgets/__init__.py, with these steps for Jupyter's:

1. static/model.js: the view's `model.send` calls the function that static/cells.js gave it, which
   wraps the action in a request that names the view's cell. (On the page of a game room, room.js
   starts cells.js, as lesson.js does on a lesson's page.)
2. static/python.js: `send` takes the request to Python. On the site that is a web worker
   (python-worker.js and worker.py in classroom/site), and for a room of the teacher's it is a
   process of the server (classroom/server/python_pages.py).
3. cell_controller.py: `handle` calls `handle` of that cell's component. It sends back the
   component's messages, and its saved state if that has changed.
4. static/cells.js: `handle` gives each message to the cell's model, and stores the saved state.

A sheet's page has no components. It sends its filled-in notebook to sheet_controller.py.
"""
