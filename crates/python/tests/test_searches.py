"""Solving, verifying, measuring and making."""

import pickle
import signal
import threading

import numpy as np
import pytest

import pushpack
from pushpack import Level

CORNERED = Level("5#|#$-.#|#-@-#|5#")
UNPLAYABLE = Level("6#|#@$$.#|6#")


def test_an_optimal_answer(hall):
    answer = pushpack.solve(hall, optimal="moves")
    assert (answer.status, answer.solution, answer.optimal) == ("solved", "dRR", True)
    assert (answer.moves, answer.pushes) == (3, 2)
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_tiles_are_solved_towards_their_goal():
    assert pushpack.solve(Level("1 2 3/0 5 6/4 7 8")).solution == [4, 7, 8]
    assert pushpack.solve(Level("1 0/2 3"), goal="blank-first").solution == [1]
    assert pushpack.verify(Level("1 2 3/0 5 6/4 7 8"), np.array([4, 7, 8]))


def test_an_unsolvable_level_says_why():
    answer = pushpack.solve(CORNERED)
    assert (answer.status, answer.solution, list(answer.squares)) == ("unsolvable", None, [(1, 1)])
    assert answer.reason


def test_a_bad_level_raises_alone_and_stops_no_other(hall):
    with pytest.raises(pushpack.UnplayableError, match="2 against 1"):
        pushpack.solve(UNPLAYABLE)
    answers = pushpack.solve(iter([hall, UNPLAYABLE, CORNERED]))
    assert [answer.status for answer in answers] == ["solved", "invalid", "unsolvable"]
    assert pushpack.solve([]) == []


def test_a_batch_agrees_with_single_calls(levels):
    together = pushpack.solve(levels, optimal="pushes", threads=3)
    alone = [pushpack.solve(level, optimal="pushes") for level in levels]
    assert [(a.pushes, a.moves) for a in together] == [(a.pushes, a.moves) for a in alone]
    assert all(pushpack.verify(levels, [answer.solution for answer in together]))


def test_a_limit_is_an_answer():
    answer = pushpack.solve(pushpack.shuffle("7x7", seed=1)[0], optimal="moves", time_limit=0.05)
    assert (answer.status, answer.limit, answer.optimal) == ("limit", "time", False)


@pytest.mark.parametrize(
    "options", [{"optimal": "time"}, {"time_limit": -1}, {"time_limit": np.nan}, {"threads": 0}]
)
def test_bad_options_are_refused(hall, options):
    with pytest.raises(ValueError):
        pushpack.solve(hall, **options)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: pushpack.solve(pushpack.shuffle("9x9", 9), optimal="moves", time_limit=np.inf),
        lambda: pushpack.generate(10**9),
    ],
)
def test_other_threads_run_during_a_search_and_ctrl_c_ends_it(endless):
    # A job in the background starts with the signal ignored, and would search for ever.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        endless()


def test_optimize_shortens_given_and_stored_moves(hall):
    assert pushpack.optimize(hall, "rlddurlRR", time_limit=1).solution == "dRR"
    stored = hall.replace(solutions=["rldRR"])
    answers = pushpack.optimize([stored, hall], time_limit=1)
    assert [(a.status, a.solution) for a in answers] == [("solved", "dRR"), ("invalid", None)]
    with pytest.raises(ValueError, match="does not finish"):
        pushpack.optimize(hall, "d")


def test_every_answer_gets_a_verdict(hall):
    answers = ["dRR", ["Down", "Right", "Right"], "d", "udRR", "no idea", None]
    verdicts = pushpack.verify([hall] * 6, answers)
    statuses = ["solved", "solved", "unfinished", "illegal", "unreadable", "unreadable"]
    assert [verdict.status for verdict in verdicts] == statuses
    assert verdicts[3].illegal_move == 1
    bumped = pushpack.verify(hall, "udRR", bumps=True)
    assert (bumped.status, bumped.moves, bumped.bumps) == ("solved", 3, 1)
    with pytest.raises(ValueError, match="1 solutions were given for 2"):
        pushpack.verify([hall, hall], ["dRR"])


def test_a_stored_solution_stands_in_for_no_answer(hall):
    solved = hall.replace(solutions=["dRR"])
    assert pushpack.verify(solved) and not pushpack.verify(solved, None)
    assert not any(pushpack.verify([solved] * 3, [None, np.nan, ""]))
    assert pushpack.verify(hall).status == "missing"


def test_a_level_that_its_share_of_memory_starves_is_tried_again():
    level = Level("9#|#7-#|#-$-$-$-#|#3-@3-#|#-$-.-.-#|#-.3-.-#|9#")
    options = {"optimal": "moves", "memory_limit": 16}
    alone = pushpack.solve(level, threads=1, **options)
    crowded = pushpack.solve([level] * 64, threads=64, **options)
    assert {(answer.status, answer.moves) for answer in crowded} == {("solved", alone.moves)}


def test_steps_have_their_distances(hall):
    steps = pushpack.verify(hall, "rD", steps=True).steps
    assert [(s.move, s.distance, s.dead, s.best) for s in steps] == [
        (None, 3, False, "d"),
        ("r", 4, False, "l"),
        ("d", None, True, None),
    ]
    assert steps[0].level.id == hall.id


def test_info_measures_and_grades(hall):
    plain = pushpack.info(hall)
    assert {"title": "Hall", "width": 7, "floor": 15, "boxes": 1}.items() <= plain.items()
    assert "difficulty" not in plain
    first, second = pushpack.info([hall, hall.turned(90)], grade=True)
    assert (first["pushes"], first["key"]) == (2, second["key"])
    assert 0 <= first["difficulty"] == second["difficulty"] <= 100


def test_levels_are_made_to_order_whatever_the_threads():
    order = {"seed": 3, "size": "8x8", "boxes": 2, "pushes": (10, 12), "effort": 1}
    made = pushpack.generate(5, threads=1, **order)
    assert made == pushpack.generate(5, threads=2, **order)
    assert all(10 <= answer.pushes <= 12 for answer in pushpack.solve(made, optimal="pushes"))
    assert all(pushpack.verify(made))


def test_an_order_that_cannot_be_met_keeps_what_was_made():
    with pytest.raises(pushpack.LimitError) as caught:
        pushpack.generate(10**6, size=(5, 5), boxes=1, effort=1, seed=1)
    assert 0 < len(caught.value.levels) < 1000
    with pytest.raises(ValueError, match="at least"):
        pushpack.generate(size="2x2")


def test_tile_boards_are_dealt_at_a_distance():
    boards = pushpack.shuffle((3, 3), 4, moves=12, seed=1)
    assert [answer.moves for answer in pushpack.solve(boards, optimal="moves")] == [12] * 4
    assert pushpack.shuffle("4x4", 2, seed=7) == pushpack.shuffle("4x4", 2, seed=7)
    with pytest.raises(ValueError, match="31"):
        pushpack.shuffle("3x3", moves=40)
