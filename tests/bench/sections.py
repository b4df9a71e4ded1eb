"""Measures the figures in docs/performance.md. It needs Linux and two quiet cores."""
import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from browser_client import measure_browser
from fleet import measure_fleet
from harness import (HERE, LOAD_CORE, MARGIN_S, QUICK, SERVER_CORE, Bench, BenchError, Figures,
                     Sizes, run_json)
from large_store import measure_store
from restart import measure_restart
from terminal_client import measure_client
from tournament import measure_tournament

CHAINS = HERE.parent / "data" / "vectors" / "chains.tsv"
MATCH_PLAYERS = 20
COLYSEUS_STEP, COLYSEUS_LEAST_HZ = 250, 59.5
LEVELS, TICKS_A_MINUTE = 6, 3600
MOST_LATE_MS, MOST_RELAY_MS, LEAST_PACE = 2, 67, 0.5


class Row(NamedTuple):
    figure: str
    value: float | None
    least: float | None = None
    most: float | None = None

    def is_met(self) -> bool | None:
        if self.least is None and self.most is None:
            return None
        return (self.value is not None and (self.least is None or self.value >= self.least)
                and (self.most is None or self.value <= self.most))


Rows = Iterator[Row]


def ratio(ours: float, theirs: float) -> float | None:
    return ours / theirs if theirs else None


def health(report: Figures, label: str, players: int) -> Rows:
    yield Row(f"{label}: load generator kept up", int(report["valid"]), least=1)
    yield Row(f"{label}: players at the end", report["players"], least=players)
    yield Row(f"{label}: tick lateness p99, ms", report["tick_late_ms"]["p99"], most=MOST_LATE_MS)
    yield Row(f"{label}: the server's part, p99, ms", report["server_late_ms"]["p99"])
    yield Row(f"{label}: the machine's part, p99, ms", report["machine_late_ms"]["p99"])
    yield Row(f"{label}: worst tick lateness, ms", report["tick_late_ms"]["max"])
    yield Row(f"{label}: relay p99, ms", report["relay_ms"]["p99"], most=MOST_RELAY_MS)
    yield Row(f"{label}: misdrops", report["misdrops"], most=0)


def cost(bench: Bench) -> Rows:
    """CPU, memory and bytes a player at 1,000 players, beside the floor and Colyseus"""
    sizes = bench.sizes
    rensa = bench.settled(sizes.usual)
    cpu = rensa["cpu_us_per_player_s"]
    yield from health(rensa, f"{sizes.usual:,}", sizes.usual)
    yield Row("pairs a player-second", rensa["pieces_per_player_s"], least=LEAST_PACE)
    yield Row("CPU, us a player-second", cpu)
    yield Row("memory, KB a player", rensa["rss_kb_per_player"], most=8)
    yield Row("bytes down a player-second", rensa["bytes_down_per_player_s"], most=160)
    floor = bench.floor(sizes.usual, sizes.short_seconds)["cpu_us_per_player_s"]
    yield Row("floor: CPU, us a player-second", floor)
    yield Row("CPU over the floor's", ratio(cpu, floor), most=1)
    if peer := bench.colyseus(sizes.usual, sizes.short_seconds):
        yield Row("Colyseus: pairs a player-second", peer["per_player_s"]["pieces"])
        yield Row("Colyseus: CPU, us a player-second", peer["cpu_us_per_player_s"])
        yield Row("Colyseus: memory, KB a player", peer["rss_kb_per_player"])
        yield Row("Colyseus: bytes down", peer["per_player_s"]["tcp_payload_bytes"])
        yield Row("CPU over Colyseus's", ratio(cpu, peer["cpu_us_per_player_s"]), most=0.2)


