"""Encoders for the contest's rules, as students write them. Usage: student.py STYLE [MISTAKE]."""

import sys
from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.formula import CNF, IDPool

style, mistake = [*sys.argv[1:], ""][:2]
count, *flags = map(int, sys.stdin.read().split())
days = range(1, count + 1)
positions = [1, 2, 3, 5, 6, 7, 9, 10, 11]
villages = range(1, 17)
pool, cnf = IDPool(), CNF()
window = {"long-windows": 8, "short-windows": 6}.get(mistake, 7)


def code(day, number):
    return [pool.id(("bit", day, bit)) * (1 if number >> bit & 1 else -1) for bit in range(4)]


def at(day, position):
    """Returns the literals that together put the cloud at this position."""
    rank = positions.index(position)
    if style == "binary":
        return code(day, rank)
    if style == "order":
        above = [pool.id(("above", day, rank - 1))] if rank > 0 else []
        return above + ([-pool.id(("above", day, rank))] if rank < 8 else [])
    return [pool.id(("at", position, day % 256 if mistake == "day-in-a-byte" else day))]


def not_at(day, position):
    return [-lit for lit in at(day, position)]


def over(village):
    return [p for p in positions if village - p in (0, 1, 4, 5)]


def can_move(p, q):
    down, across = abs((p - 1) // 4 - (q - 1) // 4), abs((p - 1) % 4 - (q - 1) % 4)
    if p == q:
        return mistake != "no-staying"
    return min(down, across) == 0 or (mistake == "diagonals" and down == across)


def one_position(day):
    if style == "binary":
        for unused in range(9, 15 if mistake == "free-code" else 16):
            cnf.append([-lit for lit in code(day, unused)])
    elif style == "order":
        for rank in range(7):
            cnf.append([-pool.id(("above", day, rank + 1)), pool.id(("above", day, rank))])
    else:
        today = [at(day, p)[0] for p in positions]
        cnf.append(today)
        if mistake != "no-amo":
            kind = getattr(EncType, style.removeprefix("card-"), EncType.seqcounter)
            cnf.extend(CardEnc.atmost(today, 1, vpool=pool, encoding=kind))


def rain(day, village):
    """Returns a list of literals. The village gets rain exactly when one of them is true."""
    if style.startswith("card-"):
        return [at(day, p)[0] for p in over(village)]
    return [pool.id(("wet", day, village))]


def define_rain(day, village):
    (wet,) = rain(day, village)
    for p in positions:
        if p in over(village):
            cnf.append([*not_at(day, p), wet])
        elif style in ("binary", "order"):
            cnf.append([*not_at(day, p), -wet])
    if style not in ("binary", "order"):
        cnf.append([-wet, *(at(day, p)[0] for p in over(village))])


def count_spell(village):
    """Limits the village's dry spells, with a variable for each day and each length of spell."""

    def spell(day, length):
        return pool.id(("spell", day, village, length))

    cnf.append([spell(0, 0)])
    for day in days:
        (wet,) = rain(day, village)
        lengths = [spell(day, length) for length in range(window)]
        cnf.extend([lengths, [-wet, lengths[0]]])
        cnf.extend([-a, -b] for a, b in combinations(lengths, 2))
        for length in range(window):
            cnf.append([-spell(day - 1, length), wet, *lengths[length + 1 : length + 2]])


cnf.extend([lit] for lit in at(1, 6))
for day in days:
    one_position(day)
    for village in villages:
        if not style.startswith("card-"):
            define_rain(day, village)
        ignored = mistake == "no-festivals" or (mistake == "no-last-festivals" and day == count)
        if flags[16 * (day - 1) + village - 1] and not ignored:
            cnf.extend(not_at(day, p) for p in over(village))
    for p in positions if day > 1 else []:
        cnf.extend(not_at(day - 1, p) + not_at(day, q) for q in positions if not can_move(p, q))

ends = range(window, count + (mistake != "no-last-window"), 7 if mistake == "no-sliding" else 1)
for village in villages:
    if style == "spells":
        count_spell(village)
        continue
    for last in ends:
        spell = range(last - window + 1, last + 1)
        if mistake == "skips-empty-windows":
            spell = [day for day in spell if not flags[16 * (day - 1) + village - 1]]
            if not spell:
                continue
        wet = [lit for day in spell for lit in rain(day, village)]
        if style.startswith("dry-"):
            kind = getattr(EncType, style.removeprefix("dry-"))
            cnf.extend(CardEnc.atmost([-w for w in wet], window - 1, vpool=pool, encoding=kind))
        else:
            cnf.append(wet)

names = [f"c var {' '.join(map(str, at(d, p)))} at({d},{p})" for d in days for p in positions]
cnf.to_fp(sys.stdout, comments=names)
