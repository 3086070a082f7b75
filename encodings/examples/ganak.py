"""Counts the models of a DIMACS file with Ganak: python3 ganak.py FILE."""

import sys

from pyganak import Counter
from pysat.formula import CNF


def main() -> None:
    formula = CNF(from_file=sys.argv[1])
    counter = Counter()
    counter.add_clauses(formula.clauses)
    for comment in formula.comments:
        if comment.startswith("c p show "):
            counter.set_sampling_set([int(word) for word in comment.split()[3:-1]])
    print("c s exact arb int", counter.count())


if __name__ == "__main__":
    main()
