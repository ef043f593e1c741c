import random

import pytest

import engine
from engine import IllegalMove, find_game
from engine.bots.sharp import advise
from engine.cards import FRENCH
from engine.core.starts import Start
from engine.policies.holdem import WORTH_A_RAISE, hand_worth
from tests.engine.stacking import codes, facts, legal, play, refusal, stacked, story
from tests.support.depth import by_depth

THREE = ["AS AH", "KS KH", "QS QH"]
BLANKS = "2C 7D 9C 3D 4H"


def holdem(hands=THREE, board=BLANKS, **options):
    return stacked("holdem", hands, board, **{"to": "one-deal", **options})


def with_stacks(stacks, hands=THREE, board=BLANKS, deal=10):
    """A deal of ten at no limit, which the last seat deals."""
    start = Start(deal, (), (*[stack - 100 for stack in stacks], *[0] * len(stacks), 0))
    options = {"to": "10-deals", "limit": "none"}
    return find_game("holdem")(len(stacks), options, b"", holdem(hands, board).stacked, start)


def chips(game):
    return [100 + score for score in game.scores]


def test_the_big_blind_may_raise_and_bets_double_on_the_turn():
    game = holdem()
    assert game.to_move == (2,) and legal(game) == codes("call raise-4 fold")
    assert legal(play(game, "call call")) == codes("check raise-4")
    assert legal(play(game, "check")) == codes("check bet-2") and game.to_move == (0,)
    assert legal(play(game, "check check check")) == codes("check bet-4")
    play(game, "bet-4 call fold check check")
    assert game.scores == (8, -6, -2)
    assert "queen" not in story(game), "a folded hand is never shown"


def test_with_two_the_dealer_has_the_small_blind_and_speaks_last_after_the_flop():
    game = holdem(THREE[:2])
    assert game.to_move == (1,) and game.label(1, "call") == "Call 1"
    assert play(game, "call check").to_move == (0,)


def test_a_round_is_capped():
    game = play(holdem(), "raise-4 raise-6 raise-8")
    assert legal(game) == codes("call fold")
    assert "three raises" in refusal(game, "raise-10")
    assert "cannot check" in refusal(game, "check")


def test_the_last_one_in_shows_nothing():
    game = play(holdem(), "raise-4 fold fold")
    assert game.scores == (-1, -2, 3) and "showed" not in story(game)


def test_side_pots():
    game = play(with_stacks([10, 40, 250]), "raise-250 call")
    assert facts(game)["Side pots"] == "of the pot so far, Ann can win only 22 and Bo can win only 52"
    play(game, "call")
    assert chips(game) == [30, 60, 210]
    assert "Ann won the main pot of 30 chips" in story(game) and "Bo won a side pot of 60" in story(game)


def test_a_short_all_in_does_not_reopen_the_betting():
    game = play(with_stacks([13, 100, 187]), "raise-10 raise-13")
    assert "raise-21" in legal(game) and "raise-20" not in legal(game)
    assert legal(play(game, "call")) == codes("call fold")


def test_a_short_big_blind_must_be_called_in_full():
    game = with_stacks([150, 1, 149])
    assert game.label(2, "call") == "Call 2"
    assert chips(play(game, "fold")) == [151, 0, 149]


def test_a_split_pot_and_its_odd_chip():
    game = play(holdem(board="5C 6D 7C 8D 9H"), "call fold" + " check" * 7)
    assert game.scores == (-1, 1, 0) and "Bo and Cy split the pot of 5 chips" in story(game)


def test_a_side_card_decides():
    game = play(holdem(["AS KH", "AH QS"], "AC 7D 9C 3D 4H"), "call" + " check" * 7)
    assert game.winners == (0,) and "a pair of aces, and better cards beside" in story(game)


def test_a_player_with_no_chips_is_dealt_out():
    game = play(with_stacks([150, 140, 10], deal=5), "raise-10 call fold")
    assert game.view(None).hand_sizes == (2, 2, 0) and game.view(None).standings[2] == "out"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("All in!", "raise-100"),
        ("17", "raise-17"),
        ("bet 17", "raise-17"),
        ("pot", "raise-7"),
        ("see", "call"),
    ],
)
def test_typed_bets(text, code):
    assert holdem(limit="none").read(2, text) == [code]


def test_a_fixed_raise_needs_no_number_and_a_wrong_one_is_explained():
    assert holdem().read(2, "raise") == ["raise-4"]
    with pytest.raises(IllegalMove, match="from 4 to 100"):
        holdem(limit="none").read(2, "raise to 3")


def test_a_page_and_a_hint_have_the_usual_sizes():
    view = holdem(limit="none").view(2)
    usual = codes("call fold raise-4 raise-7 raise-12 raise-100")
    assert {move.code for move in view.offered} == usual
    assert {estimate.code for estimate in advise(view, 0, effort=0.02).estimates} == usual
    assert facts(holdem())["Chips"] == "worth nothing"


def test_the_same_cards_are_sometimes_bluffed_and_sometimes_not():
    deck = holdem(["7S 2H", "KS KH"], "AC QD 9C").stacked
    games = [play(engine.start("holdem", 2, {}, b"%d" % seed, deck), "call check") for seed in range(60)]
    moves = [game.casual(game.view(0)) for game in games]
    assert 3 <= moves.count("bet-2") <= 20
    assert moves == [game.casual(game.view(0)) for game in games]


def test_no_chip_is_lost_among_very_short_stacks():
    rng = random.Random(0)
    for _ in range(by_depth(40, 2000)):
        stacks = [rng.randint(1, 5) for _ in range(2)]
        stacks.insert(rng.randrange(3), 300 - sum(stacks))
        game = with_stacks(stacks)
        while game.to_move:
            play(game, rng.choice(game.view(game.to_move[0]).offered).code)
        assert sum(chips(game)) == 300 and min(chips(game)) >= 0


def test_a_bot_does_not_end_a_single_deal_before_the_big_blind_has_spoken():
    hands = ["KS KH", "3S 2H"]
    single, match = holdem(hands), holdem(hands, to="20-deals")
    assert (single.casual(single.view(1)), match.casual(match.view(1))) == ("call", "fold")


@pytest.mark.parametrize(
    "hole, board, is_worth_a_bet",
    [
        ("AS KS", "AH 9D 7C 2H 4S", True),
        ("AS KS", "AH 9H 7H 2H 4S", False),
        ("AS KH", "AH 9H 7H 2H 4S", True),
        ("AS KS", "AH 9D 8C 7H 6S", False),
        ("AS 10S", "AH 9D 8C 7H 6S", True),
    ],
)
def test_top_pair_is_not_bet_where_one_card_makes_a_flush_or_a_straight(hole, board, is_worth_a_bet):
    worth = hand_worth(FRENCH.set_of(hole), FRENCH.set_of(board))
    assert (worth >= WORTH_A_RAISE) == is_worth_a_bet
