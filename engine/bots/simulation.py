"""The model of every game on the core: the game's own rules, run on sampled deals."""

import pkgutil
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from importlib import import_module
from math import inf
from random import Random
from typing import Any, Self

import engine.tactics
from engine.bots.chances import curve_for
from engine.bots.endings import Ending, NoShuffles, Unsolved
from engine.bots.model import Model
from engine.chance import Chance
from engine.core import Action, Rules
from engine.core.bookmarks import Bookmark, Bookmarks
from engine.core.driver import Driver
from engine.core.journal import Change
from engine.core.knowledge import Knowledge, union
from engine.core.measures import Payoffs
from engine.core.sampling import Sampler
from engine.core.steps import is_step_code
from engine.core.tactics import Tactics
from engine.core.typed_moves import parse_code
from engine.registry import find_game
from engine.view import View

# The share of samples that take no hunch on trust, so that the true deal is always possible.
DISTRUST = 0.1
# An estimate's interval needs deals that are close to independent. A choice of move does not.
SWEEPS_A_MOVE, SWEEPS_AN_ESTIMATE = 1, 3
MOST_MOVES_SOLVED = 2500
MOST_SHUFFLED_CARDS_SOLVED = 4
# In rough microseconds.
WORK_AN_ENTRY, WORK_A_PLAYOUT, WORK_A_SOLVED_MOVE, WORK_A_MATCH_VALUED = 5, 6, 10, 5
MOST_WORK_SOLVING = 60_000


def tactics_for(rules: type[Rules]) -> type[Tactics[Any]]:
    """A later version of some rules has the tactics of the earlier, until it gets its own."""
    _load_built_in_tactics()
    return next((Tactics.by_rules[base] for base in rules.__mro__ if base in Tactics.by_rules), Tactics)


@cache
def _load_built_in_tactics() -> None:
    for found in pkgutil.iter_modules(engine.tactics.__path__, "engine.tactics."):
        import_module(found.name)


