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
  /-- Maps each clause id in the files to the id that Lean's LRAT checker gives that clause. -/
  ids : HashMap Nat Nat := {}
  /-- The id of the latest clause. Lean's checker numbers the clauses with no gaps, and id 1 belongs
  to the tautology that `Refutation.formula` puts first. -/
  lastId : Nat := 1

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

/-- Records that `clause`, which has the id `number` in the files, is the next clause. -/
def noteClause (number : Nat) (clause : List Int) : Reading Unit := modify fun r =>
  let id := r.lastId + 1
  let units := if let [literal] := clause then r.units.insert literal id else r.units
  { r with units, ids := r.ids.insert number id, lastId := id }

/-- Translates clause ids from the files into Lean's ids. An id that has no clause is left out. -/
def Refutation.toIds (r : Refutation) (numbers : List Int) : Array Nat :=
  numbers.toArray.filterMap (r.ids[·.natAbs]?)

/-- Reads strict DIMACS. `direct` has each clause's variables in rising order. -/
def readClauses (text : String) : Reading Unit := do
  let ["p", "cnf", _, count] :: lines := wordsByLine text "c" | throw "the formula has no header"
  if count.toNat? != some lines.length then throw "the header has another number of clauses"
  for line in lines, number in (1...* : Rci Nat) do
    let (literals, []) ← upToZero (← numbers line) | throw "a line goes on after its 0"
    let clause ← (literals.mergeSort (·.natAbs ≤ ·.natAbs)).mapM renumber
    noteClause number clause
    modify fun r => { r with clauses := r.clauses.push (clause.map toLiteral) }

/-- A RAT step has a negative hint for each candidate, and then that candidate's own hints. -/
def Refutation.ratHints (r : Refutation) (hints : List Int) : Array (Nat × Array Nat) :=
  let groups := (hints.dropWhile (· > 0)).splitBy fun _ next => next > 0
  groups.toArray.filterMap fun group => r.ids[group.head!.natAbs]?.map (·, r.toIds group.tail)

/-- The step that adds `clause`. -/
def Refutation.lemmaStep (r : Refutation) (clause hints : List Int) : IntAction := Id.run do
  let id := r.lastId + 1
  let rupHints := r.toIds (hints.takeWhile (· > 0))
  let pivot :: _ := clause | return .addEmpty id rupHints
  -- A step with no hints is RAT with no candidates.
  if !hints.isEmpty && hints.all (· > 0) then return .addRup id clause.toArray rupHints
  -- Lean refuses a RAT step that has a unit clause's literal. That unit makes the step RUP.
  if let some unit := clause.findSome? (r.units[·]?) then
    return .addRup id clause.toArray #[unit]
  return .addRat id clause.toArray (pivot.natAbs, pivot > 0) rupHints (r.ratHints hints)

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
    if let _ :: "d" :: ids := line then
      let (deleted, _) ← upToZero (← numbers ids)
      modify fun r => { r with steps := r.steps.push (.del (r.toIds deleted)) }
    else if let number :: rest ← numbers line then
      let (literals, rest) ← upToZero rest
      let (hints, []) ← upToZero rest | throw "a line goes on after its second 0"
      let clause ← literals.mapM renumber
      -- Lean's checker skips a tautology, and gives it no id.
      if hasBothSigns clause then continue
      modify fun r => { r with steps := r.steps.push (r.lemmaStep clause hints) }
      noteClause number.natAbs clause

/-- Reads the `.cnf` and `.lrat` files of a certificate. -/
def parseRefutation (cnf lrat : String) : Except String Refutation :=
  (·.2) <$> (readClauses cnf *> readProof lrat).run {}
