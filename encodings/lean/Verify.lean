import Windgod.Checker
import Windgod.ConstraintsInput

/-!
`lake exe verify FILE DIR` checks the certificates that `windgod prove` has written to the folder
`DIR`, for the calendars in `FILE`.
-/

/-- Reads the certificate of data set `number`: the `.plan` file if it exists, and otherwise the
`.cnf` and `.lrat` files. -/
def readCertificate (folder : System.FilePath) (number : Nat) : IO Certificate := do
  let digits := toString number
  let path (extension : String) :=
    folder / s!"set-{"".pushn '0' (3 - digits.length)}{digits}.{extension}"
  if ← (path "plan").pathExists then return .plan (← IO.FS.readFile (path "plan"))
  for needed in [path "cnf", path "lrat"] do
    unless ← needed.pathExists do
      throw (.userError s!"its certificate is missing: there is no {path "plan"}, and no {needed}")
  return .refutation (← IO.FS.readFile (path "cnf")) (← IO.FS.readFile (path "lrat"))

/-- Prints a line for each data set: 1 if it is feasible, 0 if it is infeasible, and `?` if its
certificate is rejected. -/
def main (arguments : List String) : IO UInt32 :=
  let usage := "usage: verify FILE DIR [--set K] [--grid RxC] [--cloud HxW] [--max-step K] \
    [--max-dry D] [--start VILLAGE] [--constraints PATH]... [--fix DAY:[!]VILLAGE,...]..."
  withCalendars arguments usage fun calendars paths options => do
    let [folder] := paths | throw (.userError usage)
    unless ← System.FilePath.isDir folder do throw (.userError s!"{folder} is not a folder")
    let constraints ← readConstraints options (calendars.toList.map (·.1))
    let mut exitCode := 0
    for (calendar, number) in calendars do
      let certificate ← (readCertificate folder number).toBaseIO
      match certificate.mapError toString >>= calendar.verify constraints with
      | .ok isFeasible => IO.println (if isFeasible then "1" else "0")
      | .error cause =>
        IO.eprintln s!"error: data set {number}: {cause}"
        IO.println "?"
        exitCode := 1
    return exitCode
