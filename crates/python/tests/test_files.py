"""Files are as safe from Python as from the command."""

import json
import pickle

import pytest

import pushpack
from pushpack import Level, PushpackWarning

TWO = "One\n\n#####\n#@$.#\n#####\n\nTwo\n\n######\n#@ $.#\n######\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.sok").write_text(TWO)
    return tmp_path / "a.sok"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_write_that_fails_or_has_no_level_changes_nothing(file):
    before = contents(file.parent)
    with pytest.raises(ValueError, match=r"level 2: .* tile boards"):
        pushpack.write([Level("5#|#@$.#|5#"), Level("1 2/0 3")], file, to="xml")
    with pytest.warns(PushpackWarning, match="nothing is written"):
        pushpack.write([], file)
    assert contents(file.parent) == before


def test_a_file_that_was_read_is_kept_if_less_is_written(file):
    levels = pickle.loads(pickle.dumps(pushpack.read(file)))
    pushpack.write([level.replace(solutions=["R"]) for level in levels], file)
    [solved] = contents(file.parent).values()
    with pytest.warns(PushpackWarning, match=r"kept as a\.sok\.bak"):
        pushpack.write(levels, file)
    assert contents(file.parent) == {"a.sok": TWO.encode(), "a.sok.bak": solved}


def test_what_no_level_holds_is_not_dropped_in_silence(file):
    file.write_text(f":: Free to copy.\n\n{TWO}")
    with pytest.warns(PushpackWarning, match="dropped 1 comment"):
        pushpack.write(pushpack.read(file), file.with_name("b.sok"))


def test_a_file_in_another_encoding_is_left_as_it_is(file):
    file.write_bytes(old := b"Caf\xe9\n\n#####\n#@$.#\n#####\n")
    with pytest.warns(PushpackWarning, match="encoding"):
        levels = pushpack.read(file)
    with pytest.raises(ValueError, match="left as it is"):
        pushpack.write(levels, file)
    assert contents(file.parent) == {"a.sok": old}


def test_a_folder_is_read_without_its_readme(file):
    file.with_name("README.md").write_text("My levels.\n")
    with pytest.warns(PushpackWarning, match=r"README\.md holds no level"):
        assert [level.title for level in pushpack.read(file.parent)] == ["One", "Two"]


def test_a_missing_file_is_no_bad_level(tmp_path):
    for read in (pushpack.read, pushpack.stream):
        with pytest.raises(FileNotFoundError):
            read(tmp_path / "missing.sok", errors="ignore")


def test_a_page_has_solutions_only_if_they_are_asked_for(tmp_path):
    levels = pushpack.parse("Hall\n6#|#@-$.#|6#\nSolution: rR")
    with pytest.warns(PushpackWarning, match="dropped 1 solution"):
        pushpack.write(levels, tmp_path / "set.html")
    [level] = pushpack.read(tmp_path / "set.html")
    assert (level.title, len(level.solutions)) == ("Hall", 0)
    assert pushpack.parse(pushpack.write(levels, to="html", with_="solution")) == levels


def test_a_game_gets_its_par_and_its_numbers_in_order():
    levels = pushpack.generate(2, seed=1, effort=1, boxes=2, needs="away", symmetry="mirror")
    text = pushpack.write(levels[::-1], to="json", add="par", renumber=True)
    first = json.loads(text.splitlines()[0])
    graded = pushpack.info(levels[1], grade=True)
    assert (first["title"], first["par_pushes"]) == ("Level 1", graded["pushes"])
    assert "away" in graded["needs"]


def test_loose_solutions_are_attached_and_the_best_kept(tmp_path):
    (tmp_path / "set.txt").write_text("6#|#@-$.#|6#\n")
    (tmp_path / "post.txt").write_text("rlrR\n\nrR\n\nuU\n")
    with pytest.warns(pushpack.PushpackWarning, match="win none of the levels"):
        levels = pushpack.read(tmp_path / "set.txt", solutions=tmp_path / "post.txt")
    measures = pushpack.info(levels[0])
    assert (measures["solutions"], measures["best_moves"]) == (2, 2)
    with pytest.warns(pushpack.PushpackWarning, match="dropped 1 solution"):
        assert "rlrR" not in pushpack.write(levels, keep_solutions="best")
