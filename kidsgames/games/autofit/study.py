"""What Autofit's networks are told. They have studied the classic circuit, for 2 to 4 players."""

from itertools import chain

from kidsgames.games.autofit.board import Board
from kidsgames.games.autofit.outlook import outlook
from kidsgames.games.autofit.state import SELL, USE, State
from kidsgames.games.cards import minus, plus
from kidsgames.games.network import Study, seats_between
from kidsgames.games.protocol import TURN, put

GRADES = 12  # A card's use is told to the network in twelfths of a landing.


class CircuitStudy(Study):
    def __init__(self, board: Board, players: int) -> None:
        super().__init__("autofit-duel" if players == 2 else "autofit-crowd", players)
        self._board = board
        self._outlooks = [outlook(board, seat) for seat in range(players)]

    def is_judged(self, state: State, seat: int) -> bool:
        return state.phase == USE or (state.phase in (TURN, SELL) and state.seat != seat)

    def blurred(self, state: State, seat: int) -> State:
        others = put(state.hands, seat, ())
        hands = put(((),) * self._players, seat, state.hands[seat])
        return state._replace(hands=hands, pile=plus(state.pile, *chain(*others)))

    def facts(self, state: State, seat: int) -> list[int]:
        phase, acting, active, squares, stuck_turns, hands, tickets, _, _ = state
        repairs, players, hand = self._board.repairs, self._players, hands[seat]
        if phase == USE:  # The car counts as mended, and the product as gone.
            stuck_turns = put(stuck_turns, active, 0)
            hand = minus(hand, repairs[squares[active]]) if acting == seat else hand
        moving = seats_between(active if phase == TURN else active + 1, seat, players)
        asking = active if phase == SELL else None

        def car(driver: int) -> list[int]:
            square, ahead = squares[driver], self._outlooks[driver]
            is_waiting = stuck_turns[driver] or driver == asking
            own, passes = tickets[driver]
            return [
                ahead.steps[square],
                square,
                stuck_turns[driver] + 6 * (driver == asking),
                2 * passes + own,
                sum(squares[other] in ahead.landings[square] for other in range(players)),
                1 + hand.count(repairs[square]) if is_waiting else 0,
            ]

        def use(driver: int, card: str) -> int:
            return int(GRADES * self._outlooks[driver].uses[squares[driver]][card])

        grades = sorted((1 + use(seat, card) for card in set(hand)), reverse=True)
        # What others will need counts too, since a sale earns a pass.
        buyers = [other for other in range(players) if other != seat and tickets[other].own]
        demand = sum(use(buyer, card) for buyer in buyers for card in set(hand))
        facts = [*[*grades, 0][:2], len(hand), players, demand // 3, *car(seat)]
        rivals = sorted(  # The best placed comes first.
            (self._outlooks[other].steps[squares[other]] + 3 * stuck_turns[other], other)
            for other in range(players)
            if other != seat
        )
        for _, rival in rivals:
            facts += [*car(rival), rival in moving]
        return facts
