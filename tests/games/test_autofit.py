"""Autofit's rules. Each ruling has a test whose name begins with test_ruling."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from helpers import follow

import kidsgames as kg
from kidsgames.games.autofit.state import Tickets
from kidsgames.games.cards import minus

CIRCUIT = {
    "ring": 30,
    "starts": {"blue": 1, "yellow": 16, "green": 21},
    "products": {"oil": 2, "wax": 3, "foam": 3},
    "repairs": {"oil": [3, 18]},
    "junctions": [
        {"at": 6, "length": 3, "rejoin": 12},  # Squares 31 to 33.
        {"at": 28, "length": 4, "rejoin": 30},  # Squares 34 to 37.
    ],
}
NO_OIL, OIL = ("foam", "wax"), ("oil", "wax")


def position(squares, hands=None, stuck=None, tickets=None, **options):
    """Seat 0 is about to take a turn."""
    game = kg.Autofit(CIRCUIT, players=len(squares), **options)
    hands = tuple(hands or [NO_OIL] * len(squares))
    state = game.start()._replace(
        phase="turn", squares=squares, hands=hands, pile=minus(game.board.cards, *sum(hands, ()))
    )
    return game, state._replace(
        stuck_turns=stuck or state.stuck_turns, tickets=tickets or state.tickets
    )


def after(squares, *events, **options):
    return follow(*position(squares, **options), *events)


def test_ruling_home_is_off_the_ring():
    assert after((0,), "roll", 1).squares == (1,)
    assert after((30,), "roll", 1).phase == "over"
    assert after((0, 0), "roll", 1, "roll", 1).squares == (1, 16)
    assert after((14, 0), "roll", 2).squares == (16, 0)  # Blue drives straight past yellow's home.


def test_ruling_a_move_that_starts_on_a_junction_takes_the_side_road():
    assert [after((6,), "roll", roll).square for roll in (1, 3, 4, 5)] == [31, 33, 12, 13]
    assert after((5,), "roll", 2).square == 7


def test_ruling_hands_are_hidden():
    game, one = position((0, 0), hands=[NO_OIL, OIL])
    _, other = position((0, 0), hands=[NO_OIL, NO_OIL])
    assert game.view(one, 0) == game.view(other, 0)
    assert game.view(one, 1) != game.view(other, 1)


def test_ruling_a_card_goes_back_after_its_replacement_is_drawn():
    game, state = position((2,), hands=[("oil", "oil")])
    state = follow(game, state, "roll", 1)
    assert "oil" not in game.outcomes(state)
    assert "oil" in follow(game, state, "wax").pile


def test_ruling_seat_0_starts():
    game = kg.Autofit(CIRCUIT, players=2)
    state = follow(game, game.start(), "oil", "wax", "wax", "foam")
    assert (state.phase, state.seat, state.hands) == ("turn", 0, (OIL, NO_OIL))


def test_ruling_a_roll_past_home_moves_nothing_and_lands_nowhere():
    assert after((28,), "roll", 3).square == 36  # Along the ring, 3 would have been home.
    assert after((28,), "roll", 6).phase == "over"
    state = after((29, 29), "roll", 3)
    assert (state.squares, state.seat) == ((29, 29), 1)


def test_ruling_a_setback_runs_down_the_side_road_then_along_the_ring_to_home_at_most():
    assert after((35, 36), "roll", 1).squares[0] == 21
    assert after((12, 14), "roll", 2).squares[0] == 4  # Not into the side road that rejoins at 12.
    state = after((4, 5), "roll", 1)
    assert (state.squares[0], state.phase) == (0, "turn")


def test_ruling_after_a_setback_there_is_no_attempt_or_collision_but_a_junction_counts():
    assert after((17, 18, 8), "roll", 1).squares == (8, 18, 8)
    state = after((12, 13), "roll", 1)
    assert (state.squares[0], state.phase, state.stuck_turns) == (3, "turn", (0, 0))
    assert after((15, 16), "roll", 1, "roll", 1, "roll", 1).squares[0] == 31


def test_ruling_a_six_earns_a_second_roll_even_if_it_moved_nothing_or_was_set_back():
    assert after((29,), "roll", 6).phase == "again"
    state = after((7, 13), "roll", 6)  # Set back onto a red square.
    assert (state.squares[0], state.phase) == (3, "again")


def test_a_six_onto_a_red_square_earns_nothing():
    assert after((0,), "roll", 6).phase == "turn"
    assert after((12, 18), "roll", 6).phase == "turn"


def test_ruling_there_is_no_third_roll():
    state = after((7, 0), "roll", 6, "roll", 6)
    assert (state.squares[0], state.phase, state.seat) == (19, "turn", 1)


def test_ruling_a_stuck_turn_is_one_attempt_of_any_kind():
    game, state = position((3, 0), stuck=(5, 0), tickets=(Tickets(True, 1), Tickets(True, 0)))
    state = follow(game, state, "stuck")
    assert game.moves(state) == ("pass", "buy", "exchange wax", "exchange foam", "wait")
    state = follow(game, state, "pass")
    assert (state.squares[0], state.seat, state.tickets[0]) == (3, 1, Tickets(True, 0))


@pytest.mark.parametrize("wait", [0, 1, 5])
def test_ruling_a_car_moves_on_after_its_last_stuck_turn(wait):
    assert (
        after((2,), "roll", 1, "wait", *["stuck", "wait"] * wait, "roll", 1, wait=wait).square == 4
    )


def test_ruling_a_car_moves_on_the_turn_after_a_success():
    assert after((3,), "stuck", "exchange wax", "oil", "wax", "roll", 1, stuck=(4,)).square == 4


def test_ruling_a_product_drawn_in_an_exchange_is_used_at_once():
    state = after((2,), "roll", 1, "exchange wax", "oil", "foam")
    assert (state.hand, state.stuck, state.pile.count("oil")) == (("foam", "foam"), 0, 2)


def test_ruling_stuck_opponents_are_asked_too_and_the_first_seller_takes_the_ticket():
    game, state = position((2, 18, 0), hands=[NO_OIL, OIL, OIL], stuck=(0, 2, 0))
    asked = follow(game, state, "roll", 1, "buy")
    assert (asked.seat, game.moves(asked)) == (1, ("sell", "refuse"))
    assert game.view(asked, 1).needs == "oil"
    sold = follow(game, asked, "refuse", "sell", "foam")
    assert sold.hands == (NO_OIL, OIL, NO_OIL)
    assert sold.tickets == (Tickets(False, 0), Tickets(True, 0), Tickets(True, 1))
    assert (sold.stuck_turns, sold.seat) == ((0, 2, 0), 1)


def test_ruling_if_nobody_sells_the_buyer_keeps_the_ticket():
    state = after((2, 0), "roll", 1, "buy", "refuse")
    assert (state.tickets[0], state.stuck_turns[0]) == (Tickets(True, 0), 5)


def test_ruling_waiting_fails_and_keeps_the_hand():
    state = after((2,), "roll", 1, "wait")
    assert (state.hand, state.stuck) == (NO_OIL, 5)


def test_a_stuck_car_that_holds_its_product_uses_it_on_its_turn():
    state = after((3,), "stuck", "foam", hands=[OIL], stuck=(3,))
    assert (state.hand, state.stuck) == (NO_OIL, 0)


def test_with_no_setback_the_mover_shares_the_square_and_makes_no_attempt():
    state = after((2, 3), "roll", 1, setback=0)
    assert (state.squares, state.phase, state.stuck_turns) == ((3, 3), "turn", (0, 0))


@pytest.mark.parametrize("hand", [(), ("oil",), ("wax",), ("oil", "oil"), ("oil", "wax")])
def test_a_promised_hand_keeps_exactly_the_deals_that_contain_it(hand):
    game = kg.Autofit(CIRCUIT, players=1, hand=hand)
    pairs = [pair for pair in combinations(game.board.cards, 2) if Counter(hand) <= Counter(pair)]
    dealt = {state.hand: chance for state, chance in kg.turn_chain(game, "simple").after(0).items()}
    assert dealt == {pair: Fraction(pairs.count(pair), len(pairs)) for pair in pairs}
