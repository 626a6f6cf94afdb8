"""What searches and replays give. The fields are those of the command's JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._native import Level


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """The end of `solve` or `optimize` for one level."""

    status: Literal["solved", "unsolvable", "limit", "invalid"]
    solution: str | list[int] | None
    """LURD, or the tiles that move. At a limit, the best so far."""
    letters: str | None = None
    """A tile solution as directions."""
    moves: int | None = None
    pushes: int | None = None
    multi_tile_moves: int | None = None
    optimal: bool = False
    """Whether it is proved that no solution is shorter."""
    tie_break: bool | None = None
    """Where the pushes are proved, whether the moves among them are too."""
    circular: bool = False
    """Whether the level starts solved, and only solutions with a push count."""
    lower_bound: int | None = None
    """At a limit, a length that no solution is under."""
    limit: str | None = None
    """What ran out: `"time"` or `"memory"`."""
    before: dict[str, int] | None = None
    """The counts of the solution that was shortened."""
    reason: str | None = None
    """Why the level is unsolvable or invalid."""
    cause: str | None = None
    """The kind of reason for which it is unsolvable, such as `"dead-square"`."""
    squares: Sequence[tuple[int, int]] = field(default_factory=list)
    """The row and column, from 0, of each square that makes it unsolvable."""
    seconds: float = 0.0
    nodes: int = 0


@dataclass(frozen=True, slots=True)
class Step:
    """A position of a replay. Moves are the letters `l`, `u`, `r` and `d`."""

    move: str | None
    """The move that led here; `None` at the start."""
    level: Level
    distance: int | None
    """The length of a shortest solution; `None` if there is none, or the time ran out."""
    dead: bool
    """Whether it is proved that there is no solution."""
    best: str | None
    """A move that begins a shortest solution."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The end of `verify` for one level. It is true if the moves win."""

    status: Literal[
        "solved", "unfinished", "illegal", "unreadable", "invalid", "skipped", "missing"
    ]
    name: str | None = None
    """The heading of a stored solution."""
    solution: str | list[int] | None
    """The moves that were made."""
    letters: str | None = None
    moves: int | None = None
    """How many moves were made, without bumps."""
    pushes: int | None = None
    multi_tile_moves: int | None = None
    bumps: int = 0
    """How many blocked moves did nothing."""
    illegal_move: int | None = None
    """The number of the move that broke the rules, from 1."""
    reason: str | None = None
    """Why the moves do not win."""
    steps: list[Step]

    def __bool__(self) -> bool:
        return self.status == "solved"


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """The end of `score` for one level. It is true if the reply wins."""

    status: Literal["solved", "unfinished", "illegal", "unreadable", "missing", "invalid"]
    extracted: str | None
    """The text that was taken for the answer."""
    solution: str | list[int] | None
    """The moves that were made, up to the first win."""
    letters: str | None = None
    moves: int | None = None
    pushes: int | None = None
    multi_tile_moves: int | None = None
    bumps: int = 0
    illegal_move: int | None = None
    shortest: int | None
    """The fewest moves that win, if that is known within the limit of nodes."""
    lost_at: int | None
    """The first move after which the level is proved lost."""
    reason: str | None = None
    group: str | float | None = None
    """The level's value for `group_by`."""

    def __bool__(self) -> bool:
        return self.status == "solved"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rate:
    """How many of some levels ended in each way."""

    levels: int
    solved: int
    unfinished: int
    illegal: int
    unreadable: int
    missing: int
    invalid: int
    rate: float
    """The share of all the levels that were solved."""
    interval: tuple[float, float]
    """Wilson's 95% interval of that."""


class Scores(list[Score]):
    """A `Score` for each level, with their `summary`, and one for each of the `groups`."""

    def __init__(
        self, scores: Iterable[Score], summary: Rate, groups: dict[str | float | None, Rate]
    ) -> None:
        super().__init__(scores)
        self.summary = summary
        self.groups = groups