def transports(bench: Bench) -> Rows:
    """CPU and memory a player at 3,000 players on each transport, beside the floor"""
    sizes = bench.sizes
    for label, flags, most_cpu, most_kb in (("plain", (), 0.38, 8), ("TLS", ("--tls",), 0.45, 20),
                                            ("WSS", ("--tls", "--websocket"), 0.5, None)):
        report = bench.rensa(sizes.busy, sizes.seconds, *flags)
        # The machine's speed drifts, so each has a floor of its own.
        floor = bench.floor(sizes.busy, sizes.short_seconds)["cpu_us_per_player_s"]
        yield from health(report, label, sizes.busy)
        yield Row(f"{label}: CPU, us a player-second", report["cpu_us_per_player_s"])
        yield Row(f"{label}: the floor's", floor)
        yield Row(f"{label}: CPU over the floor's", ratio(report["cpu_us_per_player_s"], floor),
                  most=most_cpu)
        yield Row(f"{label}: memory, KB a player", report["rss_kb_per_player"], most=most_kb)
        yield Row(f"{label}: load tester's CPU over the server's",
                  ratio(report["own_cpu_percent"] / 100, report["cpu_share"]), most=1)


def scale(bench: Bench) -> Rows:
    """the cost of a player at 500 and at 5,000 players"""
    few, many = bench.sizes.few, bench.sizes.many
    light, heavy = bench.settled(few), bench.settled(many)
    yield from health(heavy, f"{many:,}", many)
    yield Row(f"{many:,}: pairs a player-second", heavy["pieces_per_player_s"], least=LEAST_PACE)
    yield Row(f"{many:,}: memory, KB a player", heavy["rss_kb_per_player"], most=8)
    yield Row(f"{many:,}: load generator's share of a core, %", heavy["own_cpu_percent"])
    for players, report in ((few, light), (many, heavy)):
        yield Row(f"{players:,}: CPU, us a player-second", report["cpu_us_per_player_s"])
    yield Row(f"CPU a player at {many:,} over that at {few:,}",
              ratio(heavy["cpu_us_per_player_s"], light["cpu_us_per_player_s"]), most=1.15)


