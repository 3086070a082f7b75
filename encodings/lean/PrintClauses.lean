import Windgod.ConstraintsInput
import Windgod.Numbering
import Windgod.Tight

/-!
`lake exe clauses FILE ENCODING` prints the clauses that Lean's copy of an encoding has, followed by
the side constraints as Lean reads them. The tests compare this output with `windgod encode`.
-/

/-- Prints the clauses of each data set as DIMACS lines. -/
def main (arguments : List String) : IO UInt32 :=
  let usage := "usage: clauses FILE direct|tight [OPTION]..., with the options of verify"
  withCalendars arguments usage fun calendars words options => do
    let encoding ← match words with
      | ["direct"] => pure Calendar.direct
      | ["tight"] => pure Calendar.tight
      | _ => throw (.userError usage)
    let constraints ← readConstraints options (calendars.toList.map (·.1))
    let auxiliaryIndex := Std.HashMap.ofList (auxiliariesOf constraints).toList.zipIdx
    for (calendar, _) in calendars do
      let number : Variable → Nat
        | .position d p => calendar.var d p
        | auxiliary => calendar.positionVariables + auxiliaryIndex[auxiliary]!
      let numbered := constraints.map (Std.Sat.CNF.Clause.relabel number)
      for clause in (encoding calendar).clauses.toList ++ numbered do
        let literals := clause.map fun (x, isPositive) => s!"{if isPositive then "" else "-"}{x + 1} "
        IO.println (String.join literals ++ "0")
    return 0
