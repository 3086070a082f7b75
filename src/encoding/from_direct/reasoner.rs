//! Shows clauses from `direct`'s by unit propagation, or by cases.
//!
//! A propagator finds the premises. It holds `direct`'s clauses, and the steps that are *shared*
//! with it. The many steps of the count are not, since they would slow every search.

use rustc_hash::FxHashSet;

use crate::cnf::derivation::{Derivation, DeriveError, Gate, LemmaStep, StepId, Term};
use crate::cnf::{Formula, Propagator};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Day, Days, Village};

pub struct Reasoner<'a> {
    pub span: Span<'a>,
    pub derivation: Derivation,
    propagator: Propagator,
    /// The step of each of the propagator's clauses.
    shared: Vec<StepId>,
    has_moves_backwards: FxHashSet<Day>,
}

impl<'a> Reasoner<'a> {
    /// Starts from `direct`'s clauses for the span. `constraint_auxiliaries` variables after the
    /// position variables are reserved for side constraints, so no definition uses them.
    pub fn new(
        span: Span<'a>,
        constraint_auxiliaries: usize,
        limits: Limits,
    ) -> Result<Self, DeriveError> {
        let given_variables = span.position_variables() + constraint_auxiliaries;
        let direct = Recipe::DIRECT.formula(&span, limits)?;
        let mut reasoner = Reasoner {
            derivation: Derivation::new(given_variables, limits),
            propagator: Propagator::new(&Formula::default(), span.position_variables(), limits)?,
            span,
            shared: Vec::new(),
            has_moves_backwards: FxHashSet::default(),
        };
        for clause in direct.clauses() {
            let step = reasoner.derivation.given(clause)?;
            reasoner.share([step]);
        }
        Ok(reasoner)
    }

    /// Gives these steps' clauses to the propagator.
    pub fn share(&mut self, steps: impl IntoIterator<Item = StepId>) {
        self.propagator.grow(self.derivation.variables());
        for step in steps {
            self.propagator.add(self.derivation.clause(step));
            self.shared.push(step);
        }
    }

    /// Defines the disjunction, and shares the definition.
    pub fn any_of(&mut self, options: &[Term]) -> Result<Gate, DeriveError> {
        let gate = self.derivation.any_of(options)?;
        self.share(gate.steps());
        Ok(gate)
    }

    /// The steps from which unit propagation shows the claim, if it does. A tautology needs none.
    pub fn premises_for(&mut self, claim: &[Term]) -> Option<Vec<StepId>> {
        let Some(literals) = Term::literals(claim) else { return Some(Vec::new()) };
        let used = self.propagator.refute(literals.iter().map(|&lit| !lit))?;
        Some(used.into_iter().map(|index| self.shared[index]).collect())
    }

    /// If the claim is false, one of the `cases` must hold. Each is ruled out by a lemma of its
    /// own.
    pub fn show_by_cases(
        &mut self,
        claim: &[Term],
        cases: &[Term],
    ) -> Result<LemmaStep, DeriveError> {
        for &case in cases {
            let in_this_case = self.show(&[claim, &[!case]].concat())?;
            self.share(in_this_case);
        }
        self.show(claim)
    }

    /// Adds the claim as a lemma. It must follow by unit propagation.
    pub fn show(&mut self, claim: &[Term]) -> Result<LemmaStep, DeriveError> {
        let premises = self.premises_for(claim).ok_or(DeriveError::DoesNotFollow)?;
        self.derivation.lemma(claim, premises)
    }

    /// For each position on either side of the move to `day`: the cloud was not, or will not be,
    /// out of its reach. `direct` propagates that backwards in time, but not forwards.
    pub fn share_moves_backwards(&mut self, day: Day) -> Result<(), DeriveError> {
        let Some(before) = self.span.day_before(day) else { return Ok(()) };
        if !self.has_moves_backwards.insert(day) {
            return Ok(());
        }
        let geometry = self.span.geometry.clone();
        for &to in geometry.positions() {
            let came_from = self.span.at_any(before, geometry.moves(to));
            let claim: Vec<_> = came_from.chain([!self.span.at(day, to)]).map(Term::Lit).collect();
            let shown = self.show(&claim)?;
            self.share(shown);
        }
        Ok(())
    }

    /// The variables of the positions that cover the village on that day.
    pub fn rain_on(&self, village: Village, day: Day) -> Vec<Term> {
        self.span.rain_on(village, Days::only(day)).map(Term::Lit).collect()
    }
}
