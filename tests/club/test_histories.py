"""A few of the simulated histories, and proof that they notice what they are there to notice."""

from contextlib import closing

import pytest

from bench import histories
from capsule.club.bot_queue import BotQueue


def test_no_history_finds_a_fault():
    figures = histories.measure(quick=True)
    assert figures["faults"] == []
    assert all(figures["seen"][what] for what in ("Barred", "NotSaved", "crashes", "timed-out", "expired"))


def test_a_simulated_dummy_plays_for_its_bot_declarer():
    with closing(BotQueue()) as bots:
        assert histories.one_history(4859, bots)[0] == []


@pytest.mark.parametrize(
    ("left_out", "complaint"),
    [
        ("capsule.store.uptime.Uptime.stall", "days of"),
        ("capsule.store.uptime.Uptime.clock_line", "days"),
        ("capsule.club.club.require_standing", "acted after"),
        ("capsule.club.timeouts.Timeouts.enforce", "is stuck"),
        ("capsule.store.store.Store.save_table", "was answered"),
    ],
)
def test_they_notice_a_safeguard_that_is_left_out(monkeypatch, left_out, complaint):
    monkeypatch.setattr(left_out, lambda *_, **__: None)
    with closing(BotQueue()) as bots:
        faults = (fault for seed in range(300) for fault in histories.one_history(seed, bots)[0])
        assert any(complaint in fault for fault in faults)
