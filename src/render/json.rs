//! Helpers for JSON output, which has one object on each line.

use std::io::{self, Write};

use serde::Serialize;

use crate::problem::Plan;

/// Returns a plan in its JSON form: the number of the cloud's top-left village for each day.
pub fn villages(plan: &Plan) -> Vec<usize> {
    plan.positions().iter().map(|position| position.top_left().number()).collect()
}

/// Writes `object` as one line of JSON.
pub fn line(object: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
