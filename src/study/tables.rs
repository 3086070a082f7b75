//! The studies' tables.

use itertools::Itertools;

use crate::cnf::Size;
use crate::encoding::{Family, Recipe};
use crate::render::{Table, counted};
use crate::study::{Deduction, FamilySizes, Point, Propagation};

/// `position_variables` get a row of their own, so that the columns add up.
pub fn sizes(position_variables: usize, sizes: &[(Recipe, FamilySizes)]) -> Table {
    let mut table = Table::new(&["encoding", "amo", "family", "variables", "clauses", "literals"]);
    let positions = Size { variables: position_variables, ..Size::default() };
    for (recipe, sizes) in sizes {
        let families = Family::ALL.iter().map(|family| family.name()).zip(&sizes.families);
        for (name, size) in
            itertools::chain!([("positions", &positions)], families, [("total", &sizes.total)])
        {
            table.push(&[
                &recipe.encoding,
                &recipe.amo,
                &name,
                &size.variables,
                &size.clauses,
                &size.literals,
            ]);
        }
    }
    table
}

pub fn threshold(points: &[Point]) -> Table {
    let mut table = Table::new(&[
        "density",
        "feasible",
        "infeasible",
        "timed_out",
        "feasible_share",
        "median_ms",
    ]);
    for point in points {
        let share = point.feasible_share().map(|share| format!("{share:.3}")).unwrap_or_default();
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

/// How the propagation ended, in words.
pub fn ending(propagation: &Propagation) -> String {
    let Some(Deduction { number, day, clause, reason, .. }) = &propagation.conflict else {
        let steps = counted(propagation.steps.len(), "step");
        return format!("Propagation ends with no conflict, after {steps}.");
    };
    let no_plan = match propagation.guesses_made {
        0 => "no plan exists",
        _ => "no plan has the fixed positions",
    };
    let which = number.map_or("this guess".into(), |number| format!("clause {number}"));
    format!(
        "Propagation ends in a conflict, so {no_plan}.\n\
         On day {day}, every literal of {which} is false:\n  {clause}  -- {reason}"
    )
}
