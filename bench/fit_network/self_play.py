"""Many tables play a deal in step by the game's own rules, with one policy in every seat."""

from array import array
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

import numpy as np

from bench.fit_network.learning import Array, Decisions, Policy
from engine.cards import set_of
from engine.chance import Chance
from engine.core import Action
from engine.networks.features import move_features, position_features
from engine.networks.situation import NOBODY, Candidate, Observation, Situation
from engine.registry import find_game

Setup = tuple[int, dict[str, str]]

# The rest of the deals are played as a hint plays them, for points alone.
SHARE_TO_WIN = 0.8


class QuickChance(Chance):
    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def shuffled(self, items: Sequence[Any], purpose: str = "deal") -> list[Any]:
        return sorted(items, key=lambda _: self._random())


class Table:
    """It plays one game after another, each of a set-up drawn at random."""

    def __init__(
        self, game_id: str, tactics: Any, setups: Sequence[Setup], rng: Random, share_told: float = 0
    ) -> None:
        """In `share_told` of the deals, the seats know some of the cards that nobody was dealt."""
        self._game, self._tactics, self._rng, self._share_told = find_game(game_id), tactics, rng, share_told
        self._setups = [self._game.read_setup(*setup) for setup in setups]
        self.rules: Any = None

    def deal(self) -> None:
        rules, rng = self.rules, self._rng
        if rules:
            rules.conclude()
        if not rules or rules.winners is not None:
            self.rules = rules = self._game.rules_class(*rng.choice(self._setups), QuickChance(rng))
        rules.deal_number += 1
        rules.deal()
        if not rules.to_move:
            return self.deal()
        undealt = rules.stock.order if rng.random() < self._share_told else []
        known = set_of(undealt[: rng.randint(0, len(undealt))])
        self.observer = self._tactics.observer(rules, known, rng.random() < SHARE_TO_WIN)
        return None

    def next_choice(self) -> Sequence[Action]:
        """Makes the moves that need no network. Empty at the deal's end."""
        rules = self.rules
        while rules.to_move:
            seat = rules.to_move[0]
            actions = self.observer.actions(seat)
            if len(actions) > 1:
                return actions
            rules.apply(seat, actions[0] if actions else rules.choose(seat))
        return ()

    def new_policy(self, rng: Array, units: int) -> Policy:
        """One that knows nothing yet. A deal is begun to count its features, and then given up."""
        self.deal()
        actions, seat = self.next_choice(), self.rules.to_move[0]
        observation = self.observer.observe(seat)
        move = next(iter(self.observer.candidates(seat, actions)))
        self.rules = None
        return Policy(rng, len(position_features(observation)), len(move_features(observation, move)), units)

    def rewards(self) -> list[float]:
        """What the search makes of the deal for each seat, when it plays to win."""
        rules = self.rules
        payoffs = self.observer.payoffs()
        if not rules.measure.unit:
            return list(payoffs)
        rivals = [
            [payoffs[one] for one in rules.seats if one not in rules.side_of(seat)] for seat in rules.seats
        ]
        return [own - sum(others) / len(others) for own, others in zip(payoffs, rivals, strict=True)]


def _count(lanes: Array) -> Array:
    return np.bitwise_count(lanes).astype(np.float32)


def _columns(rows: Sequence[Sequence[Any]], code: str) -> Array:
    numbers = array(code, list(chain.from_iterable(rows)))  # several times quicker than NumPy's own ways
    return np.frombuffer(numbers, code).reshape(len(rows), -1).T.copy()


def describe(observations: Sequence[Observation], moves: Sequence[Candidate], widths: Array) -> list[Array]:
    """The features of the positions, and those of their moves."""
    situations = _columns([each.situation for each in observations], "q")
    neighbours = _columns([one for each in observations for one in each.neighbours], "q")
    neighbours = neighbours.reshape(len(NOBODY), len(observations), -1).transpose(2, 0, 1)
    standings = _columns([each.standing for each in observations], "f")
    once = Observation(Situation(*situations), neighbours, standings)
    by_move = Observation(Situation(*situations.repeat(widths, 1)), neighbours.repeat(widths, 2), ())
    features = (
        position_features(once, _count),
        move_features(by_move, Candidate(*_columns(moves, "q")), _count),
    )
    return [np.array(columns, np.float32).T for columns in features]


class Round(NamedTuple):
    """One deal at every table."""

    decisions: Decisions
    players: Array  # who made each decision, as a place in `rewards`
    steps: list[slice]  # the decisions that were made together
    rewards: Array  # by table and seat


MOST_SEATS = 8


def play_round(tables: Sequence[Table], policy: Policy, rng: Array, casual_seat: int | None = None) -> Round:
    """With a `casual_seat`, that side plays by rule of thumb, and the others make their favourite moves."""
    for table in tables:
        table.deal()
    playing, parts, players, steps = list(enumerate(tables)), [], [], []
    while True:
        choices = [(number, table, actions) for number, table in playing if (actions := table.next_choice())]
        if not choices:
            break
        playing = [choice[:2] for choice in choices]
        observations, moves = [], []
        for number, table, actions in choices:
            seat, observer = table.rules.to_move[0], table.observer
            observations.append(observer.observe(seat))
            moves += observer.candidates(seat, actions)
            players.append(MOST_SEATS * number + seat)
        widths = np.array([len(actions) for _, _, actions in choices])
        positions, moves = describe(observations, moves, widths)
        chances, starts = policy.chances(positions, moves, widths), widths.cumsum() - widths
        draws = chances / (rng.exponential(size=len(chances)) if casual_seat is None else 1)
        is_drawn = draws == np.maximum.reduceat(draws, starts).repeat(widths)
        rows = np.maximum.reduceat(is_drawn * np.arange(len(draws)), starts)
        for (_, table, actions), pick in zip(choices, (rows - starts).tolist(), strict=True):
            rules, seat = table.rules, table.rules.to_move[0]
            is_casual = casual_seat is not None and casual_seat in rules.side_of(seat)
            rules.apply(seat, rules.choose(seat) if is_casual else actions[pick])
        parts.append(Decisions(positions, moves, widths, rows - starts, chances[rows]))
        steps.append(slice(len(players) - len(choices), len(players)))
    rewards = np.zeros((len(tables), MOST_SEATS), np.float32)
    for row, table in zip(rewards, tables, strict=True):
        row[: table.rules.players] = table.rewards()
    return Round(Decisions(*map(np.concatenate, zip(*parts, strict=True))), np.array(players), steps, rewards)
