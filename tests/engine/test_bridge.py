import random

import pytest

import engine
from engine import MoveError
from engine.bots.review import judge
from engine.bots.sharp import advise, model_for, sharp_move
from engine.cards import FRENCH, set_of
from engine.families.bridge import scoring
from engine.families.bridge.auction import BID, Auction
from engine.families.bridge.cardplay import _declarers_lead
from engine.families.bridge.meanings import Holding, high_card_points
from engine.families.bridge.system import understood
from engine.link import Position
from tests.engine.stacking import adjusted, codes, facts, legal, play, refusal, run_of, stacked, story

# Seat 3 deals, and calls first.
ONE_SUIT_EACH = [run_of(suit) for suit in "SHDC"]
MIXED = [
    "AS KS QS 9S 5S 3S AH 8H 2H 5D QC 10C 6C",
    "8S 2S QH JH 10H AD JD 9D 8D 2D AC 9C 4C",
    "JS 6S 4S KH 6H 5H KD QD 7D 4D 7C 5C 3C",
    "10S 7S 9H 7H 4H 3H 10D 6D 3D KC JC 8C 2C",
]
ALL_PASS = "pass pass pass"
FOUR_SPADES = f"pass bid-1-S pass bid-4-S {ALL_PASS}"


def deal(hands=MIXED, moves="", **options):
    return play(stacked("bridge", hands, **options), moves)


def play_out(game):
    number = game.rules.deal_number
    while game.to_move and game.rules.deal_number == number:
        play(game, game.legal_moves(game.to_move[0])[0])
    return game


def all_thirteen(game, level):
    """Seat 0 bids spades, and takes every trick."""
    while game.to_move != (0,):
        play(game, "pass")
    for hand, suit in zip(game.rules.hands, "SHDC", strict=True):
        hand.cards = FRENCH.set_of(suit)
        hand.order[:] = FRENCH.listed[hand.cards]
    return play_out(play(game, f"bid-{level}-S {ALL_PASS}")).view(None).score_sheet[-1].points[:2]


def cards(text):
    """Spades, hearts, diamonds and clubs, with full stops between."""
    suits = zip("SHDC", text.split("."), strict=True)
    return set_of(FRENCH[rank.replace("T", "10") + suit] for suit, ranks in suits for rank in ranks)


def test_a_bid_must_be_higher_and_a_pass_puts_nobody_out():
    game = deal(moves="pass bid-1-H pass pass")
    assert {"bid-1-S", "bid-1-NT", "bid-2-C", "double"} <= legal(game)
    assert refusal(game, "bid-1-D").startswith("A bid must be higher than 1 heart.")
    assert refusal(game, "bid-8-S").startswith("Bids run from 1 to 7")
    assert refusal(game, "2C") == "No card is played until the bidding is over."


def test_doubles_and_redoubles():
    assert "opponent's" in refusal(deal(), "double")
    assert "opponent's" in refusal(deal(moves="bid-1-C pass"), "double")
    assert "has doubled your side's bid" in refusal(deal(moves="bid-1-C double pass"), "redouble")
    assert refusal(deal(moves="bid-1-C double pass"), "double") == "The bid of 1 club is already doubled."
    redoubled = deal(moves=f"bid-1-C double pass pass redouble {ALL_PASS}")
    assert facts(redoubled)["Contract"] == "1 club redoubled by Di, needing 7 tricks"
    assert facts(deal(moves=f"bid-1-C double bid-2-C {ALL_PASS}"))["Contract"].startswith("2 clubs by Di")


def test_the_declarer_is_the_first_of_the_side_to_name_the_suit():
    game = deal(moves=f"bid-1-S bid-2-H pass bid-2-S pass bid-4-S {ALL_PASS}")
    assert game.view(None).standings == ("dummy", "defending", "declarer", "defending")
    assert game.to_move == (3,)


