//! A solver on an encoding, and what it has said.

use super::Row;
use crate::encoding::Recipe;
use crate::solver::{Backend, external::Program};

pub struct Witness {
    pub backend: Backend,
    pub recipe: Recipe,
    /// What messages call it.
    pub name: String,
    /// One for each data set so far.
    pub rows: Vec<Row>,
}

impl Witness {
    /// varisat and each program on each recipe, then the DP.
    pub fn all(programs: Vec<Program>, recipes: &[Recipe]) -> Vec<Witness> {
        let name = |backend: &Backend, Recipe { encoding, amo }| match recipes
            .iter()
            .filter(|other| other.encoding == encoding)
            .count()
        {
            _ if *backend == Backend::Dp => backend.name().into(),
            1 => format!("{} on {encoding}", backend.name()),
            _ => format!("{} on {encoding} with {amo}", backend.name()),
        };
        let solvers =
            [Backend::Varisat].into_iter().chain(programs.into_iter().map(Backend::External));
        itertools::iproduct!(solvers, recipes.iter().copied())
            .chain([(Backend::Dp, Recipe::FROZEN)])
            .map(|(backend, recipe)| Witness {
                name: name(&backend, recipe),
                backend,
                recipe,
                rows: Vec::new(),
            })
            .collect()
    }

    /// The DP has no formula.
    pub fn formula(&self) -> Option<Recipe> {
        (self.backend != Backend::Dp).then_some(self.recipe)
    }
}

/// A data set that some call infeasible while another has a legal plan, which settles it.
pub struct Disagreement<'a> {
    pub right: &'a Witness,
    pub wrong: Vec<&'a Witness>,
}

/// Compares each witness's row at `index`.
pub fn disagreement(witnesses: &[Witness], index: usize) -> Option<Disagreement<'_>> {
    let saying =
        |feasible| witnesses.iter().filter(move |it| it.rows[index].feasible == Some(feasible));
    let (right, wrong) = (saying(true).next()?, saying(false).collect::<Vec<_>>());
    (!wrong.is_empty()).then_some(Disagreement { right, wrong })
}
