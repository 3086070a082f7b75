import Std.Data.HashMap
import Windgod.Exact

/-!
Checks that clauses are blocked, and proves that adding them keeps a formula satisfiable.

Call the first literal of a clause its *pivot*. The *candidates* are the formula's clauses that
contain the negation of the pivot. The *resolvent* of the clause and a candidate has the literals of
both, except the pivot and its negation. The clause is *blocked* if its resolvent with each
candidate is a tautology, which means that the resolvent contains a literal and its negation. The
clauses that define a new variable are an example. A satisfiable formula stays satisfiable when a
blocked clause is added: if a model makes the new clause false, then flipping the value of the pivot
gives a model of all the clauses.

For each literal, the check keeps an *occurrence list* of the clauses that contain that literal. It
finds the candidates in these lists, so it never looks at the other clauses.
-/

open Std Std.Sat

/-- The negation of a literal. -/
def opposite (literal : Literal Nat) : Literal Nat := (literal.1, !literal.2)

/-- The resolvent of `pivot :: rest` and `other` on the pivot is a tautology, because `other`
contains the negation of a literal of `rest`. -/
abbrev ResolvesToTautology (pivot : Literal Nat) (rest other : Clause) : Prop :=
  ∃ literal ∈ rest, literal.1 ≠ pivot.1 ∧ opposite literal ∈ other

/-- Some assignment satisfies each of the clauses. -/
def Satisfiable (clauses : Array Clause) : Prop := ∃ a : Assignment, ∀ clause ∈ clauses, clause.eval a

theorem eval_iff {a : Assignment} {clause : Clause} :
    clause.eval a ↔ ∃ literal ∈ clause, a literal.1 = literal.2 := by
  simp only [CNF.Clause.eval, List.any_eq_true, beq_iff_eq]

/-- **A satisfiable formula stays satisfiable when a blocked clause is added.** -/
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
  · -- A candidate contains the negation of a literal of `rest`. That negation is true, and the
    -- flip does not change it.
    have ⟨literal, inRest, isOther, inOther⟩ := blocked other among isCandidate
    exact ⟨_, inOther, by simp [flipped, opposite, isOther, allFalse literal (.tail _ inRest)]⟩
  · -- The flip makes only the negation of the pivot false. `other` does not contain that literal,
    -- so `other` stays true.
    have ⟨literal, inOther, wasTrue⟩ := eval_iff.mp (model other among)
    have isOther : literal.1 ≠ pivot.1 := fun same => isCandidate <| by
      rwa [opposite, ← allFalse pivot (.head _), ← same, wasTrue]
    exact ⟨literal, inOther, by simp [flipped, isOther, wasTrue]⟩

/-- Occurrence lists map each literal to the clauses that contain it. -/
abbrev Occurrences := HashMap (Literal Nat) (List Clause)

namespace Occurrences

/-- Adds `clause` to the occurrence list of each of the given literals. -/
def addClause (clause : Clause) : List (Literal Nat) → Occurrences → Occurrences
  | [], lists => lists
  | literal :: rest, lists =>
    addClause clause rest (lists.insert literal (clause :: lists.getD literal []))

theorem mem_addClause {clause other : Clause} {literal : Literal Nat} (literals : List (Literal Nat))
    (lists : Occurrences) : other ∈ (addClause clause literals lists).getD literal [] ↔
      other ∈ lists.getD literal [] ∨ other = clause ∧ literal ∈ literals := by
  induction literals generalizing lists <;> grind [addClause]

/-- The occurrence lists are complete: each clause is in the list of each of its literals. -/
def Complete (lists : Occurrences) (clauses : Array Clause) : Prop :=
  ∀ clause ∈ clauses, ∀ literal ∈ clause, clause ∈ lists.getD literal []

theorem Complete.push {lists : Occurrences} {clauses : Array Clause} (complete : lists.Complete clauses)
    (clause : Clause) : (addClause clause clause lists).Complete (clauses.push clause) := by
  simp only [Complete, Array.forall_mem_push, mem_addClause] at *
  grind

/-- Builds the occurrence lists of a formula. -/
def of (clauses : Array Clause) : Occurrences :=
  clauses.foldr (fun clause => addClause clause clause) {}

theorem of_complete (clauses : Array Clause) : (of clauses).Complete clauses := by
  have ⟨list⟩ := clauses
  simp only [Complete, of, List.foldr_toArray', List.mem_toArray]
  induction list <;> grind [mem_addClause]

end Occurrences

/-- Appends the listed clauses to the formula, one at a time. It stops before the first clause that
is not blocked. -/
def addWhileBlocked (clauses : Array Clause) (lists : Occurrences) : List Clause → Array Clause
  | (pivot :: rest) :: new =>
    if ∀ other ∈ lists.getD (opposite pivot) [], ResolvesToTautology pivot rest other then
      addWhileBlocked (clauses.push (pivot :: rest))
        (lists.addClause (pivot :: rest) (pivot :: rest)) new
    else clauses
  | _ => clauses

theorem satisfiable_addWhileBlocked {clauses : Array Clause} {lists : Occurrences}
    (new : List Clause) (complete : lists.Complete clauses) (satisfiable : Satisfiable clauses) :
    Satisfiable (addWhileBlocked clauses lists new) := by
  fun_induction addWhileBlocked clauses lists new with
  | case1 _ _ _ _ _ blocked further =>
    exact further (complete.push _) <| satisfiable_with_blocked
      (fun other among isCandidate => blocked other (complete other among _ isCandidate)) satisfiable
  | _ => exact satisfiable