def test_dummy_is_laid_open_after_the_lead_and_played_by_the_declarer():
    game = deal(moves=FOUR_SPADES)
    assert not game.view(1).piles and game.may_stand_in_for(2) is None
    play(game, "QH")
    assert {str(card) for pile in game.view(None).piles[1:] for card in pile.cards} == codes(MIXED[2])
    assert game.to_move == (0,) and legal(game) == codes("KH 6H 5H")
    assert [game.may_stand_in_for(seat) for seat in range(4)] == [None, None, 0, None]
    assert refusal(game, "AH") == "The ace of hearts is in your own hand, and it is dummy's turn."
    assert refusal(game, "JS") == "Dummy must follow hearts: it holds the 5, the 6 and the king."
    assert refusal(game, "AD") == "Dummy does not hold the ace of diamonds."
    assert "is dummy's" in refusal(play(game, "KH 3H"), "5H")
    play(game, "2H")
    assert game.to_move == (0,) and legal(game) == codes(MIXED[2]) - {"KH"}
    assert story(game).endswith("Ann played the two of hearts. Dummy took the trick.")


@pytest.mark.parametrize(
    ("moves", "text", "move"),
    [
        ("", "1nt", "bid-1-NT"),
        ("", "One No Trump", "bid-1-NT"),
        ("", "bid 1 heart", "bid-1-H"),
        ("", "2♠", "bid-2-S"),
        ("", "no bid", "pass"),
        ("bid-1-C", "X", "double"),
        ("bid-1-C", "double for takeout", "double"),
        ("bid-1-C double", "xx", "redouble"),
        ("bid-1-C double", "re-double", "redouble"),
        (f"{FOUR_SPADES} QH", "king", "KH"),
        (f"{FOUR_SPADES} QH", "dummy's 6h", "6H"),
        (f"{FOUR_SPADES} QH", "low", "5H"),
        (f"{FOUR_SPADES} QH KH 3H 2H", "a small diamond from dummy", "4D"),
        (f"{FOUR_SPADES} QH KH 3H 2H", "top club", "7C"),
    ],
)
def test_typed_moves(moves, text, move):
    game = deal(moves=moves)
    assert game.read(game.to_move[0], text) == [move]


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ("", "1"),
        ("", "1h 2s"),
        ("bid-1-C", "double 2h"),
        (FOUR_SPADES, "double"),
        (FOUR_SPADES, "low"),
        (f"{FOUR_SPADES} QH", "small spade"),
        (f"{FOUR_SPADES} QH 5H 3H", "dummy's ace"),
    ],
)
def test_nothing_typed_is_dropped(moves, text):
    game = deal(moves=moves)
    with pytest.raises(MoveError):
        game.read(game.to_move[0], text)


def test_a_made_contract_is_spelt_out():
    game = play_out(deal(ONE_SUIT_EACH, f"pass bid-6-S double {ALL_PASS}", to="one-deal"))
    assert game.scores == (1310, 0, 1310, 0) and game.winners == (0, 2)
    earned = (
        "360 for the tricks bid, 100 for 1 overtrick, 50 for making it doubled, 500 for a small slam and 300"
    )
    assert f"Ann made 6 spades doubled, with 13 tricks. Ann and Cy earned {earned} for game." in story(game)


@pytest.mark.parametrize(
    ("doubling", "is_vulnerable", "points"),
    [
        (1, False, [50, 100, 200]),
        (2, False, [100, 300, 800]),
        (2, True, [200, 500, 1100]),
        (4, True, [400, 1000, 2200]),
    ],
)
def test_penalties_for_one_two_and_four_down(doubling, is_vulnerable, points):
    assert [scoring.penalty(doubling, down, is_vulnerable).points for down in (1, 2, 4)] == points


