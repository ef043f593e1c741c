"""What a game may add to make its sharp bot stronger. None of it is a rule, and none of it is needed."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from engine.cards import Card
from engine.core.actions import Action
from engine.core.knowledge import Knowledge
from engine.core.measures import Measure, Payoffs
from engine.core.rules import Rules
from engine.core.sampling import Leaning

R = TypeVar("R", bound=Rules)


class Tactics(Generic[R]):
    """Made for one decision. `game` holds only what the seat may see at first, and then each sample in turn.

    A subclass names its rules, as in `class HeartsTactics(Tactics[Hearts], rules=Hearts)`.
    """

    by_rules: ClassVar[dict[type[Rules], type["Tactics[Any]"]]] = {}

    # In place of the rules' own, if `payoffs` is.
    measure: ClassVar[Measure | None] = None
    # The usual move stands unless another leads it by this many standard errors.
    doubt: ClassVar[float] = 0.5
    # What a move of a playout costs, in rough microseconds. It keeps a decision to its share of the CPU.
    move_cost: float = 2.5
    # Multiplies the work of a decision, for a game in which more of it buys strength, or less loses none.
    effort: float = 1.0
    # Near the end of a match, what winning it is worth, in multiples of the measure's `material`.
    worth_of_a_win: float = 15
    # How many moves a playout makes at most. If that is before the deal's end, `payoffs` must estimate.
    horizon: int = 1000
    # False in a hint, which goes by the game's measure alone. The search sets it before it asks anything.
    to_win = True
    # Whether even a hint leaves out the moves that a page does not list, as it must hundreds of bets.
    only_listed_moves: ClassVar[bool] = False

    def __init_subclass__(cls, rules: type[Rules] | None = None) -> None:
        super().__init_subclass__()
        if rules:
            cls.by_rules[rules] = cls

    def __init__(self, game: R, seat: int, knowledge: Knowledge) -> None:
        self.game = game
        self.seat = seat
        self.knowledge = knowledge
        self.work = 0.0  # any cost beyond `move_cost`

    def usual(self) -> Action:
        """The move that stands unless the search finds one that is measurably better."""
        return self.game.choose(self.seat)

    def agreement(self) -> str:
        """Why the usual move must stand, where a partner relies on what it means. Empty if it need not."""
        return ""

    def choose(self, seat: int) -> Action:
        """A move in a playout, from what that seat may see."""
        return self.game.choose(seat)

    def handicap(self, action: Action) -> float:
        """By how much more the action must lead the usual one, in multiples of the measure's `material`."""
        return 0.0

    def is_worth_trying(self, action: Action) -> bool:
        """False for a move that the bot should never make, which leaves more of the search for the rest."""
        return True

    def payoffs(self) -> Payoffs:
        return self.game.payoffs()

    def leanings(self) -> tuple[Mapping[Card, float], Sequence[Leaning]]:
        """A weight for each card, and what the play so far suggests that some hands add up to."""
        return {}, ()

    def meet_sample(self, rng: Random) -> None:
        """Called for each new sample, before every move is played out on it."""
