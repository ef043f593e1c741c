"""How a sensible beginner plays the cards at Bridge, from their own hand and the dummy.

A suit's cards are neighbouring bits in order of rank, so within a suit the larger number is the higher card.
"""

from functools import lru_cache

from engine.cards import FRENCH, CardSet
from engine.families.bridge.dummy import DummyPlay
from engine.families.bridge.meanings import SUIT_CARDS

_DECK, _HONOURS, _ACES = sum(SUIT_CARDS), FRENCH.set_of("10 J Q K A"), FRENCH.set_of("A")


def bottom(cards: CardSet) -> CardSet:
    return cards & -cards


def top(cards: CardSet) -> CardSet:
    return 1 << cards.bit_length() >> 1


def above(cards: CardSet, rivals: CardSet) -> CardSet:
    """Those of the cards that beat all the rivals, which are of the same suit."""
    return cards & -(1 << rivals.bit_length())


def sensible_card(game: DummyPlay, seat: int, cards: CardSet, needed: int) -> CardSet:
    """One of the cards, from this seat's hand. The declarer needs so many more tricks."""
    hand, trumps = game.hands[seat].cards, game.ranking.trump_cards
    is_declaring = seat in (game.declarer, game.dummy)
    partners = game.hands[seat ^ 2].cards if is_declaring else 0
    rivals = _DECK & ~(game.played.cards | hand | partners)
    dummy = game.hands[game.dummy].cards if game.dummy is not None and game.played.cards else 0
    if not game.led:
        if is_declaring:
            return _declarers_lead(hand, partners, rivals, trumps, needed)
        return _defenders_lead(game, seat, dummy, rivals)
    # The cards that an opponent could still play to this trick.
    to_come = 0 if seat == game.last else rivals
    if to_come and not is_declaring:
        to_come = dummy if (seat + 1) % 4 == game.dummy else rivals & ~dummy
    led, winners, is_ours = game.led, cards & game.beaters, game.winner == seat ^ 2
    threats = to_come & led
    is_second = not is_ours and seat != game.last and game.trick.bit_count() == 1
    if cards & led:
        if not winners or (is_ours and not threats & game.beaters):
            return bottom(cards)
        if is_second:
            sure = 0 if above(partners & led, threats) & game.beaters else above(winners, threats)
            covers = game.trick & _HONOURS and not is_declaring
            return bottom(sure or (winners if covers else cards))
        return _third_hand(cards, winners, threats, is_ours, threats & game.beaters, is_declaring)
    partner_will_win = above(partners & led, threats) & game.beaters if is_second else 0
    is_held = is_ours and (not is_declaring or not threats & game.beaters)
    if winners and not (is_held or partner_will_win):
        return bottom(winners)
    return _discard(cards & ~trumps or cards, rivals)


def _third_hand(
    cards: CardSet, winners: CardSet, threats: CardSet, is_ours: bool, danger: CardSet, is_declaring: bool
) -> CardSet:
    """Play high, but no higher than is needed. The declarer finesses against a single missing honour."""
    if is_declaring and threats.bit_count() > 2 and above(winners, threats):
        if is_ours and danger.bit_count() == 1:
            return bottom(cards)
        if finesse := above(winners, threats ^ top(threats)) & top(threats) - 1:
            return bottom(finesse)
    best = bottom(above(winners, threats & top(winners) - 1))
    return bottom(cards) if is_ours and not danger & best - 1 else best


def _discard(cards: CardSet, rivals: CardSet) -> CardSet:
    """A low card that is no winner, from the suit that can best spare it."""

    def worth(suit: CardSet) -> tuple[bool, bool, int]:
        held, against = cards & suit, rivals & suit
        is_winner = bool(above(bottom(held), against))
        is_guard = bool(held & _HONOURS) and (against & -top(held)).bit_count() + 1 >= held.bit_count()
        return is_winner, is_guard, bottom(held) // bottom(suit) - held.bit_count()

    return bottom(cards & min([suit for suit in SUIT_CARDS if cards & suit], key=worth))


