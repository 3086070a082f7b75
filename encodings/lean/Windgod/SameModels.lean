import Windgod.Exact
import Windgod.Tight

/-!
Proves that `tight` has the same models as `direct`. The encodings differ in three ways, and this
file has a section for each.

First, `tight` leaves out the literals of *barred* positions, at which the cloud would rain on a
festival. Both formulas force those variables to be false, so a shortened clause has the same value
as the full clause.

Second, `tight` adds clauses for *backward moves*, which say where the cloud can have been on the
day before. The true position variables of a model of `direct` form a legal plan, so that model
satisfies these clauses too.

Third, `tight` has rain clauses only for the key villages, which `KeyVillages.lean` defines. Those
clauses *subsume* the rain clauses of the other villages: each omitted clause contains all the
literals of a key village's clause, and so follows from it.
-/

open Std.Sat

namespace Calendar
variable {c : Calendar} {a : Assignment} {plan : Plan} {d : Nat}

/-! ### Barred positions -/

/-- For each position that is barred on day `d`, the assignment makes its variable false. -/
def Bars (c : Calendar) (a : Assignment) (d : Nat) : Prop :=
  ∀ p ∈ c.barred d, a (c.var d p) = false

theorem barredClauses_iff : Satisfies a (c.barredClauses d) ↔ c.Bars a d := by
  simp [Satisfies, barredClauses, Bars]

/-- The festival clauses of `direct` are the same unit clauses as `barredClauses`, except that some
are repeated. -/
theorem festivalClauses_iff_bars : Satisfies a (c.festivalClauses d) ↔ c.Bars a d := by
  simp only [Satisfies, festivalClauses, Bars, barred, List.mem_eraseDups, List.forall_mem_flatMap,
    List.forall_mem_map, CNF.Clause.eval_cons, CNF.Clause.eval_nil, Bool.or_false, beq_iff_eq]

theorem mem_openAmong {p : Square} {positions : List Square} :
    p ∈ c.openAmong d positions ↔ p ∈ positions ∧ p ∉ c.barred d := by
  simp [openAmong]

theorem atAny_iff {positions : List Square} :
    (c.atAny d positions).eval a ↔ ∃ p ∈ positions, a (c.var d p) := by
  simp [atAny, CNF.Clause.eval]

/-- **Barred positions**: a false literal can be dropped from a clause. -/
theorem barred_can_be_dropped (bars : c.Bars a d) (positions : List Square) :
    (c.atAny d (c.openAmong d positions)).eval a ↔ (c.atAny d positions).eval a := by
  simp only [atAny_iff, mem_openAmong]
  grind [Bars]

theorem eval_flatMap {days : List Nat} {part : Nat → Clause} :
    CNF.Clause.eval a (days.flatMap part) ↔ ∃ e ∈ days, (part e).eval a := by
  simp only [CNF.Clause.eval, List.any_flatMap, List.any_eq_true (l := days)]

/-- If the barred positions are false, `anyOpen` has the same value whether or not it leaves them
out. -/
theorem anyOpen_iff {days : List Nat} (bars : ∀ e ∈ days, c.Bars a e) (positions : List Square) :
    (c.anyOpen days positions).eval a ↔ ∃ e ∈ days, (c.atAny e positions).eval a := by
  simp only [anyOpen]
  split <;> rw [eval_flatMap]
  exact exists_congr fun e => and_congr_right fun among => barred_can_be_dropped (bars e among) _

theorem somewhere_iff (bars : c.Bars a d) :
    Satisfies a [c.anyOpen [d] c.positions] ↔ Satisfies a [c.atLeastOne d] := by
  simp only [Satisfies, List.forall_mem_singleton]
  rw [anyOpen_iff (List.forall_mem_singleton.mpr bars)]
  simp only [List.mem_singleton, exists_eq_left, atAny, atLeastOne]

/-- `tight` can leave out the at-most-one clause of a pair with a barred position, because the
barred position is false and so satisfies that clause. -/
theorem atMostOneOpen_iff (bars : c.Bars a d) :
    Satisfies a (c.atMostOneOpen d) ↔ Satisfies a (c.atMostOne d) := by
  rw [atMostOne_iff]
  simp only [Satisfies, atMostOneOpen, List.forall_mem_flatMap, List.forall_mem_map,
    List.forall_mem_filter, mem_openAmong, Rules.mem_positions, CNF.Clause.eval_cons,
    CNF.Clause.eval_nil]
  grind [Bars]

/-- `tight` can leave out the move clause that starts at a barred position, because the barred
position is false and so satisfies that clause. -/
theorem movesBetween_iff {one other : Nat} (barsOne : c.Bars a one) (barsOther : c.Bars a other) :
    Satisfies a (c.movesBetween one other) ↔ ∀ p, c.Fits p →
      a (c.var one p) = false ∨ (c.atAny other (c.positions.filter (c.CanMove p ·))).eval a := by
  simp only [Satisfies, movesBetween, List.forall_mem_map, mem_openAmong, Rules.mem_positions,
    CNF.Clause.eval_cons, Bool.or_eq_true, beq_iff_eq, barred_can_be_dropped barsOther]
  exact forall_congr' fun p => ⟨fun holds fits =>
    if isBarred : p ∈ c.barred one then .inl (barsOne p isBarred) else holds ⟨fits, isBarred⟩,
    fun holds ⟨fits, _⟩ => holds fits⟩

