import Windgod.Parse

/-!
Reorders an LRAT proof to make its check faster: the steps that define new variables are moved
before the other steps.

An LRAT proof has steps that delete clauses, and two kinds of step that add a clause. A RUP step
adds a clause that follows by unit propagation. A RAT step may also add a clause that only keeps the
formula satisfiable, such as a clause that defines a new variable. For each RAT step, Lean's LRAT
checker scans every clause, which is slow. So `Refutation.refutes` adds the clauses of the RAT steps
to the formula, in order. It stops before the first clause that is not blocked; `Blocked.lean`
defines that term. This file removes from the proof the RAT steps whose clauses were added to the
formula.

The remaining steps stay valid. Additional clauses cannot make a RUP step invalid, and each
remaining RAT step comes after all the moved steps anyway. Only the ids of the clauses change.

A mistake in this file cannot cause a wrong verdict, because the LRAT checker's theorem holds for
any list of steps.
-/

open Std.Tactic.BVDecide.LRAT

namespace Refutation
variable (r : Refutation)

/-- The clauses that the RAT steps add, in the order of the proof. -/
def ratClauses : List Clause :=
  r.steps.toList.filterMap fun
    | .addRat _ clause .. => some (clause.toList.map toLiteral)
    | _ => none

/-- Maps each clause's old id to its new id. `given` is the number of clauses in the formula, and
`moved` is the number of RAT steps that are moved. In the new order, the formula's clauses come
first, then the moved RAT steps, and then the other steps. Lean numbers the clauses from 1, in the
order in which they are added. -/
def newIds (given moved : Nat) : Array Nat := Id.run do
  let mut ids := Array.range (given + 1)
  let mut (definitions, lemmas) := (0, 0)
  for step in r.steps do
    if step matches .del .. then continue
    if step matches .addRat .. && definitions < moved then
      definitions := definitions + 1
      ids := ids.push (given + definitions)
    else
      lemmas := lemmas + 1
      ids := ids.push (given + moved + lemmas)
  return ids

/-- The proof without its first `moved` RAT steps, and with the ids that `newIds` gives. `given` is
the number of clauses in the formula before the move. -/
def stepsAfter (given moved : Nat) : Array IntAction := Id.run do
  let ids := r.newIds given moved
  let new (id : Nat) := ids.getD id id
  let mut (steps, toSkip) := (#[], moved)
  for step in r.steps do
    match step with
    | .del old => steps := steps.push (.del (old.map new))
    | .addEmpty id hints => steps := steps.push (.addEmpty (new id) (hints.map new))
    | .addRup id clause hints => steps := steps.push (.addRup (new id) clause (hints.map new))
    | .addRat id clause pivot hints candidates =>
      if toSkip > 0 then
        toSkip := toSkip - 1
        continue
      -- The candidates of a RAT step are the clauses that contain the negation of its first
      -- literal. Lean's checker requires them in the order of their ids.
      let candidates := candidates.map fun (id, hints) => (new id, hints.map new)
      let sorted := (candidates.toList.mergeSort (·.1 ≤ ·.1)).toArray
      steps := steps.push (.addRat (new id) clause pivot (hints.map new) sorted)
  return steps

end Refutation
