"""The tricks that a side throws away in a deal of Whist or Bridge, judged by endplay's open-card solver.

    python -m bench.rivals.open_cards [--deals N] [--seed N]

A pair of sharp bots plays a pair of casual ones, and each deal is played both ways round. A card throws a
trick away if best play by all, with every hand in sight, gives its side a trick fewer after it than before.
No player who sees only their own view can reach none.
"""

from itertools import count, islice, pairwise
from operator import sub

from endplay import types as endplay
from endplay.dds import analyse_play

import engine
from bench.rivals.duel import Figures, print_figures
from engine.bots.arena import BOTS, interval, play_game
from engine.cards import Card
from engine.families.tricks import Tricks

DEALS = 80
GAMES = ("whist", "bridge")


def _their_card(card: Card) -> endplay.Card:
    return endplay.Card(card.suit.code + card.rank.code.replace("10", "T"))


def thrown_away(game: Tricks) -> list[int]:
    """By each side, in a finished deal."""
    deal, cards = endplay.Deal(), list(map(_their_card, game.played))
    deal.first = endplay.Player(game.laid_by[0])
    deal.trump = endplay.Denom.find(game.trumps.code if game.trumps else "NT")
    for card, seat in zip(cards, game.laid_by, strict=True):
        deal[endplay.Player(seat)].add(card)
    losses = [0, 0]
    # The solver leaves out the last trick, in which nobody has a choice.
    for seat, (before, after) in zip(game.laid_by, pairwise(analyse_play(deal, cards)), strict=False):
        losses[seat % 2] += abs(after - before)
    return losses


def _losses_on(game_id: str, name: str) -> tuple[float, float] | None:
    """The sharp bot's and the casual bot's, as means of the two ways round. None if all passed."""
    sharp = casual = 0.0
    for side in (0, 1):
        game = engine.start(game_id, 4, {"to": "one-deal"}, name.encode())
        play_game(game, [BOTS["sharp" if seat % 2 == side else "casual"] for seat in range(4)])
        if not game.rules.played:
            return None
        losses = thrown_away(game.rules)
        sharp, casual = sharp + losses[side] / 2, casual + losses[1 - side] / 2
    return sharp, casual


def _measure_game(game_id: str, deals: int, seed: int) -> Figures:
    played = (_losses_on(game_id, f"open-cards/{seed}/{number}") for number in count())
    sharp, casual = zip(*islice(filter(None, played), deals), strict=True)
    columns = {"sharp": sharp, "casual": casual, "saved": list(map(sub, casual, sharp))}
    return {"deals": deals, **{name: interval(own)._asdict() for name, own in columns.items()}}


def measure(deals: int, seed: int) -> dict[str, Figures]:
    return {game_id: _measure_game(game_id, deals, seed) for game_id in GAMES}


if __name__ == "__main__":
    print_figures(measure, __doc__, DEALS)
