import Windgod.Checker

/-! The build fails if a theorem depends on more than Lean's three standard axioms. -/

/-- info: 'Calendar.direct_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Calendar.direct_sound

/-- info: 'Calendar.direct_complete' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Calendar.direct_complete

/-- info: 'Calendar.direct_exact' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Calendar.direct_exact

/-- info: 'Calendar.verify_right' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Calendar.verify_right
