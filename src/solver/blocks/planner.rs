//! The default path: builds a plan block by block, in time linear in the days.
//! `encodings/blocks.md` proves that its answers are those of the whole formula.

use super::block::BlockSolver;
use crate::encoding::{ModelError, Recipe, Span};
use crate::problem::{Calendar, Day, Days, Plan, Position};
use crate::solver::{Deadline, SolveError, Verdict};

/// How a block's days are shared out.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// The last days of the plan so far that are planned again. They were chosen with no view of
    /// what follows, so they often lead nowhere.
    pub redo: usize,
    /// The new days.
    pub advance: usize,
}

impl Stride {
    /// Measured best under the contest's rules, and scaled with the window for others.
    fn for_spell(max_dry: usize) -> Stride {
        Stride { redo: max_dry.min(64), advance: (5 * max_dry).clamp(24, 256) }
    }
}

/// A legal plan for the first days of a calendar, and the means to lengthen it.
pub struct Planner {
    plan: Vec<Position>,
    /// How many pinned days tell a block all that matters of the past: position and dry spells.
    memory: usize,
    stride: Stride,
    blocks: BlockSolver,
}

impl Planner {
    pub fn new(calendar: &Calendar, recipe: Recipe, deadline: Deadline) -> Planner {
        Planner::with_stride(calendar, recipe, deadline, Stride::for_spell(memory(calendar)))
    }

    pub fn with_stride(
        calendar: &Calendar,
        recipe: Recipe,
        deadline: Deadline,
        stride: Stride,
    ) -> Planner {
        let memory = memory(calendar);
        let blocks = BlockSolver::new(recipe, deadline, memory + stride.redo + stride.advance);
        Planner { plan: Vec::new(), memory, stride, blocks }
    }

    /// Takes over the solver of a planner with the same rules, recipe and deadline. That saves
    /// loading its clauses, but which plan is found then depends on what it has solved before.
    pub fn inherit(&mut self, earlier: Planner) {
        self.blocks.inherit(earlier.blocks);
    }

    /// Decides the whole calendar. `progress` hears how many days are planned.
    pub fn decide(
        &mut self,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Verdict, SolveError> {
        while self.plan.len() < calendar.day_count() {
            if self.advance(calendar, calendar.days().last)?.is_err() {
                return Ok(Verdict::Infeasible);
            }
            progress(self.plan.len());
        }
        self.finish(calendar).map(Verdict::Feasible)
    }

    /// The first day that no plan reaches. This plan then ends on the day before.
    pub fn first_impossible_day(&mut self, calendar: &Calendar) -> Result<Option<Day>, SolveError> {
        let Err(mut impossible) = self.reach(calendar, calendar.days().last)? else {
            return Ok(None);
        };
        while self.plan.len() < impossible.by.index() {
            let halfway = Day::from_index(self.plan.len().midpoint(impossible.by.index()));
            impossible = self.reach(calendar, halfway)?.err().unwrap_or(impossible);
        }
        Ok(Some(impossible.by))
    }

    /// The plan, which must by now reach the calendar's last day, once the plan checker has passed it.
    pub fn finish(&mut self, calendar: &Calendar) -> Result<Plan, SolveError> {
        let plan = Plan::new(std::mem::take(&mut self.plan));
        plan.check(calendar).map_err(ModelError::from)?;
        Ok(plan)
    }

    /// Plans on up to `goal`. If no plan gets there, this one stays as far as it came.
    pub fn reach(
        &mut self,
        calendar: &Calendar,
        goal: Day,
    ) -> Result<Result<(), Impossible>, SolveError> {
        while self.plan.len() < goal.number() {
            if let Err(impossible) = self.advance(calendar, goal)? {
                return Ok(Err(impossible));
            }
        }
        Ok(Ok(()))
    }

    /// Whether some plan for `calendar` goes one day beyond this one, which must be legal for it.
    pub fn can_go_on(&mut self, calendar: &Calendar) -> Result<bool, SolveError> {
        Ok(self.next_block(calendar, Day::from_index(self.plan.len()))?.is_ok())
    }

    fn advance(
        &mut self,
        calendar: &Calendar,
        goal: Day,
    ) -> Result<Result<(), Impossible>, SolveError> {
        Ok(self.next_block(calendar, goal)?.map(|(first, positions)| {
            self.plan.truncate(first.index());
            self.plan.extend(positions);
        }))
    }

    /// A block that joins the plan and ends beyond it, though not beyond `goal`.
    fn next_block(
        &mut self,
        calendar: &Calendar,
        goal: Day,
    ) -> Result<Result<(Day, Vec<Position>), Impossible>, SolveError> {
        let Stride { mut redo, advance } = self.stride;
        let usual = redo + advance;
        loop {
            let kept = self.plan.len().saturating_sub(redo);
            let length = self.memory + usual.max(2 * redo);
            let end = (kept.saturating_sub(self.memory) + length).min(goal.number());
            let days =
                Days::new(Day::from_index(end.saturating_sub(length)), Day::from_index(end - 1));
            let span = Span::new(calendar, days);

            let pinned = &self.plan[days.first.index()..kept];
            if let Some(positions) = self.blocks.solve(&span, pinned)? {
                return Ok(Ok((days.first, positions)));
            }
            // With nothing pinned the block is a part of the whole formula, so its 0 is the whole's.
            if pinned.is_empty() || self.blocks.solve(&span, &[])?.is_none() {
                return Ok(Err(Impossible { by: days.last }));
            }
            redo = (2 * redo).max(1);
        }
    }
}

/// No plan reaches this day.
pub struct Impossible {
    pub by: Day,
}

fn memory(calendar: &Calendar) -> usize {
    let max_dry = calendar.rules().max_dry();
    if max_dry < calendar.day_count() { max_dry.max(1) } else { 1 }
}
