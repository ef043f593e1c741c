"""What the players of a simulated club ask for, and what each answer promises."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from bench.simulated_club import SimulatedClub
from capsule.club.acting import Actor
from capsule.club.keys import new_id
from capsule.club.seating import TableSetup
from capsule.club.talk import last_number
from capsule.store.documents import Player
from capsule.store.table import Table
from engine import all_games, find_game
from engine.core.steps import is_step_code
from engine.plans.instructions import FINISH, USUAL

MOST_PLAYERS = 4


class Request(NamedTuple):
    """Made from a page as it stood, and carried out later, after any others that overtake it."""

    actor: Actor
    send: Callable[[], object]
    table_id: str = ""
    line: dict | None = None  # part of a line that the table's file has if, and only if, it was answered


class Players:
    def __init__(self, sim: SimulatedClub, rng: Random) -> None:
        self.ids: list[str] = []
        self.table_ids: list[str] = []
        self.deleted: dict[str, bool] = {}  # whether each was told that their talk was erased
        self._sim = sim
        self._rng = rng

    def present(self) -> list[Player]:
        return [p for p in map(self._sim.store.player, self.ids) if p and not p.departing]

    def tables(self) -> list[Table]:
        return list(filter(None, map(self._sim.store.table, self.table_ids)))

    def next_request(self) -> Request:
        rng, present = self._rng, self.present()
        if len(present) < 3 or (len(present) < MOST_PLAYERS and rng.random() < 0.1):
            return self._register()
        live = [table for table in self.tables() if table.ended is None]
        chance = rng.random()
        if chance < 0.04:
            return self._on_an_account(rng.choice(present), rng.choice(present))
        if not live or (chance < 0.12 and len(live) < 4):
            return self._create(rng.choice(present))
        table = rng.choice(self.tables() if chance > 0.96 else live)
        awaited = [p for p in present if (seat := table.seat_of(p.id)) is not None and table.waits_on(seat)]
        if awaited and rng.random() < 0.65:
            return self._move(rng.choice(awaited), table)
        return self._at_table(rng.choice(present), table, rng.choice(present))

    def _actor(self, player: Player) -> Actor:
        return Actor(self._rng.choice(player.devices).key, player.id)

    def _register(self) -> Request:
        key = self._rng.randbytes(32).hex()
        actor = Actor(key, None, self._sim.club.retirement.generation(key))
        return Request(actor, lambda: self.ids.append(self._sim.club.players.register(key, key[:12]).id))

    def _create(self, host: Player) -> Request:
        rng, sim, rules = self._rng, self._sim, self._rng.choice(all_games())
        if rng.random() < 0.1:
            golf, day = find_game("golf"), sim.club.daily.today
            self._know(sim.club.daily.attempt_id(host.id, golf, day))
            return Request(self._actor(host), lambda: sim.club.daily.begin(host.id, golf, day))
        seats, options = rules.read_setup(None, {})
        setup, table_id = TableSetup(rules, seats, options, rng.choice([1, 1, 3, None])), new_id()
        bots = max(0, seats - rng.choice([1, 2, 2, 2, 3]))
        self._know(table_id)
        return Request(
            self._actor(host),
            lambda: sim.club.seating.create(host.id, setup, table_id, bots),
            table_id,
            {"host": host.id},
        )

    def _move(self, player: Player, table: Table) -> Request:
        own_seat = table.seat_of(player.id)
        seat = table.played_by(own_seat)  # in Bridge, a dummy plays for a bot declarer
        # A step towards a move is never stored.
        whole = [code for code in table.game.legal_moves(seat) if not is_step_code(code)]
        turn, code = table.seats[own_seat].turns, self._rng.choice(whole)
        made = sum(mover == seat for mover, _ in table.game.history)
        return Request(
            self._actor(player),
            lambda: self._sim.club.play.move(player.id, table.id, turn, code),
            table.id,
            {"seat": seat, "turn": made, "move": code, "by": "player"},
        )

    def _at_table(self, player: Player, table: Table, other: Player) -> Request:
        sim, me, at, seat = self._sim, player.id, table.id, table.seat_of(player.id)
        text = new_id()
        say = (lambda: sim.club.talk.say(me, at, last_number(table), text), {"text": text, "player": me})
        if table.ended is not None:
            self._know(sim.club.seating.rematch_id(at))
            choices = [say, (lambda: sim.club.seating.rematch(me, at), None)]
        elif table.game is None and seat is None:
            choices = [(lambda: sim.club.seating.join(me, at), None)] * 5
            choices += [(lambda: sim.club.seating.decline(me, at), None)]
        elif table.game is None:
            choices = [say, (lambda: sim.club.seating.invite(me, at, other), None)] * 2 + [
                (lambda: sim.club.seating.add_bot(me, at, table.bot_seatings), None),
                (lambda: sim.club.seating.set_listed(me, at, not table.listed), None),
                (lambda: sim.club.seating.leave(me, at), None),
            ]
        elif self._rng.random() < 0.4:
            instruction = self._rng.choice(
                [USUAL, USUAL, FINISH, self._rng.choice(table.game.deck.cards).code]
            )
            plans = sim.club.plans
            choices = [(lambda: plans.add(me, at, plans.marks(me, table).adding, instruction), None)]
        else:
            choices = [say, (lambda: sim.club.play.come_back(me, at), None)] * 3 + [
                (lambda: sim.club.timeouts.hand_to_bot(me, at), None),
                (lambda: sim.club.timeouts.end_unrated(me, at), {"why": "unanswered"}),
                (lambda: sim.club.play.resign(me, at), {"type": "resigned", "seat": seat}),
            ]
        send, line = self._rng.choice(choices)
        return Request(self._actor(player), send, at, line)

    def _on_an_account(self, player: Player, other: Player) -> Request:
        """Whether the actor is a moderator is the pages' to check, so here anyone is."""
        sim, me, key = self._sim, player.id, self._rng.randbytes(32).hex()
        choices = [
            lambda: self.deleted.update({me: sim.club.accounts.delete(me)}),
            lambda: sim.club.devices.join_with_code(key, sim.club.devices.link_code(me).code),
            lambda: sim.club.devices.remove(me, player.devices[0].key),
            lambda: sim.club.players.update(me, auto_play_always=True),
            lambda: (sim.club.moderation.lift_suspension if other.suspended else sim.club.moderation.suspend)(
                other.id
            ),
            lambda: sim.club.moderation.close_table((self.table_ids or [new_id()])[-1]),
        ]
        return Request(self._actor(player), self._rng.choice(choices[:1] + choices))

    def _know(self, table_id: str) -> None:
        if table_id not in self.table_ids:
            self.table_ids.append(table_id)
