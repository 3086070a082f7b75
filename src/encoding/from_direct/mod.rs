//! Derives the clauses of `tight` and `slack`, with any at-most-one, from those of `direct`.
//!
//! Each auxiliary variable gets a *counterpart*: a variable that is defined to mean what the
//! auxiliary variable means. With counterparts in place of auxiliary variables, each clause is then
//! a lemma. So a refutation of the encoding goes on from there, as a refutation of `direct`.
//! `encodings/counting.md` is the lesson.
//!
//! Only the clauses that are needed are derived, and only from the days that they mention. A wrong
//! counterpart or a wrong [`ClauseKind`] can only make a derivation fail, since each step is
//! checked.

mod count;
mod needed;
mod reasoner;
#[cfg(test)]
mod tests;
mod windows;

use rustc_hash::FxHashMap;

use self::count::{CountProof, CountSteps};
use self::needed::{Needed, NeededClause};
use self::reasoner::Reasoner;
use super::{ClauseKind, Encoding, Family, Recipe, Span, Variable};
use crate::cnf::derivation::{DeriveError, LemmaStep, StepId, Term, Trimmed};
use crate::cnf::{Lemma, Lit, Var};
use crate::limits::Limits;
use crate::problem::Days;

impl Recipe {
    /// Whether its clauses can be derived here.
    pub fn follows_from_direct(self) -> bool {
        matches!(self.encoding, Encoding::Direct | Encoding::Tight | Encoding::Slack)
    }
}

/// A refutation whose given clauses are clauses of `direct`, followed by side constraints.
pub struct DirectRefutation {
    pub proof: Trimmed,
    /// How many of the last given clauses are side constraints.
    pub constraint_clauses: usize,
}

/// Turns a refutation of the span's formula, which has `clauses` clauses, into a refutation of some
/// of `direct`'s clauses and some of the span's side constraints. The result is in the numbering of
/// the whole calendar.
pub fn refutation(
    span: &Span,
    recipe: Recipe,
    clauses: usize,
    lemmas: &[Lemma],
    limits: Limits,
) -> Result<DirectRefutation, DeriveError> {
    let premises = lemmas.iter().flat_map(|lemma| lemma.from.iter().flatten().copied());
    let needed = Needed::collect(span, recipe, premises.filter(|&index| index < clauses));
    let mut deriver = Deriver::new(span, span.days, needed.auxiliaries, limits)?;

    // By the index of a clause or a lemma.
    let mut shown = FxHashMap::<usize, LemmaStep>::default();
    let mut constraint_steps = Vec::new();
    for clause in &needed.clauses {
        if clause.topic.family == Family::User {
            // A side constraint is not derived. It is given, as the clauses of `direct` are.
            let step = deriver.reasoner.derivation.given(&clause.literals)?;
            constraint_steps.push(step);
            shown.insert(clause.index, Some(step));
        } else {
            shown.insert(clause.index, deriver.derive(clause)?);
        }
    }
    let mut last = None;
    for (index, Lemma { clause, from, .. }) in (clauses..).zip(lemmas) {
        let Some(from) = from else { continue };
        let clause = deriver.counterparts(clause)?;
        let premises = from.iter().filter_map(|premise| *shown.get(premise)?);
        last = deriver.reasoner.derivation.lemma(&clause, premises)?;
        shown.insert(index, last);
    }
    let goal = [last.ok_or(DeriveError::DoesNotFollow)?];
    let is_needed = deriver.reasoner.derivation.needed_for(&goal);
    let constraint_clauses = constraint_steps.iter().filter(|step| is_needed[step.index()]).count();
    Ok(DirectRefutation { proof: deriver.trimmed(&goal), constraint_clauses })
}

/// Derives the clauses of the span's formula that have these indices, and has the LRAT checker
/// check that. Then, if those clauses have no model, `direct` has none. Returns the steps checked.
pub fn check_clauses(
    span: &Span,
    recipe: Recipe,
    indices: &[usize],
    limits: Limits,
) -> Result<usize, DeriveError> {
    let needed = Needed::collect(span, recipe, indices.iter().copied());
    let days = needed.days(span);
    let mut deriver = Deriver::new(span, days, needed.auxiliaries, limits)?;

    let mut goals = Vec::new();
    for clause in &needed.clauses {
        let Some(claim) = Term::literals(&deriver.counterparts(&clause.literals)?) else {
            continue;
        };
        let step = deriver.derive(clause)?.ok_or(DeriveError::DoesNotFollow)?;
        let derived = deriver.reasoner.derivation.clause(step);
        if !derived.iter().all(|lit| claim.contains(lit)) {
            return Err(DeriveError::DoesNotFollow);
        }
        goals.push(step);
    }
    let proof = deriver.trimmed(&goals);
    if proof.is_accepted() { Ok(proof.step_count()) } else { Err(DeriveError::DoesNotFollow) }
}

struct Deriver<'a> {
    /// The span of the encoding's formula.
    encoded: &'a Span<'a>,
    /// In the order of their numbers.
    auxiliaries: Vec<Variable>,
    /// The counterparts of the auxiliary variables that are no part of the count.
    defined: FxHashMap<Var, Term>,
    reasoner: Reasoner<'a>,
    count_steps: CountSteps,
}

