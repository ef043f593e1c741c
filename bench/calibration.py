"""Whether a hint's chances are honest: of positions given about 70%, how many are won.

    python -m bench.calibration [GAME ...] [--games N] [--seed N] [--deals N] [--follow]

Casual bots play each game, and a few of its decisions are put to a hint. From each, the suggested move is
made in the real deal, and casual bots play on in every seat. With `--follow`, the seat goes on taking hints.
A hint here is the page's own, but stops after `--deals` trial deals, where the page's may go on to hundreds.
"""

import argparse
import itertools
import json
import re
from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from typing import Any, NamedTuple

import engine
from engine.bots.chances import curve_for
from engine.bots.hints import hint
from engine.bots.planning import is_planned
from engine.bots.sharp import Z_95, Advice, has_sharp, model_for
from engine.core.driver import Driver
from engine.core.measures import CHANCE_TO_WIN, Measure
from engine.families.matches import ONE_DEAL
from engine.registry import all_games

# A family's games are shared among its members, so that one with few members is measured as closely.
GAMES_A_FAMILY, QUICK_GAMES_A_FAMILY, HINTS_A_GAME = 900, 10, 4
SEED, MOST_DEALS, MOST_PLAYERS = 4, 80, 4
# In percent, each with its lower end and without its upper.
BANDS = ((0, 20), (20, 40), (40, 60), (60, 80), (80, 101))
ABOUT_70 = BANDS[3]
TOLERANCE = 5
# As the archive groups them.
FAMILIES = {
    "trick-taking": ("knockout-whist", "briscola", "oh-hell", "bridge", "schnapsen"),
    "shedding": ("sevens", "president", "shithead", "durak", "spite-and-malice"),
    "matching": ("crazy-eights", "snap-the-tail"),
    "collecting": ("go-fish",),
    "betting": ("goofspiel",),
}
_CHANCE = re.compile(r"(\d+)%")


class Forecast(NamedTuple):
    given: int  # in percent, as the page shows it
    outcome: float  # 1 for a win, and a part of 1 for one that is shared
    even: float  # the chance that every side has at the start


def start(game_id: str, seed: int, number: int) -> Driver:
    """A match is one deal long. Every other game has the usual players, and the rest any small number."""
    rules, name = engine.find_game(game_id), f"{game_id} {seed} {number}"
    options = {option.key: ONE_DEAL for option in rules.declared_options if ONE_DEAL in option.choices}
    counts = [count for count in rules.player_counts if count <= MOST_PLAYERS]
    game = engine.start(game_id, Random(name).choice(counts) if number % 2 else None, options, name.encode())
    assert isinstance(game, Driver)
    return game


def ask(game: Driver, seat: int, deals: int) -> Advice:
    tried = itertools.count(1)
    return hint(game.view(seat), len(game.history), lambda: next(tried) >= deals).advice


def measure_at(game: Driver, seat: int) -> Measure:
    return model_for(game.view(seat)).measure


def games_with_chances() -> list[str]:
    searched = [
        start(game.id, SEED, 0) for game in all_games() if has_sharp(game.id) and not is_planned(game)
    ]
    measures = {game.id: measure_at(game, game.to_move[0]) for game in searched}
    return [game_id for game_id, own in measures.items() if own.goal or not own.unit]


def decisions(game: Driver) -> Iterator[int]:
    """Plays the game out, and gives how many moves had been made at each real choice."""
    while game.to_move:
        seat = game.to_move[0]
        if len(game.rules.legal(seat)) > 1:
            yield len(game.history)
        game.play(seat, game.rules.choose(seat).code)


def outcome(game: Driver, seat: int, move: str, asked: Measure, follows: int) -> float:
    """What comes of a move, in the terms of the hint's chance. Later hints get `follows` deals, if any."""
    game, mover = game.copy(), seat
    while True:
        if asked != CHANCE_TO_WIN:
            # A game deals again at once, so the end of a deal is seen on a copy of its rules.
            rules = game.rules.copy()
            rules.apply(mover, game.whole_actions(mover)[move])
            while rules.to_move and not follows:
                rules.apply(rules.to_move[0], rules.choose(rules.to_move[0]))
            if not rules.to_move:
                return float(rules.reached_goal(seat) if asked.goal else rules.payoffs()[seat])
        game.play(mover, move)
        if not game.to_move:
            return len(game.rules.side_of(seat)) / len(game.winners) if seat in game.winners else 0.0
        mover = game.to_move[0]
        if follows and mover == seat and len(game.rules.legal(seat)) > 1:
            move = ask(game, seat, follows).best
        else:
            move = game.rules.choose(mover).code


