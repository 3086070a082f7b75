//! Defines a *grade*, which is the result of auditing one student's submission, and the columns of
//! a grade in CSV and JSON.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Audit, AuditError, Audited, Battery, IllegalModel, Record, report};
use crate::cnf::Size;
use crate::encoding::ModelError;
use crate::limits::LimitReached;
use crate::problem::Position;
use crate::render::json::villages;
use crate::render::{Format, Table};
use crate::source::{Source, SourceError, Warning};
use crate::trial::{Fault, Shrunk};

// These are values of the column `fault`. A failed run of a program has other values, which
// `RunFailure::kind` gives.
pub const WRONG_FORMULA: &str = "wrong formula";
pub const MISSED_GOAL: &str = "missed goal";
pub const NOT_JUDGED: &str = "not judged";

/// The result of grading one submission. A grade has no measured times, so the same formulas get
/// the same grade on every run, unless a time limit is reached.
pub struct Grade<'a> {
    pub source: &'a Source,
    /// The name of the student's file or folder, if the submission is part of a folder of
    /// submissions.
    pub entry: Option<&'a str>,
    /// The generated calendars, if the submission was audited on them and not on given calendars.
    pub battery: Option<Battery>,
    /// The number of the data set that showed a fault. If there was no fault, the number is given
    /// only if a single data set was audited.
    pub set: Option<usize>,
    pub record: Record,
    pub outcome: Outcome,
}

pub enum Outcome {
    /// No calendar showed a fault. If a single calendar was audited, this variant holds its audit.
    NoFault(Option<Audited>),
    /// A formula was wrong, or a run of the program failed.
    Failed(Shrunk<Audited>),
    /// An error prevented the audit.
    NotJudged(AuditError),
}

#[derive(Serialize)]
struct BlamedClause {
    number: usize,
    line: Option<usize>,
    literals: Vec<i32>,
}

impl<'a> Grade<'a> {
    /// Returns the columns of a grade, for CSV or JSON.
    pub fn table(format: Format) -> Table<'a, Grade<'a>> {
        let mut table = Table::<Grade>::new(format);
        table.column("name", |grade| grade.source.to_string());
        table.column("seed", |grade| Some(grade.battery.as_ref()?.seed));
        table.column("passed", Grade::has_passed);
        table.column("sound", |grade| grade.verdict(Audit::is_sound));
        table.column("complete", |grade| grade.verdict(Audit::is_complete));
        table.column("feasible", Grade::is_feasible);
        table.column("calendars_proved", |grade| grade.record.proved);
        table.column("calendars_sampled", |grade| grade.record.sampled);
        table.column("longest_calendar", |grade| grade.record.longest);
        table.column("variables", |grade| Some(grade.size()?.variables));
        table.column("clauses", |grade| Some(grade.size()?.clauses));
        table.column("literals", |grade| Some(grade.size()?.literals));
        table.column("set", |grade| grade.set);
        table.column("fault", Grade::fault);
        table.column("cause", Grade::cause);
        table.sentences_column("warnings", Grade::warnings);
        table.column("calendars_seeded", Grade::seeded);
        // Plans and lists of clauses are too long for a CSV cell.
        if format == Format::Json {
            table.column("sampled", Grade::is_sampled);
            table.column("illegal_plan", Grade::illegal_plan);
            table.column("broken_rule", Grade::broken_rule);
            table.column("lost_plan", |grade| Some(villages(grade.audited()?.audit.lost()?)));
            table.column("blamed_clauses", Grade::blamed_clauses);
            table.column("calendar", Grade::failing_calendar);
        }
        table.column("entry", |grade| grade.entry);
        table.column("max_days", |grade| grade.battery.as_ref()?.most_days);
        table
    }

    /// Returns the number of random calendars that were generated from the seed.
    pub fn seeded(&self) -> usize {
        self.battery.as_ref().map_or(0, Battery::drawn)
    }

    /// Returns the formula that the grade is about: the wrong formula if one was found, or the
    /// formula of a single calendar. Returns `None` if several calendars were audited without a
    /// fault, if a run of the program failed, or if an error prevented the audit.
    pub fn audited(&self) -> Option<&Audited> {
        match &self.outcome {
            Outcome::NoFault(only) => only.as_ref(),
            Outcome::Failed(shrunk) => shrunk.failure.fault.wrong(),
            Outcome::NotJudged(_) => None,
        }
    }

    fn has_no_fault(&self) -> bool {
        matches!(self.outcome, Outcome::NoFault(_))
    }

    pub fn has_passed(&self) -> bool {
        self.fault().is_none()
    }

    /// Returns the verdict on soundness or on completeness. The function `of_one_formula` selects
    /// one of those two verdicts from an audit. For several formulas, the verdict is true if they
    /// were all proved, and `None` otherwise.
    fn verdict(&self, of_one_formula: fn(&Audit) -> Option<bool>) -> Option<bool> {
        match self.audited() {
            Some(audited) => of_one_formula(&audited.audit),
            None => (self.has_no_fault() && self.record.undecided.is_empty()).then_some(true),
        }
    }

