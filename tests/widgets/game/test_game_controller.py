"""A game in progress, driven through its controller as a page would drive it."""

import json
from random import Random

import pytest
import random_games
from hypothesis import given
from hypothesis import strategies as st

import kidsgames as kg
from kidsgames.common.files import Upload
from kidsgames.widgets.game import saves
from kidsgames.widgets.game.controller import GameController
from kidsgames.widgets.game.rooms import first_table, setup_form
from kidsgames.widgets.game.table import Table
from kidsgames.widgets.game.viewers import Viewer

GAMES = random_games.looping_games(6) | random_games.autofit_games(4)
LONG_NAMES = ["x" * 30, "x" * 29, "x" * 28 + " 2"]


class Page:
    """Stands in for the browser, and keeps all that it was sent."""

    def __init__(self, table, is_room=False):
        self.received, self.screen = [], Viewer(self.receive)
        self.controller = GameController(table, [self.screen], is_room=is_room)
        self.controller.show(self.screen)

    def receive(self, message):
        self.received.append(message)
        if "view_state" in message:
            self.view_state = message["view_state"]

    def action(self, do, buffers=(), **details):
        action = {"do": do, "tick": self.view_state["tick"], **details}
        self.controller.handle(self.screen, action, buffers)

    def save(self):
        self.action("save")
        return self.received[-1]["save"]

    def step(self, choose=lambda moves: moves[0]):
        if self.view_state["waiting"] == "move":
            self.action("move", move=choose([move["move"] for move in self.view_state["moves"]]))
        else:
            self.action(
                {"automatic": "continue", "handover": "handover"}[self.view_state["waiting"]]
            )
        assert self.view_state["notice"] == ""

    def play_until(self, waiting, choose=lambda moves: moves[0]):
        while self.view_state["waiting"] != waiting:
            self.step(choose)


def page(game, seats="human", seed=None, names=None):
    return Page(Table(game, seats, names, seed))


@given(GAMES, st.data(), st.integers())
@pytest.mark.slow
def test_any_mix_of_seats_plays_to_the_end_and_survives_saving(game, data, seed):
    seats = [data.draw(st.sampled_from(["human", "random"])) for _ in range(game.players)]
    played, rng = page(game, seats, seed), Random(seed)
    while played.view_state["waiting"] != "over":
        played.step(rng.choice)
        table = played.controller.table
        resorted = json.dumps(json.loads(saves.to_json(table)), sort_keys=True)
        again, _ = saves.load_for_resuming(Upload("game.json", resorted.encode()), table)
        assert (again.game, again.history, again.log(9)) == (game, table.history, table.log(9))
    assert played.view_state["result"].endswith(("turn", "turns") if game.players == 1 else " wins")
    turns = sum(entry.state.phase == "turn" for entry in table.history)
    assert list(played.controller.finished.values()) == [(turns, table.state.seat)]
    json.dumps(played.received)


@given(GAMES, st.integers())
@pytest.mark.slow
def test_only_the_hand_of_whoever_has_the_device_is_ever_sent(game, seed):
    played, rng, holder = page(game, "human", seed), Random(seed), None
    while played.view_state["waiting"] != "over" and game.players > 1:
        if played.view_state["waiting"] == "handover":
            assert all(player["hand"] is None for player in played.view_state["players"])
            assert played.view_state["moves"] == []
            holder = played.view_state["active"]
        played.received.clear()
        played.step(rng.choice)
        for message in played.received:
            for position in message.get("frames") or [message["view_state"]]:
                hands = [player["hand"] for player in position["players"]]
                assert {seat for seat, hand in enumerate(hands) if hand is not None} <= {holder}


def public_record(game, events, open_hands=False):
    """What the others at the screen learn: the log, and who is asked at each point."""
    table = Table(game)
    table.show_hands(open_hands)
    asked = []
    for event in events:
        asked.append(table.waiting_for)
        table.record(event)
    return table.log(99), asked


def test_nothing_public_tells_cannot_sell_from_refuses():
    game = kg.Autofit("small")
    records = [
        [
            public_record(
                game, ["polish", "polish", held, "de-icer", "roll", 3, "buy", "refuse"], shown
            )
            for held in ("oil", "tyre-foam")
        ]
        for shown in (False, True)
    ]
    assert records[0][0] == records[0][1]
    assert records[1][0] != records[1][1]  # With open hands, a forced refusal is not asked for.


def test_nothing_public_tells_whether_a_player_holds_stop():
    game = kg.Looping("tiny", first=0)
    one, other = (
        public_record(game, ["roll", 2, card, "roll", 1, "roll", 1, "go"])
        for card in ("stop", "back5")
    )
    assert one == other


