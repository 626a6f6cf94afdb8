"""The Gymnasium environments."""

import copy
import multiprocessing
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import pushpack
from pushpack import Level

ID, TILES = "pushpack/Sokoban-v0", "pushpack/Tiles-v0"
UP, DOWN, LEFT, RIGHT = range(4)


@pytest.mark.parametrize(
    "options",
    [
        {"observation": "numbers", "distance": "moves"},
        {"observation": "planes"},
        {"observation": "rgb", "square": 5},
        {"observation": "text"},
        {"observation": "text", "symbols": "ragen,wall=brick"},
    ],
)
def test_gymnasium_accepts_it(levels, options):
    check_env(gymnasium.make(ID, levels=levels, **options).unwrapped)


@pytest.mark.parametrize("observation", ["numbers", "planes", "rgb", "text"])
def test_gymnasium_accepts_tiles(observation):
    order = {"size": "4x3", "moves": 6, "goal": "spiral"}
    check_env(gymnasium.make(TILES, generate=order, observation=observation).unwrapped)


def test_tiles_slide_the_way_of_the_action():
    env = gymnasium.make(TILES, levels=[Level("1 2 3/4 0 6/7 5 8")], distance="moves")
    board, info = env.reset(seed=0)
    assert (board.tolist(), info["distance"]) == ([[1, 2, 3], [4, 0, 6], [7, 5, 8]], 2)
    board, reward, _, _, info = env.step(UP)
    assert (board[1, 1], reward, info["action_mask"].tolist()) == (5, 0.9, [0, 1, 1, 1])
    assert env.step(UP)[1:3] == (-0.1, False)
    assert env.step(info["best_action"])[1:3] == (pytest.approx(10.9), True)
    assert gymnasium.make(TILES, levels=Level("2 1/3 0")).reset()[1]["lost"]


def test_numbers_are_envpools_and_planes_are_one_for_each(levels):
    numbers, planes = (
        gymnasium.make(ID, levels=levels[0], observation=kind).reset()[0]
        for kind in ("numbers", "planes")
    )
    assert (numbers == levels[0].to_array("envpool,outside=0")).all()
    assert (planes == (np.arange(7)[:, None, None] == numbers)).all()


def test_levels_can_come_from_the_generator():
    check_env(gymnasium.make(ID).unwrapped)
    order = {"size": (7, 6), "boxes": 2}
    first, second = (gymnasium.make_vec(ID, 8, generate=order, threads=n) for n in (1, 2))
    boards = first.reset(seed=5)[0]
    assert (boards == second.reset(seed=5)[0]).all()
    assert boards.shape == (8, 6, 7)
    assert (np.isin(boards, [3, 4]).sum(axis=(1, 2)) == 2).all()
    assert len({board.tobytes() for board in boards}) == 8


def test_a_small_board_deals_its_few_levels_again():
    envs = gymnasium.make_vec(ID, 200, generate={"size": (5, 5), "boxes": 1})
    assert len(envs.reset(seed=1)[0]) == 200


def test_rewards_and_info_follow_the_moves():
    env = gymnasium.make(ID, levels=[Level("9#|#@$.--###|#----$-.#|9#")], shape=(5, 10))
    board, info = env.reset(seed=0)
    assert (board.shape, board[1].tolist()) == ((5, 10), [0, 5, 4, 2, 1, 1, 0, 0, 0, 0])
    assert (info["action_mask"].tolist(), info["lost"], info["level"]) == ([0, 1, 0, 1], False, 0)
    assert env.step(UP)[1:4] == (-0.1, False, False)
    assert env.step(RIGHT)[1:4] == (0.9, False, False)
    board, reward, _, _, info = env.step(RIGHT)
    assert (board[1, :6].tolist(), reward, info["lost"]) == ([0, 1, 1, 6, 4, 1], -1.1, False)
    assert env.step(RIGHT)[4]["lost"]


