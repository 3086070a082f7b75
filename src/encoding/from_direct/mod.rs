//! Derives the clauses of `tight` and `slack`, with any at-most-one, from those of `direct`.
//!
//! Each helper gets a *counterpart*: a variable that is defined to mean what the helper means. With
//! counterparts in place of helpers, each clause is then a lemma. So a refutation of the encoding
//! goes on from there, as a refutation of `direct`. `encodings/counting.md` is the lesson.
//!
//! Only what is asked for is derived, and only from the days that it speaks of.

mod auxiliaries;
mod count;
mod reasoner;
#[cfg(test)]
mod tests;
mod windows;

use rustc_hash::FxHashMap;

use self::auxiliaries::{Auxiliary, Wanted};
use self::count::CountProof;
use self::reasoner::Reasoner;
use super::{Encoding, Recipe, Span};
use crate::cnf::derivation::{DeriveError, Shown, StepId, Term, Trimmed};
use crate::cnf::{Lemma, Lit, Var};
use crate::limits::Limits;
use crate::problem::{Day, Days};

impl Recipe {
    /// Whether its clauses can be derived here.
    pub fn follows_from_direct(self) -> bool {
        matches!(self.encoding, Encoding::Direct | Encoding::Tight | Encoding::Slack)
    }
}

/// Turns a refutation of the span's formula, which has `clauses` clauses, into a refutation of some
/// of `direct`'s clauses, in the numbering of the whole calendar.
pub fn refutation(
    span: &Span,
    recipe: Recipe,
    clauses: usize,
    lemmas: &[Lemma],
    limits: Limits,
) -> Result<Trimmed, DeriveError> {
    let premises = lemmas.iter().flat_map(|lemma| lemma.from.iter().flatten().copied());
    let wanted = Wanted::gather(span, recipe, premises.filter(|&index| index < clauses));
    let mut deriver = Deriver::new(span, span.days, wanted.auxiliaries, limits)?;

    // By the index of a clause or a lemma.
    let mut shown = FxHashMap::<usize, Shown>::default();
    for clause in &wanted.clauses {
        shown.insert(clause.index, deriver.derive(&clause.literals, clause.day)?);
    }
    let mut last = None;
    for (index, Lemma { clause, from }) in (clauses..).zip(lemmas) {
        let Some(from) = from else { continue };
        let clause = deriver.counterparts(clause)?;
        let premises = from.iter().filter_map(|premise| *shown.get(premise)?);
        last = deriver.count.reasoner().derivation.lemma(&clause, premises)?;
        shown.insert(index, last);
    }
    Ok(deriver.trimmed(&[last.ok_or(DeriveError::DoesNotFollow)?]))
}

/// Derives the clauses of the span's formula that have these indices, and has the LRAT checker
/// check that. Then, if those clauses have no model, `direct` has none. Returns the steps checked.
pub fn check_clauses(
    span: &Span,
    recipe: Recipe,
    indices: &[usize],
    limits: Limits,
) -> Result<usize, DeriveError> {
    let wanted = Wanted::gather(span, recipe, indices.iter().copied());
    let days = wanted.days(span);
    let mut deriver = Deriver::new(span, days, wanted.auxiliaries, limits)?;

    let mut goals = Vec::new();
    for clause in &wanted.clauses {
        let Some(claim) = Term::literals(&deriver.counterparts(&clause.literals)?) else {
            continue;
        };
        let step =
            deriver.derive(&clause.literals, clause.day)?.ok_or(DeriveError::DoesNotFollow)?;
        let derived = deriver.count.reasoner().derivation.clause(step);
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
    auxiliaries: Vec<Auxiliary>,
    /// The counterparts of the at-most-ones' helpers.
    defined: FxHashMap<Var, Term>,
    count: CountProof<'a>,
}

impl<'a> Deriver<'a> {
    /// It reasons from `direct`'s clauses for `days`.
    fn new(
        encoded: &'a Span<'a>,
        days: Days,
        auxiliaries: Vec<Auxiliary>,
        limits: Limits,
    ) -> Result<Self, DeriveError> {
        let reasoner = Reasoner::new(encoded.alike(encoded.calendar, days), limits)?;
        Ok(Deriver {
            encoded,
            auxiliaries,
            defined: FxHashMap::default(),
            count: CountProof::new(reasoner),
        })
    }

    /// Shows one of the encoding's clauses, which was written on `day`.
    fn derive(&mut self, clause: &[Lit], day: Day) -> Result<Shown, DeriveError> {
        let claim = self.counterparts(clause)?;
        // Most follow by propagation alone. What the others need is told by their helpers.
        if let Some(shown) = self.count.reasoner().try_to_show(&claim)? {
            return Ok(shown);
        }
        let auxiliaries: Vec<_> =
            clause.iter().filter_map(|lit| self.auxiliary(lit.var()).cloned()).collect();
        let cases = match &auxiliaries[..] {
            // An idle day stays idle in a window that starts earlier.
            [Auxiliary::Idle { .. }, Auxiliary::Idle { window, days }] => {
                self.count.share_link(*window, *days)?;
                Vec::new()
            }
            // Too many idle days.
            [.., Auxiliary::Idle { window, .. }] if !clause.iter().any(|lit| lit.is_positive()) => {
                self.count.share_bound(*window)?;
                Vec::new()
            }
            [Auxiliary::Watered { window }] => {
                self.count.share_bound(*window)?;
                Vec::new()
            }
            // A move between spaced villages: take each position that waters the first.
            [Auxiliary::Wet { day: rainy, village }, ..] => {
                self.count.reasoner().share_moves_backwards(day)?;
                self.count.reasoner().rain_on(*village, *rainy)
            }
            // Two rows, or two columns: take each member of the first.
            [Auxiliary::AnyOf(members), ..] => self.counterparts(members)?,
            _ => Vec::new(),
        };
        self.count.reasoner().show_by_cases(&claim, &cases)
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
            return Ok(Term::Lit(self.count.reasoner().span.at(day, position)));
        }
        if let Some(&term) = self.defined.get(&var) {
            return Ok(term);
        }
        let count = &mut self.count;
        let index = var.index() - self.encoded.position_variables();
        Ok(match self.auxiliaries[index].clone() {
            Auxiliary::Wet { day, village } => count.wet_village(day, village)?,
            Auxiliary::Idle { window, days } => count.idle(window, days)?,
            Auxiliary::Count { window, days, at_least } => {
                count.idle_days(window, days, at_least)?.value
            }
            // No window waters them all. The clause that says so is then true as it stands, and the
            // clause that says that one does is the empty clause.
            Auxiliary::Watered { .. } => Term::False,
            Auxiliary::AnyOf(members) => {
                let members = self.counterparts(&members)?;
                let term = self.count.reasoner().any_of(&members)?.value;
                self.defined.insert(var, term);
                term
            }
            Auxiliary::Unknown => return Err(DeriveError::DoesNotFollow),
        })
    }

    fn auxiliary(&self, var: Var) -> Option<&Auxiliary> {
        self.auxiliaries.get(var.index().checked_sub(self.encoded.position_variables())?)
    }

    fn trimmed(&mut self, goals: &[StepId]) -> Trimmed {
        let Reasoner { span, derivation, .. } = &*self.count.reasoner();
        let renumber = |var| span.in_whole_calendar(var);
        let whole = span.alike(span.calendar, span.calendar.days());
        derivation.trimmed(goals, renumber, whole.position_variables())
    }
}
