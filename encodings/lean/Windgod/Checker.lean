import Std.Data.HashSet
import Windgod.Blocked
import Windgod.Reorder

/-! Checks a certificate, and proves that an accepted one gives the right verdict. -/

open Std Std.Sat Std.Tactic.BVDecide

/-- The text of a certificate's files. -/
inductive Certificate where
  /-- For a feasible calendar. -/
  | plan (text : String)
  /-- For an infeasible one: some clauses of `direct`, and their refutation. -/
  | refutation (cnf lrat : String)

namespace Calendar
variable (c : Calendar)

/-! ### A plan is checked by evaluating the problem's own definition -/

instance (plan : Plan) (d : Nat) : Decidable (c.LegalOn plan d) :=
  decidable_of_iff
    (c.Fits (plan d) ∧ (d = 1 → plan d = c.start) ∧ (1 < d → c.CanMove (plan (d - 1)) (plan d)) ∧
      (∀ v ∈ c.villages, c.festival d v → ¬ c.RainsOn (plan d) v) ∧
      (c.maxDry < d → ∀ v ∈ c.villages,
        ∃ k ∈ List.range (c.maxDry + 1), c.RainsOn (plan (d - k)) v))
    (by
      simp only [Rules.mem_villages, List.mem_range, Nat.lt_succ_iff]
      exact ⟨fun ⟨a, b, c, d, e⟩ => ⟨a, b, c, d, e⟩, fun ⟨a, b, c, d, e⟩ => ⟨a, b, c, d, e⟩⟩)

/-- The first day on which the plan breaks a rule. -/
def firstIllegalDay (plan : Plan) : Option Nat :=
  (List.range' 1 c.days).find? fun d => ¬ c.LegalOn plan d

theorem firstIllegalDay_eq_none {plan : Plan} : c.firstIllegalDay plan = none ↔ c.Legal plan := by
  simp only [firstIllegalDay, List.find?_eq_none, List.mem_range'_1, decide_not, Legal]
  grind

/-! ### A refutation must be of clauses that `direct` has -/

/-- The clauses of `direct` for just the days on which one of these clauses ends. -/
def directNear (clauses : Array Clause) : HashSet Clause :=
  let days := HashSet.ofArray (clauses.filterMap fun clause => clause.getLast?.map (c.dayOf ·.1))
  .ofList ((days.toList.filter fun d => 1 ≤ d ∧ d ≤ c.days).flatMap c.clausesOn)

theorem eval_of_mem_directNear {a : Assignment} (model : c.direct.Sat a) {clauses : Array Clause}
    {clause : Clause} (found : clause ∈ c.directNear clauses) : clause.eval a := by
  simp only [directNear, HashSet.mem_ofList, List.contains_iff_mem, List.mem_flatMap,
    List.mem_filter, decide_eq_true_eq] at found
  have ⟨d, ⟨_, early, late⟩, onThatDay⟩ := found
  exact sat_direct_iff.mp model d early late clause onThatDay

/-- Whether each of the refutation's clauses, in the original numbering, is one of `direct`'s. -/
def hasClausesOf (r : Refutation) : Bool :=
  let clauses := r.clauses.map (CNF.Clause.relabel (r.original.getD · 0))
  let known := c.directNear clauses
  clauses.all (· ∈ known)

/-- Lean's verified LRAT checker drops a step with a variable above the formula's. So the formula
starts with a tautology on a variable above all those of the proof. -/
def _root_.Refutation.formula (r : Refutation) : Array Clause :=
  #[[(r.original.size, true), (r.original.size, false)]] ++ r.clauses

/-- The proof's definitions are added as blocked clauses, and the LRAT checker gets the rest. -/
def _root_.Refutation.refutes (r : Refutation) : Bool :=
  let given := r.formula.size
  let extended := addWhileBlocked r.formula (.of r.formula) r.ratClauses
  LRAT.check (r.stepsAfter given (extended.size - given)) ⟨extended⟩

theorem _root_.Refutation.unsatisfiable {r : Refutation} (proved : r.refutes) :
    ¬ Satisfiable r.formula := fun satisfiable => by
  have ⟨a, model⟩ := satisfiable_addWhileBlocked r.ratClauses (Occurrences.of_cover _) satisfiable
  exact Bool.false_ne_true <| (LRAT.check_sound _ _ proved a).symm.trans (Array.all_eq_true'.mpr model)

/-- A legal plan would give a model of `direct`, and so of the refuted clauses. -/
theorem infeasible_of_refutation (valid : c.Fits c.start) {r : Refutation}
    (ours : c.hasClausesOf r) (proved : r.refutes) : ¬ c.Feasible := by
  intro feasible
  have ⟨a, model⟩ := (c.direct_exact valid).mpr feasible
  let renumbered : Assignment := a ∘ (r.original.getD · 0)
  have eachClause : ∀ clause ∈ r.clauses, clause.eval renumbered := fun clause stored => by
    simp only [hasClausesOf, Array.all_eq_true', Array.forall_mem_map, decide_eq_true_eq] at ours
    exact CNF.Clause.eval_relabel ▸ c.eval_of_mem_directNear model (ours clause stored)
  refine r.unsatisfiable proved ⟨renumbered, Array.forall_mem_append.mpr ⟨?_, eachClause⟩⟩
  cases h : renumbered r.original.size <;> simp [h]

/-! ### The checker -/

/-- `true` for a feasible calendar and `false` for an infeasible one; or why the certificate is not
accepted. -/
def verify : Certificate → Except String Bool
  | .plan text => (parsePlan c.toRules text).bind fun positions =>
    if positions.size ≠ c.days then .error s!"the plan has {positions.size} days, not {c.days}"
    else match c.firstIllegalDay (fun d => positions.getD (d - 1) c.start) with
      | some d => .error s!"the plan breaks a rule on day {d}"
      | none => .ok true
  | .refutation cnf lrat => (parseRefutation cnf lrat).bind fun r =>
    if ¬ c.Fits c.start then .error "the cloud does not fit the grid at the start"
    else if ¬ c.hasClausesOf r then .error "a clause is not in this calendar's formula"
    else if ¬ r.refutes then .error "the proof does not refute the clauses"
    else .ok false

/-- **The checker is right**: whatever the files hold, a verdict that it gives is true. -/
theorem verify_right (certificate : Certificate) (verdict : Bool)
    (accepted : c.verify certificate = .ok verdict) : verdict = true ↔ c.Feasible := by
  cases certificate <;> simp only [verify, Except.bind] at accepted <;>
    repeat' split at accepted
  -- Each branch but two is an error, which is no verdict.
  all_goals cases accepted
  next noDay =>
    exact iff_of_true rfl ⟨_, c.firstIllegalDay_eq_none.mp noDay⟩
  next valid ours proved =>
    exact iff_of_false Bool.false_ne_true <| c.infeasible_of_refutation
      (Decidable.of_not_not valid) (Decidable.of_not_not ours) (Decidable.of_not_not proved)

end Calendar
