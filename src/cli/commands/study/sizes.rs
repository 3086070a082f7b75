//! `windgod study sizes` counts the variables, clauses and literals of each formula.

use anyhow::Result;
use clap::Args;

use crate::cli::console;
use crate::cli::input::FileOrDays;
use crate::cli::options::{ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::Status;
use crate::encoding::{Encoding, Span};
use crate::study::{self, tables::SizeRow};

#[derive(Args)]
pub struct Sizes {
    #[command(flatten)]
    calendar: FileOrDays,
    #[command(flatten)]
    output: FormatOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formulas: ComparedFormulas,
    #[command(flatten)]
    own: OwnFormulas,
}

impl Sizes {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(self.calendar.file())?;
        let data = self.calendar.read()?;
        let calendar = &data.only("study")?.calendar;
        let span = Span::whole(calendar);
        let sources = self.formulas.sources(own, Encoding::ALL, &data.rules);

        let mut measured = Vec::new();
        for source in &sources {
            let limits = self.limit.limits();
            let sizes = sources::obtain(source, calendar, self.limit.timeout)
                .and_then(|instance| Ok(study::sizes(&span, &instance, limits)?));
            measured.push(sizes.map_err(|error| sources::fail_to_obtain(status, source, &error)));
        }

        // If the only source failed, its error has been printed, and a table would add nothing.
        if let [Err(_)] = measured[..] {
            return Ok(());
        }
        let format = self.output.format();
        let mut table = study::tables::sizes(format);
        if measured.iter().any(Result::is_err) {
            table.cause_column();
        }
        let mut rows = Vec::new();
        for (source, sizes) in sources.iter().zip(measured) {
            match sizes {
                Ok(sizes) => rows.extend(
                    sizes
                        .into_iter()
                        .map(|(family, size)| table.values(&SizeRow { source, family, size })),
                ),
                Err(cause) => rows.push(table.failure(&source.to_string(), &cause)),
            }
        }
        console::print(|out| table.write_all(&rows, out))
    }
}
