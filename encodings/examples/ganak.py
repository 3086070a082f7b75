"""Counts the models of a DIMACS file with Ganak: python3 ganak.py FILE."""

import sys
from pathlib import Path

from pyganak import Counter


def main() -> None:
    declared = 0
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
    # A variable that is in no clause may have either value.
    print("c s exact arb int", counter.count() * 2 ** len(counted - in_clauses))


if __name__ == "__main__":
    main()
