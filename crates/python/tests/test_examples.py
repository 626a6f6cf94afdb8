"""The examples, and the code in the manual."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

PACKAGE = Path(__file__).parent.parent
ROOT = PACKAGE.parent.parent


def run(script, *arguments):
    command = [sys.executable, PACKAGE / "examples" / script, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_the_data_set_counts_down_to_each_goal(tmp_path):
    run("labelled_set.py", tmp_path / "set.npz", "--levels", "5")
    with np.load(tmp_path / "set.npz") as data:
        assert data["board"].shape == (len(data["action"]), 10, 10)
        for level in range(5):
            distances = data["distance"][data["level"] == level].tolist()
            assert distances == list(range(distances[0], 0, -1))


def test_answers_are_scored():
    assert run("score_answers.py", PACKAGE / "examples/answers.jsonl").splitlines() == [
        "solved: 3 of 6",
        "illegal: 1 of 6",
        "unfinished: 1 of 6",
        "unreadable: 1 of 6",
        "in the fewest moves: 2 of 6",
        "rate: 50%, with a 95% interval of 19% to 81%",
    ]


def code_of(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf8"), re.DOTALL))


PAGES = [ROOT / "README.md", PACKAGE / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if code_of(page)], ids=lambda page: str(page.relative_to(ROOT))
)
def test_the_manuals_code_runs(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-c", code_of(page)], check=True)
