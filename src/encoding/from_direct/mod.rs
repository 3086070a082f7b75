//! Derives the clauses of the encodings `tight` and `slack` from the clauses of `direct`. A proof
//! about one of those encodings can then be turned into a proof about `direct`. This works with
//! every at-most-one method. `encodings/counting.md` explains the idea.
//!
//! Each auxiliary variable of the encoding gets a *counterpart*: a new variable, whose definition
//! gives it the meaning that the auxiliary variable is intended to have. If counterparts replace
//! the auxiliary variables, each clause of the encoding can be proved as a lemma. The solver's
//! refutation of the encoding is appended to these lemmas, with the same replacement. The result is
//! a refutation of `direct`.
//!
//! Only the clauses that the refutation uses are derived. Every step is checked, so a wrong
//! counterpart or a wrong [`ClauseKind`] can make a derivation fail, but cannot give a false proof.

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
    /// Returns whether this module can derive the recipe's clauses from those of `direct`.
    pub fn follows_from_direct(self) -> bool {
        matches!(self.encoding, Encoding::Direct | Encoding::Tight | Encoding::Slack)
    }
}

/// A proof that some clauses of `direct` and some side constraints (the user's extra clauses) are
/// unsatisfiable together. These are the proof's *given* clauses, and the side constraints come
/// last among them.
pub struct DirectRefutation {
    pub proof: Trimmed,
    /// The number of given clauses that are side constraints.
    pub constraint_clauses: usize,
}

/// Turns `lemmas`, a refutation of the span's formula, into a refutation of some clauses of
/// `direct` and some of the span's side constraints. `clauses` is the number of clauses in the
/// span's formula. The result numbers its variables as the whole calendar's formula does.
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

    // This maps the index of a clause or lemma in the solver's proof to its step in the new proof.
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

/// Derives the clauses at these `indices` of the span's formula from `direct`, and checks the
/// derivation with windgod's checker for the proof format LRAT. If the check succeeds and those
/// clauses have no model, the formula of `direct` has no model either. Returns the number of steps
/// that were checked.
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

/// Derives clauses of one encoding's formula, and defines the counterparts that they need.
struct Deriver<'a> {
    /// The span of the encoding's formula.
    encoded: &'a Span<'a>,
    /// The encoding's auxiliary variables, in the order of their numbers.
    auxiliaries: Vec<Variable>,
    /// The counterparts that [`Self::counterpart`] has defined so far. The counterparts that belong
    /// to the counting argument of `slack` (see `count.rs`) are stored in `count_steps` instead.
    defined: FxHashMap<Var, Term>,
    reasoner: Reasoner<'a>,
    count_steps: CountSteps,
}

impl<'a> Deriver<'a> {
    /// Creates a deriver that starts from the clauses of `direct` for `days`.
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

    fn count_proof(&mut self) -> CountProof<'_, 'a> {
        CountProof::new(&mut self.reasoner, &mut self.count_steps)
    }

    /// Proves one clause of the encoding, with counterparts in place of its auxiliary variables.
    fn derive(&mut self, clause: &NeededClause) -> Result<LemmaStep, DeriveError> {
        let claim = self.counterparts(&clause.literals)?;
        // Most clauses follow by unit propagation alone. The others first need more lemmas, or a
        // proof by cases.
        if let Some(premises) = self.reasoner.premises_for(&claim) {
            return self.reasoner.derivation.lemma(&claim, premises);
        }
        let mut cases = Vec::new();
        match clause.topic.kind {
            ClauseKind::StaysIdle { window, day } => {
                self.count_proof().share_stays_idle(window, Days::new(window, day).count())?;
            }
            ClauseKind::IdleBound { window } | ClauseKind::AllWatered { window } => {
                self.count_proof().share_bound(window)?;
            }
            // The proof has one case for each position that rains on the village.
            ClauseKind::SpacedMove { day, village } => {
                self.reasoner.share_moves_backwards(clause.topic.day)?;
                cases = self.reasoner.rain_on(village, day);
            }
            // Among the at-most-one methods, only the product encoding needs a proof by cases. It
            // arranges its literals in a table, and this clause says that two rows of the table, or
            // two columns, do not both have a true literal. The proof has one case for each literal
            // in the first of those two rows or columns.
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

    /// Returns the [`Term`] (a literal or a constant) that replaces a variable of the encoding. If
    /// the term needs a definition, the first call adds that definition to the derivation.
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
                self.count_proof().wet_village(day, village)?
            }
            Variable::Wet { day, village } => {
                let positions = self.reasoner.rain_on(village, day);
                let term = self.reasoner.any_of(&positions)?.value;
                self.defined.insert(var, term);
                term
            }
            Variable::Idle { window, day } => {
                self.count_proof().idle(window, Days::new(window, day).count())?
            }
            Variable::Count { window, days, at_least } => {
                self.count_proof().idle_days(window, days, at_least)?.value
            }
            // `slack` has this variable only for a window that is too short to give rain to every
            // spaced village, so its counterpart is false. The unit clause `¬watered` is then
            // trivially true. The unit clause `watered` becomes the empty clause, which the
            // counting argument proves.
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

    /// Returns the steps that the `goals` need, with variables numbered as in the whole calendar's
    /// formula.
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
