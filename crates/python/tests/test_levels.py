"""Reading, writing, arrays and pictures."""

import copy
import json
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import pushpack
from pushpack import Level

CORRIDOR = "6#|#@-$.#|6#"
FILE = "Title: Two rooms\nAuthor: Bo\n\nFirst\n\n#####\n#@$.#\n#####\n\nSolution\nR\n\nSecond\n\n1 2\n0 3\n"


def test_a_level_has_its_text():
    first, second = pushpack.parse(FILE)
    assert (first.title, first.author, first.collection) == ("First", "Bo", "Two rooms")
    assert (first.kind, first.width, first.height, first.solutions) == ("sokoban", 5, 3, ["R"])
    assert (str(first), first.id) == ("#####\n#@$.#\n#####", "5AHABDFAH5A")
    assert (second.kind, str(second), second.goal) == ("tiles", "1 2/0 3", None)
    assert repr(first) == '<Level "First": sokoban 5x3>'


@pytest.mark.parametrize("name", ["levels.sok", "levels.jsonl"])
def test_a_file_reads_back(tmp_path, name):
    levels = pushpack.parse(FILE)
    assert pushpack.write(levels, tmp_path / name) is None
    assert pushpack.read(tmp_path / name) == levels == list(pushpack.stream(str(tmp_path / name)))


def test_levels_pickle_compare_and_hash():
    noted = Level(CORRIDOR).replace(title="é\n", notes=["a", "", "b"], extra={"id": 7, "x": [1.5]})
    for level in [*pushpack.parse(FILE), noted, *pushpack.shuffle("3x3", goal="spiral")]:
        back = pickle.loads(pickle.dumps(level))
        assert (back, hash(back), back.collection) == (level, hash(level), level.collection)
        assert copy.deepcopy(level) == level == copy.copy(level)
    assert noted.extra == {"id": 7, "x": [1.5]}
    assert noted != Level(CORRIDOR) != CORRIDOR


def test_levels_that_a_release_pickled_open_whole():
    stored = Path(__file__).parents[3] / "tests/released/0924cb1"
    levels = pickle.loads((stored / "levels.pickle").read_bytes())
    records = [json.loads(line) for line in pushpack.write(levels, to="json").splitlines()]
    assert records == json.loads((stored / "levels.json").read_bytes())


