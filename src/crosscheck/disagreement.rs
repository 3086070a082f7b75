//! Finds which verdicts are wrong when the verdicts on a data set differ.
//!
//! A feasible verdict always comes with a plan that has been checked against the rules. A single
//! feasible verdict therefore shows that every infeasible verdict on the same calendar is wrong.

use super::Configuration;

pub struct Disagreement<'a> {
    /// The first configuration that found a legal plan.
    pub right: &'a Configuration,
    /// The configurations that reported the same data set as infeasible.
    pub wrong: Vec<&'a Configuration>,
}

/// Compares the verdicts on the data set at `index`. Returns `None` if they do not contradict each
/// other.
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

/// If some configuration found a legal plan for the data set at `index`, replaces each infeasible
/// verdict on that data set with an error. Returns true if there was no disagreement.
pub fn mark_wrong_answers(configurations: &mut [Configuration], index: usize) -> bool {
    let Some(found) = disagreement(configurations, index) else { return true };
    let why = format!("the answer 0 is wrong: {} found a legal plan", found.right.name);
    for configuration in configurations {
        let row = &mut configuration.rows[index];
        if row.reported_infeasible {
            row.feasible = None;
            row.error = Some(why.clone());
        }
    }
    false
}

/// Returns whether the data set at `index` was reported as infeasible, but only by solvers whose
/// result windgod could neither check nor trust. See
/// [`Row::has_evidence`](super::Row::has_evidence).
pub fn lacks_evidence(configurations: &[Configuration], index: usize) -> bool {
    let rows = || configurations.iter().map(|configuration| &configuration.rows[index]);
    rows().any(|row| row.feasible == Some(false)) && !rows().any(|row| row.has_evidence)
}
