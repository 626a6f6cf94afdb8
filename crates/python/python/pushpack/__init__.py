"""Read, convert, share, solve, grade and make Sokoban levels and sliding-tile boards.

>>> import pushpack
>>> pushpack.solve(pushpack.Level("6#|#@-$.#|6#")).solution
'rR'
"""

from importlib.util import find_spec
from typing import Any

from ._errors import LimitError, ParseError, PushpackWarning, UnplayableError
from ._native import (
    VERSION,
    Level,
    Stream,
    generate,
    info,
    optimize,
    parse,
    read,
    render,
    score,
    share,
    shuffle,
    solve,
    stream,
    verify,
    write,
)
from ._results import Answer, Rate, Score, Scores, Step, Verdict

__version__ = VERSION

__all__ = [
    "Answer",
    "Level",
    "LimitError",
    "ParseError",
    "PushpackWarning",
    "Rate",
    "Score",
    "Scores",
    "Step",
    "Stream",
    "UnplayableError",
    "Verdict",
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

if find_spec("gymnasium") is not None:
    import gymnasium

    for _name in ("Sokoban", "Tiles"):
        _entry_points: dict[str, Any] = {"entry_point": f"pushpack.envs:{_name}Env"}
        # An older Gymnasium, kept for other work, is complained of only when it is asked for these.
        if hasattr(gymnasium.vector, "AutoresetMode"):
            _entry_points["vector_entry_point"] = f"pushpack.envs:{_name}VectorEnv"
        gymnasium.register(f"pushpack/{_name}-v0", max_episode_steps=120, **_entry_points)
