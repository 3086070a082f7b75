//! Defines the variables of the counting argument, which `count.rs` proves. Each variable is
//! defined when it is first needed.
//!
//! A *window* is D+1 consecutive days, where D is the dry limit. The S *spaced villages* are so far
//! apart that no position covers two of them. A village's *first rain* is its first rain within the
//! window, and until then the village is *dry*. A day is *idle* if no spaced village gets its first
//! rain on that day.
//!
//! The parameters have the same meaning throughout this file and `count.rs`:
//!
//! - `a` is the first day of the window.
//! - `i` numbers the window's days from 1.
//! - `j` numbers the spaced villages from 1.
//! - `c` is a number of dry villages, and `k` is a number of idle days.
//!
//! Formulas in comments use the names from `encodings/counting.md`, which leave out `a`.

use rustc_hash::FxHashMap;

use super::reasoner::Reasoner;
use crate::cnf::derivation::{DeriveError, Gate, Term};
use crate::problem::{Day, Village};

pub struct Windows<'r, 'a> {
    pub reasoner: &'r mut Reasoner<'a>,
    /// The variables that have been defined so far.
    pub gates: &'r mut FxHashMap<Name, Gate>,
}

/// Identifies a defined variable, so that it is defined only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name {
    Wet { day: Day, j: usize },
    HadRain { a: Day, i: usize, j: usize },
    FirstRain { a: Day, i: usize, j: usize },
    Dry { a: Day, i: usize, j: usize, c: usize },
    IdleDays { a: Day, i: usize, k: usize },
}

/// Returns day i of the window that starts on day a. Day 1 of that window is day a itself.
pub fn day_of(a: Day, i: usize) -> Day {
    Day::from_index(a.index() + i - 1)
}

impl Windows<'_, '_> {
    /// Returns the spaced villages. Village j is at index j−1.
    pub fn villages(&self) -> &[Village] {
        self.reasoner.span.geometry.spaced_villages()
    }

    /// Returns the variable that is true if village j gets rain on `day`.
    pub fn wet(&mut self, day: Day, j: usize) -> Result<Gate, DeriveError> {
        self.once(Name::Wet { day, j }, |windows| {
            let position_vars = windows.reasoner.rain_on(windows.villages()[j - 1], day);
            windows.reasoner.derivation.any_of(&position_vars)
        })
    }

    /// Returns seen(i,j), which is true if village j gets rain on one of the window's first i days.
    pub fn had_rain(&mut self, a: Day, i: usize, j: usize) -> Result<Gate, DeriveError> {
        if i == 0 {
            return Ok(Term::False.into());
        }
        self.once(Name::HadRain { a, i, j }, |windows| {
            let already = windows.had_rain(a, i - 1, j)?.value;
            let today = windows.wet(day_of(a, i), j)?.value;
            windows.reasoner.derivation.or_and(already, today, Term::True)
        })
    }

    /// Returns first(i,j), which is true if one of the villages 1 to j gets its first rain on day
    /// i.
    pub fn first_rain(&mut self, a: Day, i: usize, j: usize) -> Result<Gate, DeriveError> {
        if j == 0 {
            return Ok(Term::False.into());
        }
        self.once(Name::FirstRain { a, i, j }, |windows| {
            let to_an_earlier_one = windows.first_rain(a, i, j - 1)?.value;
            let is_wet = windows.wet(day_of(a, i), j)?.value;
            let was_dry = !windows.had_rain(a, i - 1, j)?.value;
            windows.reasoner.derivation.or_and(to_an_earlier_one, is_wet, was_dry)
        })
    }

    /// Returns dry(i,j,c), which is true if at least c of the villages 1 to j are still dry after
    /// day i.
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
            let is_dry = !windows.had_rain(a, i, j)?.value;
            windows.reasoner.derivation.or_and(without_it, all_but_one, is_dry)
        })
    }

    /// Returns count(i,k), which is true if at least k of the window's first i days are idle.
    pub fn idle_days(&mut self, a: Day, i: usize, k: usize) -> Result<Gate, DeriveError> {
        if k > i {
            return Ok(Term::False.into());
        }
        if k == 0 {
            return Ok(Term::True.into());
        }
        self.once(Name::IdleDays { a, i, k }, |windows| {
            let already = windows.idle_days(a, i - 1, k)?.value;
            let all_but_one = windows.idle_days(a, i - 1, k - 1)?.value;
            let is_idle = !windows.first_rain(a, i, windows.villages().len())?.value;
            windows.reasoner.derivation.or_and(already, all_but_one, is_idle)
        })
    }

    /// Calls `define`, unless the variable has been defined before.
    fn once(
        &mut self,
        name: Name,
        define: impl FnOnce(&mut Self) -> Result<Gate, DeriveError>,
    ) -> Result<Gate, DeriveError> {
        if let Some(&gate) = self.gates.get(&name) {
            return Ok(gate);
        }
        let gate = define(self)?;
        // The reasoner does not need the definitions of dry(i,j,c). No variable of `slack`
        // corresponds to them, and `count.rs` lists them as premises where it uses them.
        if !matches!(name, Name::Dry { .. }) {
            self.reasoner.share(gate.steps());
        }
        self.gates.insert(name, gate);
        Ok(gate)
    }
}
