//! Looks for a short refutation.
//!
//! A solver stops at the first that it finds. So it is run again and again: on the clauses in
//! another order, and on those that it used less one. The effort is counted in work, not in seconds.

use itertools::Itertools;

use super::{Argument, Step};
use crate::cnf::Formula;
use crate::generate::Random;
use crate::limits::Limits;
use crate::solver::{self, SolveError};

/// In literals loaded and bytes of proof. It is about half a second's worth.
const EFFORT: usize = 3_000_000;
/// What it costs to start a solver at all.
const WORK_A_RUN: usize = 500;
/// A byte of proof is written, checked and spelled out, so it costs more than a literal does.
const WORK_A_BYTE: usize = 4;
/// Dropping lemmas comes last, and has as much effort again.
const EFFORT_WITH_DROPPING: usize = 2 * EFFORT;
/// A small formula would otherwise use up all the effort, long after its shortest proof was found.
const MOST_ROUNDS: usize = 30;
/// How many orders of the best argument's rules are tried in a round.
const POLISHES: usize = 20;
/// Nobody reads a longer argument through, so it is not made easier to read.
const LONGEST_TO_READ: usize = 20_000;
/// A step is about as much to read as this many of its deductions.
const DEDUCTIONS_A_STEP: usize = 3;
/// Clauses are shuffled by sorting them on random keys, from so many that few are equal.
const SHUFFLING_KEYS: usize = 1 << 30;

/// `None` if the formula is satisfiable. A time-out after the first refutation only ends the search.
pub fn shortest_found(formula: &Formula, limits: Limits) -> Result<Option<Argument>, SolveError> {
    let mut search = Shortener { formula, limits, work: 0, random: Random::new(0), best: None };
    let all = (0..formula.clause_count()).collect_vec();
    if let Some(core) = search.refute(&all)? {
        match search.improve(&all, core) {
            Ok(()) | Err(SolveError::TimedOut | SolveError::OutOfWork) => {}
            Err(error) => return Err(error),
        }
    }
    let Some(best) = search.best else { return Ok(None) };
    if length(&best) < LONGEST_TO_READ
        && let Some(easier) = best.with_facts_apart()
    {
        return Ok(Some(easier));
    }
    Ok(Some(best))
}

struct Shortener<'a> {
    formula: &'a Formula,
    limits: Limits,
    work: usize,
    random: Random,
    best: Option<Argument>,
}

impl Shortener<'_> {
    /// `core` is always the clauses that the latest refutation used.
    fn improve(&mut self, all: &[usize], mut core: Vec<usize>) -> Result<(), SolveError> {
        for _ in 0..MOST_ROUNDS {
            // Look elsewhere: another order of the whole formula may lead to another reason.
            core = self.shrink(core)?;
            core = self.refute_shuffled(all)?.unwrap_or(core);

            // Polish: another order of the best argument's rules may need fewer lemmas.
            core = self.shrink(core)?;
            let best_rules = self.best.iter().flat_map(Argument::rules).collect_vec();
            for _ in 0..POLISHES {
                core = self.refute_shuffled(&best_rules)?.unwrap_or(core);
            }
        }
        self.drop_lemmas()
    }

    /// Tries the core without each of its clauses in turn.
    fn shrink(&mut self, mut core: Vec<usize>) -> Result<Vec<usize>, SolveError> {
        if self.work >= EFFORT {
            return Ok(core);
        }
        for dropped in self.shuffled(&core) {
            if core.contains(&dropped) {
                let rest = core.iter().copied().filter(|&clause| clause != dropped).collect_vec();
                core = self.refute_shuffled(&rest)?.unwrap_or(core);
            }
        }
        Ok(core)
    }

    /// As `refute`, in a new order. `None` too once the effort is spent.
    fn refute_shuffled(&mut self, clauses: &[usize]) -> Result<Option<Vec<usize>>, SolveError> {
        if self.work >= EFFORT {
            return Ok(None);
        }
        let clauses = self.shuffled(clauses);
        self.refute(&clauses)
    }

    fn shuffled(&mut self, clauses: &[usize]) -> Vec<usize> {
        clauses
            .iter()
            .copied()
            .sorted_by_cached_key(|_| self.random.below(SHUFFLING_KEYS))
            .collect()
    }

    /// Has the solver refute these of the formula's clauses, and returns those that it used.
    fn refute(&mut self, clauses: &[usize]) -> Result<Option<Vec<usize>>, SolveError> {
        self.limits.check_time()?;
        let part = self.part(clauses);
        // A later run that passes the effort is of no use.
        let limits = if self.best.is_some() {
            self.limits.with_work(self.limits.work().unwrap_or(EFFORT))
        } else {
            self.limits
        };
        let proof = solver::drat(&part, limits)?;
        proof.map(|proof| self.consider(&part, clauses, &proof)).transpose()
    }

    /// A lemma whose users can do without it may cost more reading than it saves.
    fn drop_lemmas(&mut self) -> Result<(), SolveError> {
        // The lemmas before this one are worth keeping.
        let mut candidate = 0;
        while self.work < EFFORT_WITH_DROPPING
            && let Some(best) = self.best.clone()
        {
            let mut lemmas = best.steps.iter().filter(|step| step.is_lemma()).collect_vec();
            // The last is the empty clause, which stays.
            if candidate + 1 >= lemmas.len() {
                break;
            }
            lemmas.remove(candidate);
            let proof = as_drat(&lemmas);
            let rules = best.rules().collect_vec();
            let part = self.part(&rules);
            self.limits.check_time()?;
            match self.consider(&part, &rules, proof.as_bytes()) {
                // Without a lemma that it needs, the proof does not check.
                Ok(_) | Err(SolveError::Inconsistent) => {}
                Err(error) => return Err(error),
            }
            let is_shorter = self.best.as_ref().is_some_and(|new| length(new) < length(&best));
            if !is_shorter {
                candidate += 1;
            }
        }
        Ok(())
    }

    fn part(&mut self, clauses: &[usize]) -> Formula {
        let mut part = Formula::default();
        for &index in clauses {
            part.push(self.formula.clause(index));
        }
        self.work += WORK_A_RUN + part.variables() + part.literal_count();
        part
    }

    /// `part` has these `clauses` of the formula. Returns those that the proof uses.
    fn consider(
        &mut self,
        part: &Formula,
        clauses: &[usize],
        proof: &[u8],
    ) -> Result<Vec<usize>, SolveError> {
        self.work += WORK_A_BYTE * proof.len();
        let mut argument = Argument::as_needed(part, proof, self.limits)?;
        argument.widen(|index| clauses[index]);
        let used = argument.rules().collect();
        if self.best.as_ref().is_none_or(|best| length(&argument) < length(best)) {
            self.best = Some(argument);
        }
        Ok(used)
    }
}

fn as_drat(lemmas: &[&Step]) -> String {
    let line = |lemma: &&Step| {
        let numbers = lemma.clause.iter().map(|lit| lit.to_dimacs());
        numbers.chain([0]).join(" ") + "\n"
    };
    lemmas.iter().map(line).collect()
}

/// How much there is to read, in deductions.
fn length(argument: &Argument) -> usize {
    argument.steps.iter().map(|step| DEDUCTIONS_A_STEP + step.premises().count()).sum()
}
