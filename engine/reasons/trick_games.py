"""Card play in the games that change what a trick is worth, or who plays to it."""

from collections.abc import Iterator

from engine.builders.own_tricks import OwnTricks
from engine.cards import Card, CardSet, set_of
from engine.core import Action
from engine.core.orders import lowest
from engine.families.nils import partner
from engine.games.bridge import Bridge
from engine.games.euchre import Euchre
from engine.games.five_hundred import FiveHundred
from engine.games.german_whist import HIGH_CARDS, GermanWhist
from engine.games.hearts import Hearts
from engine.games.knockout_whist import KNOCK, KnockoutWhist
from engine.games.oh_hell import OhHell
from engine.games.pitch import JACKS, Pitch
from engine.games.schnapsen import CLOSE, ENOUGH, Schnapsen
from engine.games.skat import Skat
from engine.games.spades import Spades
from engine.games.twenty_nine import CALL, PAIR, TwentyNine
from engine.policies.hearts import POINT_CARDS, QUEEN
from engine.reasons.tricks import CardPlay
from engine.reasons.words import how_often, the, who
from engine.words import counted

# With fewer points than this, having them all is more likely bad luck than a plan.
MOON_IN_SIGHT = 8


def exact_bid_motive(wanted: int) -> str:
    if wanted < 0:
        return "You are past your bid."
    return f"You need {counted(wanted, 'more trick')}." if wanted else "You want no more tricks."


class HeartsPlay(CardPlay, rules=Hearts):
    game: Hearts

    def card_merits(self, card: Card) -> Iterator[str]:
        game, queen = self.game, self.game.deck["QS"]
        is_queen_out = self.may_hold(*self.opponents) & QUEEN
        taken = game.gone & POINT_CARDS
        takers = [seat for seat in game.seats if game.cards_won[seat] & taken]
        if len(takers) == 1 and self.points(taken) >= MOON_IN_SIGHT and self.is_sure(card):
            if (
                takers == [self.seat]
                and not game.led
                and self.is_highest(card, self.hand & self.suit_of(card))
            ):
                yield "You have every point so far, and this sure winner keeps the moon in reach."
            elif takers != [self.seat] and (game.trick | card.bit) & POINT_CARDS:
                yield f"{who(*takers)} has every point so far, and taking this trick stops the moon."
        if is_queen_out and card.bit & self.above(queen) and not card.bit & game.beaters:
            yield "It cannot win this trick, and later it could catch the queen of spades."
        if (
            is_queen_out
            and not game.led
            and card.bit & self.below(queen)
            and not self.hand & self.above(queen)
        ):
            yield "It cannot catch the queen of spades, and may force her out."
        if game.led and not game.gone and card.bit & game.led and self.is_highest(card, self.playable):
            yield "Points can hardly fall on the first trick, so it is the time to shed your highest club."
        yield from super().card_merits(card)

    def faults(self, action: Action) -> Iterator[str]:
        game = self.game
        if isinstance(action, Card) and action.bit & game.beaters:
            if not self.later and (points := self.points(game.trick | action.bit)):
                yield f"Playing {the(action)} takes {counted(points, 'point')}."
            if action.bit & self.above(game.deck["QS"]) and self.may_hold(*self.later) & QUEEN:
                yield f"The queen of spades may fall under {the(action)}."


class OhHellPlay(CardPlay, rules=OhHell):
    game: OhHell

    @property
    def wanted(self) -> int:
        return (self.game.bids[self.seat] or 0) - self.game.tricks_taken[self.seat]

    def wants_trick(self) -> bool:
        return self.wanted != 0

    def motive(self) -> str:
        return exact_bid_motive(self.wanted)

    def card_merits(self, card: Card) -> Iterator[str]:
        if self.wanted > 0 and not card.bit & self.game.beaters and self._beats_more_than_another(card):
            yield "This one is lost, and sheds a card that might later win one too many."
        yield from super().card_merits(card)

    def _beats_more_than_another(self, card: Card) -> bool:
        beaten = self.below(card) & ~self.hand & ~self.game.played.cards
        return any(beaten & self.above(lower) for lower in self.cards(self.playable & self.below(card)))


