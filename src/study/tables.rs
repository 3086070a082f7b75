//! The columns of each study's table.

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

pub struct StrengthRow {
    pub source: Source,
    pub strength: Strength,
    /// It shows a smallest dead end that was missed.
    pub command: Option<String>,
}

pub fn strength(format: Format) -> Table<'static, StrengthRow> {
    let mut table = Table::<StrengthRow>::new(format);
    table.column("encoding", |row| row.source.to_string());
    table.column("amo", |row| amo(&row.source));
    table.column("dead_ends", |row| row.strength.dead_ends);
    table.column("dead_ends_seen", |row| row.strength.dead_ends_seen);
    table.column("dead_positions", |row| row.strength.dead_positions);
    table.column("dead_positions_seen", |row| row.strength.dead_positions_seen);
    table.rounded_column("share_ruled_out", 3, |row| row.strength.share_ruled_out());
    // As text, the commands follow the table.
    if format != Format::Text {
        table.column("smallest_missed", |row| row.command.clone());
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

/// A column of positions for each labelled propagation. A row is a day's index.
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

/// A row is a day's index. With a `label`, each row has that too.
pub fn positions_left<'a>(
    format: Format,
    propagation: &'a Propagation,
    label: Option<&'a str>,
) -> Table<'a, usize> {
    let numbers = |positions: &[Position]| -> Vec<usize> {
        positions.iter().map(|position| position.top_left().number()).collect()
    };
    let mut table = Table::<usize>::new(format);
    table.column("day", |day| day + 1);
    table.column("left", |&day| propagation.left[day].len());
    table.column("positions", move |&day| numbers(&propagation.left[day]));
    if let Some(label) = label {
        table.column("encoding", move |_| label);
    }
    table
}

/// A row is a deduction with its number. With a `label`, each row has that too.
pub fn steps<'a>(format: Format, label: Option<&'a str>) -> Table<'a, (usize, &'a Deduction)> {
    let mut table = Table::<(usize, &Deduction)>::new(format);
    table.column("step", |(step, _)| *step);
    table.column("conclusion", |&(_, deduction)| &deduction.conclusion);
    table.column("number", |(_, deduction)| deduction.number);
    table.column("reason", |&(_, deduction)| &deduction.reason);
    table.column("clause", |&(_, deduction)| &deduction.clause);
    if let Some(label) = label {
        table.column("encoding", move |_| label);
    }
    table
}
