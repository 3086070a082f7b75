//! Writes the results of an audit as text.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Audited, CompleteBy, Completeness, IllegalModel, Record, Soundness};
use crate::cnf::Lit;
use crate::cnf::Var;
use crate::problem::{Plan, Position};
use crate::render::phrases;
use crate::solver::SolveError;
use crate::source::Submission;
use crate::text::{counted, one_line};
use crate::trial::{Fault, Shrunk};

/// [`lost_plan_in_a_line`] shows at most this many characters of a clause.
const CLAUSE_CHARACTERS_IN_A_LINE: usize = 200;

/// The report for an audit that ran out of time before the formula had been read.
pub const NOT_STARTED: &str = "sound: not decided.\ncomplete: not decided.";

/// Writes the verdicts on soundness and completeness, each with its evidence, and a conclusion.
pub fn write(audited: &Audited, out: &mut impl Write) -> io::Result<()> {
    let Audited { audit, submission, .. } = audited;
    match &audit.soundness {
        None => writeln!(out, "sound: not decided.")?,
        Some(Soundness::Holds) => {
            writeln!(out, "sound: proved. Every model describes a legal plan.")?
        }
        Some(Soundness::Broken(IllegalModel { days, error })) => {
            writeln!(out, "sound: no. The formula allows this plan:")?;
            let day = |positions: &Vec<Position>| {
                if positions.is_empty() { "-".into() } else { positions.iter().join("+") }
            };
            phrases::plan(&days.iter().map(day).collect::<Vec<String>>(), out)?;
            writeln!(out, "  It breaks a rule on {error}.")?;
        }
    }

    match &audit.completeness {
        None if audit.is_sampled => writeln!(
            out,
            "complete: not decided. The formula allows the random legal plans that were tried, but that is not a proof."
        )?,
        None => writeln!(out, "complete: not decided.")?,
        Some(Completeness::Holds(evidence)) => {
            writeln!(out, "complete: {}", describe_proof(evidence))?
        }
        Some(Completeness::Broken(plan)) => {
            writeln!(out, "complete: no. The formula forbids this legal plan:")?;
            phrases::plan(plan.positions(), out)?;
            // Show the verdict now, because the search for the blamed clauses can be slow.
            out.flush()?;
            write_blame(audited, out)?;
        }
    }

    if let Some(other_rules) = submission.other_rules().filter(|_| audit.found_a_fault()) {
        writeln!(out, "The likely cause is on {other_rules}.")?;
    }
    let conclusion = match audit.completeness {
        _ if audit.found_a_fault() => "The formula does not encode the rules correctly.",
        None => "No fault was found before the audit stopped.",
        Some(Completeness::Holds(CompleteBy::NoPlans)) => {
            "This calendar is infeasible, so the audit shows little: any unsatisfiable formula passes."
        }
        _ => "The formula is exact for this calendar.",
    };
    writeln!(out, "{conclusion}")
}

/// Writes the clauses that forbid the *lost plan*, which is a legal plan that the formula forbids.
/// If there is no list of such clauses, writes the reason.
fn write_blame(audited: &Audited, out: &mut impl Write) -> io::Result<()> {
    let Submission { formula, map, lines, .. } = &audited.submission;
    let clauses = match blamed_or_why_not(audited) {
        Ok(clauses) => clauses,
        Err(why) => return writeln!(out, "  {}{}.", why[..1].to_uppercase(), &why[1..]),
    };
    writeln!(out, "  The plan is forbidden by {}:", counted(clauses.len(), "clause"))?;
    for &index in clauses {
        let clause = formula.clause(index);
        let line = lines.get(index).map(|line| format!(", line {line}")).unwrap_or_default();
        let numbers = clause.iter().map(|lit| format!("{lit} ")).join("");
        writeln!(
            out,
            "    clause {}{line}: {numbers}0  -- {}",
            index + 1,
            map.format_clause(clause)
        )?;
    }
    Ok(())
}

/// Returns the indices of the clauses that forbid the lost plan, of which there is at least one.
/// The error is a sentence that says why there is no such list.
fn blamed_or_why_not(audited: &Audited) -> Result<&[usize], String> {
    let not_found = |limit| format!("the clauses that forbid the plan were not found {limit}");
    match audited.blamed() {
        Some(Ok(clauses)) if clauses.is_empty() => Err(fault_of_the_map(audited)),
        Some(Ok(clauses)) => Ok(clauses),
        Some(Err(SolveError::TimedOut)) => Err(not_found("in the time allowed")),
        _ => Err(not_found("within the budget of work")),
    }
}

