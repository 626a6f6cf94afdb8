"""Scores a model's replies: JSON lines, each with a level and a reply under the key "answer".

python score_answers.py answers.jsonl
"""

import argparse
from collections import Counter

import pushpack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers")
    parser.add_argument("--bumps", action="store_true", help="let a blocked move do nothing")
    arguments = parser.parse_args()

    scores = pushpack.score(pushpack.read(arguments.answers), bumps=arguments.bumps)
    for status, count in Counter(score.status for score in scores).most_common():
        print(f"{status}: {count} of {len(scores)}")

    shortest = sum(score.moves == score.shortest for score in scores if score)
    print(f"in the fewest moves: {shortest} of {len(scores)}")
    low, high = scores.summary.interval
    print(f"rate: {scores.summary.rate:.0%}, with a 95% interval of {low:.0%} to {high:.0%}")


if __name__ == "__main__":
    main()