class HomeMadePlay(CardPlay, rules=OwnTricks):
    game: OwnTricks

    @property
    def wanted(self) -> int | None:
        """None unless a bid must be made exactly."""
        game = self.game
        if game.scoring not in ("exact", "only"):
            return None
        return game.side_bids()[self.seat] - game.by_side(game.tricks_taken)[self.seat]

    def wants_trick(self) -> bool:
        return super().wants_trick() and self.wanted != 0

    def motive(self) -> str:
        return "" if self.wanted is None else exact_bid_motive(self.wanted)


class SpadesPlay(CardPlay, rules=Spades):
    game: Spades

    def wants_trick(self) -> bool:
        return not self.game.is_on_nil(self.seat)

    def motive(self) -> str:
        return "" if self.wants_trick() else "You bid nil."

    def card_merits(self, card: Card) -> Iterator[str]:
        game, ally = self.game, partner(self.seat)
        heads = card.bit & game.beaters
        if game.is_on_nil(ally) and self.wants_trick():
            if heads and self.is_allys_trick:
                yield f"It overtakes {who(ally)}, who bid nil."
            elif heads and ally in self.later and not self.playable & self.above(card):
                yield f"{who(ally)} bid nil, and a high card gives them room to play under it."
        if game.led and not heads and not self.is_allys_trick and game.is_on_nil(game.winner):
            yield f"It leaves {who(game.winner)}, who bid nil, winning the trick."
        if not game.led and not self.hand & self.below(card):
            for rival in filter(game.is_on_nil, self.later_opponents):
                yield f"{who(rival)} bid nil, and a low lead is hard to play under."
        has_bid = game.tricks_for_contract(self.seat) >= game.contract(self.seat)
        if has_bid and not heads and game.options["bags"] == "yes" and game.target and self.wants_trick():
            yield "Your side has made its bid, so another trick would be a bag."
        yield from super().card_merits(card)

    def faults(self, action: Action) -> Iterator[str]:
        if not self.game.is_on_nil(partner(self.seat)):
            yield from super().faults(action)


class NoTrickContract(CardPlay):
    """A game in which the declarer may undertake to lose every trick."""

    game: Skat | FiveHundred

    @property
    def is_to_lose(self) -> bool:
        raise NotImplementedError

    @property
    def is_defending(self) -> bool:
        return self.is_to_lose and self.seat != self.game.declarer

    def wants_trick(self) -> bool:
        return not self.is_to_lose

    def card_merits(self, card: Card) -> Iterator[str]:
        game, declarer = self.game, self.game.declarer
        if not self.is_defending or declarer is None:
            yield from super().card_merits(card)
        elif game.led and game.winner == declarer:
            if not card.bit & game.beaters:
                yield f"It leaves {who(declarer)}, who must lose every trick, winning this one."
        elif declarer in self.later:
            if not self.hand & self.below(card):
                yield f"{who(declarer)} must lose every trick, and a low card is hard to play under."
        elif self.playable & self.below(card):
            yield f"{who(declarer)} has escaped this trick, so shed a high card and keep the low ones."

    def faults(self, action: Action) -> Iterator[str]:
        if not self.is_defending:
            yield from super().faults(action)


class SkatPlay(NoTrickContract, rules=Skat):
    game: Skat

    @property
    def is_to_lose(self) -> bool:
        return self.game.is_null

    def wants_trick(self) -> bool:
        return self.game.declarer is not None and super().wants_trick()

    def points(self, cards: CardSet) -> int:
        return 0 if self.game.is_null else super().points(cards)


class FiveHundredPlay(NoTrickContract, rules=FiveHundred):
    game: FiveHundred

    @property
    def is_to_lose(self) -> bool:
        return self.game.is_misere

    def sits_out(self, seat: int) -> bool:
        return self.game.sits_out(seat)


class EuchrePlay(CardPlay, rules=Euchre):
    game: Euchre

    def sits_out(self, seat: int) -> bool:
        return seat == self.game.sitting_out


class BridgePlay(CardPlay, rules=Bridge):
    game: Bridge
    must_follow = True

    @property
    def player(self) -> int:
        return self.game.hand_played_by(self.seat)

    def _leading_for_later(self, card: Card) -> Iterator[str]:
        for ally in self.later_allies:
            theirs = self.cards(self.surely_holds(ally) & self.above(card))
            if masters := [own for own in theirs if self.is_master(own)]:
                yield f"It leads to {the(masters[0])}, which no opponent can top in its suit."
        yield from super()._leading_for_later(card)


