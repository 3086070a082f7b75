"""An example encoder for the contest's rules.

It reads one calendar from standard input, and writes the calendar's formula as DIMACS to standard
output. It needs the library PySAT: pip install python-sat.
"""

import sys

from pysat.card import CardEnc, EncType
from pysat.formula import CNF, IDPool

SIDE = 4  # The grid has this many rows, and this many columns.
START = 6  # The cloud is at this position on day 1.
MAX_STEP = 2  # The cloud moves at most this many squares in one day.
MAX_DRY = 6  # A village may be dry for at most this many days in a row.
VILLAGES = range(1, SIDE * SIDE + 1)
# A position of the cloud is named by the village under the cloud's top-left square.
POSITIONS = [1, 2, 3, 5, 6, 7, 9, 10, 11]


def under(position: int) -> list[int]:
    """Returns the four villages that get rain when the cloud is at `position`."""
    return [position, position + 1, position + SIDE, position + SIDE + 1]


def can_move(source: int, target: int) -> bool:
    """Returns whether the cloud can go from `source` to `target` in one day. It may also stay."""
    down = abs((source - 1) // SIDE - (target - 1) // SIDE)
    across = abs((source - 1) % SIDE - (target - 1) % SIDE)
    return min(down, across) == 0 and max(down, across) <= MAX_STEP


def main() -> None:
    # The input is the number of days, and then a flag for each day and village. A flag of 1 means
    # that the village has a festival on that day.
    day_count, *flags = map(int, sys.stdin.read().split())
    days = range(1, day_count + 1)
    # The pool gives each variable a DIMACS number when the variable is first used.
    pool, cnf = IDPool(), CNF()

    def at(day: int, position: int) -> int:
        """Returns the variable that is true if the cloud is at `position` on `day`."""
        return int(pool.id((day, position)))

    def rain(day: int, village: int) -> list[int]:
        """Returns the variables of the positions that bring rain to `village` on `day`."""
        return [at(day, p) for p in POSITIONS if village in under(p)]

    # The cloud begins at its starting position.
    cnf.append([at(1, START)])
    for day in days:
        # The cloud is at one position or more, and at one position at most. PySAT's sequential
        # counter takes its auxiliary variables from the pool.
        today = [at(day, p) for p in POSITIONS]
        cnf.append(today)
        cnf.extend(CardEnc.atmost(today, 1, vpool=pool, encoding=EncType.seqcounter))
        # A village gets no rain on the day of its festival.
        for village in VILLAGES:
            if flags[(day - 1) * len(VILLAGES) + village - 1]:
                cnf.extend([-variable] for variable in rain(day, village))
    # If the cloud was at p yesterday, then today it is at a position that it can reach from p.
    for day in days[1:]:
        for p in POSITIONS:
            onward = [at(day, q) for q in POSITIONS if can_move(p, q)]
            cnf.append([-at(day - 1, p), *onward])
    # Each village gets rain in each window of MAX_DRY + 1 days. The window ends on day `last`.
    for last in days[MAX_DRY:]:
        window = range(last - MAX_DRY, last + 1)
        for village in VILLAGES:
            cnf.append([variable for day in window for variable in rain(day, village)])

    # These DIMACS comments tell windgod which variable stands for which day and position.
    names = [f"c var {at(day, p)} at({day},{p})" for day in days for p in POSITIONS]
    cnf.to_fp(sys.stdout, comments=names)


if __name__ == "__main__":
    main()