/// Says how the variable map forbids the lost plan without any clause.
fn fault_of_the_map(Audited { submission, audit, .. }: &Audited) -> String {
    let map = &submission.map;
    let taken = audit.lost().into_iter().flat_map(Plan::iter);
    let taken = taken.filter_map(|(day, position)| map.position_vars.literal(day, position));
    match taken.map(Lit::var).find(|&var| map.literals(var).is_none()) {
        Some(var) => format!("the variable map has no line for {}", map.position_vars.name(var)),
        None => "the variable map cannot make these positions true and all others false".into(),
    }
}

/// Describes an incomplete formula in one line: the calendar's length, and one of the clauses that
/// forbid the lost plan.
pub fn lost_plan_in_a_line(audited: &Audited) -> String {
    let Submission { formula, map, lines, .. } = &audited.submission;
    let days = counted(map.position_vars.days.count(), "day");
    let fault = format!("the formula forbids a legal plan on a calendar of {days}");
    let blamed = match blamed_or_why_not(audited) {
        Ok(blamed) => blamed,
        Err(why) => return format!("{fault}; {why}"),
    };
    // A variable is *named* if the variable map says what it means. A clause with no named
    // variable, such as a clause that a library wrote, would not help the student. So show the
    // first clause that has a named variable. If there is no such clause, show the first clause.
    let named: FxHashSet<Var> = map.mapped().chain(map.named_variables()).collect();
    let has_a_name =
        |&index: &usize| formula.clause(index).iter().any(|lit| named.contains(&lit.var()));
    let shown = blamed.iter().copied().find(has_a_name).unwrap_or(blamed[0]);
    let subject = match blamed.len() {
        1 => "the clause that forbids the plan".into(),
        count if shown == blamed[0] => {
            format!("the first of {count} clauses that together forbid the plan")
        }
        count => format!("one of {count} clauses that together forbid the plan"),
    };
    let place = match lines.get(shown) {
        Some(line) => format!("on line {line}"),
        None => format!("clause {}", shown + 1),
    };
    let mut clause = one_line(&map.format_clause(formula.clause(shown)));
    if let Some((cut, _)) = clause.char_indices().nth(CLAUSE_CHARACTERS_IN_A_LINE) {
        clause.replace_range(cut.., "...");
    }
    format!("{fault}; {subject} is {place}: {clause}")
}

/// Writes the report on an encoder's failure, after the failing calendar has been shrunk.
pub fn write_failure(shrunk: &Shrunk<Audited>, out: &mut impl Write) -> io::Result<()> {
    shrunk.write_summary(|_| "wrong formula".into(), out)?;
    let Fault::Wrong(audited) = &shrunk.failure.fault else {
        return Ok(());
    };
    for calendar in &shrunk.failure.input {
        phrases::festivals(&calendar.festivals().collect_vec(), out)?;
    }
    write(audited, out)
}

/// Returns a one-line summary of calendars that showed no fault. `seeded` is the number of those
/// calendars that were generated at random.
pub fn summary(record: &Record, seeded: usize) -> String {
    let Record { proved, undecided, longest, .. } = record;
    let mut line = format!("no fault found on {}", counted(proved + undecided.len(), "calendar"));
    if seeded > 0 {
        line += &format!(" ({seeded} of them random)");
    }
    line += &format!("; {} proved exact", counted(*proved, "formula"));
    if !undecided.is_empty() {
        if *proved > 0 {
            line += &format!(", for calendars of up to {}", counted(*longest, "day"));
        }
        let lengths = undecided.iter().join(", ");
        let limit = if record.has_timed_out {
            "in the time allowed"
        } else {
            "within the limits on work and size"
        };
        let formulas = counted(undecided.len(), "formula");
        line += &format!("; {formulas} not decided {limit} (calendar length in days: {lengths})");
    }
    line
}

/// Returns sentences that say how much the audit has shown, for a submission that had no fault on
/// the calendars of `record`.
pub fn scope(record: &Record) -> String {
    let scope = match record.feasible {
        0 => {
            "None of the calendars is feasible, so the audit shows little: any unsatisfiable formula passes."
        }
        _ => "This result holds only for the calendars that were tried.",
    };
    format!("The longest calendar had {}. {scope}", counted(record.longest, "day"))
}

fn describe_proof(evidence: &CompleteBy) -> String {
    match evidence {
        CompleteBy::NoPlans => {
            "proved. The calendar has no legal plan, so the formula cannot forbid one.".into()
        }
        CompleteBy::EachClause => "proved. Each clause follows from the rules.".into(),
        CompleteBy::Witness { resolvents } => format!(
            "proved. Each legal plan extends to a model. The proof added {} by resolution.",
            counted(*resolvents, "clause")
        ),
    }
}
