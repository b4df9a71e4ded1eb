"""What the soak does to its server: players, visitors and tournaments that come and go."""
import http.client
import json
import ssl
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from typing import Any

from harness import HERE as BENCH_FOLDER
from harness import LOAD_CORE, Bench, BenchError, Figures, Server, last_json, run_json, running
from tournament import RULES, stacker

TRANSPORTS = {"plain": (), "TLS": ("--tls",), "WebSocket": ("--websocket",),
              "secure WebSocket": ("--tls", "--websocket")}
WAVE_SECONDS, PATIENCE_S = 20, 120
PLAYERS, SPECTATORS, IDLERS, VISITORS, ENTRANTS = 8, 12, 60, 2, 4
CHURN = ("--rejoins", 20, "--cuts", 40, "--set", "first_to=1")


def get(address: str, path: str, secure: bool = False) -> bytes:
    # The server's certificate is its own, made a moment ago.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with closing(http.client.HTTPSConnection(address, timeout=PATIENCE_S, context=context) if secure
                 else http.client.HTTPConnection(address, timeout=PATIENCE_S)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        if response.status != 200:
            raise BenchError(f"{path} was answered with {response.status}")
        return response.read()


def read_history(address: str, silence_s: float) -> bytes:
    """Every event that the server keeps. The feed is then dropped without a word."""
    history = b""
    with closing(http.client.HTTPConnection(address, timeout=PATIENCE_S)) as connection:
        connection.request("GET", "/api/v1/events", headers={"Last-Event-ID": "1"})
        socket = connection.sock
        with connection.getresponse() as feed:
            socket.settimeout(silence_s)
            try:
                while part := feed.read1():
                    history += part
            except TimeoutError:
                pass
    return history


class Waves:
    def __init__(self, bench: Bench, server: Server) -> None:
        self.bench, self.server = bench, server
        self.tally: Counter[str] = Counter()
        self.tournament_id = ""

    def read(self, path: str, secure: bool) -> bytes:
        self.tally["route reads"] += 1
        self.tally["connections"] += 1
        return get(self.server.address, f"/api/v1/{path}", secure)

    def visit(self, secure: bool) -> None:
        for path in ("rooms", "leaders", "tournaments", "openapi.json"):
            self.read(path, secure)
        for part in ("", "/standings", "/standings.csv", "/log"):
            self.read(f"tournaments/{self.tournament_id}{part}", secure)
        events = [json.loads(line.removeprefix(b"data: "))
                  for line in read_history(self.server.address, 0.05).split(b"\n")[:-1]
                  if line.startswith(b"data: ")]
        saved = [event for event in events if event.get("saved")]
        for event in [event for event in saved if "round_id" in event][-3:]:
            self.read(f"rounds/{event['round_id']}", secure)
            self.read(f"rounds/{event['round_id']}/replay", secure)
        for event in [event for event in saved if "ending" in event][-3:]:
            self.read(f"sets/{event['set_id']}", secure)
        run_json([sys.executable, BENCH_FOLDER / "visitors.py", self.server.address, VISITORS])
        self.tally["page loads"] += VISITORS

    def command(self, *arguments: object) -> Figures:
        return run_json([self.bench.programs / "rensa-server", "tournament", *arguments,
                         "--data", self.server.data, "--json"])

    def open_tournament(self, stack: ExitStack) -> list["subprocess.Popen[str]"]:
        names = self.bench.scratch / "entrants.txt"
        names.write_text("".join(f"Entrant {seed}\n" for seed in range(1, ENTRANTS + 1)))
        created = self.command("create", "Soak", "--format", "single", "--entrants", names, *RULES)
        self.tournament_id = created["tournament_id"]
        bots = [stack.enter_context(running(
            LOAD_CORE, [self.bench.programs / "rensa-bot", "play", entrant["invite"],
                        "--keep-nothing", "--exec", stacker(ENTRANTS - entrant["seed"]),
                        "--exec-timeout", PATIENCE_S * 1000], subprocess.DEVNULL))
                for entrant in created["entrants"]]
        self.command("start", self.tournament_id)
        return bots

    def close_tournament(self, bots: list["subprocess.Popen[str]"]) -> None:
        for bot in bots:
            bot.wait(PATIENCE_S)
        state = self.command("show", self.tournament_id)["state"]
        if state != "finished":
            raise BenchError(f"a tournament is {state}, and its entrants have gone")
        self.tally["tournaments"] += 1

    def count(self, transport: str, load: "subprocess.Popen[str]") -> None:
        """A busy machine may make a load late or incomplete, but never wrong."""
        output, errors = load.communicate(timeout=PATIENCE_S)
        if not output:
            raise BenchError(f"the load over {transport} gave no report: {errors.strip()}")
        report: dict[str, Any] = last_json(output)
        if report["desyncs"]:
            raise BenchError(f"players over {transport} fell out of step with the server")
        self.tally[f"pairs placed over {transport}"] += report["pieces"]
        self.tally["connections"] += sum(report[key] for key in
                                         ("players", "spectators", "idle", "resumes"))
        for key in ("rounds", "resumes", "forfeits"):
            self.tally[key] += report[key]

    def send(self, size: int, with_tournament: bool) -> None:
        """One wave, `size` times the usual crowd. All its processes have ended on return."""
        number = self.tally["waves"]
        with ExitStack() as stack:
            def start(transport: str, seconds: int, *flags: object) -> "subprocess.Popen[str]":
                return stack.enter_context(self.bench.load(
                    self.server, *TRANSPORTS[transport], "--seconds", seconds, "--ramp", 1,
                    "--players", size * PLAYERS, "--spectators", size * SPECTATORS,
                    "--idle", size * IDLERS, *CHURN, *flags)).process

            loads = {transport: start(transport, WAVE_SECONDS, *["--thin"] * (number % 3 == 2))
                     for transport in TRANSPORTS}
            doomed = start(list(TRANSPORTS)[number % len(TRANSPORTS)], PATIENCE_S)
            bots = self.open_tournament(stack) if with_tournament else []
            time.sleep(WAVE_SECONDS / 2)
            self.tally["loads killed in play"] += doomed.poll() is None
            doomed.kill()
            self.visit(secure=False)
            for transport, load in loads.items():
                self.count(transport, load)
            if bots:
                self.close_tournament(bots)
            self.visit(secure=True)
        self.tally["waves"] += 1
