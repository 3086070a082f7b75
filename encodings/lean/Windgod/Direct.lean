import Std.Sat.CNF
import Windgod.Problem

/-! The encoding `direct`, with the clauses in the order in which windgod writes them. -/

open Std.Sat

/-- A literal is a variable and a sign. Variables count from 0, so DIMACS has each 1 higher. -/
abbrev Clause := CNF.Clause Nat

/-- The squares of a rectangle, row by row. -/
def squares (rows columns : Nat) : List Square :=
  (List.range rows).flatMap fun row => (List.range columns).map fun column => ⟨row, column⟩

@[simp] theorem mem_squares {rows columns : Nat} {s : Square} :
    s ∈ squares rows columns ↔ s.row < rows ∧ s.column < columns := by
  cases s
  simp [squares]

namespace Rules
variable (r : Rules)

/-- How many positions there are in a column. -/
def down : Nat := r.rows + 1 - r.height

/-- How many positions there are in a row. -/
def across : Nat := r.columns + 1 - r.width

/-- Every village. -/
def villages : List Square := squares r.rows r.columns

/-- Every position of the cloud. -/
def positions : List Square := squares r.down r.across

/-- The positions that rain on `v`. -/
def covering (v : Square) : List Square := r.positions.filter (r.RainsOn · v)

/-- A position's index, row by row. -/
def rank (p : Square) : Nat := p.row * r.across + p.column

/-- The position variable at(d,p): on day `d` the cloud is at `p`. -/
def var (d : Nat) (p : Square) : Nat := (d - 1) * (r.down * r.across) + r.rank p

/-- The day of a position variable. -/
def dayOf (x : Nat) : Nat := x / (r.down * r.across) + 1

@[simp] theorem mem_villages {v : Square} : v ∈ r.villages ↔ r.IsVillage v := mem_squares

@[simp] theorem mem_positions {p : Square} : p ∈ r.positions ↔ r.Fits p := by
  simp only [positions, mem_squares, down, across]
  omega

@[simp] theorem mem_covering {p v : Square} : p ∈ r.covering v ↔ r.Fits p ∧ r.RainsOn p v := by
  simp only [covering, List.mem_filter, mem_positions, decide_eq_true_eq]

/-- Two positions never share a rank: the column is its remainder, and that fixes the row. -/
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

/-- Two days never share a variable, since a rank is below the number of positions. -/
theorem dayOf_var {d : Nat} {p : Square} (hd : 1 ≤ d) (hp : r.Fits p) :
    r.dayOf (r.var d p) = d := by
  have small := r.rank_lt hp
  rw [dayOf, var, Nat.add_comm _ (r.rank p), Nat.add_mul_div_right _ _ (by omega),
    Nat.div_eq_of_lt small]
  omega

end Rules

namespace Calendar
variable (c : Calendar) (d : Nat)

/-- On day 1 the cloud is at the start. -/
def startClauses : List Clause := if d = 1 then [[(c.var d c.start, true)]] else []

/-- The cloud is at no position that would wet a festival. -/
def festivalClauses : List Clause :=
  (c.villages.filter (c.festival d)).flatMap fun v =>
    (c.covering v).map fun p => [(c.var d p, false)]

/-- The cloud is at some position. -/
def atLeastOne : Clause := c.positions.map fun p => (c.var d p, true)

/-- The cloud is not at two positions. -/
def atMostOne : List Clause :=
  c.positions.flatMap fun p =>
    (c.positions.filter (c.rank p < c.rank ·)).map fun q => [(c.var d p, false), (c.var d q, false)]

/-- From where it was the day before, the cloud makes a legal move. -/
def moveClauses : List Clause :=
  if 1 < d then
    c.positions.map fun p =>
      (c.var (d - 1) p, false) :: (c.positions.filter (c.CanMove p ·)).map fun q => (c.var d q, true)
  else []

/-- The window that ends on day `d`: one day more than a dry spell may last. -/
def window : List Nat := (List.range (c.maxDry + 1)).reverse.map (d - ·)

/-- Each village gets rain on some day of the window. -/
def rainClauses : List Clause :=
  if c.maxDry < d then
    c.villages.map fun v =>
      (c.window d).flatMap fun e => (c.covering v).map fun p => (c.var e p, true)
  else []

/-- The clauses whose latest day is `d`. -/
def clausesOn : List Clause :=
  c.startClauses d ++ c.festivalClauses d ++ [c.atLeastOne d] ++ c.atMostOne d ++
    c.moveClauses d ++ c.rainClauses d

/-- The calendar's formula. -/
def direct : CNF Nat := ⟨((List.range' 1 c.days).flatMap c.clausesOn).toArray⟩

end Calendar
