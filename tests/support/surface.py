"""The public surface as data: every documented name, its arguments, and the commands' flags."""

import inspect
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import ipywidgets
from pages import WidgetPage

import kidsgames as kg
from kidsgames.games import protocol

ROOT = Path(kg.__file__).parent.parent
PAGES = (
    *(f"docs/{name}.md" for name in ("reference", "league", "own-game", "writing-sheets")),
    "CONTRIBUTING.md",
)


def holders():
    """One of each thing that has public names in it."""
    park, circuit = kg.Looping("tiny", players=1), kg.Autofit("tiny", players=1)
    chain = kg.Chain(0, lambda n: {} if n else {0: Fraction(1, 2), 1: Fraction(1, 2)})
    run, turn_states = kg.simulate(park, "never", 2), kg.turn_chain(park, "never").states
    bots_game = kg.play(park, "eager", seed=1)
    WidgetPage(bots_game).play()
    review = kg.review(bots_game)
    league = kg.league(kg.Looping("tiny"), {"idle": "never", "keen": "eager"}, 4, seed=1)
    return {
        "kg": kg,
        "pieces": kg.pieces,
        "protocol": protocol,
        "Game": protocol.Game,
        "check": kg.check,
        "looping": park,
        "looping board": park.board,
        "looping view": park.view(park.start(), 0),
        "looping state": turn_states[0],
        "autofit": circuit,
        "autofit board": circuit.board,
        "autofit view": circuit.view(circuit.start(), 0),
        "autofit state": kg.turn_chain(circuit, "simple").states[0],
        "tickets": circuit.view(circuit.start(), 0).tickets[0],
        "end": next(iter(kg.turn_chain(park, "never").absorption())),
        "chain": chain,
        "duration": chain.steps(),
        "chain run": chain.simulate(2),
        "run": run,
        "difference": run - run,
        "tournament": kg.tournament(park, {"idle": "never"}, 2),
        "picture": kg.show_board(park),
        "game widget": kg.play(park),
        "editor": kg.edit_board(park),
        "roller": kg.roller(),
        "pool": kg.pool(),
        "class": chain.classes()[0],
        "card run": kg.simulate_card(park, "back5", "eager", 2),
        "review": review,
        "moment": review.moments[0],
        "league": league,
        "league row": league.table[0],
        "guess": kg.guess("How many?", between=(0, 1)),
        "arrows": kg.pieces.arrows(chain),
        "tally": kg.pieces.tally(chain),
    }


def arguments(value):
    """{name: [kind, default]}, in order, or None for a thing that is not called."""
    if not callable(value) or (isinstance(value, type) and issubclass(value, Exception)):
        return None
    return {
        name: [each.kind.name, None if each.default is each.empty else repr(each.default)]
        for name, each in inspect.signature(value).parameters.items()
    }


def internal(label, holder):
    """Its names that the docs use only of something else."""
    if isinstance(holder, ipywidgets.Widget) or hasattr(holder, "parts"):
        return {"parts", "show", "table", "view"}
    return {"card run": {"turns"}, "looping state": {"cards"}, "autofit state": {"hands"}}.get(
        label, ()
    )


def documented_names():
    """{holder: {name: its arguments}}"""
    text = "\n".join((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
    words = set(re.findall(r"\w+", " ".join(re.findall("`+([^`]+)`+", text))))
    words -= {word for word in words if word.startswith("_")} | set(dir(ipywidgets.VBox))
    chosen = {"kg": kg.__all__, "pieces": kg.pieces.__all__}
    chosen["protocol"] = ["Game", "OVER", "TURN", "put"]
    found = {}
    for label, holder in holders().items():
        names = chosen.get(label) or sorted(words.intersection(dir(holder)))
        names = [name for name in names if name not in internal(label, holder)]
        found[label] = {name: arguments(getattr(holder, name)) for name in names}
    return found


def help_of(*words):
    return subprocess.check_output([sys.executable, *words, "--help"], text=True, cwd=ROOT)


def flags_of(command):
    """The flags in a command's usage, each with its choices or whether it takes a value."""
    usage = " ".join(help_of("-m", "kidsgames", *command.split()).split("\n\n")[0].split())
    flags = re.findall(r"(--[\w-]+)( [A-Z{])?", usage)
    choices = re.findall(r"[{,](\w+)(?=[,}])", usage)
    return sorted([*choices, *(f"{flag} VALUE" if value else flag for flag, value in flags)])


def commands():
    """{command: its flags and choices}, where the command "" is `kidsgames` alone."""
    listed = re.findall(r"(?m)^    (\w+)(?: \((\w+)\))?", help_of("-m", "kidsgames"))
    return {name: flags_of(name) for name in ["", *(n for pair in listed for n in pair if n)]}
