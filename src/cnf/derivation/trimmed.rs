//! Removes the unused steps from a derivation. The caller chooses some steps as *goals*, and only
//! the goals and the steps on which they depend are kept. The kept steps are renumbered, and split
//! into a formula and a proof. The proof can be written in the format DRAT or LRAT, which
//! `cnf/proof` explains.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Derivation, Origin, StepId};
use crate::cnf::lrat::{ClauseTable, LratDialect, LratId};
use crate::cnf::{DimacsWriter, Formula, Lit, Renumbering, Var};

/// A formula, and a proof that has only the steps that its goals need.
pub struct Trimmed {
    /// The given clauses that the proof needs. Their LRAT ids are 1, 2, 3 and so on.
    pub formula: Formula,
    /// The clauses of the definitions and lemmas, in order. Their LRAT ids continue after the last
    /// id of `formula`.
    steps: Formula,
    /// The LRAT hints of each clause in `steps`.
    hints: Vec<Box<[LratId]>>,
    /// The index of the first variable that the proof may define. All variables of the formula have
    /// lower indices.
    first_new: usize,
}

impl Derivation {
    /// Returns the steps on which the `goals` depend.
    ///
    /// `renumber` maps each variable of the given clauses to its variable in the result. The
    /// variables that definitions have introduced get consecutive indices, starting at `first_new`.
    pub fn trimmed(
        &self,
        goals: &[StepId],
        renumber: impl Fn(Var) -> Var,
        first_new: usize,
    ) -> Trimmed {
        let is_needed = self.needed_for(goals);
        let needed = self.steps().filter(|step| is_needed[step.index()]);
        let (given, derived): (Vec<StepId>, Vec<StepId>) =
            needed.partition(|&step| *self.origin(step) == Origin::Given);

        // `ids` holds the LRAT id of each needed step, indexed by step.
        let mut ids: Vec<LratId> = vec![0; self.origins.len()];
        for (id, step) in (1..).zip(given.iter().chain(&derived)) {
            ids[step.index()] = id;
        }
        let id_of = |step: StepId| ids[step.index()];

        let mut defined = Renumbering::starting_after(first_new);
        let mut renumbered = |lit: &Lit| {
            if lit.var().index() < self.given_variables {
                lit.with_var(renumber(lit.var()))
            } else {
                defined.lit(*lit)
            }
        };

        let mut formula = Formula::default();
        for &step in &given {
            formula.push(&self.clause(step).iter().map(&mut renumbered).collect_vec());
        }
        let mut steps = Formula::default();
        let mut hints = Vec::new();
        for (place, &step) in derived.iter().enumerate() {
            steps.push(&self.clause(step).iter().map(&mut renumbered).collect_vec());
            hints.push(match self.origin(step) {
                Origin::Lemma { .. } => self.premises(step).map(id_of).collect(),
                _ => self.candidates(step, &derived[..place]).map(|other| -id_of(other)).collect(),
            });
        }
        Trimmed { formula, steps, hints, first_new }
    }

    /// Returns the RAT candidates of the defining clause `step`. They are the `earlier` steps that
    /// contain the negation of that clause's first literal.
    ///
    /// The variable of that literal is new, so only clauses of the same definition can be
    /// candidates. Those clauses are at the end of `earlier`.
    fn candidates(&self, step: StepId, earlier: &[StepId]) -> impl Iterator<Item = StepId> {
        let pivot = self.clause(step)[0];
        let is_of_this_gate = |other: &&StepId| {
            *self.origin(**other) == Origin::Definition
                && self.clause(**other)[0].var() == pivot.var()
        };
        let count = earlier.iter().rev().take_while(is_of_this_gate).count();
        let of_this_gate = &earlier[earlier.len() - count..];
        of_this_gate.iter().copied().filter(move |&other| self.clause(other)[0] == !pivot)
    }
}

impl Trimmed {
    pub fn step_count(&self) -> usize {
        self.hints.len()
    }

    /// Returns the DIMACS number of the highest variable that the formula or the proof may use.
    pub fn variables(&self) -> usize {
        self.steps.variables().max(self.first_new)
    }

    /// Returns whether windgod's LRAT checker accepts every step.
    pub fn is_accepted(&self) -> bool {
        let mut checker =
            ClauseTable::of(&self.formula, LratDialect::Rat { first_new: self.first_new });
        for (id, clause, hints) in self.numbered() {
            if checker.add(id, clause, hints).is_err() {
                return false;
            }
        }
        true
    }

    pub fn write_drat(&self, out: impl Write) -> io::Result<()> {
        let mut out = DimacsWriter::new(out);
        self.steps.clauses().try_for_each(|clause| out.write(clause.iter().copied()))
    }

    pub fn write_lrat(&self, mut out: impl Write) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for (id, clause, hints) in self.numbered() {
            let literals = clause.iter().map(|lit| LratId::from(lit.to_dimacs()));
            for number in itertools::chain!([id], literals, [0], hints.iter().copied()) {
                out.write_all(digits.format(number).as_bytes())?;
                out.write_all(b" ")?;
            }
            out.write_all(b"0\n")?;
        }
        Ok(())
    }

    /// Returns the LRAT id, the clause and the hints of each step.
    fn numbered(&self) -> impl Iterator<Item = (LratId, &[Lit], &[LratId])> {
        let ids = self.formula.clause_count() as LratId + 1..;
        itertools::izip!(ids, self.steps.clauses(), self.hints.iter().map(Box::as_ref))
    }
}
