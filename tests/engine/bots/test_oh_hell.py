"""What the Oh Hell tactics add to the search: its fitted rule, its reading of bids, and its aim."""

from random import Random
from statistics import fmean

import pytest

from engine.bots.sharp import model_for
from engine.core.bookmarks import Bookmarks
from engine.tactics.oh_hell import OhHellObserver, OhHellTactics
from engine.tactics.oh_hell_policy import GRADES, MOODS, PLACES, STAGES
from engine.tactics.oh_hell_table import LIKINGS
from tests.engine.bots.positions import Setup, played, stacked


def test_the_table_has_the_shape_that_the_policy_reads():
    assert len(LIKINGS) == len(PLACES) * STAGES * MOODS
    assert {len(set(row)) for row in LIKINGS} == {2 * GRADES}


@pytest.mark.parametrize("to_win", [False, True])
def test_a_higher_bid_is_dealt_more_trumps(to_win):
    def trumps_held(bid):
        model, rng = model_for(played(Setup("oh-hell", 3).start(0), f"bid-{bid}").view(1)), Random(0)
        model.to_win = to_win
        trumps = model.rules.ranking.trump_cards
        return fmean((model.sample(rng).cards[0] & trumps).bit_count() for _ in range(300))

    assert trumps_held(0) + 0.5 < trumps_held(2) < trumps_held(4) - 0.5


def value_of_bidding_two(options, to_win):
    game = stacked(Setup("oh-hell", 3, f"cards=2 {options}"), "AS 2C 3C KS 2D 3D 2S")
    return model_for(game.view(0), to_win=to_win).playout(Bookmarks(game.rules.copy()).mark(), "bid-2")


def test_the_bot_counts_the_others_points_and_a_hint_does_not():
    assert value_of_bidding_two("hands=down", to_win=False) == 12
    # The second seat makes its bid of none, and the dealer is barred from that bid.
    assert value_of_bidding_two("hands=down", to_win=True) == 12 - (10 + 0) / 2


def test_in_the_last_hand_the_bot_also_counts_winning_the_game():
    assert value_of_bidding_two("hands=one", to_win=False) == 12
    assert value_of_bidding_two("hands=one", to_win=True) == 12 - (10 + 0) / 2 + OhHellTactics.worth_of_a_win


@pytest.mark.parametrize(
    "options, to_win, bonus", [("", True, 20 / 3), ("", False, 0), ("hands=down", True, 0)]
)
def test_the_network_is_fitted_to_win_only_a_game_of_one_hand(options, to_win, bonus):
    game = stacked(Setup("oh-hell", 3, f"cards=2 {options}"), "AS 2C 3C KS 2D 3D 2S")
    rules = played(game, "bid-2 bid-0 bid-1").rules
    while rules.to_move:
        rules.apply(rules.to_move[0], rules.choose(rules.to_move[0]))
    assert OhHellObserver(rules, to_win=to_win).payoffs() == pytest.approx([12 + bonus, 10, 0])


def test_the_network_is_told_whether_it_plays_or_hints():
    view = Setup("oh-hell", 3).start(0).view(0)
    assert model_for(view, to_win=True).tactics.chances != model_for(view).tactics.chances
