"""Hearts: a fitted network proposes the move, and can try for the moon or stop one."""

from collections.abc import Iterable, Sequence

from engine.cards import CardSet
from engine.core import Action
from engine.games.hearts import MOON, Hearts
from engine.networks.situation import Candidate, Observer
from engine.networks.tactics import NetworkTactics
from engine.networks.weights.hearts import NETWORK
from engine.policies.hearts import (
    HEARTS,
    POINT_CARDS,
    QUEEN,
    QUEEN_CATCHERS,
    SHELTER,
    SPADES,
    can_run_the_hand,
    card_for_the_moon,
)


class HeartsObserver(Observer[Hearts]):
    prizes, chief_suit = QUEEN, HEARTS

    def candidates(self, seat: int, actions: Sequence[Action]) -> Iterable[Candidate]:
        return super().candidates(seat, self.game.hands[seat].order if self.game.phase else actions)

    def put_away(self, seat: int) -> CardSet:
        return self.game.set_aside[seat].cards

    def standing(self, seat: int, neighbours: Sequence[int | None]) -> Sequence[float]:
        game = self.game
        hand, taken, trick = game.hands[seat].cards, game.gone & POINT_CARDS, game.trick
        shooter = game.moon_shooter()
        shelter = (hand & SHELTER).bit_count()
        return (
            game.card_points(game.cards_won[seat]) / MOON * 2,
            (taken & HEARTS).bit_count() / 6,
            not taken,
            shooter == seat,
            *[shooter == other for other in neighbours],
            bool(trick) and shooter == game.winner,
            (trick & HEARTS).bit_count() / 2,
            trick & QUEEN > 0,
            shelter / 3,
            shelter < 3,
            (hand & QUEEN_CATCHERS).bit_count(),
            (SPADES & ~hand & ~game.played.cards).bit_count() / 8,
            bool(game.set_aside[seat].cards & QUEEN),
            len(game.set_aside[seat].order) / 2,
            game.passing_to == 1,
            game.passing_to == 3,
        )


class HeartsTactics(NetworkTactics[Hearts], rules=Hearts):
    network, observer = NETWORK, HeartsObserver
    move_cost = 3.2

    def choose(self, seat: int) -> Action:
        game = self.game
        if game.moon_shooter() == seat and can_run_the_hand(game, seat):
            return card_for_the_moon(game, game.playable(seat))
        return game.choose(seat)
