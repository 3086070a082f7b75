//! An audit's findings.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Audit, Audited, CompleteBy, Completeness, IllegalModel, Record, Soundness};
use crate::cnf::Lit;
use crate::encoding::ModelError;
use crate::problem::{Plan, Position};
use crate::render::phrases;
use crate::source::Submission;
use crate::text::counted;
use crate::trial::{Fault, Shrunk};

const HOW_TO_MAP: &str = "\
If the formula numbers its variables in its own way, say how, with a comment for each position:
  c var 17 at(3,6)       on day 3 the cloud's top-left village is 6 if 17 is true
  c var -4 9 at(3,7)     it is 7 if -4 and 9 both hold";

/// The report of an audit that was stopped before it had the formula.
pub const NOT_STARTED: &str = "sound: not decided.\ncomplete: not decided.";

pub fn write(audit: &Audit, submission: &Submission, out: &mut impl Write) -> io::Result<()> {
    match &audit.soundness {
        None => writeln!(out, "sound: not decided.")?,
        Some(Soundness::Holds) => writeln!(out, "sound: proved. No model is an illegal plan.")?,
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
        None => writeln!(out, "complete: not decided.")?,
        Some(Completeness::Holds(evidence)) => writeln!(out, "complete: {}", account(evidence))?,
        Some(Completeness::Broken { plan, clauses }) => {
            writeln!(out, "complete: no. The formula forbids this legal plan:")?;
            phrases::plan(plan.positions(), out)?;
            write_blame(plan, clauses, submission, out)?;
        }
    }
    if looks_numbered_otherwise(audit, submission) {
        writeln!(out, "{HOW_TO_MAP}")?;
    }

    let conclusion = match audit.completeness {
        _ if audit.found_a_fault() => "The formula does not say what the rules say.",
        None => "No fault was found before the audit stopped.",
        Some(Completeness::Holds(CompleteBy::NoPlans)) => {
            "This calendar is infeasible, so the audit shows little: any unsatisfiable formula passes."
        }
        Some(Completeness::Holds(CompleteBy::Sampled(_))) => {
            "No fault was found. A calendar with fewer plans can be decided in full."
        }
        _ => "The formula is exact for this calendar.",
    };
    writeln!(out, "{conclusion}")
}

fn write_blame(
    plan: &Plan,
    clauses: &[usize],
    submission: &Submission,
    out: &mut impl Write,
) -> io::Result<()> {
    let Submission { formula, map, lines, .. } = submission;
    if clauses.is_empty() {
        let taken = plan.iter().filter_map(|(day, position)| map.places.literal(day, position));
        let without_a_line = taken.map(Lit::var).find(|&var| map.literals(var).is_none());
        return match without_a_line {
            Some(var) => {
                writeln!(out, "  The variable map has no line for {}.", map.places.name(var))
            }
            None => writeln!(
                out,
                "  No values of the variable map's variables say just these positions."
            ),
        };
    }
    writeln!(out, "  It takes {} to forbid it:", counted(clauses.len(), "clause"))?;
    for &index in clauses {
        let clause = formula.clause(index);
        let line = lines.get(index).map(|line| format!(", line {line}")).unwrap_or_default();
        let numbers = clause.iter().map(|lit| format!("{lit} ")).join("");
        writeln!(out, "    clause {}{line}: {numbers}0  -- {}", index + 1, map.spell(clause))?;
    }
    Ok(())
}

/// A mistake in the clauses mostly breaks one half. A wrong numbering breaks both, if it can.
fn looks_numbered_otherwise(audit: &Audit, submission: &Submission) -> bool {
    let Some(illegal_model) = audit.illegal_model() else { return false };
    if submission.map.has_lines() {
        return false;
    }
    let is_infeasible =
        matches!(audit.completeness, Some(Completeness::Holds(CompleteBy::NoPlans)));
    let is_no_plan = !matches!(illegal_model.error, ModelError::Illegal(_));
    submission.is_short() || audit.lost().is_some() || (is_infeasible && is_no_plan)
}

/// An encoder's smallest failure.
pub fn write_failure(shrunk: &Shrunk<Audited>, out: &mut impl Write) -> io::Result<()> {
    shrunk.write_summary(|_| "wrong formula".into(), out)?;
    let Fault::Wrong(Audited { submission, audit, .. }) = &shrunk.failure.fault else {
        return Ok(());
    };
    for calendar in &shrunk.failure.input {
        phrases::festivals(&calendar.festivals().collect_vec(), out)?;
    }
    write(audit, submission, out)
}

pub fn passed(&Record { proved, sampled, undecided, feasible, longest, .. }: &Record) -> String {
    let calendars = counted(proved + sampled + undecided, "calendar");
    let rest = if undecided > 0 { format!(", {undecided} not decided") } else { String::new() };
    let longest = counted(longest, "day");
    let scope = match feasible {
        0 => "None of them is feasible, so this shows little: any unsatisfiable formula passes.",
        _ => "This result is for those calendars only.",
    };
    format!(
        "no fault on {calendars}: {proved} proved, {sampled} sampled{rest}\n\
         The longest had {longest}. {scope}"
    )
}

fn account(evidence: &CompleteBy) -> String {
    match *evidence {
        CompleteBy::NoPlans => "trivially. There is no legal plan.".into(),
        CompleteBy::EachClause => "proved. Each clause follows from the rules.".into(),
        CompleteBy::Eliminated => {
            "proved. With the auxiliary variables taken out, each clause follows from the rules."
                .into()
        }
        CompleteBy::EachPlan(count) => {
            format!("proved. Each legal plan, {count} in all, extends to a model.")
        }
        CompleteBy::Sampled(count) => {
            format!(
                "sampled. The auxiliary variables could not be taken out within the budget.\n  Each of {count} random legal plans extends to a model."
            )
        }
    }
}
