"""Hold'em as a sensible beginner plays it: bet good hands, call at a fair price, and bluff a little."""

from functools import lru_cache

from engine.cards import FRENCH, CardSet
from engine.core import Action
from engine.families.betting import CALL, CHECK, FOLD, Betting
from engine.families.poker_hands import HAND, Category, category, straight_tops, suit_rows

# A hand's worth is, roughly, its chance against one hand taken at random.
WORTH_A_BET, WORTH_A_RAISE, MORE_FOR_EACH_RAISE = 0.58, 0.62, 0.08
LESS_FOR_EACH_RIVAL = 0.025
# What a hand must be worth for a call: so much, and more as the call is a larger part of the pot.
WORTH_A_CALL, MORE_FOR_THE_PRICE = 0.27, 0.55
# How often it bets with nothing, raises with nothing, calls a suspected bluff, and hides a good hand.
BLUFFS, BLUFF_RAISES, LIGHT_CALLS, SLOW_PLAYS = 0.16, 0.04, 0.15, 0.12

FLUSH_DRAW, OPEN_STRAIGHT_DRAW, INSIDE_STRAIGHT_DRAW = 0.56, 0.5, 0.42
# What a lesser hand loses when any one card of a suit, or of a rank, would make a flush or a straight.
FOUR_TO_A_FLUSH, FOUR_TO_A_STRAIGHT = 0.28, 0.1
_MADE = {
    Category.TWO_PAIRS: 0.85,
    Category.THREE_OF_A_KIND: 0.89,
    Category.STRAIGHT: 0.91,
    Category.FLUSH: 0.94,
    Category.FULL_HOUSE: 0.98,
}


def betting_move(game: Betting, seat: int, board: CardSet, whim: float) -> Action:
    rivals, owed = len(game.contenders) - 1, game.to_call(seat)
    worth = hand_worth(game.hands[seat].cards, board) - LESS_FOR_EACH_RIVAL * (rivals - 1)
    price = owed / (game.pot + owed)
    is_fair = worth >= WORTH_A_CALL + MORE_FOR_THE_PRICE * price + _fear(game, owed)
    if worth >= (
        WORTH_A_RAISE + MORE_FOR_EACH_RAISE * (game.bets_made - (not board)) if game.level else WORTH_A_BET
    ):
        raises = is_fair and whim >= SLOW_PLAYS
    else:
        raises = game.bets_made < 2 and whim < (BLUFF_RAISES if game.level else BLUFFS) / rivals
    if raises and (sizes := game.raise_sizes(seat)):
        return game.raise_to(game.part_of_pot(seat, 0.5 if board else 1, sizes))
    if not owed:
        return CHECK
    return CALL if is_fair or 1 - whim < LIGHT_CALLS * (1 - 2 * price) else FOLD


def _fear(game: Betting, owed: int) -> float:
    """Raises, and a call that costs much of a stack, both speak of a better hand."""
    return 0.04 * max(0, game.bets_made - 1) + 0.1 * min(1.0, owed / game.starting_chips)


# The same cards come up for each move that a search tries on a sample.
@lru_cache(maxsize=512)
def hand_worth(hole: CardSet, board: CardSet) -> float:
    low, high = sorted([card.rank.index for card in FRENCH.listed[hole]])
    if not board:
        if low == high:
            return 0.52 + 0.027 * high
        is_suited = hole in [hole & FRENCH.all_of[suit] for suit in FRENCH.suits]
        return 0.29 + 0.021 * high + 0.01 * low + 0.03 * is_suited + 0.015 * (high - low < 3)
    made = category(hole | board)
    return max(_made_worth(made, board, low, high) - _danger(made, board), _drawing_worth(hole, board))


def _danger(made: Category, board: CardSet) -> float:
    if board.bit_count() < HAND - 1 or made >= Category.FLUSH:
        return 0.0
    if any(row.bit_count() == HAND - 1 for row in suit_rows(board)):
        return FOUR_TO_A_FLUSH
    return FOUR_TO_A_STRAIGHT * min(2, _ranks_for_a_straight(_ranks(board))) * (made < Category.STRAIGHT)


def _made_worth(made: Category, board: CardSet, low: int, high: int) -> float:
    """Only what the hole cards add counts, since everyone has what is on the board."""
    shared = category(board)
    if made == shared:
        return (0.5 if made >= Category.STRAIGHT else 0.2) + 0.018 * high
    if made > Category.TWO_PAIRS or (made == Category.TWO_PAIRS and shared == Category.HIGH_CARD):
        return _MADE.get(made, 1.0) - 0.12 * (shared >= Category.TWO_PAIRS)
    ranks = _ranks(board)
    pair = high if low == high or ranks >> high & 1 else low
    higher_on_board = (ranks >> pair + 1).bit_count()
    return 0.74 + 0.006 * high - 0.08 * higher_on_board


def _drawing_worth(hole: CardSet, board: CardSet) -> float:
    if board.bit_count() == HAND:
        return 0.0
    if any(
        own and (own | row).bit_count() == HAND - 1
        for own, row in zip(suit_rows(hole), suit_rows(board), strict=True)
    ):
        return FLUSH_DRAW
    outs = _ranks_for_a_straight(_ranks(hole | board)) - _ranks_for_a_straight(_ranks(board))
    return OPEN_STRAIGHT_DRAW if outs > 1 else INSIDE_STRAIGHT_DRAW if outs else 0.0


def _ranks(cards: CardSet) -> int:
    clubs, diamonds, hearts, spades = suit_rows(cards)
    return clubs | diamonds | hearts | spades


@lru_cache(maxsize=4096)
def _ranks_for_a_straight(ranks: int) -> int:
    return sum([bool(straight_tops(ranks | 1 << rank.index)) for rank in FRENCH.ranks])
