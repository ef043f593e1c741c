"""Oh Hell: a network proposes the move, a fitted table plays on, and hands are as strong as their bids."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random

from engine.cards import Card, CardSet, set_of
from engine.core import Action, Call, highest, lowest
from engine.core.knowledge import Knowledge
from engine.core.measures import Payoffs
from engine.core.sampling import Leaning
from engine.games.oh_hell import EXACT_BONUS, OhHell
from engine.networks.situation import Candidate, Observer
from engine.networks.tactics import NetworkTactics
from engine.networks.weights.oh_hell import NETWORK
from engine.tactics.oh_hell_policy import PARTS, Policy

# How far a bid strays from its hand's promise: a variance in tricks, and more for each card.
STRAY, STRAY_A_CARD = 0.14, 0.02
# The dealer may have been barred from the bid that it wanted.
DEALERS_STRAY = 1.5
# Once in so many turns another seat plays its lowest card, and once its highest, so that no plan can
# count on its rule.
WHIMS = 5
# In points. Others play worse in playouts than at a table, so a higher worth gives up points for few wins.
WORTH_OF_A_WIN = 10


@cache
def _wish(bid: int | None, taken: int, tricks_left: int) -> tuple[float, ...]:
    if bid is None:
        return (0,) * 8
    short = bid - taken
    is_lost = not 0 <= short <= tricks_left
    wanted = 0 if is_lost else short
    return 1, is_lost, short == 0, wanted == 1, wanted == 2, wanted / 4, wanted / tricks_left, bid / 4


class OhHellObserver(Observer[OhHell]):
    @property
    def is_for_the_game(self) -> bool:
        """In a game of one hand, the highest bid that is made wins."""
        return self.to_win and len(self.game.hand_sizes) == 1

    def payoffs(self) -> Payoffs:
        game = self.game
        worth = WORTH_OF_A_WIN * self.is_for_the_game * (game.players - 1) / game.players
        return [points + worth * game.chance_to_win(seat) for seat, points in enumerate(game.payoffs())]

    def candidates(self, seat: int, actions: Sequence[Action]) -> Iterable[Candidate]:
        if self.game.phase:
            return [Candidate(0, 0, bid.value) for bid in actions if isinstance(bid, Call)]
        return super().candidates(seat, actions)

    def standing(self, seat: int, neighbours: Sequence[int | None]) -> Sequence[float]:
        game = self.game
        bids, taken, left = game.bids, game.tricks_taken, len(game.hands[seat].order)
        wanted = sum([bid - own for bid, own in zip(bids, taken, strict=True) if bid and bid > own])
        figures = [(wanted - left) / 3, bids.count(None) / 2, game.tricks_in_deal / 7]
        hopes = [
            0 if bid is None else bid + EXACT_BONUS if 0 <= bid - own <= left else own
            for bid, own in zip(bids, taken, strict=True)
        ]
        best_rival, stake = max(hopes[:seat] + hopes[seat + 1 :]), self.is_for_the_game
        figures += stake, stake * max(0, best_rival - EXACT_BONUS) / 3, stake * (best_rival < EXACT_BONUS)
        for one in (seat, *neighbours, game.winner if game.led else None):
            figures += _wish(None, 0, 0) if one is None else _wish(bids[one], taken[one], left)
            figures.append(one is not None and stake * (hopes[one] >= max(hopes)))
            figures.append(one is not None and stake * (hopes[one] > hopes[seat]))
        return figures


class OhHellTactics(NetworkTactics[OhHell], rules=OhHell):
    network, observer = NETWORK, OhHellObserver
    worth_of_a_win = WORTH_OF_A_WIN
    trust = 0.4
    move_cost = 2.0

    def __init__(self, game: OhHell, seat: int, knowledge: Knowledge) -> None:
        super().__init__(game, seat, knowledge)
        self._trumps = game.ranking.trump_cards
        self._policy = Policy(game.players, ~game.turn_up.cards & ~game.gone, self._trumps)
        self._chosen: dict[tuple[CardSet, int, CardSet, CardSet, bool], Card] = {}
        self._whim = 0

    def meet_sample(self, rng: Random) -> None:
        self._whim = int(rng.random() * WHIMS)

    def choose(self, seat: int) -> Action:
        game = self.game
        hand = game.hands[seat].cards
        if game.phase:
            self.work += 2
            return game.nearest_bid(seat, self._policy.promise_of(hand) / PARTS)
        cards = game.playable(seat)
        if not cards & (cards - 1):
            return game.deck.by_bit[cards]
        short = (game.bids[seat] or 0) - game.tricks_taken[seat]
        if seat == self.seat:
            case = hand, short, game.led, cards & game.beaters, seat == game.last
            card = self._chosen.get(case)
            if card is None:
                self.work += 2 + 0.35 * hand.bit_count()
                card = self._chosen[case] = self._policy.choose(*case)
            return card
        if (fancy := (hand + self._whim) % WHIMS) < 2:
            return (highest if fancy else lowest)(cards, game.ranking.worth)
        # A seat that wants tricks leads a plain suit, and ruffs low.
        if short and not game.led:
            return highest(cards & ~self._trumps or cards, game.ranking.worth)
        if short and not cards & game.led and cards & game.beaters:
            return lowest(cards & game.beaters, game.ranking.worth)
        return game.choose_card(seat, cards)

    def leanings(self) -> tuple[Mapping[Card, float], Sequence[Leaning]]:
        game = self.game
        as_dealt = Policy(game.players, ~game.turn_up.cards, self._trumps)
        leanings = []
        for seat, bid in enumerate(game.bids):
            if bid is not None and seat != self.seat:
                played = set_of(
                    card for card, by in zip(game.played, game.laid_by, strict=True) if by == seat
                )
                stray = (STRAY + STRAY_A_CARD * game.tricks_in_deal) * (
                    DEALERS_STRAY if seat == game.dealer else 1
                )
                total = PARTS * bid - as_dealt.promise_of(played)
                leanings.append(Leaning(game.hands[seat], total, stray * PARTS**2))
        return as_dealt.promise, leanings
