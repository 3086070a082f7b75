import Windgod.Direct

/-!
Defines the key villages. If every key village gets rain in a window of days, then every village
does, so `tight` has rain clauses only for the key villages.

Village `u` *dominates* village `v` if every position that rains on `u` also rains on `v`. The rain
clauses of `u` then imply those of `v`. Two villages may dominate each other, so the relation
`StandsInFor` breaks such ties by the villages' order. It is a strict partial order on finitely many
villages, and the key villages are its minimal elements. Each village is therefore dominated by a
key village.
-/

/-- Let `below` be a strict partial order. For each `x` there is an element `least` with two
properties. First, `least` is `x` itself, or is a member of the list that is below `x`. Second, no
member of the list is below `least`. -/
theorem exists_minimal {α : Type} (below : α → α → Prop) (irreflexive : ∀ x, ¬ below x x)
    (transitive : ∀ x y z, below x y → below y z → below x z) (list : List α) (x : α) :
    ∃ least, (least = x ∨ least ∈ list ∧ below least x) ∧ ∀ other ∈ list, ¬ below other least := by
  induction list generalizing x with
  | nil => exact ⟨x, .inl rfl, by simp⟩
  | cons first rest inRest =>
    -- Take the element `least` that the induction hypothesis gives for `rest`. If `first` is below
    -- `least`, use the induction hypothesis again, starting from `first`.
    have ⟨least, _, _⟩ := inRest x
    by_cases below first least
    · have ⟨lower, _, _⟩ := inRest first
      exact ⟨lower, by grind, by grind⟩
    · exact ⟨least, by grind, by grind⟩

namespace Rules
variable (r : Rules)

/-- Every position that rains on `u` also rains on `v`. -/
abbrev Dominates (u v : Square) : Prop := ∀ p ∈ r.covering u, r.RainsOn p v

/-- The index of a village when the villages are counted row by row, from 0. -/
def index (v : Square) : Nat := v.row * r.columns + v.column

/-- Village `u` stands in for `v` if `u` dominates `v`. If the two dominate each other, only the
village with the lower index stands in for the other. -/
abbrev StandsInFor (u v : Square) : Prop :=
  r.Dominates u v ∧ (r.index u < r.index v ∨ ¬ r.Dominates v u)

/-- A key village is a village for which no other village stands in. -/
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
  -- If `w` dominates `u`, then all three villages dominate each other, so their indices rise from
  -- `u` to `v` to `w`.
  have back := Decidable.of_not_not back
  exact Nat.lt_trans (first.2.resolve_right (· (dominates_trans second.1 back)))
    (second.2.resolve_right (· (dominates_trans back first.1)))

theorem isVillage_of_key {v : Square} (key : v ∈ r.keyVillages) : r.IsVillage v :=
  r.mem_villages.mp (List.mem_filter.mp key).1

/-- Every village is dominated by a key village. A key village dominates itself. -/
theorem exists_key_village {v : Square} (village : r.IsVillage v) :
    ∃ key ∈ r.keyVillages, r.Dominates key v := by
  have ⟨key, found, minimal⟩ :=
    exists_minimal r.StandsInFor standsInFor_irrefl standsInFor_trans r.villages v
  simp only [keyVillages, List.mem_filter, decide_eq_true_eq]
  rcases found with rfl | ⟨isVillage, standsIn⟩
  · exact ⟨key, ⟨r.mem_villages.mpr village, minimal⟩, dominates_refl key⟩
  · exact ⟨key, ⟨isVillage, minimal⟩, standsIn.1⟩

end Rules
