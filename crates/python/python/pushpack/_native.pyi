import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack

from ._results import Answer, Score, Scores, Verdict

__all__ = [
    "VERSION",
    "Boards",
    "Level",
    "Order",
    "Stream",
    "TileOrder",
    "generate",
    "info",
    "optimize",
    "parse",
    "read",
    "render",
    "score",
    "share",
    "shuffle",
    "solve",
    "stream",
    "verify",
    "write",
]

_Path: TypeAlias = str | os.PathLike[str]
_Metric: TypeAlias = Literal["moves", "pushes"]
_Proof: TypeAlias = Literal["moves", "pushes", "moves,pushes", "pushes,moves", "multi-tile"]
_Errors: TypeAlias = Literal["raise", "warn", "ignore"]
_Size: TypeAlias = str | tuple[int, int]
_Moves: TypeAlias = str | Iterable[int] | Iterable[str]
_Reply: TypeAlias = _Moves | Mapping[str, Any] | float | None
_Letters: TypeAlias = Literal["tile", "blank"]
_Measures: TypeAlias = dict[str, Any]

VERSION: str

class _Changes(TypedDict, total=False):
    title: str | None
    author: str | None
    notes: Sequence[str]
    solutions: Sequence[_Moves]
    extra: Mapping[str, Any]

@final
class Level:
    def __new__(cls, text: str, *, symbols: str | None = None) -> Self: ...
    @staticmethod
    def from_array(array: ArrayLike, symbols: str) -> Level: ...
    @staticmethod
    def from_tiles(array: ArrayLike) -> Level: ...
    def to_array(self, symbols: str = "envpool") -> NDArray[Any]: ...
    @property
    def kind(self) -> Literal["sokoban", "tiles"]: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def id(self) -> str: ...
    @property
    def title(self) -> str | None: ...
    @property
    def author(self) -> str | None: ...
    @property
    def collection(self) -> str | None: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def solutions(self) -> list[str]: ...
    @property
    def goal(self) -> str | None: ...
    @property
    def extra(self) -> dict[str, Any]: ...
    def replace(self, **changes: Unpack[_Changes]) -> Level: ...
    def turned(self, rotate: Literal[0, 90, 180, 270] = 0, mirror: bool = False) -> Level: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __deepcopy__(self, _memo: object) -> Self: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Stream:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Level: ...

