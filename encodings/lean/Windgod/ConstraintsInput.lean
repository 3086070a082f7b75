import Std.Data.HashSet
import Windgod.Constraints
import Windgod.Input

/-!
Reads the options `--constraints` and `--fix`. No theorem covers this code, so a mistake here could
make the checker give a verdict about the wrong constraints.

If this code accepts a file, it must give the file the same meaning as windgod does. It therefore
accepts only a few exact forms of line, and refuses many files that windgod can read.
-/

open Std

/-- Reads a number of at most eight digits. windgod allows variable numbers up to 100,000,000, so
this function accepts no number that is too large for windgod. -/
def readSmallNumber (word : String) : Option Nat :=
  if word.length ≤ 8 then readNumber word else none

/-- The position whose top-left village has this number, if the cloud fits the grid there. -/
def Rules.positionAt (r : Rules) (village : Nat) : Option Square :=
  let p : Square := ⟨(village - 1) / r.columns, (village - 1) % r.columns⟩
  if 1 ≤ village ∧ r.Fits p then some p else none

/-- Reads the day and the village of a position variable. The calendar has `days` days. -/
def readPosition (r : Rules) (days : Nat) (day village : String) : Except String Variable := do
  let some day := (readSmallNumber day).filter fun day => 1 ≤ day ∧ day ≤ days
    | throw s!"expected a day from 1 to {days}, which is the length of the shortest data set"
  let some p := readSmallNumber village >>= r.positionAt
    | throw "expected a top-left village at which the cloud fits the grid"
  return .position day p

/-- Reads a word such as `3:1` or `5:!6` as a unit clause. `3:1` says that on day 3 the cloud is at
position 1, and `5:!6` says that on day 5 the cloud is not at position 6. -/
def readFix (r : Rules) (days : Nat) (word : String) : Except String Constraint := do
  let [day, village] := word.splitOn ":" | throw "expected a day and a village, such as 3:1 or 3:!1"
  let x ← readPosition r days day (village.dropPrefix '!').copy
  return [(x, !village.startsWith '!')]

/-- The lines of a constraints file that have been read so far. -/
structure ConstraintsFile where
  /-- The numbers of variables and of clauses that the header declares. -/
  header : Option (Nat × Nat) := none
  /-- The meaning of each variable that a `c var` line names. -/
  names : HashMap Nat Variable := {}
  /-- The clauses. Each literal is the variable's number in this file, and its sign. -/
  clauses : Array (List (Nat × Bool)) := #[]

/-- Reads a name of the form `at(3,6)` as a position variable. A name of the form `north` or
`moved(3)` is read as the given auxiliary variable, unless its first word is `at` in upper or lower
case. So `at`, `at(3)` and `AT(3,6)` are refused. -/
def readName (r : Rules) (days : Nat) (auxiliary : Variable) (name : String) :
    Except String Variable := do
  let isWord (word : String) := !word.isEmpty && word.all Char.isAlpha && word.toLower != "at"
  if isWord name then return auxiliary
  let expected := "expected a name such as `at(3,6)`, `north` or `moved(3)`"
  let some [word, inside] := (name.dropSuffix? ')').map (·.copy.splitOn "(") | throw expected
  if let ("at", [day, village]) := (word, inside.splitOn ",") then
    return ← readPosition r days day village
  let hasNumbers := (inside.splitOn ",").all fun number => (readSmallNumber number).isSome
  if isWord word && hasNumbers then return auxiliary else throw expected

/-- Reads a literal whose variable is between 1 and `variables`. -/
def readLiteral (variables : Nat) (word : String) : Except String (Nat × Bool) := do
  let some x := (readSmallNumber (word.dropPrefix '-').copy).filter fun x => 1 ≤ x ∧ x ≤ variables
    | throw s!"expected one clause on the line, with variables from 1 to {variables}"
  return (x, !word.startsWith '-')

/-- Whether a word may occur in a comment that is ignored. A comment that has no digits, brackets or
colons cannot name a variable. Nor can it be one of the comments in which `windgod encode` states
the rules. -/
def isPlainWord (word : String) : Bool := word.all fun (c : Char) => c.isAlpha || ".,;'-".contains c