def forecasts(
    game_id: str, seed: int, number: int, deals: int = MOST_DEALS, follow: bool = False
) -> list[Forecast]:
    """From a few decisions of one game, each as likely to be picked as any other."""
    whole, game, found = start(game_id, seed, number), start(game_id, seed, number), []
    asked, choices = measure_at(whole, whole.to_move[0]), list(decisions(whole))
    for at in sorted(Random(f"{seed} {number}").sample(choices, min(HINTS_A_GAME, len(choices)))):
        for seat, move in whole.history[len(game.history) : at]:
            game.play(seat, move)
        seat = game.to_move[0]
        advice, even = ask(game, seat, deals), curve_for(game.view(seat), asked).even
        if chance := _CHANCE.search(advice.estimates[0].text):
            result = outcome(game, seat, advice.best, asked, deals if follow else 0)
            found.append(Forecast(int(chance[1]), result, even))
    return found


def in_band(games: Sequence[Sequence[Forecast]], band: tuple[int, int]) -> dict[str, float]:
    """The margin is half of a 95% interval for won less given, in which a game counts once."""
    picked = [[own for own in game if band[0] <= own.given < band[1]] for game in games]
    picked = [game for game in picked if game]
    count = sum(map(len, picked))
    if len(picked) < 2:
        return {"positions": count}
    given = sum(own.given for game in picked for own in game) / count
    won = 100 * sum(own.outcome for game in picked for own in game) / count
    residuals = [sum(100 * own.outcome - own.given - (won - given) for own in game) for game in picked]
    error = sqrt(sum(own**2 for own in residuals) * len(picked) / (len(picked) - 1)) / count
    return {
        "positions": count,
        "given": round(given, 1),
        "won": round(won, 1),
        "margin": round(Z_95 * error, 1),
    }


def summary(games: Sequence[Sequence[Forecast]]) -> dict[str, Any]:
    about_70 = in_band(games, ABOUT_70)
    is_met = "won" in about_70 and abs(about_70["won"] - about_70["given"]) <= TOLERANCE
    bands = {f"{low}-{min(high, 100)}": in_band(games, (low, high)) for low, high in BANDS}
    return {**about_70, "met": is_met, "bands": bands}


def run(game_ids: Sequence[str], games: int, seed: int, deals: int, follow: bool = False) -> dict[str, Any]:
    """So many games for each family. A game in none of the `FAMILIES` is a family of its own."""
    found: dict[str, list[list[Forecast]]] = {}
    families: dict[str, list[list[Forecast]]] = {}
    for game_id in game_ids:
        family = next((name for name, members in FAMILIES.items() if game_id in members), game_id)
        share = max(2, games // len(FAMILIES.get(family, [game_id])))
        found[game_id] = [forecasts(game_id, seed, number, deals, follow) for number in range(share)]
        families.setdefault(family, []).extend(found[game_id])
    return {
        "families": {name: summary(own) for name, own in families.items()},
        "games": {game_id: summary(own) for game_id, own in found.items()},
    }


def measure(quick: bool) -> dict[str, Any]:
    return run(games_with_chances(), QUICK_GAMES_A_FAMILY if quick else GAMES_A_FAMILY, SEED, MOST_DEALS)


def _in_words(band: dict[str, float]) -> str:
    if "won" not in band:
        return "too few"
    return f"given {band['given']}, won {band['won']} ± {band['margin']}, in {band['positions']} positions"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", nargs="*", help="every game whose hints give a chance, unless some are named")
    parser.add_argument("--games", type=int, default=GAMES_A_FAMILY, help="how many to play of each family")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--deals", type=int, default=MOST_DEALS, help="the most that one hint tries")
    parser.add_argument("--follow", action="store_true", help="the seat takes a hint at each later decision")
    parser.add_argument("--json", action="store_true", help="print every band, as JSON")
    arguments, known = parser.parse_args(), games_with_chances()
    if unknown := [game_id for game_id in arguments.game if game_id not in known]:
        parser.error(f"no hint of {unknown[0]} gives a chance; choose from {', '.join(known)}")
    results = run(arguments.game or known, arguments.games, arguments.seed, arguments.deals, arguments.follow)
    if arguments.json:
        print(json.dumps(results))
        return
    for heading, rows in results.items():
        print(f"Positions given 60% to 79%, by {heading}")
        for name, row in rows.items():
            print(f"  {name:<18} {_in_words(row)}{'' if row['met'] else '  MISSED'}")


if __name__ == "__main__":
    main()
