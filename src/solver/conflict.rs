//! Finds the groups of side constraints that together rule out every legal plan. A group is one
//! constraints file, or one position that the user has required or forbidden on one day.

use super::{BRIEF_WORK, Decision, Planner, SolveError, Tactic, irreducible};
use crate::encoding::Span;
use crate::limits::Limits;

/// [`conflicting_groups`] tests one set of groups after another, to see whether some plan satisfies
/// the set. Each test counts as at least this much work, even if the calendar is very short. So
/// there are at most 128 tests.
const WORK_PER_TEST: usize = BRIEF_WORK / 128;

/// Returns the names of a minimal set of conflicting groups. No legal plan satisfies all of these
/// groups, but if any one group is left out, some legal plan satisfies the others.
///
/// Call this function only if the calendar has legal plans, but none of them satisfies all of the
/// span's constraints. The result is only an explanation for the user, so the search has a small
/// budget, and fails if the budget runs out.
pub fn conflicting_groups<'a>(
    whole: &Span<'a>,
    limits: Limits,
) -> Result<Vec<&'a str>, SolveError> {
    let Some(all) = whole.constraints else { return Ok(Vec::new()) };
    let limits = limits.at_most(BRIEF_WORK);
    // `limits` applies to each search separately. But each test of a set of groups plans the
    // calendar again, which takes time even if every search is easy. So all the tests together
    // share a second budget, which allows fewer tests for a long calendar.
    let mut budget_for_tests = limits;
    let have_no_plan = |groups: &[usize]| {
        if groups.is_empty() {
            return Ok(false);
        }
        let constraints = all.of_groups(groups);
        let has_only_units = constraints.formula.clauses().all(|it| whole.as_unit(it).is_some());
        // Unit clauses can be solved block by block. Other clauses may need the whole formula,
        // which costs more.
        let cost = if has_only_units { whole.days.count() } else { whole.position_variables() };
        budget_for_tests.spend(WORK_PER_TEST + cost)?;

        let mut planner = Planner::new(whole.rules(), Tactic::default_for(whole.rules()), limits);
        let decision = planner.decide_under(whole.calendar, Some(&constraints), &|_| ())?;
        Ok::<bool, SolveError>(matches!(decision, Decision::Infeasible(_)))
    };
    let every_group: Vec<usize> = (0..all.groups.len()).collect();
    let mut conflict = irreducible(&every_group, have_no_plan)?;
    conflict.sort_unstable();
    Ok(conflict.into_iter().map(|group| all.groups[group].as_str()).collect())
}
