//! Runs unit propagation on a formula, with no search, and records what it concludes.
//!
//! The user may fix some positions first. The code calls these *assumptions*, and the output calls
//! them guesses.

use crate::cnf::Propagator;
use crate::encoding::{Glossary, Span};
use crate::limits::{LimitReached, Limits};
use crate::problem::{Assumption, Day, Position};
use crate::solver::{PlanFinder, SolveError};
use crate::source::Instance;
use crate::text::counted;

/// The result of unit propagation on one formula.
pub struct Propagation {
    /// For each day, the positions that are not ruled out. After a conflict, every list is empty.
    pub left: Vec<Vec<Position>>,
    /// The number of literals that were assigned.
    pub step_count: usize,
    /// The deductions, in the order in which they were made. The list is empty unless the caller
    /// asked for the steps.
    pub steps: Vec<Deduction>,
    /// The clause whose literals all became false, if there is one. Propagation stops there.
    pub conflict: Option<Deduction>,
    /// How many of the assumptions were applied. Those that come after a conflict are not applied.
    pub assumptions_made: usize,
}

/// One step of propagation, or the conflict, in words.
pub struct Deduction {
    pub conclusion: String,
    /// The clause's number in the formula, counted from 1. It is `None` for an assumption.
    pub number: Option<usize>,
    /// The day to which the clause belongs. This is normally the latest day that the clause
    /// mentions. The exception is in the encoding `slack`, which has clauses that count certain
    /// days within a period of `max_dry + 1` days. All those clauses belong to the period's last
    /// day.
    pub day: Day,
    pub clause: String,
    pub reason: String,
}

/// Runs unit propagation on the formula, and then adds the assumptions one at a time. The day and
/// position of each assumption must exist in `span`. The individual steps are recorded only if
/// `with_steps` is true.
pub fn propagate(
    span: &Span,
    instance: &Instance,
    assumptions: &[Assumption],
    with_steps: bool,
    limits: Limits,
) -> Result<Propagation, LimitReached> {
    let mut formula = instance.formula(span, limits)?;
    let encoded = formula.clause_count();
    let variables = formula.variables().max(span.position_variables());
    let mut propagator = Propagator::new(&formula, variables, limits)?;
    // Each assumption is appended to the formula as a unit clause. A clause index of `encoded` or
    // more therefore refers to an assumption.
    for assumption in assumptions {
        if propagator.conflict().is_some() {
            break;
        }
        let unit = [span.literal(*assumption)];
        formula.push(&unit);
        propagator.add(&unit);
    }

    let shown_steps = if with_steps { propagator.steps() } else { &[] };
    let forcing = shown_steps.iter().filter_map(|step| step.clause);
    let notes = instance.notes_on(span, forcing.chain(propagator.conflict()), limits)?;
    let glossary = Glossary { span, notes: &notes };
    let deduction = |conclusion: String, index: usize| {
        let clause = glossary.clause(formula.clause(index));
        if index < encoded {
            let why = &notes.reasons[&index];
            let reason = why.text.clone();
            Deduction { conclusion, number: Some(index + 1), day: why.topic.day, clause, reason }
        } else {
            let day = assumptions[index - encoded].day;
            Deduction {
                conclusion,
                number: None,
                day,
                clause,
                reason: "a guess that you gave".into(),
            }
        }
    };
    let mut steps = Vec::new();
    for step in shown_steps {
        limits.check_time_at(steps.len())?;
        if let Some(index) = step.clause {
            steps.push(deduction(glossary.literal(step.lit).to_string(), index));
        }
    }

    let is_left = |day, position| {
        propagator.conflict().is_none() && !propagator.values().holds(!span.at(day, position))
    };
    let left_on = |day| span.positions().filter(|&position| is_left(day, position)).collect();
    Ok(Propagation {
        left: span.days.iter().map(left_on).collect(),
        step_count: propagator.steps().len(),
        steps,
        conflict: propagator.conflict().map(|index| deduction("conflict".into(), index)),
        assumptions_made: formula.clause_count() - encoded,
    })
}