/-- The assignment makes the barred positions false on every day up to `last`. -/
def BarsUntil (c : Calendar) (a : Assignment) (last : Nat) : Prop :=
  ∀ d, 1 ≤ d → d ≤ last → c.Bars a d

theorem forwardMoves_iff (bars : c.BarsUntil a d) :
    Satisfies a (c.forwardMoves d) ↔ Satisfies a (c.moveClauses d) := by
  unfold forwardMoves moveClauses
  split
  case isFalse => rfl
  case isTrue later =>
    rw [movesBetween_iff (bars _ (by omega) (by omega)) (bars _ (by omega) (by omega))]
    simp only [Satisfies, List.forall_mem_map, Rules.mem_positions, CNF.Clause.eval_cons,
      Bool.or_eq_true, beq_iff_eq, atAny]

/-! ### Backward moves -/

theorem canMove_symm {p q : Square} (move : c.CanMove p q) : c.CanMove q p := by omega

/-- **Backward moves**: the reverse of a legal move is legal, so a legal plan satisfies the clauses
for backward moves. -/
theorem backward_moves_hold (bars : c.BarsUntil a d) (shows : c.Shows a plan)
    (legal : c.LegalOn plan d) (late : d ≤ c.days) : Satisfies a (c.backwardMoves d) := by
  unfold backwardMoves
  split
  case isFalse => simp [Satisfies]
  case isTrue later =>
    rw [movesBetween_iff (bars _ (by omega) (by omega)) (bars _ (by omega) (by omega))]
    intro p fits
    by_cases same : p = plan d
    · have before := shows (d - 1) (by omega) (by omega)
      exact .inr ((any_iff before (c.CanMove p)).mpr (same ▸ canMove_symm (legal.move later)))
    · exact .inl (by simp [(shows d (by omega) late).value p fits, same])

/-! ### Key villages -/

/-- **Key villages**: the rain clause of any village is subsumed by the rain clause of a key
village. -/
theorem key_windows_imply_the_rest (bars : c.BarsUntil a d) :
    Satisfies a (c.keyRainClauses d) ↔ Satisfies a (c.rainClauses d) := by
  unfold keyRainClauses rainClauses
  split
  case isFalse => rfl
  case isTrue whole =>
    have inWindow : ∀ e ∈ c.window d, c.Bars a e := by
      simp only [window, List.forall_mem_map, List.mem_reverse, List.mem_range]
      exact fun k _ => bars _ (by omega) (by omega)
    simp only [Satisfies, List.forall_mem_map, anyOpen_iff inWindow, eval_flatMap,
      Rules.mem_villages]
    refine ⟨fun keys v village => ?_, fun all v key => all v (Rules.isVillage_of_key key)⟩
    have ⟨key, isKey, dominates⟩ := Rules.exists_key_village village
    have ⟨e, among, rain⟩ := keys key isKey
    -- The position that rains on the key village rains on `v` too.
    have ⟨p, over, holds⟩ := atAny_iff.mp rain
    have alsoOver := c.mem_covering.mpr ⟨(c.mem_covering.mp over).1, dominates p over⟩
    exact ⟨e, among, atAny_iff.mpr ⟨p, alsoOver, holds⟩⟩

/-! ### The whole formula -/

/-- If the barred positions are false, a day's clauses of `tight` are equivalent to that day's
clauses of `direct` together with the backward moves. -/
theorem tightClausesOn_iff (bars : c.BarsUntil a d) (early : 1 ≤ d) :
    Satisfies a (c.tightClausesOn d) ↔
      Satisfies a (c.clausesOn d) ∧ Satisfies a (c.backwardMoves d) := by
  have today := bars d early (Nat.le_refl d)
  simp only [tightClausesOn, clausesOn, satisfies_append, barredClauses_iff,
    festivalClauses_iff_bars, somewhere_iff today, atMostOneOpen_iff today, forwardMoves_iff bars,
    key_windows_imply_the_rest bars]
  grind

/-- **`tight` has the same models as `direct`.** -/
theorem tight_same_models (c : Calendar) (valid : c.Fits c.start) (a : Assignment) :
    c.tight.Sat a ↔ c.direct.Sat a := by
  constructor
  · intro model
    rw [tight, sat_days_iff] at model
    refine sat_direct_iff.mpr fun d early late => ?_
    have bars : c.BarsUntil a d := fun e _ _ => barredClauses_iff.mp fun clause among =>
      model e (by omega) (by omega) clause (by simp [tightClausesOn, among])
    exact ((tightClausesOn_iff bars early).mp (model d early late)).1
  · intro model
    have ⟨plan, shows, legal⟩ := c.direct_sound valid a model
    rw [sat_direct_iff] at model
    refine sat_days_iff.mpr fun d early late => ?_
    have bars : c.BarsUntil a d := fun e _ _ => festivalClauses_iff_bars.mp fun clause among =>
      model e (by omega) (by omega) clause (by simp [clausesOn, among])
    exact (tightClausesOn_iff bars early).mpr
      ⟨model d early late, backward_moves_hold bars shows (legal d early late) late⟩

/-- `tight` is satisfiable exactly when a legal plan exists. -/
theorem tight_exact (c : Calendar) (valid : c.Fits c.start) : (∃ a, c.tight.Sat a) ↔ c.Feasible :=
  (exists_congr (c.tight_same_models valid)).trans (c.direct_exact valid)

end Calendar
