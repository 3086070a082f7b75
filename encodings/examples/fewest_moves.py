"""Finds the fewest days on which the cloud must move: python3 fewest_moves.py FILE [OPTION]..."""

import json
import subprocess
import sys

from pysat.card import CardEnc, EncType
from pysat.formula import CNF


def windgod(command: str, *options: str, clauses: str = "") -> str:
    """Runs a command on the user's calendar, and stops if that gives no answer."""
    words = ["windgod", command, *sys.argv[1:], *options]
    done = subprocess.run(words, input=clauses, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr.strip())
    return done.stdout


def at_most_so_many_moves(bound: int, days: int, positions: int) -> CNF:
    def at(day: int, rank: int) -> int:
        return (day - 1) * positions + rank + 1

    # One auxiliary variable for each day but the first, which is true if the cloud moves on it.
    moved = {day: days * positions + day - 1 for day in range(2, days + 1)}
    formula = CNF()
    for day in moved:
        for rank in range(positions):
            formula.append([-at(day - 1, rank), at(day, rank), moved[day]])
    counter = CardEnc.atmost(
        list(moved.values()),
        bound,
        top_id=days * positions + len(moved),
        encoding=EncType.seqcounter,
    )
    formula.extend(counter.clauses)
    return formula


def main() -> None:
    direct = CNF(from_string=windgod("encode", "--encoding", "direct"))
    answer = json.loads(windgod("solve", "--json"))
    if not answer["feasible"]:
        sys.exit("the calendar has no legal plan")
    days = answer["days"]
    positions = direct.nv // days

    while answer["feasible"]:
        plan = answer["plan"]
        moves = sum(before != after for before, after in zip(plan, plan[1:], strict=False))
        if moves == 0:
            break
        fewer = at_most_so_many_moves(moves - 1, days, positions).to_dimacs()
        answer = json.loads(windgod("solve", "--json", "--constraints", "-", clauses=fewer))
    print(f"{moves} moves:", *plan)


if __name__ == "__main__":
    main()
