import Windgod.Input
import Windgod.Tight

/-! `lake exe clauses FILE ENCODING` prints Lean's clauses, to be compared with windgod's. -/

/-- Prints the clauses of each data set as DIMACS lines. -/
def main (arguments : List String) : IO UInt32 :=
  let usage := "usage: clauses FILE direct|tight [--set K] [RULE OPTION]..."
  withCalendars arguments usage fun calendars words => do
    let encoding ← match words with
      | ["direct"] => pure Calendar.direct
      | ["tight"] => pure Calendar.tight
      | _ => throw (.userError usage)
    for (calendar, _) in calendars do
      for clause in (encoding calendar).clauses do
        let literals := clause.map fun (x, isPositive) => s!"{if isPositive then "" else "-"}{x + 1} "
        IO.println (String.join literals ++ "0")
    return 0
