//! Converts a user's formula to windgod's numbering, which has the position variables first, and
//! then the auxiliary variables.
//!
//! If the variable map gives a single literal for a position variable, that literal is renamed to
//! the position variable, unless an earlier position uses the same variable of the author's. Any
//! other position variable is *defined*: added clauses make it equal to the conjunction of the
//! literals that the map gives for it, or make it false if the map has no line for it. So each
//! model of the user's formula corresponds to exactly one model of the new formula, which describes
//! the same plan.
//!
//! A constraints file is an exception. If its map leaves out a position variable, no clause is
//! added for that variable, so the variable may have either value.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Submission;
use crate::cnf::{Assignment, Formula, Lit, Renumbering, Var};
use crate::limits::{LimitReached, Limits};

pub struct Renumbered {
    /// The author's clauses, followed by the clauses of the definitions. The auxiliary variables
    /// are numbered without gaps, because unused numbers would cost memory.
    pub formula: Formula,
    /// The number of the author's clauses.
    pub author_clauses: usize,
    /// For each clause that was added after the author's clauses, the position variable that this
    /// clause helps to define.
    defined: Vec<Var>,
    /// The author's literal for each variable, indexed by windgod's numbering. It is `None` for a
    /// position variable that is defined, or that a constraints file does not mention.
    pub theirs: Vec<Option<Lit>>,
    /// True if some clause has a variable that the map does not use for any position.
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
            // If two positions use the same variable of the author's, that variable is renamed to
            // the first position's variable, and the second position is defined.
            match map.literals(ours).as_deref() {
                Some(&[only]) if !renumbering.has_seen(only.var()) => {
                    renumbering.map_to_reserved(only, ours);
                    theirs.push(Some(only));
                }
                None if map.is_partial => theirs.push(None),
                _ => {
                    by_definition.push(ours);
                    theirs.push(None);
                }
            }
        }

        // The author's remaining variables become auxiliary variables, in their original order.
        let is_left = |var: &Var| !renumbering.has_seen(*var);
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
            author_clauses: written.clause_count(),
            defined,
            theirs,
            has_auxiliaries,
        })
    }

    /// Returns the reason to show beside the clause at `index`. It says where the author wrote the
    /// clause or, for a definition, which line of the map it comes from.
    pub fn reason(&self, submission: &Submission, index: usize) -> String {
        match index.checked_sub(self.author_clauses) {
            None => submission.reason(index),
            Some(definition) => submission.map.reason(self.defined[definition]),
        }
    }

    /// Converts a model from the author's numbering to windgod's, for the variables whose index in
    /// windgod's numbering is at least `first`. For each such variable that has a value, the result
    /// has the literal, positive or negative, that is true in the model.
    pub fn auxiliary_values(&self, their_model: &Assignment, first: usize) -> Vec<Lit> {
        let mut values = Vec::new();
        for (index, theirs) in self.theirs.iter().enumerate().skip(first) {
            let value = theirs.and_then(|lit| their_model.value(lit));
            values.extend(value.map(|value| Var::from_index(index).is(value)));
        }
        values
    }

    /// Converts a model from windgod's numbering to the author's. The result has room for the
    /// author's variables 1 to `variables`.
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

/// Returns clauses that make `at` true exactly when all the literals of its `line` in the map are
/// true. If the map has no line for `at`, they make it false.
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
