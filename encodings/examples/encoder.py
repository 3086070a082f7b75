"""An encoder for the contest's rules: one calendar on standard input, DIMACS on standard output."""

import sys

from pysat.card import CardEnc, EncType
from pysat.formula import CNF, IDPool

SIDE = 4
START = 6
MAX_STEP = 2
MAX_DRY = 6
VILLAGES = range(1, SIDE * SIDE + 1)
POSITIONS = [1, 2, 3, 5, 6, 7, 9, 10, 11]


def under(position: int) -> list[int]:
    """The villages that get rain from the cloud whose top-left village is `position`."""
    return [position, position + 1, position + SIDE, position + SIDE + 1]


def can_move(source: int, target: int) -> bool:
    down = abs((source - 1) // SIDE - (target - 1) // SIDE)
    across = abs((source - 1) % SIDE - (target - 1) % SIDE)
    return min(down, across) == 0 and max(down, across) <= MAX_STEP


def main() -> None:
    count, *flags = map(int, sys.stdin.read().split())
    days = range(1, count + 1)
    pool, cnf = IDPool(), CNF()

    def at(day: int, position: int) -> int:
        return int(pool.id((day, position)))

    def rain(day: int, village: int) -> list[int]:
        return [at(day, p) for p in POSITIONS if village in under(p)]

    cnf.append([at(1, START)])
    for day in days:
        today = [at(day, p) for p in POSITIONS]
        cnf.append(today)
        cnf.extend(CardEnc.atmost(today, 1, vpool=pool, encoding=EncType.seqcounter))
        for village in VILLAGES:
            if flags[(day - 1) * len(VILLAGES) + village - 1]:
                cnf.extend([-there] for there in rain(day, village))
    for day in days[1:]:
        for p in POSITIONS:
            onward = [at(day, q) for q in POSITIONS if can_move(p, q)]
            cnf.append([-at(day - 1, p), *onward])
    for last in days[MAX_DRY:]:
        window = range(last - MAX_DRY, last + 1)
        for village in VILLAGES:
            cnf.append([there for day in window for there in rain(day, village)])

    names = [f"c var {at(day, p)} at({day},{p})" for day in days for p in POSITIONS]
    cnf.to_fp(sys.stdout, comments=names)


if __name__ == "__main__":
    main()
