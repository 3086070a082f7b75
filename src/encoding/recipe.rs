//! Defines [`Recipe`], through which the rest of windgod writes, measures or stores a formula.

use std::fmt;

use super::{Cnf, Encoding, Family, Span, Topic, Variable};
use crate::cnf::{AtMostOne, Formula, Sink, Size, Timed};
use crate::limits::{LimitReached, Limits, MAX_LITERALS};
use crate::problem::Rules;

/// The safety factor for the estimate in [`Recipe::check_size`]. The estimate ignores auxiliary
/// variables, so the real number of literals is assumed to be up to this many times higher.
const MARGIN_OF_THE_ESTIMATE: usize = 10;

/// An encoding together with an at-most-one method. These two choices determine exactly which
/// clauses are written for a calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub encoding: Encoding,
    pub amo: AtMostOne,
}

impl Recipe {
    /// The recipe that certificates use: a certificate for an infeasible calendar proves that
    /// clauses of this recipe are unsatisfiable. Its clauses must never change, or stored
    /// certificates would become invalid.
    pub const DIRECT: Recipe = Recipe { encoding: Encoding::Direct, amo: AtMostOne::Pairwise };

    /// Makes a recipe. If `amo` is `None`, the encoding chooses the at-most-one method that suits
    /// the rules.
    pub fn new(encoding: Encoding, amo: Option<AtMostOne>, rules: &Rules) -> Recipe {
        Recipe {
            encoding,
            amo: amo.unwrap_or_else(|| encoding.default_amo(rules.positions().count())),
        }
    }

    /// Sends the span's clauses to `sink`, and returns the number of variables in the formula.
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

    /// Counts the formula's variables, clauses and literals, without storing the formula.
    pub fn size(self, span: &Span, limits: Limits) -> Result<Size, LimitReached> {
        let mut size = Size::default();
        size.variables = self.write(span, &mut Timed::new(&mut size, limits))?;
        Ok(size)
    }

    /// Fails if the formula would have more than [`MAX_LITERALS`] literals. It does not store the
    /// formula, so it can be called before any memory is allocated for the clauses.
    pub fn check_size(self, span: &Span, limits: Limits) -> Result<(), LimitReached> {
        // Counting the literals takes as long as writing them, so it is skipped if an estimate
        // shows that the formula is far below the limit. `uses` estimates the number of clauses in
        // which one position variable occurs. For the moves and the at-most-one constraint, it
        // counts one clause per position. For the rain, it counts one clause per village in each
        // window (a run of `max_dry + 1` days) that contains the variable's day.
        let window = span.window_ending(span.days.last).map_or(1, |window| window.count());
        let uses = span.geometry.positions().len() + span.rules().village_count() * window;
        let estimate = span.position_variables().saturating_mul(uses);
        if estimate < MAX_LITERALS / MARGIN_OF_THE_ESTIMATE {
            return Ok(());
        }
        self.size(span, limits).map(drop)
    }

    /// Builds the span's formula in memory, after checking that it is not too large.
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
