//! The days that a formula is about, and their position variables.

use std::sync::Arc;

use super::Constraints;
use super::geometry::Geometry;
use crate::cnf::{Lit, Var};
use crate::problem::{Assumption, Calendar, Day, Days, Position, Rules, Village};

/// A run of a calendar's days: all of them, or a block.
///
/// A block's formula leaves out whatever reaches outside the block, so every legal plan for the
/// whole calendar satisfies it.
pub struct Span<'a> {
    pub calendar: &'a Calendar,
    pub days: Days,
    pub geometry: Arc<Geometry>,
    /// Only a whole calendar has any.
    pub constraints: Option<&'a Constraints>,
}

impl<'a> Span<'a> {
    pub fn whole(calendar: &'a Calendar) -> Self {
        Span::new(calendar, calendar.days())
    }

    pub fn new(calendar: &'a Calendar, days: Days) -> Self {
        Span {
            calendar,
            days,
            geometry: Arc::new(Geometry::new(calendar.rules())),
            constraints: None,
        }
    }

    /// Some days of a calendar that has the same rules, without working their tables out again.
    pub fn with_same_rules<'b>(&self, calendar: &'b Calendar, days: Days) -> Span<'b> {
        Span { calendar, days, geometry: self.geometry.clone(), constraints: None }
    }

    pub fn rules(&self) -> &'a Rules {
        self.calendar.rules()
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        self.geometry.positions().iter().copied()
    }

    /// How many position variables there are. Auxiliary variables come after them.
    pub fn position_variables(&self) -> usize {
        self.days.count() * self.geometry.positions().len()
    }

    /// "The cloud is at `position` on `day`."
    #[inline]
    pub fn at(&self, day: Day, position: Position) -> Lit {
        let earlier_days = day.index() - self.days.first.index();
        let index = earlier_days * self.geometry.positions().len() + self.geometry.rank(position);
        Var::from_index(index).is(true)
    }

    pub fn literal(&self, Assumption { day, position, is_there }: Assumption) -> Lit {
        self.at(day, position).var().is(is_there)
    }

    /// The inverse of [`Self::at`]; `None` for an auxiliary variable.
    pub fn day_and_position(&self, var: Var) -> Option<(Day, Position)> {
        let positions = self.geometry.positions();
        let day = Day::from_index(self.days.first.index() + var.index() / positions.len());
        self.days.contains(day).then(|| (day, positions[var.index() % positions.len()]))
    }

    /// A position variable, as the formula of the whole calendar numbers it.
    pub fn in_whole_calendar(&self, var: Var) -> Var {
        Var::from_index(self.days.first.index() * self.geometry.positions().len() + var.index())
    }

    /// One literal for each of `positions` on `day`.
    #[inline]
    pub fn at_any(&self, day: Day, positions: &[Position]) -> impl Iterator<Item = Lit> + Clone {
        positions.iter().map(move |&position| self.at(day, position))
    }

    /// One literal for each way that `village` can get rain during `days`.
    #[inline]
    pub fn rain_on(&self, village: Village, days: Days) -> impl Iterator<Item = Lit> + Clone {
        days.iter().flat_map(move |day| self.at_any(day, self.geometry.covering(village)))
    }

    /// The day before `day`, if the span has it.
    pub fn day_before(&self, day: Day) -> Option<Day> {
        day.back(1).filter(|&before| self.days.contains(before))
    }

    /// The days up to `day` that are one too many to be all dry, if the span has them all.
    pub fn window_ending(&self, day: Day) -> Option<Days> {
        let first = day.back(self.rules().max_dry())?;
        self.days.contains(first).then_some(Days::new(first, day))
    }
}
