"""What the terminal client costs: its CPU, and the bytes that it sends to the terminal."""
import fcntl
import os
import random
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import LOAD_CORE, SERVER_CORE, Bench, BenchError, Words, running, words

WINDOWS = ((80, 24), (140, 56))
MOST_PERCENT = 3
COUNTDOWN_S, SETTLE_S, KEY_INTERVAL_S = 3, 1, 0.2
# Moves, turns, walls and drops that spread pairs over the field, at about one pair a second.
PLACEMENTS = (",xp ", ".zp ", "axx ", "ddx ", ",pp ", ".pp ", "dpp ", "app ")


class Game:
    """A running rensa, seen from its terminal."""

    def __init__(self, process: "subprocess.Popen[bytes]", terminal: int) -> None:
        self.process, self.terminal = process, terminal

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def read_for(self, seconds: float) -> int:
        count, end = 0, time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self.terminal], [], [], left)[0]:
                count += len(os.read(self.terminal, 1 << 16))
        if self.process.poll() is not None:
            raise BenchError("rensa ended early")
        return count

    def measure(self, seconds: int, keys: str = "") -> tuple[float, float]:
        """Percent of a core, and bytes a second."""
        began, cpu_before, count = time.monotonic(), self.cpu_seconds(), 0
        for index in range(round(seconds / KEY_INTERVAL_S)):
            os.write(self.terminal, keys[index:index + 1].encode())
            count += self.read_for(KEY_INTERVAL_S)
        span = time.monotonic() - began
        return 100 * (self.cpu_seconds() - cpu_before) / span, count / span


@contextmanager
def game(bench: Bench, window: tuple[int, int], arguments: Words) -> Iterator[Game]:
    terminal, line = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", window[1], window[0], 0, 0))
    environment = {"PATH": os.environ["PATH"], "HOME": tempfile.mkdtemp(dir=bench.scratch),
                   "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    command = words(["taskset", "-c", LOAD_CORE, bench.programs / "rensa", *arguments])
    with subprocess.Popen(command, stdin=line, stdout=line, env=environment) as process:
        try:
            yield Game(process, terminal)
        finally:
            process.kill()
            os.close(terminal)
            os.close(line)


def measure_client(bench: Bench) -> Iterator[tuple[str, float, float | None, float | None]]:
    """Each figure, with the least and the most that it should be."""
    with game(bench, WINDOWS[0], []) as menu:
        whole_screen = menu.read_for(SETTLE_S)
        percent, rate = menu.measure(bench.sizes.short_seconds)
    yield "menu: bytes to draw it", whole_screen, 1, None
    yield "menu: CPU, % of a core", percent, None, 0
    yield "menu: bytes a second", rate, None, 0

    seconds = bench.sizes.seconds
    keys = "".join(random.Random(0).choices(PLACEMENTS, k=round(seconds / KEY_INTERVAL_S)))
    for window in WINDOWS:
        with bench.server() as server:
            room = [server.address, "--room", "duel"]
            # Dear garbage makes the round last.
            bot = [bench.programs / "rensa-bot", "play", *room, "--set", "target_points=990",
                   "--keep-nothing"]
            with running(SERVER_CORE, bot, subprocess.DEVNULL):
                time.sleep(SETTLE_S)
                with game(bench, window, [*room, "--ready"]) as duel:
                    duel.read_for(SETTLE_S + COUNTDOWN_S)
                    percent, rate = duel.measure(seconds, keys)
        label = "duel at {}x{}".format(*window)
        yield f"{label}: CPU, % of a core", percent, None, MOST_PERCENT
        yield f"{label}: bytes a second", rate, 1, None
