"""Right encoders for the contest's rules, in styles that are hard to audit.

Usage: choices.py PLACE MOVE RAIN, or choices.py circuit, or choices.py half-circuit.

The three arguments name the styles for the position, the moves and the rain rule. The end of this
file lists the styles. Many of them have auxiliary variables that the plan does not determine.
With `circuit`, all the rules are the inputs of one AND gate. `half-circuit` is the same, but each
gate's variable only implies the AND or OR of its inputs, and the converse is left out.
"""

import sys
from itertools import combinations, count, pairwise, product

length, *flags = map(int, sys.stdin.read().split())
SQUARES = list(product(range(3), repeat=2))
VILLAGES = list(product(range(4), repeat=2))
CORNERS = list(product((0, 3), repeat=2))
WEEK = 7
numbers, clauses = count(1), []


def fresh(how_many):
    return [next(numbers) for _ in range(how_many)]


def implies(conditions, *options):
    clauses.append([*(-lit for lit in conditions), *options])


def exactly_one(options):
    clauses.append(options)
    clauses.extend([-a, -b] for a, b in combinations(options, 2))


def spelled(bits, value):
    return [bit if value >> place & 1 else -bit for place, bit in enumerate(bits)]


def conjunction(inputs, both_ways=True):
    (gate,) = fresh(1)
    for lit in inputs:
        implies([gate], lit)
    if both_ways:
        implies(inputs, gate)
    return gate


def disjunction(inputs, both_ways=True):
    (gate,) = fresh(1)
    implies([gate], *inputs)
    for lit in inputs if both_ways else []:
        implies([lit], gate)
    return gate


def over(village):
    return [s for s in SQUARES if all(0 <= v - c <= 1 for v, c in zip(village, s, strict=True))]


def is_straight(one, other):
    return one[0] == other[0] or one[1] == other[1]


def barred(day):
    festive = [village for index, village in enumerate(VILLAGES) if flags[16 * day + index]]
    return {square for village in festive for square in over(village)}


class Day:
    """The variables for one day's position.

    `at` maps each position to the literals that put the cloud there. `axes` has the variables of
    the row and the variables of the column.
    """

    def __init__(self, style):
        code = style.removeprefix("one-hot").removeprefix("+")
        self.at = self.by_axes(code) if code else {}
        if style.startswith("one-hot"):
            one_hot = {square: fresh(1) for square in SQUARES}
            exactly_one([lit for (lit,) in one_hot.values()])
            for square, literals in self.at.items():
                for lit in literals:
                    implies(one_hot[square], lit)
            self.at = one_hot

    def by_axes(self, style):
        self.axes, codes = [], []
        for _ in range(2):
            bits = fresh(3 if style == "lines" else 2)
            self.axes.append(bits)
            if style == "lines":
                exactly_one(bits)
                codes.append([[bit] for bit in bits])
            elif style == "unary":
                implies([bits[1]], bits[0])
                codes.append([[-bits[0]], [bits[0], -bits[1]], [bits[1]]])
            else:
                implies(bits)
                codes.append([spelled(bits, value) for value in range(3)])
        return {(row, column): codes[0][row] + codes[1][column] for row, column in SQUARES}

    def wet(self, village):
        """Returns a literal that can be true only if the village gets rain."""
        ways = [self.at[square] for square in over(village)]
        return disjunction([conjunction(way, both_ways=False) for way in ways], both_ways=False)


def move_by_axis(before, after):
    """One variable chooses whether the row stays or the column does."""
    (choice,) = fresh(1)
    for chosen, old, new in zip((choice, -choice), before.axes, after.axes, strict=True):
        for a, b in zip(old, new, strict=True):
            implies([chosen, a], b)
            implies([chosen, b], a)


def move_by_edge(before, after):
    """Each legal move has a variable, and one of those variables must be true."""
    edges = [pair for pair in product(SQUARES, repeat=2) if is_straight(*pair)]
    clauses.append([conjunction(before.at[a] + after.at[b], both_ways=False) for a, b in edges])


def move_by_direction(before, after):
    """One-hot variables choose one of four directions and one of three distances."""
    directions, distances = fresh(4), fresh(3)
    exactly_one(directions)
    exactly_one(distances)
    take_steps(before, after, [[lit] for lit in directions], [[lit] for lit in distances])


def move_by_bits(before, after):
    """Two bits choose the direction, and two more bits choose the distance."""
    direction, distance = fresh(2), fresh(2)
    implies(distance)
    directions = [spelled(direction, value) for value in range(4)]
    take_steps(before, after, directions, [spelled(distance, value) for value in range(3)])


