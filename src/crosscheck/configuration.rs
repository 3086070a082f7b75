//! The combinations of a solver and an encoding that a cross-check runs.

use super::Row;
use crate::backend::{Backend, external::Program};
use crate::encoding::Recipe;
use crate::source::Source;

/// One solver on one encoding, with its results.
pub struct Configuration {
    pub backend: Backend,
    /// Where the solver's formula comes from. This is `None` for the DP, which is a dynamic program
    /// that uses no formula, and for [`Backend::Blocks`], which chooses its own formulas.
    pub source: Option<Source>,
    /// The index of `source` in the list of sources. Configurations with the same index share one
    /// formula, so a user's encoder runs only once for each data set.
    pub source_index: Option<usize>,
    /// The name that messages use, such as "cadical on direct".
    pub name: String,
    /// The results so far, with one row for each data set.
    pub rows: Vec<Row>,
}

impl Configuration {
    /// Lists the configurations to run. The list starts with one configuration for each pair of a
    /// solver and a source, where the solvers are varisat and `programs`. If `with_blocks` is true,
    /// the next configuration runs varisat on one block of days at a time, as `solve` does by
    /// default. The last configuration is the DP, the dynamic program that uses no formula.
    pub fn all(
        programs: Vec<Program>,
        sources: &[Source],
        with_blocks: bool,
    ) -> Vec<Configuration> {
        let solvers =
            [Backend::Varisat].into_iter().chain(programs.into_iter().map(Backend::External));
        let mut configurations = Vec::new();
        for (backend, (index, source)) in itertools::iproduct!(solvers, sources.iter().enumerate())
        {
            let name = format!("{} on {}", backend.name(), source.label_among(sources));
            configurations.push(Configuration {
                backend,
                source: Some(source.clone()),
                source_index: Some(index),
                name,
                rows: Vec::new(),
            });
        }
        for backend in with_blocks.then_some(Backend::Blocks).into_iter().chain([Backend::Dp]) {
            let name = backend.name().into();
            configurations.push(Configuration {
                backend,
                source: None,
                source_index: None,
                name,
                rows: Vec::new(),
            });
        }
        configurations
    }

    /// Returns the configuration's built-in encoding, if its source is a built-in one.
    pub fn recipe(&self) -> Option<Recipe> {
        self.source.as_ref()?.recipe()
    }
}
