"""Exams in which each student has their own numbers.

May import: bank, checking, kernels, pages, reading, registers, sheets, web.

    request  what the teacher asks for: lessons, a length and a level
    plan     the templates that were chosen for it, which all papers have in the same order
    paper    one student's sheet: a version of each of those templates
    code     six signs that stand for a paper, and are printed on it
    spare    a paper with no name
    record   exam.json, which holds the seed and every paper with its answers
"""