impl<'a> Deriver<'a> {
    /// It reasons from `direct`'s clauses for `days`.
    fn new(
        encoded: &'a Span<'a>,
        days: Days,
        auxiliaries: Vec<Variable>,
        limits: Limits,
    ) -> Result<Self, DeriveError> {
        let span = encoded.with_same_rules(encoded.calendar, days);
        let reasoner = Reasoner::new(span, encoded.constraint_auxiliaries(), limits)?;
        Ok(Deriver {
            encoded,
            auxiliaries,
            defined: FxHashMap::default(),
            reasoner,
            count_steps: CountSteps::default(),
        })
    }

    fn count(&mut self) -> CountProof<'_, 'a> {
        CountProof::new(&mut self.reasoner, &mut self.count_steps)
    }

    /// Derives one of the encoding's clauses.
    fn derive(&mut self, clause: &NeededClause) -> Result<LemmaStep, DeriveError> {
        let claim = self.counterparts(&clause.literals)?;
        // Most follow by unit propagation alone.
        if let Some(premises) = self.reasoner.premises_for(&claim) {
            return self.reasoner.derivation.lemma(&claim, premises);
        }
        let mut cases = Vec::new();
        match clause.topic.kind {
            ClauseKind::StaysIdle { window, day } => {
                self.count().share_link(window, Days::new(window, day).count())?;
            }
            ClauseKind::IdleBound { window } | ClauseKind::AllWatered { window } => {
                self.count().share_bound(window)?;
            }
            // One case for each position that rains on the village.
            ClauseKind::SpacedMove { day, village } => {
                self.reasoner.share_moves_backwards(clause.topic.day)?;
                cases = self.reasoner.rain_on(village, day);
            }
            // The clause excludes two rows, or two columns: one case for each member of the first.
            ClauseKind::AtMostOne => {
                let first = clause.literals.first().and_then(|lit| self.auxiliary(lit.var()));
                if let Some(Variable::AtMostOne(_, line)) = first.cloned() {
                    cases = self.counterparts(&line.any_of)?;
                }
            }
            ClauseKind::Other => {}
        }
        self.reasoner.show_by_cases(&claim, &cases)
    }

    fn counterparts(&mut self, literals: &[Lit]) -> Result<Vec<Term>, DeriveError> {
        let mut terms = Vec::new();
        for lit in literals {
            let term = self.counterpart(lit.var())?;
            terms.push(if lit.is_positive() { term } else { !term });
        }
        Ok(terms)
    }

    fn counterpart(&mut self, var: Var) -> Result<Term, DeriveError> {
        if let Some((day, position)) = self.encoded.day_and_position(var) {
            return Ok(Term::Lit(self.reasoner.span.at(day, position)));
        }
        if let Some(&term) = self.defined.get(&var) {
            return Ok(term);
        }
        let index = var.index() - self.encoded.position_variables();
        Ok(match self.auxiliaries[index].clone() {
            // The auxiliary variables of the side constraints come first, and need no definition.
            Variable::User(_) => {
                Term::Lit(Var::from_index(self.reasoner.span.position_variables() + index).is(true))
            }
            Variable::Wet { day, village }
                if self.encoded.geometry.spaced_villages().contains(&village) =>
            {
                self.count().wet_village(day, village)?
            }
            Variable::Wet { day, village } => {
                let positions = self.reasoner.rain_on(village, day);
                let term = self.reasoner.any_of(&positions)?.value;
                self.defined.insert(var, term);
                term
            }
            Variable::Idle { window, day } => {
                self.count().idle(window, Days::new(window, day).count())?
            }
            Variable::Count { window, days, at_least } => {
                self.count().idle_days(window, days, at_least)?.value
            }
            // No window waters them all. The clause that says so is then true as it stands, and the
            // clause that says that one does is the empty clause.
            Variable::Watered { .. } => Term::False,
            Variable::AtMostOne(_, variable) => {
                let members = self.counterparts(&variable.any_of)?;
                let term = self.reasoner.any_of(&members)?.value;
                self.defined.insert(var, term);
                term
            }
            Variable::At { .. } | Variable::Dry { .. } | Variable::Held { .. } => {
                return Err(DeriveError::DoesNotFollow);
            }
        })
    }

    fn auxiliary(&self, var: Var) -> Option<&Variable> {
        self.auxiliaries.get(var.index().checked_sub(self.encoded.position_variables())?)
    }

    fn trimmed(&self, goals: &[StepId]) -> Trimmed {
        let Reasoner { span, derivation, .. } = &self.reasoner;
        let whole = span.with_same_rules(span.calendar, span.calendar.days());
        let renumber = |var: Var| match var.index().checked_sub(span.position_variables()) {
            None => span.in_whole_calendar(var),
            Some(auxiliary) => Var::from_index(whole.position_variables() + auxiliary),
        };
        let first_new = whole.position_variables() + self.encoded.constraint_auxiliaries();
        derivation.trimmed(goals, renumber, first_new)
    }
}
