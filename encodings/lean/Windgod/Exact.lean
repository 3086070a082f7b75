import Windgod.Direct

/-!
Proves that `direct` is sound and complete: its models correspond to the legal plans.

We say that an assignment *shows* a plan if, on each day, the variable of the plan's position is
true and the day's other position variables are false. The one-hot clauses, `atLeastOne` and
`atMostOne`, hold exactly when the assignment shows some plan. For such an assignment, each of the
remaining families of clauses holds exactly when the plan obeys the corresponding rule.
-/

open Std.Sat

/-- An assignment gives a truth value to each variable. -/
abbrev Assignment := Nat → Bool

/-- The assignment satisfies each of the clauses. -/
def Satisfies (a : Assignment) (clauses : List Clause) : Prop :=
  ∀ clause ∈ clauses, clause.eval a

/-- On day `d`, the assignment puts the cloud at `here`, and at no other position. -/
structure Rules.ShowsOn (r : Rules) (a : Assignment) (d : Nat) (here : Square) : Prop where
  /-- The cloud fits the grid at `here`. -/
  fits : r.Fits here
  /-- The variable of `here` is true, and the day's other position variables are false. -/
  value : ∀ p, r.Fits p → a (r.var d p) = decide (p = here)

namespace Calendar
variable {c : Calendar} {a : Assignment} {plan : Plan} {d : Nat} {here : Square}

/-- The assignment shows the plan: the true position variables are exactly those of the plan's
positions. -/
def Shows (c : Calendar) (a : Assignment) (plan : Plan) : Prop :=
  ∀ d, 1 ≤ d → d ≤ c.days → c.ShowsOn a d (plan d)

/-! ### What each family of clauses says -/

theorem atLeastOne_iff : (c.atLeastOne d).eval a ↔ ∃ p, c.Fits p ∧ a (c.var d p) := by
  simp [atLeastOne, CNF.Clause.eval]

theorem atMostOne_iff : Satisfies a (c.atMostOne d) ↔
    ∀ p q, c.Fits p → c.Fits q → c.rank p < c.rank q → ¬ (a (c.var d p) ∧ a (c.var d q)) := by
  simp only [Satisfies, atMostOne, List.forall_mem_flatMap, List.forall_mem_map,
    List.forall_mem_filter, Rules.mem_positions, CNF.Clause.eval_cons, CNF.Clause.eval_nil]
  grind

/-- A day's one-hot clauses hold exactly when the assignment puts the cloud at a single position on
that day. -/
theorem oneHot_iff :
    (c.atLeastOne d).eval a ∧ Satisfies a (c.atMostOne d) ↔ ∃ here, c.ShowsOn a d here := by
  rw [atLeastOne_iff, atMostOne_iff]
  constructor
  · intro ⟨⟨here, fits, holds⟩, notTwo⟩
    refine ⟨here, fits, fun p hp => ?_⟩
    -- Any other position `p` has a lower or a higher rank than `here`. In both cases a clause
    -- forbids that both variables are true.
    have lower := notTwo p here hp fits
    have higher := notTwo here p fits hp
    have same := c.rank_injective hp fits
    grind
  · intro ⟨here, fits, value⟩
    refine ⟨⟨here, fits, by simp [value here fits]⟩, fun p q hp hq => ?_⟩
    rw [value p hp, value q hq]
    grind

theorem startClauses_iff (valid : c.Fits c.start) (today : c.ShowsOn a d here) :
    Satisfies a (c.startClauses d) ↔ (d = 1 → here = c.start) := by
  have value := today.value c.start valid
  unfold startClauses Satisfies
  split
  case isFalse later => simp [later]
  case isTrue first => simpa [value, iff_true_intro first] using eq_comm

theorem festivalClauses_iff (today : c.ShowsOn a d here) : Satisfies a (c.festivalClauses d) ↔
    ∀ v, c.IsVillage v → c.festival d v → ¬ c.RainsOn here v := by
  simp only [Satisfies, festivalClauses, List.forall_mem_flatMap, List.forall_mem_map,
    List.forall_mem_filter, Rules.mem_villages, Rules.mem_covering]
  constructor
  · intro barred v village festive wet
    simpa [today.value here today.fits] using barred v village festive here ⟨today.fits, wet⟩
  · intro dry v village festive p ⟨fits, wet⟩
    have elsewhere : p ≠ here := fun same => dry v village festive (same ▸ wet)
    simp [today.value p fits, elsewhere]

