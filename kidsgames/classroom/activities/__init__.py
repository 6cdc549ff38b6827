"""What a class can be doing: a lesson, a sheet or games. Each is an `Activity` (activity.py).

An activity runs in a process of its own (process.py), so its calculations never hold up the server.
It is told who sent each action, and it makes each message for one viewer. Scripts named after it
in static/ draw it for a pupil, for the projector and for the teacher.

    lesson.py   Sends each viewer their step. slides.py writes the steps, pace.py knows who is on
                which, and lesson_cells.py runs the cells. lesson_devices.py gives each pupil their
                own pieces (pupils_pieces.py) and games, and lesson_report.py sums up the answers.
    sheet.py    A sheet that pupils do on their devices, with sheet_work.py and sheet_report.py.
    games.py    Pupils play at tables (tables.py), which lesson_games.py uses too. games_setup.py
                reads the teacher's choices, games_report.py sums up the results, and
                background_adviser.py works on the coach's advice and the reviews.

The teacher's marking page and game rooms are activities as well, with only the teacher to see them.
"""
