"""Turns each benchmark's figures into rows of docs/performance.md."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def _measure(module: str, *arguments: Any) -> Any:
    # Imported late: some need OpenSpiel or the other servers.
    return import_module(f"bench.{module}").measure(*arguments)


def _ratio(measure: str, figures: dict[str, float], most: float | None = None) -> Row:
    result = f"{figures['ratio']:.2f}× ({figures['ms']:g} against {figures['against_ms']:g} ms)"
    if most is None:
        return Row(measure, result)
    return Row(measure, result, "below 1×" if most == 1 else f"at most {most:g}×", figures["ratio"] <= most)


def server(quick: bool) -> Iterator[Row]:
    found = _measure("server_speed", quick)
    peers = {"bare": "the bare loop", "jetforce": "Jetforce", "gmcapsule": "gmcapsule", "xitzin": "xitzin"}
    for peer, name in peers.items():
        figures = found[f"first view against {peer}"]
        yield _ratio(f"Table page, first view, against {name}", figures, 1.25 if peer == "bare" else 1)
    yield _ratio("Table page, cold view, against the bare loop", found["cold view against bare"], 1.7)
    yield _ratio("A stored move and its page, against the bare loop", found["move against bare"], 1.7)
    yield _ratio("Latency of a first view, against Jetforce", found["latency against jetforce"], 0.25)
    yield _ratio("The peers' fixed page from our server, against the bare loop", found["layer against bare"])


def twisted(quick: bool) -> Iterator[Row]:
    for part, figures in _measure("twisted_parts", quick).items():
        yield _ratio(f"Twisted's {part}, against our own", figures)


def web(quick: bool) -> Iterator[Row]:
    for page, figures in _measure("web_pages", quick).items():
        yield _ratio(f"{page}, over HTTP against Gemini", figures, 1)


def load(quick: bool) -> Iterator[Row]:
    bots = _measure("busy_bots", quick)
    yield _ratio(
        f"A page's p95 with {bots['median_bots_thinking']:.0f} sharp bots thinking, against quiet",
        {"ratio": bots["ratio"], "ms": bots["busy_p95_ms"], "against_ms": bots["quiet_p95_ms"]},
        2,
    )
    found = _measure("hostile", quick)
    yield _ratio(
        "A page's p95 beside 2,000 idle, 500 dripping and 50 unread connections",
        {"ratio": found["p95_ratio"], "ms": found["hostile_p95_ms"], "against_ms": found["quiet_p95_ms"]},
        3,
    )
    failed = found["failed_requests"]
    yield Row(
        "Ordinary requests that failed meanwhile",
        f"{failed} of {found['hostile_requests']:,}",
        "0",
        not failed,
    )
    sizes = [found[f"rss_{moment}_mb"] for moment in ("before", "peak", "after")]
    yield Row(
        "Memory before, during and after",
        " → ".join(map(str, sizes)) + " MB",
        "comes back",
        sizes[2] <= 1.1 * sizes[0],
    )


def waiting(quick: bool) -> Iterator[Row]:
    kinds = {"long": "for five minutes each", "renewed": "for 8 seconds, again and again"}
    for kind, found in _measure("waiting", quick).items():
        result = f"median {found['seen_median_ms']:g} ms, p95 {found['seen_p95_ms']:g} ms"
        measure = f"A move is seen, with {found['waiting']:,.0f} waiting {kinds[kind]}"
        yield Row(measure, result, "within 100 ms", found["seen_p95_ms"] <= 100)
        figures = {"ratio": found["ratio"], "ms": found["busy_p95_ms"], "against_ms": found["quiet_p95_ms"]}
        yield _ratio("Meanwhile, a page's p95 against quiet", figures, 2)
        yield Row(
            "What the waits cost", f"{found['cpu_share']:.0%} of a core; {found['resident_mb']} MB in all"
        )
        yield Row("Waits refused or cut short", str(found["cut_short"]), "0", not found["cut_short"])


def visits(quick: bool) -> Iterator[Row]:
    for setup, row in _measure("visits", quick).items():
        measure = f"`{setup}` for {row['players']} ({row['games']} games)"
        result = (
            f"{row['none']:g} with no plans; {row['usual']:g} with the usual plan; "
            f"{row['typed']:g} with a list. The set-up page says {row['said']} and {row['said_with_plans']}"
        )
        if most := row["target"]:
            yield Row(measure, result, f"at most {most} with plans", max(row["usual"], row["typed"]) <= most)
        else:
            yield Row(measure, result)


def greed(quick: bool) -> Iterator[Row]:
    for attack, found in _measure("one_address", quick).items():
        kind = max(("page", "move"), key=lambda kind: found[kind]["ratio"])
        yield _ratio(f"{attack[0].upper()}{attack[1:]}: others' {kind}s", found[kind], 3)


def memory(quick: bool) -> Iterator[Row]:
    found = _measure("memory", quick)
    (early, then), (late, now) = ((int(key[6:]), size) for key, size in found.items() if key != "ratio")
    yield Row(
        f"Memory after {late:,} mixed requests, against {early:,}",
        f"{found['ratio']:.2f}× ({now} against {then} MB)",
        "at most 1.1×",
        found["ratio"] <= 1.1,
    )


def scale(quick: bool) -> Iterator[Row]:
    found = _measure("scale", quick)
    many = found["many tables"]
    for kind, name in [("page", "Table page"), ("move", "Move"), ("/play/", "`/play/`"), ("/lobby", "Lobby")]:
        yield _ratio(f"{name}, 100,000 tables against 1,000", many[kind], 1.3)
    yield _ratio("Clean start to first page, the same", many["clean start"], 2)
    yield Row(
        "Resident with 100,000 tables", f"{many['resident_mb']} MB", "under 100 MB", many["resident_mb"] < 100
    )
    yield Row("Start after a crash, with 100,000", f"{many['start_after_crash_seconds']} s")
    yield Row("The same, until every list is back", f"{many['lists_after_crash_seconds']} s")
    rebuild = many["without_index"]
    first, peak = rebuild["first_page_seconds"], rebuild["peak_mb"]
    yield Row(
        "Start with no index to a player's table, with 100,000", f"{first} s", "at most 3 s", first <= 3
    )
    yield Row("The same, until every list is back", f"{rebuild['whole_seconds']} s")
    yield Row(
        "Meanwhile, p95 of a page and of a move", f"{rebuild['page_p95_ms']} and {rebuild['move_p95_ms']} ms"
    )
    yield Row("Meanwhile, the most resident", f"{peak} MB", "under 100 MB", peak < 100)
    for path, figures in found["heavy player"].items():
        yield _ratio(f"`{path}` with 50 live and 5,000 finished, against a new player", figures, 2)


def archive(quick: bool) -> Iterator[Row]:
    requests = _measure("archive_scale")["requests"]
    names = {"page": "A rules page", "index (mean)": "An index"}
    for kind, what in {"search": "search", "finder": "step of the finder", "quiz": "question"}.items():
        ratios = {name: row["ratio"] for name, row in requests.items() if name.startswith(f"{kind}: ")}
        slowest = max(ratios, key=ratios.__getitem__)
        names[f"{kind} (mean)"] = f"A {what}, mean of {len(ratios)}"
        names[slowest] = f"The {what} that slows most, `{slowest.partition(': ')[2]}`"
    for key, name in names.items():
        row = requests[key]
        figures = {"ratio": row["ratio"], "ms": row["large_ms"], "against_ms": row["shipped_ms"]}
        yield _ratio(f"{name}, rendered with 2,000 more entries", figures, 2)
    path, figures = max(
        import_module("bench.archive_scale").measure_served().items(), key=lambda pair: pair[1]["ratio"]
    )
    yield _ratio(f"The whole request that slows most, `{path}`", figures, 2)


def finding(quick: bool) -> Iterator[Row]:
    found = _measure("descriptions")
    hits, count = found["in_first_three"], found["descriptions"]
    measure = "Held-out descriptions (model-labelled) with their game in the first three"
    yield Row(measure, f"{hits} of {count}", "nine in ten", hits >= 0.9 * count)
    for way, row in _measure("name_that_game").items():
        result = f"{row['first']:.0%} first, {row['in_first_three']:.0%} in the first three"
        yield Row(f"Name that game, {way}", f"{result}; {row['most_questions']} questions at most")


def games(quick: bool) -> Iterator[Row]:
    start = _measure("start_up", quick)
    yield _ratio("Start-up to the front page, against the first release", start["clock"], 1.5)
    yield _ratio("The same, in CPU time", start["cpu"])
    pages = _measure("game_pages", quick)
    peak = pages.pop("peak_mb")
    yield Row("The most resident, once every game has been played", f"{peak} MB", "under 100 MB", peak < 100)
    for view, by_game in pages.items():
        dearest = sorted(by_game, key=lambda game: -by_game[game]["ratio"])
        for game in dearest[:3]:
            measure = f"Table page of `{game}`, {view} view, against Knock-out Whist's"
            yield _ratio(measure, by_game[game], 1.3 if view == "first" else None)


def engine(quick: bool) -> Iterator[Row]:
    for game, row in _measure("engine_speed", 20 if quick else 200).items():
        result = f"{row['ratio']:.2f}× ({row['core']:,.0f} against {row['openspiel']:,.0f} moves a second)"
        yield Row(f"Random play of {game}, against OpenSpiel", result, "at least 1×", row["ratio"] >= 1)
        result = f"{row['api'] / row['openspiel']:.2f}× ({row['api']:,.0f} moves a second)"
        yield Row("The same through the public API", result)
    found = _measure("playouts", quick)
    for peer, name in [("python", "Python"), ("cpp", "C++")]:
        ratio = found[f"{peer}_ratio"]
        row = Row(
            f"Oh Hell playouts, against OpenSpiel's {name} ISMCTS",
            f"{ratio:.1f}× ({found['ours']:,.0f} against {found[peer]:,.0f} a second)",
        )
        yield row._replace(target="at least 10×", met=ratio >= 10) if peer == "python" else row


def screen(quick: bool) -> Iterator[Row]:
    for setup, row in _measure("first_screen", quick).items():
        result = f"{row['within']} of {row['pages']} pages; median row {row['median_row']:g}"
        yield Row(f"`{setup}`", result, "3 in 4", row["within"] >= 0.75 * row["pages"])


def soundness(quick: bool) -> Iterator[Row]:
    crash = _measure("crash", quick)
    answered = ", ".join(f"{count:,} {kind}" for kind, count in crash["answered"].items())
    result = f"{len(crash['faults'])} faults in {answered}"
    yield Row(f"{crash['kills']:,} kills under {crash['clients']} clients", result, "0", not crash["faults"])
    found = _measure("histories", quick)
    seen = found["seen"]
    result = (
        f"{len(found['faults'])} faults in {seen['answered']:,} answered changes, {seen['NotSaved']:,} "
        f"failed writes, {seen['crashes']:,} crashes and {seen['timed-out']:,} time-outs"
    )
    yield Row(f"{found['histories']:,} simulated histories", result, "0", not found["faults"])
    fuzz = _measure("fuzz", quick)
    tried = sum(row["accepted"] + row["refused"] for row in fuzz["inputs"].values())
    result = f"{len(fuzz['faults'])} faults in {tried:,} inputs"
    yield Row(f"Fuzzing {len(fuzz['inputs'])} parsers and kinds of request", result, "0", not fuzz["faults"])


def oracles(quick: bool) -> Iterator[Row]:
    check, games = import_module("bench.crosscheck"), 200 if quick else 10_000
    for game in check.GAME_IDS:
        moves, differing = check.crosscheck(game, games)
        result = f"{differing} disagreements in {moves:,} moves"
        yield Row(f"{games:,} games of {game} beside {check.oracle(game).PEER}", result, "0", not differing)


def patience(quick: bool) -> Iterator[Row]:
    yield from _measure("patience", quick)


SECTIONS: dict[str, Callable[[bool], Iterator[Row]]] = {
    section.__name__: section
    for section in (
        server,
        twisted,
        web,
        load,
        waiting,
        visits,
        greed,
        memory,
        scale,
        archive,
        finding,
        games,
        engine,
        patience,
        screen,
        soundness,
        oracles,
    )
}
