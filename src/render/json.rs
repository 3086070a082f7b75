//! One JSON object a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::problem::Plan;

/// The cloud's top-left village for each day.
pub fn villages(plan: &Plan) -> Vec<usize> {
    plan.positions().iter().map(|position| position.top_left().number()).collect()
}

pub fn line(object: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
