//! An audit's findings.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Audited, CompleteBy, Completeness, IllegalModel, Record, Soundness};
use crate::cnf::Lit;
use crate::problem::{Plan, Position};
use crate::render::phrases;
use crate::solver::SolveError;
use crate::source::Submission;
use crate::text::counted;
use crate::trial::{Fault, Shrunk};

/// The report of an audit that was stopped before it had the formula.
pub const NOT_STARTED: &str = "sound: not decided.\ncomplete: not decided.";

pub fn write(audited: &Audited, out: &mut impl Write) -> io::Result<()> {
    let Audited { audit, submission, .. } = audited;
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
        None if audit.is_sampled => writeln!(
            out,
            "complete: not decided. Random legal plans showed no fault, which proves nothing."
        )?,
        None => writeln!(out, "complete: not decided.")?,
        Some(Completeness::Holds(evidence)) => writeln!(out, "complete: {}", account(evidence))?,
        Some(Completeness::Broken(plan)) => {
            writeln!(out, "complete: no. The formula forbids this legal plan:")?;
            phrases::plan(plan.positions(), out)?;
            // The verdict is shown before the search for its cause.
            out.flush()?;
            write_blame(plan, audited, out)?;
        }
    }

    if let Some(other_rules) = submission.other_rules().filter(|_| audit.found_a_fault()) {
        writeln!(out, "The likely cause is on {other_rules}.")?;
    }
    let conclusion = match audit.completeness {
        _ if audit.found_a_fault() => "The formula does not say what the rules say.",
        None => "No fault was found before the audit stopped.",
        Some(Completeness::Holds(CompleteBy::NoPlans)) => {
            "This calendar is infeasible, so the audit shows little: any unsatisfiable formula passes."
        }
        _ => "The formula is exact for this calendar.",
    };
    writeln!(out, "{conclusion}")
}

fn write_blame(plan: &Plan, audited: &Audited, out: &mut impl Write) -> io::Result<()> {
    let Submission { formula, map, lines, .. } = &audited.submission;
    let clauses = match audited.blamed() {
        Some(Ok(clauses)) => clauses,
        Some(Err(SolveError::TimedOut)) => {
            return writeln!(
                out,
                "  The clauses that forbid it were not found in the time allowed."
            );
        }
        _ => {
            return writeln!(
                out,
                "  The clauses that forbid it were not found within the budget of work."
            );
        }
    };
    if clauses.is_empty() {
        let taken =
            plan.iter().filter_map(|(day, position)| map.position_vars.literal(day, position));
        let without_a_line = taken.map(Lit::var).find(|&var| map.literals(var).is_none());
        return match without_a_line {
            Some(var) => {
                writeln!(out, "  The variable map has no line for {}.", map.position_vars.name(var))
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

/// An encoder's smallest failure.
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

/// In one line, for a record with no fault. `seeded` of its calendars came from the seed.
pub fn summary(record: &Record, seeded: usize) -> String {
    let Record { proved, undecided, longest, .. } = record;
    let mut line = format!("no fault on {}", counted(proved + undecided.len(), "calendar"));
    if seeded > 0 {
        line += &format!(", {seeded} of them from the seed");
    }
    line += &format!(": {proved} proved");
    if !undecided.is_empty() {
        if *proved > 0 {
            line += &format!(", the longest with {}", counted(*longest, "day"));
        }
        let lengths = undecided.iter().join(", ");
        let limit = if record.has_timed_out {
            "in the time allowed"
        } else {
            "within the limits on work and size"
        };
        line += &format!("; {} not decided {limit} (length in days: {lengths})", undecided.len());
    }
    line
}

/// What a pass shows.
pub fn scope(record: &Record) -> String {
    let scope = match record.feasible {
        0 => "None of them is feasible, so this shows little: any unsatisfiable formula passes.",
        _ => "This result is for those calendars only.",
    };
    format!("The longest had {}. {scope}", counted(record.longest, "day"))
}

fn account(evidence: &CompleteBy) -> String {
    match evidence {
        CompleteBy::NoPlans => "trivially. There is no legal plan.".into(),
        CompleteBy::EachClause => "proved. Each clause follows from the rules.".into(),
        CompleteBy::Witness { resolvents } => format!(
            "proved. A witness gives the auxiliary variables values for each legal plan. It took {}.",
            counted(*resolvents, "resolvent")
        ),
    }
}