def test_rewards_are_options_and_a_win_pays_once():
    options = {"levels": Level("5#|#@$.#|5#"), "rewards": {"step": 0, "win": 5}}
    env = gymnasium.make(ID, **options)
    env.reset()
    assert [env.step(action)[1:3] for action in (UP, RIGHT, UP)] == [
        (0, False),
        (6, True),
        (0, True),
    ]
    envs = gymnasium.make_vec(ID, 1, autoreset_mode="Disabled", **options)
    envs.reset()
    assert [envs.step([RIGHT])[1].item() for _ in range(3)] == [6, 0, 0]


def test_episodes_need_not_be_cut(hall):
    envs = gymnasium.make_vec(ID, 1, levels=hall, max_episode_steps=-1)
    envs.reset()
    assert not any(envs.step([UP])[3] for _ in range(200))


def test_an_episode_is_cut_at_120_steps(hall):
    env = gymnasium.make(ID, levels=hall)
    env.reset()
    assert [env.step(UP)[3] for _ in range(120)] == [False] * 119 + [True]


@pytest.mark.parametrize("by", ["moves", "pushes"])
def test_the_best_action_wins_in_the_distance(levels, by):
    env = gymnasium.make(ID, levels=levels, distance=by, max_episode_steps=1000)
    for index, level in enumerate(levels[:5]):
        _, info = env.reset(options={"level": index})
        answer = pushpack.solve(level, optimal=by)
        assert info["distance"] == getattr(answer, by)
        for _ in range(answer.moves):
            _, _, won, _, info = env.step(info["best_action"])
        assert (won, info["distance"], info["best_action"]) == (True, 0, -1)


