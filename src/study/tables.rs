//! Defines the rows and columns of each study's table.

use itertools::Itertools;

use crate::cnf::Size;
use crate::problem::Position;
use crate::render::{Format, Table};
use crate::source::Source;
use crate::study::strength::Strength;
use crate::study::{Deduction, Point, Propagation};

pub struct SizeRow<'a> {
    pub source: &'a Source,
    pub family: &'static str,
    pub size: Size,
}

pub fn sizes<'a>(format: Format) -> Table<'a, SizeRow<'a>> {
    let mut table = Table::<SizeRow>::new(format);
    table.column("encoding", |row| row.source.to_string());
    table.column("amo", |row| amo(row.source));
    table.column("family", |row| row.family);
    table.column("variables", |row| row.size.variables);
    table.column("clauses", |row| row.size.clauses);
    table.column("literals", |row| row.size.literals);
    table
}

/// The result of `study strength` for one formula.
pub struct StrengthRow {
    pub source: Source,
    /// The measurements. They are `None` if the formula is missing or wrong, or if an error or a
    /// limit prevented measuring it.
    pub strength: Option<Strength>,
    /// A command that shows a shortest dead end that unit propagation missed, if it missed any. A
    /// *dead end* is a plan for the first days that breaks no rule so far, but cannot be extended
    /// to a legal plan.
    pub command: Option<String>,
    /// Why the formula did not pass: the kind of fault, as `audit` names it, and a one-line
    /// description.
    pub fault: Option<(&'static str, String)>,
    pub warnings: Vec<String>,
}

impl StrengthRow {
    /// Returns each dead end that propagation missed, as a list of `DAY:VILLAGE` pairs such as
    /// `1:6,2:2`.
    pub fn missed(&self) -> Vec<String> {
        let as_fixes = |dead_end: &Vec<Position>| {
            (1..).zip(dead_end).map(|(day, at): (usize, _)| format!("{day}:{at}")).join(",")
        };
        self.strength.iter().flat_map(|strength| &strength.missed).map(as_fixes).collect()
    }
}

/// Returns the table of `study strength`. The text format has the columns `passed`, `fault`,
/// `cause` and `warnings` only if `with_grades` is true. The other formats always have them, and
/// also have the column `missed` if `with_missed` is true.
pub fn strength(
    format: Format,
    with_grades: bool,
    with_missed: bool,
) -> Table<'static, StrengthRow> {
    let mut table = Table::<StrengthRow>::new(format);
    table.column("encoding", |row| row.source.to_string());
    table.column("amo", |row| amo(&row.source));
    table.column("dead_ends", |row| Some(row.strength.as_ref()?.dead_ends));
    table.column("dead_ends_seen", |row| Some(row.strength.as_ref()?.dead_ends_seen));
    table.column("dead_positions", |row| Some(row.strength.as_ref()?.dead_positions));
    table.column("dead_positions_seen", |row| Some(row.strength.as_ref()?.dead_positions_seen));
    table.rounded_column("share_ruled_out", 3, |row| row.strength.as_ref()?.share_ruled_out());
    // In the text format, the commands and the dead ends are printed below the table instead.
    if format != Format::Text {
        table.column("smallest_missed", |row| row.command.clone());
    }
    if format != Format::Text || with_grades {
        table.column("passed", |row| row.fault.is_none());
        table.column("fault", |row| row.fault.as_ref().map(|(kind, _)| *kind));
        table.column("cause", |row| row.fault.as_ref().map(|(_, cause)| cause.clone()));
        table.sentences_column("warnings", |row| row.warnings.clone());
    }
    if format != Format::Text && with_missed {
        table.column("missed", StrengthRow::missed);
    }
    table
}

fn amo(source: &Source) -> Option<&'static str> {
    source.recipe().map(|recipe| recipe.amo.name())
}

pub struct ThresholdRow<'a> {
    pub label: &'a str,
    pub point: &'a Point,
}

pub fn threshold<'a>(format: Format, with_labels: bool) -> Table<'a, ThresholdRow<'a>> {
    let mut table = Table::<ThresholdRow>::new(format);
    table.column("density", |row| row.point.density);
    table.column("feasible", |row| row.point.feasible);
    table.column("infeasible", |row| row.point.infeasible);
    table.column("timed_out", |row| row.point.timed_out);
    table.rounded_column("feasible_share", 3, |row| row.point.feasible_share());
    table.rounded_column("median_ms", 3, |row| Some(row.point.median_ms()));
    if with_labels || format == Format::Json {
        table.column("encoding", |row| row.label);
    }
    table
}

/// Returns a table that compares propagations. It has a row for each day and a column for each
/// formula. A cell lists the positions that are not ruled out. The caller passes each row as the
/// day's index, counted from 0.
pub fn side_by_side<'a>(propagations: &'a [(String, Propagation)]) -> Table<'a, usize> {
    let mut table = Table::<usize>::new(Format::Text);
    table.column("day", |day| day + 1);
    for (label, propagation) in propagations {
        table.column(label, |&day| match &propagation.left[day][..] {
            [] => "-".into(),
            positions => itertools::join(positions, " "),
        });
    }
    table
}

pub struct DayRow<'a> {
    pub label: &'a str,
    pub day: usize,
    pub left: &'a [Position],
}

/// Returns the table of the positions that propagation has not ruled out on each day. `with_labels`
/// adds a column that names the formula.
pub fn positions_left<'a>(format: Format, with_labels: bool) -> Table<'a, DayRow<'a>> {
    let numbers = |positions: &[Position]| -> Vec<usize> {
        positions.iter().map(|position| position.top_left().number()).collect()
    };
    let mut table = Table::<DayRow>::new(format);
    table.column("day", |row| row.day);
    table.column("left", |row| row.left.len());
    table.column("positions", move |row| numbers(row.left));
    if with_labels {
        table.column("encoding", |row| row.label);
    }
    table
}

pub struct StepRow<'a> {
    pub label: &'a str,
    pub step: usize,
    pub deduction: &'a Deduction,
}

/// Returns the table of propagation steps. `with_labels` adds a column that names the formula.
pub fn steps<'a>(format: Format, with_labels: bool) -> Table<'a, StepRow<'a>> {
    let mut table = Table::<StepRow>::new(format);
    table.column("step", |row| row.step);
    table.column("conclusion", |row| &row.deduction.conclusion);
    table.column("number", |row| row.deduction.number);
    table.column("reason", |row| &row.deduction.reason);
    table.column("clause", |row| &row.deduction.clause);
    if with_labels {
        table.column("encoding", |row| row.label);
    }
    table
}
