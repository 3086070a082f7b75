//! Searches for legal plans in which the cloud is, or is not, at positions that the caller chooses.

use super::reused::ReusedEngine;
use super::{Engine, SolveError, Tactic};
use crate::cnf::Lit;
use crate::encoding::{ModelError, Span};
use crate::limits::Limits;
use crate::problem::Plan;

/// Searches for plans of one calendar many times, each time under different assumptions. It keeps
/// its solver between the searches, so that the formula need not be loaded again.
pub struct PlanFinder<'a> {
    span: &'a Span<'a>,
    tactic: Tactic,
    limits: Limits,
    engine: ReusedEngine,
}

impl<'a> PlanFinder<'a> {
    /// Creates a finder. `span` must cover all the days of its calendar.
    pub fn new(span: &'a Span, limits: Limits) -> Self {
        let tactic = Tactic::default_for(span.rules());
        PlanFinder { span, tactic, limits, engine: ReusedEngine::new(usize::MAX) }
    }

    /// Returns a legal plan under which all the `assumptions` are true, or `None` if there is no
    /// such plan. The assumptions must be literals of position variables.
    pub fn plan_with(&mut self, assumptions: &[Lit]) -> Result<Option<Plan>, SolveError> {
        let span = self.span;
        let positions = self.tactic.attempt(self.limits, |recipe, limits| {
            self.engine.positions(span, recipe, assumptions, || Engine::load(span, recipe, limits))
        })?;
        let Some(plan) = positions.map(Plan::new) else { return Ok(None) };
        plan.check(span.calendar).map_err(ModelError::from)?;
        Ok(Some(plan))
    }
}
