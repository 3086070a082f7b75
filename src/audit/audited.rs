//! The formula under audit, loaded into a solver.

use std::collections::HashMap;

use crate::cnf::{Formula, Lit, Var};
use crate::solver::{Deadline, Engine, SolveError, irreducible};

pub struct Audited {
    /// The same clauses with no gaps between the helpers' numbers, which would cost memory.
    pub formula: Formula,
    pub engine: Engine<'static>,
    deadline: Deadline,
}

impl Audited {
    pub fn new(
        original: &Formula,
        position_variables: usize,
        deadline: Deadline,
    ) -> Result<Audited, SolveError> {
        let mut helpers = HashMap::new();
        let mut renumber = |&lit: &Lit| {
            if lit.var().index() < position_variables {
                return lit;
            }
            let next = Var::from_index(position_variables + helpers.len());
            helpers.entry(lit.var()).or_insert(next).is(lit.is_positive())
        };
        let (mut formula, mut engine) = (Formula::default(), Engine::new(deadline));
        for clause in original.clauses() {
            let clause: Vec<_> = clause.iter().map(&mut renumber).collect();
            formula.push(&clause);
            engine.add(&clause)?;
        }
        Ok(Audited { formula, engine, deadline })
    }

    /// The indices of clauses that together forbid a plan, and from which none can be dropped.
    /// `plan` has the value of every position variable, in order.
    pub fn forbidding(&self, plan: &[Lit]) -> Result<Vec<usize>, SolveError> {
        let value = |lit: &Lit| plan.get(lit.var().index()).map(|planned| planned == lit);
        let clause = |index| self.formula.clause(index).iter();
        let mut suspects: Vec<_> = (0..self.formula.clause_count())
            .filter(|&index| !clause(index).any(|lit| value(lit) == Some(true)))
            .collect();
        // A clause that the plan falsifies outright is the plainest culprit.
        suspects.sort_by_key(|&index| clause(index).any(|lit| value(lit).is_none()));

        let mut culprits = irreducible(&suspects, |indices| {
            let mut engine = Engine::new(self.deadline);
            for &index in indices {
                engine.add(
                    &clause(index).copied().filter(|lit| value(lit).is_none()).collect::<Vec<_>>(),
                )?;
            }
            engine.solve(&[]).map(|satisfiable| !satisfiable)
        })?;
        culprits.sort();
        Ok(culprits)
    }
}
