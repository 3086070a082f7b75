//! A solver on an encoding, and its results.

use super::Row;
use crate::backend::{Backend, external::Program};
use crate::encoding::Recipe;
use crate::source::Source;

pub struct Configuration {
    pub backend: Backend,
    /// The DP has no formula, and the default path chooses its own.
    pub source: Option<Source>,
    /// Where that is in the list of sources, so that all its configurations can share one formula.
    pub source_index: Option<usize>,
    /// What messages call it.
    pub name: String,
    /// One for each data set so far.
    pub rows: Vec<Row>,
}

impl Configuration {
    /// varisat and each program on each source, then the default path if it is wanted, then the DP.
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

    pub fn recipe(&self) -> Option<Recipe> {
        self.source.as_ref()?.recipe()
    }
}
