"""A hint gives one reason that fits, and its figures never argue with it."""

import pickle
import re
from random import Random

import pytest

import engine
from engine.bots.hints import hint
from engine.bots.model import Model
from engine.bots.review import criticise, judge
from engine.bots.sharp import advise
from engine.games.cut import Cut
from engine.games.sevens import Sevens
from engine.reasons.base import Reasons
from engine.reasons.choosing import Comparison
from tests.engine.bots.positions import Setup, played, some_positions, stacked


def with_model(monkeypatch, worths, noise=0.0, **members):
    """Seven moves, of which the casual bot's is `lift-4`. Each is worth 0.5 unless it is given."""

    class Lifts(Model):
        def sample(self, rng):
            self.work += 100
            return rng.random()

        def playout(self, deal, move):
            return worths.get(move, 0.5) + noise * (Random(hash((deal, int(move[-1])))).random() - 0.5)

        def usual_move(self):
            return "lift-4"

    monkeypatch.setattr(Cut, "sharp_model", type("Lifts", (Lifts,), members), raising=False)
    return engine.start("cut", seed=b"").view(0)


def test_a_lead_that_is_only_noise_is_not_shown_as_a_figure(monkeypatch):
    view = with_model(monkeypatch, {"lift-1": 0.1}, noise=1.0, doubt=10.0)
    found = hint(view, 0, effort=0.05)
    figures, first = dict(found.figures), found.advice.estimates[0]
    luckier = [estimate.code for estimate in found.advice.estimates if estimate.value > first.value]
    assert first.code == "lift-4"
    assert luckier
    assert {figures[code] for code in luckier} == {"too close to call"}
    assert re.fullmatch(r"\d+%", figures["lift-1"])


def test_a_close_call_with_no_reason_goes_to_the_usual_move(monkeypatch):
    view = with_model(monkeypatch, {}, noise=1.0)
    pairs = [(advise(view, seed, effort=0.05).best, hint(view, seed, effort=0.05)) for seed in range(10)]
    overruled = [found for best, found in pairs if best != found.advice.best]
    assert overruled
    assert {found.advice.best for found in overruled} == {"lift-4"}


def test_a_better_figure_for_a_move_that_is_never_made_is_not_shown(monkeypatch):
    view = with_model(monkeypatch, {"lift-6": 0.9}, is_worth_trying=lambda self, move: move != "lift-6")
    assert dict(hint(view, 0).figures)["lift-6"] == "ruled out by a rule of thumb"


def test_moves_that_tie_are_equally_good_only_after_enough_deals(monkeypatch):
    view = with_model(monkeypatch, {"lift-1": 0.1})
    found = hint(view, 0)
    assert set(found.equals) == {move.code for move in view.moves} - {"lift-1", "lift-4"}
    assert dict(found.figures)["lift-6"] == "50%, equally good"
    assert hint(view, 0, effort=0.02).equals == ()


def test_a_game_with_no_reasons_gets_one_from_the_search(monkeypatch):
    view = with_model(monkeypatch, {"lift-6": 0.9, "lift-2": 0.7})
    rival = dict(view.moves)["lift-2"]
    assert re.fullmatch(
        rf"It did better than “{rival}” in (\d+) of \1 trial deals, and worse in none\.", hint(view, 0).reason
    )
    assert criticise(view, "lift-1", 0).reason.startswith("It did better than your move in ")


def test_a_model_may_give_its_own_reason(monkeypatch):
    view = with_model(monkeypatch, {"lift-6": 0.9}, reason=lambda self, move: f"{move} is lucky.")
    assert hint(view, 0).reason == criticise(view, "lift-1", 0).reason == "lift-6 is lucky."


