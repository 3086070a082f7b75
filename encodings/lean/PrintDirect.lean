import Windgod.Direct
import Windgod.Input

/-! `lake exe direct FILE` prints Lean's clauses, so that they can be compared with windgod's. -/

/-- Prints the clauses of each data set as DIMACS lines. -/
def main (arguments : List String) : IO UInt32 :=
  let usage := "usage: direct FILE [RULE OPTION]..."
  withCalendars arguments usage fun calendars paths => do
    unless paths.isEmpty do throw (.userError usage)
    for calendar in calendars do
      for clause in calendar.direct.clauses do
        let literals := clause.map fun (x, isPositive) => s!"{if isPositive then "" else "-"}{x + 1} "
        IO.println (String.join literals ++ "0")
    return 0
