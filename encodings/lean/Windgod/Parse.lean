import Std.Data.HashMap
import Std.Tactic.BVDecide.LRAT.Checker
import Windgod.Direct

/-!
Reads the text of a certificate, and converts its proof to the form that Lean's LRAT checker needs.
`docs/certificate-formats.md` describes the files.

No verdict depends on this file being correct. The checker's theorem holds for whatever these
functions return, so a mistake here can only cause a correct certificate to be rejected.
-/

open Std Std.Tactic.BVDecide.LRAT

/-- The words of a line. -/
def wordsOf (line : String.Slice) : List String :=
  ((line.split Char.isWhitespace).filter (!·.isEmpty)).toStringList

/-- Splits a text into lines, and each line into words. Empty lines are left out, and so are lines
whose first word equals `comment`. -/
def wordsByLine (text comment : String) : List (List String) :=
  ((text.split '\n').toList.map wordsOf).filter fun line => line.head?.any (· != comment)

/-- Reads each word as an integer. -/
def numbers (words : List String) : Except String (List Int) :=
  words.mapM fun word => word.toInt?.elim (.error s!"`{word}` is not a number") .ok

/-- Returns the numbers before the first 0, and the numbers after it. -/
def upToZero (line : List Int) : Except String (List Int × List Int) :=
  match line.span (· != 0) with
  | (list, _ :: rest) => .ok (list, rest)
  | (_, []) => .error "a line ends before its closing 0"

/-- Reads a plan file, which gives the number of the cloud's top-left village for each day. -/
def parsePlan (r : Rules) (text : String) : Except String (Array Square) :=
  (wordsByLine text "#").flatten.toArray.mapM fun word =>
    match word.toNat? with
    | some (index + 1) => .ok ⟨index / r.columns, index % r.columns⟩
    | _ => .error s!"`{word}` is not a village"

/-- The literals on the lines of a plan's file that start with `# auxiliary`. -/
def parseAuxiliaryLiterals (text : String) : List Int :=
  let lines := (text.split '\n').filterMap (·.dropPrefix? "# auxiliary")
  lines.toList.flatMap fun line => (wordsOf line).filterMap String.toInt?

/-- A formula and its LRAT proof. The variables are renumbered from 0 with no gaps, so that the LRAT
checker's memory depends on the size of the certificate and not on the length of the calendar. -/
structure Refutation where
  /-- The clauses that the proof refutes. -/
  clauses : Array Clause := #[]
  /-- The steps of the proof. Each step has *hints*, which list the clauses from which it follows.
  The hints use Lean's ids for the clauses; see `ids`. -/
  steps : Array IntAction := #[]
  /-- Maps each new variable number to the variable's number in the certificate, counted from 0. -/
  original : Array Nat := #[]
  /-- The inverse of `original`: maps a variable of the certificate to its new number. -/
  renumbered : HashMap Nat Nat := {}
  /-- Maps the literal of each unit clause to Lean's id for that clause. -/
  units : HashMap Int Nat := {}
  /-- Maps each clause id in the files to the id that Lean's LRAT checker gives that clause. -/
  ids : HashMap Nat Nat := {}
  /-- The id of the latest clause. Lean's checker numbers the clauses with no gaps, and id 1 belongs
  to the tautology that `Refutation.formula` puts first. -/
  lastId : Nat := 1

/-- The monad of the readers below. A reader extends the refutation, or fails with an error
message. -/
abbrev Reading := StateT Refutation (Except String)

/-- Returns a DIMACS literal with its variable renumbered. A variable that has not been seen before
gets the next free number. -/
def renumber (literal : Int) : Reading Int := do
  let x := literal.natAbs - 1
  let new ← modifyGet fun r =>
    match r.renumbered[x]? with
    | some new => (new, r)
    | none =>
      let new := r.original.size
      (new, { r with original := r.original.push x, renumbered := r.renumbered.insert x new })
  return literal.sign * (new + 1)

