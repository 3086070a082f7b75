//! Chooses the order and the default values of a witness's variables. Any choice is right, but a
//! good one needs no resolvents.
//!
//! A clause is *ready* once all but one of its auxiliary variables are in the order. The next
//! variable is the one that its ready clauses define best. Each step takes one, so there is an end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use crate::audit::budget::Budget;
use crate::cnf::{Formula, Lit, Var};
use crate::limits::{LimitReached, Limits};

/// How well a variable's ready clauses define it, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Definedness {
    /// By this many clauses, which may not be all that matter.
    Partial(usize),
    /// All its clauses of one sign are ready. Where none of those forces it, it is a pure literal,
    /// so the other value is never wrong. The variables of counters are like this. One with more
    /// ready clauses is more likely an input, and comes first.
    Pure(usize),
    /// They have both signs and no resolvent, as the clauses of a gate do.
    Gate,
}

#[derive(Clone, Default)]
struct Occurrences {
    /// The indices of the clauses that have the literal.
    all: Vec<usize>,
    /// Of those, the ones whose other variables are all in the order.
    ready: Vec<usize>,
}

impl Occurrences {
    fn not_ready(&self) -> usize {
        self.all.len() - self.ready.len()
    }
}

struct Ordering<'a> {
    formula: &'a Formula,
    /// Indexed by literal.
    occurrences: Vec<Occurrences>,
    /// Indexed by variable. The inputs come before all the others.
    is_ordered: Vec<bool>,
    /// Indexed by variable: two of its ready clauses have a resolvent on it.
    may_clash: Vec<bool>,
    /// A variable is entered again for each clause that becomes ready. Its best entry counts. Of
    /// equal entries the earliest is taken, so that a gate's inputs come before it.
    candidates: BinaryHeap<(Definedness, Reverse<usize>, Var)>,
    entries: usize,
}

/// Each variable that is no input, as its default literal, from the first to the last. `is_input` is
/// indexed by variable. Each clause must be sorted.
pub fn defaults_in_order(
    formula: &Formula,
    is_input: &[bool],
    budget: &Budget,
    limits: Limits,
) -> Result<Vec<Lit>, LimitReached> {
    let variables = is_input.len();
    let mut ordering = Ordering {
        formula,
        occurrences: vec![Occurrences::default(); 2 * variables],
        is_ordered: is_input.to_vec(),
        may_clash: vec![false; variables],
        candidates: BinaryHeap::new(),
        entries: 0,
    };
    for (index, clause) in formula.clauses().enumerate() {
        clause.iter().for_each(|lit| ordering.occurrences[lit.index()].all.push(index));
    }
    is_input.iter().positions(|is_so| !is_so).for_each(|it| ordering.enter(Var::from_index(it)));
    (0..formula.clause_count()).try_for_each(|index| ordering.note_if_ready(index, budget))?;

    let mut defaults = Vec::new();
    while let Some((_, _, var)) = ordering.candidates.pop() {
        if ordering.is_ordered[var.index()] {
            continue;
        }
        limits.check_time_at(defaults.len())?;
        ordering.is_ordered[var.index()] = true;
        let [positive, negative] = ordering.both_signs(var);
        // The default is the value that satisfies more clauses of later variables.
        defaults.push(var.is(positive.not_ready() > negative.not_ready()));
        for index in [&positive.all[..], &negative.all].concat() {
            ordering.note_if_ready(index, budget)?;
        }
    }
    Ok(defaults)
}

impl Ordering<'_> {
    fn both_signs(&self, var: Var) -> [&Occurrences; 2] {
        [true, false].map(|value| &self.occurrences[var.is(value).index()])
    }

    fn enter(&mut self, var: Var) {
        let [positive, negative] = self.both_signs(var);
        let has_both_signs = !positive.ready.is_empty() && !negative.ready.is_empty();
        let ready = positive.ready.len() + negative.ready.len();
        let definedness = if has_both_signs && !self.may_clash[var.index()] {
            Definedness::Gate
        } else if positive.not_ready() == 0 || negative.not_ready() == 0 {
            Definedness::Pure(ready)
        } else {
            Definedness::Partial(ready)
        };
        self.entries += 1;
        self.candidates.push((definedness, Reverse(self.entries), var));
    }

    fn note_if_ready(&mut self, index: usize, budget: &Budget) -> Result<(), LimitReached> {
        let clause = self.formula.clause(index);
        budget.spend_small_steps(clause.len())?;
        let left = clause.iter().filter(|lit| !self.is_ordered[lit.var().index()]);
        let Ok(&lit) = left.exactly_one() else { return Ok(()) };
        if !self.may_clash[lit.var().index()] {
            let opposite = &self.occurrences[(!lit).index()].ready;
            self.may_clash[lit.var().index()] =
                has_a_resolvent(self.formula, index, opposite, budget)?;
        }
        self.occurrences[lit.index()].ready.push(index);
        self.enter(lit.var());
        Ok(())
    }
}

/// Whether a clause and one of some `others` differ in the sign of just one variable. With more,
/// their resolvent is a tautology. All are given by their indices, and are sorted.
pub fn has_a_resolvent(
    formula: &Formula,
    index: usize,
    others: &[usize],
    budget: &Budget,
) -> Result<bool, LimitReached> {
    let clause = formula.clause(index);
    for other in others.iter().map(|&other| formula.clause(other)) {
        budget.spend_small_steps(clause.len())?;
        if clause.iter().filter(|&&lit| other.binary_search(&!lit).is_ok()).count() == 1 {
            return Ok(true);
        }
    }
    Ok(false)
}
