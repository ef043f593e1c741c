"""What a building patience gives those who look ahead: the solver, the bots, and the test for a block."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from engine.core import Action
from engine.families.patience.base import DRAW, GIVE_UP, Planned
from engine.families.patience.digging import Digging, lines_that_dig
from engine.families.patience.layout import CELL, DEAL_A_ROW, TALON, Layout, Move
from engine.families.patience.outlook import Costs, Outlook, is_headway, milestone
from engine.families.patience.purposes import gains_between, purpose_of
from engine.families.patience.resumable import Resumable
from engine.families.patience.rule_of_thumb import SURE_MOVES, least_harmful, nearest_gain, takes_back
from engine.families.patience.shortening import shortened
from engine.families.patience.stock import NO_LIMIT
from engine.solver.lines import Line

LONGEST_TRAIL = 40
MOVES_IN_A_BLOCK, POSITIONS_IN_A_BLOCK = 5, 40


class Foresight(Resumable, Planned):
    # For the solver, and for the sharp bot once it sees every card.
    costs: ClassVar[Costs] = Costs()
    # For the sharp bot until then.
    digging: ClassVar[Digging] = Digging()
    # For the casual bot.
    casual_costs: ClassVar[Costs | None] = None  # if they differ
    moves_foreseen: ClassVar[int] = SURE_MOVES

    trail: tuple[Layout, ...]

    def _begin(self) -> None:
        super()._begin()
        self.trail = ()

    def apply(self, seat: int, action: Action) -> None:
        before = self._plannable()
        super().apply(seat, action)
        has_gone_up = self.layout.home != before.home and not self.book.may_take_back
        was_dealt = action is DRAW and self.book.whole_suits_go_up
        if has_gone_up or was_dealt or milestone(self._plannable()) != milestone(before):
            self.trail = ()
        elif action is not DRAW:
            self.trail = (*self.trail, before)[-LONGEST_TRAIL:]

    # The solver.

    def puzzle(self) -> Outlook:
        return Outlook(self.book, self.costs, self._read_layout(sees_all=True))

    def look_through_stock(self) -> list[str]:
        codes = []
        while self.to_move and self.stock and self.book.is_talon_open(self.layout):
            self.apply(0, DRAW)
            codes.append(DRAW.code)
        return codes

    def follow(self, move: Move) -> list[str]:
        if move is DEAL_A_ROW and self.to_move:
            self.apply(0, DRAW)
            return [DRAW.code]
        return super().follow(move)

    def action_for(self, move: Move) -> Action:
        card, source, _, target = move
        if source == TALON and self.card_of(card) not in self.reachable():
            return DRAW
        return self._action(move, self.free_cells()[0] if target == CELL else "")

    def is_blocked(self) -> bool:
        """Every page asks, so it gives up at once on a layout with much to try."""
        start, book = self.layout, self.book
        if self.stock or len(start.cells) < book.cells:
            return False
        waiting, met = [start], {start}
        for layout in waiting:
            moves = book.moves(layout)
            if len(moves) > MOVES_IN_A_BLOCK or len(met) > POSITIONS_IN_A_BLOCK:
                return False
            for move in moves:
                after = book.after(layout, move)
                if is_headway(start, move, after):
                    return False
                if after not in met:
                    met.add(after)
                    waiting.append(after)
        return True

    # The sharp bot.

    def outlook(self) -> Outlook:
        return Outlook(self.book, self.costs, self._plannable())

    def dig(self, avoid: Sequence[Layout], effort: float) -> Iterator[Line]:
        digging = self.digging if self.passes == NO_LIMIT else self.digging.with_few_passes()
        outlook = Outlook(self.book, digging.costs, self._plannable())
        return lines_that_dig(outlook, digging, self.trail, avoid, effort)

    def shortened(self, line: Line, avoid: Sequence[Layout]) -> Line:
        return shortened(self.outlook(), line, avoid)

    def _plannable(self) -> Layout:
        """Nothing can be planned beyond a row that has not been dealt."""
        return self.layout._replace(talon=b"") if self.book.whole_suits_go_up else self.layout

    def should_look_first(self) -> bool:
        is_free = self.passes == NO_LIMIT and not self.book.whole_suits_go_up
        return is_free and bool(self.stock) and len(self.waste) % self.packet == 0

    def has_wandered(self) -> bool:
        return len(self.trail) == LONGEST_TRAIL

    def gain_in(self, position: Layout) -> str:
        return gains_between(self._plannable(), position)

    def purpose_of(self, line: Sequence[Layout]) -> str:
        return purpose_of(line, self.card_of, self.book.whole_suits_go_up)

    def purpose_without_a_plan(self, code: str) -> str:
        if not (self.book.whole_suits_go_up and self.stock):
            return super().purpose_without_a_plan(code)
        if code == DRAW.code:
            return "nothing more was found that is worth doing before the next row"
        return "it is time for the next row, and every column needs a card first"

    # The casual bot.

    def choose(self, seat: int) -> Action:
        """Make the nearest gain. Failing that turn the stock, or with none, try something new."""
        outlook = Outlook(self.book, self.casual_costs or self.costs, self._plannable())
        move = nearest_gain(outlook, self.trail, SURE_MOVES if self.has_wandered() else self.moves_foreseen)
        if not (move or self.talon_size() or self.has_wandered()):
            start = outlook.start
            fresh = [move for move in outlook.moves(start) if not takes_back(start, move, self.trail)]
            move = least_harmful(outlook, fresh, self.trail)
        return self.action_for(move) if move else self.when_nothing_gains()

    def when_nothing_gains(self) -> Action:
        if not self.stock:
            return GIVE_UP
        layout, moves = self.layout, self.book.moves(self.layout)
        if not self.book.whole_suits_go_up or DEAL_A_ROW in moves:
            return DRAW
        # Every column needs a card before a row is dealt.
        filler = least_harmful(
            self.outlook(), [move for move in moves if move[2] and not layout.columns[move[3]]]
        )
        assert filler
        return self.action_for(filler)
