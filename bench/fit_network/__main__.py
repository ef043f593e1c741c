"""Fits a trick game's network by self-play, and rewrites its module in engine/networks/weights/.

    python -m bench.fit_network GAME [--rounds N] [--resume FILE]

A round is one deal at each of 256 tables. After it, the policy moves toward the choices that did better
than a critic expected (PPO, with generalized advantage estimation). It takes some minutes of one core.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to gain from threads

import argparse
import gc
import pickle
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np

from bench.fit_network.learning import Array, Critic, Policy
from bench.fit_network.self_play import Round, Setup, Table, play_round
from bench.fit_network.weights_module import source
from engine.bots.simulation import tactics_for
from engine.networks import weights
from engine.registry import find_game

TABLES, UNITS, EPOCHS, DECISIONS_A_STEP = 256, 80, 2, 2048
# How much of an advantage is read from later in the deal, and not from the critic's next value.
TRACE = 0.8
# At the first round and at the last.
RATES, CURIOSITIES = (2e-3, 1e-4), (0.04, 0.012)


class Course(NamedTuple):
    rounds: int
    spread: float  # about how far a deal's result varies
    setups: list[Setup]  # one that is listed twice is played twice as often
    share_told: float = 0


def _oh_hell(players: int, cards: int, hands: str = "one") -> Setup:
    return players, {"cards": str(cards), "hands": hands}


COURSES = {
    "hearts": Course(600, 9, [(4, {"to": "100"})] * 7 + [(4, {"to": "100", "pass": "no"})]),
    "oh-hell": Course(
        4000,
        10,
        [_oh_hell(3, 7)] * 14
        + [_oh_hell(4, 7)] * 4
        + [
            _oh_hell(*table)
            for table in ((3, 17), (3, 12), (3, 9), (4, 12), (4, 10), (5, 10), (5, 7), (6, 8))
        ]
        + [_oh_hell(7, 7), _oh_hell(3, 5, "down"), _oh_hell(5, 4, "down")],
    ),
    "knockout-whist": Course(
        900,
        0.15,
        [(players, {"shuffle": "each-round"}) for players in (2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 7)],
        share_told=0.5,  # as they are by a deck that is not shuffled between rounds
    ),
}


def advantages_in(played: Round, values: Array, spread: float) -> Array:
    next_values, traces = (
        played.rewards.ravel() / np.float32(spread),
        np.zeros(played.rewards.size, np.float32),
    )
    advantages = np.empty_like(values)
    for step in reversed(played.steps):
        players = played.players[step]
        advantages[step] = traces[players] = next_values[players] - values[step] + TRACE * traces[players]
        next_values[players] = values[step]
    return advantages


def learn(played: Round, policy: Policy, critic: Critic, spread: float, progress: float, rng: Array) -> None:
    rate, curiosity = (float(np.interp(progress, (0, 1), ends)) for ends in (RATES, CURIOSITIES))
    values = critic.values(played.decisions.positions)
    advantages = advantages_in(played, values, spread)
    scaled = advantages / advantages.std()
    order = np.concatenate([rng.permutation(len(values)) for _ in range(EPOCHS)])
    for numbers in np.array_split(order, max(1, len(order) // DECISIONS_A_STEP)):
        batch = played.decisions.some(numbers)
        policy.learn(batch, scaled[numbers], curiosity, rate)
        critic.learn(batch.positions, (values + advantages)[numbers], rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--resume", type=Path, help="a file of your own in which to keep the learners")
    given = parser.parse_args()
    course, rng, deals = COURSES[given.game], np.random.default_rng(1000), Random(1000)
    rounds, tactics = given.rounds or course.rounds, tactics_for(find_game(given.game).rules_class)
    tables = [Table(given.game, tactics, course.setups, deals, course.share_told) for _ in range(TABLES)]
    policy = tables[0].new_policy(rng, UNITS)
    critic = Critic(rng, len(policy.layers[0]) - 1)
    if given.resume and given.resume.exists():
        policy, critic = pickle.loads(given.resume.read_bytes())
    gc.set_threshold(100_000)  # a round makes many tuples, and few cycles
    for number in range(1, rounds + 1):
        learn(play_round(tables, policy, rng), policy, critic, course.spread, number / rounds, rng)
        if number % (rounds // 5) == 0:
            trials = [play_round(tables, policy, rng, 0).rewards[:, 0] for _ in range(1 + rounds // 150)]
            casual = np.mean(trials)
            print(
                f"Round {number}, {process_time():.0f} s: a casual first seat gets {casual:+.3f}", flush=True
            )
    if given.resume:
        given.resume.write_bytes(pickle.dumps((policy, critic)))
    module = Path(weights.__file__).with_name(given.game.replace("-", "_") + ".py")
    module.write_text(source(given.game, policy), "utf-8")


if __name__ == "__main__":
    main()
