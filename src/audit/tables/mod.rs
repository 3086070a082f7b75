//! Finds the auxiliary variables that are functions of one day's position, and writes each function
//! as a *table*: a clause `at(d,p) → literal` for each position p of the day d.
//!
//! The bits of a position's number are such variables, and so is "village v is wet today". A
//! witness (see `witness/mod.rs`) computes one variable at a time from earlier variables. But the
//! user's clauses may determine these variables only as a group, and not one at a time. The witness
//! then computes the variables from their tables, and not from the user's clauses.
//!
//! Unit propagation from each position finds most tables. For the remaining variables, a solver
//! gets the day's *own* clauses, which are the clauses whose variables all belong to that day. For
//! each position, it computes the *backbone*: the literals that are true in every model of those
//! clauses with that position. Each clause of a table is called a *row*. A position that is found
//! to have no model needs no row.
//!
//! Every row is true in each of the user's models that has exactly one position on each day. A
//! variable gets at most one table. If a variable had tables from two days, those tables could
//! contradict each other under some plans, and the audit would overlook those plans.

mod own_clauses;

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::own_clauses::own_clauses;
use super::budget::Budget;
use super::nearby::true_literals;
use crate::cnf::{Formula, Lit, Propagator, Renumbering, Var};
use crate::limits::Limits;
use crate::problem::Day;
use crate::solver::SolveError;
use crate::source::PositionVariables;

/// An encoder usually treats all days alike. So if the solver finds no table on this many days, it
/// is not asked about the other days.
const TRIAL_DAYS: usize = 2;
/// The work that the solver may do on one day, for each literal of that day's clauses. If the work
/// runs out, the solver adds no table for that day.
const WORK_PER_LITERAL: usize = 1 << 10;

/// A row `[¬at(d,p), literal]` of a table.
type Row = [Lit; 2];

/// A formula that is split into tables and other clauses. Take an assignment that satisfies both
/// parts, and whose position variables describe a plan. That assignment can be extended to a model
/// of the original formula. Some tables are left out of the field `tables`, and the extension takes
/// the values of their variables from those omitted tables.
pub struct Tabulated {
    /// The rows of each table whose variable occurs in `remaining`.
    pub tables: Formula,
    /// The clauses that the tables do not satisfy by themselves, and the clause `¬at(d,p)` for each
    /// position that has no model.
    pub remaining: Formula,
}

/// Finds the tables of `formula`, and the clauses that the tables alone do not satisfy.
pub fn tabulate(
    formula: &Formula,
    position_vars: &PositionVariables,
    budget: &Budget,
    limits: Limits,
) -> Result<Tabulated, SolveError> {
    let (open, tables) = Default::default();
    let mut finder = Finder { formula, position_vars, limits, open, tables };
    finder.add_by_propagation(budget)?;
    finder.add_by_solver(budget)?;

    let mut remaining = Formula::default();
    for (index, clause) in formula.clauses().enumerate() {
        limits.check_time_at(index)?;
        if !finder.satisfies(clause) {
            remaining.push(clause);
        }
    }
    // The tables have no rows for a position that is known to have no model. So the audit must
    // check that no legal plan uses such a position.
    for day in position_vars.days.iter() {
        let closed = position_vars.on(day).filter(|(_, at)| !finder.open[day.index()].contains(at));
        closed.for_each(|(_, at)| remaining.push(&[!at]));
    }
    let mut tables = Formula::default();
    for lit in remaining.clauses().flatten() {
        if let Some(table) = finder.tables.remove(&lit.var()) {
            table.rows.iter().for_each(|row| tables.push(row));
        }
    }
    Ok(Tabulated { tables, remaining })
}

/// The values of one variable at the positions of one day.
struct Table {
    day: Day,
    /// The rows are in the order of their positions.
    rows: Vec<Row>,
}

struct Finder<'a> {
    formula: &'a Formula,
    position_vars: &'a PositionVariables,
    limits: Limits,
    /// The *open* positions of each day. A position is open until the search shows that no model
    /// has the cloud at that position. Each table has a row for every open position of its day.
    open: Vec<Vec<Lit>>,
    tables: FxHashMap<Var, Table>,
}

