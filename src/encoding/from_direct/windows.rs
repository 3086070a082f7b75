//! The variables in which the count is stated, each defined when it is first asked for.
//!
//! They are about the window from day a, after its first i days, and about the first j spaced
//! villages.

use rustc_hash::FxHashMap;

use super::reasoner::Reasoner;
use crate::cnf::derivation::{DeriveError, Gate, Term};
use crate::problem::{Day, Village};

pub struct Windows<'r, 'a> {
    pub reasoner: &'r mut Reasoner<'a>,
    /// Those that are defined so far.
    pub gates: &'r mut FxHashMap<Name, Gate>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name {
    Wet { day: Day, j: usize },
    Seen { a: Day, i: usize, j: usize },
    First { a: Day, i: usize, j: usize },
    Dry { a: Day, i: usize, j: usize, c: usize },
    Idle { a: Day, i: usize, k: usize },
}

/// Day i of the window from day a.
pub fn day_of(a: Day, i: usize) -> Day {
    Day::from_index(a.index() + i - 1)
}

impl Windows<'_, '_> {
    /// The spaced villages. Village j is the j-th, from 1.
    pub fn villages(&self) -> &[Village] {
        self.reasoner.span.geometry.spaced_villages()
    }

    /// Village j gets rain on the day.
    pub fn wet(&mut self, day: Day, j: usize) -> Result<Gate, DeriveError> {
        self.once(Name::Wet { day, j }, |windows| {
            let position_vars = windows.reasoner.rain_on(windows.villages()[j - 1], day);
            windows.reasoner.derivation.any_of(&position_vars)
        })
    }

    /// Village j has had rain.
    pub fn seen(&mut self, a: Day, i: usize, j: usize) -> Result<Gate, DeriveError> {
        if i == 0 {
            return Ok(Term::False.into());
        }
        self.once(Name::Seen { a, i, j }, |windows| {
            let already = windows.seen(a, i - 1, j)?.value;
            let today = windows.wet(day_of(a, i), j)?.value;
            windows.reasoner.derivation.or_and(already, today, Term::True)
        })
    }

    /// Day i brings the first rain to one of the j villages.
    pub fn first(&mut self, a: Day, i: usize, j: usize) -> Result<Gate, DeriveError> {
        if j == 0 {
            return Ok(Term::False.into());
        }
        self.once(Name::First { a, i, j }, |windows| {
            let to_an_earlier_one = windows.first(a, i, j - 1)?.value;
            let is_wet = windows.wet(day_of(a, i), j)?.value;
            let was_dry = !windows.seen(a, i - 1, j)?.value;
            windows.reasoner.derivation.or_and(to_an_earlier_one, is_wet, was_dry)
        })
    }

    /// At least c of the j villages are still dry.
    pub fn dry(&mut self, a: Day, i: usize, j: usize, c: usize) -> Result<Gate, DeriveError> {
        if c > j {
            return Ok(Term::False.into());
        }
        if c == 0 || i == 0 {
            return Ok(Term::True.into());
        }
        self.once(Name::Dry { a, i, j, c }, |windows| {
            let without_it = windows.dry(a, i, j - 1, c)?.value;
            let all_but_one = windows.dry(a, i, j - 1, c - 1)?.value;
            let is_dry = !windows.seen(a, i, j)?.value;
            windows.reasoner.derivation.or_and(without_it, all_but_one, is_dry)
        })
    }

    /// At least k of the i days were idle.
    pub fn idle_days(&mut self, a: Day, i: usize, k: usize) -> Result<Gate, DeriveError> {
        if k > i {
            return Ok(Term::False.into());
        }
        if k == 0 {
            return Ok(Term::True.into());
        }
        self.once(Name::Idle { a, i, k }, |windows| {
            let already = windows.idle_days(a, i - 1, k)?.value;
            let all_but_one = windows.idle_days(a, i - 1, k - 1)?.value;
            let is_idle = !windows.first(a, i, windows.villages().len())?.value;
            windows.reasoner.derivation.or_and(already, all_but_one, is_idle)
        })
    }

    fn once(
        &mut self,
        name: Name,
        define: impl FnOnce(&mut Self) -> Result<Gate, DeriveError>,
    ) -> Result<Gate, DeriveError> {
        if let Some(&gate) = self.gates.get(&name) {
            return Ok(gate);
        }
        let gate = define(self)?;
        // No auxiliary variable of `slack` is a `dry`, so no search needs those.
        if !matches!(name, Name::Dry { .. }) {
            self.reasoner.share(gate.steps());
        }
        self.gates.insert(name, gate);
        Ok(gate)
    }
}
