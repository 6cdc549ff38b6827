"""Times a step of every slider and menu in the lessons, beside drawing a plain matplotlib chart.

A step is timed in Python, from the new value until the new picture is ready to send.
"""

import contextlib
import io
import os
import statistics
import time
from pathlib import Path

import nbformat
from matplotlib.figure import Figure

import kidsgames as kg

LESSONS = Path(__file__).parent.parent / "notebooks"


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def plain_chart():
    figure = Figure(figsize=(7.2, 3.7), dpi=140)
    figure.add_subplot().bar(range(12), range(12))
    figure.savefig(io.BytesIO(), format="png")


def sliders_of(lesson):
    made, real = [], kg.sliders
    kg.sliders = lambda *args, **choices: made.append(real(*args, **choices))
    namespace = {}
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        for cell in nbformat.read(lesson, as_version=4).cells:
            if cell.cell_type == "code":
                exec(cell.source, namespace)
    kg.sliders = real
    return made


def step_times(widget):
    controls, picture = widget.children[0].children, widget.children[1]
    for control in controls:
        start, size = control.index, len(control.options)
        for index in [*range(start + 1, size), *range(start + 1)][:: max(1, size // 8)]:
            yield timed(setattr, control, "index", index)
            assert "Error" not in picture.value[:300], picture.value
        control.index = start


def main():
    os.chdir(LESSONS)
    medians = {}
    for lesson in sorted(LESSONS.glob("[0-9]*.ipynb")):
        for number, widget in enumerate(sliders_of(lesson), 1):
            medians[f"{lesson.stem}, widget {number}"] = statistics.median(step_times(widget))
    peer = statistics.median(timed(plain_chart) for _ in range(21))
    for name, median in medians.items():
        print(f"{median:4.0f} ms  {name}")
    middle, worst = statistics.median(medians.values()), max(medians.values())
    print(f"Median {middle:.0f} ms, slowest {worst:.0f} ms. A plain chart: {peer:.0f} ms.")


if __name__ == "__main__":
    main()
