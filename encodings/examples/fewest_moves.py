"""Finds the smallest number of days on which the cloud must move.

Usage: python3 fewest_moves.py FILE [--save PATH] [--save-optimum PATH] [OPTION]...

FILE and all other options go to `windgod solve`. Examples are --set, --grid, --solver and
--timeout, which limits each call of `windgod solve`. The script reads windgod's answers itself, so
it takes no option that changes their format, such as --plan. FILE cannot be standard input.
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


def windgod(*words: str, text: str = "") -> str:
    """Runs windgod with `text` on its standard input, and ends the script if windgod fails."""
    done = subprocess.run(
        ["windgod", *words], input=text, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(done.stderr.strip())
    return done.stdout


def solve(options: list[str], constraints: str | None = None) -> list[int] | None:
    """Returns a legal plan that satisfies the constraints, or None if there is no such plan."""
    reading = [] if constraints is None else ["--constraints", "-"]
    answers = windgod("solve", *options, *reading, "--json", text=constraints or "").splitlines()
    if len(answers) != 1:
        sys.exit("the script needs one data set; pick one with --set")
    plan: list[int] | None = json.loads(answers[0])["plan"]
    return plan


def cloud_positions(options: list[str]) -> list[str]:
    """Asks windgod for the cloud's positions. They depend only on --grid and --cloud."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--grid", default="4x4")
    parser.add_argument("--cloud", default="2x2")
    sizes, _ = parser.parse_known_args(options)
    rules = ["--grid", sizes.grid, "--cloud", sizes.cloud]
    one_day = windgod("generate", "--days", "1", *rules)
    formula = windgod("encode", "--names", *rules, text=one_day)
    return re.findall(r"^c var \d+ at\(1,(\d+)\)", formula, re.MULTILINE)


def at_most_so_many_moves(bound: int, days: int, positions: list[str]) -> str:
    """Returns a constraints file which says that the cloud moves on at most `bound` days."""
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
    parser.add_argument(
        "--save", type=Path, help="write the constraints for one move fewer than the optimum here"
    )
    parser.add_argument(
        "--save-optimum", type=Path, help="write the constraints for the optimum here"
    )
    own_options, options = parser.parse_known_args()

    plan = solve(options)
    if plan is None:
        sys.exit("the calendar has no legal plan")
    days, positions = len(plan), cloud_positions(options)

    # This is bisection. No plan has at most `too_few` moves, and the best plan so far has `best`.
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
        plan = solve(options, at_most_so_many_moves(bound, days, positions))

    print(f"the optimum is {best}")
    if own_options.save and best > 0:
        own_options.save.write_text(at_most_so_many_moves(too_few, days, positions))
    if own_options.save_optimum:
        own_options.save_optimum.write_text(at_most_so_many_moves(best, days, positions))


if __name__ == "__main__":
    main()
