import Std.Data.HashMap
import Windgod.Exact

/-!
Blocked clauses, checked in time linear in their candidates.

A clause is *blocked* on its first literal, the pivot, if each resolvent on that literal is a
tautology. The clauses that define a new variable are blocked. To add a blocked clause keeps a formula
satisfiable: where a model makes the clause false, flip the pivot.
-/

open Std Std.Sat

/-- The literal with the other sign. -/
def opposite (literal : Literal Nat) : Literal Nat := (literal.1, !literal.2)

/-- The resolvent of `pivot :: rest` and `other` on the pivot has both signs of some variable. -/
abbrev ResolvesToTautology (pivot : Literal Nat) (rest other : Clause) : Prop :=
  ∃ literal ∈ rest, literal.1 ≠ pivot.1 ∧ opposite literal ∈ other

/-- Some assignment satisfies each of the clauses. -/
def Satisfiable (clauses : Array Clause) : Prop := ∃ a : Assignment, ∀ clause ∈ clauses, clause.eval a

theorem eval_iff {a : Assignment} {clause : Clause} :
    clause.eval a ↔ ∃ literal ∈ clause, a literal.1 = literal.2 := by
  simp only [CNF.Clause.eval, List.any_eq_true, beq_iff_eq]

/-- **A blocked clause keeps a formula satisfiable.** -/
theorem satisfiable_with_blocked {clauses : Array Clause} {pivot : Literal Nat} {rest : Clause}
    (blocked : ∀ other ∈ clauses, opposite pivot ∈ other → ResolvesToTautology pivot rest other)
    (satisfiable : Satisfiable clauses) : Satisfiable (clauses.push (pivot :: rest)) := by
  have ⟨a, model⟩ := satisfiable
  simp only [Satisfiable, Array.forall_mem_push]
  by_cases holds : CNF.Clause.eval a (pivot :: rest)
  · exact ⟨a, holds, model⟩
  have allFalse : ∀ literal ∈ pivot :: rest, a literal.1 = !literal.2 :=
    fun literal among => Bool.eq_not_of_ne fun same => holds (eval_iff.mpr ⟨literal, among, same⟩)
  let flipped : Assignment := fun x => if x = pivot.1 then pivot.2 else a x
  refine ⟨flipped, by simp [flipped], fun other among => eval_iff.mpr ?_⟩
  by_cases isCandidate : opposite pivot ∈ other
  · -- It has the opposite of another of the false literals, and that stays true.
    have ⟨literal, inRest, isOther, inOther⟩ := blocked other among isCandidate
    exact ⟨_, inOther, by simp [flipped, opposite, isOther, allFalse literal (.tail _ inRest)]⟩
  · -- Only the pivot's opposite has become false, so its true literal stays true.
    have ⟨literal, inOther, wasTrue⟩ := eval_iff.mp (model other among)
    have isOther : literal.1 ≠ pivot.1 := fun same => isCandidate <| by
      rwa [opposite, ← allFalse pivot (.head _), ← same, wasTrue]
    exact ⟨literal, inOther, by simp [flipped, isOther, wasTrue]⟩

/-- For each literal, the clauses that have it. -/
abbrev Occurrences := HashMap (Literal Nat) (List Clause)

namespace Occurrences

/-- Lists `clause` under each of these literals. -/
def note (clause : Clause) : List (Literal Nat) → Occurrences → Occurrences
  | [], lists => lists
  | literal :: rest, lists => note clause rest (lists.insert literal (clause :: lists.getD literal []))

theorem mem_note {clause other : Clause} {literal : Literal Nat} (literals : List (Literal Nat))
    (lists : Occurrences) : other ∈ (note clause literals lists).getD literal [] ↔
      other ∈ lists.getD literal [] ∨ other = clause ∧ literal ∈ literals := by
  induction literals generalizing lists <;> grind [note]

/-- No clause is missing from the list of any of its literals. -/
def Cover (lists : Occurrences) (clauses : Array Clause) : Prop :=
  ∀ clause ∈ clauses, ∀ literal ∈ clause, clause ∈ lists.getD literal []

theorem Cover.push {lists : Occurrences} {clauses : Array Clause} (cover : lists.Cover clauses)
    (clause : Clause) : (note clause clause lists).Cover (clauses.push clause) := by
  simp only [Cover, Array.forall_mem_push, mem_note] at *
  grind

/-- The lists of a formula. -/
def of (clauses : Array Clause) : Occurrences :=
  clauses.foldr (fun clause => note clause clause) {}

theorem of_cover (clauses : Array Clause) : (of clauses).Cover clauses := by
  have ⟨list⟩ := clauses
  simp only [Cover, of, List.foldr_toArray', List.mem_toArray]
  induction list <;> grind [mem_note]

end Occurrences

/-- Adds one of the `new` clauses after another, for as long as they are blocked. -/
def addWhileBlocked (clauses : Array Clause) (lists : Occurrences) : List Clause → Array Clause
  | (pivot :: rest) :: new =>
    if ∀ other ∈ lists.getD (opposite pivot) [], ResolvesToTautology pivot rest other then
      addWhileBlocked (clauses.push (pivot :: rest)) (lists.note (pivot :: rest) (pivot :: rest)) new
    else clauses
  | _ => clauses

theorem satisfiable_addWhileBlocked {clauses : Array Clause} {lists : Occurrences}
    (new : List Clause) (cover : lists.Cover clauses) (satisfiable : Satisfiable clauses) :
    Satisfiable (addWhileBlocked clauses lists new) := by
  fun_induction addWhileBlocked clauses lists new with
  | case1 _ _ _ _ _ blocked further =>
    exact further (cover.push _) <| satisfiable_with_blocked
      (fun other among isCandidate => blocked other (cover other among _ isCandidate)) satisfiable
  | _ => exact satisfiable