/-- Adds one line to what has been read. `index` says which of the constraints files this is. -/
def ConstraintsFile.readLine (r : Rules) (days index : Nat) (file : ConstraintsFile)
    (line : String) : Except String ConstraintsFile := do
  -- Only spaces separate words. A tab or a carriage return is part of a word, which is then
  -- refused.
  match line.splitOn " ", (line.splitOn " ").filter (· != "") with
  | _, [] => return file
  | ["c", "var", number, name], _ =>
    let some (x + 1) := readSmallNumber number | throw "expected one variable after `c var`"
    if x + 1 ∈ file.names then throw s!"variable {x + 1} is named twice"
    let meaning ← readName r days (.auxiliary index (x + 1)) name
    return { file with names := file.names.insert (x + 1) meaning }
  | _, "c" :: words =>
    if words.all isPlainWord then return file
    throw "a comment must have exactly the form `c var 17 at(3,6)` or `c var 18 moved(3)`, or be \
      a sentence with no digits, brackets or colons"
  | _, ["p", "cnf", variables, clauses] =>
    let (none, some variables, some clauses) :=
        (file.header, readSmallNumber variables, readSmallNumber clauses)
      | throw "expected only one header, of the form `p cnf VARIABLES CLAUSES`"
    return { file with header := some (variables, clauses) }
  | _, words =>
    let some (variables, _) := file.header | throw "expected the header `p cnf VARIABLES CLAUSES`"
    if words.getLast? != some "0" then throw "expected a clause that ends with 0"
    let clause ← words.dropLast.mapM (readLiteral variables)
    return { file with clauses := file.clauses.push clause }

/-- The meaning of each variable of a file. The data sets have from `shortest` to `longest` days.

If a file has lines such as `c var 17 at(3,6)`, only the variables of those lines are position
variables. A file with no names is in windgod's numbering. A file is refused if it is not certain
whether one of its variables is a position variable or an auxiliary variable. -/
def ConstraintsFile.meanings (r : Rules) (shortest longest index : Nat) (file : ConstraintsFile) :
    Except String (Nat → Variable) := do
  let positions := (Array.range' 1 (r.rows * r.columns)).filterMap r.positionAt
  let inWindgodNumbering (x : Nat) : Variable :=
    if x ≤ longest * positions.size then
      .position ((x - 1) / positions.size + 1) (positions.getD ((x - 1) % positions.size) r.start)
    else .auxiliary index x
  if file.names.isEmpty then
    if shortest = longest then return inWindgodNumbering
    throw "the data sets have different lengths, so the file's variable numbers would not mean the \
      same in all of them; name the file's position variables, \
      as in `c var 17 at(3,6)`, or pick one data set with --set"

  let atLines := file.names.toList.filter (·.2 matches .position ..)
  if atLines.isEmpty then throw "the file names variables, but has no line such as `c var 17 at(3,6)`"
  if (HashSet.ofList (atLines.map (·.2))).size < atLines.length then
    throw "two variables have the same name `at(DAY,VILLAGE)`"
  if atLines.all fun (x, meaning) => meaning = inWindgodNumbering x then
    for clause in file.clauses do
      for (x, _) in clause do
        if x ∉ file.names ∧ x ≤ longest * positions.size then
          throw s!"variable {x} needs a name, because it is a position in windgod's numbering"
  return fun x => file.names.getD x (.auxiliary index x)

/-- Reads the text of one constraints file. -/
def readConstraintsFile (r : Rules) (shortest longest index : Nat) (text : String) :
    Except String (List Constraint) := do
  let mut file : ConstraintsFile := {}
  for line in text.split '\n', number in (1...* : Rci Nat) do
    let read := file.readLine r shortest index (line.dropSuffix '\r').copy
    file ← read.mapError (s!"line {number}: " ++ ·)
  if file.header.map (·.2) != some file.clauses.size then
    throw s!"expected a header `p cnf VARIABLES CLAUSES` that declares the file's {file.clauses.size} clauses"
  let meaning ← file.meanings r shortest longest index
  return file.clauses.toList.map fun clause => clause.map fun (x, sign) => (meaning x, sign)

/-- Reads all the constraints that the options give. The same constraints apply to each calendar. -/
def readConstraints (options : Options) (calendars : List Calendar) : IO (List Constraint) := do
  let first :: _ := calendars | return []
  let shortest := (calendars.map (·.days)).foldl min first.days
  let longest := (calendars.map (·.days)).foldl max first.days
  let mut constraints ← ((options.values "--fix").flatMap (·.splitOn ",")).mapM fun word =>
    .ofExcept ((readFix first.toRules shortest word).mapError (s!"--fix {word}: " ++ ·))
  for (path, index) in (options.values "--constraints").zipIdx 1 do
    if [".gz", ".xz", ".wcnf"].any fun (ending : String) => path.toLower.endsWith ending then
      throw (.userError s!"{path}: the file's name suggests compression or WCNF; use plain CNF")
    let read := readConstraintsFile first.toRules shortest longest index (← readText path)
    constraints := constraints ++ (← .ofExcept (read.mapError (s!"{path}: " ++ ·)))
  return constraints
