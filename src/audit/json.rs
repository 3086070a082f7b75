//! An audit's findings as data.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Audit, Record};
use crate::problem::Position;
use crate::render::json::villages;
use crate::source::{Submission, Warning};

#[derive(Default, Serialize)]
pub struct Findings {
    pub sound: Option<bool>,
    pub complete: Option<bool>,
    sampled: bool,
    illegal_plan: Option<Vec<Value>>,
    broken_rule: Option<String>,
    lost_plan: Option<Vec<usize>>,
    blamed_clauses: Option<Vec<Blamed>>,
    pub feasible: Option<bool>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Blamed {
    number: usize,
    line: Option<usize>,
    literals: Vec<i32>,
}

pub fn of(audit: &Audit, submission: &Submission) -> Findings {
    let illegal_model = audit.illegal_model();
    let lost = audit.lost();
    let day = |positions: &Vec<Position>| {
        let villages: Vec<_> = positions.iter().map(|at| at.top_left().number()).collect();
        match villages[..] {
            [] => Value::Null,
            [only] => json!(only),
            _ => json!(villages),
        }
    };
    let blamed = |&index: &usize| Blamed {
        number: index + 1,
        line: submission.lines.get(index).copied(),
        literals: submission.formula.clause(index).iter().map(|lit| lit.to_dimacs()).collect(),
    };
    Findings {
        sound: audit.soundness.as_ref().map(|_| illegal_model.is_none()),
        complete: audit.completeness.as_ref().map(|_| lost.is_none()),
        sampled: audit.is_sampled(),
        illegal_plan: illegal_model
            .map(|illegal_model| illegal_model.days.iter().map(day).collect()),
        broken_rule: illegal_model.map(|illegal_model| illegal_model.error.to_string()),
        lost_plan: lost.map(|(plan, _)| villages(plan)),
        blamed_clauses: lost.map(|(_, clauses)| clauses.iter().map(blamed).collect()),
        feasible: audit.feasible,
        warnings: words(&submission.warnings),
    }
}

fn words(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(Warning::to_string).collect()
}

/// The findings on all the calendars that showed no fault.
pub fn of_record(record: &Record) -> Findings {
    let determined = (record.undecided == 0).then_some(true);
    Findings {
        sound: determined,
        complete: determined,
        sampled: record.sampled > 0,
        feasible: Some(record.feasible > 0),
        warnings: words(&record.warnings),
        ..Findings::default()
    }
}
