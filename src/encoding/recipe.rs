//! An encoding with its at-most-one: all that decides which clauses a calendar becomes.

use std::fmt;

use super::{Cnf, Encoding, Family, Span, Topic, Variable};
use crate::cnf::{AtMostOne, Formula, Sink, Size, Timed};
use crate::limits::{LimitReached, Limits, MAX_LITERALS};
use crate::problem::Rules;

/// How many times too low an estimate of the literals may be. It leaves room for auxiliary
/// variables.
const MARGIN_OF_THE_ESTIMATE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub encoding: Encoding,
    pub amo: AtMostOne,
}

impl Recipe {
    /// Certificates are written in it, so its clauses must never change.
    pub const DIRECT: Recipe = Recipe { encoding: Encoding::Direct, amo: AtMostOne::Pairwise };

    /// With no `amo` given, the encoding picks the one that suits the rules.
    pub fn new(encoding: Encoding, amo: Option<AtMostOne>, rules: &Rules) -> Recipe {
        Recipe {
            encoding,
            amo: amo.unwrap_or_else(|| encoding.default_amo(rules.positions().count())),
        }
    }

    /// Sends the span's clauses to `sink`, and returns how many variables they have.
    pub fn write<S: Sink<Topic, Variable>>(
        self,
        span: &Span,
        sink: &mut S,
    ) -> Result<usize, S::Error> {
        let first_topic = Family::Start.on(span.days.first);
        Cnf::write(sink, first_topic, span.position_variables(), |cnf| {
            span.constraints.map_or(Ok(()), |it| it.write_variables(cnf))?;
            self.encoding.write(span, self.amo, cnf)?;
            span.constraints.map_or(Ok(()), |it| it.write_clauses(cnf))
        })
    }

    /// Counts the formula without holding it.
    pub fn size(self, span: &Span, limits: Limits) -> Result<Size, LimitReached> {
        let mut size = Size::default();
        size.variables = self.write(span, &mut Timed::new(&mut size, limits))?;
        Ok(size)
    }

    /// Refuses a formula past the limit, before any memory is taken for it.
    pub fn check_size(self, span: &Span, limits: Limits) -> Result<(), LimitReached> {
        // To count takes as long as to write, so it is spared where the formula is plainly small.
        // A position variable is paired with each position, and is in each window of each village.
        let window = span.window_ending(span.days.last).map_or(1, |window| window.count());
        let uses = span.geometry.positions().len() + span.rules().village_count() * window;
        let estimate = span.position_variables().saturating_mul(uses);
        if estimate < MAX_LITERALS / MARGIN_OF_THE_ESTIMATE {
            return Ok(());
        }
        self.size(span, limits).map(drop)
    }

    pub fn formula(self, span: &Span, limits: Limits) -> Result<Formula, LimitReached> {
        self.check_size(span, limits)?;
        let mut formula = Formula::default();
        self.write(span, &mut Timed::new(&mut formula, limits))?;
        Ok(formula)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at-most-one {}", self.encoding, self.amo)
    }
}