/-- Take the clause which says that on day `d` the cloud is at a position that passes `test`. That
clause is true exactly when the position `here` passes `test`. -/
theorem any_iff (today : c.ShowsOn a d here) (test : Square → Prop) [DecidablePred test] :
    CNF.Clause.eval a ((c.positions.filter (test ·)).map fun p => (c.var d p, true)) ↔
      test here := by
  simp only [CNF.Clause.eval, List.any_map, List.any_eq_true, List.mem_filter,
    Rules.mem_positions, Function.comp, beq_true, decide_eq_true_eq]
  constructor
  · intro ⟨p, ⟨fits, passes⟩, holds⟩
    rw [today.value p fits, decide_eq_true_eq] at holds
    exact holds ▸ passes
  · exact fun passes => ⟨here, ⟨today.fits, passes⟩, by simp [today.value here today.fits]⟩

theorem moveClauses_iff (shows : c.Shows a plan) (late : d ≤ c.days) :
    Satisfies a (c.moveClauses d) ↔ (1 < d → c.CanMove (plan (d - 1)) (plan d)) := by
  unfold moveClauses Satisfies
  split
  case isFalse first => simp [first]
  case isTrue later =>
    have today := shows d (by omega) late
    have before := shows (d - 1) (by omega) (by omega)
    simp only [List.forall_mem_map, Rules.mem_positions, CNF.Clause.eval_cons, Bool.or_eq_true,
      any_iff today (c.CanMove _), later, true_implies]
    -- Only the clause for the position `plan (d - 1)` matters. The clauses for the other positions
    -- are satisfied by their first literal.
    constructor
    · exact fun moves => (moves _ before.fits).resolve_left (by simp [before.value _ before.fits])
    · intro canMove p fits
      by_cases same : p = plan (d - 1)
      · exact .inr (same ▸ canMove)
      · exact .inl (by simp [before.value p fits, same])

theorem rainClauses_iff (shows : c.Shows a plan) (late : d ≤ c.days) :
    Satisfies a (c.rainClauses d) ↔
      (c.maxDry < d → ∀ v, c.IsVillage v → ∃ k ≤ c.maxDry, c.RainsOn (plan (d - k)) v) := by
  unfold rainClauses Satisfies
  split
  case isFalse early => simp [early]
  case isTrue whole =>
    simp only [List.forall_mem_map, Rules.mem_villages, whole, true_implies]
    refine forall_congr' fun v => imp_congr_right fun _ => ?_
    -- The clause is true exactly when it has a true literal on some day of the window.
    simp only [CNF.Clause.eval, List.any_flatMap, window, List.any_map (l := List.reverse _),
      List.any_reverse]
    simp only [List.any_eq_true (l := List.range _), List.mem_range, Nat.lt_succ_iff]
    exact exists_congr fun k => and_congr_right fun _ =>
      any_iff (shows (d - k) (by omega) (by omega)) (c.RainsOn · v)

/-! ### The whole formula -/

theorem satisfies_append {one other : List Clause} :
    Satisfies a (one ++ other) ↔ Satisfies a one ∧ Satisfies a other := List.forall_mem_append

theorem clausesOn_iff : Satisfies a (c.clausesOn d) ↔
    (∃ here, c.ShowsOn a d here) ∧ Satisfies a (c.startClauses d) ∧
      Satisfies a (c.moveClauses d) ∧ Satisfies a (c.festivalClauses d) ∧
      Satisfies a (c.rainClauses d) := by
  have single : Satisfies a [c.atLeastOne d] ↔ (c.atLeastOne d).eval a := by simp [Satisfies]
  simp only [clausesOn, satisfies_append, single, ← oneHot_iff]
  grind

