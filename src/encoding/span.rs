//! The days that a formula covers, and their *position variables*. The position variable at(d,p)
//! means that the cloud is at position p on day d.

use std::sync::Arc;

use super::Constraints;
use super::geometry::Geometry;
use crate::cnf::{Lit, Var};
use crate::problem::{Assumption, Calendar, Day, Days, Position, Rules, Village};

/// The consecutive days of a calendar that one formula covers: either the whole calendar, or a part
/// of it, which is called a *block*.
///
/// A block's formula omits every condition that involves a day outside the block. So every legal
/// plan for the whole calendar also satisfies the block's formula.
pub struct Span<'a> {
    pub calendar: &'a Calendar,
    pub days: Days,
    pub geometry: Arc<Geometry>,
    /// The user's extra clauses, with their variables numbered for this span. For a block,
    /// [`Span::constraints_within`] selects and renumbers those clauses.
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

    /// Returns a span for `days` of `calendar`, which must have the same rules as this span. The
    /// new span shares this span's [`Geometry`], so that those tables are not computed again.
    pub fn with_same_rules<'b>(&self, calendar: &'b Calendar, days: Days) -> Span<'b> {
        Span { calendar, days, geometry: self.geometry.clone(), constraints: None }
    }

    pub fn rules(&self) -> &'a Rules {
        self.calendar.rules()
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        self.geometry.positions().iter().copied()
    }

    /// Returns the number of position variables. Auxiliary variables are numbered after them.
    pub fn position_variables(&self) -> usize {
        self.days.count() * self.geometry.positions().len()
    }

    /// Returns the literal at(day, position), which means "the cloud is at `position` on `day`".
    /// The variables are numbered day by day, starting with the span's first day.
    #[inline]
    pub fn at(&self, day: Day, position: Position) -> Lit {
        let earlier_days = day.index() - self.days.first.index();
        let index = earlier_days * self.geometry.positions().len() + self.geometry.rank(position);
        Var::from_index(index).is(true)
    }

    /// Returns the literal that is true exactly when the assumption holds.
    pub fn literal(&self, Assumption { day, position, is_there }: Assumption) -> Lit {
        self.at(day, position).var().is(is_there)
    }

    /// Returns the day and the position of a position variable, so it is the inverse of
    /// [`Self::at`]. Returns `None` for an auxiliary variable.
    pub fn day_and_position(&self, var: Var) -> Option<(Day, Position)> {
        let positions = self.geometry.positions();
        let day = Day::from_index(self.days.first.index() + var.index() / positions.len());
        self.days.contains(day).then(|| (day, positions[var.index() % positions.len()]))
    }

    /// Converts a position variable from this span's numbering to the whole calendar's numbering.
    pub fn in_whole_calendar(&self, var: Var) -> Var {
        Var::from_index(self.days.first.index() * self.geometry.positions().len() + var.index())
    }

    /// Returns at(day, p) for each p in `positions`. As a clause, these literals say that the cloud
    /// is at one of those positions.
    #[inline]
    pub fn at_any(&self, day: Day, positions: &[Position]) -> impl Iterator<Item = Lit> + Clone {
        positions.iter().map(move |&position| self.at(day, position))
    }

    /// Returns at(d,p) for each d in `days` and each position p that covers `village`. As a clause,
    /// these literals say that the village gets rain on at least one of those days.
    #[inline]
    pub fn rain_on(&self, village: Village, days: Days) -> impl Iterator<Item = Lit> + Clone {
        days.iter().flat_map(move |day| self.at_any(day, self.geometry.covering(village)))
    }

    /// Returns the day before `day`, or `None` if that day is outside the span.
    pub fn day_before(&self, day: Day) -> Option<Day> {
        day.back(1).filter(|&before| self.days.contains(before))
    }

    /// Returns the *window* that ends on `day`: a run of `max_dry + 1` days. A village may not be
    /// dry for that long, so every village must get rain in every window. Returns `None` if the
    /// window would start before the span.
    pub fn window_ending(&self, day: Day) -> Option<Days> {
        let first = day.back(self.rules().max_dry())?;
        self.days.contains(first).then_some(Days::new(first, day))
    }
}
