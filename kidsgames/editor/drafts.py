"""What can be changed on a board. Each change is made to a copy of its file's contents."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from kidsgames.editor.messages import Say
from kidsgames.errors import KidsGamesError
from kidsgames.games.board_files import grouped, tidy_name
from kidsgames.games.looping.board import ANY, CARDS


class Control(NamedTuple):
    label: str  # It is also how the page names the control.
    kind: str  # "number", "text", "menu" or "button".
    value: Any
    change: Callable[[Any], None]
    choices: tuple[tuple[str, str], ...] = ()


Groups = dict[str, list[Control]]


class Draft(ABC):
    """The board is checked afterwards, by the same code as a file, so nothing is checked here."""

    def __init__(self, board: Any) -> None:
        self.board, self.contents = board, board.contents()

    @abstractmethod
    def square_controls(self, square: int) -> list[Control]: ...

    @abstractmethod
    def card_controls(self) -> Groups: ...

    def controls(self, square: int, name: str) -> Groups:
        general = [
            _entry("Name", "text", self.contents, "name"),
            _entry("Faces of the die", "number", self.contents, "die"),
        ]
        return {
            f"Square {name}": self.square_controls(square),
            **self.card_controls(),
            "Board": general,
        }


def _entry(label: str, kind: str, table: dict[str, Any], key: str) -> Control:
    return Control(label, kind, table.get(key, 0), partial(table.__setitem__, key))


def _adder(label: str, table: dict[str, Any], value: Any) -> Control:
    def add(name: str) -> None:
        if tidy_name(name) in table:
            raise KidsGamesError(Say.NAME_TAKEN(name=name))
        table[tidy_name(name)] = value

    return Control(label, "text", "", add)


def _resizers(resize: Callable[[int], None]) -> list[Control]:
    return [
        Control("Add a square after it", "button", None, lambda _: resize(1)),
        Control("Remove this square", "button", None, lambda _: resize(-1)),
    ]


def _marked(groups: dict[str, list[int]], square: int, name: str) -> dict[str, list[int]]:
    """`groups`, with one square moved to another group, or to none."""
    names = {at: group for group, squares in groups.items() for at in squares} | {square: name}
    return grouped({at: group for at, group in sorted(names.items()) if group})


def _shifted(groups: dict[str, list[int]], square: int, by: int) -> dict[str, list[int]]:
    """`groups`, after a square has been added after `square` (by=1), or it has been removed."""
    left = _marked(groups, square, "") if by < 0 else groups
    return {group: [at + by * (at > square) for at in squares] for group, squares in left.items()}


class ParkDraft(Draft):
    def square_controls(self, square: int) -> list[Control]:
        contents = self.contents

        def mark(colour: str) -> None:
            contents["balloons"] = _marked(contents["balloons"], square, colour)

        def resize(by: int) -> None:
            contents["exit"] += by
            contents["balloons"] = _shifted(contents["balloons"], square, by)

        if square in (0, self.board.exit):
            return [
                *_resizers(resize)[:1] * (square == 0),
                _entry("The exit is square", "number", contents, "exit"),
            ]
        choices = (("", "none"), *((colour, colour) for colour in (*self.board.colours, ANY)))
        return [
            Control("Balloon", "menu", self.board.balloons.get(square, ""), mark, choices),
            *_resizers(resize),
        ]

    def card_controls(self) -> Groups:
        decks = self.contents["decks"]

        def remove(colour: str, _: object) -> None:
            del decks[colour]
            self.contents["balloons"].pop(colour, None)

        groups = {
            f"The {colour} deck": [
                *(_entry(f"{colour} {card}", "number", deck, card) for card in CARDS),
                Control(f"Remove the {colour} deck", "button", None, partial(remove, colour)),
            ]
            for colour, deck in decks.items()
        }
        return groups | {
            "Another deck": [_adder("Type its colour, and press Enter", decks, {"back5": 1})]
        }


class CircuitDraft(Draft):
    def square_controls(self, square: int) -> list[Control]:
        if square == 0:
            return []
        board, contents = self.board, self.contents
        roads = {road["at"]: road for road in contents["junctions"]}
        if junction := board.side_roads.get(square):
            road, number = roads[junction.at], square - junction.road[0] + 1

            def resize(by: int) -> None:
                road["length"] += by
                road["repairs"] = _shifted(road["repairs"], number, by)

            return [
                self._repair(road, number, square),
                *_resizers(resize),
                self._road_remover(road),
            ]
        colours = dict(zip(board.starts, board.colours, strict=True))
        choices = (("", "nobody"), *((colour, colour) for colour in self._colours()))
        start = Control(
            "Start of", "menu", colours.get(square, ""), partial(self._move_start, square), choices
        )
        if square in roads:
            road = roads[square]
            fields = [
                _entry("Squares on the side road", "number", road, "length"),
                _entry("It rejoins at", "number", road, "rejoin"),
            ]
            own = [*fields, self._road_remover(road)]
        else:
            new = {"at": square, "length": 3, "rejoin": square + 1}
            adder = Control(
                "Add a side road from here",
                "button",
                None,
                lambda _: contents["junctions"].append(new),
            )
            own = [self._repair(contents, square, square), adder]
        return [*own, start, *_resizers(partial(self._resize_ring, square))]

    def card_controls(self) -> Groups:
        products = self.contents["products"]
        counts = [
            _entry(f"Copies of {product}", "number", products, product) for product in products
        ]
        return {"Cards": [*counts, _adder("Type another product, and press Enter", products, 2)]}

    def _colours(self) -> list[str]:
        spare = [
            colour
            for colour in ("blue", "yellow", "green", "white")
            if colour not in self.board.colours
        ]
        return [*self.board.colours, *spare[:1]]

    def _repair(self, table: dict[str, Any], number: int, square: int) -> Control:
        def mark(product: str) -> None:
            table["repairs"] = _marked(table["repairs"], number, product)

        choices = (("", "none"), *((product, product) for product in self.board.products))
        return Control("Repair", "menu", self.board.repairs.get(square, ""), mark, choices)

    def _road_remover(self, road: dict[str, Any]) -> Control:
        return Control(
            "Remove the side road",
            "button",
            None,
            lambda _: self.contents["junctions"].remove(road),
        )

    def _move_start(self, square: int, colour: str) -> None:
        starts = self.contents["starts"]
        if colour:
            starts[colour] = square
        else:
            self.contents["starts"] = {name: at for name, at in starts.items() if at != square}

    def _resize_ring(self, square: int, by: int) -> None:
        contents = self.contents
        roads, starts = contents["junctions"], contents["starts"]
        if by < 0 and square in [
            *starts.values(),
            *(road[end] for road in roads for end in ("at", "rejoin")),
        ]:
            raise KidsGamesError(Say.SQUARE_IN_USE())
        contents["ring"] += by
        contents["repairs"] = _shifted(contents["repairs"], square, by)
        for table, keys in [(starts, list(starts)), *((road, ["at", "rejoin"]) for road in roads)]:
            for key in keys:
                table[key] += by * (table[key] > square)
