"""The one search that every game shares: a race between moves over the same sampled deals."""

from collections.abc import Callable, Hashable, Sequence
from math import erfc, exp, fsum, inf, pi, sqrt
from operator import sub
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engine.bots.model import Model

ShouldStop = Callable[[], bool]

# What the search itself spends on a playout. It also bounds a model that counts no work.
PLAYOUT_OVERHEAD = 1.0
MOST_DEALS_A_STAGE = 1500
# With fewer, a rare and heavy loss is too often missed.
FEWEST_DEALS_TO_DROP = 60
# Both are in parts of the measure's `material`. A move drops out once knowing its true value would gain
# next to nothing. Moves that have tied so far are taken to differ by a surprise in the next deal.
NEXT_TO_NOTHING, SURPRISE = 0.008, 2.5


class Mean(NamedTuple):
    value: float
    error: float  # one standard error
    samples: int


def mean_of(values: Sequence[float]) -> Mean:
    """
    >>> mean_of([1, 3])
    Mean(value=2.0, error=1.0, samples=2)
    """
    count = len(values)
    mean = fsum(values) / count
    if count < 2:
        return Mean(mean, inf, count)
    squares = fsum([(value - mean) ** 2 for value in values])
    return Mean(mean, sqrt(squares / (count - 1) / count), count)


def hope(lag: float, error: float) -> float:
    """By how much a move that seems to lag is expected to be the better one, counting 0 if it is not.

    >>> round(hope(0, 1), 2), round(hope(3, 1), 4)
    (0.4, 0.0004)
    """
    errors = lag / error
    return error * (exp(-errors * errors / 2) / sqrt(2 * pi) - errors * erfc(errors / sqrt(2)) / 2)


def stand_ins(model: Model[Any], preferred: Sequence[str]) -> dict[str, str]:
    """For each legal move, the one that is searched in its place. An agreement leaves only the preferred."""
    chosen: dict[Hashable, str] = {}
    others = [move.code for move in model.view.moves if move.code not in model.left_out]
    moves = [*preferred, *(() if model.agreement else others)]
    return {move: chosen.setdefault(model.likeness(move), move) for move in moves}


class Race:
    """Every move meets the same deals, so that the luck of a deal cancels out of their differences.

    Results are kept with higher as better. Ties go to the move that was listed first.
    """

    def __init__(
        self, model: Model[Any], moves: Sequence[str], rng: Random, should_stop: ShouldStop | None
    ) -> None:
        self.model = model
        self.rng = rng
        self.should_stop = should_stop
        self.sign = -1 if model.measure.lower_is_better else 1
        self.results: dict[str, list[float]] = {move: [] for move in moves}
        self.running = list(self.results)
        self.stopped = False
        self.is_exact = model.certain or bool(model.solution)

    def run(self, work: float, most_deals: int = MOST_DEALS_A_STAGE) -> None:
        """Play the moves still running on fresh deals: on one at least, however soon it is stopped."""
        model, sign, rng, should_stop = self.model, self.sign, self.rng, self.should_stop
        if model.solution:
            self.results = {move: [sign * model.solution[move]] for move in self.results}
            return
        playout = model.playout
        lanes = [(move, self.results[move].append) for move in self.running]
        limit = model.work + work
        for _ in range(1 if model.certain else most_deals):
            deal = model.sample(rng)
            for move, record in lanes:
                record(sign * playout(deal, move))
            model.work += PLAYOUT_OVERHEAD * len(lanes)
            if should_stop and should_stop():
                self.stopped = True
                break
            if model.work >= limit:
                break

    def halve_down(self, work: float, keep: str) -> None:
        """Successive halving: after each stage the worse half drops out, though `keep` never does.

        A move with no hope drops out sooner, and the race ends once the leader has no rival.
        """
        model = self.model
        limit = model.work + work
        stages = max(1, (len(self.running) - 1).bit_length())
        for stages_left in range(stages, 0, -1):
            half = max(2, (len(self.running) + 1) // 2)
            is_open = self._run_stage((limit - model.work) / stages_left, keep)
            if not is_open or model.work >= limit:
                return
            better_half = self.ranked()[:half]
            self.running = [move for move in self.running if move in better_half or move == keep]

    def _run_stage(self, work: float, keep: str) -> bool:
        """Whether the race is still open after it."""
        model = self.model
        limit, last_deal = model.work + work, len(self.results[keep]) + MOST_DEALS_A_STAGE
        while True:
            self.run(limit - model.work, max(FEWEST_DEALS_TO_DROP, len(self.results[keep]) // 2))
            if self.stopped or self.is_exact or not self._drop_hopeless(keep):
                return False
            if model.work >= limit or len(self.results[keep]) >= last_deal:
                return True

    def _drop_hopeless(self, keep: str) -> bool:
        """Whether the leader still has a rival."""
        if len(self.results[keep]) < FEWEST_DEALS_TO_DROP:
            return True
        leader, *others = self.ranked()
        material = self.model.measure.material
        rivals = []
        for move in others:
            lag = self.lead(leader, over=move)
            error = sqrt(lag.error**2 + (SURPRISE * material / lag.samples) ** 2)
            if hope(lag.value, error) > NEXT_TO_NOTHING * material:
                rivals.append(move)
        self.running = [move for move in self.running if move in (leader, keep, *rivals)]
        return bool(rivals)

    def ranked(self) -> list[str]:
        # Rounded, so that the order of additions cannot break a tie.
        return sorted(self.running, key=lambda move: -round(fsum(self.results[move]), 9))

    def choice(self, usual: str) -> str:
        model = self.model
        moves = filter(model.is_worth_trying, self.ranked())
        best = max(moves, key=lambda move: round(fmean(self.results[move]) - model.handicap(move), 9))
        lead = self.lead(best, over=usual)
        return best if lead.value - model.handicap(best) > model.doubt * lead.error else usual

    def mean(self, move: str) -> Mean:
        return self._mean_of(self.results[move])

    def lead(self, move: str, over: str) -> Mean:
        """How much better one move did than another, on the deals that both met."""
        return self._mean_of(list(map(sub, self.results[move], self.results[over])))

    def _mean_of(self, values: Sequence[float]) -> Mean:
        mean = mean_of(values)
        return mean._replace(error=0.0) if self.is_exact else mean