def colyseus_capacity(bench: Bench) -> Rows:
    sizes = bench.sizes
    holds: dict[int, bool] = {0: True}
    players = sizes.colyseus_first
    while players not in holds and players <= sizes.most:
        peer = bench.colyseus(players, sizes.short_seconds // 2)
        if not peer:
            return
        holds[players] = peer["tick_hz"] >= COLYSEUS_LEAST_HZ
        players += COLYSEUS_STEP if holds[players] else -COLYSEUS_STEP
    yield Row("Colyseus: most players at 60 Hz", max(count for count in holds if holds[count]))


def capacity(bench: Bench) -> Rows:
    """the most TLS players on one core, by search, and the most of Colyseus's plain ones"""
    sizes = bench.sizes
    # The opening is the fastest play, and only later do rounds end and get saved.
    seconds = sizes.warm_up_seconds + sizes.short_seconds
    limits = (f"--max server_late_ms.p99={MOST_LATE_MS} --max relay_ms.p99={MOST_RELAY_MS} "
              f"--max misdrops=0 --min pieces_per_player_s={LEAST_PACE}")
    with bench.server() as server, \
            bench.load(server, "--search", "--players", sizes.many, "--up-to", sizes.most,
                       "--seconds", seconds, "--tls", *limits.split()) as load:
        *runs, answer = load.reports()
    if "max_players" not in answer:
        raise BenchError(f"the search broke off after trying {answer['tried']:,} players")
    for run in runs:
        yield from health(run, f"{run['tried']:,}", run["tried"])
    yield Row(f"most players (limited by: {answer['limited_by']})", answer["max_players"],
              least=sizes.many)
    on_time = [run["tried"] for run in runs if run["tried"] <= answer["max_players"]
               and run["tick_late_ms"]["p99"] <= MOST_LATE_MS]
    yield Row("of those, the most with the machine on time too", max(on_time, default=0),
              least=sizes.many)
    yield from colyseus_capacity(bench)


def chain(bench: Bench) -> Rows:
    """resolving a chain, beside a depth-first search"""
    ours = bench.offline("bench", CHAINS)
    plain = run_json(["taskset", "-c", SERVER_CORE, bench.compile("flood_fill"), CHAINS])
    yield Row("ns a field", ours["ns_per_field"])
    yield Row("depth-first search: ns a field", plain["ns_per_field"])
    yield Row("times faster", plain["ns_per_field"] / ours["ns_per_field"], least=20)


def allocations(bench: Bench) -> Rows:
    """calls to malloc on the server's loop while rounds are in play"""
    sizes = bench.sizes
    counter = bench.scratch / "allocations"
    counter.write_bytes(bytes(8))
    preload = bench.compile("count_allocations", "-shared", "-fPIC")

    def count() -> int:
        return int.from_bytes(counter.read_bytes(), sys.byteorder)

    with bench.server(f"LD_PRELOAD={preload}", f"ALLOCATION_COUNT_FILE={counter}") as server, \
            bench.load(server, "--players", MATCH_PLAYERS, "--seconds", sizes.seconds) as load:
        load.wait_until_measuring()
        time.sleep(MARGIN_S)
        before = count()
        time.sleep(sizes.seconds - 2 * MARGIN_S)
        during = count() - before
        report = load.report()
    yield Row("allocations to start up and seat the players", before, least=1)
    yield Row("pairs placed", report["pieces"], least=1)
    yield Row("links popped", report["links"], least=1)
    yield Row("garbage dropped", report["garbage"], least=1)
    yield Row("rounds ended, which may allocate", report["rounds"])
    yield Row("allocations in play", during, most=0)


def crowd(bench: Bench) -> Rows:
    """ten matches while 5,000 players join at once, and while 5,000 idle in the lobby"""
    sizes = bench.sizes
    matches, arrivals = bench.disturbed(MATCH_PLAYERS, sizes.short_seconds, "--players", sizes.many)
    yield from health(matches, "joining", MATCH_PLAYERS)
    yield Row("joining: newcomers playing", arrivals["players"], least=sizes.many)
    yield Row("joining: seconds until all had placed a pair", arrivals["ramp_seconds"],
              most=sizes.short_seconds)
    idle = bench.rensa(MATCH_PLAYERS, sizes.short_seconds, "--idle", sizes.many, "--ramp", 2)
    yield from health(idle, "idling", MATCH_PLAYERS)
    yield Row("idling: connections", idle["idle"], least=sizes.many)
    yield Row("idling: server's share of a core, %", 100 * idle["cpu_share"])
    yield Row("idling: memory, KB a connection", idle["added_kb"] / sizes.many)


def spectators(bench: Bench) -> Rows:
    """400 spectators on ten matches"""
    sizes = bench.sizes
    report = bench.rensa(MATCH_PLAYERS, sizes.seconds, "--spectators", sizes.spectators)
    yield from health(report, "watched", MATCH_PLAYERS)
    yield Row("spectators at the end", report["spectators"], least=sizes.spectators)
    yield Row("bytes down a spectator-second",
              report["spectator_bytes"] / sizes.spectators / report["seconds"])
    yield Row("CPU, us a spectator-second, with the matches",
              report["cpu_share"] * 1e6 / sizes.spectators)


def final(bench: Bench) -> Rows:
    """5,000 TLS spectators on one match"""
    sizes = bench.sizes
    report = bench.rensa(2, sizes.seconds, "--spectators", sizes.many, "--tls")
    yield from health(report, "watched", 2)
    yield Row("spectators at the end", report["spectators"], least=sizes.many)
    yield Row("a spectator's lag, p50, ms", report["spectator_lag_ms"]["p50"])
    yield Row("the worst of any spectator, ms", report["spectator_lag_ms"]["max"], most=1000)
    yield Row("server's share of a core, %", 100 * report["cpu_share"])
    yield Row("load tester's CPU over the server's",
              ratio(report["own_cpu_percent"] / 100, report["cpu_share"]), most=1)


def tls(bench: Bench) -> Rows:
    """what TLS costs a player, and ten matches during a burst of 500 handshakes"""
    sizes = bench.sizes
    plain = bench.settled(sizes.usual)
    secure = bench.settled(sizes.usual, "--tls")
    yield from health(secure, "TLS", sizes.usual)
    yield Row("CPU, us a player-second", secure["cpu_us_per_player_s"])
    yield Row("CPU over plain TCP's",
              ratio(secure["cpu_us_per_player_s"], plain["cpu_us_per_player_s"]))
    yield Row("more memory, KB a player", secure["rss_kb_per_player"] - plain["rss_kb_per_player"])
    matches, burst = bench.disturbed(MATCH_PLAYERS, sizes.short_seconds // 2,
                                     "--players", 0, "--idle", sizes.handshakes, "--tls")
    yield from health(matches, "burst", MATCH_PLAYERS)
    yield Row("burst: connected", burst["idle"], least=sizes.handshakes)
    yield Row("burst: seconds until all had", burst["ramp_seconds"],
              most=sizes.short_seconds // 2)
    yield Row("burst: server's CPU, ms a handshake",
              burst["arrival_cpu_s"] * 1000 / sizes.handshakes)


def lag(bench: Bench) -> Rows:
    """500 TLS players at a 150 ms round trip with jitter and stalls, and at a steady 300 ms"""
    sizes = bench.sizes
    for label, flags in (("rough", "--rtt 150 --jitter 30 --stall 300"), ("steady", "--rtt 300")):
        report = bench.rensa(sizes.few, sizes.seconds, "--tls", *flags.split())
        yield Row(f"{label}: load generator kept up", int(report["valid"]), least=1)
        yield Row(f"{label}: pairs", report["pieces"], least=1)
        for key in ("misdrops", "desyncs", "corrections"):
            yield Row(f"{label}: {key}", report[key], most=0)


def replays(bench: Bench) -> Rows:
    """the size of a replay of a minute's duel"""
    exported = bench.scratch / "export"
    seconds = bench.sizes.replay_seconds
    with bench.server() as server:
        with bench.load(server, "--players", MATCH_PLAYERS, "--seconds", seconds) as load:
            load.report()
        server.stop()
        subprocess.check_call([bench.programs / "rensa-server", "export", "--data", server.data,
                               "--to", exported], stdout=subprocess.DEVNULL)
    rounds = map(json.loads, (exported / "rounds.jsonl").read_text().splitlines())
    longest = max(rounds, key=itemgetter("ticks"))
    size = (exported / longest["replay"]).stat().st_size
    yield Row("longest round, minutes", longest["ticks"] / TICKS_A_MINUTE)
    yield Row("its replay, bytes a minute", size * TICKS_A_MINUTE / longest["ticks"], most=4000)


def opponents(bench: Bench) -> Rows:
    """each level against the one below, and the strongest one's chains and speed"""
    games = bench.sizes.games
    for level in range(1, LEVELS):
        duel = bench.offline("duel", "--level", level, "--against", level - 1, "--rounds", games)
        yield Row(f"level {level}: wins against level {level - 1}, %",
                  100 * duel["wins"] / games, least=70)
    solo = bench.offline("solo", "--level", LEVELS - 1, "--games", games)
    yield Row(f"level {LEVELS - 1}: median chain in 50 pairs", solo["median_chain"], least=10)
    yield Row(f"level {LEVELS - 1}: ms a move", solo["ms_per_move"], most=30)


def tick_count(report: Figures) -> Rows:
    if report["ticks"] is None:
        raise BenchError("the server did not report its ticks")
    yield Row("seconds", report["seconds"])
    yield Row("ticks run", report["ticks"])
    yield Row("ticks run, less those due", report["ticks"] - report["ticks_due"], -1, 1)


def ticks(bench: Bench) -> Rows:
    """ticks counted during the 1,000-player run"""
    return tick_count(bench.settled(bench.sizes.usual))


def drift(bench: Bench) -> Rows:
    """the same for ten minutes; it runs only when named"""
    sizes = bench.sizes
    report = bench.rensa(sizes.usual, sizes.drift_seconds)
    yield from health(report, f"{sizes.usual:,}", sizes.usual)
    yield Row("pairs a player-second", report["pieces_per_player_s"], least=LEAST_PACE)
    yield Row("memory, KB a player", report["rss_kb_per_player"], most=8)
    yield from tick_count(report)


def client(bench: Bench) -> Rows:
    """The terminal client's CPU and output, in the menu and in a duel"""
    return map(Row._make, measure_client(bench))


def store(bench: Bench) -> Rows:
    """each list's cost with 100,000 names and a million rounds, beside a thousand of each"""
    return map(Row._make, measure_store(bench))


def restart(bench: Bench) -> Rows:
    """putting away 1,000 playing clients, and taking them up again"""
    return map(Row._make, measure_restart(bench))


def fleet(bench: Bench) -> Rows:
    """four servers on PostgreSQL beside a lone one, and taking over from one that stops"""
    return map(Row._make, measure_fleet(bench))


def websocket(bench: Bench) -> Rows:
    """what a WebSocket player costs, beside one on TCP"""
    players = bench.sizes.usual
    tcp, web = bench.settled(players), bench.settled(players, "--websocket")
    yield from health(web, "WebSocket", players)
    yield Row("CPU, us a player-second", web["cpu_us_per_player_s"])
    yield Row("CPU over TCP's", ratio(web["cpu_us_per_player_s"], tcp["cpu_us_per_player_s"]),
              most=1.15)
    yield Row("more memory, KB a player", web["rss_kb_per_player"] - tcp["rss_kb_per_player"])


def visitors(bench: Bench) -> Rows:
    """ten matches while 500 visitors load the page at once"""
    sizes = bench.sizes
    with bench.server() as server, bench.load(server, "--players", MATCH_PLAYERS,
                                              "--seconds", sizes.seconds) as matches:
        matches.wait_until_measuring()
        # They share a core with the matches' bots, and must not be what delays them.
        crowd = run_json(["taskset", "-c", LOAD_CORE, "nice", "-n", 19, sys.executable,
                          HERE / "visitors.py", server.address, sizes.visitors])
        yield from health(matches.report(), "visited", MATCH_PLAYERS)
    yield Row("requests a visitor", crowd["requests"])
    yield Row("KB a visitor, for every file there is", crowd["bytes"] / 1000)
    yield Row("seconds until all had loaded", crowd["seconds"], most=sizes.seconds)


def browser(bench: Bench) -> Rows:
    """the page in Chromium: its bytes, keys, frames, still menus, and misdrops under lag"""
    return map(Row._make, measure_browser(bench))


def tournament(bench: Bench) -> Rows:
    """a whole single elimination between 256 bots"""
    return map(Row._make, measure_tournament(bench))


SECTIONS: dict[str, Callable[[Bench], Rows]] = {section.__name__: section for section in (
    cost, ticks, transports, tls, websocket, scale, chain, allocations, crowd, visitors, spectators,
    final, lag, replays, opponents, client, browser, store, restart, tournament, fleet, capacity,
    drift)}


def show(section: str, row: Row, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"section": section, **row._asdict(), "met": row.is_met()}), flush=True)
        return
    value = "-" if row.value is None else f"{round(row.value, 3):,}"
    bounds = (("at least", row.least), ("at most", row.most))
    target = ", ".join(f"{words} {bound:,}" for words, bound in bounds if bound is not None)
    verdict = "  MISSED" if row.is_met() is False else ""
    print(f"{section:<12}{row.figure:<48}{value:>10}  {target}{verdict}".rstrip(), flush=True)


