import Std.Data.HashSet
import Windgod.Constraints
import Windgod.Exact

/-!
Relates the numbers of a certificate's variables to the variables of the side constraints. A
certificate is the evidence for a verdict: a plan, or a proof that there is no plan.

A certificate numbers the position variables first. The auxiliary variables of the first constraints
file follow, in rising order and with no gaps, then those of the second file, and so on.

No verdict depends on this order of the auxiliary variables being correct. The checker's theorem
holds for any order, so a mistake in the order can only cause a correct certificate to be rejected.
-/

open Std

/-- The auxiliary variables that occur in the constraints, in the order in which a certificate
numbers them. -/
def auxiliariesOf (constraints : List Constraint) : Array Variable :=
  let occurrences := constraints.flatMap fun constraint =>
    (constraint.map (·.1)).filter (· matches .auxiliary ..)
  ((HashSet.ofList occurrences).toList.mergeSort fun x y => (compare x y).isLE).toArray

namespace Calendar
variable (c : Calendar) (auxiliaries : Array Variable)

/-- The number of position variables. -/
def positionVariables : Nat := c.days * (c.down * c.across)

/-- The variable that the number `x` stands for in a certificate. Numbers count from 0. A number
past the last auxiliary variable stands for `.auxiliary 0 0`. No constraint has that variable,
because the constraints files are numbered from 1. -/
def meaning (x : Nat) : Variable :=
  if c.dayOf x ≤ c.days then
    let rank := x % (c.down * c.across)
    .position (c.dayOf x) ⟨rank / c.across, rank % c.across⟩
  else auxiliaries.getD (x - c.positionVariables) (.auxiliary 0 0)

/-- The auxiliary variables that are true, given the DIMACS literals that a plan's file lists. A
variable is true exactly when its positive literal is listed. -/
def trueAuxiliaries (literals : List Int) : HashSet Variable :=
  .ofList ((literals.filter (· > 0)).map fun literal => c.meaning auxiliaries (literal.natAbs - 1))

/-- `meaning` is the inverse of the function that numbers the position variables of `direct`. -/
theorem meaning_var {d : Nat} {p : Square} (early : 1 ≤ d) (late : d ≤ c.days) (fits : c.Fits p) :
    c.meaning auxiliaries (c.var d p) = .position d p := by
  have ⟨_, left⟩ := mem_squares.mp (c.mem_positions.mpr fits)
  have rank : c.var d p % (c.down * c.across) = p.row * c.across + p.column :=
    Nat.mul_add_mod_of_lt (c.rank_lt fits)
  have row : (p.row * c.across + p.column) / c.across = p.row := by
    rw [Nat.add_comm, Nat.add_mul_div_right _ _ (by omega), Nat.div_eq_of_lt left, Nat.zero_add]
  simp only [meaning, c.dayOf_var early fits, late, if_true, rank, row, Nat.mul_add_mod_of_lt left]

/-- The assignment that gives each number the value of the variable that it stands for. -/
def assignmentOf (plan : Plan) (values : Nat → Nat → Bool) : Assignment :=
  fun x => (c.meaning auxiliaries x).value plan values

/-- A legal plan gives a model of `direct`, whatever values the auxiliary variables have. -/
theorem assignmentOf_sat (valid : c.Fits c.start) {plan : Plan} (legal : c.Legal plan)
    (values : Nat → Nat → Bool) : c.direct.Sat (c.assignmentOf auxiliaries plan values) := by
  refine sat_direct_of_shows valid legal fun d early late =>
    ⟨(legal d early late).fits, fun p fits => ?_⟩
  simp only [assignmentOf, c.meaning_var auxiliaries early late fits, Variable.value, eq_comm (a := p)]

end Calendar
