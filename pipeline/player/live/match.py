"""One live game as a value: its seats, moves and clocks. Each change gives a new value.

A side is 0 or 1, and 0 moves first. Times are milliseconds on the server's `Uptime`.
"""

import secrets
from collections.abc import Collection
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from puzzlemill.engine.records import Outcome, Standing
from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.protocol import Stage, State, Terms

CALLED_OFF = Outcome(None, "called-off")


class Match(Struct, frozen=True, kw_only=True):
    id: str
    terms: Terms
    board: str
    board_key: str
    """The digest of the board's file. A game keeps the words that it began with."""
    sides: tuple[str, ...]
    seats: tuple[str | None, ...]
    """The digest of the token that holds each side."""
    can_win: tuple[str, ...]
    since: int
    """When the present turn began, or else when the game was made."""
    has_begun: bool = False
    moves: tuple[tuple[int, ...], ...] = ()
    used: tuple[int, ...] = (0, 0)
    """By each side, before the present turn."""
    outcome: Outcome | None = None
    wants_rematch: tuple[str, ...] = ()
    rematch: str | None = None

    @property
    def stage(self) -> Stage:
        return "over" if self.outcome else "playing" if self.has_begun else "waiting"

    @property
    def mover(self) -> int:
        return len(self.moves) % 2

    @property
    def deadline(self) -> int:
        """When an open game ends by itself, unless something happens first."""
        if not self.has_begun:
            return self.since + 1000 * limits.INVITATION_SECONDS
        own_moves = len(self.moves) // 2
        seconds = 60 * self.terms.minutes + self.terms.bonus * own_moves
        if not own_moves:
            seconds = min(seconds, limits.FIRST_MOVE_SECONDS)
        return self.since + 1000 * seconds - self.used[self.mover]

    def is_overdue(self, now: int) -> bool:
        return not self.outcome and now >= self.deadline

    def side_of(self, seat: str) -> int | None:
        return self.seats.index(seat) if seat in self.seats else None

    def seating(self, seat: str) -> Self:
        return replace(self, seats=tuple(each or seat for each in self.seats))

    def begun(self, now: int) -> Self:
        return replace(self, has_begun=True, since=now)

    def after(self, tiles: tuple[int, ...], standing: Standing, arrived: int, judged: int) -> Self:
        """With one more move. Neither side is charged for the time that judging it took."""
        return replace(
            self,
            moves=(*self.moves, tiles),
            used=self._used_by(arrived),
            since=judged,
            can_win=standing.can_win,
            outcome=standing.outcome,
        )

    def resigned(self, side: int, now: int) -> Self:
        """Resigning loses, even to a side that cannot win. Before the start, it withdraws."""
        outcome = Outcome(self.sides[1 - side], "resigned") if self.has_begun else CALLED_OFF
        return replace(self, used=self._used_by(now), outcome=outcome)

    def expired(self) -> Self:
        other = self.sides[1 - self.mover]
        on_time = Outcome(other if other in self.can_win else None, "time")
        outcome = CALLED_OFF if len(self.moves) < 2 else on_time
        return replace(self, used=self._used_by(self.deadline), outcome=outcome)

    def wanting_rematch(self, side: int) -> Self:
        wanting = {*self.wants_rematch, self.sides[side]}
        return replace(self, wants_rematch=tuple(each for each in self.sides if each in wanting))

    def state(self, seat: str, present: Collection[str], now: int) -> State:
        """What the holder of a `seat` is told. `present` holds the seats that are connected."""
        holders = dict(zip(self.sides, self.seats, strict=True))
        return State(
            id=self.id,
            terms=self.terms,
            board=self.board,
            stage=self.stage,
            you=next((side for side, holder in holders.items() if holder == seat), None),
            seated=[side for side, holder in holders.items() if holder],
            connected=[side for side, holder in holders.items() if holder in present],
            moves=self.moves,
            used=dict(zip(self.sides, self._used_by(now), strict=True)),
            can_win=self.can_win,
            outcome=self.outcome,
            wants_rematch=self.wants_rematch,
            rematch=self.rematch,
        )

    def _used_by(self, now: int) -> tuple[int, ...]:
        used = list(self.used)
        if self.stage == "playing":
            used[self.mover] += max(0, min(now, self.deadline) - self.since)
        return tuple(used)


def new_id() -> str:
    return secrets.token_hex(10)


def drawn_seats(one: str, other: str | None) -> tuple[str | None, ...]:
    return (one, other) if secrets.randbits(1) else (other, one)
