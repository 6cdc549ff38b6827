"""Judges the texts in a sheet's boxes. They are read as mathematics or words, and never run."""

from collections.abc import Mapping

from kidsgames.questions.answers.forms import LIST
from kidsgames.questions.checking.answering.cell_parsing import is_blank
from kidsgames.questions.checking.judging import Verdict, judge
from kidsgames.questions.checking.questions import Answer, Question
from kidsgames.questions.checking.running import answer_data
from kidsgames.questions.checking.serialising import deserialise


def boxes_of(question: Question) -> list[str]:
    """The names of a question's boxes. A table has one for each of its entries."""
    return [name for _, name in question.labels] or [question.variable]


def judge_boxes(question: Question, texts: Mapping[str, str]) -> Verdict:
    """Judge one question, given the text in each box by its name. A missing box is blank."""
    typed = {name: texts.get(name, "").strip() for name in boxes_of(question)}
    values = [... if is_blank(text) else text for text in typed.values()]
    value: object = values[0]
    written = typed.get(question.variable, "")
    if question.labels:
        keys = [deserialise(key) for key, _ in question.labels]
        value = values if question.form.shape == LIST else dict(zip(keys, values, strict=True))
        written = "; ".join(f"{name} = {text or '...'}" for name, text in typed.items())
    return judge(question, Answer(answer_data(question.kind, question.trials, value), written))
