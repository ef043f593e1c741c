"""Knock-out Whist: what the end of a round is worth, and what a call of trumps suggests."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from engine.cards import Card
from engine.core import Action, Call
from engine.core.measures import Payoffs
from engine.core.sampling import Leaning
from engine.games.knockout_whist import ROUNDS, KnockoutWhist
from engine.networks.situation import Candidate, Observer
from engine.networks.tactics import NetworkTactics
from engine.networks.weights.knockout_whist import NETWORK
from engine.tactics.whist_last_rounds import CARDS_DEALT_AGAIN, first_seats_chance, is_foreseeable

# How many times likelier than another full player the winner of each round is to win the game, having
# the call of trumps. Fitted to casual games, but for the last, which is the one-card round's odds.
WINNERS_EDGE = (1.4, 1.5, 1.7, 1.9, 1.6, 7.5)
DOGS_SHARE = 0.37
# By the size of a hand: a little over the mean length of its longest suit, since short suits are commoner.
LONGEST_SUIT = {2: 1.5, 3: 2.1, 4: 2.5, 5: 2.9, 6: 3.3}
LONGEST_VARIANCE, MEAN_WEIGHT = 0.5, 1.16


class WhistObserver(Observer[KnockoutWhist]):
    def actions(self, seat: int) -> Sequence[Action]:
        """A round with dogs in it is left to the rule of thumb and the search."""
        return () if self.game.dogs else self.game.legal(seat)

    def candidates(self, seat: int, actions: Sequence[Action]) -> Iterable[Candidate]:
        if not self.game.phase:
            return super().candidates(seat, actions)
        suits = [self.game.deck.all_of[call.value] for call in actions if isinstance(call, Call)]
        return [Candidate(0, self.layout.shift[self.game.listed[suit][0]], 0) for suit in suits]

    def standing(self, seat: int, neighbours: Sequence[int | None]) -> Sequence[float]:
        game = self.game
        taken, caller = game.tricks_taken, game.round_winner if game.deal_number > 1 else None
        lead = taken[seat] - max(taken[:seat] + taken[seat + 1 :])
        left = len(game.hands[seat].order)
        figures: list[float] = [lead / 3, lead == 0, lead > left, lead < -left, lead / left / 2]
        figures += [game.deal_number / 4, game.deal_number == ROUNDS - 1]
        for one in (seat, *neighbours):
            figures += (0, 0, 0) if one is None else (taken[one] == 0, taken[one] / 3, one == caller)
        return figures

    def payoffs(self) -> Payoffs:
        return _prospects(self.game)


class WhistTactics(NetworkTactics[KnockoutWhist], rules=KnockoutWhist):
    network, observer = NETWORK, WhistObserver
    move_cost = 2.0
    trust = 0.07

    def suits_the_network(self) -> bool:
        """The network knows nothing of cards that come round again, or that have."""
        game = self.game
        if is_foreseeable(game) and game.deal_number == 1:
            return len(game.played) >= CARDS_DEALT_AGAIN
        return not any(self.knowledge.known(hand) for hand in game.hands if hand.owner != self.seat)

    def leanings(self) -> tuple[Mapping[Card, float], Sequence[Leaning]]:
        """Whoever named trumps probably named their longest suit, and the higher of two as long."""
        game = self.game
        if game.deal_number == 1 or not game.trumps or game.round_winner == self.seat:
            return {}, ()
        weights = {card: 1 + card.rank.index / 40 for card in game.listed[game.ranking.trump_cards]}
        plays = zip(game.played, game.laid_by, strict=False)
        played = sum(weights.get(card, 0) for card, seat in plays if seat == game.round_winner)
        longest = LONGEST_SUIT[game.hand_size] * MEAN_WEIGHT
        return weights, [Leaning(game.hands[game.round_winner], longest - played, LONGEST_VARIANCE)]

    def payoffs(self) -> Payoffs:
        if not is_foreseeable(self.game):
            return _prospects(self.game)
        self.work += 12
        chance = first_seats_chance(self.game)
        return chance, 1 - chance


def _prospects(game: KnockoutWhist) -> Payoffs:
    return _chances(tuple(game.tricks_taken), game.deal_number, game.dogs_life_left)


@lru_cache(maxsize=2048)
def _chances(taken: tuple[int, ...], round_number: int, dogs_life_left: bool) -> Payoffs:
    # While the dog's life is unused, nobody is out. In the one-card round a dog is as well off as anyone.
    trickless = 0.0 if not dogs_life_left else 1.0 if round_number == ROUNDS - 1 else DOGS_SHARE
    most = max(taken)
    # A tie is cut for, so those tied share the winner's edge.
    edge = (WINNERS_EDGE[round_number - 1] - 1) / taken.count(most)
    shares = [(1.0 if tricks else trickless) + edge * (tricks == most) for tricks in taken]
    return [share / sum(shares) for share in shares]
