import Windgod.Problem

/-!
States the problem under side constraints, which are clauses that a plan must satisfy in addition to
the rules. The options `--constraints` and `--fix` give these clauses.
-/

/-- A variable in a side constraint. -/
inductive Variable where
  /-- This variable is true exactly when the cloud is at position `p` on this day. -/
  | position (day : Nat) (p : Square)
  /-- This variable may have any value. Two constraints files never share an auxiliary variable. -/
  | auxiliary (file number : Nat)
  deriving DecidableEq, Hashable, Ord

/-- A side constraint is a clause. Each literal is a variable, and the value that satisfies it. -/
abbrev Constraint := List (Variable × Bool)

/-- The variable's value, given a plan and the values of the auxiliary variables. -/
def Variable.value (plan : Plan) (values : Nat → Nat → Bool) : Variable → Bool
  | .position day p => plan day = p
  | .auxiliary file number => values file number

/-- Some literal of the constraint is true. -/
abbrev Constraint.Holds (constraint : Constraint) (plan : Plan) (values : Nat → Nat → Bool) : Prop :=
  ∃ literal ∈ constraint, literal.1.value plan values = literal.2

/-- Some legal plan, with some values of the auxiliary variables, satisfies every constraint. -/
def Calendar.FeasibleUnder (c : Calendar) (constraints : List Constraint) : Prop :=
  ∃ plan values, c.Legal plan ∧ ∀ constraint ∈ constraints, constraint.Holds plan values