def test_undo_replays_the_same_dice_even_after_another_move():
    played = page(kg.Looping({"exit": 99}, players=1, hand=["others"]), seed=5)
    played.action("move", move="roll")
    square = played.view_state["squares"]
    played.action("undo")
    assert played.view_state["squares"] == (0,) and not played.view_state["can_undo"]
    played.action("move", move="others")
    played.action("move", move="roll")
    assert played.view_state["squares"] == square


def test_undo_never_shows_the_next_player_a_hand():
    played = page(kg.Autofit(), seed=1)
    played.step()
    played.play_until("handover")
    played.action("undo")
    assert played.view_state["waiting"] == "handover"


def test_a_second_click_on_the_same_view_state_is_dropped():
    played = page(kg.Looping(players=1, draws=False), seed=1)
    tick = played.view_state["tick"]
    for _ in range(2):
        played.action("move", move="roll", tick=tick)
    assert played.view_state["turns"] == 1


def test_finished_games_are_listed_and_a_new_game_can_be_undone():
    played = page(kg.Looping("tiny", players=1), "optimal", seed=1)
    for _ in range(8):
        played.play_until("over")
        played.action("new")
    lengths = [turns for turns, _ in played.controller.finished.values()]
    assert len(lengths) == 8 and len(set(lengths)) > 1
    played = page(kg.Looping(players=1), seed=1)
    played.step()
    played.action("new")
    played.action("undo")
    assert played.view_state["turns"] == 1


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, moves: 1 / 0, "ZeroDivisionError"),
        (lambda view, moves: "teleport", "not a legal move"),
        (lambda view, moves: exit(), "SystemExit"),
    ],
)
def test_a_bad_bot_is_reported_and_a_human_can_take_over(bot, words):
    played = page(kg.Looping("tiny", first=0, hand=["back5"]), [bot, "eager"], seed=1)
    played.action("continue")
    assert words in played.view_state["notice"] and played.view_state["stalled"]
    played.action("coach", on=True)
    assert words in played.view_state["notice"]
    played.action("take_over")
    played.play_until("over")


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, moves: 1 / 0, "raised an error"),
        (lambda view, moves: {}[moves[1]], "raised an error"),
        (lambda view, moves: view.hand, "not a legal move"),
        (lambda view, moves: None, "returned None"),
        (lambda view, moves: dict.fromkeys(moves, 0.3), "probabilities"),
        (lambda view, moves: {moves[1]: -1, moves[0]: 2}, "probabilities"),
    ],
)
def test_a_bots_error_shows_its_hand_only_while_hands_are_open(bot, words):
    played = page(kg.Looping("tiny", first=0, hand=["back5"]), [bot, "human"])
    played.action("continue")
    assert played.view_state["stalled"] and words in played.view_state["notice"]
    assert "back5" not in json.dumps(
        [message for message in played.received if "layout" not in message]
    )
    played.action("open_hands", on=True)
    assert "back5" in played.view_state["notice"]
    played.action("open_hands", on=False)
    assert "back5" not in played.view_state["notice"]


def test_a_message_stays_while_bots_play_on():
    played = page(kg.Looping(), "eager")
    played.action("resume", [b"{"], name="bad.json")
    played.action("continue")
    assert "bad.json" in played.view_state["notice"]


def test_a_hand_is_put_away_when_its_turn_ends():
    played = page(kg.Autofit(players=3), ["human", "simple", "human"], seed=1)
    played.play_until("automatic")
    assert [player["hand"] for player in played.view_state["players"]] == [None] * 3


@given(random_games.looping_games(4) | random_games.autofit_games(4), st.data(), st.integers())
@pytest.mark.slow
def test_a_hand_is_not_shown_again_after_anyone_else_has_acted(game, data, seed):
    seats = [data.draw(st.sampled_from(["human", "random"])) for _ in range(game.players)]
    played, rng, holder = page(game, seats, seed), Random(seed), None
    while played.view_state["waiting"] != "over" and seats.count("human") > 1:
        if played.view_state["waiting"] == "handover":
            holder = played.view_state["active"]
        played.received.clear()
        played.step(rng.choice)
        for message in played.received:
            for position in message.get("frames") or [message["view_state"]]:
                if position.get("mover", holder) != holder:
                    holder = None
                hands = [player["hand"] for player in position["players"]]
                assert {seat for seat, hand in enumerate(hands) if hand is not None} <= {holder}


