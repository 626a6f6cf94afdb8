"""`pushpack/Sokoban-v0` and `pushpack/Tiles-v0` for Gymnasium, alone and as vector environments.

Actions are 0 up, 1 down, 2 left and 3 right: the way of the player, or of the tile that slides.
`docs/environments.md` describes the options.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypedDict

import gymnasium

if not hasattr(gymnasium.vector, "AutoresetMode"):
    raise ImportError(
        f"pushpack's environments need Gymnasium 1.1 or later, and this is {gymnasium.__version__};"
        " run pip install --upgrade gymnasium"
    )

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from typing_extensions import Unpack

from ._batch import RENDER_MODES, Batch
from ._native import Level

__all__ = ["Options", "SokobanEnv", "SokobanVectorEnv", "TilesEnv", "TilesVectorEnv"]

_RENDERING: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 8}
_SEEDS = 2**64


class Options(TypedDict, total=False):
    """What every environment takes."""

    levels: Iterable[Level] | Level | None
    generate: Mapping[str, Any] | None
    shape: tuple[int, int] | None
    observation: Literal["numbers", "planes", "rgb", "text"]
    square: int | None
    symbols: str | None
    rewards: Mapping[str, float] | None
    distance: Literal["moves", "pushes"] | None
    node_limit: int
    threads: int | None
    render_mode: Literal["rgb_array", "ansi"] | None


def _random_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


class _Env(gymnasium.Env[Any, Any]):
    """One board. `reset(options={"level": index})` chooses a level of the list."""

    metadata = _RENDERING
    _tiles: ClassVar[bool]

    def __init__(self, **options: Unpack[Options]) -> None:
        self._batch = Batch(1, None, AutoresetMode.DISABLED.value, self._tiles, **options)
        self._seeded_with: np.random.Generator | None = None
        self.render_mode = self._batch.render_mode
        self.observation_space = self._batch.space
        self.action_space = spaces.Discrete(4)

    def _view(self) -> tuple[Any, dict[str, Any]]:
        info = self._batch.info().items()
        own = {key: values[0] if values.ndim > 1 else values.item() for key, values in info}
        return self._batch.observe()[0], own

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None and self.np_random is not self._seeded_with:
            seed = _random_seed(self.np_random)
        level = (options or {}).get("level")
        self._batch.boards.reset([(0, None if seed is None else seed % _SEEDS, level)])
        self._seeded_with = self.np_random
        self._batch.boards.deal()
        return self._view()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        rewards, won, _ = self._batch.step(action)
        observation, info = self._view()
        return observation, rewards.item(), won.item(), False, info

    def render(self) -> Any:
        frames = self._batch.render()
        return frames and frames[0]

    def save(self) -> bytes:
        """The position and the random state, for `restore`."""
        return self._batch.save()

    def restore(self, saved: bytes) -> tuple[Any, dict[str, Any]]:
        """Goes back to what was saved, and gives its observation and `info`."""
        self._batch.boards.restore(saved)
        self._seeded_with = self.np_random
        return self._view()


class _VectorEnv(VectorEnv[Any, Any, Any]):
    """Many boards that step in one call, as so many single environments would.

    `reset` takes the options `level`, an index for each board, and `reset_mask`.
    """

    _tiles: ClassVar[bool]

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = 120,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[Options],
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        most = None if max_episode_steps == -1 else max_episode_steps
        self._batch = Batch(num_envs, most, self.autoreset_mode.value, self._tiles, **options)
        self._seeded_with: np.random.Generator | None = None
        self._everyone = np.ones(num_envs, np.bool_)
        self.metadata = {**_RENDERING, "autoreset_mode": self.autoreset_mode}
        self.num_envs = num_envs
        self.render_mode = self._batch.render_mode
        self.single_observation_space = self._batch.space
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self, boards: NDArray[np.bool_]) -> dict[str, Any]:
        info = self._batch.info()
        # Gymnasium has a mask beside each key, of the boards that it is news of.
        return info | {f"_{key}": boards.copy() for key in info}

    def _each(self, name: str, values: Iterable[Any] | None) -> list[Any]:
        listed = [None] * self.num_envs if values is None else list(values)
        if len(listed) != self.num_envs:
            raise ValueError(f"{name} needs {self.num_envs} items, one for each board")
        return listed

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        seeds = [
            None if s is None else operator.index(s) % _SEEDS for s in self._each("seed", seed)
        ]
        levels = self._each("level", (options or {}).get("level"))
        mask = (options or {}).get("reset_mask")
        # The first reset has every board to start, and to seed.
        if mask is None or self._seeded_with is None:
            mask = self._everyone
        mask = np.array(self._each("reset_mask", mask), np.bool_)
        if self.np_random is not self._seeded_with:
            seeds = [_random_seed(self.np_random) if s is None else s for s in seeds]
        self._batch.boards.reset([(i, seeds[i], levels[i]) for i in np.flatnonzero(mask).tolist()])
        self._seeded_with = self.np_random
        self._batch.boards.deal()
        return self._batch.observe(), self._info(mask)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        rewards, won, cut = self._batch.step(actions)
        final = self._final(won | cut) if self.autoreset_mode is AutoresetMode.SAME_STEP else {}
        self._batch.boards.deal()
        return self._batch.observe(), rewards, won, cut, self._info(self._everyone) | final

    def _final(self, ended: NDArray[np.bool_]) -> dict[str, Any]:
        """What the boards that `ended` show before they start anew."""
        if not ended.any():
            return {}
        observations, info = self._batch.observe(), self._info(ended)
        last = np.full(self.num_envs, None)
        for board in np.flatnonzero(ended):
            # A view would keep every board's observation alive.
            seen = observations[board]
            last[board] = seen if isinstance(seen, str) else seen.copy()
        for values in info.values():
            values[~ended] = 0
        return {
            "final_obs": last,
            "_final_obs": ended,
            "final_info": info,
            "_final_info": ended.copy(),
        }

    def render(self) -> tuple[Any, ...] | None:
        return self._batch.render()

    def save(self) -> bytes:
        """Every board's position, count of steps and random state, for `restore`."""
        return self._batch.save()

    def restore(self, saved: bytes) -> tuple[Any, dict[str, Any]]:
        """Goes back to what was saved, and gives its observations and `info`."""
        self._batch.boards.restore(saved)
        self._seeded_with = self.np_random
        return self._batch.observe(), self._info(self._everyone)


class SokobanEnv(_Env):
    """One Sokoban board."""

    _tiles = False


class SokobanVectorEnv(_VectorEnv):
    """Many Sokoban boards that step in one call."""

    _tiles = False


class TilesEnv(_Env):
    """One tile board."""

    _tiles = True


class TilesVectorEnv(_VectorEnv):
    """Many tile boards that step in one call."""

    _tiles = True
