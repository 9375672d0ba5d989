"""The messages on the socket, as JSON objects told apart by `type`. See docs/live-protocol.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from puzzlemill.engine.records import Outcome

Token = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$", max_length=32)]
GameId = Annotated[str, Meta(pattern=r"^[0-9a-f]{20}$", max_length=20)]
Stage = Literal["waiting", "playing", "over"]
Code = Literal[
    "bad-message",
    "too-large",
    "too-fast",
    "too-many-games",
    "too-many-connections",
    "too-many-watchers",
    "no-such-game",
    "no-boards",
    "no-seat",
    "not-now",
    "illegal-move",
    "not-stored",
]


class Terms(Struct, frozen=True):
    game: str
    size: int
    minutes: Annotated[int, Meta(ge=1, le=30)]
    """Each side's time at the start."""
    bonus: Annotated[int, Meta(ge=0, le=60)]
    """Seconds added for each move."""


class Offer(Struct, frozen=True):
    """What the site's index gains under `--live`."""

    live: bool
    live_sizes: dict[str, list[int]]


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Invite(_Message, frozen=True):
    token: Token
    terms: Terms


class Seek(_Message, frozen=True):
    token: Token
    game: str


class Join(_Message, frozen=True):
    token: Token
    id: GameId


class Sit(_Message, frozen=True):
    pass


class Move(_Message, frozen=True):
    number: Annotated[int, Meta(ge=0)]
    """How many moves came before it. This is how a move that is sent twice is recognised."""
    tiles: tuple[int, ...]


class Resign(_Message, frozen=True):
    pass


class Rematch(_Message, frozen=True):
    pass


class Ping(_Message, frozen=True):
    pass


class State(_Message, frozen=True, kw_only=True):
    """The whole of a game, so that a client which has missed messages needs only the last."""

    id: str
    terms: Terms
    board: str
    stage: Stage
    you: str | None
    seated: list[str]
    connected: list[str]
    moves: tuple[tuple[int, ...], ...]
    used: dict[str, int]
    """The milliseconds that each side has taken."""
    can_win: tuple[str, ...]
    outcome: Outcome | None
    wants_rematch: tuple[str, ...]
    rematch: str | None
    """The id of the next game, once both sides want it."""


class Seeking(_Message, frozen=True):
    pass


class Refused(_Message, frozen=True):
    code: Code
    message: str


Arrival = Invite | Seek | Join
"""The first message on a connection, which chooses its game."""
Action = Sit | Move | Resign | Rematch
Request = Arrival | Action | Ping
Reply = State | Seeking | Refused
