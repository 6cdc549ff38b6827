"""The teacher's marking page. Its script is grading/static/marking*.js.

draft  changes that the teacher is looking over. Nothing of them is written until they say so.
view   one of the page's tabs: work, marks, term or class
"""