impl Propagation {
    /// Describes how the propagation ended. After a conflict, the text normally says that no plan
    /// has the fixed positions. If `is_wrong` is true, the formula does not match the rules, so a
    /// conflict shows nothing about plans. The text then says only that no model of the formula has
    /// the fixed positions.
    pub fn ending(&self, is_wrong: bool) -> String {
        let Some(Deduction { number, day, clause, reason, .. }) = &self.conflict else {
            let steps = counted(self.step_count, "step");
            return format!("Propagation ends with no conflict, after {steps}.");
        };
        let no_plan = match self.assumptions_made {
            0 if is_wrong => "this formula has no model",
            _ if is_wrong => "no model of this formula has the fixed positions",
            0 => "no plan exists",
            _ => "no plan has the fixed positions",
        };
        let which = number.map_or("this guess".into(), |number| format!("clause {number}"));
        format!(
            "Propagation ends in a conflict, so {no_plan}.\n\
             On day {day}, every literal of {which} is false:\n  {clause}  -- {reason}"
        )
    }

    /// Returns whether propagation ruled out a position that some legal plan uses, where that plan
    /// also satisfies the assumptions. If so, the formula is wrong. This check is meant for a
    /// user's formula.
    pub fn rules_out_a_plan(
        &self,
        span: &Span,
        assumptions: &[Assumption],
        limits: Limits,
    ) -> Result<bool, SolveError> {
        let assumed =
            assumptions[..self.assumptions_made].iter().map(|assumption| span.literal(*assumption));
        let assumed: Vec<_> = assumed.collect();
        let mut solver = PlanFinder::new(span, limits);
        if solver.plan_with(&assumed)?.is_none() {
            return Ok(false);
        }
        for (day, left) in span.days.iter().zip(&self.left) {
            for position in span.positions().filter(|position| !left.contains(position)) {
                let with_this_position = [&assumed[..], &[span.at(day, position)]].concat();
                if solver.plan_with(&with_this_position)?.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::AtMostOne;
    use crate::encoding::{Encoding, Recipe};
    use crate::testing::{all_recipes, calendars, contest_or_small_rules, for_both};
    use crate::{problem::Verdict, reference};

    /// Checks what `encodings/compared.md` says about propagation: `tight` rules out every position
    /// that `direct` does, and neither the at-most-one encoding nor `counter`'s auxiliary variables
    /// change the result.
    #[test]
    fn tight_concludes_all_that_direct_does_and_auxiliaries_change_nothing() {
        for_both(300, calendars(contest_or_small_rules(), 20), |calendar| {
            let left = |recipe| {
                let found = propagate(
                    &Span::whole(&calendar),
                    &Instance::BuiltIn(recipe),
                    &[],
                    false,
                    Limits::NONE,
                )
                .unwrap();
                found.conflict.is_none().then_some(found.left)
            };
            let direct = left(Recipe::DIRECT);
            let tight = left(Recipe { encoding: Encoding::Tight, amo: AtMostOne::Pairwise });
            for recipe in all_recipes() {
                match recipe.encoding {
                    Encoding::Direct => assert_eq!(left(recipe), direct),
                    Encoding::Tight | Encoding::Counter => {
                        assert_eq!(left(recipe), tight, "{recipe}")
                    }
                    // The other encodings may rule out more positions, so they are not compared
                    // here.
                    _ => {}
                }
            }
            if let Some(tight) = &tight {
                for (few, more) in tight.iter().zip(direct.unwrap()) {
                    assert!(few.iter().all(|position| more.contains(position)));
                }
            }
            let Verdict::Feasible(plan) = reference::solve(&calendar, Limits::NONE).unwrap() else {
                return false;
            };
            assert!(
                plan.positions()
                    .iter()
                    .zip(tight.unwrap())
                    .all(|(position, left)| left.contains(position))
            );
            true
        });
    }
}
