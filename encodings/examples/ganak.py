"""Counts the models of a DIMACS file with the model counter Ganak.

Usage: python3 ganak.py FILE. It needs Ganak's Python package: pip install pyganak.

If the file has comments of the form `c p show 1 2 3 0`, the count is projected onto the variables
that they list. That is, models that agree on all of those variables are counted only once.
"""

import sys
from pathlib import Path

from pyganak import Counter


def main() -> None:
    # This is the number of variables that the header `p cnf` declares.
    declared = 0
    # These are the variables in the `c p show` comments, or None if there is no such comment.
    shown: set[int] | None = None
    clauses: list[list[int]] = []
    clause: list[int] = []
    for line in Path(sys.argv[1]).read_text().splitlines():
        words = line.split()
        if words[:3] == ["c", "p", "show"]:
            shown = (shown or set()) | {int(word) for word in words[3:-1]}
        elif words[:2] == ["p", "cnf"]:
            declared = int(words[2])
        elif words and not words[0].startswith("c"):
            for literal in map(int, words):
                if literal == 0:
                    clauses.append(clause)
                    clause = []
                else:
                    clause.append(literal)

    counted = set(range(1, declared + 1)) if shown is None else shown
    in_clauses = {abs(literal) for clause in clauses for literal in clause}
    counter = Counter()
    counter.add_clauses(clauses)
    counter.set_sampling_set(sorted(counted & in_clauses))
    # Ganak was asked only about variables that are in a clause. Each other counted variable may
    # have either value, so it doubles the count. The line's format is that of the Model Counting
    # Competition, which `windgod count` can read.
    print("c s exact arb int", counter.count() * 2 ** len(counted - in_clauses))


if __name__ == "__main__":
    main()
