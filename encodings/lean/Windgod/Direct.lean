import Std.Sat.CNF
import Windgod.Problem

/-!
Defines Lean's copy of the encoding `direct`, which `encodings/direct.md` describes. The clauses are
in the order in which windgod writes them, so that a test can compare the two lists.
-/

open Std.Sat

/-- A clause is a list of literals, and a literal is a variable with a sign. Variables count from 0
here, so variable `x` has the number `x + 1` in DIMACS. -/
abbrev Clause := CNF.Clause Nat

/-- Lists the squares of a rectangle, row by row. -/
def squares (rows columns : Nat) : List Square :=
  (List.range rows).flatMap fun row => (List.range columns).map fun column => ⟨row, column⟩

@[simp] theorem mem_squares {rows columns : Nat} {s : Square} :
    s ∈ squares rows columns ↔ s.row < rows ∧ s.column < columns := by
  cases s
  simp [squares]

namespace Rules
variable (r : Rules)

/-- The number of rows in which the cloud's top-left village can be. -/
def down : Nat := r.rows + 1 - r.height

/-- The number of columns in which the cloud's top-left village can be. -/
def across : Nat := r.columns + 1 - r.width

/-- The list of all villages, row by row. -/
def villages : List Square := squares r.rows r.columns

/-- The list of all positions at which the cloud fits the grid, row by row. -/
def positions : List Square := squares r.down r.across

/-- The positions at which the cloud rains on village `v`. -/
def covering (v : Square) : List Square := r.positions.filter (r.RainsOn · v)

/-- The rank of a position is its index in `positions`, from 0. -/
def rank (p : Square) : Nat := p.row * r.across + p.column

/-- The number of the position variable at(d,p), which is true if the cloud is at `p` on day `d`. -/
def var (d : Nat) (p : Square) : Nat := (d - 1) * (r.down * r.across) + r.rank p

/-- The day that position variable `x` belongs to. -/
def dayOf (x : Nat) : Nat := x / (r.down * r.across) + 1

@[simp] theorem mem_villages {v : Square} : v ∈ r.villages ↔ r.IsVillage v := mem_squares

@[simp] theorem mem_positions {p : Square} : p ∈ r.positions ↔ r.Fits p := by
  simp only [positions, mem_squares, down, across]
  omega

@[simp] theorem mem_covering {p v : Square} : p ∈ r.covering v ↔ r.Fits p ∧ r.RainsOn p v := by
  simp only [covering, List.mem_filter, mem_positions, decide_eq_true_eq]

/-- Different positions have different ranks. The column is the rank modulo `across`, and the rank
and the column together determine the row. -/
theorem rank_injective {p q : Square} (hp : r.Fits p) (hq : r.Fits q)
    (same : r.rank p = r.rank q) : p = q := by
  have ⟨_, pLeft⟩ := mem_squares.mp (r.mem_positions.mpr hp)
  have ⟨_, qLeft⟩ := mem_squares.mp (r.mem_positions.mpr hq)
  have columns : p.column = q.column := by
    simpa [rank, Nat.mod_eq_of_lt, pLeft, qLeft] using congrArg (· % r.across) same
  have rows : p.row = q.row :=
    Nat.eq_of_mul_eq_mul_right (m := r.across) (by omega) (by simpa [rank, columns] using same)
  cases p; cases q; simp_all

/-- The rank of a position is less than the number of positions. -/
theorem rank_lt {p : Square} (hp : r.Fits p) : r.rank p < r.down * r.across :=
  have ⟨top, left⟩ := mem_squares.mp (r.mem_positions.mpr hp)
  calc r.rank p < (p.row + 1) * r.across := by simp [rank, Nat.succ_mul, left]
    _ ≤ r.down * r.across := Nat.mul_le_mul_right _ top

/-- `dayOf` recovers the day from a position variable, because a rank is less than the number of
positions. -/
theorem dayOf_var {d : Nat} {p : Square} (hd : 1 ≤ d) (hp : r.Fits p) :
    r.dayOf (r.var d p) = d := by
  have small := r.rank_lt hp
  rw [dayOf, var, Nat.add_comm _ (r.rank p), Nat.add_mul_div_right _ _ (by omega),
    Nat.div_eq_of_lt small]
  omega

end Rules

namespace Calendar
variable (c : Calendar) (d : Nat)

/-- The unit clause which says that the cloud is at the start on day 1. Other days have no such
clause. -/
def startClauses : List Clause := if d = 1 then [[(c.var d c.start, true)]] else []

/-- The unit clauses which say that on day `d` the cloud is at no position where it would rain on a
festival. -/
def festivalClauses : List Clause :=
  (c.villages.filter (c.festival d)).flatMap fun v =>
    (c.covering v).map fun p => [(c.var d p, false)]

/-- The clause which says that the cloud is at some position on day `d`. -/
def atLeastOne : Clause := c.positions.map fun p => (c.var d p, true)

/-- The clauses which say, for each pair of positions, that the cloud is not at both on day `d`. -/
def atMostOne : List Clause :=
  c.positions.flatMap fun p =>
    (c.positions.filter (c.rank p < c.rank ·)).map fun q => [(c.var d p, false), (c.var d q, false)]

/-- The clauses which say, for each position `p`: if the cloud is at `p` on day `d - 1`, then on day
`d` it is at a position that it can reach from `p`. -/
def moveClauses : List Clause :=
  if 1 < d then
    c.positions.map fun p =>
      (c.var (d - 1) p, false) :: (c.positions.filter (c.CanMove p ·)).map fun q => (c.var d q, true)
  else []

/-- The window of `maxDry + 1` days that ends on day `d`. Every village needs rain in each
window. -/
def window : List Nat := (List.range (c.maxDry + 1)).reverse.map (d - ·)

/-- The clauses which say that each village gets rain on some day of the window that ends on day
`d`. There are no such clauses if the window would start before day 1. -/
def rainClauses : List Clause :=
  if c.maxDry < d then
    c.villages.map fun v =>
      (c.window d).flatMap fun e => (c.covering v).map fun p => (c.var e p, true)
  else []

/-- The clauses whose latest day is `d`. -/
def clausesOn : List Clause :=
  c.startClauses d ++ c.festivalClauses d ++ [c.atLeastOne d] ++ c.atMostOne d ++
    c.moveClauses d ++ c.rainClauses d

/-- The calendar's whole formula in the encoding `direct`. -/
def direct : CNF Nat := ⟨((List.range' 1 c.days).flatMap c.clausesOn).toArray⟩

end Calendar
