//! `windgod study sizes`

use anyhow::{Context, Result};
use clap::Args;

use super::{Studied, TableOptions};
use crate::cli::options::ComparedFormulas;
use crate::encoding::Span;
use crate::study;

#[derive(Args)]
pub struct Sizes {
    #[command(flatten)]
    studied: Studied,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    formula: ComparedFormulas,
}

impl Sizes {
    pub fn run(self) -> Result<()> {
        let calendar = self.studied.calendar()?;
        let span = Span::whole(&calendar);
        let recipes = self.formula.recipes(calendar.rules()).into_iter();
        let sizes =
            recipes.map(|recipe| Ok((recipe, study::sizes(&span, recipe).context(recipe)?)));
        self.table.print(&study::tables::sizes(
            span.position_variables(),
            &sizes.collect::<Result<Vec<_>>>()?,
        ))?;
        Ok(())
    }
}
