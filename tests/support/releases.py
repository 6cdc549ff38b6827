"""The files that each release wrote. scripts/freeze_release.py makes them."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parents[1].glob("released/*/names.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def each_stored(pattern):
    """Run a test on every release's files of this name. Early releases lack some kinds."""
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    assert paths, f"No release has {pattern}."
    return pytest.mark.parametrize("stored", paths, ids=lambda p: f"{p.parent.name}-{p.stem}")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))
