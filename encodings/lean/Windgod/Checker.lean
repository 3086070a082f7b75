import Windgod.Blocked
import Windgod.Numbering
import Windgod.Reorder

/-!
Defines the checker for certificates, and proves that the verdict of an accepted certificate is
right.

For a plan, the checker evaluates the definitions in `Problem.lean` and `Constraints.lean`. A
refutation consists of a list of clauses, called the *refuted clauses*, and a proof in the LRAT
format (see `docs/certificate-formats.md`). For a refutation, the checker checks two things. First,
each refuted clause must be a clause of `direct` or a side constraint, so that any solution would
satisfy the clause. Second, the LRAT proof must show that those clauses are unsatisfiable. The
verified LRAT checker in Lean's standard library checks that proof.
-/

open Std Std.Sat Std.Tactic.BVDecide

/-- A certificate, given as the text of its files. -/
inductive Certificate where
  /-- The certificate of a feasible verdict is a plan, with the values of any auxiliary
  variables. -/
  | plan (text : String)
  /-- The certificate of an infeasible verdict is a formula, taken from the clauses of `direct` and
  the constraints, together with an LRAT proof that the formula is unsatisfiable. -/
  | refutation (cnf lrat : String)

/-- Sorts the literals of a constraint and removes repeats. Two constraints with the same set of
literals then become equal. -/
def Constraint.normalize (constraint : Constraint) : Constraint :=
  let sorted := constraint.mergeSort fun x y => ((compare x.1 y.1).then (compare x.2 y.2)).isLE
  sorted.foldr (fun literal rest => if rest.head? = some literal then rest else literal :: rest) []

theorem Constraint.mem_normalize {constraint : Constraint} {literal : Variable × Bool} :
    literal ∈ constraint.normalize ↔ literal ∈ constraint := by
  refine Iff.trans ?_ (List.mem_mergeSort (le := fun x y =>
    ((compare x.1 y.1).then (compare x.2 y.2)).isLE))
  simp only [normalize]
  generalize constraint.mergeSort _ = sorted
  induction sorted <;> grind [List.mem_of_mem_head?]

namespace Calendar
variable (c : Calendar) (constraints : List Constraint)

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

