import Windgod.Parse

/-!
Moves a proof's definitions in front of its lemmas.

Lean's LRAT checker looks at every clause for each RAT step. So the first RAT steps, for as long as
they are blocked clauses, are added to the formula instead. A RUP step stays valid among more clauses,
and a later RAT step meets the same clauses as before. Only the ids change.

Nothing here is trusted: the LRAT checker is right for any steps.
-/

open Std.Tactic.BVDecide.LRAT

namespace Refutation
variable (r : Refutation)

/-- The clause of each RAT step, in order. -/
def ratClauses : List Clause :=
  r.steps.toList.filterMap fun
    | .addRat _ clause .. => some (clause.toList.map toLiteral)
    | _ => none

/-- For each old id, the new one, if the first `moved` RAT steps follow the `given` clauses. Lean
numbers the clauses from 1, in the order in which they are added. -/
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

/-- The steps that are left once the first `moved` RAT steps follow the `given` clauses. -/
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
      -- Lean wants the candidates in the order of their ids.
      let candidates := candidates.map fun (id, hints) => (new id, hints.map new)
      let sorted := (candidates.toList.mergeSort (·.1 ≤ ·.1)).toArray
      steps := steps.push (.addRat (new id) clause pivot (hints.map new) sorted)
  return steps

end Refutation
