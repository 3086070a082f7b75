import Windgod.KeyVillages

/-! The encoding `tight` with pairwise at-most-one, with the clauses in windgod's order. -/

open Std.Sat

namespace Calendar
variable (c : Calendar) (d : Nat)

/-- The positions that would wet one of the day's festivals. -/
def barred : List Square := ((c.villages.filter (c.festival d)).flatMap c.covering).eraseDups

/-- Those of `positions` that are not barred. -/
def openAmong (positions : List Square) : List Square := positions.filter (· ∉ c.barred d)

/-- The cloud is at one of `positions`. -/
def atAny (positions : List Square) : Clause := positions.map fun p => (c.var d p, true)

/-- On one of `days` the cloud is at one of `positions`. Barred positions are left out, unless that
would leave the empty clause. -/
def anyOpen (days : List Nat) (positions : List Square) : Clause :=
  let shortened := days.flatMap fun e => c.atAny e (c.openAmong e positions)
  if shortened = [] then days.flatMap (c.atAny · positions) else shortened

/-- The cloud is at no barred position. -/
def barredClauses : List Clause := (c.barred d).map fun p => [(c.var d p, false)]

/-- The cloud is not at two open positions. -/
def atMostOneOpen : List Clause :=
  let positions := c.openAmong d c.positions
  positions.flatMap fun p =>
    (positions.filter (c.rank p < c.rank ·)).map fun q => [(c.var d p, false), (c.var d q, false)]

/-- If the cloud is at an open position on day `one`, it is a legal move away on day `other`. -/
def movesBetween (one other : Nat) : List Clause :=
  (c.openAmong one c.positions).map fun p =>
    (c.var one p, false) :: c.atAny other (c.openAmong other (c.positions.filter (c.CanMove p ·)))

/-- The cloud makes a legal move from where it was. -/
def forwardMoves : List Clause := if 1 < d then c.movesBetween (d - 1) d else []

/-- The cloud comes by a legal move to where it is. -/
def backwardMoves : List Clause := if 1 < d then c.movesBetween d (d - 1) else []

/-- Each key village gets rain on some day of the window. -/
def keyRainClauses : List Clause :=
  if c.maxDry < d then c.keyVillages.map fun v => c.anyOpen (c.window d) (c.covering v) else []

/-- The clauses whose latest day is `d`. -/
def tightClausesOn : List Clause :=
  c.startClauses d ++ c.barredClauses d ++ [c.anyOpen [d] c.positions] ++ c.atMostOneOpen d ++
    c.forwardMoves d ++ c.backwardMoves d ++ c.keyRainClauses d

/-- The calendar's formula. -/
def tight : CNF Nat := ⟨((List.range' 1 c.days).flatMap c.tightClausesOn).toArray⟩

end Calendar