def _declarers_lead(
    hand: CardSet, partners: CardSet, rivals: CardSet, trumps: CardSet, needed: int
) -> CardSet:
    """Ruff losers in the short hand, draw trumps, set up a suit while short of tricks, and then cash."""
    ours, own_trumps, other_trumps = hand | partners, hand & trumps, partners & trumps
    suits = [suit for suit in SUIT_CARDS if hand & suit and suit != trumps]
    ruffs = [suit for suit in suits if not partners & suit and not above(hand & suit, rivals & suit)]
    if ruffs and 0 < other_trumps.bit_count() < own_trumps.bit_count():
        return bottom(hand & ruffs[0])
    out = rivals & trumps
    is_worth_drawing = above(ours & trumps, out) or out.bit_count() > 1
    if own_trumps and out and is_worth_drawing and (ours & trumps).bit_count() > out.bit_count():
        return _lead_from(trumps, hand, partners, rivals)
    if not suits:
        return _lead_from(trumps, hand, partners, rivals)

    def length(suit: CardSet) -> int:
        return max((hand & suit).bit_count(), (partners & suit).bit_count())

    def sure_tricks(suit: CardSet) -> int:
        masters = above(ours & suit, rivals & suit).bit_count()
        return length(suit) if masters >= (rivals & suit).bit_count() else min(masters, length(suit))

    def promise(suit: CardSet) -> int:
        """The tricks to be set up count for it, and the times that the lead is lost count against."""
        won, lost = _played_out(ours & suit, rivals & suit, length(suit))
        return max(0, 3 * (won - sure_tricks(suit)) - lost)

    sure = {suit: sure_tricks(suit) for suit in SUIT_CARDS if ours & suit}
    best = max(suits, key=sure.__getitem__)
    if not sure[best] or sum(sure.values()) < needed:
        if ruffs and other_trumps:
            return bottom(hand & ruffs[0])
        best = max(suits, key=lambda suit: (promise(suit), sure[suit]))
    return _lead_from(best, hand, partners, rivals)


@lru_cache(maxsize=4096)
def _played_out(ours: CardSet, theirs: CardSet, rounds: int) -> tuple[int, int]:
    """The tricks won and lost if a suit is led round after round, and the rivals' cards split evenly."""
    lost = 0
    for _ in range(min(rounds, (theirs.bit_count() + 1) // 2)):
        if ours < theirs:
            lost += 1
            theirs ^= top(theirs)
        else:
            theirs ^= bottom(theirs)
        theirs ^= bottom(theirs)
        ours ^= top(ours)
    return rounds - lost, lost


def _lead_from(suit: CardSet, hand: CardSet, partners: CardSet, rivals: CardSet) -> CardSet:
    """High cards from the short hand first, and otherwise low towards the other hand's."""
    own, other, against = hand & suit, partners & suit, rivals & suit
    masters = above(own, against)
    if masters and (own.bit_count() <= other.bit_count() or not above(other, against)):
        return top(own)
    # With the next best cards in sequence, force out the one that beats them.
    is_solid = above(own, against ^ top(against)).bit_count() > 1
    return top(own) if is_solid and not above(other, against) else bottom(own)


def _defenders_lead(game: DummyPlay, seat: int, dummy: CardSet, rivals: CardSet) -> CardSet:
    """Cash a winner, return partner's suit, or lead the top of a sequence or low from a long suit."""
    hand, trumps = game.hands[seat].cards, game.ranking.trump_cards
    plays = zip(game.played.order[::4], game.laid_by[::4], strict=True)
    partners_leads = sum([card.bit for card, leader in plays if leader == seat ^ 2])

    def has_sequence(suit: CardSet) -> bool:
        return bool(top(hand & suit) >> 1 & hand & _HONOURS & suit)

    def appeal(suit: CardSet) -> int:
        held = hand & suit
        masters = above(held, rivals & suit)
        if trumps and dummy & trumps and not dummy & suit:
            return -10
        cashes = masters and (dummy if trumps else masters == held or masters.bit_count() > 2)
        shape = held.bit_count()
        if trumps:
            is_singleton = shape == 1 and hand & trumps and not game.gone & suit
            shape = 5 if is_singleton else -3 if held & _ACES and not has_sequence(suit) else 0
        return 10 * bool(cashes) + 4 * bool(partners_leads & suit) + 2 * has_sequence(suit) + shape

    suit = max([suit for suit in SUIT_CARDS if hand & suit and suit != trumps] or [trumps], key=appeal)
    held = hand & suit
    masters = above(held, rivals & suit)
    if has_sequence(suit) or held.bit_count() <= 2 or (masters and (trumps or masters == held)):
        return top(held)
    return bottom(held)
