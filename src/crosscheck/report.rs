//! Writes a cross-check's verdicts and times as a text report, and draws the times as a plot.

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::{Configuration, Disagreement, Row, disagreement, lacks_evidence};
use crate::render::plot::{self, Panel, PlotError};
use crate::render::{Format, Table};
use crate::text::counted;

/// With more data sets than this, the verdicts would not fit on a line, so only their counts are
/// shown.
const MOST_VERDICTS: usize = 30;
/// At most this many disagreements are listed, so that the table stays on the screen.
const MOST_DISAGREEMENTS: usize = 10;
/// The verdicts are printed in groups of this size, with a space between the groups.
const VERDICTS_IN_A_GROUP: usize = 10;

/// Writes a table with a line for each configuration, then a key to its symbols, and then any
/// disagreements.
pub fn write(
    configurations: &[Configuration],
    timeout: Option<Duration>,
    certify: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let sets = configurations.first().map_or(0, |configuration| configuration.rows.len());
    summary(sets, timeout, certify).write(configurations, out)?;

    for configuration in configurations {
        write_proof_totals(configuration, out)?;
    }
    let rows = || configurations.iter().flat_map(|configuration| &configuration.rows);
    if timeout.is_some() {
        writeln!(out, "ms and PAR-2 are wall-clock times")?;
    }
    if certify && rows().any(is_unchecked) {
        writeln!(out, "unchecked: infeasible verdicts from a solver that gives no proof")?;
    }
    for cause in rows().filter(|row| row.is_skipped).flat_map(|row| &row.error).unique() {
        writeln!(out, "-: skipped, because {cause}")?;
    }

    let without_a_verdict = rows().filter(|row| symbol(row) == '?').count();
    if without_a_verdict > 0 {
        writeln!(out, "?: no verdict, or a wrong one, in {}", counted(without_a_verdict, "run"))?;
    } else if (0..sets).any(|index| lacks_evidence(configurations, index)) {
        writeln!(
            out,
            "All agree, but not every infeasible verdict has evidence: some come only from solvers that windgod could not check."
        )?;
    } else {
        writeln!(out, "All agree on {}.", counted(sets, "data set"))?;
    }
    write_disagreements(configurations, sets, out)
}

fn summary(sets: usize, timeout: Option<Duration>, certify: bool) -> Table<'static, Configuration> {
    let count = |is_such: fn(&Row) -> bool| {
        move |it: &Configuration| it.rows.iter().filter(|row| is_such(row)).count()
    };
    let mut table = Table::<Configuration>::new(Format::Text);
    table.column("solver", |it| it.backend.name().to_owned());
    table.column("encoding", |it| it.source.as_ref().map(ToString::to_string));
    table.column("amo", |it| it.recipe().map(|recipe| recipe.amo.name()));
    table.column("solved", count(Row::is_solved));
    if certify {
        table.column("unchecked", count(is_unchecked));
    }
    table.rounded_column("ms", 1, |it| Some(total(it.rows.iter().map(|row| row.ms))));
    if let Some(limit) = timeout {
        table.rounded_column("PAR-2 s", 3, move |it| par_2(&it.rows, limit));
    }
    if sets <= MOST_VERDICTS {
        table.column("verdicts, by data set", |it| verdicts(&it.rows));
    } else {
        table.column("1s", count(|row| row.feasible == Some(true)));
        table.column("0s", count(|row| row.feasible == Some(false)));
    }
    table
}

fn verdicts(rows: &[Row]) -> String {
    rows.chunks(VERDICTS_IN_A_GROUP).map(|group| group.iter().map(symbol).join("")).join(" ")
}

fn write_proof_totals(configuration: &Configuration, out: &mut impl Write) -> io::Result<()> {
    let rows = &configuration.rows;
    if rows.iter().all(|row| row.proof_steps.is_none()) {
        return Ok(());
    }
    let steps = counted(rows.iter().filter_map(|row| row.proof_steps).sum(), "step");
    let ms = total(rows.iter().filter_map(|row| row.check_ms));
    writeln!(out, "proofs of {}: {steps}, checked in {ms:.1} ms", configuration.name)
}

fn write_disagreements(
    configurations: &[Configuration],
    sets: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut count = 0;
    for index in 0..sets {
        let Some(Disagreement { right, wrong }) = disagreement(configurations, index) else {
            continue;
        };
        count += 1;
        if count <= MOST_DISAGREEMENTS {
            let set = right.rows[index].set;
            let right = &right.name;
            let wrong = wrong.iter().map(|configuration| &configuration.name).join(", ");
            writeln!(
                out,
                "data set {set}: disagreement. {right} found a legal plan, so the answer 0 is wrong. That answer came from: {wrong}"
            )?;
        }
    }
    if count > MOST_DISAGREEMENTS {
        writeln!(out, "There are {count} disagreements in all.")?;
    }
    Ok(())
}

/// Draws a cactus plot as SVG. Each configuration has a line. A point (n, t) on that line says that
/// the configuration solved n data sets in at most t seconds each.
pub fn cactus(configurations: &[Configuration]) -> Result<String, PlotError> {
    let series = configurations.iter().map(|Configuration { name, rows, .. }| {
        let times = rows.iter().filter(|row| row.is_solved()).map(|row| row.ms / 1e3);
        let points = (1u32..).map(f64::from).zip(times.sorted_by(f64::total_cmp));
        (name.clone(), points.collect())
    });
    let panel = Panel {
        x_label: "data sets solved",
        y_label: "seconds allowed per data set",
        series: series.collect(),
    };
    plot::draw("Cactus plot: lower and further right is better", &[panel])
}

/// Returns the PAR-2 score: the mean wall-clock time in seconds, where an unsolved data set counts
/// as twice the time limit. Returns `None` if any run was skipped, which happens only to the DP,
/// the dynamic program that uses no formula.
fn par_2(rows: &[Row], limit: Duration) -> Option<f64> {
    if rows.iter().any(|row| row.is_skipped) {
        return None;
    }
    let cost = |row: &Row| if row.is_solved() { row.ms / 1e3 } else { 2.0 * limit.as_secs_f64() };
    Some(total(rows.iter().map(cost)) / rows.len().max(1) as f64)
}

/// Adds up the times. `Iterator::sum` is not used, because it returns −0.0 for an empty list, and
/// that would be printed with a minus sign.
fn total(times: impl Iterator<Item = f64>) -> f64 {
    times.fold(0.0, |sum, time| sum + time)
}

fn is_unchecked(row: &Row) -> bool {
    row.feasible.is_some() && !row.checked
}

fn symbol(row: &Row) -> char {
    match row.feasible {
        Some(true) => '1',
        Some(false) => '0',
        None if row.is_skipped => '-',
        None => '?',
    }
}
