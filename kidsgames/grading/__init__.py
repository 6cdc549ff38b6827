"""From what a class handed in to marks, feedback and a filled-in gradebook.

May import: checking, kernels, sheets, web.

    submission  one file that was handed in
    markbook    a results folder's memory: results.json and marks.json
    entry       one student's line for one sheet, with a mark for each question
    register    a list of people from the teacher: a roster, or a gradebook
    gradebook   a register exported from an LMS, in which one column is filled in
"""
