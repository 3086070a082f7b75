//! Searches for a short refutation, by local search.
//!
//! A solver stops at the first refutation that it finds, which is seldom short. This module
//! therefore runs the solver many times. Some runs get the clauses in a different order. Other runs
//! get the latest *core*, which is the set of clauses that a refutation used, with one clause left
//! out. The shortest argument so far is always kept. Finally, each lemma of that argument is
//! removed if the proof is still valid without it and becomes shorter.
//!
//! The search ends after a fixed number of rounds, or earlier when it has used up its budget of
//! work or reached the deadline. Work is counted and not timed. So unless the deadline is reached,
//! the result is the same on every machine.

use itertools::Itertools;

use super::Argument;
use crate::cnf::{BadProof, Formula, Lemma, LemmasToCheck, drat_lemmas};
use crate::generate::Random;
use crate::limits::{LimitReached, Limits};
use crate::solver::{self, SolveError};

/// The budget for all the runs of the solver together. A run's work is mainly the number of
/// literals that it loads, plus a cost for each byte of its proof.
const WORK_FOR_RUNS: usize = 3_000_000;
/// The budget for the whole search. The part beyond [`WORK_FOR_RUNS`] is for removing lemmas, which
/// comes last.
const WORK_IN_ALL: usize = 2 * WORK_FOR_RUNS;
/// The fixed cost of one run of the solver. It is also charged for each attempt to remove a lemma,
/// which runs only the proof checker.
const WORK_PER_RUN: usize = 500;
/// The cost of one byte of proof. It is more than the cost of a literal, because the byte is
/// written, checked and converted.
const WORK_PER_BYTE: usize = 4;
/// The most rounds of the search. Without this limit, a small formula would use the whole budget,
/// long after its shortest proof was found.
const MOST_ROUNDS: usize = 30;
/// How many random orders of the best argument's clauses are tried in each round.
const ORDERS_PER_ROUND: usize = 20;
/// An argument whose [`length`] is at least this is too long for anyone to read, so no time is
/// spent on rewriting it.
const TOO_LONG_TO_READ: usize = 20_000;
/// Reading a step's sentence takes about as long as reading this many deductions.
const DEDUCTIONS_PER_STEP: usize = 3;

/// Returns the shortest argument that the search finds, or `None` if the formula is satisfiable. A
/// time-out is an error only if no refutation has been found yet. After that, it just ends the
/// search.
pub fn shortest_found(formula: &Formula, limits: Limits) -> Result<Option<Argument>, SolveError> {
    let mut refuter = Refuter { formula, limits, work: 0 };
    let all = (0..formula.clause_count()).collect_vec();
    let Some(first) = refuter.refute(&all)? else { return Ok(None) };

    // Each later run gets a limit on its own work, so that one unlucky run cannot go on long after
    // the search's budget is spent.
    refuter.limits = limits.with_work(limits.work().unwrap_or(WORK_FOR_RUNS));
    let core = first.rules().collect();
    let mut search = LocalSearch { refuter, random: Random::new(0), core, best: first };
    match search.run(&all) {
        Ok(()) | Err(SolveError::TimedOut | SolveError::OutOfWork) => {}
        Err(error) => return Err(error),
    }
    if length(&search.best) < TOO_LONG_TO_READ {
        return Ok(Some(search.best.with_unit_lemmas()?));
    }
    Ok(Some(search.best))
}

/// The state of the search. A clause is identified by its index in the formula.
struct LocalSearch<'a> {
    refuter: Refuter<'a>,
    random: Random,
    /// The core, which is the set of clauses that the latest refutation used.
    core: Vec<usize>,
    best: Argument,
}

impl LocalSearch<'_> {
    fn run(&mut self, all: &[usize]) -> Result<(), SolveError> {
        for _ in 0..MOST_ROUNDS {
            // Giving the solver the whole formula in a new order may lead to a different core.
            self.shrink_core()?;
            self.try_in_a_new_order(all)?;

            // Giving the solver the best argument's clauses in a new order may lead to fewer
            // lemmas.
            self.shrink_core()?;
            let best_rules = self.best.rules().collect_vec();
            for _ in 0..ORDERS_PER_ROUND {
                self.try_in_a_new_order(&best_rules)?;
            }
        }
        self.drop_lemmas()
    }

    /// Tries to make the core smaller, by leaving out each of its clauses in turn.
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

    /// Runs the solver on `clauses` in a random order. A refutation replaces the core, and also
    /// replaces the best argument if it is shorter. Nothing changes if the clauses are satisfiable,
    /// or if the budget is spent.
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

    /// Tries to remove each lemma of the best argument. The later lemmas may still follow by unit
    /// propagation without it, and the argument may then be shorter.
    fn drop_lemmas(&mut self) -> Result<(), SolveError> {
        // `candidate` is the index of the next lemma to try. The lemmas before it have been tried
        // and kept.
        let mut candidate = 0;
        // The last lemma is the empty clause, which is never removed.
        while self.refuter.work < WORK_IN_ALL && candidate + 1 < self.best.lemmas().count() {
            match self.refuter.without_lemma(&self.best, candidate)? {
                Some(argument) if length(&argument) < length(&self.best) => self.best = argument,
                _ => candidate += 1,
            }
        }
        Ok(())
    }
}

/// Builds arguments from subsets of a formula's clauses, and counts the work that this takes.
struct Refuter<'a> {
    formula: &'a Formula,
    limits: Limits,
    work: usize,
}

impl Refuter<'_> {
    /// Runs the solver on `clauses`, and returns its refutation. Returns `None` if the clauses are
    /// satisfiable.
    fn refute(&mut self, clauses: &[usize]) -> Result<Option<Argument>, SolveError> {
        let part = self.part(clauses)?;
        let Some(proof) = solver::drat(&part, self.limits)? else { return Ok(None) };
        let lemmas = self.check(&part, &proof).map_err(SolveError::of_own_proof)?;
        self.argument(&part, clauses, lemmas).map(Some)
    }

    /// Returns `argument` without its lemma at `index`, or `None` if the remaining lemmas then do
    /// not follow by unit propagation.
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
            // The checker also accepts some lemmas that do not follow by unit propagation, by a
            // more general rule that is called RAT. An argument cannot explain such a lemma, so the
            // proof is not used.
            Ok(lemmas) if lemmas.iter().any(|lemma| lemma.is_rat) => Ok(None),
            Ok(lemmas) => self.argument(&part, &rules, lemmas).map(Some),
            Err(BadProof::Invalid(..)) => Ok(None),
            Err(error) => Err(SolveError::of_own_proof(error)),
        }
    }

    /// Returns a formula that has the given clauses in the given order, and counts the work of
    /// loading it.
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
        drat_lemmas(part, proof, LemmasToCheck::Needed, self.limits)
    }

    /// Builds an argument about the whole formula from the `lemmas` that refute `part`. `clauses`
    /// gives, for each clause of `part`, its index in the whole formula.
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

/// Estimates how long an argument takes to read. The unit is one deduction.
fn length(Argument { proof, .. }: &Argument) -> usize {
    proof.steps().map(|step| DEDUCTIONS_PER_STEP + proof.premises(step).count()).sum()
}
