"""A program or a command line that worked with a release still works."""

import surface
from releases import RELEASES, each_release, read_json

BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def breaks(released, now):
    """How a call that was written for the `released` arguments would go wrong `now`."""
    if released is None:
        return []
    if now is None:
        return ["it cannot be called"]
    found = []
    for place, (name, (kind, default)) in enumerate(released.items()):
        if name not in now:
            found.append(f"{name} is gone")
        elif now[name][0] not in (kind, "POSITIONAL_OR_KEYWORD"):
            found.append(f"{name} is passed in another way")
        elif kind in BY_PLACE and list(now).index(name) != place:
            found.append(f"{name} has moved")
        elif default is not None and now[name][1] != default:
            found.append(f"{name} has another default")
    needed = [name for name, (kind, default) in now.items() if not default and "VAR" not in kind]
    return found + [f"{name} must now be given" for name in needed if name not in released]


def test_there_is_a_release():
    assert "2792ed6" in [release.name for release in RELEASES]


@each_release
def test_every_released_name_and_argument_is_still_there(release):
    holders, broken = surface.holders(), []
    for label, names in read_json(release / "names.json").items():
        for name, released in names.items():
            if hasattr(holders[label], name):
                now = surface.arguments(getattr(holders[label], name))
                broken += [f"{label}.{name}: {how}" for how in breaks(released, now)]
            else:
                broken.append(f"{label}.{name} is gone")
    assert broken == []
    assert set(read_json(release / "names.json")["kg"]) <= set(holders["kg"].__all__)


@each_release
def test_every_released_command_and_flag_is_still_there(release):
    for command, flags in read_json(release / "commands.json").items():
        assert set(flags) <= set(surface.flags_of(command)), command
