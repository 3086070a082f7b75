/-!
States the problem: the rules, a calendar, and what makes a plan legal. All the theorems are about
these definitions, so read this file first.
-/

set_option linter.missingDocs false

/-- A square of the grid is a village. A position of the cloud is also given as a square: the
cloud's top-left village. Rows and columns count from 0. -/
structure Square where (row column : Nat)
  deriving DecidableEq, Hashable, Ord

/-- The rules consist of the sizes of the grid and of the cloud, the longest move, the greatest
number of consecutive days without rain, and the cloud's position on day 1. -/
structure Rules where (rows columns height width maxStep maxDry : Nat) (start : Square)

/-- The square `v` is on the grid. -/
abbrev Rules.IsVillage (r : Rules) (v : Square) : Prop := v.row < r.rows ∧ v.column < r.columns

/-- At position `p` the whole cloud is on the grid. -/
abbrev Rules.Fits (r : Rules) (p : Square) : Prop :=
  p.row + r.height ≤ r.rows ∧ p.column + r.width ≤ r.columns

/-- At position `p` the cloud is over village `v`. -/
abbrev Rules.RainsOn (r : Rules) (p v : Square) : Prop :=
  p.row ≤ v.row ∧ v.row < p.row + r.height ∧ p.column ≤ v.column ∧ v.column < p.column + r.width

/-- The cloud can go from `p` to `q` in one day: it stays, or it moves along a row or a column by at
most `maxStep` squares. -/
abbrev Rules.CanMove (r : Rules) (p q : Square) : Prop :=
  (p.row = q.row ∧ q.column ≤ p.column + r.maxStep ∧ p.column ≤ q.column + r.maxStep) ∨
  (p.column = q.column ∧ q.row ≤ p.row + r.maxStep ∧ p.row ≤ q.row + r.maxStep)

/-- A calendar has rules, a number of days, and festivals. `festival d v` is true if village `v`
holds a festival on day `d`. Days count from 1. -/
structure Calendar extends Rules where (days : Nat) (festival : Nat → Square → Bool)

/-- A plan gives the cloud's position on each day. -/
abbrev Plan := Nat → Square

/-- The plan obeys the rules on day `d`. The rule `rain` says that each village gets rain on one of
the `maxDry + 1` days that end with `d`. It does not apply to the first `maxDry` days, because every
village is assumed to have had rain on the day before day 1. -/
structure Calendar.LegalOn (c : Calendar) (plan : Plan) (d : Nat) : Prop where
  fits : c.Fits (plan d)
  start : d = 1 → plan d = c.start
  move : 1 < d → c.CanMove (plan (d - 1)) (plan d)
  festivals : ∀ v, c.IsVillage v → c.festival d v → ¬ c.RainsOn (plan d) v
  rain : c.maxDry < d → ∀ v, c.IsVillage v → ∃ k ≤ c.maxDry, c.RainsOn (plan (d - k)) v

/-- The plan obeys the rules on every day. -/
def Calendar.Legal (c : Calendar) (plan : Plan) : Prop :=
  ∀ d, 1 ≤ d → d ≤ c.days → c.LegalOn plan d

/-- The calendar has a legal plan. -/
def Calendar.Feasible (c : Calendar) : Prop := ∃ plan, c.Legal plan
