//! Reads and writes plan files. A plan file has one number for each day: the village under the
//! cloud's top-left corner.

use std::io::{self, Write};

use super::{Day, MAX_DAYS, Plan, Position, Rules, printable, text};

const DAYS_PER_LINE: usize = 7;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanFileError {
    #[error(
        "line {line}, day {day}: `{word}` is not a village; villages are numbered 1 to {villages}"
    )]
    NoVillage { line: usize, day: Day, word: String, villages: usize },
    #[error("line {line}: a plan may have at most {MAX_DAYS} days")]
    TooLong { line: usize },
}

pub fn read(text: &str, rules: &Rules) -> Result<Plan, PlanFileError> {
    let mut positions = Vec::new();
    for line in text::lines(text) {
        for word in line.words() {
            if positions.len() == MAX_DAYS {
                return Err(PlanFileError::TooLong { line: line.number });
            }
            let village = word.text.parse().ok().and_then(|number| rules.village(number));
            positions.push(Position::new(village.ok_or_else(|| PlanFileError::NoVillage {
                line: line.number,
                day: Day::from_index(positions.len()),
                word: printable(word.text),
                villages: rules.village_count(),
            })?));
        }
    }
    Ok(Plan::new(positions))
}

pub fn write(plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    for week in plan.positions().chunks(DAYS_PER_LINE) {
        writeln!(out, "{}", itertools::join(week, " "))?;
    }
    Ok(())
}
