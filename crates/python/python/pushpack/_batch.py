"""Native boards, with the observations and the `info` that an environment was asked for."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory
from numpy.typing import ArrayLike, NDArray

from ._native import Boards, Level, Order, TileOrder

RENDER_MODES = ["rgb_array", "ansi"]


class BoardText(spaces.Text):
    """Text that `AsyncVectorEnv` can share between processes.

    That reads its shared memory once, when it starts, and counts on getting a view. For plain
    `Text` it gets strings, which stay blank.
    """


class _SharedTexts(Sequence[str]):
    def __init__(self, space: BoardText, memory: Any, n: int = 1) -> None:
        self._read = partial(read_from_shared_memory.dispatch(spaces.Text), space, memory, n)
        self._count = n

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self._read())


read_from_shared_memory.register(BoardText, _SharedTexts)  # type: ignore[arg-type]


def _boards(
    count: int, levels: list[Level] | None, order: dict[str, Any], **options: Any
) -> Boards:
    if levels is not None:
        return Boards(count, levels, **options)
    if options["tiles"]:
        return Boards(count, TileOrder(**{"size": "3x3", **order}), **options)
    return Boards(count, Order(**{"effort": 1, **order}), **options)


def _listed(levels: Any) -> Any:
    """An iterator is used up by the first copy of an environment, and a list may change."""
    return list(levels) if isinstance(levels, Iterable) and not isinstance(levels, str) else levels


class Batch:
    """The boards of one environment. It copies and pickles."""

    def __init__(
        self,
        count: int,
        max_steps: int | None,
        autoreset: str,
        tiles: bool,
        *,
        levels: Iterable[Level] | Level | None = None,
        generate: Mapping[str, Any] | None = None,
        shape: tuple[int, int] | None = None,
        observation: str = "numbers",
        square: int | None = None,
        symbols: str | None = None,
        rewards: Mapping[str, float] | None = None,
        distance: str | None = None,
        node_limit: int = 10_000_000,
        threads: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if levels is not None and generate is not None:
            raise ValueError("give levels or generate, not both")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"{render_mode!r} is not one of {RENDER_MODES}")
        if tiles and (symbols is not None or distance == "pushes"):
            raise ValueError("tiles have neither symbols nor pushes")
        # A tile's number needs more pixels than a box.
        side = (16 if tiles else 8) if square is None else square
        order = {
            key: _listed(value) if key in ("room", "exclude") else value
            for key, value in (generate or {}).items()
        }
        self._make_boards = partial(
            _boards,
            count,
            _listed(levels),
            order,
            tiles=tiles,
            shape=shape,
            max_steps=max_steps,
            autoreset=autoreset,
            rewards={key: float(value) for key, value in (rewards or {}).items()},
            square=side,
            symbols=symbols,
            by=distance or "moves",
            threads=threads,
        )
        self.boards = self._make_boards()
        self.render_mode = render_mode
        self.space = self._space(observation, side)
        self._observation = observation
        self._node_limit = node_limit if distance else None

    def _space(self, observation: str, side: int) -> spaces.Space[Any]:
        (rows, columns), kinds, symbols = self.boards.shape, self.boards.kinds, self.boards.symbols
        match observation:
            case "numbers":
                return spaces.Box(0, kinds - 1, (rows, columns), np.uint8)
            case "planes":
                return spaces.Box(0, 1, (kinds, rows, columns), np.uint8)
            case "rgb":
                return spaces.Box(0, 255, (rows * side, columns * side, 3), np.uint8)
            case "text":
                # A symbol may have several characters, and a separator after it. Every process
                # has to number the characters alike.
                length = rows * columns * (max(map(len, symbols)) + 2)
                return BoardText(length, charset="".join(sorted(set("".join(symbols) + " ,\n"))))
        raise ValueError(f"{observation!r} is not one of numbers, planes, rgb and text")

    def __deepcopy__(self, memo: dict[int, Any]) -> Batch:
        twin = object.__new__(Batch)
        vars(twin).update(vars(self), boards=copy.deepcopy(self.boards))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"boards": self.boards.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.boards = self._make_boards()
        if state["boards"] is not None:
            self.boards.restore(state["boards"])

    def save(self) -> bytes:
        if (saved := self.boards.save()) is None:
            raise RuntimeError("call reset first")
        return saved

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {array.dtype}")
        return self.boards.step(np.ascontiguousarray(array, dtype=np.int64).reshape(-1))

    def observe(self) -> Any:
        match self._observation:
            case "numbers":
                return self.boards.numbers()
            case "planes":
                return self.boards.planes()
            case "rgb":
                return self.boards.pixels()
        return tuple(self.boards.texts())

    def info(self) -> dict[str, NDArray[Any]]:
        boards = self.boards
        info: dict[str, NDArray[Any]] = {
            "level": boards.levels(),
            "action_mask": boards.action_masks(),
            "lost": boards.lost(),
        }
        if self._node_limit is not None:
            info["distance"], info["best_action"] = boards.distances(self._node_limit)
        return info

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self.boards.texts() if self.render_mode == "ansi" else self.boards.pixels())