def test_a_game_may_add_reasons_and_one_that_every_move_shares_is_passed_over(monkeypatch):
    game = engine.start("sevens", seed=b"1")
    while len(game.legal_moves(game.to_move[0])) < 2:
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    monkeypatch.setattr(Reasons, "by_rules", {})

    class Mine(Reasons[Sevens], rules=Sevens):
        def merits(self, action):
            return ["It is a card.", f"It is {action.code}."]

    view = game.view(game.to_move[0])
    first, second = (move.code for move in view.moves[:2])
    assert Comparison(view, first, [second]).merit() == f"It is {first}."


@pytest.mark.parametrize("setup", [Setup("hearts", 4), Setup("crazy-eights", 2), Setup("golf", 1)], ids=str)
def test_no_figure_beats_the_suggestions(setup):
    for game, seat in some_positions(setup, games=1, every=7):
        view = game.view(seat)
        found = hint(view, 3, effort=0.03)
        assert sorted(found.advice.estimates) == sorted(advise(view, 3, effort=0.03).estimates)
        assert found == pickle.loads(pickle.dumps(found))
        shown = [float(number[0]) for _, text in found.figures if (number := re.match(r"-?[\d.]+", text))]
        assert shown[0] == (min if found.lower_is_better else max)(shown)


WHIST = "AS 2C KS 3C QS 4C 2H 5C 3H 6C 9D 7C 4D 8C 2S"


@pytest.mark.parametrize(
    ("deck", "moves", "move", "worse", "reason"),
    [
        (WHIST, "", "AS", "2H", "No opponent holds a higher trump, so it wins, and may draw one of theirs."),
        (WHIST, "2H", "2C", "8C", "You cannot win this trick, so give up your lowest card."),
        ("AH 2C KS 3C QS 4C 2H 5C 3H 6C 9D 7C 4D 8C 2S", "", "AH", "4D", "It is the highest heart left."),
        (
            "2C 5C KS AC QS 4D 2H 5D 3H 6D 9D 7D 4H 8D 2S",
            "2C",
            "5C",
            "AC",
            "It is the cheapest card that makes sure of the trick.",
        ),
    ],
)
def test_the_reason_for_a_card_is_what_sets_it_apart(deck, moves, move, worse, reason):
    game = played(stacked(Setup("knockout-whist", 2), deck), moves)
    assert Comparison(game.view(game.to_move[0]), move, [worse]).merit() == reason


@pytest.mark.parametrize("card, is_shed", [("9C", True), ("4C", False)])
def test_a_card_is_said_to_be_shed_only_if_it_beats_more_than_the_one_that_is_kept(card, is_shed):
    game = stacked(Setup("oh-hell", 3, "cards=3"), f"AC 3C 2D 2H {card} 3D 3H AS 4D 2S")
    played(game, "bid-1 bid-1 bid-0 AC")
    assert ("sheds a card" in (Comparison(game.view(1), card, ["3C"]).merit() or "")) == is_shed


def test_a_bid_is_not_backed_by_a_mean_that_speaks_for_another():
    view = engine.start("oh-hell", 3, {}, b"look1").view(0)
    assert Comparison(view, "bid-2", ["bid-0"]).merit().startswith("In trial deals, this hand took exactly 2")


def test_a_lead_is_faulted_for_a_suit_that_a_rival_has_shown_to_lack():
    game = played(
        stacked(Setup("knockout-whist", 2), "AH 2C KS 3C QS 4C KH 5C 3H 6C 9D 7C 4D 8C 2S"), "AH 2C"
    )
    assert (
        Comparison(game.view(0), "KS", ["KH"]).fault()
        == "{1} has no hearts and may trump the king of hearts."
    )


def test_a_review_gives_the_mistake_that_judge_finds_and_why():
    game = played(stacked(Setup("snap-the-tail", 2), "2S 2B 3W 3H 4W 4R 5W 5P 6W 6I 1S"), "2S")
    mistake, reason = criticise(game.view(1), "snap-3H", 0, effort=0.5)
    assert mistake == judge(game.view(1), "snap-3H", 0, effort=0.5)
    assert reason == "It matches the tail, where a snap would cost you."
