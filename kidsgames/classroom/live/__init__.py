"""Keeps track of a class: who is in it, what it is doing, and who is sent what.

A pupil's tap on an answer goes this way:

1. static/connection.js sends the action, and sends it again until the server has acknowledged it.
2. server/pupil_socket.py finds the pupil by their device's token, and calls `Classroom.act`.
3. classroom.py passes it to running_activity.py, and so to the activity's own process.
4. The activity answers with work to save and with messages, each of which is for one viewer.
5. running_activity.py writes the work to store.py, and only then sends the messages.

attendance.py has the joining code and the pupils' names. school.py holds all the classrooms,
and starts and ends the live one. directing.py carries out the teacher's actions.
"""