/-- The first day on which the plan breaks a rule, or `none` if the plan is legal. -/
def firstIllegalDay (plan : Plan) : Option Nat :=
  (List.range' 1 c.days).find? fun d => ¬ c.LegalOn plan d

theorem firstIllegalDay_eq_none {plan : Plan} : c.firstIllegalDay plan = none ↔ c.Legal plan := by
  simp only [firstIllegalDay, List.find?_eq_none, List.mem_range'_1, decide_not, Legal]
  grind

/-- Whether the plan satisfies every constraint, with the auxiliary values that `literals` give. -/
def satisfiesConstraints (plan : Plan) (literals : List Int) : Bool :=
  let areTrue := c.trueAuxiliaries (auxiliariesOf constraints) literals
  constraints.all fun constraint => constraint.Holds plan (.auxiliary · · ∈ areTrue)

theorem feasible_of_plan {plan : Plan} {literals : List Int} (legal : c.firstIllegalDay plan = none)
    (satisfies : c.satisfiesConstraints constraints plan literals) : c.FeasibleUnder constraints :=
  ⟨plan, _, c.firstIllegalDay_eq_none.mp legal, fun constraint among =>
    of_decide_eq_true (List.all_eq_true.mp satisfies constraint among)⟩

/-! ### Each refuted clause must be a clause of `direct` or a constraint -/

/-- Finds the latest day of each of the given clauses, and generates the clauses of `direct` for
only those days. A short refutation in a long calendar then does not need the whole formula. -/
def directOnDaysOf (clauses : Array Clause) : HashSet Clause :=
  let days := HashSet.ofArray (clauses.filterMap fun clause => clause.getLast?.map (c.dayOf ·.1))
  .ofList ((days.toList.filter fun d => 1 ≤ d ∧ d ≤ c.days).flatMap c.clausesOn)

theorem eval_of_mem_directOnDaysOf {a : Assignment} (model : c.direct.Sat a) {clauses : Array Clause}
    {clause : Clause} (found : clause ∈ c.directOnDaysOf clauses) : clause.eval a := by
  simp only [directOnDaysOf, HashSet.mem_ofList, List.contains_iff_mem, List.mem_flatMap,
    List.mem_filter, decide_eq_true_eq] at found
  have ⟨d, ⟨_, early, late⟩, onThatDay⟩ := found
  exact sat_direct_iff.mp model d early late clause onThatDay

/-- Whether each of the refutation's clauses, in the certificate's numbering, is a clause of
`direct` or a constraint. The result is also `true` if one of the constraints is the empty clause,
because the empty clause implies every clause. -/
def hasClausesOf (r : Refutation) : Bool :=
  let clauses := r.clauses.map (CNF.Clause.relabel (r.original.getD · 0))
  let ofDirect := c.directOnDaysOf clauses
  let ofConstraints := HashSet.ofList (constraints.map Constraint.normalize)
  let auxiliaries := auxiliariesOf constraints
  clauses.all fun clause => clause ∈ ofDirect || [] ∈ ofConstraints ||
    Constraint.normalize (CNF.Clause.relabel (c.meaning auxiliaries) clause) ∈ ofConstraints

/-- A legal plan that satisfies the constraints also satisfies each clause that `hasClausesOf`
allows. -/
theorem eval_of_hasClausesOf (valid : c.Fits c.start) {r : Refutation}
    (allowed : c.hasClausesOf constraints r) {plan : Plan} {values : Nat → Nat → Bool}
    (legal : c.Legal plan) (holds : ∀ constraint ∈ constraints, constraint.Holds plan values)
    {clause : Clause} (stored : clause ∈ r.clauses) :
    clause.eval (c.assignmentOf (auxiliariesOf constraints) plan values ∘ (r.original.getD · 0)) := by
  have normalizedHolds : ∀ normalized ∈ HashSet.ofList (constraints.map Constraint.normalize),
      Constraint.Holds normalized plan values := by
    simpa only [HashSet.mem_ofList, List.contains_iff_mem, List.forall_mem_map, Constraint.Holds,
      Constraint.mem_normalize] using holds
  simp only [hasClausesOf, Array.all_eq_true', Array.forall_mem_map, Bool.or_eq_true,
    decide_eq_true_eq] at allowed
  rw [← CNF.Clause.eval_relabel]
  rcases allowed clause stored with (ofDirect | empty) | ofConstraints
  · exact c.eval_of_mem_directOnDaysOf (c.assignmentOf_sat _ valid legal values) ofDirect
  · exact nomatch normalizedHolds _ empty
  · have ⟨_, among, satisfied⟩ := normalizedHolds _ ofConstraints
    obtain ⟨literal, inClause, rfl⟩ := List.mem_map.mp (Constraint.mem_normalize.mp among)
    exact eval_iff.mpr ⟨literal, inClause, satisfied⟩

/-- The formula that is given to Lean's LRAT checker. That checker skips any step with a variable
above the formula's highest variable, but a proof may define new variables. So the formula starts
with a tautology whose variable is above all the variables of the proof. -/
def _root_.Refutation.formula (r : Refutation) : Array Clause :=
  #[[(r.original.size, true), (r.original.size, false)]] ++ r.clauses

/-- Whether the proof refutes the formula. The clauses of the proof's RAT steps are added to the
formula in order, until one of them is not blocked (see `Blocked.lean`). Lean's LRAT checker then
checks the remaining steps. `Reorder.lean` explains what a RAT step is, and why this makes the check
faster. -/
def _root_.Refutation.refutes (r : Refutation) : Bool :=
  let given := r.formula.size
  let extended := addWhileBlocked r.formula (.of r.formula) r.ratClauses
  LRAT.check (r.stepsAfter given (extended.size - given)) ⟨extended⟩

theorem _root_.Refutation.unsatisfiable {r : Refutation} (proved : r.refutes) :
    ¬ Satisfiable r.formula := fun satisfiable => by
  have ⟨a, model⟩ := satisfiable_addWhileBlocked r.ratClauses (Occurrences.of_complete _) satisfiable
  exact Bool.false_ne_true <| (LRAT.check_sound _ _ proved a).symm.trans (Array.all_eq_true'.mpr model)

/-- If a refutation passes both checks, no legal plan satisfies the constraints. Such a plan would
give a model of the refuted clauses. -/
theorem infeasible_of_refutation (valid : c.Fits c.start) {r : Refutation}
    (allowed : c.hasClausesOf constraints r) (proved : r.refutes) :
    ¬ c.FeasibleUnder constraints := by
  intro ⟨plan, values, legal, holds⟩
  refine r.unsatisfiable proved ⟨_, Array.forall_mem_append.mpr
    ⟨?_, fun _ => c.eval_of_hasClausesOf constraints valid allowed legal holds⟩⟩
  simp

/-! ### The checker -/

/-- Returns `true` if the certificate shows that a legal plan satisfies the constraints, and `false`
if it shows that none does. Otherwise the error says why the certificate is rejected. -/
def verify : Certificate → Except String Bool
  | .plan text => (parsePlan c.toRules text).bind fun positions =>
    let plan : Plan := fun d => positions.getD (d - 1) c.start
    if positions.size ≠ c.days then .error s!"the plan has {positions.size} days, but the calendar has {c.days}"
    else match c.firstIllegalDay plan with
      | some d => .error s!"the plan breaks a rule on day {d}"
      | none =>
        if c.satisfiesConstraints constraints plan (parseAuxiliaryLiterals text) then .ok true
        else .error "the plan and its auxiliary values break a constraint; the certificate may have \
          been made for other constraints"
  | .refutation cnf lrat => (parseRefutation cnf lrat).bind fun r =>
    if ¬ c.Fits c.start then .error "the cloud does not fit the grid at its starting position"
    else if ¬ c.hasClausesOf constraints r then
      .error "a clause is not in this calendar's formula or among the constraints; the certificate \
        may have been made for another calendar, other rules or other constraints"
    else if ¬ r.refutes then .error "the proof does not refute the clauses"
    else .ok false

/-- **The checker is right.** Whatever the certificate's files contain, an accepted verdict is
`true` exactly when some legal plan, with some values of the auxiliary variables, satisfies every
constraint. -/
theorem verify_right_under_constraints (certificate : Certificate) (verdict : Bool)
    (accepted : c.verify constraints certificate = .ok verdict) :
    verdict = true ↔ c.FeasibleUnder constraints := by
  cases certificate <;> simp only [verify, Except.bind] at accepted <;>
    repeat' split at accepted
  -- All branches but two return an error, which contradicts `accepted`.
  all_goals cases accepted
  next legal satisfies => exact iff_of_true rfl (c.feasible_of_plan constraints legal satisfies)
  next valid allowed proved =>
    exact iff_of_false Bool.false_ne_true <| c.infeasible_of_refutation constraints
      (Decidable.of_not_not valid) (Decidable.of_not_not allowed) (Decidable.of_not_not proved)

/-- Without constraints, an accepted verdict is `true` exactly when the calendar has a legal
plan. -/
theorem verify_right (certificate : Certificate) (verdict : Bool)
    (accepted : c.verify [] certificate = .ok verdict) : verdict = true ↔ c.Feasible :=
  (c.verify_right_under_constraints [] certificate verdict accepted).trans
    ⟨fun ⟨plan, _, legal, _⟩ => ⟨plan, legal⟩,
      fun ⟨plan, legal⟩ => ⟨plan, fun _ _ => false, legal, nofun⟩⟩

end Calendar
