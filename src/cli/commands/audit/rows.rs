//! Writes the rows of a class's table one at a time, so that each appears as soon as it is ready.

use std::io::{self, Write};

use crate::audit::Grade;
use crate::cli::sources::Submitted;
use crate::render::Format;

/// The length of the longest kind of fault, which is "malformed output".
const FAULT_WIDTH: usize = 16;

/// The format of a class's table. The widths of the text columns are known before any submission is
/// graded, because they depend only on the submissions' names.
pub struct Rows {
    format: Format,
    name_width: usize,
    entry_width: usize,
}

impl Rows {
    pub fn new(format: Format, class: &[Submitted]) -> Rows {
        let (mut name_width, mut entry_width) = ("name".len(), "entry".len());
        for Submitted { source, entry } in class {
            name_width = name_width.max(source.to_string().chars().count());
            entry_width = entry_width.max(entry.as_deref().unwrap_or_default().chars().count());
        }
        Rows { format, name_width, entry_width }
    }

    pub fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Text => self.write_aligned(["name", "entry", "passed", "fault", "cause"], out),
            Format::Csv | Format::Json => Grade::table(self.format).write_start(out),
        }
    }

    pub fn write_row(&self, grade: &Grade, out: &mut impl Write) -> io::Result<()> {
        if self.format != Format::Text {
            return Grade::table(self.format).write_row(grade, out);
        }
        let cells = [
            &grade.source.to_string(),
            grade.entry.unwrap_or_default(),
            &grade.has_passed().to_string(),
            grade.fault().unwrap_or_default(),
            &grade.cause().unwrap_or_default(),
        ];
        self.write_aligned(cells, out)
    }

    fn write_aligned(&self, cells: [&str; 5], out: &mut impl Write) -> io::Result<()> {
        let [name, entry, passed, fault, cause] = cells;
        let line = [
            padded(name, self.name_width),
            padded(entry, self.entry_width),
            padded(passed, "passed".len()),
            padded(fault, FAULT_WIDTH),
            cause.into(),
        ];
        writeln!(out, "{}", line.join("  ").trim_end())
    }
}

/// Adds spaces up to `width` characters. `format!` would panic on a width above 65,535.
fn padded(cell: &str, width: usize) -> String {
    format!("{cell}{}", " ".repeat(width.saturating_sub(cell.chars().count())))
}
