"""The files that each release wrote. scripts/freeze_release.py makes them."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parents[1].glob("released/*/names.json"))
EXAMS = sorted(Path(__file__).parents[1].glob("released/*/exam"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))
