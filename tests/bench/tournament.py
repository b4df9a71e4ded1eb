"""A whole bracket, played by one `rensa-bot play` process for each entrant."""
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack

from harness import LOAD_CORE, Bench, BenchError, Figures, run_json, running

MOST_LATE_MS, PATIENCE_S = 2, 600
RULES = ("--first-to", 1, "--set", "pop_size=6", "--set", "colours=5")
MONITOR = ("--players", 0, "--idle", 1, "--seconds")


def stacker(pairs_aside: int) -> str:
    """A bot that puts some pairs aside and then tops out, so that sets turn over fast."""
    return (f"""exec stdbuf -oL sed -e '/"pair_number":[0-{pairs_aside}],/c"""
            """{"column":1,"rotation":1}' -e 'c{"column":3,"rotation":0}'""")


def measure_tournament(bench: Bench) -> Iterator[tuple[str, float, float | None, float | None]]:
    """Each figure, with the least and the most that it should be."""
    count = bench.sizes.entrants
    names = bench.scratch / "entrants.txt"
    names.write_text("".join(f"Entrant {seed}\n" for seed in range(1, count + 1)))
    with bench.server() as server, ExitStack() as stack:
        def command(*arguments: object) -> Figures:
            return run_json([bench.programs / "rensa-server", "tournament", *arguments,
                             "--data", server.data, "--json"])

        def enter(entrant: Figures) -> "subprocess.Popen[str]":
            rounds_to_win = (count - 1).bit_length() - (entrant["seed"] - 1).bit_length()
            return stack.enter_context(running(
                LOAD_CORE, [bench.programs / "rensa-bot", "play", entrant["invite"],
                            "--keep-nothing", "--exec", stacker(rounds_to_win),
                            "--exec-timeout", PATIENCE_S * 1000], subprocess.PIPE))

        created = command("create", "Bench", "--format", "single", "--entrants", names, *RULES)
        bots = [enter(entrant) for entrant in created["entrants"]]
        if not all(bot.stderr and "checked in" in bot.stderr.readline() for bot in bots):
            raise BenchError("a bot did not check in")

        opening = stack.enter_context(bench.load(server, *MONITOR, bench.sizes.seconds))
        whole = stack.enter_context(bench.load(server, *MONITOR, PATIENCE_S))
        opening.wait_until_measuring()
        whole.wait_until_measuring()
        began, cpu_before = time.monotonic(), server.cpu_seconds()
        command("start", created["tournament_id"])
        while any(bot.poll() is None for bot in bots) and whole.process.poll() is None:
            time.sleep(0.5)
        seconds = time.monotonic() - began
        cpu_share = (server.cpu_seconds() - cpu_before) / seconds
        whole.process.terminate()
        at_first, report = opening.report()["tick_late_ms"], whole.report()
        sets = command("show", created["tournament_id"])["sets"]
        for bot in bots:
            if bot.poll() and bot.stderr:
                print("bench:", *bot.stderr.readlines()[-1:], end="", file=sys.stderr)

    yield "sets played to their end", sum(max(each["wins"]) == 1 for each in sets), count - 1, None
    yield "bots that exited 0", sum(bot.returncode == 0 for bot in bots), count, None
    yield "seconds from the start to the winner", seconds, None, None
    yield "the server's share of its core, %", 100 * cpu_share, None, None
    yield "tick lateness p99, ms", report["tick_late_ms"]["p99"], None, MOST_LATE_MS
    yield "the server's part, p99, ms", report["server_late_ms"]["p99"], None, None
    yield "the machine's part, p99, ms", report["machine_late_ms"]["p99"], None, None
    yield (f"tick lateness in the first {bench.sizes.seconds} s, p99, ms", at_first["p99"], None,
           MOST_LATE_MS)
    yield "worst tick lateness, ms", report["tick_late_ms"]["max"], None, None
