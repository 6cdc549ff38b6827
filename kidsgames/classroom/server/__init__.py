"""The teacher's one server, on Tornado. serving.py starts it.

It has two ports, and no route belongs to both. The teacher's port (teachers_port.py) listens only
on this computer, and serves nothing until a browser has signed in by the secret link. The pupils'
port (pupils_port.py and pupil_socket.py) is open only during a live class. handlers.py has the
checks that they share, and addresses.py finds the addresses by which they can be reached.

home.py has the home page, and lists the routes of the tools that it leads to: the guides
(guides.py), the game rooms and the marking page (python_pages.py), the files that take a while to
make (jobs.py), and JupyterLab (notebooks.py). The last two run through tied_process.py.
"""