class Simulation(Model[Bookmark]):
    def __init__(self, view: View, to_win: bool = False) -> None:
        # Only whole moves are searched. The steps lead to the same ones.
        super().__init__(
            view._replace(moves=tuple(move for move in view.moves if not is_step_code(move.code)))
        )
        self.to_win = to_win
        game = find_game(view.game, view.rules_version)
        assert issubclass(game, Driver)
        self.rules = rules = game.as_seen_in(view)
        journal = view.detail.journal
        self.knowledge = Knowledge.sure(rules.zones, journal)
        self.tactics = tactics = tactics_for(type(rules))(rules, self.seat, self.knowledge)
        tactics.to_win = to_win
        self.measure, self.doubt = tactics.measure or rules.measure, tactics.doubt
        self.effort = tactics.effort
        if tactics.only_listed_moves:
            self.left_out = view.unlisted
        self._actions = self._read_actions()
        self._usual, self.agreement = tactics.usual().code, tactics.agreement()
        self._untried = {code for code, act in self._actions.items() if not tactics.is_worth_trying(act)}
        self._untried.discard(self._usual)
        elsewhere = union([self.knowledge.possible(hand) for hand in rules.hands if hand.owner != self.seat])
        self._likeness = {
            code: rules.likeness(self.seat, act, elsewhere) for code, act in self._actions.items()
        }
        self._rivals = [
            [one for one in rules.seats if one not in rules.side_of(seat)] for seat in rules.seats
        ]
        # A playout that stops early, or that is valued in a way of its own, cannot tell how the match stands.
        sees_the_match = tactics.horizon == Tactics.horizon and type(tactics).payoffs is Tactics.payoffs
        is_near_the_end = sees_the_match and bool(self.measure.unit) and rules.is_near_the_end()
        self._worth_of_a_win = tactics.worth_of_a_win * self.measure.material * is_near_the_end
        self._choose: Callable[[int], Action] = (
            rules.choose if type(tactics).choose is Tactics.choose else tactics.choose
        )
        self._tried: Counter[str] = Counter()
        self._reached_goal: Counter[str] = Counter()
        leanings = tactics.leanings()
        self._bookmarks = Bookmarks(rules)
        self._sure = self._likely = self._source(self.knowledge)
        if any(entry.change is Change.PROBABLY_LACKS for entry in journal):
            likely = self._source(Knowledge.likely(rules.zones, journal))
            self._likely = likely if likely[0].can_deal else self._sure
        for sampler, _ in (self._sure, self._likely):
            sampler.lean(*leanings)
        self.work += tactics.work + WORK_AN_ENTRY * len(journal) * (1 if self._likely is self._sure else 3)
        tactics.work = 0
        self._solve_ending()

    @classmethod
    def for_a_move(cls, view: View) -> Self:
        return cls(view, to_win=True)

    def _read_actions(self) -> dict[str, Action]:
        listed = {action.code: action for action in self.rules.legal(self.seat)}
        codes = [move.code for move in self.view.moves]
        found = {code: listed.get(code) or parse_code(self.rules, code, self.view.hand) for code in codes}
        return {code: action for code, action in found.items() if action}

    def _source(self, knowledge: Knowledge) -> tuple[Sampler, Bookmark]:
        """A sampler, and the position with all that it knows laid out."""
        return Sampler(self.rules, knowledge), self._bookmarks.mark()

    def usual_move(self) -> str:
        return self._usual

    def likeness(self, move: str) -> Hashable:
        return self._likeness[move]

    def handicap(self, move: str) -> float:
        return 0.0 if self.solution else self.measure.material * self.tactics.handicap(self._actions[move])

    def is_worth_trying(self, move: str) -> bool:
        return move not in self._untried

    def sample(self, rng: Random) -> Bookmark:
        sampler, known = self._sure if rng.random() < DISTRUST else self._likely
        self._bookmarks.rewind(known)
        sampler.deal(rng, SWEEPS_A_MOVE if self.to_win else SWEEPS_AN_ESTIMATE)
        self.tactics.meet_sample(rng)
        self.work += sampler.work + WORK_A_PLAYOUT
        sampler.work = 0
        return self._bookmarks.mark() if sampler.guesses_choices else self._bookmarks.mark_cards(known)

    def playout(self, deal: Bookmark, move: str) -> float:
        rules, tactics, apply, choose = self.rules, self.tactics, self.rules.apply, self._choose
        self._bookmarks.rewind(deal)
        apply(self.seat, self._actions[move])
        moves = 1
        for moves in range(1, tactics.horizon):  # noqa: B007 - the count is the cost
            if not rules.to_move:
                break
            seat = rules.to_move[0]
            apply(seat, choose(seat))
        if self.measure.goal and not self.to_win:
            self._tried[move] += 1
            self._reached_goal[move] += rules.reached_goal(self.seat)
        value = self._in_measure(self._worth(tactics.payoffs(), self.seat))
        self.work += WORK_A_PLAYOUT + moves * tactics.move_cost + tactics.work
        tactics.work = 0
        return value

    def _worth(self, payoffs: Payoffs, seat: int) -> float:
        """A hint gives the seat's own points. To win, the others' count as well, and so may the match."""
        worth, rivals = payoffs[seat], self._rivals[seat]
        if self.to_win and self.measure.unit and rivals:
            worth -= sum([payoffs[rival] for rival in rivals]) / len(rivals)
            if self._worth_of_a_win and not self.rules.to_move:
                worth += self._worth_of_a_win * self.rules.chance_to_win(seat)
                self.work += WORK_A_MATCH_VALUED
        return worth

    def _worths(self) -> Payoffs:
        payoffs = self.tactics.payoffs()
        return [self._worth(payoffs, seat) for seat in self.rules.seats]

    def _in_measure(self, worth: float) -> float:
        return -worth if self.measure.lower_is_better else worth

    def text(self, move: str, value: float) -> str:
        if self.agreement:
            return f"{self.measure.text(value)}; {self.agreement}"
        if not self._tried[move]:
            return self.measure.text(value)
        chance = curve_for(self.view, self.measure).chance(self._reached_goal[move] / self._tried[move])
        return f"{self.measure.text(value)}, {chance:.0%} to {self.measure.goal}"

    def _solve_ending(self) -> None:
        """With every card known, try best play by all, and then the best line against sensible replies."""
        rules, (sampler, known) = self.rules, self._sure
        shuffled = sampler.shuffled_stack if rules.players == 1 else None
        self._bookmarks.rewind(known)
        if not (
            sampler.is_certain or (shuffled is not None and len(shuffled.order) <= MOST_SHUFFLED_CARDS_SOLVED)
        ):
            return
        sampler.deal(Random(0))
        rules.chance = chance = NoShuffles(b"")

        def against_policy(seat: int) -> Sequence[Action]:
            return rules.legal(seat) if seat == self.seat else [self._choose(seat)]

        move_cost = WORK_A_SOLVED_MOVE + self.tactics.move_cost
        most_moves = min(MOST_MOVES_SOLVED, int(MOST_WORK_SOLVING / move_cost))
        for options in (rules.legal, against_policy)[: min(2, rules.players)]:
            ending = Ending(rules, self._worths, options, most_moves, shuffled)
            ending.best_possible = inf if self.measure.unit else 1.0
            try:
                if shuffled is not None or ending.looks_small():
                    values = ending.values(self.seat, list(self._actions.values()))
                    own = [self._in_measure(worths[self.seat]) for worths in values]
                    self.solution = dict(zip(self._actions, own, strict=True))
                    self.is_proved = options is not against_policy
                    break
            except Unsolved:
                pass
            finally:
                self.work += move_cost * ending.moves
        self.certain = sampler.is_certain and not chance.was_asked
        rules.chance = Chance(b"")