    fn is_feasible(&self) -> Option<bool> {
        match self.audited() {
            Some(audited) => audited.audit.feasible,
            None => self.has_no_fault().then_some(self.record.feasible > 0),
        }
    }

    fn is_sampled(&self) -> bool {
        match self.audited() {
            Some(audited) => audited.audit.is_sampled,
            None => self.record.sampled > 0,
        }
    }

    fn size(&self) -> Option<Size> {
        self.audited().map(|audited| audited.size).or(self.record.largest)
    }

    /// Returns the kind of fault, or `None` if the submission has passed.
    pub fn fault(&self) -> Option<&'static str> {
        Some(match &self.outcome {
            Outcome::NoFault(_) if self.record.missed_goal.is_some() => MISSED_GOAL,
            Outcome::NoFault(_) if !self.record.undecided.is_empty() => NOT_JUDGED,
            Outcome::NoFault(_) => return None,
            Outcome::Failed(shrunk) => match &shrunk.failure.fault {
                Fault::Wrong(_) => WRONG_FORMULA,
                Fault::RunFailure(failure) => failure.kind(),
            },
            Outcome::NotJudged(AuditError::Source(SourceError::Limit(LimitReached::Time))) => {
                "time-out"
            }
            Outcome::NotJudged(AuditError::Source(SourceError::Malformed(_))) => "malformed output",
            Outcome::NotJudged(_) => NOT_JUDGED,
        })
    }

    /// Returns a description of the fault in one line, or `None` if the submission has passed.
    pub fn cause(&self) -> Option<String> {
        match &self.outcome {
            Outcome::NoFault(_) if self.fault() == Some(NOT_JUDGED) => {
                Some(report::summary(&self.record, self.seeded()))
            }
            Outcome::NoFault(_) => self.record.missed_goal.clone(),
            Outcome::Failed(shrunk) => Some(match &shrunk.failure.fault {
                Fault::Wrong(audited) => cause_of(audited),
                Fault::RunFailure(failure) => failure.cause(),
            }),
            Outcome::NotJudged(error) => Some(error.to_string()),
        }
    }

    fn broken_rule(&self) -> Option<String> {
        Some(self.audited()?.audit.illegal_model()?.error.to_string())
    }

    fn illegal_plan(&self) -> Option<Vec<Value>> {
        let day = |positions: &Vec<Position>| {
            let villages: Vec<_> = positions.iter().map(|at| at.top_left().number()).collect();
            match villages[..] {
                [] => Value::Null,
                [only] => json!(only),
                _ => json!(villages),
            }
        };
        Some(self.audited()?.audit.illegal_model()?.days.iter().map(day).collect())
    }

    fn blamed_clauses(&self) -> Option<Vec<BlamedClause>> {
        let audited @ Audited { submission, .. } = self.audited()?;
        let indices = audited.blamed()?.as_ref().ok()?;
        let blamed = |&index: &usize| BlamedClause {
            number: index + 1,
            line: submission.lines.get(index).copied(),
            literals: submission.formula.clause(index).iter().map(|lit| lit.to_dimacs()).collect(),
        };
        Some(indices.iter().map(blamed).collect())
    }

    /// Returns the warnings about the formula that [`Self::audited`] gives. If there is no such
    /// formula, returns the first warning of each kind from all the calendars.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = match self.audited() {
            Some(audited) => audited.submission.warnings.clone(),
            None => self.record.warnings.clone(),
        };
        match self.audited().filter(|audited| audited.audit.found_a_fault()) {
            Some(wrong) => warnings.extend(wrong.submission.warning_on_failure()),
            // Drop the warning about too few variables. A right formula for an infeasible calendar
            // may be just the empty clause.
            None => warnings.retain(|warning| !matches!(warning, Warning::TooFewVariables { .. })),
        }
        warnings.iter().map(ToString::to_string).collect()
    }

    fn failing_calendar(&self) -> Option<String> {
        match (&self.outcome, self.source) {
            (Outcome::Failed(shrunk), Source::Encoder { .. }) => {
                Some(shrunk.failure.input_as_text())
            }
            _ => None,
        }
    }
}

/// Returns a one-line description of what is wrong with a formula that has a fault.
fn cause_of(audited: &Audited) -> String {
    let Audited { submission, audit, .. } = audited;
    if let Some(other_rules) = submission.other_rules() {
        return other_rules.to_string();
    }
    let Some(IllegalModel { error, .. }) = audit.illegal_model() else {
        return report::lost_plan_in_a_line(audited);
    };
    // If a formula has its own numbering but no variable map, windgod misreads it. The formula then
    // usually seems to forbid legal plans too, or to have a day without exactly one position.
    let may_be_misread = audit.lost().is_some() || !matches!(error, ModelError::Illegal(_));
    if may_be_misread && submission.warning_on_failure().is_some() {
        return format!(
            "the formula has no variable map; read in windgod's numbering, it has a model with a fault on {error}"
        );
    }
    error.to_string()
}
