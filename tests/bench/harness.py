"""Runs Rensa and the baselines on loopback: each server on core 0, and its load on core 1."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
SERVER_CORE, LOAD_CORE = 0, 1
# Readings of the server are taken this long before the bots leave.
MARGIN_S = 0.5

Figures = dict[str, Any]
Words = Sequence[object]


class Sizes(NamedTuple):
    few: int = 500
    usual: int = 1000
    busy: int = 3000
    many: int = 5000
    most: int = 11000
    spectators: int = 400
    handshakes: int = 500
    visitors: int = 500
    entrants: int = 256
    colyseus_first: int = 1250
    games: int = 100
    seconds: int = 20
    short_seconds: int = 10
    # Long enough for chains, garbage and saved rounds to be part of what is measured.
    warm_up_seconds: int = 20
    replay_seconds: int = 60
    drift_seconds: int = 600
    stored_names: int = 100_000
    stored_rounds: int = 1_000_000


QUICK = Sizes(few=20, usual=40, busy=100, many=200, most=400, spectators=40, handshakes=50,
              visitors=20, colyseus_first=250, games=2, seconds=3, short_seconds=2,
              warm_up_seconds=0, replay_seconds=3, drift_seconds=3, stored_names=2000,
              stored_rounds=2000, entrants=4)


class BenchError(Exception):
    """Something could not be measured."""


def words(command: Words) -> list[str]:
    return [str(word) for word in command]


def last_json(text: str) -> Figures:
    figures: Figures = json.loads(text.splitlines()[-1])
    return figures


def run_json(command: Words, cwd: Path | None = None) -> Figures:
    return last_json(subprocess.check_output(words(command), cwd=cwd, text=True))


def cpu_seconds_of(pid: int, with_ended_children: bool = False) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15 if with_ended_children else 13])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def running(core: int, command: Words, errors: int) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(words(["taskset", "-c", core, *command]), stdout=subprocess.PIPE,
                          stderr=errors, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


class Server:
    """A running rensa-server, read through /proc."""

    def __init__(self, process: "subprocess.Popen[str]", data: Path) -> None:
        assert process.stdout
        first_line = process.stdout.readline()
        if not first_line:
            raise BenchError("rensa-server did not start")
        self.address = first_line.split()[-1]
        process.stdout.readline()
        self.process, self.data = process, data
        self.folder = Path("/proc") / str(process.pid)

    def stop(self) -> None:
        """Returns once every result is on disk."""
        self.process.terminate()
        self.process.wait()

    def cpu_seconds(self) -> float:
        return cpu_seconds_of(self.process.pid)

    def resident_kb(self) -> int:
        pages = int((self.folder / "statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGESIZE") // 1024


class Load:
    """A running `rensa-bot load`."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def wait_until_measuring(self) -> None:
        assert self.process.stderr
        said = ""
        for line in self.process.stderr:
            if line.strip() == "measuring":
                return
            said += line
        raise BenchError(f"the load ended early: {said.strip()}")

    def reports(self) -> list[Figures]:
        """One for each run of a search, and then its answer."""
        output, errors = self.process.communicate()
        if not output:
            raise BenchError(f"the load gave no report: {errors.strip()}")
        return [json.loads(line) for line in output.splitlines()]

    def report(self) -> Figures:
        return self.reports()[-1]


class Bench:
    def __init__(self, programs: Path, scratch: Path, sizes: Sizes) -> None:
        self.programs, self.scratch, self.sizes = programs, scratch, sizes
        self.measured: dict[tuple[object, ...], Figures] = {}

    def compile(self, name: str, *flags: str) -> Path:
        program = self.scratch / name
        if not program.exists():
            subprocess.check_call(words(["cc", "-O2", HERE / f"{name}.c", *flags, "-o", program]))
        return program

    @contextmanager
    def server(self, *environment: str) -> Iterator[Server]:
        """With its default settings, and storage on."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as data, \
                self.server_on(Path(data), *environment) as server:
            yield server

    @contextmanager
    def server_on(self, data: Path, *environment: str, flags: Words = ()) -> Iterator[Server]:
        command = ["env", *environment, self.programs / "rensa-server",
                   "--listen", "127.0.0.1:0", "--data", data, *flags]
        with running(SERVER_CORE, command, subprocess.DEVNULL) as process:
            yield Server(process, data)

    @contextmanager
    def load(self, server: Server, *flags: object, niceness: int = 0) -> Iterator[Load]:
        command = ["nice", "-n", niceness, self.programs / "rensa-bot", "load", server.address,
                   "--json", *flags]
        with running(LOAD_CORE, command, subprocess.PIPE) as process:
            yield Load(process)

    def rensa(self, players: int, seconds: int, *flags: object) -> Figures:
        """The load's report, and the server's CPU and memory. Sections share equal runs."""
        key = (players, seconds, *flags)
        if key in self.measured:
            return self.measured[key]
        with self.server() as server:
            empty_kb = server.resident_kb()
            with self.load(server, "--players", players, "--seconds", seconds, *flags) as load:
                load.wait_until_measuring()
                began, cpu_before = time.monotonic(), server.cpu_seconds()
                time.sleep(seconds - MARGIN_S)
                share = (server.cpu_seconds() - cpu_before) / (time.monotonic() - began)
                added_kb = server.resident_kb() - empty_kb
                self.measured[key] = load.report() | {
                    "cpu_share": share, "cpu_us_per_player_s": share * 1e6 / players,
                    "added_kb": added_kb, "rss_kb_per_player": added_kb / players}
        return self.measured[key]

    def settled(self, players: int, *flags: object) -> Figures:
        """The same, after a warm-up."""
        return self.rensa(players, self.sizes.seconds, "--warm-up", self.sizes.warm_up_seconds,
                          *flags)

    def offline(self, *arguments: object) -> Figures:
        return run_json(["taskset", "-c", SERVER_CORE, self.programs / "rensa-bot", *arguments,
                         "--json"])

    def disturbed(self, players: int, seconds: int, *flags: object) -> tuple[Figures, Figures]:
        """The reports of running matches, and of a crowd that arrives all at once among them."""
        with self.server() as server, \
                self.load(server, "--players", players, "--seconds", seconds) as matches:
            matches.wait_until_measuring()
            cpu_before = server.cpu_seconds()
            # It shares a core with the matches' bots, and must not be what delays them.
            with self.load(server, "--ramp", 0, "--seconds", seconds, *flags,
                           niceness=19) as crowd:
                crowd.wait_until_measuring()
                arrival_cpu_s = server.cpu_seconds() - cpu_before
                return matches.report(), crowd.report() | {"arrival_cpu_s": arrival_cpu_s}

    def floor(self, players: int, seconds: int) -> Figures:
        return run_json([self.compile("floor", "-D_GNU_SOURCE", "-luv"), players, seconds])

    def colyseus(self, players: int, seconds: int) -> Figures | None:
        """The hand-tuned one. None without Node.js."""
        copy = self.scratch / "colyseus"
        if not shutil.which("npm"):
            print("bench: Colyseus is left out, as it needs Node.js 20 and npm", file=sys.stderr)
            return None
        if not copy.exists():
            print("bench: installing Colyseus with npm, in a temporary folder", file=sys.stderr)
            shutil.copytree(HERE / "colyseus", copy, ignore=shutil.ignore_patterns("node_modules"))
            subprocess.check_call(["npm", "ci"], cwd=copy, stdout=subprocess.DEVNULL)
        return run_json(["env", f"WARM_UP={self.sizes.short_seconds}", "bash", "run.sh", players,
                         seconds, "shared"], cwd=copy)