def test_lost_and_unknown_positions_have_no_distance(hall):
    env = gymnasium.make(ID, levels=hall, distance="moves")
    env.reset()
    env.step(RIGHT)
    assert env.step(DOWN)[4]["distance"] == -1
    hard = pushpack.generate(seed=1, effort=2)
    assert (
        gymnasium.make(ID, levels=hard, distance="moves", node_limit=1).reset()[1]["distance"] == -2
    )


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("observation", ["numbers", "rgb", "text"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        (ID, {"levels": [Level("6#|#@-$-#|#--.-#|#----#|6#"), Level("5#|#@$.#|5#")]}),
        (TILES, {"generate": {"size": "2x2"}}),
    ],
)
def test_the_vector_environment_steps_as_gymnasiums_own_would(name, source, observation, mode):
    options = {**source, "observation": observation, "max_episode_steps": 9}
    ours = gymnasium.make_vec(name, 8, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(name, 8, "sync", {"autoreset_mode": mode}, **options)
    assert type(ours).__module__ == "pushpack.envs"
    assert ours.observation_space == theirs.observation_space
    assert ours.autoreset_mode == theirs.autoreset_mode
    for seed in (3, [5, 1, 4, 1, 5, 9, 2, None], None):
        np.testing.assert_equal(ours.reset(seed=seed), theirs.reset(seed=seed))
        for actions in np.random.default_rng(0).integers(4, size=(30, 8)):
            mine, other = ours.step(actions), theirs.step(actions)
            for info in (mine[4], other[4]):
                info["final_obs"] = list(info.get("final_obs", []))
            np.testing.assert_equal(mine, other)


def future(env):
    actions = np.random.default_rng(0).integers(4, size=(12, *env.action_space.shape))
    return [env.step(action) for action in actions], env.reset()


@pytest.fixture(params=["list", "generator", "tiles"])
def source(request, levels):
    return {
        "list": {"id": ID, "levels": levels},
        "generator": {"id": ID, "generate": {"size": "7x7", "boxes": 2}},
        "tiles": {"id": TILES, "generate": {"moves": 9}},
    }[request.param]


@pytest.mark.parametrize("count", [None, 3])
def test_copies_and_restored_boards_have_the_same_future(source, count):
    if count:
        env = gymnasium.make_vec(num_envs=count, max_episode_steps=5, **source)
    else:
        env = gymnasium.make(**source)
    assert pickle.loads(pickle.dumps(env)).reset()
    env.reset(seed=0)
    before = env.step(env.action_space.sample())
    saved = env.unwrapped.save()
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    wanted = future(env)
    np.testing.assert_equal([future(twin) for twin in twins], [wanted] * 2)
    np.testing.assert_equal(env.unwrapped.restore(saved), (before[0], before[4]))
    np.testing.assert_equal(future(env), wanted)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_generating_environment_works_after_a_fork():
    order = {"size": "7x7", "boxes": 2}
    envs = gymnasium.make_vec(ID, 4, generate=order, max_episode_steps=1, threads=2)
    envs.reset(seed=0)
    child = multiprocessing.get_context("fork").Process(target=future, args=[envs], daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_text_comes_back_from_other_processes(hall):
    options = {"levels": hall, "observation": "text"}
    ours, theirs = (gymnasium.make_vec(ID, 2, mode, **options) for mode in (None, "async"))
    first = theirs.reset(seed=0)[0]
    assert first == ours.reset(seed=0)[0]
    assert first != theirs.step([RIGHT, UP])[0] == ours.step([RIGHT, UP])[0]
    theirs.close()


def test_an_older_gymnasium_is_told_of():
    script = """
import gymnasium
del gymnasium.vector.AutoresetMode
import pushpack
gymnasium.make("pushpack/Sokoban-v0")
"""
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert "need Gymnasium 1.1 or later" in ended.stderr


def test_a_won_board_starts_anew_on_the_next_step():
    envs = gymnasium.make_vec(ID, 2, levels=[Level("5#|#@$.#|5#")])
    start = envs.reset(seed=0)[0]
    assert envs.step([RIGHT, LEFT])[2].tolist() == [True, False]
    boards, rewards, won, _, _ = envs.step([LEFT, RIGHT])
    assert (boards[0] == start[0]).all()
    assert (rewards[0], won.tolist()) == (0, [False, True])


def test_boards_can_be_reset_by_hand(levels):
    envs = gymnasium.make_vec(ID, 3, levels=levels, autoreset_mode="Disabled", max_episode_steps=1)
    assert envs.reset(options={"level": [4, 5, 6]})[1]["level"].tolist() == [4, 5, 6]
    assert envs.step([UP] * 3)[3].all()
    assert envs.step([UP] * 3)[3].all()
    options = {"level": np.array([0, 1, 2]), "reset_mask": np.array([False, True, False])}
    info = envs.reset(options=options)[1]
    assert (info["level"].tolist(), info["_level"].tolist()) == ([4, 1, 6], [False, True, False])


def test_misuse_is_refused(hall):
    envs = gymnasium.make_vec(ID, 2, levels=hall)
    with pytest.raises(RuntimeError, match="reset"):
        envs.step([0, 0])
    envs.reset()
    for actions in ([0], [0, 4], [-1, 0], [[0, 1], [2, 3]], [0.0, 1.0], None):
        with pytest.raises((ValueError, TypeError)):
            envs.step(actions)
    with pytest.raises(IndexError):
        envs.reset(options={"level": [0, 1]})
    for options in (
        {"levels": []},
        {"levels": Level("1 2/3 0")},
        {"levels": Level("6#|#@$$.#|6#")},
        {"levels": hall, "shape": (3, 3)},
        {"levels": hall, "generate": {}},
        {"levels": hall, "observation": "smell"},
        {"levels": hall, "square": 0},
        {"levels": hall, "rewards": {"loss": -1}},
        {"generate": {"effort": 9}},
    ):
        with pytest.raises(ValueError):
            gymnasium.make(ID, **options)
    for options in (
        {"levels": hall},
        {"levels": [Level("1 2/0 3"), Level("1 2 3/4 0 5")]},
        {"generate": {"size": "17x17"}},
        {"generate": {"moves": 32}},
        {"distance": "pushes"},
    ):
        with pytest.raises(ValueError):
            gymnasium.make(TILES, **options)
    with pytest.raises(ValueError, match="2 items"):
        envs.reset(seed=[1])
    for saved in (b"", b"[]"):
        with pytest.raises(ValueError, match="not saved by"):
            envs.restore(saved)
    with pytest.raises(MemoryError):
        gymnasium.make_vec(ID, 2**60, levels=hall)
