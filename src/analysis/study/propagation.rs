//! What unit propagation alone concludes from a formula.

use std::collections::HashMap;
use std::convert::Infallible;

use crate::cnf::{Lit, Meaning, Propagator, Reason, Sink, TooLarge, Var};
use crate::encoding::{Glossary, Recipe, Span, Topic};
use crate::problem::{Day, Position};

pub struct Propagation {
    /// For each day, the positions that are not ruled out.
    pub left: Vec<Vec<Position>>,
    /// In the order in which they were made.
    pub steps: Vec<Deduction>,
    /// The clause that turned false, which ends the propagation.
    pub conflict: Option<Deduction>,
}

pub struct Deduction {
    pub conclusion: String,
    /// The clause's number in the formula; none for a position that the user fixed.
    pub number: Option<usize>,
    pub clause: String,
    pub reason: String,
}

/// Each of `fixed` must be a day and a position of the span.
pub fn propagate(
    span: &Span,
    recipe: Recipe,
    fixed: &[(Day, Position)],
) -> Result<Propagation, TooLarge> {
    let mut formula = recipe.formula(span)?;
    let encoded = formula.clause_count();
    fixed.iter().for_each(|&(day, position)| formula.push(&[span.at(day, position)]));
    let propagator = Propagator::new(&formula, formula.variables());

    let used =
        propagator.steps().iter().filter_map(|step| step.clause).chain(propagator.conflict());
    let reasons = used.map(|index| (index, "fixed by --fix".into())).collect();
    let mut notes = Notes { glossary: Glossary::new(span), reasons, next: 0 };
    let Ok(_) = recipe.write(span, &mut notes);
    let deduction = |conclusion: String, index: usize| Deduction {
        conclusion,
        number: (index < encoded).then_some(index + 1),
        clause: notes.glossary.clause(formula.clause(index)),
        reason: notes.reasons[&index].clone(),
    };

    let is_left = |day, position| !propagator.values().holds(!span.at(day, position));
    Ok(Propagation {
        left: span
            .days
            .iter()
            .map(|day| span.positions().filter(|&position| is_left(day, position)).collect())
            .collect(),
        steps: (propagator.steps().iter())
            .filter_map(|step| {
                Some(deduction(notes.glossary.literal(step.lit).to_string(), step.clause?))
            })
            .collect(),
        conflict: propagator.conflict().map(|index| deduction("conflict".into(), index)),
    })
}

/// Collects the helpers' names, and the reasons for the clauses that it has a key for.
struct Notes<'a> {
    glossary: Glossary<'a>,
    reasons: HashMap<usize, String>,
    next: usize,
}

impl Sink<Topic> for Notes<'_> {
    type Error = Infallible;

    fn clause(&mut self, _: &[Lit], reason: Reason<Topic>) -> Result<(), Infallible> {
        self.reasons.entry(self.next).and_modify(|words| *words = reason.words.to_string());
        self.next += 1;
        Ok(())
    }

    fn helper(&mut self, var: Var, meaning: Meaning) -> Result<(), Infallible> {
        self.glossary.learn(var, meaning);
        Ok(())
    }
}
