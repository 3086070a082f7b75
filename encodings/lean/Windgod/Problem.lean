/-! The problem. The theorems are about these definitions, so this is the file to read. -/

set_option linter.missingDocs false

/-- A village, or a position of the cloud, named by its top-left village. Both count from 0. -/
structure Square where (row column : Nat)
  deriving DecidableEq, Hashable, Ord

/-- The sizes of the grid and of the cloud, the longest move, the dry limit and the start. -/
structure Rules where (rows columns height width maxStep maxDry : Nat) (start : Square)

/-- The square is on the grid. -/
abbrev Rules.IsVillage (r : Rules) (v : Square) : Prop := v.row < r.rows ∧ v.column < r.columns

/-- At position `p` the whole cloud is on the grid. -/
abbrev Rules.Fits (r : Rules) (p : Square) : Prop :=
  p.row + r.height ≤ r.rows ∧ p.column + r.width ≤ r.columns

/-- At position `p` the cloud is over village `v`. -/
abbrev Rules.RainsOn (r : Rules) (p v : Square) : Prop :=
  p.row ≤ v.row ∧ v.row < p.row + r.height ∧ p.column ≤ v.column ∧ v.column < p.column + r.width

/-- The cloud stays, or moves along a row or a column by at most `maxStep` squares. -/
abbrev Rules.CanMove (r : Rules) (p q : Square) : Prop :=
  (p.row = q.row ∧ q.column ≤ p.column + r.maxStep ∧ p.column ≤ q.column + r.maxStep) ∨
  (p.column = q.column ∧ q.row ≤ p.row + r.maxStep ∧ p.row ≤ q.row + r.maxStep)

/-- `festival d v` is true if village `v` holds a festival on day `d`. Days count from 1. -/
structure Calendar extends Rules where (days : Nat) (festival : Nat → Square → Bool)

/-- A plan gives the cloud's position on each day. -/
abbrev Plan := Nat → Square

/-- The plan keeps the rules on day `d`. Every village had rain on day 0. -/
structure Calendar.LegalOn (c : Calendar) (plan : Plan) (d : Nat) : Prop where
  fits : c.Fits (plan d)
  start : d = 1 → plan d = c.start
  move : 1 < d → c.CanMove (plan (d - 1)) (plan d)
  festivals : ∀ v, c.IsVillage v → c.festival d v → ¬ c.RainsOn (plan d) v
  rain : c.maxDry < d → ∀ v, c.IsVillage v → ∃ k ≤ c.maxDry, c.RainsOn (plan (d - k)) v

/-- The plan keeps the rules on every day. -/
def Calendar.Legal (c : Calendar) (plan : Plan) : Prop :=
  ∀ d, 1 ≤ d → d ≤ c.days → c.LegalOn plan d

/-- The calendar has a legal plan. -/
def Calendar.Feasible (c : Calendar) : Prop := ∃ plan, c.Legal plan
