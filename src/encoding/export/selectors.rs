//! Writes a formula in which each festival can be held or cancelled. A MaxSAT solver (see
//! [`Wcnf`](super::Wcnf)) can then find the smallest number of festivals to cancel.
//!
//! Some encodings use the festivals to simplify their other clauses, so a festival cannot be
//! cancelled by dropping a few clauses. Therefore the calendar is first encoded without any
//! festivals. Each festival then gets a *selector*, which is a variable `held` that means that the
//! festival takes place. A clause `held → ¬at(d,p)` is added for each position p that would rain on
//! the festival.

use itertools::Itertools;

use crate::cnf::{Lit, Sink, SinkStopped, Var};
use crate::encoding::{Cnf, Family, Recipe, Span, Topic, Variable};

/// The numbering of the selectors. They are the formula's last variables, in the order of their
/// festivals.
pub struct Selectors {
    /// The index of the first selector.
    first: usize,
    /// The number of variables in the formula, including the selectors.
    pub variables: usize,
}

impl Selectors {
    /// Sends the formula for a whole calendar to `sink`.
    pub fn write<S: Sink<Topic, Variable>>(
        span: &Span,
        recipe: Recipe,
        sink: &mut S,
    ) -> Result<Selectors, S::Error> {
        let first =
            recipe.write(&span.with_same_rules(&span.calendar.with_only([]), span.days), sink)?;

        let topic = Family::Festivals.on(span.days.first);
        let variables = Cnf::write(sink, topic, first, |cnf| Selectors::encode(span, cnf))?;
        Ok(Selectors { first, variables })
    }

    fn encode(span: &Span, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        for day in span.days.iter() {
            cnf.about(Family::Festivals.on(day));
            for (village, bars) in &span.bars(day).chunk_by(|bar| bar.village) {
                let meaning =
                    format_args!("the festival of village {village} on day {day} is held");
                let held = cnf.auxiliary(Variable::Held { day, village }, meaning)?;
                for at in bars.map(|bar| span.at(day, bar.position)) {
                    cnf.not_both(held, at, format_args!("a festival that is held gets no rain"))?;
                }
            }
        }
        Ok(())
    }

    /// Returns, for each festival, the literal that is true if the festival is held.
    pub fn held(&self) -> impl ExactSizeIterator<Item = Lit> + use<> {
        (self.first..self.variables).map(|index| Var::from_index(index).is(true))
    }
}