/-- Converts a DIMACS literal to Lean's form, which is a variable counted from 0 and a sign. -/
def toLiteral (literal : Int) : Sat.Literal Nat := (literal.natAbs - 1, literal > 0)

/-- Records that `clause`, which has the id `number` in the files, is the next clause. -/
def noteClause (number : Nat) (clause : List Int) : Reading Unit := modify fun r =>
  let id := r.lastId + 1
  let units := if let [literal] := clause then r.units.insert literal id else r.units
  { r with units, ids := r.ids.insert number id, lastId := id }

/-- Translates clause ids from the files into Lean's ids. An id that has no clause is left out. -/
def Refutation.toIds (r : Refutation) (numbers : List Int) : Array Nat :=
  numbers.toArray.filterMap (r.ids[·.natAbs]?)

/-- Reads a DIMACS formula with one clause on each line. Each clause is sorted by variable, because
the clauses of `direct`, with which it is compared, are sorted in that way. -/
def readClauses (text : String) : Reading Unit := do
  let ["p", "cnf", _, count] :: lines := wordsByLine text "c" | throw "the formula has no header"
  if count.toNat? != some lines.length then throw "the header declares the wrong number of clauses"
  for line in lines, number in (1...* : Rci Nat) do
    let (literals, []) ← upToZero (← numbers line)
      | throw "a line of the formula has text after its closing 0"
    let clause ← (literals.mergeSort (·.natAbs ≤ ·.natAbs)).mapM renumber
    noteClause number clause
    modify fun r => { r with clauses := r.clauses.push (clause.map toLiteral) }

/-- Groups the hints of a RAT step by candidate. `Reorder.lean` explains RAT steps and RUP steps. A
candidate is a clause that contains the negation of the step's first literal. LRAT gives each
candidate's id as a negative number, followed by the hints for that candidate. -/
def Refutation.ratHints (r : Refutation) (hints : List Int) : Array (Nat × Array Nat) :=
  let groups := (hints.dropWhile (· > 0)).splitBy fun _ next => next > 0
  groups.toArray.filterMap fun group => r.ids[group.head!.natAbs]?.map (·, r.toIds group.tail)

/-- Builds the step that adds `clause`. Whether the step is a RUP step or a RAT step depends on the
hints, and on the unit clauses that have been read so far. -/
def Refutation.lemmaStep (r : Refutation) (clause hints : List Int) : IntAction := Id.run do
  let id := r.lastId + 1
  let rupHints := r.toIds (hints.takeWhile (· > 0))
  let pivot :: _ := clause | return .addEmpty id rupHints
  -- A step with only positive hints is a RUP step. A step with no hints at all is a RAT step that
  -- has no candidates.
  if !hints.isEmpty && hints.all (· > 0) then return .addRup id clause.toArray rupHints
  -- Lean's checker rejects a RAT step whose clause contains the literal of a unit clause. Such a
  -- clause follows from that unit clause, so it is passed as a RUP step.
  if let some unit := clause.findSome? (r.units[·]?) then
    return .addRup id clause.toArray #[unit]
  return .addRat id clause.toArray (pivot.natAbs, pivot > 0) rupHints (r.ratHints hints)

/-- Whether the clause is a tautology. -/
def hasBothSigns (clause : List Int) : Bool :=
  let sorted := clause.mergeSort (·.natAbs ≤ ·.natAbs)
  (sorted.zip sorted.tail).any fun (one, next) => one = -next

/-- Reads a proof in the text form of LRAT. -/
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
      let (hints, []) ← upToZero rest | throw "a line of the proof has text after its second 0"
      let clause ← literals.mapM renumber
      -- Lean's checker skips a tautology, and gives it no id.
      if hasBothSigns clause then continue
      modify fun r => { r with steps := r.steps.push (r.lemmaStep clause hints) }
      noteClause number.natAbs clause

/-- Reads the `.cnf` and `.lrat` files of a certificate. -/
def parseRefutation (cnf lrat : String) : Except String Refutation :=
  (·.2) <$> (readClauses cnf *> readProof lrat).run {}
