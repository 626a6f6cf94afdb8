"""Makes a data set of Sokoban positions, each with its distance to the goal and a best action.

python labelled_set.py train.npz --levels 1000
"""

import argparse

import numpy as np

import pushpack

SIDE = 10
ACTIONS = "udlr"  # In the environment's order.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output")
    parser.add_argument("--levels", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    levels = pushpack.generate(arguments.levels, size=(SIDE, SIDE), effort=1, seed=arguments.seed)
    answers = pushpack.solve(levels, optimal="moves")
    verdicts = pushpack.verify(levels, [answer.solution for answer in answers], steps=True)

    boards, labels = [], []
    for number, verdict in enumerate(verdicts):
        for step in verdict.steps:
            if step.best is not None:
                # These are the numbers of AlignmentResearch's fork; PyPI's envpool has jumanji's.
                board = step.level.to_array("envpool,outside=0")
                boards.append(np.pad(board, [(0, SIDE - side) for side in board.shape]))
                labels.append((number, step.distance, ACTIONS.index(step.best)))

    level, distance, action = np.array(labels).T
    np.savez_compressed(
        arguments.output, board=np.stack(boards), level=level, distance=distance, action=action
    )
    print(f"{len(boards)} positions of {len(levels)} levels")


if __name__ == "__main__":
    main()
