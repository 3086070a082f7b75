"""An encoder that prints its formula with the DIMACS writer of CNFgen or z3.

Usage: libraries.py LIBRARY MAX_STEP, with a calendar on standard input.
"""

import sys
from itertools import combinations, product

library, max_step = sys.argv[1], int(sys.argv[2])
count, *flags = map(int, sys.stdin.read().split())
days = range(1, count + 1)
positions = [1, 2, 3, 5, 6, 7, 9, 10, 11]


def over(village):
    return [p for p in positions if village - p in (0, 1, 4, 5)]


def can_move(p, q):
    down, across = abs((p - 1) // 4 - (q - 1) // 4), abs((p - 1) % 4 - (q - 1) % 4)
    return min(down, across) == 0 and max(down, across) <= max_step


def clauses():
    """Yields each clause as a list of literals of the form (day, position, sign)."""
    yield [(1, 6, True)]
    for day in days:
        yield [(day, p, True) for p in positions]
        yield from ([(day, p, False), (day, q, False)] for p, q in combinations(positions, 2))
        for village in range(1, 17):
            if flags[16 * (day - 1) + village - 1]:
                yield from ([(day, p, False)] for p in over(village))
            if day >= 7:
                yield [(d, p, True) for d in range(day - 6, day + 1) for p in over(village)]
        for p in positions if day > 1 else []:
            yield [(day - 1, p, False), *((day, q, True) for q in positions if can_move(p, q))]


if library == "cnfgen":
    from cnfgen import CNF

    cnf = CNF()
    at = {(d, p): cnf.new_variable(label=f"at({d},{p})") for p, d in product(positions, days)}
    cnf.add_clauses_from([at[d, p] * (1 if sign else -1) for d, p, sign in c] for c in clauses())
    cnf.to_file(sys.stdout, export_varnames=True)
else:
    import z3

    def literal(day, position, sign):
        there = z3.Bool(f"at({day},{position})")
        return there if sign else z3.Not(there)

    holder = z3.Goal() if library == "z3-goal" else z3.Solver()
    holder.add(*(z3.Or(*(literal(*each) for each in clause)) for clause in clauses()))
    print(holder.dimacs())
