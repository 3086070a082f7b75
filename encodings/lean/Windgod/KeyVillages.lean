import Windgod.Direct

/-!
The key villages, whose rain brings rain to all the others.

A village needs no windows of its own if another village *stands in* for it. That relation is a
strict partial order on finitely many villages, so below each village there is a minimal one.
-/

/-- In a strict partial order, each element is minimal in a list, or is above one that is. -/
theorem exists_minimal {α : Type} (below : α → α → Prop) (irreflexive : ∀ x, ¬ below x x)
    (transitive : ∀ x y z, below x y → below y z → below x z) (list : List α) (x : α) :
    ∃ least, (least = x ∨ least ∈ list ∧ below least x) ∧ ∀ other ∈ list, ¬ below other least := by
  induction list generalizing x with
  | nil => exact ⟨x, .inl rfl, by simp⟩
  | cons first rest inRest =>
    -- Take a minimal one of the rest. If `first` is below that, start again from `first`.
    have ⟨least, _, _⟩ := inRest x
    by_cases below first least
    · have ⟨lower, _, _⟩ := inRest first
      exact ⟨lower, by grind, by grind⟩
    · exact ⟨least, by grind, by grind⟩

namespace Rules
variable (r : Rules)

/-- Every position that rains on `u` also rains on `v`. -/
abbrev Dominates (u v : Square) : Prop := ∀ p ∈ r.covering u, r.RainsOn p v

/-- A village's index, row by row. -/
def index (v : Square) : Nat := v.row * r.columns + v.column

/-- `u` dominates `v`. Of two villages that dominate each other, only the first stands in. -/
abbrev StandsInFor (u v : Square) : Prop :=
  r.Dominates u v ∧ (r.index u < r.index v ∨ ¬ r.Dominates v u)

/-- The villages for which no other stands in. -/
def keyVillages : List Square :=
  r.villages.filter fun v => ∀ u ∈ r.villages, ¬ r.StandsInFor u v

variable {r}

theorem dominates_refl (v : Square) : r.Dominates v v := fun _ over => (r.mem_covering.mp over).2

theorem dominates_trans {u v w : Square} (first : r.Dominates u v) (second : r.Dominates v w) :
    r.Dominates u w := fun p over =>
  second p (r.mem_covering.mpr ⟨(r.mem_covering.mp over).1, first p over⟩)

theorem standsInFor_irrefl (v : Square) : ¬ r.StandsInFor v v :=
  fun ⟨dominates, tie⟩ => tie.elim (Nat.lt_irrefl _) (· dominates)

theorem standsInFor_trans (u v w : Square) (first : r.StandsInFor u v)
    (second : r.StandsInFor v w) : r.StandsInFor u w := by
  refine ⟨dominates_trans first.1 second.1, Decidable.or_iff_not_imp_right.mpr fun back => ?_⟩
  -- If `w` dominates `u`, all three dominate each other, so their indices rise.
  have back := Decidable.of_not_not back
  exact Nat.lt_trans (first.2.resolve_right (· (dominates_trans second.1 back)))
    (second.2.resolve_right (· (dominates_trans back first.1)))

theorem isVillage_of_key {v : Square} (key : v ∈ r.keyVillages) : r.IsVillage v :=
  r.mem_villages.mp (List.mem_filter.mp key).1

/-- Every village is dominated by a key village, which may be itself. -/
theorem exists_key_village {v : Square} (village : r.IsVillage v) :
    ∃ key ∈ r.keyVillages, r.Dominates key v := by
  have ⟨key, found, minimal⟩ :=
    exists_minimal r.StandsInFor standsInFor_irrefl standsInFor_trans r.villages v
  simp only [keyVillages, List.mem_filter, decide_eq_true_eq]
  rcases found with rfl | ⟨isVillage, standsIn⟩
  · exact ⟨key, ⟨r.mem_villages.mpr village, minimal⟩, dominates_refl key⟩
  · exact ⟨key, ⟨isVillage, minimal⟩, standsIn.1⟩

end Rules
