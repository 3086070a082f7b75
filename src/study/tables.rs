//! The studies' tables.

use itertools::Itertools;

use crate::render::{Table, or_blank};
use crate::source::Source;
use crate::study::strength::Strength;
use crate::study::{Curve, Deduction, Parts, Propagation};
use crate::text::counted;

pub struct Measured {
    pub source: Source,
    pub strength: Strength,
    /// It shows a smallest dead end that was missed.
    pub command: Option<String>,
}

pub fn sizes(rows: &[(Source, Parts)]) -> Table {
    let mut table = Table::new(&["encoding", "amo", "family", "variables", "clauses", "literals"]);
    for (source, parts) in rows {
        for (name, size) in parts {
            table.push(&[
                source,
                &amo(source),
                name,
                &size.variables,
                &size.clauses,
                &size.literals,
            ]);
        }
    }
    table
}

pub fn strength(rows: &[Measured], with_commands: bool) -> Table {
    let keys =
        "encoding amo dead_ends dead_ends_seen dead_positions dead_positions_seen share_ruled_out";
    let mut table = Table::new(&keys.split(' ').collect_vec());
    for Measured { source, strength, .. } in rows {
        let Strength { dead_ends, dead_ends_seen, dead_positions, dead_positions_seen, .. } =
            strength;
        let share =
            (*dead_positions > 0).then(|| *dead_positions_seen as f64 / *dead_positions as f64);
        let share = or_blank(share.map(|share| format!("{share:.3}")));
        table.push(&[
            source,
            &amo(source),
            dead_ends,
            dead_ends_seen,
            dead_positions,
            dead_positions_seen,
            &share,
        ]);
    }
    if with_commands {
        table.add_column("smallest_missed", rows.iter().map(|row| or_blank(row.command.as_ref())));
    }
    table
}

fn amo(source: &Source) -> String {
    or_blank(source.recipe().map(|recipe| recipe.amo))
}

pub fn threshold(curves: &[Curve], with_labels: bool) -> Table {
    let keys = "density feasible infeasible timed_out feasible_share median_ms";
    let mut table = Table::new(&keys.split(' ').collect_vec());
    for point in curves.iter().flat_map(|curve| &curve.points) {
        let share = or_blank(point.feasible_share().map(|share| format!("{share:.3}")));
        let milliseconds = format!("{:.3}", point.median_time.as_secs_f64() * 1e3);
        table.push(&[
            &point.density,
            &point.feasible,
            &point.infeasible,
            &point.timed_out,
            &share,
            &milliseconds,
        ]);
    }
    if with_labels {
        let labels =
            curves.iter().flat_map(|curve| curve.points.iter().map(|_| curve.label.clone()));
        table.add_column("encoding", labels);
    }
    table
}

/// A column of positions for each labelled propagation.
pub fn side_by_side(propagations: &[(String, Propagation)]) -> Table {
    let mut table = Table::new(&["day"]);
    let days = propagations.first().map_or(0, |(_, first)| first.left.len());
    (1..=days).for_each(|day| table.push(&[&day]));
    for (label, Propagation { left, .. }) in propagations {
        let cell = |positions: &Vec<_>| {
            if positions.is_empty() { "-".into() } else { positions.iter().join(" ") }
        };
        table.add_column(label, left.iter().map(cell));
    }
    table
}

pub fn positions_left(propagation: &Propagation) -> Table {
    let mut table = Table::new(&["day", "left", "positions"]);
    for (day, positions) in (1usize..).zip(&propagation.left) {
        table.push(&[&day, &positions.len(), &positions.iter().join(" ")]);
    }
    table
}

pub fn steps(propagation: &Propagation) -> Table {
    let mut table = Table::new(&["step", "conclusion", "number", "reason", "clause"]);
    for (step, deduction) in (1usize..).zip(propagation.steps.iter().chain(&propagation.conflict)) {
        let Deduction { conclusion, number, clause, reason, .. } = deduction;
        table.push(&[&step, conclusion, &number.iter().join(""), reason, clause]);
    }
    table
}

/// How the propagation ended, in words. On a flawed formula a conflict says nothing of plans.
pub fn ending(propagation: &Propagation, is_wrong: bool) -> String {
    let Some(Deduction { number, day, clause, reason, .. }) = &propagation.conflict else {
        let steps = counted(propagation.steps.len(), "step");
        return format!("Propagation ends with no conflict, after {steps}.");
    };
    let no_plan = match propagation.assumptions_made {
        0 if is_wrong => "this formula has no model",
        _ if is_wrong => "no model of this formula has the fixed positions",
        0 => "no plan exists",
        _ => "no plan has the fixed positions",
    };
    let which = number.map_or("this guess".into(), |number| format!("clause {number}"));
    format!(
        "Propagation ends in a conflict, so {no_plan}.\n\
         On day {day}, every literal of {which} is false:\n  {clause}  -- {reason}"
    )
}