class KnockoutPlay(CardPlay, rules=KnockoutWhist):
    game: KnockoutWhist

    def merits(self, action: Action) -> Iterator[str]:
        if action is KNOCK:
            is_beaten = not self.hand & self.game.beaters
            yield (
                "Your card cannot win this trick."
                if is_beaten
                else "It saves your one card for a later trick."
            )
        yield from super().merits(action)


class GermanWhistPlay(CardPlay, rules=GermanWhist):
    game: GermanWhist
    must_follow = True

    def card_merits(self, card: Card) -> Iterator[str]:
        game = self.game
        if not game.is_drawing:
            yield from super().card_merits(card)
            return
        prize = game.turn_up.top
        is_good = prize.bit & (self.trumps | HIGH_CARDS)
        if self.is_sure(card) and (is_good or game.led):
            cheaply = " as cheaply as you can" * (
                self.is_lowest(card, set_of(filter(self.is_sure, self.cards(self.playable))))
            )
            yield f"It wins {the(prize)}{cheaply}."
        elif is_good and not game.led and (share := self.share_won(card)) >= 0.45:
            yield f"In trial deals, it won {the(prize)} {how_often(share)}."
        elif not is_good and not self.hand & self.below(card):
            yield f"The prize is only {the(prize)}, so spend a low card on it."
        if game.led and not card.bit & game.beaters:
            if winners := self.playable & game.beaters:
                yield f"Winning {the(prize)} would cost you {the(lowest(winners, game.ranking.worth))}."
            else:
                yield from super().card_merits(card)
        elif not card.bit & (self.trumps | HIGH_CARDS):
            yield "It keeps your trumps and high cards for the last thirteen tricks."


class PitchPlay(CardPlay, rules=Pitch):
    game: Pitch

    def card_merits(self, card: Card) -> Iterator[str]:
        game = self.game
        if not game.trumps:
            held = self.hand & game.deck.all_of[card.suit]
            if card.rank.code == "A":
                yield f"It makes {card.suit.name} trumps, and is sure to score high."
            if held != card.bit:
                top = self.cards(held)[-1]
                holding = f"{held.bit_count()} of them, headed by the {top.rank.name}"
                yield f"It makes {card.suit.name} trumps, and you hold {holding}."
            return
        jack = self.trumps & JACKS
        if self.is_sure(card) and (game.trick | card.bit) & jack:
            yield "It makes sure of the trick, and so of the point for the jack of trumps."
        yield from super().card_merits(card)


class SchnapsenPlay(CardPlay, rules=Schnapsen):
    game: Schnapsen

    def merits(self, action: Action) -> Iterator[str]:
        game = self.game
        if action is CLOSE:
            count, top = game.count(self.seat), self.cards(game.top_cards(self.seat))
            if top:
                yield f"You have {count} of {ENOUGH} points, and suit must then be followed to {the(top)}."
        yield from super().merits(action)

    def card_merits(self, card: Card) -> Iterator[str]:
        game = self.game
        total = game.in_tricks[self.seat] + game.for_marriages[self.seat] + self.points(game.trick | card.bit)
        if self.is_sure(card) and total >= ENOUGH:
            yield f"It takes the trick, and brings you to {ENOUGH}."
        yield from super().card_merits(card)


class TwentyNinePlay(CardPlay, rules=TwentyNine):
    game: TwentyNine

    @property
    def cannot_win(self) -> str:
        is_open = not (self.game.trumps or self.hand & self.game.led)
        return "Only a trump could win this trick" if is_open else super().cannot_win

    def threats(self, beaters: CardSet, led: CardSet) -> CardSet:
        """Until trumps are shown, a call for them may turn any card of another suit into one."""
        hidden = 0 if self.game.trumps else self.may_hold(*self.later) & ~led
        return super().threats(beaters, led) | hidden

    def merits(self, action: Action) -> Iterator[str]:
        game = self.game
        if action is PAIR:
            yield f"It moves the bidders' target from {game.needed} to {game.needed_after_pair(self.seat)}."
        elif action is CALL and not self.is_allys_trick:
            points = counted(self.points(game.trick), "card point")
            yield f"{who(game.winner)} is winning a trick with {points}, and only a trump can take it."
        yield from super().merits(action)