def read(
    path: _Path,
    *,
    format: str | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
    errors: _Errors = "raise",
    solutions: _Path | None = None,
) -> list[Level]: ...
def stream(
    path: _Path,
    *,
    format: str | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
    errors: _Errors = "raise",
) -> Stream: ...
def parse(
    text: str, *, format: str | None = None, symbols: str | None = None, errors: _Errors = "raise"
) -> list[Level]: ...
@overload
def write(
    levels: Level | Iterable[Level],
    output: None = None,
    *,
    to: str | None = None,
    to_symbols: str | None = None,
    with_: str | None = None,
    add: str | None = None,
    renumber: bool = False,
    keep_solutions: Literal["all", "best", "none"] | None = None,
) -> str: ...
@overload
def write(
    levels: Level | Iterable[Level],
    output: _Path,
    *,
    to: str | None = None,
    to_symbols: str | None = None,
    with_: str | None = None,
    add: str | None = None,
    renumber: bool = False,
    keep_solutions: Literal["all", "best", "none"] | None = None,
) -> None: ...
@overload
def share(
    levels: Level,
    *,
    to: str = "compact",
    with_: str | None = None,
    base_url: str = "",
    threads: int | None = None,
) -> str: ...
@overload
def share(
    levels: Iterable[Level],
    *,
    to: str = "compact",
    with_: str | None = None,
    base_url: str = "",
    threads: int | None = None,
) -> list[str]: ...
@overload
def solve(
    levels: Level,
    *,
    optimal: _Proof | None = None,
    circular: bool = False,
    goal: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Answer: ...
@overload
def solve(
    levels: Iterable[Level],
    *,
    optimal: _Proof | None = None,
    circular: bool = False,
    goal: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> list[Answer]: ...
@overload
def optimize(
    levels: Level,
    solution: _Moves | None = None,
    *,
    by: _Metric = "moves",
    goal: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Answer: ...
@overload
def optimize(
    levels: Iterable[Level],
    solution: Iterable[_Moves | None] | None = None,
    *,
    by: _Metric = "moves",
    goal: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> list[Answer]: ...
@overload
def verify(
    levels: Level,
    solution: _Moves | float | None = ...,
    *,
    bumps: bool = False,
    actions: str | None = None,
    letters: _Letters | None = None,
    steps: bool = False,
    by: _Metric = "moves",
    goal: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Verdict: ...
@overload
def verify(
    levels: Iterable[Level],
    solution: Iterable[_Moves | float | None] | None = ...,
    *,
    bumps: bool = False,
    actions: str | None = None,
    letters: _Letters | None = None,
    steps: bool = False,
    by: _Metric = "moves",
    goal: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Verdict]: ...
@overload
def score(
    levels: Level,
    replies: _Reply = None,
    *,
    key: str = ...,
    actions: str | None = None,
    letters: _Letters | None = None,
    bumps: bool = False,
    group_by: str | None = None,
    goal: str | None = None,
    search: bool = True,
    node_limit: int | None = None,
    threads: int | None = None,
) -> Score: ...
@overload
def score(
    levels: Iterable[Level],
    replies: Iterable[_Reply] | Mapping[Any, _Reply] | None = None,
    *,
    key: str = ...,
    actions: str | None = None,
    letters: _Letters | None = None,
    bumps: bool = False,
    group_by: str | None = None,
    goal: str | None = None,
    search: bool = True,
    node_limit: int | None = None,
    threads: int | None = None,
) -> Scores: ...
@overload
def info(
    levels: Level,
    *,
    grade: bool = False,
    goal: str | None = None,
    node_limit: int | None = None,
    threads: int | None = None,
) -> _Measures: ...
@overload
def info(
    levels: Iterable[Level],
    *,
    grade: bool = False,
    goal: str | None = None,
    node_limit: int | None = None,
    threads: int | None = None,
) -> list[_Measures]: ...

class _Order(TypedDict, total=False):
    size: _Size | None
    boxes: int | None
    effort: int | None
    pushes: int | tuple[int, int] | None
    moves: int | tuple[int, int] | None
    difficulty: float | tuple[float, float] | None
    needs: str | None
    symmetry: Literal["none", "mirror", "turn", "any"] | None
    room: Level | Iterable[Level] | None
    exclude: Level | Iterable[Level] | None

def generate(
    count: int | None = None,
    *,
    seed: int | None = None,
    rising: bool = False,
    shard: tuple[int, int] | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **order: Unpack[_Order],
) -> list[Level]: ...
def shuffle(
    size: _Size,
    count: int = 1,
    *,
    moves: int | None = None,
    seed: int | None = None,
    goal: str | None = None,
    unique: bool = False,
    exclude: Level | Iterable[Level] | None = None,
) -> list[Level]: ...
@overload
def render(
    levels: Level | Iterable[Level],
    output: None = None,
    *,
    to: Literal["svg"] | None = None,
    solution: _Moves | Iterable[_Moves | None] | None = None,
    square: int | None = None,
    columns: int | None = None,
    speed: int | None = None,
    goal: str | None = None,
) -> str: ...
@overload
def render(
    levels: Level | Iterable[Level],
    output: None = None,
    *,
    to: Literal["png", "gif"],
    solution: _Moves | Iterable[_Moves | None] | None = None,
    square: int | None = None,
    columns: int | None = None,
    speed: int | None = None,
    goal: str | None = None,
) -> bytes: ...
@overload
def render(
    levels: Level | Iterable[Level],
    output: _Path,
    *,
    to: Literal["svg", "png", "gif"] | None = None,
    solution: _Moves | Iterable[_Moves | None] | None = None,
    square: int | None = None,
    columns: int | None = None,
    speed: int | None = None,
    goal: str | None = None,
) -> None: ...

@final
class Order:
    def __new__(
        cls,
        *,
        size: _Size | None = None,
        boxes: int | None = None,
        effort: int | None = None,
        pushes: int | tuple[int, int] | None = None,
        moves: int | tuple[int, int] | None = None,
        difficulty: float | tuple[float, float] | None = None,
        needs: str | None = None,
        symmetry: Literal["none", "mirror", "turn", "any"] | None = None,
        room: Level | Iterable[Level] | None = None,
        exclude: Level | Iterable[Level] | None = None,
    ) -> Self: ...

@final
class TileOrder:
    def __new__(cls, *, size: _Size, moves: int | None = None, goal: str | None = None) -> Self: ...

@final
class Boards:
    def __new__(
        cls,
        count: int,
        levels: Order | TileOrder | Level | Iterable[Level],
        *,
        tiles: bool,
        shape: tuple[int, int] | None,
        max_steps: int | None,
        autoreset: str,
        rewards: dict[str, float],
        square: int,
        symbols: str | None,
        by: str,
        threads: int | None,
    ) -> Self: ...
    def __deepcopy__(self, _memo: object) -> Self: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def kinds(self) -> int: ...
    @property
    def symbols(self) -> list[str]: ...
    def reset(self, boards: Sequence[tuple[int, int | None, int | None]]) -> None: ...
    def deal(self) -> None: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]: ...
    def save(self) -> bytes | None: ...
    def restore(self, saved: bytes) -> None: ...
    def planes(self) -> NDArray[np.uint8]: ...
    def numbers(self) -> NDArray[np.uint8]: ...
    def pixels(self) -> NDArray[np.uint8]: ...
    def texts(self) -> list[str]: ...
    def levels(self) -> NDArray[np.int64]: ...
    def lost(self) -> NDArray[np.bool_]: ...
    def action_masks(self) -> NDArray[np.int8]: ...
    def distances(self, node_limit: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