def test_a_hand_stays_hidden_while_a_bot_makes_its_owner_roll():
    def plays_others(view, moves):
        return "others" if "others" in moves else moves[0]

    board = {"exit": 60, "balloons": {"red": [1]}, "decks": {"red": {"others": 1}}}
    table = Table(kg.Looping(board, players=3, first=1), ["human", plays_others, "human"], seed=1)
    for event in ("roll", 1, "others", "roll", 2):
        table.record(event)
    played = Page(table)
    played.action("handover")
    played.action("move", move="roll")
    played.received.clear()
    played.play_until("handover")
    frames = [frame for message in played.received for frame in message.get("frames", [])]
    assert [frame["mover"] for frame in frames] == [1, 2, 0]
    assert all(player["hand"] is None for frame in frames for player in frame["players"])


@given(
    st.lists(st.sampled_from(["", "Sam", "Sam 2", "Sam 3", "Player 1", *LONG_NAMES]), max_size=5)
)
@pytest.mark.slow
def test_all_names_differ_and_one_that_is_not_shared_is_kept(names):
    names = ["Sam", *names]
    game = kg.Looping(players=len(names))
    given = Table(game, names=names).names
    assert len(set(given)) == len(names) and Table(game, names=given).names == given
    assert all(name in given for name in names if name and names.count(name) == 1)


def test_the_coach_stays_on_when_a_game_is_restored():
    played = Page(first_table("looping"), is_room=True)
    played.action("coach", on=True)
    played.action("restore", saved=played.save())
    assert played.view_state["coach"] and played.view_state["notice"] == ""


def damage(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: " " * 2_000_000, "too many"),
        (lambda text: '{"cells": []}', "not a game saved by kidsgames"),
        (damage(format=2), "newer version"),
        (damage(game="Autofit"), "not Looping"),
        (damage(events=[0, "roll", 7]), "event 3"),
        (damage(events=[True]), "event 1"),
        (damage(board="/a/file"), "'board'"),
        (damage(board={"exit": 10**9}, order={}), "exit must be"),
        (damage(order={"decks": ["grey"]}), "order"),
        (damage(options={"colour": 1}), "options"),
        (damage(seats=["human", "os.system"]), "no Looping strategy"),
        (damage(names=["one"]), "names must be"),
    ],
)
def test_a_bad_save_is_refused_and_the_game_is_kept(spoil, words):
    played = page(kg.Looping(), ["human", "eager"], seed=1)
    played.step()
    log = played.view_state["log"]
    content = spoil(played.save()).encode()
    played.action("resume", [content], name="game.json")
    assert words in played.view_state["notice"] and "game.json" in played.view_state["notice"]
    assert played.view_state["log"] == log


def test_a_save_names_a_function_but_holds_no_code():
    def stroller(view, moves):
        return moves[0]

    saved = page(kg.Looping("tiny"), ["human", stroller], names=["Zoë", ""]).save()
    with_it, without = page(kg.Looping(), [stroller, "eager"]), page(kg.Looping())
    for played in (with_it, without):
        played.action("resume", [saved.encode()], name="game.json")
    assert with_it.controller.table.seats == ["human", stroller]
    assert with_it.controller.table.names == ["Zoë", "Stroller bot"]
    assert (
        without.controller.table.seats == ["human", "human"]
        and "stroller" in without.view_state["notice"]
    )


def test_a_room_is_set_up_from_its_form_or_says_why_not():
    played = Page(first_table("autofit"), is_room=True)
    form = {"board": "tiny", "seats": ["human"] * 3, "names": ["", "", ""]}
    form["rules"] = {"wait": 2, "setback": 0}
    played.action("setup", form=form)
    assert "room for 2" in played.view_state["notice"]
    board = b"ring = 9\n[starts]\na = 1\nb = 2\nc = 3\n[products]\noil = 7"
    played.action("setup", [board], form=form, name="mine.toml")
    game = played.controller.table.game
    assert (game.board.ring, game.players, game.wait, game.setback) == (9, 3, 2, 0)


def test_the_form_keeps_a_name_that_only_begins_like_the_default():
    table = Table(
        kg.Looping(players=4), ["human", "human", "eager", "eager"], ["Player 1st", "", "", ""]
    )
    assert setup_form(table)["names"] == ["Player 1st", "", "", ""]


@pytest.mark.parametrize("name", ["looping", "autofit"])
@pytest.mark.parametrize("face_up", [False, True])
@pytest.mark.slow
def test_every_bot_that_a_room_offers_can_sit_at_every_table(name, face_up):
    room = Page(first_table(name), is_room=True)
    setup = setup_form(room.controller.table)
    for kind, _ in setup["kinds"]:
        for board in ("tiny", "classic"):
            seats = ["human"] + [kind] * (setup["room"][board] - 1)
            form = {"board": board, "seats": seats, "names": [""] * len(seats)}
            room.action("setup", form=form | {"rules": {"face_up": face_up}})
            assert room.view_state["notice"] == "" and room.controller.table.seats == seats
            assert (room.view_state["players"][1]["hand"] is not None) == face_up