impl Finder<'_> {
    /// The values of the position variables of `day` when the cloud is at the position `at`.
    fn only_at(&self, day: Day, at: Lit) -> impl Iterator<Item = Lit> {
        self.position_vars.on(day).map(move |(_, other)| if other == at { at } else { !other })
    }

    /// Whether the tables guarantee that `clause` is true. That is so if, for some day, each open
    /// position of that day makes the clause true, either directly or through a row of a table.
    /// Only the days on which the clause's variables have tables are tried.
    fn satisfies(&self, clause: &[Lit]) -> bool {
        let is_true_at = |day: Day, at: Lit, lit: Lit| match self.tables.get(&lit.var()) {
            Some(table) => table.rows.binary_search(&[!at, lit]).is_ok(),
            None => {
                let is_today =
                    self.position_vars.day_and_rank(lit.var()).is_some_and(|(on, _)| on == day);
                is_today && lit.is_positive() == (lit.var() == at.var())
            }
        };
        let is_true_on = |day: Day| {
            let mut open = self.open[day.index()].iter();
            open.all(|&at| clause.iter().any(|&lit| is_true_at(day, at, lit)))
        };
        let days = clause.iter().filter_map(|lit| Some(self.tables.get(&lit.var())?.day));
        days.dedup().any(is_true_on)
    }

    /// Adds a table for each variable that has one of the `rows` at every open position of `day`.
    fn add_full_tables(&mut self, day: Day, rows: Vec<Row>) {
        for (var, rows) in rows.into_iter().into_group_map_by(|[_, lit]| lit.var()) {
            if rows.len() == self.open[day.index()].len() {
                self.tables.entry(var).or_insert(Table { day, rows });
            }
        }
    }

    /// Finds the open positions and the tables by unit propagation.
    fn add_by_propagation(&mut self, budget: &Budget) -> Result<(), SolveError> {
        let position_vars = self.position_vars;
        let variables = self.formula.variables().max(position_vars.count());
        let mut propagator = Propagator::new(self.formula, variables, self.limits)?;
        for day in position_vars.days.iter() {
            self.limits.check_time()?;
            let (mut rows, mut open) = (Vec::new(), Vec::new());
            for (_, at) in position_vars.on(day) {
                let Some(forced) = propagator.suppose(self.only_at(day, at)) else { continue };
                budget.spend(forced.len())?;
                open.push(at);
                let forced = forced.into_iter().filter(|it| position_vars.is_auxiliary(it.var()));
                rows.extend(forced.map(|lit| [!at, lit]));
            }
            self.open.push(open);
            self.add_full_tables(day, rows);
        }
        Ok(())
    }

    /// Adds the tables that a solver finds from each day's own clauses.
    fn add_by_solver(&mut self, budget: &Budget) -> Result<(), SolveError> {
        let by_day = own_clauses(self.formula, self.position_vars);
        let tables_before = self.tables.len();
        // Unit propagation finds the fewest tables on days with many open positions. So the solver
        // tries those days first. If it finds no table on the first `TRIAL_DAYS` of them, the
        // remaining days are skipped.
        let mut days = self.position_vars.days.iter().collect_vec();
        days.sort_by_key(|day| Reverse(self.open[day.index()].len()));
        for (tried, day) in days.into_iter().enumerate() {
            if tried == TRIAL_DAYS && self.tables.len() == tables_before {
                break;
            }
            let clauses = by_day[day.index()].iter().map(|&index| self.formula.clause(index));
            let clauses = clauses.collect_vec();
            let most_work = WORK_PER_LITERAL * clauses.iter().map(|it| it.len()).sum::<usize>();
            budget.try_within(most_work, |part| self.add_backbones(day, &clauses, part))?;
        }
        Ok(())
    }

    /// Adds a table for each variable that is in the backbone of `clauses` at every open position.
    ///
    /// At each position, the literals of one model are the candidates for the backbone. The solver
    /// is asked for a model that falsifies some candidate, and the falsified candidates are
    /// dropped. Each such model drops at least one candidate, so the loop ends.
    fn add_backbones(
        &mut self,
        day: Day,
        clauses: &[&[Lit]],
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let has_no_table =
            |var: &Var| self.position_vars.is_auxiliary(*var) && !self.tables.contains_key(var);
        let variables = clauses.iter().copied().flatten().map(|lit| lit.var());
        let mut candidates = variables.filter(has_no_table).sorted().dedup().collect_vec();
        if candidates.is_empty() {
            return Ok(());
        }
        let (mut renumbered, mut renumbering) = (Formula::default(), Renumbering::default());
        clauses.iter().for_each(|clause| renumbered.push(&renumbering.clause(clause)));
        let mut solver = budget.load(&renumbered, self.limits)?;
        // A selector is a new variable. A clause that contains the negation of a selector has an
        // effect only in the solver calls that assume the selector to be true.
        let first_unused = self.formula.variables().max(self.position_vars.count());
        let mut selectors = (first_unused..).map(|index| Var::from_index(index).is(true));

        let (mut rows, mut open) = (Vec::new(), Vec::new());
        for &at in &self.open[day.index()] {
            let position = renumbering.clause(&self.only_at(day, at).collect_vec());
            if !budget.solve(&mut solver, &position)? {
                continue;
            }
            open.push(at);
            let model = true_literals(&solver, &renumbering);
            let mut backbone =
                candidates.iter().map(|var| var.is(model.contains(&var.is(true)))).collect_vec();
            for selector in selectors.by_ref() {
                let some_differ = backbone.iter().chain([&selector]).map(|&lit| !lit).collect_vec();
                solver.add(&renumbering.clause(&some_differ))?;
                budget.spend(renumbering.pairs().len())?;
                let assumptions = [&position[..], &[renumbering.lit(selector)]].concat();
                if !budget.solve(&mut solver, &assumptions)? {
                    break;
                }
                let other = true_literals(&solver, &renumbering);
                backbone.retain(|lit| other.contains(lit));
            }
            if backbone.is_empty() {
                return Ok(());
            }
            candidates = backbone.iter().map(|lit| lit.var()).collect();
            rows.extend(backbone.into_iter().map(|lit| [!at, lit]));
        }
        self.open[day.index()] = open;
        self.add_full_tables(day, rows);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Calendar, Rules};
    use crate::testing::{formula_of, literals};

    #[test]
    fn a_solver_finds_the_values_that_propagation_misses() {
        // The variables 1 and 2 are the positions of day 1, and 3 and 4 are those of day 2.
        // Variable 5 is true at position 1 and false at position 2, whichever value the free
        // variable 6 has.
        let hidden = [[-1, 5, 6], [-1, 5, -6], [-2, -5, 6], [-2, -5, -6]].map(|it| literals(&it));
        let on_both_days = literals(&[-3, 5]);
        let formula = formula_of(hidden.iter().chain([&on_both_days]));
        let rules = Rules::builder().grid(1, 2).cloud(1, 1).build().unwrap();
        let position_vars = PositionVariables::of(&Calendar::new(rules, 2, []).unwrap());

        let found = tabulate(&formula, &position_vars, &Budget::usual(), Limits::NONE).unwrap();
        assert_eq!(found.tables, formula_of([[-1, 5], [-2, -5]].map(|it| literals(&it))));
        assert_eq!(found.remaining, formula_of([on_both_days]));
    }
}
