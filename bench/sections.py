"""Measures the sections of docs/performance.md, each in a process of its own."""

import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from multiprocessing import get_context
from time import monotonic
from typing import NamedTuple

from bench import bot_reports, reports
from bench.reports import Row

HEADING = "Measure | Result | Target"
SECTIONS = reports.SECTIONS | bot_reports.SECTIONS
# These count, or take their own CPU time, so they can run side by side. The rest need an idle machine.
SHARING = (
    "soundness",
    "oracles",
    "memory",
    "patience",
    "visits",
    "finding",
    "strength",
    "rivals",
    "calibration",
    "open_cards",
)


class Outcome(NamedTuple):
    section: str
    table: str | None  # none if the section failed
    minutes: float


def line(row: Row) -> str:
    """
    >>> line(Row("A page", "3×", "at most 2×", met=False))
    '| A page | 3× | at most 2×: **missed** |'
    """
    return f"| {row.measure} | {row.result} | {row.target}{': **missed**' if row.met is False else ''} |"


def table(section: str, quick: bool) -> str:
    heading = bot_reports.HEADINGS.get(section, HEADING)
    lines = [f"| {heading} |", "|" + "---|" * (heading.count("|") + 1)]
    for row in SECTIONS[section](quick):
        lines.append(line(row))
        print(section, lines[-1], flush=True)
    return "\n".join(lines) + "\n"


def _measure_apart(section: str, quick: bool) -> Outcome:
    """One section's failure, even a crash in a rival's C++, costs no other its hours."""
    began, text = monotonic(), None
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        try:
            text = process.submit(table, section, quick).result()
        except Exception:
            traceback.print_exc(file=sys.stderr)
    return Outcome(section, text, (monotonic() - began) / 60)


def _side_by_side(sections: Iterable[str], quick: bool, jobs: int) -> Iterator[Outcome]:
    pool = ThreadPoolExecutor(jobs)
    try:
        for done in as_completed([pool.submit(_measure_apart, section, quick) for section in sections]):
            yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def measure(sections: Sequence[str], quick: bool, jobs: int) -> Iterator[Outcome]:
    yield from _side_by_side([section for section in SHARING if section in sections], quick, jobs)
    yield from (_measure_apart(section, quick) for section in sections if section not in SHARING)
