"""Turns the figures of the bots' benchmarks into rows of docs/performance.md."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Any, NamedTuple

import engine
from bench.reports import Row

Figures = Mapping[str, Any]

SEED = 2
MOST_MILLISECONDS = 250
HEADINGS = {
    "strength": "Game and players | Casual against random | Sharp against casual | Its ms, mean and p95",
    "rivals": "Rival | Deals | Lead in score | Lead in wins | Ms a move, ours and theirs | Target",
    "open_cards": "Game | Casual throws away | Sharp throws away | Sharp saves",
}


def _is_ahead(game_id: str, lead: float, error: float) -> bool:
    rules = engine.find_game(game_id).rules_class
    is_lower_better = rules.measure.lower_is_better or getattr(rules, "lowest_wins", False)
    return (-lead if is_lower_better else lead) > error


def _against_our_own(game_id: str, players: int, figures: Figures) -> tuple[str, bool]:
    """In words, and whether an interval shows a lead."""
    lead, error = figures["score_lead"], figures["score_lead_error"]
    if players == 1:
        return f"{lead:+.1f} ± {error:.1f} cards", _is_ahead(game_id, lead, error)
    share, share_error = figures["win_share"], figures["win_share_error"]
    even = 1 / len(engine.start(game_id, players, seed=b"").sides)
    text = f"{share:.0%} ± {100 * share_error:.1f}"
    if share - share_error > even:
        return text, True
    return f"{text}; score {lead:+.2f} ± {error:.2f}", _is_ahead(game_id, lead, error)


def strength_rows(found: Mapping[str, Figures]) -> Iterator[Row]:
    """One row for each table at which the sharp bot was measured."""
    tables: dict[tuple[str, int], dict[str, Figures]] = {}
    for name, figures in found.items():
        bot, _, game_id, players = name.split("/")
        tables.setdefault((game_id, int(players)), {})[bot] = figures
    for (game_id, players), bots in sorted(tables.items()):
        cells = []
        for figures in (bots.get("casual"), bots.get("sharp")):
            text, leads = _against_our_own(game_id, players, figures) if figures else ("", True)
            cells.append(text + ("" if leads else ": **not shown**"))
        sharp = bots.get("sharp")
        times = f"{sharp['ms_mean']:.0f}, {sharp['ms_p95']:.0f}" if sharp else ""
        is_quick = not sharp or sharp["ms_p95"] <= MOST_MILLISECONDS
        yield Row(f"{engine.find_game(game_id).name}, {players}", " | ".join(cells), times, is_quick)


def strength(quick: bool) -> Iterator[Row]:
    return strength_rows(import_module("bench.strength").measure(quick))


class Rival(NamedTuple):
    name: str
    game: str
    module: str
    deals: int
    table: str = ""
    # The lead that decides: "score", or "win" where the rival, too, plays whole games.
    decided_by: str = "score"
    seed: int = SEED


RIVALS = (
    Rival("OpenSpiel's ISMCTS, Oh Hell, 7 cards", "oh-hell", "ismcts", 300, "oh-hell-both-told", seed=5),
    Rival("OpenSpiel's ISMCTS, Oh Hell, 17 cards", "oh-hell", "ismcts", 45, "oh-hell-whole-deck", seed=4),
    Rival("OpenSpiel's ISMCTS, Hearts", "hearts", "ismcts", 60, "hearts"),
    Rival("OpenSpiel's ISMCTS, Euchre", "euchre", "euchre", 120),
    Rival("OpenSpiel's simple bot, Gin Rummy", "gin-rummy", "gin", 1000),
    Rival("Rdeep, Schnapsen", "schnapsen", "schnapsen", 110),
    Rival("colver's ISMCTS, Belote", "belote", "belote", 70),
    Rival("The first release, Knock-out Whist", "knockout-whist", "released", 700, "knockout-whist/2", "win"),
    Rival("The first release, Hearts", "hearts", "released", 130, "hearts/4", "win"),
    Rival("The first release, Oh Hell", "oh-hell", "released", 400, "oh-hell/3", "win", seed=4),
)


def rival_row(rival: Rival, figures: Figures) -> Row:
    score, score_error = figures["score_lead"], figures["score_lead_error"]
    wins, wins_error = figures.get("win_lead"), figures.get("win_lead_error")
    cells = [
        f"{figures['deals']:,}",
        f"{score:+.2f} ± {score_error:.2f}",
        "" if wins is None else f"{wins:+.1%} ± {100 * wins_error:.1f}",
        f"{figures['ms_mean']:.1f}, {figures['their_ms_mean']:.1f}",
    ]
    if rival.decided_by == "win":
        return Row(rival.name, " | ".join(cells), "more wins", wins > wins_error)
    return Row(rival.name, " | ".join(cells), "a better score", _is_ahead(rival.game, score, score_error))


def rivals(quick: bool) -> Iterator[Row]:
    for rival in RIVALS:
        measure = import_module(f"bench.rivals.{rival.module}").measure
        yield rival_row(rival, measure(2 if quick else rival.deals, rival.seed, *filter(None, [rival.table])))


def open_cards(quick: bool) -> Iterator[Row]:
    module = import_module("bench.rivals.open_cards")
    for game_id, row in module.measure(2 if quick else module.DEALS, SEED).items():
        casual, sharp, saved = (
            "{mean:.2f} ± {error:.2f}".format(**row[name]) for name in ("casual", "sharp", "saved")
        )
        yield Row(f"{engine.find_game(game_id).name}, {row['deals']} deals", f"{casual} | {sharp}", saved)


def calibration_rows(found: Figures) -> Iterator[Row]:
    for family, row in found["families"].items():
        if "won" in row:
            result = f"given {row['given']}%, won {row['won']}% ± {row['margin']}"
            yield Row(
                f"{family.capitalize()}, {row['positions']:,} positions", result, "within 5", row["met"]
            )


def calibration(quick: bool) -> Iterator[Row]:
    return calibration_rows(import_module("bench.calibration").measure(quick))


SECTIONS: dict[str, Callable[[bool], Iterator[Row]]] = {
    section.__name__: section for section in (strength, rivals, open_cards, calibration)
}