def read_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:<13}{section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__,
                                     epilog=f"sections:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder with rensa-server and rensa-bot")
    parser.add_argument("sections", nargs="*", metavar="section", help="default: all but drift")
    parser.add_argument("--json", action="store_true", help="print each figure as a JSON line")
    parser.add_argument("--quick", action="store_true",
                        help="try the sections at tiny sizes; the figures then mean nothing")
    arguments = parser.parse_intermixed_args()
    for name in set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section '{name}'; choose from {', '.join(SECTIONS)}")
    if not (arguments.programs / "rensa-server").exists():
        parser.error(f"there is no rensa-server in {arguments.programs}")
    return arguments


def main() -> int:
    arguments = read_arguments()
    if sys.platform != "linux" or not {SERVER_CORE, LOAD_CORE} <= os.sched_getaffinity(0):
        sys.exit(f"bench: it needs Linux, and cores {SERVER_CORE} and {LOAD_CORE}")
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))  # for the baselines
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.programs.resolve(), Path(scratch),
                      QUICK if arguments.quick else Sizes())
        for name in arguments.sections or [name for name in SECTIONS if name != "drift"]:
            try:
                for row in SECTIONS[name](bench):
                    show(name, row, arguments.json)
            except (BenchError, subprocess.CalledProcessError) as error:
                print(f"bench: {name} failed: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
