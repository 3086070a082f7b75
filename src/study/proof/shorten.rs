//! Looks for a short refutation, by local search.
//!
//! A solver stops at the first refutation that it finds. So it is run many times: on the clauses in
//! another order, and on the latest core without one of its clauses. The shortest argument is kept.
//! Last, each of its lemmas is dropped if the proof still checks and gets shorter.
//!
//! The search ends after a fixed number of rounds, or earlier when its counted work is spent.

use itertools::Itertools;

use super::Argument;
use crate::cnf::{BadProof, Formula, Lemma, LemmasToCheck, trim_drat};
use crate::generate::Random;
use crate::limits::{LimitReached, Limits};
use crate::solver::{self, SolveError};

/// The work allowed for runs of the solver, in literals loaded and bytes of proof.
const WORK_FOR_RUNS: usize = 3_000_000;
/// Dropping lemmas comes last, and may do as much work again.
const WORK_IN_ALL: usize = 2 * WORK_FOR_RUNS;
/// What it costs to start a solver at all.
const WORK_PER_RUN: usize = 500;
/// A byte of proof is written, checked and converted, so it costs more than a literal does.
const WORK_PER_BYTE: usize = 4;
/// A small formula would otherwise use all the work, long after its shortest proof was found.
const MOST_ROUNDS: usize = 30;
/// How many orders of the best argument's rules are tried in a round.
const ORDERS_PER_ROUND: usize = 20;
/// Nobody reads a longer argument through, so it is not made easier to read.
const LONGEST_TO_READ: usize = 20_000;
/// A step is about as much to read as this many of its deductions.
const DEDUCTIONS_PER_STEP: usize = 3;

/// `None` if the formula is satisfiable. A time-out after the first refutation only ends the
/// search.
pub fn shortest_found(formula: &Formula, limits: Limits) -> Result<Option<Argument>, SolveError> {
    let mut refuter = Refuter { formula, limits, work: 0 };
    let all = (0..formula.clause_count()).collect_vec();
    let Some(first) = refuter.refute(&all)? else { return Ok(None) };

    // A later run that does more than all the work allowed is of no use.
    refuter.limits = limits.with_work(limits.work().unwrap_or(WORK_FOR_RUNS));
    let core = first.rules().collect();
    let mut search = LocalSearch { refuter, random: Random::new(0), core, best: first };
    match search.run(&all) {
        Ok(()) | Err(SolveError::TimedOut | SolveError::OutOfWork) => {}
        Err(error) => return Err(error),
    }
    if length(&search.best) < LONGEST_TO_READ {
        return Ok(Some(search.best.with_unit_lemmas()?));
    }
    Ok(Some(search.best))
}

/// Clauses are given by their indices in the formula.
struct LocalSearch<'a> {
    refuter: Refuter<'a>,
    random: Random,
    /// The clauses that the latest refutation used.
    core: Vec<usize>,
    best: Argument,
}

impl LocalSearch<'_> {
    fn run(&mut self, all: &[usize]) -> Result<(), SolveError> {
        for _ in 0..MOST_ROUNDS {
            // Another order of the whole formula may lead to another core.
            self.shrink_core()?;
            self.try_in_a_new_order(all)?;

            // Another order of the best argument's rules may need fewer lemmas.
            self.shrink_core()?;
            let best_rules = self.best.rules().collect_vec();
            for _ in 0..ORDERS_PER_ROUND {
                self.try_in_a_new_order(&best_rules)?;
            }
        }
        self.drop_lemmas()
    }

    /// Tries the core without each of its clauses in turn.
    fn shrink_core(&mut self) -> Result<(), SolveError> {
        if self.refuter.work >= WORK_FOR_RUNS {
            return Ok(());
        }
        for dropped in shuffled(&self.core, &mut self.random) {
            if self.core.contains(&dropped) {
                let rest = self.core.iter().copied().filter(|&clause| clause != dropped);
                self.try_in_a_new_order(&rest.collect_vec())?;
            }
        }
        Ok(())
    }

    /// Nothing changes if the clauses are satisfiable, or if the work is spent.
    fn try_in_a_new_order(&mut self, clauses: &[usize]) -> Result<(), SolveError> {
        if self.refuter.work >= WORK_FOR_RUNS {
            return Ok(());
        }
        if let Some(argument) = self.refuter.refute(&shuffled(clauses, &mut self.random))? {
            self.core = argument.rules().collect();
            if length(&argument) < length(&self.best) {
                self.best = argument;
            }
        }
        Ok(())
    }

    /// A lemma whose users can do without it may cost more reading than it saves.
    fn drop_lemmas(&mut self) -> Result<(), SolveError> {
        // The lemmas before this one are worth keeping.
        let mut candidate = 0;
        // The last lemma is the empty clause, which stays.
        while self.refuter.work < WORK_IN_ALL && candidate + 1 < self.best.lemmas().count() {
            match self.refuter.without_lemma(&self.best, candidate)? {
                Some(argument) if length(&argument) < length(&self.best) => self.best = argument,
                _ => candidate += 1,
            }
        }
        Ok(())
    }
}

