//! Finds which verdicts are wrong when they differ.
//!
//! A feasible verdict comes with a checked plan. So one of those shows that every infeasible
//! verdict on the same calendar is wrong.

use super::Configuration;

pub struct Disagreement<'a> {
    /// The first that found a legal plan.
    pub right: &'a Configuration,
    pub wrong: Vec<&'a Configuration>,
}

/// Compares each configuration's row at `index`.
pub fn disagreement(configurations: &[Configuration], index: usize) -> Option<Disagreement<'_>> {
    let verdict_of = |configuration: &Configuration| configuration.rows[index].feasible;
    let right =
        configurations.iter().find(|configuration| verdict_of(configuration) == Some(true))?;
    let wrong: Vec<_> = configurations
        .iter()
        .filter(|configuration| configuration.rows[index].reported_infeasible)
        .collect();
    if wrong.is_empty() {
        return None;
    }
    Some(Disagreement { right, wrong })
}

/// Clears each infeasible verdict at `index`, if another row has a legal plan. True if all agree.
pub fn mark_wrong_answers(configurations: &mut [Configuration], index: usize) -> bool {
    let Some(found) = disagreement(configurations, index) else { return true };
    let why = format!("0 is wrong: {} found a legal plan", found.right.name);
    for configuration in configurations {
        let row = &mut configuration.rows[index];
        if row.reported_infeasible {
            row.feasible = None;
            row.error = Some(why.clone());
        }
    }
    false
}

/// Whether the data set at `index` is reported as infeasible, with no evidence in any row.
pub fn lacks_evidence(configurations: &[Configuration], index: usize) -> bool {
    let rows = || configurations.iter().map(|configuration| &configuration.rows[index]);
    rows().any(|row| row.feasible == Some(false)) && !rows().any(|row| row.has_evidence)
}
