"""A game in progress, driven through the widget as its page would drive it."""

import json
from random import Random

import pytest
import random_games
from hypothesis import given
from hypothesis import strategies as st

import kidsgames as kg
from kidsgames.files import Upload
from kidsgames.playing import saves

GAMES = random_games.looping_games(6) | random_games.autofit_games(4)


class Page:
    """Stands in for the browser, and keeps all that it was sent."""

    def __init__(self, widget):
        self.widget, self.heard = widget, []
        widget.send = self.heard.append
        widget.observe(lambda change: self.heard.append(change.new), "_scene")

    @property
    def scene(self):
        return self.widget._scene

    def wish(self, do, buffers=(), **details):
        self.widget._hear(None, {"do": do, "tick": self.scene["tick"], **details}, list(buffers))

    def step(self, choose=lambda moves: moves[0]):
        if self.scene["waiting"] == "move":
            self.wish("move", move=choose([move["move"] for move in self.scene["moves"]]))
        else:
            self.wish({"automatic": "continue", "handover": "handover"}[self.scene["waiting"]])
        assert self.scene["message"] == ""

    def play_until(self, waiting, choose=lambda moves: moves[0]):
        while self.scene["waiting"] != waiting:
            self.step(choose)


def page(*args, **options):
    return Page(kg.play(*args, **options))


@given(GAMES, st.data(), st.integers())
def test_any_mix_of_seats_plays_to_the_end_and_survives_saving(game, data, seed):
    seats = [data.draw(st.sampled_from(["human", "random"])) for _ in range(game.players)]
    played, rng = page(game, seats, seed), Random(seed)
    while played.scene["waiting"] != "over":
        played.step(rng.choice)
        table = played.widget._host.table
        resorted = json.dumps(json.loads(saves.saved(table)), sort_keys=True)
        again, _ = saves.resumed(Upload("game.json", resorted.encode()), table)
        assert (again.game, again.moments, again.log(9)) == (game, table.moments, table.log(9))
    assert played.scene["result"].endswith(("turn", "turns") if game.players == 1 else " wins")
    assert played.widget.turns == [sum(step.state.phase == "turn" for step in table.moments)]
    assert played.widget.winners == [table.state.seat]
    json.dumps(played.heard)


@given(GAMES, st.integers())
def test_only_the_hand_of_whoever_has_the_device_is_ever_sent(game, seed):
    played, rng, holder = page(game, "human", seed), Random(seed), None
    while played.scene["waiting"] != "over" and game.players > 1:
        if played.scene["waiting"] == "handover":
            assert all(player["hand"] is None for player in played.scene["players"])
            assert played.scene["moves"] == []
            holder = played.scene["active"]
        played.heard.clear()
        played.step(rng.choice)
        for message in played.heard:
            for position in message.get("frames", [message]):
                hands = [player["hand"] for player in position["players"]]
                assert {seat for seat, hand in enumerate(hands) if hand is not None} <= {holder}


def public_story(game, events, open_hands=False):
    """What the others at the screen learn: the log, and who is asked at each point."""
    table = kg.play(game, open_hands=open_hands)._host.table
    del table.moments[1:]
    asked = []
    for event in events:
        asked.append(table.waiting_for)
        table.record(event)
    return table.log(99), asked


def test_nothing_public_tells_cannot_sell_from_refuses():
    game = kg.Autofit("small")
    stories = [
        [
            public_story(
                game, ["polish", "polish", held, "de-icer", "roll", 3, "buy", "refuse"], shown
            )
            for held in ("oil", "tyre-foam")
        ]
        for shown in (False, True)
    ]
    assert stories[0][0] == stories[0][1]
    assert stories[1][0] != stories[1][1]  # With open hands, a forced refusal is not asked for.


def test_nothing_public_tells_whether_a_player_holds_stop():
    game = kg.Looping("tiny", first=0)
    one, other = (
        public_story(game, ["roll", 2, card, "roll", 1, "roll", 1, "go"])
        for card in ("stop", "back5")
    )
    assert one == other