/-- If an assignment shows a plan, then it satisfies the clauses of day `d` exactly when the plan is
legal on day `d`. -/
theorem clausesOn_iff_legalOn (valid : c.Fits c.start) (shows : c.Shows a plan) (early : 1 ≤ d)
    (late : d ≤ c.days) : Satisfies a (c.clausesOn d) ↔ c.LegalOn plan d := by
  have today := shows d early late
  rw [clausesOn_iff, startClauses_iff valid today, moveClauses_iff shows late,
    festivalClauses_iff today, rainClauses_iff shows late]
  exact ⟨fun ⟨_, start, move, festivals, rain⟩ => ⟨today.fits, start, move, festivals, rain⟩,
    fun legal => ⟨⟨_, today⟩, legal.start, legal.move, legal.festivals, legal.rain⟩⟩

/-- A formula that lists its clauses day by day is satisfied exactly when the clauses of each day
are satisfied. -/
theorem sat_days_iff {days : Nat} {on : Nat → List Clause} :
    CNF.Sat a ⟨((List.range' 1 days).flatMap on).toArray⟩ ↔
      ∀ d, 1 ≤ d → d ≤ days → Satisfies a (on d) := by
  simp only [CNF.sat_def, CNF.eval, List.all_toArray, List.all_eq_true,
    List.forall_mem_flatMap, List.mem_range'_1, Satisfies]
  exact forall_congr' fun d =>
    ⟨fun all _ _ => all (by omega), fun all _ => all (by omega) (by omega)⟩

theorem sat_direct_iff :
    c.direct.Sat a ↔ ∀ d, 1 ≤ d → d ≤ c.days → Satisfies a (c.clausesOn d) := sat_days_iff

/-- **Soundness**: every model of `direct` shows a legal plan. -/
theorem direct_sound (c : Calendar) (valid : c.Fits c.start) (a : Assignment)
    (model : c.direct.Sat a) : ∃ plan, c.Shows a plan ∧ c.Legal plan := by
  rw [sat_direct_iff] at model
  -- The one-hot clauses give each day exactly one position, and these positions form the plan.
  have eachDay : ∀ d, ∃ here, 1 ≤ d → d ≤ c.days → c.ShowsOn a d here := fun d =>
    if isDay : 1 ≤ d ∧ d ≤ c.days then
      (clausesOn_iff.mp (model d isDay.1 isDay.2)).1.imp fun _ shown _ _ => shown
    else ⟨c.start, by omega⟩
  have ⟨plan, shows⟩ := Classical.axiomOfChoice eachDay
  exact ⟨plan, shows, fun d early late =>
    (clausesOn_iff_legalOn valid shows early late).mp (model d early late)⟩

/-- An assignment that shows a legal plan is a model of `direct`. -/
theorem sat_direct_of_shows (valid : c.Fits c.start) (legal : c.Legal plan)
    (shows : c.Shows a plan) : c.direct.Sat a :=
  sat_direct_iff.mpr fun d early late =>
    (clausesOn_iff_legalOn valid shows early late).mpr (legal d early late)

/-- **Completeness**: every legal plan is shown by some model of `direct`. -/
theorem direct_complete (c : Calendar) (valid : c.Fits c.start) (plan : Plan)
    (legal : c.Legal plan) : ∃ a, c.Shows a plan ∧ c.direct.Sat a := by
  -- Make a variable true exactly when it belongs to the plan's position on the variable's day.
  let a : Assignment := fun x => x = c.var (c.dayOf x) (plan (c.dayOf x))
  have shows : c.Shows a plan := fun d early late => by
    have fits := (legal d early late).fits
    refine ⟨fits, fun p hp => ?_⟩
    simp only [a, c.dayOf_var early hp, decide_eq_decide]
    exact ⟨fun same => c.rank_injective hp fits (Nat.add_left_cancel same), congrArg _⟩
  exact ⟨a, shows, sat_direct_of_shows valid legal shows⟩

/-- The formula is satisfiable exactly when a legal plan exists. -/
theorem direct_exact (c : Calendar) (valid : c.Fits c.start) :
    (∃ a, c.direct.Sat a) ↔ c.Feasible :=
  ⟨fun ⟨a, model⟩ => (c.direct_sound valid a model).imp fun _ => And.right,
    fun ⟨plan, legal⟩ => (c.direct_complete valid plan legal).imp fun _ => And.right⟩

end Calendar
