//! Answers many questions of one kind: is there a legal plan that has these positions?

use super::reused::ReusedEngine;
use super::{Engine, SolveError, Tactic};
use crate::cnf::Lit;
use crate::encoding::{ModelError, Span};
use crate::limits::Limits;
use crate::problem::Plan;

pub struct PlanFinder<'a> {
    span: &'a Span<'a>,
    tactic: Tactic,
    limits: Limits,
    engine: ReusedEngine,
}

impl<'a> PlanFinder<'a> {
    /// `span` is a whole calendar.
    pub fn new(span: &'a Span, limits: Limits) -> Self {
        let tactic = Tactic::default_for(span.rules());
        PlanFinder { span, tactic, limits, engine: ReusedEngine::new(usize::MAX) }
    }

    /// A checked plan in which all these literals of position variables hold.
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