def test_undo_replays_the_same_dice_even_after_another_move():
    played = page(kg.Looping({"exit": 99}, players=1, hand=["others"]), seed=5)
    played.wish("move", move="roll")
    square = played.scene["squares"]
    played.wish("undo")
    assert played.scene["squares"] == (0,) and not played.scene["can_undo"]
    played.wish("move", move="others")
    played.wish("move", move="roll")
    assert played.scene["squares"] == square


def test_undo_never_shows_the_next_player_a_hand():
    played = page(kg.Autofit(), seed=1)
    played.step()
    played.play_until("handover")
    played.wish("undo")
    assert played.scene["waiting"] == "handover"


def test_a_second_click_on_the_same_scene_is_dropped():
    played = page(kg.Looping(players=1, draws=False), seed=1)
    tick = played.scene["tick"]
    for _ in range(2):
        played.wish("move", move="roll", tick=tick)
    assert played.scene["turns"] == 1


def test_finished_games_are_listed_and_a_new_game_can_be_undone():
    played = page(kg.Looping("tiny", players=1), "optimal", seed=1)
    for _ in range(8):
        played.play_until("over")
        played.wish("new")
    assert len(played.widget.turns) == 8 and len(set(played.widget.turns)) > 1
    played = page(kg.Looping(players=1), seed=1)
    played.step()
    played.wish("new")
    played.wish("undo")
    assert played.scene["turns"] == 1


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
    played.wish("continue")
    assert words in played.scene["message"] and played.scene["stalled"]
    played.wish("coach", on=True)
    assert words in played.scene["message"]
    played.wish("take_over")
    played.play_until("over")


def test_a_bots_error_does_not_show_its_hidden_hand():
    seats = [lambda view, moves: 1 / 0, "human"]
    played = page(kg.Looping("tiny", first=0, hand=["back5"]), seats)
    played.wish("continue")
    assert played.scene["stalled"] and "back5" not in played.scene["message"]


def test_a_message_stays_while_bots_play_on():
    played = page(kg.Looping(), "eager")
    played.wish("resume", [b"{"], name="bad.json")
    played.wish("continue")
    assert "bad.json" in played.scene["message"]


def test_a_hand_is_put_away_when_its_turn_ends():
    played = page(kg.Autofit(players=3), ["human", "simple", "human"], seed=1)
    played.play_until("automatic")
    assert [player["hand"] for player in played.scene["players"]] == [None] * 3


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
def test_a_bad_save_is_refused_and_the_game_is_kept(tmp_path, spoil, words):
    played = page(kg.Looping(), ["human", "eager"], seed=1)
    played.step()
    log = played.scene["log"]
    played.widget.save(tmp_path / "game.json")
    content = spoil((tmp_path / "game.json").read_text()).encode()
    played.wish("resume", [content], name="game.json")
    assert words in played.scene["message"] and "game.json" in played.scene["message"]
    assert played.scene["log"] == log


def test_a_save_names_a_function_but_holds_no_code(tmp_path):
    def stroller(view, moves):
        return moves[0]

    kg.play(kg.Looping("tiny"), ["human", stroller], names=["Zoë", ""]).save(tmp_path / "game.json")
    with_it, without = kg.play(kg.Looping(), [stroller, "eager"]), kg.play(kg.Looping())
    for widget in (with_it, without):
        widget.resume(tmp_path / "game.json")
    assert (with_it._host.table.seats, with_it._host.table.names) == (
        ["human", stroller],
        ["Zoë", "Stroller bot"],
    )
    assert (
        without._host.table.seats == ["human", "human"] and "stroller" in without._scene["message"]
    )


def test_a_room_is_set_up_from_its_form_or_says_why_not():
    played = Page(kg.room("autofit"))
    form = {"board": "tiny", "seats": ["human"] * 3, "names": ["", "", ""]}
    form["rules"] = {"wait": 2, "setback": 0}
    played.wish("setup", form=form)
    assert "room for 2" in played.scene["message"]
    board = b"ring = 9\n[starts]\na = 1\nb = 2\nc = 3\n[products]\noil = 7"
    played.wish("setup", [board], form=form, name="mine.toml")
    game = played.widget._host.table.game
    assert (game.board.ring, game.players, game.wait, game.setback) == (9, 3, 2, 0)
