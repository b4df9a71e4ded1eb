#!/usr/bin/env python3
"""A Rensa bot that needs only docs/protocol.md and the msgpack package.

It joins a room, puts each pair low and beside its own colour, and prints
the results. Change choose() to make it play better.
"""

import argparse
import socket
import sys
from collections.abc import Iterator
from typing import Any

import msgpack

HELLO, JOIN, LEAVE, READY, PLACE, PONG = 1, 2, 3, 4, 6, 8
WELCOME, ERROR, ROOM, LOBBY, SNAPSHOT, DIFF = 64, 65, 66, 69, 70, 71
RESULT, SET_RESULT, PING = 74, 75, 76
VERSION = 1
IS_A_BOT, NUMBER_MY_NAME = 2, 4
READY_FLAG = 4
ROOM_WAITING = 0
PHASE, PAIR_NUMBER, PAIRS, FIELD = 6, 8, 9, 15  # parts of a view
IN_CONTROL = 1
SPAWN_COLUMN = 3
CHILD_STEP = [0, 1, 0, -1]  # the child's column, by rotation
SILENCE_SECONDS = 60  # the server pings well within this

Message = list[Any]
Field = dict[tuple[int, int], int]  # (column, row) to a colour, or 0
Placement = tuple[int, int]  # column and rotation


def height(field: Field, column: int) -> int:
    return max((row for row in range(1, 14) if field.get((column, row))), default=0)


def merit(field: Field, pairs: int, placement: Placement) -> int:
    column, rotation = placement
    halves = [(column, pairs >> 3 & 7), (column + CHILD_STEP[rotation], pairs & 7)]
    if rotation == 2:
        halves.reverse()  # the child lands first
    after = dict(field)
    total = 0
    for x, colour in halves:
        y = height(after, x) + 1
        touching = [after.get(cell) for cell in ((x - 1, y), (x + 1, y), (x, y - 1))]
        total += 4 * touching.count(colour) - (2 * y if x == SPAWN_COLUMN else y)
        after[x, y] = colour
    return total


def choose(field: Field, pairs: int) -> list[Placement]:
    """Every legal placement, the best first."""
    legal = [(x, r) for x in range(1, 7) for r in range(4) if 1 <= x + CHILD_STEP[r] <= 6]
    return sorted(legal, key=lambda placement: -merit(field, pairs, placement))


class Bot:
    def __init__(self, connection: socket.socket, sets: int) -> None:
        self.connection = connection
        self.sets_left = sets
        self.round = 0
        self.seat = -1
        self.view: list[int] = []
        self.field: Field = {}
        self.placed_pair = -1
        self.choices: list[Placement] = []

    def send(self, *message: object) -> None:
        body = msgpack.packb(message)
        self.connection.sendall(len(body).to_bytes(2, "big") + body)

    def messages(self) -> Iterator[Message]:
        with self.connection.makefile("rb") as stream:
            while len(header := stream.read(2)) == 2:
                yield msgpack.unpackb(stream.read(int.from_bytes(header, "big")))
        raise ConnectionError("the server closed the connection")

    def set_cells(self, cells: bytes) -> None:
        for place, cell in zip(cells[0::2], cells[1::2]):
            self.field[place >> 4, place & 15] = cell

    def on_snapshot(self, message: Message) -> None:
        self.round, self.seat = message[1], message[6]
        view = message[8][self.seat][4]
        self.view, self.field, self.placed_pair = view[:FIELD], {}, -1
        self.set_cells(view[FIELD])
        self.place_new_pair()

    def on_diff(self, mask: int, values: Message) -> None:
        for part, value in zip((bit for bit in range(16) if mask >> bit & 1), values):
            if part == FIELD:
                self.set_cells(value)
            else:
                self.view[part] = value
        self.place_new_pair()

    def place_new_pair(self) -> None:
        if self.view[PHASE] == IN_CONTROL and self.view[PAIR_NUMBER] != self.placed_pair:
            self.placed_pair = self.view[PAIR_NUMBER]
            self.choices = choose(self.field, self.view[PAIRS])
            self.place_next_choice()

    def place_next_choice(self) -> None:
        if self.choices:
            self.send(PLACE, self.round, self.placed_pair, *self.choices.pop(0))

    def on_room(self, phase: int, seat: int, members: Message) -> None:
        ready = any(member[0] == seat and member[2] & READY_FLAG for member in members)
        if phase == ROOM_WAITING and not ready and self.sets_left > 0:
            self.send(READY, True)

    def on_error(self, code: str, text: str, fatal: bool, about: int) -> None:
        if fatal or about == JOIN:
            raise ConnectionError(f"{text} ({code})")
        if code == "unreachable":
            self.place_next_choice()
        elif code != "stale_pair":
            print(f"{text} ({code})", file=sys.stderr)

    def on_result(self, winner: int, seats: Message) -> None:
        verdict = "a draw" if winner < 0 else f"{seats[winner][0]} won"
        scores = ", ".join(f"{seat[0]} {seat[3]}" for seat in seats)
        print(f"Round {self.round}: {verdict}. Scores: {scores}.", flush=True)

    def play(self, name: str, room: str) -> None:
        self.send(HELLO, VERSION, name, IS_A_BOT | NUMBER_MY_NAME)
        self.send(JOIN, room)
        # Members are taken by position, since a later server may add more.
        for message in self.messages():
            kind = message[0]
            if kind == PING:
                self.send(PONG, message[1])
            elif kind == WELCOME:
                print(f"Connected as {message[2]}.", flush=True)
            elif kind == ERROR:
                self.on_error(*message[1:5])
            elif kind == ROOM:
                self.on_room(message[4], message[5], message[7])
            elif kind == SNAPSHOT:
                self.on_snapshot(message)
            elif kind == DIFF and message[1] == self.seat:
                self.on_diff(message[3], message[4:])
            elif kind == RESULT:
                self.on_result(message[3], message[5])
            elif kind == SET_RESULT:
                print(f"Set: {message[1] or 'nobody'} won.", flush=True)
                self.sets_left -= 1
                if self.sets_left == 0:
                    self.send(LEAVE)
            elif kind == LOBBY:
                print(message[2])
                return


def main() -> int:
    parser = argparse.ArgumentParser(description="Play Rensa over plain TCP.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7460)
    parser.add_argument("--name", default="Python")
    parser.add_argument("--room", default="", help="without one, a quick match")
    parser.add_argument("--sets", type=int, default=1, help="how many to play")
    options = parser.parse_args()
    if options.sets < 1:
        parser.error("--sets must be 1 or more")
    try:
        with socket.create_connection((options.host, options.port), SILENCE_SECONDS) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            bot = Bot(connection, options.sets)
            try:
                bot.play(options.name, options.room)
            except KeyboardInterrupt:
                bot.send(LEAVE)
    except OSError as error:
        print(f"{options.host}:{options.port}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
