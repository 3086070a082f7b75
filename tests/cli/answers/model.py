"""The encoder that the sample solutions 3.py to 7.py call, each with its own arguments.

The encoder does not use windgod's numbering, so it prints a name for each variable. The environment
variable MISTAKE names a mistake that the encoder makes on purpose, for tests.
"""

import os
import sys
from itertools import combinations, pairwise

MISTAKE = os.environ.get("MISTAKE")


def write(
    *,
    side=4,
    start=6,
    max_dry=6,
    binary=False,
    backwards=False,
    deadlines=False,
    jumps_forbidden=False,
):
    count, *flags = map(int, sys.stdin.read().split())
    days, villages = range(1, count + 1), range(1, side * side + 1)
    positions = [v for v in villages if v % side != 0 and v <= side * (side - 1)]
    watched = [1, 4, 13, 16] if side == 4 else villages
    numbers, lines = {}, []

    def variable(name):
        return numbers.setdefault(name, len(numbers) + 1)

    def code(day, number):
        return [variable(f"bit({day},{b})") * (1 if number >> b & 1 else -1) for b in range(4)]

    def at(day, p):
        return code(day, positions.index(p)) if binary else [variable(f"at({day},{p})")]

    def not_at(day, p):
        return [-lit for lit in at(day, p)]

    def over(village):
        return [p for p in positions if village - p in (0, 1, side, side + 1)]

    def moves(p):
        def is_legal(q):
            down = abs((p - 1) // side - (q - 1) // side)
            across = abs((p - 1) % side - (q - 1) % side)
            is_straight = min(down, across) == 0 or (MISTAKE == "diagonals" and down == across)
            return is_straight and max(down, across) <= 2 and (MISTAKE != "no staying" or p != q)

        return [q for q in positions if is_legal(q)]

    def rain(day, village):
        if binary:
            return [variable(f"rain({day},{village})")]
        return [at(day, p)[0] for p in over(village)]

    def festive(day):
        if MISTAKE == "no festivals" or (MISTAKE == "no festivals after day 14" and day > 14):
            return []
        return [v for v in villages if flags[len(villages) * (day - 1) + v - 1]]

    def has_windows(day):
        return day > max_dry and not (MISTAKE == "no windows after day 14" and day > 14)

    def add(comment, clauses):
        lines.append(f"c {comment}")
        lines.extend(" ".join(map(str, [*clause, 0])) for clause in clauses)

    if MISTAKE != "no start":
        add("the start", ([lit] for lit in at(1, start)))
    for day in days:
        if binary:
            add("an unused code", ([-lit for lit in code(day, n)] for n in range(9, 16)))
            needs = ([-rain(day, v)[0], lit] for v in watched for lit in at(day, over(v)[0]))
            add("a corner's rain needs the cloud", needs)
        else:
            today = [at(day, p)[0] for p in positions]
            taken = [variable(f"taken({day},{p})") for p in positions[:-1]]
            add("some position", [today])
            add("a position is taken", ([-a, b] for a, b in zip(today, taken, strict=False)))
            add("it stays taken", ([-a, b] for a, b in pairwise(taken)))
            add("no second one", ([-a, -b] for a, b in zip(taken, today[1:], strict=True)))
        barred = sorted({p for v in festive(day) for p in over(v)})
        add("a festival", (not_at(day, p) for p in barred))
        for p in positions if day > 1 else []:
            if binary or jumps_forbidden:
                jumps = [q for q in positions if q not in moves(p)]
                add("no jump", (not_at(day - 1, p) + not_at(day, q) for q in jumps))
            else:
                add("a move", [not_at(day - 1, p) + [at(day, q)[0] for q in moves(p)]])
            if backwards:
                add("a move back", [not_at(day, p) + [at(day - 1, q)[0] for q in moves(p)]])
        window = range(day - max_dry, day + 1)
        if has_windows(day):
            add("a window", ([lit for d in window for lit in rain(d, v)] for v in watched))
        if has_windows(day) and deadlines:
            # At most one corner gets rain on a day, so n corners cannot all get their rain in the
            # last n - 1 days of the window. Two opposite corners cannot both get it in the last 2
            # days, because the cloud needs two moves between them. So in each set of two or more
            # corners, some corner must get rain before the last `late_days` days of the window.
            for size in (2, 3, 4):
                for corners in combinations(watched, size):
                    late_days = 2 if corners in ((1, 16), (4, 13)) else size - 1
                    early = window[:-late_days]
                    add("a deadline", [[lit for d in early for v in corners for lit in rain(d, v)]])

    for day in days if binary else []:
        for p in positions:
            print("c var", *at(day, p), f"at({day},{p})")
    for name, number in numbers.items():
        print("c var", number, name)
    print("p cnf", len(numbers), sum(not line.startswith("c") for line in lines))
    print(*lines, sep="\n")
