"""Sends waves of players at one real server, and checks that it ends as it was after the first."""
import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from harness import SERVER_CORE, Bench, BenchError, Server, Sizes, cpu_seconds_of, running
from waves import PATIENCE_S, Waves, get, read_history

HERE = Path(__file__).resolve().parent
WAVES_A_TOURNAMENT = 15
# The first wave is the largest, so that it brings the server's tables to their size.
FIRST_WAVE_SIZE = 3
# SQLite's two page caches fill, to 128 KB each, and each kept event is rounded up.
HEAP_SLACK_KB = 320
# The server keeps a finished tournament for its readers.
TOURNAMENT_KB = 12
# Freed memory stays resident, so this bound is for what the heap's count cannot see.
RESIDENT_SLACK_KB = 8192
GAUGES = ("connections", "web_connections", "players", "spectators", "rooms", "store_queue_jobs")


class Idle(NamedTuple):
    descriptors: int
    threads: int
    heap_kb: int  # without the history of events, which fills to its own limit
    resident_kb: int


class Watched(Server):
    """A server whose heap is counted, and whose metrics are served."""

    def __init__(self, process: "subprocess.Popen[str]", data: Path, heap_count: Path) -> None:
        super().__init__(process, data)
        assert process.stdout
        self.monitor, self.heap_count = process.stdout.readline().split()[-1], heap_count

    def metrics(self) -> dict[str, float]:
        text = get(self.monitor, "/metrics").decode()
        return {name: float(value) for name, value in re.findall(r"(?m)^rensa_(\w+) (\S+)$", text)}

    def wait_until_idle(self) -> None:
        """The seats of those who were killed are held for half a minute."""
        deadline = time.monotonic() + PATIENCE_S
        while left := {name: value for name, value in self.metrics().items()
                       if name in GAUGES and value}:
            if time.monotonic() > deadline:
                raise BenchError(f"everyone has gone, and the server still has {left}")
            time.sleep(1)

    def measure_idle(self) -> Idle:
        self.wait_until_idle()
        history = read_history(self.address, 2)
        self.wait_until_idle()
        time.sleep(2)  # for it to close the connection that asked
        heap = int.from_bytes(self.heap_count.read_bytes(), sys.byteorder, signed=True)
        if heap <= len(history):
            raise BenchError("the server's heap was not counted, which needs glibc")
        return Idle(len(os.listdir(self.folder / "fd")), len(os.listdir(self.folder / "task")),
                    (heap - len(history)) // 1024, self.resident_kb())


def compare(first: Idle, last: Idle, slack: Idle) -> list[str]:
    """Prints the figures, and returns what is wrong."""
    faults = []
    print(f"\n{'at idle':<14}{'first':>9}{'last':>9}{'may grow by':>14}")
    for name, before, after, most in zip(Idle._fields, first, last, slack):
        print(f"{name:<14}{before:>9}{after:>9}{most:>14}")
        if after > before + most or (most == 0 and after != before):
            faults.append(f"{name} went from {before} to {after}")
    return faults


def soak(bench: Bench, server: Watched, minutes: float) -> list[str]:
    began, waves = time.monotonic(), Waves(bench, server)
    waves.send(FIRST_WAVE_SIZE, with_tournament=True)
    first, early = server.measure_idle(), waves.tally.copy()
    print(f"soak: after the first wave, {first}", flush=True)
    while waves.tally == early or time.monotonic() - began < 60 * minutes:
        with_tournament = waves.tally["waves"] % WAVES_A_TOURNAMENT == 0
        waves.send(1, with_tournament)
        if with_tournament:
            print(f"soak: {(time.monotonic() - began) / 60:.0f} minutes, "
                  f"{waves.tally['connections']} connections", flush=True)
    last, later = server.measure_idle(), waves.tally - early

    seconds = time.monotonic() - began
    cpu_seconds = server.cpu_seconds() + cpu_seconds_of(os.getpid(), with_ended_children=True)
    print(f"\n{seconds / 60:.1f} minutes, on {100 * cpu_seconds / seconds:.0f}% of a core in all")
    for name, count in sorted(waves.tally.items()):
        print(f"{count:>9} {name}")
    heap_slack = HEAP_SLACK_KB + TOURNAMENT_KB * later["tournaments"]
    faults = compare(first, last, Idle(0, 0, heap_slack, RESIDENT_SLACK_KB))
    print(f"The heap's bound is {1024 * heap_slack // max(later['connections'], 1)} bytes for each "
          f"of the {later['connections']} connections in between.")
    server.process.terminate()
    if server.process.wait(PATIENCE_S) != 0:
        faults.append(f"the server exited with {server.process.returncode}")
    return faults + [f"there were no {name}" for name, count in waves.tally.items() if not count]


def run(programs: Path, scratch: Path, minutes: float) -> list[str]:
    counter, heap_count, log = scratch / "count_heap.so", scratch / "heap", scratch / "log"
    subprocess.check_call(["cc", "-O2", "-shared", "-fPIC", HERE / "count_heap.c", "-o", counter])
    heap_count.write_bytes(bytes(8))
    command = ["env", f"LD_PRELOAD={counter}", f"HEAP_COUNT_FILE={heap_count}",
               programs / "rensa-server", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
               "--data", scratch / "data"]
    with log.open("w") as errors, running(SERVER_CORE, command, errors.fileno()) as process:
        try:
            faults = soak(Bench(programs, scratch, Sizes()),
                          Watched(process, scratch / "data", heap_count), minutes)
        except (BenchError, OSError, subprocess.SubprocessError) as error:
            faults = [str(error)]
            if process.poll() is not None:
                faults += [f"the server exited with {process.returncode}, and last logged:",
                           *log.read_text().splitlines()[-5:]]
    return faults + re.findall(r"(?m)^\S+ (error .*)", log.read_text())[:10]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run soak", description=__doc__)
    parser.add_argument("programs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--minutes", type=float, default=60, help="to send waves for (60)")
    options = parser.parse_args()
    # Leaving by an exception ends every process that was started.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit("soak: interrupted"))
    with tempfile.TemporaryDirectory(prefix="rensa-soak-") as scratch:
        faults = run(options.programs.resolve(), Path(scratch), options.minutes)
    for fault in faults:
        print(f"soak: {fault}", file=sys.stderr)
    print("soak: failed" if faults else "soak: passed")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
