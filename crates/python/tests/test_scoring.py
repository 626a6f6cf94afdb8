"""`score`, and the sets that are made for it."""

import json
import pickle

import numpy as np
import pytest

import pushpack
from pushpack import Level

HALL, OTHER = Level("6#|#@-$.#|6#").replace(solutions=["rR"]), Level("5#|#@$.#|5#")


def test_replies_of_every_kind_are_scored():
    replies = ["So: **RRR**", ["right", "up"], {"moves": "R"}, "No idea.", None, np.float32("nan")]
    scores = pushpack.score([HALL] * 6, replies)
    statuses = ["solved", "illegal", "unfinished", "unreadable", "missing", "missing"]
    assert [score.status for score in scores] == statuses
    assert (scores[0].extracted, scores[0].moves, scores[0].shortest) == ("RRR", 2, 2)
    assert (scores.summary.levels, scores.summary.missing, scores.summary.rate) == (6, 2, 1 / 6)
    assert pickle.loads(pickle.dumps(scores)).summary == scores.summary
    assert pushpack.score(HALL, "RR", search=False).shortest is None


def test_replies_are_found_by_id_or_in_the_record():
    scores = pushpack.score([HALL, OTHER], {OTHER.id: "R"}, group_by="moves")
    assert [(moves, rate.solved) for moves, rate in scores.groups.items()] == [(1, 1), (2, 0)]
    with pytest.warns(pushpack.PushpackWarning, match="1 of the replies"):
        pushpack.score([HALL], {"elsewhere": "R"})
    assert pushpack.score(HALL).status == "missing"
    assert pushpack.score(HALL.replace(extra={"reply": "RR"}), key="reply")
    with pytest.raises(ValueError, match="colour"):
        pushpack.score([HALL], group_by="colour")


@pytest.mark.parametrize("judge", [pushpack.score, pushpack.verify])
def test_actions_and_letters_say_how_moves_are_written(judge):
    assert judge(HALL, np.array([3, 3]), actions="pushpack")
    assert judge(HALL, np.array([3, 3])).status == "unreadable"
    assert judge(Level("1 2/0 3"), "R", letters="blank")


def test_a_test_set_has_no_training_level():
    order = {"size": "7x7", "boxes": 2, "moves": (10, 12), "effort": 1, "seed": 1}
    train = pushpack.generate(10, **order)
    test = pushpack.generate(10, exclude=[level.turned(90) for level in train], **order)
    assert len({measures["key"] for measures in pushpack.info(train + test)}) == 20
    assert all(10 <= answer.moves <= 12 for answer in pushpack.solve(test, optimal="moves"))
    with pytest.warns(pushpack.PushpackWarning, match="dropped"):
        prompts = pushpack.write(test, to="prompt").splitlines()
    assert [json.loads(line)["id"] for line in prompts] == [level.id for level in test]

    first = pushpack.shuffle("2x2", 4, unique=True)
    with pytest.raises(pushpack.LimitError) as ended:
        pushpack.shuffle("2x2", 8, unique=True, exclude=first)
    assert len({level.id for level in first + ended.value.levels}) == 11
