"""Why to bid, to pass, or to name a suit as trumps."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean, mode
from typing import TypeVar

from engine.cards import Card, Suit
from engine.core import Action, Call
from engine.families import auctions, making
from engine.families.auctions import AuctionGame
from engine.families.belote.bidding import COINCHE, SURCOINCHE, BeloteBidding, terms
from engine.families.bidding import BID, BiddingGame
from engine.families.bridge.deal import ContractDeal
from engine.families.bridge.meanings import Holding
from engine.families.contracts import Contract
from engine.families.making import MakingGame
from engine.families.nils import BLIND_NIL, LOOK
from engine.families.rankings import ranking
from engine.families.skat import bidding as skat
from engine.families.skat.games import GRAND, NULL, SkatGame
from engine.families.skat.judgement import risks_in_null
from engine.families.tricks import Tricks
from engine.reasons.base import TRIALS, Reasons
from engine.reasons.words import how_often, the, who
from engine.words import counted, listed

T = TypeVar("T", bound=Tricks)

MOST_NAMED = 4
NEAR_ENOUGH = 1.5  # tricks between a bid and what the hand takes
TRUMPS_TO_DOUBLE = 4
NAMES_TRUMPS = "trump"


class Contracts(Reasons[T]):
    """A bid is judged by trial deals in which the others leave it to this seat."""

    passing: Call = auctions.PASS

    def is_made(self, trial: T) -> bool:
        return trial.deal_scores()[self.seat] > 0

    def played_out(self, bid: Action) -> list[T]:
        def choose(trial: T, seat: int) -> Action:
            return self.passing if trial.phase and self.passing in trial.legal(seat) else trial.choose(seat)

        return list(self.trials(bid, choose))

    def share_made(self, bid: Action) -> float:
        return fmean(map(self.is_made, self.played_out(bid)))

    def holding(self, trumps: Suit) -> str:
        """Such as "In hearts you hold 4 trumps, headed by the jack, and 1 ace beside"."""
        game = self.game
        order = ranking(game.deck, trumps, game.rank_order(trumps), game.top_trumps(trumps))
        own = self.cards(self.hand & order.trump_cards)
        aces = (self.hand & ~order.trump_cards & game.deck.set_of("A")).bit_count()
        if not own:
            return ""
        top = max(own, key=order.height)
        name = f"the {top.rank.name}" if top.suit is trumps else the(top)
        beside = f", and {counted(aces, 'ace')} beside" * bool(aces)
        return f"In {trumps.name} you hold {counted(len(own), 'trump')}, headed by {name}{beside}."

    def for_bid(self, bid: Action, trumps: Suit | None) -> Iterator[str]:
        """A bid that names no suit is told by the trumps that the trials mostly chose."""
        trials = self.played_out(bid)
        share, trumps = fmean(map(self.is_made, trials)), trumps or mode(trial.trumps for trial in trials)
        holding = self.holding(trumps) if trumps else ""
        if share >= 0.5:
            yield f"{holding} In trial deals, you made it {how_often(share)}.".lstrip()
        elif self.passing not in self.legal and holding:
            yield f"You may not pass. {holding}"

    def for_pass(self) -> Iterator[str]:
        for bid in [other for other in self.others or self.legal if other is not self.passing][:1]:
            trials, label = self.played_out(bid), self.game.label(self.seat, bid).partition(":")[0]
            share = 1 - fmean(map(self.is_made, trials))
            failed = f"In trial deals, “{label}” failed {how_often(share)}"
            if share > 0.55:
                yield f"{failed}."
            elif fmean(trial.payoffs()[self.seat] for trial in trials) < 0:
                yield f"{failed}, and lost more than it won."


class Auctions(Contracts[AuctionGame], rules=AuctionGame):
    def trumps_of(self, bid: Call) -> Suit | None:
        return bid.value.trumps if isinstance(bid.value, Contract) else None

    def merits(self, action: Action) -> Iterator[str]:
        game = self.game
        if not (isinstance(game.phase, auctions.Auction) and isinstance(action, Call)):
            return
        if action is not auctions.PASS:
            yield from self.for_bid(action, self.trumps_of(action))
            return
        if game.declarer is not None and game.declarer in game.side_of(self.seat):
            yield f"Your partner, {who(game.declarer)}, has the bid already."
        yield from self.for_pass()


class BeloteAuctions(Auctions, rules=BeloteBidding):
    def trumps_of(self, bid: Call) -> Suit | None:
        return terms(bid)[1]

    @property
    def hand(self) -> int:
        """Whoever takes gets the turn-up."""
        return super().hand | self.game.turn_up.cards

    def holding(self, trumps: Suit) -> str:
        words = super().holding(trumps)
        return f"With the turn-up, i{words[1:]}" if words and self.game.turn_up else words

    def is_made(self, trial: AuctionGame) -> bool:
        scores = trial.deal_scores()
        return scores[self.seat] > scores[self.seat - 1]

    def merits(self, action: Action) -> Iterator[str]:
        if action not in (COINCHE, SURCOINCHE):
            yield from super().merits(action)
        elif (share := self.share_made(action)) >= 0.5:
            yield f"It raises the stakes, and in trial deals your side won {how_often(share)}."


class SkatAuctions(Auctions, rules=skat.SkatBidding):
    game: skat.SkatBidding

    def merits(self, action: Action) -> Iterator[str]:
        if action is skat.TAKE:
            yield "It lets you swap your two worst cards, and the points that you bury count for you."
        elif action is skat.HAND and (share := self.share_made(action)) >= 0.5:
            yield f"A hand game is worth more, and in trial deals you won it {how_often(share)}."
        elif isinstance(action, Call) and action.verb is skat.DECLARE:
            yield from self._for_game(action, action.value)
        elif isinstance(self.game.phase, skat.Doubling):
            trumps = (self.hand & self.game.ranking.trump_cards).bit_count()
            if (action is auctions.PASS) == (trumps < TRUMPS_TO_DOUBLE):
                yield f"Doubling cuts both ways, and you hold {counted(trumps, 'trump')}."
        else:
            yield from super().merits(action)

    def _for_game(self, call: Call, chosen: SkatGame) -> Iterator[str]:
        if chosen.trumps:
            holding = self.holding(chosen.trumps)
        elif chosen.kind == GRAND:
            jacks, aces = [(self.hand & self.game.deck.set_of(rank)).bit_count() for rank in "JA"]
            holding = f"You hold {counted(jacks, 'jack')} and {counted(aces, 'ace')}."
        else:
            assert chosen.kind == NULL
            holding = (
                f"You hold {counted(len(risks_in_null(self.hand)), 'card')} that could be forced to win."
            )
        if (share := self.share_made(call)) >= 0.5:
            yield f"{holding} In trial deals, you won it {how_often(share)}.".lstrip()


class Making(Contracts[MakingGame], rules=MakingGame):
    passing = making.PASS

    def merits(self, action: Action) -> Iterator[str]:
        if action is making.PASS:
            yield from self.for_pass()
        elif isinstance(action, Call) and action.verb is making.ALONE:
            trials = self.trials(action, lambda trial, seat: trial.choose(seat))
            share = fmean(trial.tricks_taken[self.seat] == sum(trial.tricks_taken) for trial in trials)
            if share >= 0.15:
                yield f"{self.holding(action.value)} In trial deals, you took every trick {how_often(share)}."
        elif isinstance(action, Call) and action.verb is making.NAME_TRUMPS:
            yield from self.for_bid(action, action.value)


class NamingTrumps(Contracts[Tricks], rules=Tricks):
    def merits(self, action: Action) -> Iterator[str]:
        if not (isinstance(action, Call) and action.verb.name == NAMES_TRUMPS):
            return
        lengths = [(self.hand & self.game.deck.all_of[suit]).bit_count() for suit in self.game.deck.suits]
        own = (self.hand & self.game.deck.all_of[action.value]).bit_count()
        if (holding := self.holding(action.value)) and not getattr(self.game, "lowest_wins", False):
            yield holding + " No suit of yours is longer." * (own == max(lengths))


class TrickBids(Reasons[BiddingGame], rules=BiddingGame):
    def merits(self, action: Action) -> Iterator[str]:
        if action is LOOK:
            yield "A nil bid on unseen cards usually fails, and costs double."
        elif action is BLIND_NIL:
            yield "It scores double if it is made, which is a way back from far behind."
        elif isinstance(action, Call) and action.verb is BID:
            yield from self._for_tricks(action)

    def _for_tricks(self, bid: Call) -> Iterator[str]:
        wins: Counter[Card] = Counter()
        taken = []
        for trial in self.trials(bid, lambda trial, seat: trial.choose(seat)):
            wins.update(self.cards(trial.cards_won[self.seat] & self.hand))
            taken.append(trial.tricks_taken[self.seat])
        if not bid.value:
            if (share := taken.count(0) / TRIALS) >= 0.45:
                yield f"In trial deals, this hand lost every trick {how_often(share)}."
            return
        mean = sum(taken) / TRIALS
        winners = [
            card for card, count in wins.most_common(min(bid.value, MOST_NAMED)) if count >= TRIALS / 4
        ]
        if abs(mean - bid.value) > 0.5 and (share := taken.count(bid.value) / TRIALS) >= 0.3:
            # The mean would speak for another bid.
            yield f"In trial deals, this hand took exactly {counted(bid.value, 'trick')} {how_often(share)}."
        elif winners and abs(mean - bid.value) <= NEAR_ENOUGH:
            yield f"In trial deals, this hand averaged {mean:.1f} tricks, most often with {the(winners)}."


class BridgeCalls(Reasons[ContractDeal], rules=ContractDeal):
    def merits(self, action: Action) -> Iterator[str]:
        if not (self.game.phase and isinstance(action, Call)):
            return
        hand = Holding(self.hand)
        held = [counted(hand.points, "high-card point")]
        if isinstance(action.value, Contract):
            if trumps := action.value.trumps:
                held.append(counted(hand.lengths[trumps.index], trumps.name.removesuffix("s")))
            elif hand.is_balanced:
                held.append("a balanced hand")
        if action is self.game.choose(self.seat):
            verdict = "no bid fits" if action is auctions.PASS else "this is the call that says so"
            yield f"You hold {listed(held)}, and in the system that your partner plays {verdict}."
