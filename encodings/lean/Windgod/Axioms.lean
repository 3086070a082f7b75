import Lean.Elab.Command
import Lean.Util.CollectAxioms
import Windgod.Blocks
import Windgod.Checker
import Windgod.SameModels

/-!
Makes the build fail if one of the main theorems depends on an axiom other than Lean's three
standard axioms. An unfinished proof also makes the build fail, because `sorry`, which is Lean's
placeholder for a missing proof, counts as an axiom.
-/

open Calendar in
run_cmd do
  for name in [``direct_sound, ``direct_complete, ``direct_exact, ``tight_same_models, ``tight_exact,
      ``legal_in_every_block, ``legal_followed_by_block, ``verify_right,
      ``verify_right_under_constraints] do
    for used in ← Lean.collectAxioms name do
      unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
        throwError "{name} depends on the axiom {used}"
