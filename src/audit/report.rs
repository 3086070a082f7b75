//! An audit's findings.

use std::io::{self, Write};

use itertools::Itertools;

use crate::audit::{Audit, Completeness, Evidence, Soundness, Stray};
use crate::cnf::Formula;
use crate::encoding::{Glossary, Span};
use crate::problem::Position;
use crate::render::{counted, phrases};

/// `lines` has each clause's line, if the formula came from a file.
pub fn write(
    audit: &Audit,
    span: &Span,
    formula: &Formula,
    lines: &[usize],
    out: &mut impl Write,
) -> io::Result<()> {
    match &audit.soundness {
        None => writeln!(out, "sound: not settled.")?,
        Some(Soundness::Held) => writeln!(out, "sound: proved. No model is an illegal plan.")?,
        Some(Soundness::Broken(Stray { days, error })) => {
            writeln!(out, "sound: no. The formula allows this plan:")?;
            let day = |positions: &Vec<Position>| match positions.is_empty() {
                true => "-".into(),
                false => positions.iter().join("+"),
            };
            phrases::plan(&days.iter().map(day).collect::<Vec<String>>(), out)?;
            writeln!(out, "  It breaks a rule on {error}.")?;
        }
    }

    match &audit.completeness {
        None => writeln!(out, "complete: not settled.")?,
        Some(Completeness::Held(evidence)) => writeln!(out, "complete: {}", account(evidence))?,
        Some(Completeness::Broken { plan, clauses }) => {
            writeln!(out, "complete: no. The formula forbids this legal plan:")?;
            phrases::plan(plan.positions(), out)?;
            writeln!(out, "  It takes {} to forbid it:", counted(clauses.len(), "clause"))?;
            let glossary = Glossary::new(span);
            for &index in clauses {
                let clause = formula.clause(index);
                let line =
                    lines.get(index).map(|line| format!(", line {line}")).unwrap_or_default();
                let numbers = clause.iter().map(|lit| format!("{lit} ")).join("");
                writeln!(
                    out,
                    "    clause {}{line}: {numbers}0  -- {}",
                    index + 1,
                    glossary.clause(clause)
                )?;
            }
        }
    }

    let conclusion = match audit.completeness {
        _ if audit.found_a_fault() => "The formula does not say what the rules say.",
        None => "No fault was found before the audit stopped.",
        Some(Completeness::Held(Evidence::NoPlans)) => {
            "This calendar is infeasible, so the audit shows little: any unsatisfiable formula passes."
        }
        Some(Completeness::Held(Evidence::Sampled(_))) => {
            "No fault was found. A calendar with fewer plans can be decided in full."
        }
        _ => "The formula is exact for this calendar.",
    };
    writeln!(out, "{conclusion}")
}

fn account(evidence: &Evidence) -> String {
    match *evidence {
        Evidence::NoPlans => "trivially. There is no legal plan.".into(),
        Evidence::EachClause => "proved. Each clause follows from the rules.".into(),
        Evidence::EachPlan(count) => {
            format!("proved. Each legal plan, {count} in all, extends to a model.")
        }
        Evidence::Sampled(count) => {
            format!("sampled. Each of {count} random legal plans extends to a model.")
        }
    }
}