def test_honours():
    spades = FRENCH.suit_by_code["S"]
    cases = [
        ("AKQJT...", spades),
        ("AKJT...", spades),
        ("AKQ.A.A.A", spades),
        ("A.A.A.A", None),
        ("AKQJT...", None),
    ]
    scores = [sum(item.points for item in scoring.honours(cards(hand), trumps)) for hand, trumps in cases]
    assert scores == [150, 100, 0, 150, 0]
    # A defender's count as well.
    game = play_out(deal(ONE_SUIT_EACH, f"pass bid-1-H {ALL_PASS}", to="one-deal", honours="yes"))
    assert game.scores[:2] == (0, 7 * 50 + 150)


def test_chicago_has_four_deals_with_their_own_vulnerability():
    game, vulnerable, scores = deal(), [], []
    while game.to_move:
        vulnerable.append(facts(game)["Vulnerable"])
        scores.append(all_thirteen(game, 4)[0])
    assert vulnerable == ["neither side", "Ann and Cy", "Bo and Di", "both sides"]
    assert scores == [510, 710, 510, 710]


def test_part_scores_add_up_only_where_they_carry():
    alone, carried = deal(), deal(part_scores="carry")
    assert [all_thirteen(alone, 2)[0] for _ in range(2)] == [260, 260]
    assert [all_thirteen(carried, 2)[0] for _ in range(2)] == [210, 210 + 500]
    assert [all_thirteen(carried, 1)[0] for _ in range(2)] == [210, 210 + 100]


def test_a_rubber_goes_to_the_second_game():
    game = adjusted(deal(to="rubber", honours="no"), part_scores=[0, 60, 0, 60])
    assert all_thirteen(game, 4) == (210, 0)
    assert facts(game)["Vulnerable"] == "Ann and Cy" and "Towards game" not in facts(game)
    level = adjusted(game.copy(), games=[1, 1, 1, 1])
    assert all_thirteen(game, 4) == (210 + 700, 0) and game.winners == (0, 2)
    assert all_thirteen(level, 4) == (210 + 500, 0)


def test_an_unfinished_rubber_is_stopped_and_scored():
    game = adjusted(deal(to="rubber"), counted_deals=23, games=[1, 0, 1, 0], part_scores=[0, 40, 0, 40])
    assert play(game, f"pass {ALL_PASS}").scores == (300, 100, 300, 100) and game.winners == (0, 2)


@pytest.mark.parametrize(("length", "deals"), [("one-deal", 1), ("4-deals", 12), ("rubber", 24)])
def test_players_who_always_pass_come_to_an_end(length, deals):
    position = Position(engine.start("bridge", 4, {"to": length}, b"pass"), 0)
    for _ in range(4 * deals):
        position = Position.read(position.state)
        position.play(position.game.to_move[0], "pass")
    assert position.game.winners == (0, 1, 2, 3)


def test_a_deal_that_is_thrown_in_is_dealt_again_by_the_same_player():
    game = deal(moves=f"pass {ALL_PASS}")
    assert game.to_move == (3,) and facts(game)["Score"].endswith("deal 1 of 4")


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        ("", "AQ73.K92.J84.953", "pass"),
        ("", "AQ732.K9.KJ84.95", "bid-1-S"),
        ("", "AQ73.K92.KJ4.953", "bid-1-C"),
        ("", "AQ73.K92.KJ4.K53", "bid-1-NT"),
        ("", "AKQ73.AK92.AK4.5", "bid-2-S"),
        ("", "KQJ9732.92.J84.9", "bid-3-S"),
        ("1S pass", "973.Q92.J842.953", "pass"),
        ("1S pass", "973.K92.A842.953", "bid-2-S"),
        ("1S pass", "973.KQ92.AQ842.9", "bid-4-S"),
        ("1S pass", "97.K92.A842.9532", "bid-1-NT"),
        ("1D pass", "K973.K972.A8.953", "bid-1-H"),
        ("1NT pass", "KQ973.K92.A84.95", "bid-3-S"),
        ("1NT pass 3S pass", "A2.AQ83.KJ53.Q82", "bid-3-NT"),
        ("1NT pass 3S pass", "A82.AQ83.KJ53.Q8", "bid-4-S"),
        ("1NT pass 2NT pass", "A82.AQ83.KJ53.J8", "pass"),
        ("1NT pass 2NT pass", "A82.AQ83.KJ53.K8", "bid-3-NT"),
        ("1NT pass", "AQ3.KJ2.AQ84.K53", "bid-6-NT"),
        ("1H", "AQ732.92.K84.953", "bid-1-S"),
        ("1H", "AQ73.2.KJ84.K953", "double"),
        ("1H double pass", "9732.982.854.953", "bid-1-S"),
    ],
)
def test_the_system_is_as_the_rules_page_gives_it(calls, hand, call):
    auction = Auction(0)
    for said in calls.split():
        code = said if said.islower() else f"bid-{said[0]}-{said[1:]}"
        auction = auction.after(next(own for own in auction.legal() if own.code == code))
    assert understood(auction).choose(cards(hand)).code == call