def take_steps(before, after, directions, distances):
    steps = zip(directions, [(0, 1), (1, 0), (0, -1), (-1, 0)], strict=True)
    for (direction, (down, across)), (far, distance) in product(steps, enumerate(distances)):
        for row, column in SQUARES:
            conditions = [*direction, *distance, *before.at[row, column]]
            goal = after.at.get((row + far * down, column + far * across))
            for options in [[lit] for lit in goal] if goal else [[]]:
                implies(conditions, *options)


def rain_by_window(wet):
    clauses.extend(wet[first : first + WEEK] for first in range(length - WEEK + 1))


def rain_by_chosen_day(wet):
    """For each window, one-hot variables choose a day that must be wet."""
    for first in range(length - WEEK + 1):
        chosen = fresh(WEEK)
        exactly_one(chosen)
        for offset, choice in enumerate(chosen):
            implies([choice], wet[first + offset])


def rain_by_numbered_day(wet):
    """For each window, three bits choose a day that must be wet."""
    for first in range(length - WEEK + 1):
        bits = fresh(3)
        for offset in range(8):
            implies(spelled(bits, offset), *wet[first : first + WEEK][offset : offset + 1])


def rain_by_countdown(wet):
    """Each day chooses how many more days may be dry. On a dry day, that number must decrease."""
    left = [fresh(WEEK) for _ in range(length + 1)]
    for options in left:
        exactly_one(options)
    for (before, after), is_wet in zip(pairwise(left), wet, strict=True):
        for days, choice in enumerate(before):
            implies([choice], is_wet, *after[:days])


def by_rule(place, move, rain):
    days = [Day(place) for _ in range(length)]
    clauses.extend([lit] for lit in days[0].at[1, 1])
    for number, day in enumerate(days):
        for square in sorted(barred(number)):
            implies(day.at[square])
    for before, after in pairwise(days):
        MOVES[move](before, after)
    for corner in CORNERS:
        RAINS[rain]([day.wet(corner) for day in days])
    return [day.at for day in days]


def as_a_circuit(both_ways):
    def all_of(inputs):
        return conjunction(list(inputs), both_ways)

    def any_of(inputs):
        return disjunction(list(inputs), both_ways)

    at = [dict(zip(SQUARES, fresh(9), strict=True)) for _ in range(length)]
    wet = [{v: any_of(today[s] for s in over(v)) for v in VILLAGES} for today in at]
    daily = []
    for day, today in enumerate(at):
        rules = [-today[square] for square in sorted(barred(day))]
        rules.append(any_of(today.values()))
        rules.extend(any_of([-a, -b]) for a, b in combinations(today.values(), 2))
        if day > 0:
            edges = [pair for pair in product(SQUARES, repeat=2) if is_straight(*pair)]
            rules.append(any_of([all_of([at[day - 1][a], today[b]]) for a, b in edges]))
        if day >= WEEK - 1:
            week = wet[day - WEEK + 1 : day + 1]
            rules.extend([any_of(each[village] for each in week) for village in VILLAGES])
        daily.append(all_of(rules))
    clauses.append([all_of([at[0][1, 1], *daily])])
    return [{square: [lit] for square, lit in today.items()} for today in at]


# PLACE is `one-hot`, with a variable for each position, or it names a code for the row and the
# column. The code `lines` has a variable for each row and each column. `unary` and `binary` write
# the row and the column as numbers, with two variables each. PLACE can also combine `one-hot` with
# a code, as in `one-hot+unary`. The MOVE style `axis` needs a PLACE that has a code.
MOVES = {
    "axis": move_by_axis,
    "edge": move_by_edge,
    "direction": move_by_direction,
    "bits": move_by_bits,
}
RAINS = {
    "window": rain_by_window,
    "chosen": rain_by_chosen_day,
    "numbered": rain_by_numbered_day,
    "countdown": rain_by_countdown,
}

styles = sys.argv[1:]
places = by_rule(*styles) if len(styles) == 3 else as_a_circuit(styles == ["circuit"])
for number, today in enumerate(places, start=1):
    for (row, column), literals in today.items():
        print("c var", *literals, f"at({number},{4 * row + column + 1})")
print("p cnf", next(numbers) - 1, len(clauses))
print("\n".join(" ".join(map(str, [*clause, 0])) for clause in clauses))
