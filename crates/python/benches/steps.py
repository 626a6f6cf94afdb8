"""Times the environments on random actions: `python steps.py LEVELS`."""

import sys
import time
from typing import Any

import gymnasium
import numpy as np

import pushpack

SECONDS = 2


def rate(env: Any, count: int) -> float:
    """Steps a CPU second. `count` is the number of boards, or 0 for the single environment."""
    actions = np.random.default_rng(0).integers(4, size=(240, count) if count else 240)
    env.reset(seed=0)
    steps, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        for action in actions:
            _, _, won, cut, _ = env.step(action)
            if not count and (won or cut):
                env.reset()
        steps += actions.size
    return steps / (time.process_time() - start)


def main() -> None:
    levels = pushpack.read(sys.argv[1])
    for observation in ("numbers", "planes", "rgb"):
        for count in (0, 64, 4096):
            options: dict[str, Any] = {"levels": levels, "observation": observation}
            env = (
                gymnasium.make_vec("pushpack/Sokoban-v0", count, **options)
                if count
                else gymnasium.make("pushpack/Sokoban-v0", **options)
            )
            print(f"{observation:8} {count or 'single':>6} {rate(env, count):12,.0f}")


if __name__ == "__main__":
    main()