def test_an_error_has_its_line_and_column(tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text(f"{CORRIDOR}\n5#|#@x.#|5#\n1 2/3 0\n")
    with pytest.raises(pushpack.ParseError, match=r"bad\.txt, level 2, line 2, column 6") as caught:
        pushpack.read(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.level, error.line, error.column) == (2, 2, 6)
    with pytest.warns(pushpack.PushpackWarning, match="line 2"):
        assert len(pushpack.read(path, errors="warn")) == 2
    assert len(pushpack.read(path, errors="ignore")) == 2


def test_bad_input_raises_what_python_would(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        pushpack.read(tmp_path / "missing.sok")
    with pytest.raises(pushpack.ParseError, match="no level found"):
        pushpack.parse("Only words.")
    with pytest.raises(ValueError, match="2 levels"):
        Level(FILE)
    with pytest.raises(ValueError, match="no format"):
        pushpack.parse(CORRIDOR, format="docx")
    with pytest.raises(TypeError, match="no Level"):
        pushpack.solve(CORRIDOR)


def test_an_encoding_can_be_named(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes("; Étage\n#####\n#@$.#\n#####\n".encode("latin-1"))
    assert pushpack.read(path, encoding="latin1")[0].title == "Étage"


def test_what_a_format_drops_is_said_before_the_file_is_touched(tmp_path):
    path = tmp_path / "levels.rle"
    path.write_text("old")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(pushpack.PushpackWarning, match="dropped 1 solution"):
            pushpack.write(pushpack.parse(FILE), path)
    assert path.read_text() == "old"


def test_a_map_comes_with_its_tile_set(tmp_path):
    pushpack.write(Level(CORRIDOR), tmp_path / "level.tmj")
    assert len(list(tmp_path.iterdir())) > 1
    assert pushpack.read(tmp_path / "level.tmj")[0].id == Level(CORRIDOR).id


def test_a_format_of_one_level_a_file_fills_a_folder(levels, tmp_path):
    bare = [level.replace(solutions=[], title=None) for level in levels[:2]]
    pushpack.write(bare, tmp_path / "problems", to="pddl")
    names = sorted(path.name for path in (tmp_path / "problems").iterdir())
    assert names == ["0001.pddl", "0002.pddl", "domain.pddl"]


def test_legends_apply_to_text():
    text = pushpack.write(Level(CORRIDOR), to_symbols="ragen")
    assert "#P_XO#" in text
    assert Level(text, symbols="ragen") == Level(CORRIDOR)
    array = pushpack.write(Level(CORRIDOR), to="array", to_symbols="jumanji")
    assert json.loads(array)[0][1] == [1, 3, 0, 4, 2, 1]


def test_a_link_holds_what_is_asked_for():
    first = pushpack.parse(FILE)[0]
    assert pushpack.share([first, first]) == ["zu3CoV8A"] * 2
    link = pushpack.share(first, with_="title,author,solution", base_url="https://example.org/#")
    opened = Level(link)
    assert (opened.title, opened.author, opened.solutions) == ("First", "Bo", ["R"])


def test_solutions_turn_with_the_board():
    turned = Level(CORRIDOR).replace(solutions=["rR"]).turned(90)
    assert (turned.width, turned.height, turned.solutions) == (3, 6, ["dD"])
    with pytest.raises(ValueError, match="45"):
        turned.turned(45)


@pytest.mark.parametrize(
    "symbols",
    ["envpool", "gym-sokoban", "jumanji", "ragen", "emoji", "envpool,wall=-1", "ragen,wall=brick"],
)
def test_arrays_round_trip(levels, symbols):
    for level in levels:
        assert Level.from_array(level.to_array(symbols), symbols).id == level.id


def test_arrays_of_any_layout_and_number_type_are_read():
    array = Level(CORRIDOR).to_array()
    assert (array.dtype, array.tolist()[1]) == (np.uint8, [0, 5, 1, 4, 2, 0])
    for form in (array.tolist(), array.astype(">i4"), array.astype("f2"), array.T.copy().T):
        assert Level.from_array(form, "envpool") == Level(CORRIDOR)
    assert Level.from_array(array[:, ::-1], "envpool") == Level(CORRIDOR).turned(mirror=True)
    tiles = Level.from_tiles(np.array([[1, 2], [0, 3]]))
    assert (tiles, tiles.to_array().tolist()) == (Level("1 2/0 3"), [[1, 2], [0, 3]])


@pytest.mark.parametrize(
    "array",
    [
        None,
        7,
        "text",
        [],
        [[]],
        [[0, 1], [0]],
        np.zeros((0, 3)),
        np.zeros((3, 0), "U1"),
        np.zeros((2, 2, 2)),
        np.broadcast_to(0, (10**6, 10**6)),
        np.full((3, 3), 1e300),
        np.full((3, 3), np.nan),
        np.full((3, 3), 0.5),
        np.full((3, 3), -1),
        np.full((3, 3), 2**64 - 1, np.uint64),
        np.full((3, 3), 1j),
        np.full((3, 3), None),
        np.full((3, 3), "?"),
        np.zeros((3, 3), "i1,f4"),
    ],
    ids=lambda array: str(getattr(array, "dtype", array)),
)
def test_no_array_panics(array):
    with pytest.raises((ValueError, TypeError)):
        Level.from_array(array, "envpool")
    with pytest.raises((ValueError, TypeError)):
        Level.from_tiles(array)


def test_pictures_keep_titles_as_text(hall, tmp_path):
    level = hall.replace(title="<b>&")
    assert pushpack.render(level) == level._repr_svg_()
    assert "&lt;b&gt;&amp;" in level._repr_svg_()
    assert pushpack.render(level, solution="dR") != pushpack.render(level)

    plain = hall.replace(title=None)
    assert pushpack.render(plain, to="png").startswith(b"\x89PNG")
    pushpack.render(plain.replace(solutions=["dRR"]), tmp_path / "hall.gif")
    assert (tmp_path / "hall.gif").read_bytes().startswith(b"GIF89a")
    assert pushpack.render(plain, to="gif") == (tmp_path / "hall.gif").read_bytes()
    with pytest.raises(ValueError, match="wall"):
        pushpack.render(plain, solution="u")
