"""How a beginner chooses a move in a building patience."""

from collections.abc import Sequence
from operator import itemgetter

from engine.families.patience.layout import Layout, Move
from engine.families.patience.outlook import Outlook

# Every line is followed this far, so a gain within it is sure to be taken. Only a few of the best go further.
SURE_MOVES = 2
LINES_KEPT_IN_MIND = 6


def nearest_gain(outlook: Outlook, trail: Sequence[Layout], moves_foreseen: int) -> Move | None:
    """The first move of the best gain that one move brings, or else two, and so on.

    A gain is measured from the best layout of the trail, so play never goes round in a circle.
    """
    start = outlook.start
    mark = min(outlook.rate(layout)[1] for layout in (*trail, start))
    been = {start, *trail}
    ends = {end: move for move in outlook.moves(start) if (end := outlook.after(start, move)) not in been}
    for made in range(1, moves_foreseen + 1):
        lines = sorted([(outlook.rate(end)[1], end, first) for end, first in ends.items()], key=itemgetter(0))
        if lines and lines[0][0] < mark:
            return lines[0][2]
        if made < moves_foreseen:
            been.update(ends)
            ends = {}
            for _, end, first in lines if made < SURE_MOVES else lines[:LINES_KEPT_IN_MIND]:
                for move in outlook.moves(end):
                    if (after := outlook.after(end, move)) not in been:
                        ends.setdefault(after, first)
    return None


def least_harmful(outlook: Outlook, moves: Sequence[Move], trail: Sequence[Layout] = ()) -> Move | None:
    """Of the moves that do not lead back to the trail."""
    been = set(map(outlook.key, trail))
    ends = {move: outlook.after(outlook.start, move) for move in moves}
    new = [move for move, end in ends.items() if outlook.key(end) not in been]
    return min(new, key=lambda move: outlook.rate(ends[move])[1], default=None)


def takes_back(layout: Layout, move: Move, trail: Sequence[Layout]) -> bool:
    """Whether the move puts a card back on one that it has left since the last headway."""
    card, _, _, target = move
    if target < 0 or not layout.columns[target]:
        return False
    pair = bytes((layout.columns[target][-1], card))
    return any(pair in earlier.columns[target] for earlier in trail)
