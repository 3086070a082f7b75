//! `windgod study sizes`

use anyhow::{Context, Result};
use clap::Args;

use super::TableOptions;
use crate::cli::input::OneCalendar;
use crate::cli::options::{ComparedFormulas, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::encoding::{Encoding, Span};
use crate::study;

#[derive(Args)]
pub struct Sizes {
    #[command(flatten)]
    calendar: OneCalendar,
    #[command(flatten)]
    table: TableOptions,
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
        let mut rows = Vec::new();
        for source in self.formulas.beside(own, Encoding::ALL, &data.rules) {
            let instance = sources::instance(&source, calendar, self.limit.timeout)?;
            let sizes = study::sizes(&Span::whole(calendar), &instance, self.limit.limits())
                .with_context(|| source.to_string())?;
            rows.push((source, sizes));
        }
        self.table.print(&study::tables::sizes(&rows))
    }
}