def test_each_call_says_what_it_would_mean():
    labels = dict(deal(moves="pass bid-1-S pass").view(2).moves)
    assert labels["bid-2-S"] == "Bid 2 spades: 6-10 points, 3+ spades"
    assert labels["bid-2-C"] == "Bid 2 clubs: 11+ points, 4+ clubs, forcing"
    assert labels["bid-5-C"].endswith("outside the system")


def test_a_bot_holds_what_its_bid_is_said_to_show():
    for seed in range(100):
        rules = engine.start("bridge", 4, {"to": "one-deal"}, b"%d" % seed).rules.copy()
        while rules.phase:
            (seat,) = rules.to_move
            call, hand = rules.choose(seat), Holding(rules.hands[seat].cards)
            if call.verb is BID:
                meaning = understood(rules.auction).meaning(call)
                assert hand.points <= meaning.high and meaning.low <= hand.points_with(call.value.trumps)
                assert all(held >= shown for held, shown in zip(hand.lengths, meaning.lengths, strict=True))
            rules.apply(seat, call)


def test_the_sharp_bot_and_its_hints_keep_to_the_system():
    view = deal(moves="pass bid-1-S pass").view(2)
    assert {sharp_move(view, seed) for seed in range(3)} == {"bid-2-S"}
    (estimate,) = advise(view, 0, effort=0.05).estimates
    assert estimate.code == "bid-2-S" and "your partner will expect" in estimate.text
    assert judge(view, "bid-2-S", 0) is None


def test_samples_lean_to_what_the_auction_showed():
    model, rng = (
        model_for(deal(moves=f"pass bid-2-NT pass bid-3-H pass bid-4-H {ALL_PASS}").view(3)),
        random.Random(0),
    )
    openers, hearts = [], []
    for _ in range(100):
        model.sample(rng)
        openers.append(high_card_points(model.rules.hands[0].cards))
        hearts.append((model.rules.hands[2].cards & FRENCH.set_of("H")).bit_count())
    assert 19 < sum(openers) / 100 < 23
    assert sum(length >= 5 for length in hearts) > 75


def test_the_casual_bot_does_not_trump_its_partners_winner():
    hands = [
        run_of("S"),
        run_of("H"),
        run_of("D", "3 4 5 6 7 8 9 10 J Q K A") + " 2C",
        "2D " + run_of("C")[3:],
    ]
    game = deal(hands, f"pass bid-1-C {ALL_PASS} AH 3D")
    assert game.casual(game.view(3)) == "2D"


def test_the_casual_declarer_goes_on_with_a_suit_that_is_nearly_set_up():
    hand, dummy = FRENCH.set_of("QD JD 10D 9D 5C 4C 3C 2C AS"), FRENCH.set_of("2D 9C 8C 7C 6C 2S 3S 2H AH")
    rivals = FRENCH.set_of("AD 3D AC KC QC JC 10C KS QS JS 10S 9S 8S KH QH JH 10H 9H")
    assert _declarers_lead(hand, dummy, rivals, trumps=0, needed=5) == FRENCH.set_of("QD")
