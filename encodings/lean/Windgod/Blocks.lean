import Windgod.Problem

/-!
Proves two facts about plans, on which windgod relies when it solves a long calendar in blocks. A
block is a range of consecutive days; see `docs/blocks.md`. The facts say nothing about the clauses
of a block, or about the code that chooses the blocks.

A block has only the rules that mention no day outside it. Fact 1 is that a legal plan obeys the
rules of every block, so a block with no plan shows that the calendar has no plan. Fact 2 is that a
plan for a block can extend a legal plan for the earlier days, if the two plans agree on enough
days. The reason is that each rule mentions only a few consecutive days: two for a move, and
`maxDry + 1` for rain. If the block overlaps the earlier days far enough, then each rule mentions
only earlier days, or only days of the block.
-/

namespace Calendar
variable {c : Calendar} {plan block : Plan} {first last planned : Nat}

/-- The plan obeys those rules of day `d` that mention no day before `first`. -/
structure LegalFrom (c : Calendar) (first : Nat) (plan : Plan) (d : Nat) : Prop where
  /-- The cloud is on the grid. -/
  fits : c.Fits (plan d)
  /-- The rule for the start applies only if the block contains day 1. -/
  start : d = 1 → plan d = c.start
  /-- The rule for moves applies to each day of the block except the first. -/
  move : first < d → c.CanMove (plan (d - 1)) (plan d)
  /-- The cloud rains on no festival. -/
  festivals : ∀ v, c.IsVillage v → c.festival d v → ¬ c.RainsOn (plan d) v
  /-- The rule for rain applies only if all `maxDry + 1` days of its window are in the block. -/
  rain : first + c.maxDry ≤ d → ∀ v, c.IsVillage v → ∃ k ≤ c.maxDry, c.RainsOn (plan (d - k)) v

/-- The plan obeys the rules of the block of days from `first` to `last`. -/
def LegalInBlock (c : Calendar) (first last : Nat) (plan : Plan) : Prop :=
  ∀ d, first ≤ d → d ≤ last → c.LegalFrom first plan d

/-- The plan is legal on days 1 to `last`. If `last` is the calendar's last day, this is the same as
`Legal`. -/
def LegalUntil (c : Calendar) (last : Nat) (plan : Plan) : Prop :=
  ∀ d, 1 ≤ d → d ≤ last → c.LegalOn plan d

/-- **Fact 1**: a legal plan obeys the rules of every block, because each rule of a block is a rule
of the calendar. -/
theorem legal_in_every_block (legal : c.Legal plan) (early : 1 ≤ first) (late : last ≤ c.days) :
    c.LegalInBlock first last plan := fun d _ _ =>
  have today := legal d (by omega) (by omega)
  { today with move := fun _ => today.move (by omega), rain := fun _ => today.rain (by omega) }

/-- The number of days on which a block must overlap the days that are already planned. A calendar
of at most `maxDry` days has no rule for rain, so an overlap of one day is enough. That day gives
the position from which the cloud makes its next move. -/
def lookback (c : Calendar) : Nat := if c.maxDry < c.days then max c.maxDry 1 else 1

/-- The plan that equals `plan` on the first `planned` days, and equals `block` on the later
days. -/
def followedBy (plan : Plan) (planned : Nat) (block : Plan) : Plan :=
  fun d => if d ≤ planned then plan d else block d

/-- The rules of day `d` mention only that day, the day before, and the window that ends on day `d`.
So if `other` agrees with `plan` on those days, and `plan` is legal on day `d`, then `other` is
too. -/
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

/-- **Fact 2**: a legal plan for the first days, followed by a block's plan that agrees with it on
enough days, is legal up to the end of the block. -/
theorem legal_followed_by_block (legal : c.LegalUntil planned plan)
    (inBlock : c.LegalInBlock first last block) (late : last ≤ c.days)
    (agree : ∀ d, first ≤ d → d ≤ planned → block d = plan d)
    (enough : first = 1 ∨ first + c.lookback ≤ planned + 1) :
    c.LegalUntil last (followedBy plan planned block) := by
  intro d early upToLast
  by_cases isOld : d ≤ planned
  · -- Day `d` was already planned, so its rules hold because `plan` is legal.
    have same : ∀ e ≤ d, followedBy plan planned block e = plan e := fun e _ => if_pos (by omega)
    exact (legal d early isOld).of_agreement (same _ (by omega)) (fun _ => same _ (by omega))
      fun _ _ _ => same _ (by omega)
  · -- Day `d` is new. Its move and its window lie inside the block, so its rules hold because
    -- `block` obeys the block's rules.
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
