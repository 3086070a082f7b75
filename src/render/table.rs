//! Writes rows as an aligned text table, as CSV or as JSON. All three formats use the same list of
//! columns, so they show the same facts.

use std::io::{self, Write};

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Csv,
    /// Each row is a JSON object on its own line.
    Json,
}

/// The columns of a report whose rows have the type `Row`.
pub struct Table<'a, Row> {
    format: Format,
    columns: Vec<Column<'a, Row>>,
}

struct Column<'a, Row> {
    name: String,
    value: Box<dyn Fn(&Row) -> Value + 'a>,
    /// The number of decimal places in text and CSV. JSON always has the unrounded number.
    decimals: Option<usize>,
}

/// The values of one row, one for each column. A caller can store these in place of the row, which
/// may be large or may borrow other data.
pub struct Values(Vec<Value>);

impl<'a, Row> Table<'a, Row> {
    pub fn new(format: Format) -> Self {
        Table { format, columns: Vec::new() }
    }

    /// Adds a column. The function `value` computes the column's cell for each row. In text and
    /// CSV, `None` becomes an empty cell, and the items of a list are separated by spaces.
    pub fn column<T: Serialize>(&mut self, name: &str, value: impl Fn(&Row) -> T + 'a) {
        // The conversion fails only for a value that JSON cannot hold, such as a map whose keys are
        // lists. No column has such a value.
        let value = move |row: &Row| serde_json::to_value(value(row)).unwrap_or_default();
        self.columns.push(Column { name: name.into(), value: Box::new(value), decimals: None });
    }

    /// Adds a column of numbers that text and CSV show with `decimals` decimal places.
    pub fn rounded_column(
        &mut self,
        name: &str,
        decimals: usize,
        value: impl Fn(&Row) -> Option<f64> + 'a,
    ) {
        let value = Box::new(move |row: &Row| value(row).into());
        self.columns.push(Column { name: name.into(), value, decimals: Some(decimals) });
    }

    /// Adds a column whose cells are lists of sentences. In text and CSV the sentences are
    /// separated by ` | `, because they contain spaces themselves.
    pub fn sentences_column(&mut self, name: &str, value: impl Fn(&Row) -> Vec<String> + 'a) {
        match self.format {
            Format::Json => self.column(name, value),
            Format::Text | Format::Csv => self.column(name, move |row| value(row).join(" | ")),
        }
    }

    /// Adds the column `cause`. It is empty in ordinary rows, and [`Self::failure`] fills it in.
    pub fn cause_column(&mut self) {
        self.column("cause", |_| Value::Null);
    }

    pub fn values(&self, row: &Row) -> Values {
        Values(self.columns.iter().map(|column| (column.value)(row)).collect())
    }

    /// Returns the row for a formula that could not be measured. The column `encoding` gets
    /// `label`, the column `cause` gets `cause`, and all other columns are empty.
    pub fn failure(&self, label: &str, cause: &str) -> Values {
        let value = |column: &Column<Row>| match column.name.as_str() {
            "encoding" => label.into(),
            "cause" => cause.into(),
            _ => Value::Null,
        };
        Values(self.columns.iter().map(value).collect())
    }

    pub fn write(&self, rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
        self.write_all(&rows.iter().map(|row| self.values(row)).collect_vec(), out)
    }

    pub fn write_all(&self, rows: &[Values], out: &mut dyn Write) -> io::Result<()> {
        self.write_start(out)?;
        for row in rows {
            self.write_values(row, out)?;
        }
        self.write_end(rows, out)
    }

    /// Writes the header line, if the format is CSV.
    ///
    /// To print rows as soon as they are computed, call this first, then [`Self::write_row`] or
    /// [`Self::write_values`] for each row, and finally [`Self::write_end`].
    pub fn write_start(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Format::Csv => write_csv_line(&self.names(), out),
            Format::Text | Format::Json => Ok(()),
        }
    }

    pub fn write_row(&self, row: &Row, out: &mut dyn Write) -> io::Result<()> {
        self.write_values(&self.values(row), out)
    }

    pub fn write_values(&self, row: &Values, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Format::Csv => write_csv_line(&self.cells(row), out),
            Format::Json => {
                let entries = self.columns.iter().map(|column| &column.name).zip(&row.0);
                serde_json::Serializer::new(&mut *out).collect_map(entries)?;
                writeln!(out)
            }
            // A text table is written by `write_end`, when the widths of the columns are known.
            Format::Text => Ok(()),
        }
    }

    /// Writes the whole table, if the format is text. In the other formats, the rows have already
    /// been written.
    pub fn write_end(&self, all_rows: &[Values], out: &mut dyn Write) -> io::Result<()> {
        if self.format != Format::Text {
            return Ok(());
        }
        let cells = all_rows.iter().map(|row| self.cells(row)).collect_vec();
        write_aligned(&self.names(), &cells, out)
    }

    fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    fn cells(&self, Values(values): &Values) -> Vec<String> {
        values
            .iter()
            .zip(&self.columns)
            .map(|(value, column)| cell(value, column.decimals))
            .collect()
    }
}

fn cell(value: &Value, decimals: Option<usize>) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(|item| cell(item, decimals)).join(" "),
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            match decimals {
                Some(decimals) => format!("{number:.decimals$}"),
                None => number.to_string(),
            }
        }
        other => other.to_string(),
    }
}

fn is_a_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

/// Writes a text table. Columns of numbers are aligned to the right, and other columns to the left.
fn write_aligned(heading: &[String], rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    let mut widths = heading.iter().map(|name| name.chars().count()).collect_vec();
    let mut is_numeric = vec![true; heading.len()];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = widths[column].max(cell.chars().count());
        is_numeric[column] &= cell.is_empty() || is_a_number(cell);
    }
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.chars().count());
        if is_numeric[column] { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
    };
    for row in std::iter::once(heading).chain(rows.iter().map(Vec::as_slice)) {
        writeln!(out, "{}", row.iter().enumerate().map(padded).join("  ").trim_end())?;
    }
    Ok(())
}

fn write_csv_line(cells: &[String], out: &mut dyn Write) -> io::Result<()> {
    // A spreadsheet would evaluate a cell that starts like a spreadsheet formula. A leading `'`
    // makes it treat the cell as text.
    let as_text = |cell: &String| {
        let is_risky = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_a_number(cell);
        format!("{}{cell}", if is_risky { "'" } else { "" })
    };
    // The line is built in a buffer, and then written to `out` directly. If the `csv` crate wrote
    // to `out`, it would wrap an I/O error, and a closed pipe could no longer be recognised.
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(cells.iter().map(as_text))?;
    out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_has_the_same_facts() {
        let written = |format| {
            let mut table = Table::<(&str, Option<f64>)>::new(format);
            table.column("name", |row| row.0);
            table.rounded_column("share", 2, |row| row.1);
            table.column("list", |_| [1, 2]);
            let mut out = Vec::new();
            table.write(&[("=a,b", Some(0.5)), ("c", None)], &mut out).unwrap();
            String::from_utf8(out).unwrap()
        };
        assert_eq!(
            written(Format::Text),
            "name  share  list\n=a,b   0.50  1 2\nc            1 2\n"
        );
        assert_eq!(written(Format::Csv), "name,share,list\n\"'=a,b\",0.50,1 2\nc,,1 2\n");
        assert_eq!(
            written(Format::Json),
            "{\"name\":\"=a,b\",\"share\":0.5,\"list\":[1,2]}\n\
             {\"name\":\"c\",\"share\":null,\"list\":[1,2]}\n"
        );
    }
}
