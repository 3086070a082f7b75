//! Answers many questions of one kind: is there a legal plan that has these positions?

use super::{Engine, SolveError, Tactic};
use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::Plan;

pub struct PlanFinder<'a> {
    span: &'a Span<'a>,
    tactic: Tactic,
    limits: Limits,
    loaded: Option<(Recipe, Engine<'static>)>,
}

impl<'a> PlanFinder<'a> {
    /// `span` is a whole calendar.
    pub fn new(span: &'a Span, limits: Limits) -> Self {
        PlanFinder { span, tactic: Tactic::default_for(span.rules()), limits, loaded: None }
    }

    /// A checked plan in which all these literals of position variables hold.
    pub fn plan_with(&mut self, places: &[Lit]) -> Result<Option<Plan>, SolveError> {
        let PlanFinder { span, tactic, limits, loaded } = self;
        tactic.attempt(*limits, |recipe, limits| {
            // It is put back only after an answer: varisat cannot go on once it has been stopped.
            let mut engine = match loaded.take() {
                Some((kept, engine)) if kept == recipe => engine,
                _ => Engine::load(span, recipe, limits)?,
            };
            let has_a_model = engine.solve(places)?;
            let model = has_a_model.then(|| engine.model(span.position_variables()));
            *loaded = Some((recipe, engine));
            match model {
                Some(model) => Ok(Some(span.checked_plan(&model)?)),
                None => Ok(None),
            }
        })
    }
}
