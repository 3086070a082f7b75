//! Finds which groups of side constraints leave a feasible calendar without a plan.

use super::{BRIEF_WORK, Decision, Planner, SolveError, Tactic, irreducible};
use crate::encoding::Span;
use crate::limits::Limits;

/// Returns the names of an irreducible set of groups: no legal plan satisfies them all, but if any
/// one of them is left out, a legal plan satisfies the others.
///
/// The calendar must have a legal plan, and no legal plan may satisfy all of the span's constraints.
/// The result is only an explanation, so the search has a short budget, and fails when that ends.
pub fn conflicting_groups<'a>(
    whole: &Span<'a>,
    limits: Limits,
) -> Result<Vec<&'a str>, SolveError> {
    let Some(all) = whole.constraints else { return Ok(Vec::new()) };
    let limits = limits.at_most(BRIEF_WORK);
    // Each question goes through the calendar again, even if its searches are easy. So the number
    // of questions has a budget too, and a long calendar gets fewer questions.
    let mut questions = limits;
    let have_no_plan = |groups: &[usize]| {
        if groups.is_empty() {
            return Ok(false);
        }
        let constraints = all.of_groups(groups);
        let has_only_units = constraints.formula.clauses().all(|it| whole.as_unit(it).is_some());
        // Clauses other than units may need the whole formula, which costs more than blocks do.
        let cost = if has_only_units { whole.days.count() } else { whole.position_variables() };
        questions.spend(cost)?;

        let mut planner = Planner::new(whole.rules(), Tactic::default_for(whole.rules()), limits);
        let decision = planner.decide_under(whole.calendar, Some(&constraints), &|_| ())?;
        Ok::<bool, SolveError>(matches!(decision, Decision::Infeasible(_)))
    };
    let every_group: Vec<usize> = (0..all.groups.len()).collect();
    let mut conflict = irreducible(&every_group, have_no_plan)?;
    conflict.sort_unstable();
    Ok(conflict.into_iter().map(|group| all.groups[group].as_str()).collect())
}
