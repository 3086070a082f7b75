import Windgod.Problem

/-!
Reads the command line and the calendar file. No theorem covers this code, so it is trusted: a
mistake here could make the checker give a verdict about the wrong calendar.
-/

/-- The options on the command line, each with its value, in the order in which they are given. -/
abbrev Options := List (String × String)

/-- All the values that an option is given. -/
def Options.values (options : Options) (name : String) : List String :=
  (options.filter (·.1 = name)).map (·.2)

/-- The default values of the rule options, which are the rules of the original contest problem. -/
def defaultOptions : Options :=
  [("--grid", "4x4"), ("--cloud", "2x2"), ("--max-step", "2"), ("--max-dry", "6")]

/-- The options that may be given several times. -/
def repeatable : List String := ["--constraints", "--fix"]

/-- Splits the arguments into paths, and options with their values. -/
def splitArguments : List String → Except String (List String × Options)
  | [] => .ok ([], [])
  | word :: rest => do
    if !word.startsWith "--" then return (← splitArguments rest).map (word :: ·) id
    if word ∉ ["--start", "--set"] ++ defaultOptions.map (·.1) ++ repeatable then
      throw s!"unknown option {word}"
    match rest with
    | [] => throw s!"{word} needs a value"
    | value :: rest =>
      let (paths, options) ← splitArguments rest
      if word ∉ repeatable ∧ (options.lookup word).isSome then throw s!"{word} is given twice"
      return (paths, (word, value) :: options)

/-- Splits an argument such as `--set=2` into the option and its value, at the first `=`. -/
def splitAtEquals (word : String) : List String :=
  match word.startsWith "--", word.splitOn "=" with
  | true, name :: part :: parts => [name, "=".intercalate (part :: parts)]
  | _, _ => [word]

/-- Reads a number that consists only of digits. `String.toNat?` alone would also accept `0_6`. -/
def readNumber (word : String) : Option Nat := if word.all Char.isDigit then word.toNat? else none

/-- Reads the rules from the options. An option that is not given has its default value. -/
def readRules (options : Options) : Except String Rules := do
  let value (name : String) := ((options ++ defaultOptions).lookup name).getD ""
  let number (name : String) : Except String Nat :=
    (readNumber (value name)).elim (throw s!"{name}: expected a whole number") pure
  let size (name : String) : Except String (Nat × Nat) :=
    match ((value name).splitOn "x").map readNumber with
    | [some down, some across] => pure (down, across)
    | _ => throw s!"{name}: expected two numbers with an x between them, such as 4x4"

  let (rows, columns) ← size "--grid"
  let (height, width) ← size "--cloud"
  if rows > 16 || columns > 16 then throw "--grid: a side may have at most 16 squares"
  if height = 0 || width = 0 || height > rows || width > columns then
    throw "--cloud: the cloud must be at least 1x1, and no larger than the grid"
  let start : Square ←
    if (options.lookup "--start").isNone then pure ⟨(rows - height) / 2, (columns - width) / 2⟩
    else match ← number "--start" with
      | 0 => throw "--start: villages are numbered from 1"
      | index + 1 => pure ⟨index / columns, index % columns⟩
  let maxStep ← number "--max-step"
  let maxDry ← number "--max-dry"
  let rules : Rules := { rows, columns, height, width, maxStep, maxDry, start }
  if rules.Fits start then pure rules else throw "--start: the cloud does not fit in the grid at that position"

/-- Reads a calendar file, which consists of numbers separated by white space, after an optional
byte-order mark. A data set is its number of days, followed by a flag for each day and village. The
flag is 1 if the village holds a festival on that day. The file ends with 0 as a number of days. -/
def readCalendars (rules : Rules) (text : String) : Except String (Array Calendar) := do
  let mut calendars := #[]
  -- `days` and `flags` belong to the data set that is being read. Between data sets, `days` is 0.
  let mut days := 0
  let mut flags := ByteArray.empty
  let mut hasEnded := false
  let villages := rules.rows * rules.columns
  for line in (text.dropPrefix '\uFEFF').split '\n', number in (1...* : Std.Rci Nat) do
    for word in ((line.split Char.isWhitespace).filter (!·.isEmpty)).toStringList do
      if hasEnded then throw s!"line {number}: there is text after the closing 0"
      if days = 0 then
        let some count := readNumber word | throw s!"line {number}: expected a number of days"
        days := count
        hasEnded := count = 0
        continue
      if word != "0" && word != "1" then throw s!"line {number}: expected a flag, 0 or 1"
      flags := flags.push (if word = "1" then 1 else 0)
      if flags.size = days * villages then
        let all := flags
        let festival (d : Nat) (v : Square) :=
          all[(d - 1) * villages + v.row * rules.columns + v.column]? == some 1
        calendars := calendars.push { rules with days, festival }
        days := 0
        flags := .empty
  if hasEnded then return calendars else throw "the file ends before its closing 0"

/-- Pairs each calendar with its number, from 1. If `--set` has a value, returns only the calendar
with that number. -/
def select (calendars : Array Calendar) : Option String → Except String (Array (Calendar × Nat))
  | none => .ok (calendars.zipIdx 1)
  | some word =>
    match (calendars.zipIdx 1).find? (some ·.2 == readNumber word) with
    | some found => .ok #[found]
    | none => .error s!"--set: expected a data set from 1 to {calendars.size}"

/-- Reads a file, or standard input if the path is `-`. -/
def readText (path : String) : IO String := do
  if path = "-" then return ← (← IO.getStdin).readToEnd
  unless ← System.FilePath.pathExists path do throw (.userError s!"there is no file {path}")
  IO.FS.readFile path

/-- Reads the calendars from the first path among the arguments. Then runs `command` with those
calendars, the other arguments and the options. Any error counts as bad input, with exit code 2. -/
def withCalendars (arguments : List String) (usage : String)
    (command : Array (Calendar × Nat) → List String → Options → IO UInt32) : IO UInt32 := do
  try
    let (file :: paths, options) ← .ofExcept (splitArguments (arguments.flatMap splitAtEquals))
      | throw (.userError usage)
    let rules ← .ofExcept (readRules options)
    let calendars ← .ofExcept ((readCalendars rules (← readText file)).mapError (s!"{file}: " ++ ·))
    command (← .ofExcept (select calendars (options.lookup "--set"))) paths options
  catch error =>
    IO.eprintln s!"error: {error}"
    return 2
