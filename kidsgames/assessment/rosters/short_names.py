"""Shortens the names on a class list, for a screen that the whole class can see."""

from collections import Counter
from collections.abc import Sequence

from kidsgames.assessment.rosters.names import without_brackets, words


def short_names(names: Sequence[str]) -> list[str]:
    """Give each student a first name and an initial, or as much more as tells them apart.

    >>> short_names(["Lee, Ann", "Sam Jones", "Sam Johnson", "Cy Dee", "Cy Dee"])
    ['Ann L.', 'Sam Jon.', 'Sam Joh.', 'Cy Dee (1)', 'Cy Dee (2)']
    """
    choices = list(map(_choices, names))
    users = Counter(key for own in choices for key in set(map(_key, own)))
    chosen = [next((each for each in own if users[_key(each)] == 1), own[-1]) for own in choices]
    counts, seen, numbered = Counter(map(_key, chosen)), Counter[str](), []
    for name in chosen:
        seen[_key(name)] += 1
        numbered.append(f"{name} ({seen[_key(name)]})" if counts[_key(name)] > 1 else name)
    return numbered


def _choices(name: str) -> list[str]:
    """The ways to write a name, from the shortest to the whole of it."""
    before, comma, after = (without_brackets(name) or name).partition(",")
    parts = f"{after} {before}".split() or [name]
    if len(parts) == 1:
        return parts
    first, surname = parts[0], " ".join(before.split()) if comma and after.strip() else parts[-1]
    cuts = [surname[:length] for length in range(1, len(surname)) if surname[length - 1].isalpha()]
    return [*(f"{first} {cut}." for cut in cuts), f"{first} {surname}", " ".join(parts)]


def _key(name: str) -> str:
    """An accent or a full stop is too little for a pupil to tell two names apart by."""
    return " ".join(words(name))
