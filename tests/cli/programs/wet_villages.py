"""A right encoder for the contest's rules that has a variable for each village on each day.

Usage: wet_villages.py CARDINALITY, where CARDINALITY names one of PySAT's encodings.

The variable map gives each position as two wet villages, and not as one variable. The formula says
that exactly four villages are wet, and that some 2×2 block of villages is all wet. The day's
position determines each village's variable, but unit propagation from a position does not find all
of those values.
"""

import sys
from itertools import pairwise, product

from pysat.card import CardEnc, EncType
from pysat.formula import CNF, IDPool

SQUARES = list(product(range(3), repeat=2))
VILLAGES = list(product(range(4), repeat=2))
length, *flags = map(int, sys.stdin.read().split())
kind = getattr(EncType, sys.argv[1])
pool, cnf = IDPool(), CNF()
days = [{village: pool.id((day, village)) for village in VILLAGES} for day in range(length)]


def diagonal(wet, square):
    """Returns the variables of the square's top-right and bottom-left villages."""
    row, column = square
    return [wet[row, column + 1], wet[row + 1, column]]


for day, wet in enumerate(days):
    cnf.extend(CardEnc.equals(list(wet.values()), 4, vpool=pool, encoding=kind))
    covered = {square: pool.id((day, "square", square)) for square in SQUARES}
    cnf.append(list(covered.values()))
    for (row, column), down, across in product(SQUARES, range(2), range(2)):
        cnf.append([-covered[row, column], wet[row + down, column + across]])
    cnf.extend([-wet[v]] for index, v in enumerate(VILLAGES) if flags[16 * day + index])
cnf.extend([lit] for lit in diagonal(days[0], (1, 1)))
for (before, after), old, new in product(pairwise(days), SQUARES, SQUARES):
    if old[0] != new[0] and old[1] != new[1]:
        cnf.append([-lit for lit in diagonal(before, old) + diagonal(after, new)])
for first, village in product(range(length - 6), VILLAGES):
    cnf.append([wet[village] for wet in days[first : first + 7]])

names = [
    "c var {} {} at({},{})".format(*diagonal(wet, (row, column)), day, 4 * row + column + 1)
    for (day, wet), (row, column) in product(enumerate(days, start=1), SQUARES)
]
cnf.to_fp(sys.stdout, comments=names)
