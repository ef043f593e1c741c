"""Whether a move was a mistake, judged only on what its player could see."""

from random import Random
from typing import NamedTuple

from engine.bots.chances import curve_for
from engine.bots.hints import reason_from_search
from engine.bots.planning import plans_ahead
from engine.bots.search import Race, ShouldStop, stand_ins
from engine.bots.sharp import has_sharp, model_for
from engine.core.steps import is_step_code
from engine.reasons.choosing import Comparison
from engine.view import View

WORK_TO_FIND = 40_000
WORK_TO_CONFIRM = 60_000
# One-sided, this passes noise once in 2,000 decisions: about one review in fifty of a long game.
STANDARD_ERRORS = 3.3
# With fewer deals than this, the standard error is itself too rough to trust.
FEWEST_DEALS = 30


class Mistake(NamedTuple):
    better: str
    cost: float  # above zero, in the game's own measure
    text: str


class Criticism(NamedTuple):
    mistake: Mistake
    reason: str  # why the other move is better, with seats as marks for `with_names`


def judge(
    view: View, played: str, seed: int, should_stop: ShouldStop | None = None, *, effort: float = 1.0
) -> Mistake | None:
    """The mistake in a move, if there is one that is both real and large enough to matter."""
    found = _convict(view, played, seed, should_stop, effort)
    return found and found[0]


def criticise(
    view: View, played: str, seed: int, should_stop: ShouldStop | None = None, *, effort: float = 1.0
) -> Criticism | None:
    """What `judge` finds, with a reason."""
    if not (found := _convict(view, played, seed, should_stop, effort)):
        return None
    mistake, trial = found
    comparison = Comparison(view, mistake.better, [played])
    reason = (
        trial.model.reason(mistake.better)
        or comparison.merit()
        or comparison.fault()
        or reason_from_search(trial, mistake.better, played, "your move")
    )
    return Criticism(mistake, reason)


def _convict(
    view: View, played: str, seed: int, should_stop: ShouldStop | None, effort: float
) -> tuple[Mistake, Race] | None:
    offered = [move.code for move in view.moves]
    if played not in offered or is_step_code(played):
        if any(map(is_step_code, offered)):
            return None  # a step decides nothing, and a typed move of several cards may be on no list
        raise ValueError(f"“{played[:30]}” is not a legal move in this view.")
    if len(view.moves) == 1 or not has_sharp(view.game, view.rules_version) or plans_ahead(view):
        return None
    model, rng = model_for(view), Random(seed)
    if model.agreement:
        return None  # a search cannot tell what the partner would make of another move
    moves = stand_ins(model, [played, model.usual_move()]).values()
    search = Race(
        model, [move for move in moves if move == played or model.is_worth_trying(move)], rng, should_stop
    )
    if len(search.running) == 1:
        return None
    search.halve_down(WORK_TO_FIND * effort, keep=played)
    better = search.ranked()[0]
    if search.stopped or search.lead(better, over=played).value < model.measure.material / 2:
        return None

    # The best of many moves looks better than it is, so only fresh deals may convict.
    trial = Race(model, [played, better], rng, should_stop)
    trial.run(WORK_TO_CONFIRM * effort)
    cost = trial.lead(better, over=played)
    # Known hands that are too many to solve give a single line of play, which proves nothing.
    if cost.samples < FEWEST_DEALS and not (model.solution and model.is_proved):
        return None
    if cost.value < max(model.measure.material, STANDARD_ERRORS * cost.error):
        return None
    shown = cost.value if model.measure.unit or trial.is_exact else _loss_of_chance(trial, better, played)
    if shown < model.measure.material:
        return None
    return Mistake(better, shown, model.measure.cost_text(shown)), trial


def _loss_of_chance(trial: Race, better: str, played: str) -> float:
    """The gap between the two chances as a hint would show them."""
    curve = curve_for(trial.model.view, trial.model.measure)
    return curve.chance(trial.mean(better).value) - curve.chance(trial.mean(played).value)
