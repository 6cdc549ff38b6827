"""Decides whether an answer is right. A student's self-check and the grader both use this.

Read it in this order:

1. checks.py has `kg.check`. Each call in a teacher's solution makes a `Question` (questions.py).
2. answering/ follows the cells that a student runs, to find their latest answer.
3. running.py turns that answer into JSON data (serialising.py), which can leave the student's
   kernel without any of their code. A formula, function or strategy is first run on test cases.
4. judging.py turns a question and that data into a `Verdict`. It uses comparing.py and hints.py,
   or strategies.py for a strategy, or properties.py for `kg.check.satisfies`.
5. tries.py adds more specific hints as a student gives more wrong answers.

In a live class, boxes.py takes the place of step 2, so that nothing a pupil types is ever run.
"""
