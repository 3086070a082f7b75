//! `windgod study sizes`

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::console;
use crate::cli::input::OneCalendar;
use crate::cli::options::{ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::encoding::{Encoding, Span};
use crate::study::{self, tables::SizeRow};

#[derive(Args)]
pub struct Sizes {
    #[command(flatten)]
    calendar: OneCalendar,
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
    pub fn run(self) -> Result<()> {
        let own = self.own.sources(self.calendar.file())?;
        let data = self.calendar.read()?;
        let calendar = &data.only("study")?.calendar;
        let limits = self.limit.limits();
        let mut rows = Vec::new();
        let sources = self.formulas.beside(own, Encoding::ALL, &data.rules);
        for source in &sources {
            let instance = sources::instance(source, calendar, self.limit.timeout)?;
            let sizes = study::sizes(&Span::whole(calendar), &instance, limits)
                .with_context(|| source.to_string())?;
            rows.extend(sizes.into_iter().map(|(family, size)| SizeRow { source, family, size }));
        }
        console::print(|out| study::tables::sizes(self.output.format()).write(&rows, out))
    }
}