/// Makes arguments from some of a formula's clauses, and counts the work that this takes.
struct Refuter<'a> {
    formula: &'a Formula,
    limits: Limits,
    work: usize,
}

impl Refuter<'_> {
    /// The solver's refutation of these clauses. `None` if they are satisfiable.
    fn refute(&mut self, clauses: &[usize]) -> Result<Option<Argument>, SolveError> {
        let part = self.part(clauses)?;
        let Some(proof) = solver::drat(&part, self.limits)? else { return Ok(None) };
        let lemmas = self.check(&part, &proof).map_err(SolveError::of_own_proof)?;
        self.argument(&part, clauses, lemmas).map(Some)
    }

    /// `None` if the other lemmas do not follow without the one at this index.
    fn without_lemma(
        &mut self,
        argument: &Argument,
        index: usize,
    ) -> Result<Option<Argument>, SolveError> {
        let mut lemmas = argument.lemmas().collect_vec();
        lemmas.remove(index);
        let drat_line = |&lemma| {
            let numbers = argument.proof.clause(lemma).iter().map(|lit| lit.to_dimacs());
            numbers.chain([0]).join(" ") + "\n"
        };
        let proof: String = lemmas.iter().map(drat_line).collect();

        let rules = argument.rules().collect_vec();
        let part = self.part(&rules)?;
        match self.check(&part, proof.as_bytes()) {
            // A lemma that is now only RAT cannot be shown by propagation.
            Ok(lemmas) if lemmas.iter().any(|lemma| lemma.is_rat) => Ok(None),
            Ok(lemmas) => self.argument(&part, &rules, lemmas).map(Some),
            Err(BadProof::At(..)) => Ok(None),
            Err(error) => Err(SolveError::of_own_proof(error)),
        }
    }

    fn part(&mut self, clauses: &[usize]) -> Result<Formula, LimitReached> {
        self.limits.check_time()?;
        let mut part = Formula::default();
        for &index in clauses {
            part.push(self.formula.clause(index));
        }
        self.work += WORK_PER_RUN + part.variables() + part.literal_count();
        Ok(part)
    }

    fn check(&mut self, part: &Formula, proof: &[u8]) -> Result<Vec<Lemma>, BadProof> {
        self.work += WORK_PER_BYTE * proof.len();
        trim_drat(part, proof, LemmasToCheck::Needed, self.limits)
    }

    /// `part` has these `clauses` of the formula.
    fn argument(
        &self,
        part: &Formula,
        clauses: &[usize],
        lemmas: Vec<Lemma>,
    ) -> Result<Argument, SolveError> {
        let mut argument = Argument::of(part, lemmas, LemmasToCheck::Needed, self.limits)?;
        argument.renumber_rules(|index| clauses[index]);
        Ok(argument)
    }
}

fn shuffled(clauses: &[usize], random: &mut Random) -> Vec<usize> {
    let mut order = clauses.to_vec();
    random.shuffle(&mut order);
    order
}

/// How much there is to read, in deductions.
fn length(Argument { proof, .. }: &Argument) -> usize {
    proof.steps().map(|step| DEDUCTIONS_PER_STEP + proof.premises(step).count()).sum()
}
