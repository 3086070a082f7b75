//! A user's formula in our numbering: the position variables first, and then the auxiliary
//! variables.
//!
//! Where a line of the map is one literal, that literal simply becomes our variable. Any other
//! position variable is defined by further clauses, as the conjunction of its line's literals.
//! Either way each model of the user's formula has just one counterpart here, with the same plan.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Submission;
use crate::cnf::{Assignment, Formula, Lit, Renumbering, Var};
use crate::limits::{LimitReached, Limits};

pub struct Renumbered {
    /// The author's clauses, and then the definitions. Auxiliary variables have no gaps between
    /// their numbers, which would cost memory.
    pub formula: Formula,
    /// How many of the clauses are the author's.
    pub written: usize,
    /// For each clause of the definitions: the position variable that it defines.
    defined: Vec<Var>,
    /// By our variable: the author's literal. A defined one has none.
    pub theirs: Vec<Option<Lit>>,
    /// Whether a clause has a variable that says nothing of where the cloud is.
    pub has_auxiliaries: bool,
}

impl Renumbered {
    pub fn new(
        Submission { formula: written, map, .. }: &Submission,
        limits: Limits,
    ) -> Result<Renumbered, LimitReached> {
        let mut renumbering = Renumbering::starting_after(map.position_vars.count());
        let mut theirs = Vec::new();
        let mut by_definition = Vec::new();
        for ours in map.position_vars.variables() {
            limits.check_time_at(ours.index())?;
            // Where two positions have one variable, the first takes it over and the second is
            // defined.
            match map.literals(ours).as_deref() {
                Some(&[only]) if !renumbering.has_met(only.var()) => {
                    renumbering.fix(only, ours);
                    theirs.push(Some(only));
                }
                None if map.is_partial => theirs.push(None),
                _ => {
                    by_definition.push(ours);
                    theirs.push(None);
                }
            }
        }

        // The author's other variables are auxiliary variables to us. They keep their order.
        let is_left = |var: &Var| !renumbering.has_met(*var);
        let lines = by_definition.iter().filter_map(|&ours| map.literals(ours));
        let in_lines = lines.flatten().map(Lit::var).filter(is_left).unique().collect_vec();
        let mut auxiliaries = BTreeSet::from_iter(in_lines.iter().copied());
        for (index, clause) in written.clauses().enumerate() {
            limits.check_time_at(index)?;
            auxiliaries.extend(clause.iter().map(|lit| lit.var()).filter(is_left));
        }
        for auxiliary in &auxiliaries {
            renumbering.lit(auxiliary.is(true));
            theirs.push(Some(auxiliary.is(true)));
        }

        let mut formula = Formula::default();
        for clause in written.clauses() {
            limits.check_time_at(formula.clause_count())?;
            formula.push(&without_repeats(renumbering.clause(clause)));
        }
        let mut defined = Vec::new();
        for ours in by_definition {
            let line = map.literals(ours).map(|line| without_repeats(renumbering.clause(&line)));
            for definition in definitions(ours.is(true), line) {
                formula.push(&definition);
                defined.push(ours);
            }
        }
        let has_auxiliaries = auxiliaries.len() > in_lines.len();
        Ok(Renumbered {
            formula,
            written: written.clause_count(),
            defined,
            theirs,
            has_auxiliaries,
        })
    }

    /// Where the author wrote a clause, or the line of the map that it comes from.
    pub fn reason(&self, submission: &Submission, index: usize) -> String {
        match index.checked_sub(self.written) {
            None => submission.reason(index),
            Some(definition) => submission.map.reason(self.defined[definition]),
        }
    }

    /// The values that a model in the author's numbering gives to our variables from `first` on.
    pub fn auxiliary_values(&self, their_model: &Assignment, first: usize) -> Vec<Lit> {
        let mut values = Vec::new();
        for (index, theirs) in self.theirs.iter().enumerate().skip(first) {
            let value = theirs.and_then(|lit| their_model.value(lit));
            values.extend(value.map(|value| Var::from_index(index).is(value)));
        }
        values
    }

    /// The values of the author's first `variables`, given ours.
    pub fn their_model(&self, model: &Assignment, variables: usize) -> Assignment {
        let mut their_model = Assignment::new(variables);
        for (index, theirs) in self.theirs.iter().enumerate() {
            let ours = Var::from_index(index).is(true);
            match (*theirs, model.value(ours)) {
                (Some(lit), Some(true)) => their_model.set(lit),
                (Some(lit), Some(false)) => their_model.set(!lit),
                _ => {}
            }
        }
        their_model
    }
}

/// `at` ↔ all the literals of its line; with no line, it is false.
fn definitions(at: Lit, line: Option<Vec<Lit>>) -> Vec<Vec<Lit>> {
    let Some(line) = line else { return vec![vec![!at]] };
    let mut definitions = line.iter().map(|&lit| vec![!at, lit]).collect_vec();
    definitions.push(line.iter().map(|&lit| !lit).chain([at]).collect());
    definitions
}

fn without_repeats(clause: Vec<Lit>) -> Vec<Lit> {
    let has_repeats = clause.iter().sorted().tuple_windows().any(|(one, next)| one == next);
    if has_repeats { clause.into_iter().unique().collect() } else { clause }
}
