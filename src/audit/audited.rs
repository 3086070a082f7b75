//! The formula under audit, in our numbering.

use std::collections::HashMap;

use itertools::Itertools;

use super::Submission;
use super::statement::negated;
use crate::cnf::{Formula, Lit, Propagator, Var};
use crate::solver::{Deadline, Engine, SolveError, irreducible};

pub struct Audited {
    /// The author's clauses, and then those that tie our position variables to theirs. Helpers
    /// have no gaps between their numbers, which would cost memory.
    pub formula: Formula,
    /// How many of the clauses are the author's.
    written: usize,
    /// Whether a clause has a variable that says nothing of where the cloud is.
    pub has_helpers: bool,
}

impl Audited {
    pub fn new(Submission { formula: theirs, map, .. }: &Submission) -> Audited {
        let places = map.places.count();
        let mut others = HashMap::new();
        let renumber = |others: &mut HashMap<Var, Var>, literals: &[Lit]| -> Vec<Lit> {
            let mut ours = |var: Var| {
                let next = Var::from_index(places + others.len());
                let is_a_place = !map.is_own() && var.index() < places;
                if is_a_place { var } else { *others.entry(var).or_insert(next) }
            };
            literals.iter().map(|lit| ours(lit.var()).is(lit.is_positive())).collect()
        };

        // at(d,p) ↔ all the literals of its line
        let mut ties = Formula::default();
        for place in map.places.variables().filter(|_| map.is_own()) {
            let there = place.is(true);
            let Some(literals) = map.literals(place) else {
                ties.push(&[!there]);
                continue;
            };
            let literals = renumber(&mut others, &literals);
            literals.iter().for_each(|&lit| ties.push(&[!there, lit]));
            ties.push(&[negated(&literals), vec![there]].concat());
        }

        let (mapped, mut formula) = (others.len(), Formula::default());
        theirs.clauses().for_each(|clause| formula.push(&renumber(&mut others, clause)));
        ties.clauses().for_each(|clause| formula.push(clause));
        Audited { formula, written: theirs.clause_count(), has_helpers: others.len() > mapped }
    }

    /// The indices of the author's clauses that together forbid a plan, and from which none can be
    /// dropped: none, if the map alone does. `plan` has the value of every position variable.
    pub fn forbidding(&self, plan: &[Lit], deadline: Deadline) -> Result<Vec<usize>, SolveError> {
        let mut given = Formula::default();
        plan.iter().for_each(|&lit| given.push(&[lit]));
        self.formula.clauses().skip(self.written).for_each(|tie| given.push(tie));
        let known = Propagator::new(&given, self.formula.variables().max(plan.len()));
        if known.conflict().is_some() {
            return Ok(Vec::new());
        }

        let value = |&lit: &Lit| known.values().value(lit);
        let clause = |index| self.formula.clause(index).iter();
        let open = |index| clause(index).copied().filter(|lit| value(lit).is_none()).collect_vec();
        let (mut suspects, ties): (Vec<_>, Vec<_>) = (0..self.formula.clause_count())
            .filter(|&index| !clause(index).any(|lit| value(lit) == Some(true)))
            .partition(|&index| index < self.written);
        // A clause that the plan falsifies outright is the plainest culprit.
        suspects.sort_by_cached_key(|&index| !open(index).is_empty());

        let mut culprits = irreducible(&suspects, |indices| {
            let mut engine = Engine::new(deadline);
            indices.iter().chain(&ties).try_for_each(|&index| engine.add(&open(index)))?;
            engine.solve(&[]).map(|satisfiable| !satisfiable)
        })?;
        culprits.sort();
        Ok(culprits)
    }
}
