import Windgod.Problem

/-!
The two facts that let windgod solve a block of days at a time. They are about plans, not clauses.

A block has only the rules that lie wholly inside it. No rule looks back further than a window or a
move. So if a block shares that many days with a legal plan, each rule is the plan's or the block's.
-/

namespace Calendar
variable {c : Calendar} {plan block : Plan} {first last planned : Nat}

/-- The plan keeps those rules of day `d` that mention no day before `first`. -/
structure LegalFrom (c : Calendar) (first : Nat) (plan : Plan) (d : Nat) : Prop where
  /-- The cloud is on the grid. -/
  fits : c.Fits (plan d)
  /-- Only a block that has day 1 has the start. -/
  start : d = 1 → plan d = c.start
  /-- The block's first day has no move. -/
  move : first < d → c.CanMove (plan (d - 1)) (plan d)
  /-- No festival gets wet. -/
  festivals : ∀ v, c.IsVillage v → c.festival d v → ¬ c.RainsOn (plan d) v
  /-- Only whole windows count. -/
  rain : first + c.maxDry ≤ d → ∀ v, c.IsVillage v → ∃ k ≤ c.maxDry, c.RainsOn (plan (d - k)) v

/-- The plan keeps the rules of the block of days from `first` to `last`. -/
def LegalInBlock (c : Calendar) (first last : Nat) (plan : Plan) : Prop :=
  ∀ d, first ≤ d → d ≤ last → c.LegalFrom first plan d

/-- The plan is legal for days 1 to `last`. For the calendar's last day, this is `Legal`. -/
def LegalUntil (c : Calendar) (last : Nat) (plan : Plan) : Prop :=
  ∀ d, 1 ≤ d → d ≤ last → c.LegalOn plan d

/-- **Fact 1**: a legal plan keeps the rules of every block, since each is one of the calendar's. -/
theorem legal_in_every_block (legal : c.Legal plan) (early : 1 ≤ first) (late : last ≤ c.days) :
    c.LegalInBlock first last plan := fun d _ _ =>
  have today := legal d (by omega) (by omega)
  { today with move := fun _ => today.move (by omega), rain := fun _ => today.rain (by omega) }

/-- How many days a block must share with the plan before it. A calendar with no window has only
moves to look back for. -/
def lookback (c : Calendar) : Nat := if c.maxDry < c.days then max c.maxDry 1 else 1

/-- `plan` for the first `planned` days, and then `block`. -/
def followedBy (plan : Plan) (planned : Nat) (block : Plan) : Plan :=
  fun d => if d ≤ planned then plan d else block d

/-- A day's rules are about that day, the day before and its window. So of two plans that agree on
those days, if one keeps the rules, the other does too. -/
theorem LegalOn.of_agreement {other : Plan} {d : Nat} (legal : c.LegalOn plan d)
    (today : other d = plan d) (yesterday : 1 < d → other (d - 1) = plan (d - 1))
    (window : c.maxDry < d → ∀ k ≤ c.maxDry, other (d - k) = plan (d - k)) :
    c.LegalOn other d where
  fits := today ▸ legal.fits
  start := today ▸ legal.start
  move later := today ▸ yesterday later ▸ legal.move later
  festivals := today ▸ legal.festivals
  rain whole v village :=
    have ⟨k, inWindow, wet⟩ := legal.rain whole v village
    ⟨k, inWindow, window whole k inWindow ▸ wet⟩

/-- **Fact 2**: a legal plan, followed by a block that agrees with it on enough days, is legal. -/
theorem legal_followed_by_block (legal : c.LegalUntil planned plan)
    (inBlock : c.LegalInBlock first last block) (late : last ≤ c.days)
    (agree : ∀ d, first ≤ d → d ≤ planned → block d = plan d)
    (enough : first = 1 ∨ first + c.lookback ≤ planned + 1) :
    c.LegalUntil last (followedBy plan planned block) := by
  intro d early upToLast
  by_cases isOld : d ≤ planned
  · -- The rules of a planned day hold by the plan.
    have same : ∀ e ≤ d, followedBy plan planned block e = plan e := fun e _ => if_pos (by omega)
    exact (legal d early isOld).of_agreement (same _ (by omega)) (fun _ => same _ (by omega))
      fun _ _ _ => same _ (by omega)
  · -- The move and the window of a later day lie inside the block, so they hold by the block.
    have hasMove : 1 < d → first < d := by grind [lookback]
    have hasWindow : c.maxDry < d → first + c.maxDry ≤ d := by grind [lookback]
    have hasDay : first ≤ d := by grind [lookback]
    have same : ∀ e, first ≤ e → followedBy plan planned block e = block e := by grind [followedBy]
    have today := inBlock d hasDay upToLast
    have byBlock : c.LegalOn block d :=
      { today with move := today.move ∘ hasMove, rain := today.rain ∘ hasWindow }
    exact byBlock.of_agreement (same _ hasDay) (fun _ => same _ (by omega))
      fun _ _ _ => same _ (by omega)

end Calendar
