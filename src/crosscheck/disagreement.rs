//! Settles who is right when verdicts differ.
//!
//! No vote is needed. A 1 is recorded only once its plan has passed the plan checker, so a single 1
//! shows that every 0 beside it is wrong.

use super::Configuration;

pub struct Disagreement<'a> {
    /// The first that found a legal plan.
    pub right: &'a Configuration,
    pub wrong: Vec<&'a Configuration>,
}

/// Compares each witness's row at `index`.
pub fn disagreement(configurations: &[Configuration], index: usize) -> Option<Disagreement<'_>> {
    let verdict_of = |configuration: &Configuration| configuration.rows[index].feasible;
    let right =
        configurations.iter().find(|configuration| verdict_of(configuration) == Some(true))?;
    let wrong: Vec<_> = configurations
        .iter()
        .filter(|configuration| verdict_of(configuration) == Some(false))
        .collect();
    if wrong.is_empty() {
        return None;
    }
    Some(Disagreement { right, wrong })
}

/// Marks each 0 in the rows at `index` as wrong, if another row has a legal plan. True if all agree.
pub fn mark_wrong_answers(configurations: &mut [Configuration], index: usize) -> bool {
    let Some(found) = disagreement(configurations, index) else { return true };
    let why = format!("0 is wrong: {} found a legal plan", found.right.name);
    for configuration in configurations {
        let row = &mut configuration.rows[index];
        if row.feasible == Some(false) {
            row.error = Some(why.clone());
        }
    }
    false
}
