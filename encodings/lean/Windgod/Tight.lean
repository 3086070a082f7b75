import Windgod.KeyVillages

/-!
Defines Lean's copy of the encoding `tight` with pairwise at-most-one, which `encodings/tight.md`
describes. The clauses are in the order in which windgod writes them.

A position is *barred* on a day if the cloud would rain on one of that day's festivals from there.
The other positions are *open*.
-/

open Std.Sat

namespace Calendar
variable (c : Calendar) (d : Nat)

/-- The positions that are barred on day `d`. -/
def barred : List Square := ((c.villages.filter (c.festival d)).flatMap c.covering).eraseDups

/-- The members of `positions` that are open on day `d`. -/
def openAmong (positions : List Square) : List Square := positions.filter (· ∉ c.barred d)

/-- The clause which says that the cloud is at one of `positions` on day `d`. -/
def atAny (positions : List Square) : Clause := positions.map fun p => (c.var d p, true)

/-- The clause which says that the cloud is at one of `positions` on one of `days`. The literals of
barred positions are left out, unless the clause would then be empty. -/
def anyOpen (days : List Nat) (positions : List Square) : Clause :=
  let shortened := days.flatMap fun e => c.atAny e (c.openAmong e positions)
  if shortened = [] then days.flatMap (c.atAny · positions) else shortened

/-- The unit clauses which say that the cloud is at no barred position on day `d`. -/
def barredClauses : List Clause := (c.barred d).map fun p => [(c.var d p, false)]

/-- The clauses which say, for each pair of open positions, that the cloud is not at both on day
`d`. -/
def atMostOneOpen : List Clause :=
  let positions := c.openAmong d c.positions
  positions.flatMap fun p =>
    (positions.filter (c.rank p < c.rank ·)).map fun q => [(c.var d p, false), (c.var d q, false)]

/-- The clauses which say, for each open position `p`: if the cloud is at `p` on day `one`, then on
day `other` it is at an open position that it can reach from `p`. -/
def movesBetween (one other : Nat) : List Clause :=
  (c.openAmong one c.positions).map fun p =>
    (c.var one p, false) :: c.atAny other (c.openAmong other (c.positions.filter (c.CanMove p ·)))

/-- The clauses which say: if the cloud is at a position on day `d - 1`, then on day `d` it is at
most one legal move away from that position. -/
def forwardMoves : List Clause := if 1 < d then c.movesBetween (d - 1) d else []

/-- The clauses which say: if the cloud is at a position on day `d`, then on day `d - 1` it was at
most one legal move away from that position. -/
def backwardMoves : List Clause := if 1 < d then c.movesBetween d (d - 1) else []

/-- The clauses which say that each key village gets rain on some day of the window that ends on day
`d`. `KeyVillages.lean` defines the key villages. -/
def keyRainClauses : List Clause :=
  if c.maxDry < d then c.keyVillages.map fun v => c.anyOpen (c.window d) (c.covering v) else []

/-- The clauses whose latest day is `d`. -/
def tightClausesOn : List Clause :=
  c.startClauses d ++ c.barredClauses d ++ [c.anyOpen [d] c.positions] ++ c.atMostOneOpen d ++
    c.forwardMoves d ++ c.backwardMoves d ++ c.keyRainClauses d

/-- The calendar's whole formula in the encoding `tight`. -/
def tight : CNF Nat := ⟨((List.range' 1 c.days).flatMap c.tightClausesOn).toArray⟩

end Calendar
