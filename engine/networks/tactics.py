"""Tactics in which a fitted network proposes, and the search checks."""

from functools import cached_property
from math import log
from typing import Any, ClassVar

from engine.core import Action
from engine.core.knowledge import union
from engine.core.tactics import Tactics
from engine.networks.network import Network
from engine.networks.situation import Observer, T

# In rough microseconds.
WORK_A_MOVE_LIKED = 500
# With so few cards in hand, the search counts better than the network judges.
CARDS_ALL_SEARCHED = 4


class NetworkTactics(Tactics[T]):
    """The network's favourite is the move that stands, and a move that it seldom makes is not searched."""

    network: ClassVar[Network]
    observer: ClassVar[type[Observer[Any]]]
    least_chance: ClassVar[float] = 0.01
    # The handicap of a move that the network makes e times less often than its favourite.
    trust: ClassVar[float] = 0.15

    @cached_property
    def chances(self) -> dict[Action, float]:
        """How often the network would make each move. `usual` asks first, while the game is the view's."""
        game, seat, knowledge = self.game, self.seat, self.knowledge
        elsewhere = union([knowledge.possible(hand) for hand in game.hands if hand.owner != seat])
        observer = self.observer(game, knowledge.real & ~elsewhere, self.to_win)
        if not (self.suits_the_network() and (actions := observer.actions(seat))):
            return {}
        self.work += WORK_A_MOVE_LIKED * len(actions)
        chances = self.network.chances(observer.observe(seat), list(observer.candidates(seat, actions)))
        return dict(zip(actions, chances, strict=True))

    def suits_the_network(self) -> bool:
        """False where the seat knows much that the network is not told."""
        return True

    def usual(self) -> Action:
        return max(self.chances, key=self.chances.__getitem__) if self.chances else super().usual()

    def handicap(self, action: Action) -> float:
        if not self.chances:
            return 0.0
        return self.trust * log(max(self.chances.values()) / max(self.least_chance, self.chances[action]))

    def is_worth_trying(self, action: Action) -> bool:
        is_ending = len(self.game.hands[self.seat]) <= CARDS_ALL_SEARCHED and not self.game.phase
        return is_ending or self.chances.get(action, 1.0) >= self.least_chance
