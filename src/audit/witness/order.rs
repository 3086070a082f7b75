//! Chooses the order and the default values of a witness's variables. The audit is correct with any
//! choice, but with a good choice the witness needs no repairs (see `repair.rs`). `mod.rs` explains
//! the terms input, default value, belong and force.
//!
//! The order is built greedily. A clause is *ready* once all but one of its variables are inputs or
//! are in the order. The next variable is the one that its ready clauses define best. Each step
//! adds one variable to the order, so the method ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use crate::audit::budget::Budget;
use crate::cnf::{Formula, Lit, Var};
use crate::limits::{LimitReached, Limits};

/// How well a variable's ready clauses define it, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Definedness {
    /// The variable has this many ready clauses. It also occurs positively in a clause that is not
    /// ready, and negatively in another clause that is not ready.
    Partial(usize),
    /// One of the variable's two literals, x, occurs only in ready clauses. If none of those
    /// clauses forces x, then other literals satisfy all those clauses. No other clause contains x,
    /// and so ¬x is called a *pure* literal. Making ¬x true then falsifies no clause. The auxiliary
    /// variables of a sequential counter (see `cnf/at_most.rs`) are of this kind.
    ///
    /// The number is the count of ready clauses. A variable with more ready clauses comes first,
    /// because other variables are more likely to be computed from it.
    Pure(usize),
    /// The ready clauses have the variable with both signs, and all their resolvents on it are
    /// tautologies. The clauses that define a gate, such as an AND, are like this.
    Gate,
}

/// The clauses that contain one literal.
#[derive(Clone, Default)]
struct Occurrences {
    /// The indices of the clauses that have the literal.
    all: Vec<usize>,
    /// The indices of the ready clauses among `all`.
    ready: Vec<usize>,
}

impl Occurrences {
    fn not_ready(&self) -> usize {
        self.all.len() - self.ready.len()
    }
}

struct OrderBuilder<'a> {
    formula: &'a Formula,
    /// This list is indexed by literal.
    occurrences: Vec<Occurrences>,
    /// For each variable, whether it is an input or is already in the order.
    is_ordered: Vec<bool>,
    /// For each variable, whether two of its ready clauses have a resolvent on it that is not a
    /// tautology.
    may_clash: Vec<bool>,
    /// The variables that may come next. A variable gets a new entry whenever one of its clauses
    /// becomes ready. The best entry is taken first, and the remaining entries of its variable are
    /// then ignored. Among equally good entries the oldest is taken, so that a gate comes after the
    /// variables from which the gate is computed.
    candidates: BinaryHeap<(Definedness, Reverse<usize>, Var)>,
    /// The number of entries made so far, which gives each entry its age.
    entries: usize,
}

/// Returns the default literal of each variable that is not an input, in the chosen order.
/// `is_input` is indexed by variable. Each clause must be sorted.
pub fn defaults_in_order(
    formula: &Formula,
    is_input: &[bool],
    budget: &Budget,
    limits: Limits,
) -> Result<Vec<Lit>, LimitReached> {
    let variables = is_input.len();
    let mut ordering = OrderBuilder {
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
        // The default is the value that satisfies more of the clauses that belong to later
        // variables.
        defaults.push(var.is(positive.not_ready() > negative.not_ready()));
        for index in [&positive.all[..], &negative.all].concat() {
            ordering.note_if_ready(index, budget)?;
        }
    }
    Ok(defaults)
}

impl OrderBuilder<'_> {
    fn both_signs(&self, var: Var) -> [&Occurrences; 2] {
        [true, false].map(|value| &self.occurrences[var.is(value).index()])
    }

    /// Adds an entry for `var` to the candidates.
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

    /// If the clause with this index is ready, records that under the clause's one remaining
    /// literal.
    fn note_if_ready(&mut self, index: usize, budget: &Budget) -> Result<(), LimitReached> {
        let clause = self.formula.clause(index);
        budget.spend_small_steps(clause.len())?;
        let left = clause.iter().filter(|lit| !self.is_ordered[lit.var().index()]);
        let Ok(&lit) = left.exactly_one() else { return Ok(()) };
        if !self.may_clash[lit.var().index()] {
            let opposite = &self.occurrences[(!lit).index()].ready;
            self.may_clash[lit.var().index()] =
                has_a_nontrivial_resolvent(self.formula, index, opposite, budget)?;
        }
        self.occurrences[lit.index()].ready.push(index);
        self.enter(lit.var());
        Ok(())
    }
}

/// Whether resolving the clause `index` with some clause in `others` gives a resolvent that is not
/// a tautology. That is so when exactly one variable is positive in one of the two clauses and
/// negative in the other. All the clauses are given by their indices in `formula`, and must be
/// sorted.
pub fn has_a_nontrivial_resolvent(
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
