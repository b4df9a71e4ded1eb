#!/usr/bin/env python3
"""A bot for `rensa-bot --exec`: it keeps low and puts puyos next to their own colour."""
import json
import sys


def worth(columns: list[str], pair: str, column: int, rotation: int) -> int:
    stacks = ["", *columns, ""]  # so that columns count from 1, with nothing beyond the walls
    drops = [(column, pair[0]), (column + (0, 1, 0, -1)[rotation], pair[1])]
    if rotation == 2:  # the child is underneath, so it lands first
        drops.reverse()
    total = 0
    for x, colour in drops:
        y = len(stacks[x])
        beside = stacks[x][-1:] + stacks[x - 1][y:y + 1] + stacks[x + 1][y:y + 1]
        total += 4 * beside.count(colour) - y
        stacks[x] += colour
    return total - 100 * (len(stacks[3]) >= 12)  # filling column 3 loses the round


for line in sys.stdin:
    state = json.loads(line)
    columns, pair = state["you"]["columns"], state["you"]["pairs"][0]
    best = max(state["reachable"], key=lambda p: worth(columns, pair, p["column"], p["rotation"]))
    print(json.dumps(best), flush=True)
