"""A live class's finished games, and the pieces that count them."""

import json

import pytest

import kidsgames as kg
from kidsgames.drawing.html.context import ON_A_PAGE, switched_on
from kidsgames.widgets.game.finished import FinishedGame

PARK = kg.Looping("tiny", players=1, draws=False)
DUEL = kg.Looping("tiny", players=2, draws=False, first=1)


@pytest.fixture(autouse=True)
def on_a_page():
    with switched_on(ON_A_PAGE):
        yield


def played(game, pupils, *rolls):
    return FinishedGame(game, pupils, tuple(event for roll in rolls for event in ("roll", roll)))


def pupils_copy(piece, pupil, games=()):
    piece.give_to("label")
    piece.pupil, piece.class_games = pupil, games
    return piece


def type_in(piece, key, text):
    piece.handle({"do": key, "typed": {key: text}})


def test_a_finished_game_is_stored_as_json_and_knows_how_it_went():
    game = played(DUEL, ("a", ""), 6, 1, 6)
    assert FinishedGame.from_data(json.loads(json.dumps(game.to_data()))) == game
    assert (game.turns, game.starter, game.winner, game.pupils_seats) == (3, 1, 0, [0])


def test_a_pool_has_one_dot_for_each_pupil_and_only_its_own_game():
    pool = kg.pool([7], possible=range(2, 8), game=PARK)
    other_park = played(kg.Looping("small", players=1, draws=False), ("c",), *[6] * 4)
    games = [played(PARK, ("a",), 6, 6), played(PARK, ("b",), 1, 1, 6), other_park]
    own = pupils_copy(kg.pool([7], possible=range(2, 8), game=PARK), "a", games[:1])
    type_in(own, "rows", "Rude word 4 5")
    assert own.games == {"Played here": [2, 4, 5]} and "Rude" not in json.dumps(own.report())
    pool.class_games, pool.reports = games, [own.report()]
    type_in(pool, "rows", "Zed 6")
    assert pool.games == {"Played here": [7], "Pupil 1": [2, 4, 5], "Pupil 2": [3], "Zed": [6]}


@pytest.mark.parametrize(("text", "words"), [("2 99", "99"), ("2 " * 31, "up to 30 games")])
def test_a_pupil_is_told_of_lengths_that_cannot_be_passed_on(text, words):
    own = pupils_copy(kg.pool(possible=range(2, 8)), "a")
    type_in(own, "rows", text)
    assert own.report() is None and words in own.latest["view_state"]["parts"][-1]["text"]


def test_a_survey_adds_games_and_pupils_counts_to_the_teachers():
    def classify(game, seat):
        return "First" if game.starter == seat else "Second", str(game.winner == seat)

    def survey():
        return kg.pieces.survey(
            ["First", "Second"], ["True", "False"], game=DUEL, classify=classify
        )

    table, games = survey(), [played(DUEL, ("a", "b"), 6, 1, 6), played(PARK, ("a",), 6, 6)]
    own = pupils_copy(survey(), "a", games)
    assert list(own.counts.values()) == [0, 0, 1, 0] and own.report() is None
    own.handle({"do": "count 0", "value": 5000})
    table.class_games, table.reports = games, [own.report()]
    assert list(table.counts.values()) == [30, 1, 1, 0]
    table.handle({"do": "count 1", "value": 2})  # A counter sends only the part that was typed.
    table.handle({"do": "count 2", "value": -1})
    assert list(table.counts.values()) == [30, 3, 1, 0]
    with pytest.raises(kg.KidsGamesError, match="classify"):
        kg.pieces.survey(["a"], ["b"], game=DUEL)


def test_a_tally_counts_the_squares_of_games_on_devices_and_of_typed_ones():
    chain = kg.turn_chain(PARK, "never").lump(lambda state: getattr(state, "square", "out"))
    tally, own = kg.pieces.tally(chain, game=PARK), pupils_copy(kg.pieces.tally(chain), "a")
    type_in(own, "games", "Rude word: 4 out")
    tally.class_games, tally.reports = [played(PARK, ("b",), 3, 2, 6)], [own.report()]
    assert tally.paths == [[0, 3, 5, "out"], [0, 4, "out"]]
    assert "Rude" not in json.dumps(own.report())
    with pytest.raises(kg.KidsGamesError, match="one player"):
        kg.pieces.tally(chain, game=DUEL)
