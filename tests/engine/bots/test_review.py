"""A review flags blunders, and never noise."""

import pickle
from random import Random

import pytest

import engine
from engine.bots.model import Model
from engine.bots.review import judge
from engine.games.cut import Cut
from engine.tactics.hint_curves import CURVES
from tests.engine.bots.positions import Setup, played, stacked

EFFORT = 0.2


def whist_with_the_lead():
    return stacked(Setup("knockout-whist", 2), "AS 2C KS 3C QS 4C 2H 5C 3H 6C 9D 7C 4D 8C 2S").view(0)


def test_a_hopeless_bid_is_flagged_with_its_cost():
    view = stacked(Setup("oh-hell", 3, "cards=2"), "AS 2C 3C KS 2D 3D 2S").view(0)
    mistake = judge(view, "bid-0", 0, effort=EFFORT)
    assert mistake == ("bid-2", 10, "about 10.0 points on average")
    assert pickle.loads(pickle.dumps(mistake)) == mistake
    assert judge(view, "bid-2", 0, effort=EFFORT) is None


def test_a_needless_snap_is_flagged_as_a_loss_of_chance():
    game = played(stacked(Setup("snap-the-tail", 2), "2S 2B 3W 3H 4W 4R 5W 5P 6W 6I 1S"), "2S")
    mistake = judge(game.view(1), "snap-3H", 0, effort=0.5)
    assert mistake.better == "2B"
    assert mistake.text == f"about {mistake.cost * 100:.0f} points of chance to win the game"


@pytest.mark.parametrize("card", ["AS", "KS", "QS"])
def test_touching_cards_are_never_better_than_each_other(card):
    for seed in range(3):
        mistake = judge(whist_with_the_lead(), card, seed, effort=EFFORT)
        assert mistake is None or mistake.better not in ("AS", "KS", "QS")


def test_a_suit_is_no_better_than_its_twin():
    view = stacked(Setup("knockout-whist", 2), "AS 2C AH 3C 9S 4C 9H 5C 4S 6C 4H 7C 2D 8C 9C").view(0)
    for card, twin in (("4S", "4H"), ("4H", "4S"), ("AS", "AH")):
        verdicts = [judge(view, card, seed, effort=EFFORT) for seed in range(4)]
        assert twin not in [mistake.better for mistake in verdicts if mistake]


def with_model(monkeypatch, edge):
    """Seven moves that win half the time at random, but for one with an edge."""

    class CoinTosses(Model):
        def sample(self, rng):
            self.work += 100
            return rng.random()

        def playout(self, deal, move):
            return float(Random(hash((deal, int(move[-1])))).random() < 0.5 + edge * (move == "lift-6"))

    monkeypatch.setattr(Cut, "sharp_model", CoinTosses, raising=False)
    return engine.start("cut", seed=b"").view(0)


def test_the_luckiest_of_many_equal_moves_is_not_called_better(monkeypatch):
    view = with_model(monkeypatch, edge=0)
    assert not any(judge(view, "lift-1", seed, effort=0.1) for seed in range(100))


def test_a_real_edge_is_found_through_the_same_noise(monkeypatch):
    mistake = judge(with_model(monkeypatch, edge=0.3), "lift-1", 0)
    assert mistake.better == "lift-6"
    assert mistake.cost == pytest.approx(0.3, abs=0.07)


def test_a_loss_of_chance_is_as_cautious_as_the_games_hints(monkeypatch):
    monkeypatch.setitem(CURVES, "cut", (0.5, 0.0))
    mistake = judge(with_model(monkeypatch, edge=0.3), "lift-1", 0)
    assert mistake.cost == pytest.approx(2 / 3 - 1 / 2, abs=0.05)
    monkeypatch.setitem(CURVES, "cut", (0.05, 0.0))
    assert judge(with_model(monkeypatch, edge=0.3), "lift-1", 0) is None


def test_a_review_that_is_cut_short_accuses_nobody():
    view = stacked(Setup("oh-hell", 3, "cards=2"), "AS 2C 3C KS 2D 3D 2S").view(0)
    assert judge(view, "bid-0", 0, lambda: True) is None


def test_an_illegal_move_is_refused():
    with pytest.raises(ValueError, match="not a legal move"):
        judge(whist_with_the_lead(), "AC", 0)
