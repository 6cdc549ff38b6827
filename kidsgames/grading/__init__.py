"""From what a class handed in to marks, feedback and a filled-in gradebook.

May import: bank, checking, exams, kernels, registers, sheets, web.

    submission  one file that was handed in
    system      a learning platform (an LMS), such as Moodle
    doubt       why the evidence is not enough. Then nothing is filled in, and the teacher is asked.
    attempts    one student's submissions for one sheet
    markbook    a class's memory: results.json and marks.json, in its folder
    entry       one student's line for one sheet, with a mark for each question
    filling     what will go in the gradebook for one sheet

The way through: `gathering` reads files, `set_work` says which sheet or exam paper each is,
`whose/` finds their students, and `rerunning` marks them. `entries` adds the teacher's marks,
`filling` chooses the gradebook's cells, and `results/` writes the files.
`grader` is the command, and `page/` the teacher's page.
"""
