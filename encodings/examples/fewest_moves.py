"""Finds the fewest days on which the cloud must move.

Usage: python3 fewest_moves.py FILE [--solver NAME] [--save PATH] [OPTION]...

Other options, such as --set or --grid, go to windgod.
"""

import argparse
import json
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from pysat.card import CardEnc, EncType
from pysat.formula import CNF, IDPool


def windgod(*words: str, clauses: str = "") -> str:
    """Runs a command, and stops if that gives no answer."""
    done = subprocess.run(
        ["windgod", *words], input=clauses, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(done.stderr.strip())
    return done.stdout


def at_most_so_many_moves(bound: int, days: int, positions: list[str]) -> str:
    pool, formula = IDPool(), CNF()
    moved = [pool.id(f"moved({day})") for day in range(2, days + 1)]
    for day in range(2, days + 1):
        for position in positions:
            before, after = pool.id(f"at({day - 1},{position})"), pool.id(f"at({day},{position})")
            formula.append([-before, after, pool.id(f"moved({day})")])
    names = [f"c var {number} {name}" for name, number in pool.obj2id.items()]
    formula.extend(CardEnc.atmost(moved, bound, vpool=pool, encoding=EncType.seqcounter).clauses)
    return "\n".join([*names, formula.to_dimacs()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--solver", default="varisat")
    parser.add_argument("--save", type=Path, help="write the bound that no plan meets to this file")
    options, calendar = parser.parse_known_args()
    solve = ["solve", *calendar, "--json", "--solver", options.solver]

    named = windgod("encode", *calendar, "--names")
    positions = re.findall(r"^c var \d+ at\(1,(\d+)\)", named, re.MULTILINE)
    plan = json.loads(windgod(*solve))["plan"]
    if plan is None:
        sys.exit("the calendar has no legal plan")
    days = len(plan)

    # Bisection: no plan has `too_few` moves, and the best so far has `best`.
    too_few = bound = -1
    while True:
        if plan is None:
            too_few = bound
            print(f"no plan has at most {too_few} moves", flush=True)
        else:
            best = sum(before != after for before, after in pairwise(plan))
            print(f"{best} moves:", *plan, flush=True)
        if too_few + 1 == best:
            break
        bound = (too_few + best) // 2
        clauses = at_most_so_many_moves(bound, days, positions)
        plan = json.loads(windgod(*solve, "--constraints", "-", clauses=clauses))["plan"]

    print(f"the optimum is {best}")
    if options.save and best > 0:
        options.save.write_text(at_most_so_many_moves(too_few, days, positions))


if __name__ == "__main__":
    main()
