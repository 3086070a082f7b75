//! Proves clauses from the clauses of `direct`, by unit propagation or by cases.
//!
//! Each step of a derivation must list its premises, and a unit propagator finds them. The
//! propagator holds the clauses of `direct`, and the later steps that have been *shared* with it.
//! Most steps of the counting argument are not shared, because there are so many of them that
//! propagation would become slow. `count.rs` lists the premises of those steps itself.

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
    /// Entry i is the step of the derivation whose clause has index i in the propagator.
    shared: Vec<StepId>,
    has_moves_backwards: FxHashSet<Day>,
}

impl<'a> Reasoner<'a> {
    /// Creates a reasoner that starts from the clauses of `direct` for the span. The first
    /// `constraint_auxiliaries` variables after the position variables are reserved for side
    /// constraints, so no definition uses them.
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

    /// Adds the clauses of these steps to the propagator, so that later proofs can use them.
    pub fn share(&mut self, steps: impl IntoIterator<Item = StepId>) {
        self.propagator.grow(self.derivation.variables());
        for step in steps {
            self.propagator.add(self.derivation.clause(step));
            self.shared.push(step);
        }
    }

    /// Defines a variable that is true exactly when one of the `options` is true, and shares the
    /// definition.
    pub fn any_of(&mut self, options: &[Term]) -> Result<Gate, DeriveError> {
        let gate = self.derivation.any_of(options)?;
        self.share(gate.steps());
        Ok(gate)
    }

    /// Returns the steps from which the clause `claim` follows by unit propagation, or `None` if it
    /// does not follow in that way. The list is empty for a tautology.
    pub fn premises_for(&mut self, claim: &[Term]) -> Option<Vec<StepId>> {
        let Some(literals) = Term::literals(claim) else { return Some(Vec::new()) };
        let used = self.propagator.refute(literals.iter().map(|&lit| !lit))?;
        Some(used.into_iter().map(|index| self.shared[index]).collect())
    }

    /// Proves the clause `claim` by cases. If the claim is false, one of the `cases` must be true.
    /// So this first proves the lemma `claim ∨ ¬case` for each case, and then the claim itself.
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

    /// Adds the clause `claim` as a lemma. It fails unless the claim follows by unit propagation.
    pub fn show(&mut self, claim: &[Term]) -> Result<LemmaStep, DeriveError> {
        let premises = self.premises_for(claim).ok_or(DeriveError::DoesNotFollow)?;
        self.derivation.lemma(claim, premises)
    }

    /// Proves and shares one lemma for each position p: if the cloud is at p on `day`, then on the
    /// day before it was within one move of p.
    ///
    /// With this lemma, unit propagation rules out p on `day` once every position within one move
    /// of p is ruled out on the day before. The move clauses of `direct` give only the opposite
    /// inference: they rule out p on the day before, once every position within one move of p is
    /// ruled out on `day`.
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

    /// Returns the position variables that put the cloud over `village` on `day`.
    pub fn rain_on(&self, village: Village, day: Day) -> Vec<Term> {
        self.span.rain_on(village, Days::only(day)).map(Term::Lit).collect()
    }
}
