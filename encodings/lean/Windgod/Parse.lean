import Std.Data.HashMap
import Std.Tactic.BVDecide.LRAT.Checker
import Windgod.Direct

/-!
Reads a certificate's text, and adapts its proof to Lean's LRAT checker.

Nothing here is trusted. The checker's theorem holds for whatever these functions return, so a
mistake can only have a right certificate refused.
-/

open Std Std.Tactic.BVDecide.LRAT

/-- The words of a line. -/
def wordsOf (line : String.Slice) : List String :=
  ((line.split Char.isWhitespace).filter (!·.isEmpty)).toStringList

/-- The words of each line that is not empty, and does not start with the word `comment`. -/
def wordsByLine (text comment : String) : List (List String) :=
  ((text.split '\n').toList.map wordsOf).filter fun line => line.head?.any (· != comment)

/-- Reads whole numbers. -/
def numbers (words : List String) : Except String (List Int) :=
  words.mapM fun word => word.toInt?.elim (.error s!"`{word}` is not a number") .ok

/-- Splits off the numbers before the first 0. -/
def upToZero (line : List Int) : Except String (List Int × List Int) :=
  match line.span (· != 0) with
  | (list, _ :: rest) => .ok (list, rest)
  | (_, []) => .error "a line ends before its closing 0"

/-- A plan file has the number of the top-left village for each day. -/
def parsePlan (r : Rules) (text : String) : Except String (Array Square) :=
  (wordsByLine text "#").flatten.toArray.mapM fun word =>
    match word.toNat? with
    | some (index + 1) => .ok ⟨index / r.columns, index % r.columns⟩
    | _ => .error s!"`{word}` is not a village"

/-- The literals on the lines of a plan's file that start with `# auxiliary`. -/
def parseAuxiliaryLiterals (text : String) : List Int :=
  (wordsByLine text "c").flatMap fun
    | "#" :: "auxiliary" :: words => words.filterMap String.toInt?
    | _ => []

/-- A refutation whose variables have new numbers, with no gaps. So the LRAT checker's memory
depends on the certificate, and not on the calendar. -/
structure Refutation where
  /-- The clauses that it refutes. -/
  clauses : Array Clause := #[]
  /-- The proof. The first clause has the id 2. -/
  steps : Array IntAction := #[]
  /-- For each new number: the variable that it stands for. -/
  original : Array Nat := #[]
  /-- For each variable: its new number. -/
  renumbered : HashMap Nat Nat := {}
  /-- For each literal that is a unit clause: that clause's id. -/
  units : HashMap Int Nat := {}

/-- Reading adds to a refutation, or fails with a cause. -/
abbrev Reading := StateT Refutation (Except String)

/-- A DIMACS literal, with its variable's new number. -/
def renumber (literal : Int) : Reading Int := do
  let x := literal.natAbs - 1
  let new ← modifyGet fun r =>
    match r.renumbered[x]? with
    | some new => (new, r)
    | none =>
      let new := r.original.size
      (new, { r with original := r.original.push x, renumbered := r.renumbered.insert x new })
  return literal.sign * (new + 1)

/-- A DIMACS literal as Lean has it. -/
def toLiteral (literal : Int) : Sat.Literal Nat := (literal.natAbs - 1, literal > 0)

/-- Remembers the clause if it is a unit. -/
def noteUnit (id : Nat) : List Int → Reading Unit
  | [literal] => modify fun r => { r with units := r.units.insert literal id }
  | _ => pure ()

/-- Lean's formula has one more clause at its start, so each id is 1 higher. -/
def toId (number : Int) : Nat := number.natAbs + 1

/-- Reads strict DIMACS. `direct` has each clause's variables in rising order. -/
def readClauses (text : String) : Reading Unit := do
  let ["p", "cnf", _, count] :: lines := wordsByLine text "c" | throw "the formula has no header"
  if count.toNat? != some lines.length then throw "the header has another number of clauses"
  for line in lines, id in (2...* : Rci Nat) do
    let (literals, []) ← upToZero (← numbers line) | throw "a line goes on after its 0"
    let clause ← (literals.mergeSort (·.natAbs ≤ ·.natAbs)).mapM renumber
    noteUnit id clause
    modify fun r => { r with clauses := r.clauses.push (clause.map toLiteral) }

/-- A RAT step has a negative hint for each candidate, and then that candidate's own hints. -/
def ratHints (hints : List Int) : Array (Nat × Array Nat) :=
  let groups := (hints.dropWhile (· > 0)).splitBy fun _ next => next > 0
  groups.toArray.map fun group => (toId group.head!, group.tail.toArray.map toId)

/-- The step that adds `clause`. -/
def lemmaStep (id : Nat) (clause hints : List Int) : Reading IntAction := do
  let rupHints := (hints.takeWhile (· > 0)).toArray.map toId
  let pivot :: _ := clause | return .addEmpty id rupHints
  -- A step with no hints is RAT with no candidates.
  if !hints.isEmpty && hints.all (· > 0) then return .addRup id clause.toArray rupHints
  -- Lean refuses a RAT step that has a unit clause's literal. That unit makes the step RUP.
  if let some unit := clause.findSome? ((← get).units[·]?) then
    return .addRup id clause.toArray #[unit]
  return .addRat id clause.toArray (pivot.natAbs, pivot > 0) rupHints (ratHints hints)

/-- Whether the clause is a tautology. -/
def hasBothSigns (clause : List Int) : Bool :=
  let sorted := clause.mergeSort (·.natAbs ≤ ·.natAbs)
  (sorted.zip sorted.tail).any fun (one, next) => one = -next

/-- Reads text LRAT. -/
def readProof (text : String) : Reading Unit := do
  -- A proof can be large, so only one line at a time is split into words.
  for slice in text.split '\n' do
    let line := wordsOf slice
    if line.head? = some "c" then continue
    let step ← if let _ :: "d" :: ids := line then
      pure (.del ((← upToZero (← numbers ids)).1.toArray.map toId))
    else
      let id :: rest ← numbers line | continue
      let (literals, rest) ← upToZero rest
      let (hints, []) ← upToZero rest | throw "a line goes on after its second 0"
      let clause ← literals.mapM renumber
      -- Lean's checker skips a tautology, and gives it no id.
      if hasBothSigns clause then continue
      lemmaStep (toId id) clause hints <* noteUnit (toId id) clause
    modify fun r => { r with steps := r.steps.push step }

/-- Reads the `.cnf` and `.lrat` files of a certificate. -/
def parseRefutation (cnf lrat : String) : Except String Refutation :=
  (·.2) <$> (readClauses cnf *> readProof lrat).run {}
