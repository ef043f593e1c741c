"""The casual and sharp bots of the building patiences, and the reasons for a plan."""

import re

import pytest

import engine
from engine.bots.planning import plan
from engine.families.patience.layout import CELL
from engine.families.patience.shortening import shortened
from engine.solver.lines import Line, Worth
from engine.solver.search import Node
from tests.engine.stacking import play
from tests.engine.test_patience import laid_out
from tests.support.depth import by_depth


def planned(game, effort=1):
    return plan(game.view(0), effort, None)


def test_a_plan_makes_only_the_moves_that_the_next_card_needs():
    game = laid_out("yukon", "10H 5D, 2C|9C, 6S, QD, KS, 3H 8D, 9S", home="AH")
    first = planned(game)
    assert (first.best, first.reason) == (
        "move-5D-1-3",
        "it turns up a face-down card of column 2 in 2 moves",
    )
    assert planned(play(game, first.best)).reason == "it turns up a face-down card of column 2"


def test_of_two_cards_that_could_turn_up_the_one_on_the_deeper_pile_is_chosen():
    assert planned(laid_out("klondike", "10H, 2C|9C, 3C 4C 5C|9S")).best == "move-9S-3-1"


def test_a_lost_game_is_given_up_only_when_no_more_can_go_home():
    game = laid_out("yukon", "7H, 3H, 5C, 5D, 5H, 5S, 7D", home="AH 2H")
    assert planned(game)[::2] == ("move-3H-2-home", "it gets the three of hearts home")
    game = laid_out("yukon", "7H, 7D, 5C, 5D, 5H, 5S, 7C")
    assert planned(game)[::2] == ("give-up", "no way forward was found")


def test_the_casual_bot_gives_up_sooner_than_shuttle_a_card_between_twins():
    game, moves = engine.start("yukon", seed=b"y3"), []
    while game.to_move:
        moves.append(game.casual(game.view(0)))
        game.play(0, moves[-1])
    assert moves[-1] == "give-up"
    assert len(set(moves)) == len(moves)


def test_a_card_is_not_sent_to_a_cell_and_back():
    outlook = laid_out("freecell", "KD, 10H 9C, 6S, 7C 5D, KC, KH, KS, QS").rules.outlook()
    nine, five = outlook.start.columns[1][-1], outlook.start.columns[3][-1]
    end = Node(outlook.rate(outlook.start)[1], outlook.start, None, None)
    for move in [(nine, 1, 1, CELL), (five, 3, 1, 2), (nine, CELL, 0, 1)]:
        after = outlook.after(end.position, move)
        end = Node(outlook.rate(after)[1], after, move, end)
    line = shortened(outlook, Line(Worth.GAINS, 0, end.path()[1].move, 3, end), ())
    assert (line.first, line.moves, line.end.position) == ((five, 3, 1, 2), 1, end.position)


@pytest.mark.parametrize("game_id", ["klondike", "freecell", "spider", "canfield", "yukon"])
def test_what_a_reason_says_of_the_move_itself_comes_true(game_id):
    checked = 0
    for number in range(by_depth(1, 4)):
        game = engine.start(game_id, seed=b"reasons/%d" % number)
        while game.to_move and len(game.history) < by_depth(25, 150):
            rules, (best, _, reason) = game.rules, planned(game, effort=0.1)
            backs, reserve = list(map(len, rules.backs)), len(rules.layout.reserve)
            game.play(0, best)
            if column := re.fullmatch(r"it turns up a face-down card of column (\d+)", reason):
                assert len(rules.backs[int(column[1]) - 1]) < backs[int(column[1]) - 1]
            elif card := re.fullmatch(r"it gets the (.*) home(, .*)?", reason):
                assert card[1] in [own.name for own in rules.home]
            elif reason == "it takes a card from the reserve":
                assert len(rules.layout.reserve) < reserve
            else:
                continue
            checked += 1
    assert checked


def test_the_casual_bot_finishes_every_freecell_and_wins_some():
    wins = 0
    for deal in range(1, by_depth(6, 60)):
        game = engine.start("freecell", options={"deal": deal})
        while game.to_move:
            assert len(game.history) < 400
            game.play(0, game.rules.choose(0).code)
        wins += bool(game.winners)
    assert wins
