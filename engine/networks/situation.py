"""What a seat knows at its turn in a trick game, in a form that is the same for every deck and ranking.

A set of cards is kept in four lanes of bits, one a suit, with the best card at the top of its lane. Trumps
have the first lane.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from engine.cards import Card, CardSet, Deck
from engine.core import Action
from engine.core.measures import Payoffs
from engine.families.rankings import Ranking
from engine.families.tricks import Tricks

WIDTH = 15
LANE = (1 << WIDTH) - 1
SHIFTS = range(0, 4 * WIDTH, WIDTH)

T = TypeVar("T", bound=Tricks)
Lanes = int


class Layout:
    def __init__(self, deck: Deck, ranking: Ranking, first_suit: CardSet) -> None:
        self._listed = deck.listed
        self.shift: dict[Card, int] = {}
        self.bit: dict[Card, Lanes] = {}
        suits = sorted(dict.fromkeys(ranking.suit_cards.values()), key=lambda suit: suit != first_suit)
        for shift, suit in zip(SHIFTS, suits, strict=True):
            for depth, card in enumerate(sorted(deck.listed[suit], key=ranking.height, reverse=True), 1):
                self.shift[card], self.bit[card] = shift, 1 << shift + WIDTH - depth
        trumps = self.lanes(ranking.trump_cards)
        self.beaters = {card: self.lanes(cards) for card, cards in ranking.beaters.items()}
        self.everything, self.trumps = sum(self.bit.values()), trumps

    def lanes(self, cards: CardSet) -> Lanes:
        return sum(map(self.bit.__getitem__, self._listed[cards]))


layout_for = cache(Layout)


class Situation(NamedTuple):
    hand: Lanes
    unseen: Lanes  # the cards that others may hold
    beaters: Lanes  # the cards that would head the trick
    led: Lanes
    ruffed: Lanes  # the suits that a rival who is still to play has shown out of, and may trump
    prizes: Lanes
    held_elsewhere: int
    played_before: int
    still_to_play: int
    is_calling: int  # whether the move is a bid or the like, and not a card for a trick


# Of another seat: the cards that it has played, the suits that it has shown out of, and whether it is still
# to play, heads the trick, and is there at all.
Neighbour = tuple[Lanes, Lanes, int, int, int]
NOBODY: Neighbour = (0, 0, 0, 0, 0)


class Candidate(NamedTuple):
    """A move, as the network is told it."""

    card: Lanes  # or none, for a bid
    shift: int  # where its suit's lane begins
    amount: int  # its points, or the size of a bid


_CARDS: dict[tuple[type[Tricks], Layout], dict[Action, Candidate]] = {}


class Observation(NamedTuple):
    situation: Situation
    neighbours: Sequence[Neighbour]  # the next seat, the one after it, and the one before
    standing: Sequence[float]


class Observer(Generic[T]):
    """Follows one deal. It reads the hand of the seat that is asked about, and otherwise only what all see.

    A game's subclass adds what its scoring turns on.
    """

    # The cards that count most, and the suit that matters most when there are no trumps.
    prizes: CardSet = 0
    chief_suit: CardSet = 0

    def __init__(self, game: T, out_of_play: CardSet = 0, to_win: bool = True) -> None:
        self.game = game
        self.to_win = to_win
        self._out_of_play = out_of_play
        self._ranking: Ranking | None = None

    def standing(self, seat: int, neighbours: Sequence[int | None]) -> Sequence[float]:
        """Numbers of about -1 to 1 that say how the deal stands, always as many."""
        return ()

    def actions(self, seat: int) -> Sequence[Action]:
        """Those that the network chooses among. With none, the rule of thumb decides."""
        return self.game.legal(seat)

    def candidates(self, seat: int, actions: Sequence[Action]) -> Iterable[Candidate]:
        """One for each action. Asked after `observe`."""
        return map(self.cards.__getitem__, actions)

    def payoffs(self) -> Payoffs:
        """What the network is fitted to get from a deal."""
        return self.game.payoffs()

    def put_away(self, seat: int) -> CardSet:
        """Cards that the seat has seen, and that are neither in a hand nor played."""
        return self.game.turn_up.cards

    def observe(self, seat: int) -> Observation:
        game = self.game
        if game.ranking is not self._ranking:
            self._begin()
        self._follow_play()
        layout, voids, in_trick = self.layout, self._voids, self._in_trick
        hand = sum(map(layout.bit.__getitem__, game.hands[seat].order))
        ruffed = held = to_play = 0
        nobody_holds = layout.everything
        for other in self._others[seat]:
            held += len(game.hands[other].order)
            nobody_holds &= voids[other]
            if other not in in_trick:
                to_play += 1
                if not (voids[other] & layout.trumps or game.are_allies(seat, other)):
                    ruffed |= voids[other]
        unseen = self._unplayed & ~(hand | nobody_holds | layout.lanes(self.put_away(seat)))
        beaters, led = (self._beaters, self._led) if in_trick else (layout.everything, 0)
        situation = Situation(
            hand, unseen, beaters, led, ruffed, self._prizes, held, len(in_trick), to_play, bool(game.phase)
        )
        head, seats = game.winner if in_trick else None, self._neighbours[seat]
        neighbours = [
            NOBODY
            if other is None
            else (self._played[other], voids[other], other not in in_trick, other == head, 1)
            for other in seats
        ]
        return Observation(situation, neighbours, self.standing(seat, seats))

    def _begin(self) -> None:
        game = self.game
        self._ranking = game.ranking
        self.layout = layout = layout_for(
            game.deck, game.ranking, game.ranking.trump_cards or self.chief_suit
        )
        if (type(game), layout) not in _CARDS:
            _CARDS[type(game), layout] = {
                card: Candidate(bit, layout.shift[card], game.card_points(card.bit))
                for card, bit in layout.bit.items()
            }
        self.cards = _CARDS[type(game), layout]
        self._prizes = layout.lanes(self.prizes)
        self._unplayed = layout.everything & ~layout.lanes(self._out_of_play)
        self._played, self._voids = [0] * game.players, [0] * game.players
        self._in_trick: list[int] = []
        self._plays_followed = self._led = self._beaters = 0
        self._others, self._neighbours = _seating(
            tuple([seat for seat in game.seats if game.hands[seat].order or seat in game.laid_by])
        )

    def _follow_play(self) -> None:
        game, layout, in_trick = self.game, self.layout, self._in_trick
        for at in range(self._plays_followed, len(game.laid_by)):
            seat, card = game.laid_by[at], game.played.order[at]
            bit = layout.bit[card]
            if seat in in_trick:
                in_trick.clear()
            if not in_trick:
                self._led, self._beaters = LANE << layout.shift[card], bit
            elif not bit & self._led:
                self._voids[seat] |= self._led
            if bit & self._beaters:
                self._beaters = layout.beaters[card]
            in_trick.append(seat)
            self._played[seat] |= bit
            self._unplayed &= ~bit
        self._plays_followed = len(game.laid_by)
        if not game.led:
            in_trick.clear()


@cache
def _seating(seats: tuple[int, ...]) -> tuple[dict[int, tuple[int, ...]], dict[int, tuple[int | None, ...]]]:
    """For each seat: the others in the order of play, and its three neighbours."""
    others = {seat: seats[at + 1 :] + seats[:at] for at, seat in enumerate(seats)}
    return others, {
        seat: (ring[0], ring[1] if len(ring) > 2 else None, ring[-1] if len(ring) > 1 else None)
        for seat, ring in others.items()
    }
