"""The table of jobs that the command and the site's package answer too."""

import dataclasses
import json
from pathlib import Path

import pytest

import pushpack

TABLE = Path(__file__).parents[3] / "tests/jobs.jsonl"


@pytest.mark.parametrize("line", TABLE.read_text().splitlines())
def test_the_package_gives_the_answers_of_the_table(line):
    row = json.loads(line)
    options = {name: [it] if name == "solution" else it for name, it in row["options"].items()}
    [answer] = getattr(pushpack, row["job"])([pushpack.Level(row["level"])], **options)
    if dataclasses.is_dataclass(answer):
        answer = dataclasses.asdict(answer)
        squares = answer.get("squares", [])
        answer["squares"] = [{"row": y + 1, "column": x + 1} for y, x in squares]
    # Of several verdicts, the table has the one that speaks for all first.
    assert row["answers"][0].items() <= answer.items()
