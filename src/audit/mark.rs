//! The result for one submission, and its row in a table, in CSV or in JSON.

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

// The kinds of fault, beside those of a program's run.
pub const WRONG_FORMULA: &str = "wrong formula";
pub const MISSED_GOAL: &str = "missed goal";
pub const NOT_JUDGED: &str = "not judged";

/// There are no times in it, so that it is the same on every run.
pub struct Mark<'a> {
    pub source: &'a Source,
    /// Its name in a class's folder.
    pub entry: Option<&'a str>,
    /// If that was used.
    pub battery: Option<Battery>,
    /// The data set that it failed on, or the only one.
    pub set: Option<usize>,
    pub record: Record,
    pub outcome: Outcome,
}

pub enum Outcome {
    /// With the audit, if there was just one calendar.
    NoFault(Option<Audited>),
    Failed(Shrunk<Audited>),
    NotJudged(AuditError),
}

#[derive(Serialize)]
struct BlamedClause {
    number: usize,
    line: Option<usize>,
    literals: Vec<i32>,
}

impl<'a> Mark<'a> {
    pub fn table(format: Format) -> Table<'a, Mark<'a>> {
        let mut table = Table::<Mark>::new(format);
        table.column("name", |mark| mark.source.to_string());
        table.column("seed", |mark| Some(mark.battery.as_ref()?.seed));
        table.column("passed", Mark::has_passed);
        table.column("sound", |mark| mark.verdict(Audit::is_sound));
        table.column("complete", |mark| mark.verdict(Audit::is_complete));
        table.column("feasible", Mark::is_feasible);
        table.column("calendars_proved", |mark| mark.record.proved);
        table.column("calendars_sampled", |mark| mark.record.sampled);
        table.column("longest_calendar", |mark| mark.record.longest);
        table.column("variables", |mark| Some(mark.size()?.variables));
        table.column("clauses", |mark| Some(mark.size()?.clauses));
        table.column("literals", |mark| Some(mark.size()?.literals));
        table.column("set", |mark| mark.set);
        table.column("fault", Mark::fault);
        table.column("cause", Mark::cause);
        table.sentences_column("warnings", Mark::warnings);
        table.column("calendars_seeded", Mark::seeded);
        // The evidence is too long for a cell.
        if format == Format::Json {
            table.column("sampled", Mark::is_sampled);
            table.column("illegal_plan", Mark::illegal_plan);
            table.column("broken_rule", Mark::broken_rule);
            table.column("lost_plan", |mark| Some(villages(mark.audited()?.audit.lost()?)));
            table.column("blamed_clauses", Mark::blamed_clauses);
            table.column("calendar", Mark::failing_calendar);
        }
        table.column("entry", |mark| mark.entry);
        table.column("max_days", |mark| mark.battery.as_ref()?.most_days);
        table
    }

    /// How many of the battery's seeded calendars were tried.
    pub fn seeded(&self) -> usize {
        self.battery.as_ref().map_or(0, Battery::drawn)
    }

    /// The wrong formula, or the only one.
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

    /// Soundness or completeness, on the one formula or on all that were audited.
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

    /// The kind of fault, if there is one.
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

    /// The fault in a line of words.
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

    /// Of the wrong formula or the only one. Otherwise the first of each kind.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = match self.audited() {
            Some(audited) => audited.submission.warnings.clone(),
            None => self.record.warnings.clone(),
        };
        match self.audited().filter(|audited| audited.audit.found_a_fault()) {
            Some(wrong) => warnings.extend(wrong.submission.warning_on_failure()),
            // A formula that says only "infeasible" needs no variables.
            None => warnings.retain(|warning| !matches!(warning, Warning::Short { .. })),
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

fn cause_of(audited: &Audited) -> String {
    let Audited { submission, audit, .. } = audited;
    if let Some(other_rules) = submission.other_rules() {
        return other_rules.to_string();
    }
    let Some(IllegalModel { error, .. }) = audit.illegal_model() else {
        return report::lost_plan_in_a_line(audited);
    };
    // Read in another numbering than its own, a formula loses plans too, or is not one-hot.
    let may_be_misread = audit.lost().is_some() || !matches!(error, ModelError::Illegal(_));
    if may_be_misread && submission.warning_on_failure().is_some() {
        return format!("it has no variable map; in windgod's numbering, {error}");
    }
    error.to_string()
}
