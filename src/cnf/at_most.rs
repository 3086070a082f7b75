//! Encodes "at most k of the literals x(1), …, x(n) are true" with Sinz's sequential counter.
//!
//! The auxiliary variable s(i,j) means that at least j of x(1), …, x(i) are true. There are four
//! kinds of clause:
//!
//! | name | clause |
//! | --- | --- |
//! | start | x(i) → s(i,1) |
//! | add | s(i−1,j−1) ∧ x(i) → s(i,j) |
//! | keep | s(i−1,j) → s(i,j) |
//! | overflow | ¬(s(i−1,k) ∧ x(i)) |
//!
//! The encoding is correct for two reasons:
//!
//! - By induction on i, the start, add and keep clauses force s(i,j) to be true whenever at least j
//!   of x(1), …, x(i) are true. So if x(i) is true and k earlier literals are true, the overflow
//!   clause for x(i) is false.
//! - If at most k literals are true, make each s(i,j) true exactly when at least j of x(1), …, x(i)
//!   are true. That assignment satisfies all the clauses.

use std::fmt::{Arguments, Display};

use super::{Clauses, Lit, SinkStopped};

/// The items to count, and the words with which the clauses and auxiliary variables are explained.
pub struct Summands<'a, Item, Topic, Variable> {
    /// A plural phrase that names what is counted, such as "idle days among days 1–7".
    pub subject: Arguments<'a>,
    /// Returns the caller's description of s(i,j), given i and j.
    pub variable: &'a dyn Fn(usize, usize) -> Variable,
    /// The topic of the overflow clauses, which enforce the bound. A topic says what a clause is
    /// about (see `sink.rs`). The other clauses only define s(i,j), and they keep the current
    /// topic.
    pub overflow: Topic,
    /// Each item, with its literal x(i). An item is counted if its literal is true.
    pub items: &'a [(Item, Lit)],
}

/// Adds clauses that say that at most `most` of the items' literals are true.
pub fn at_most<Topic: Copy, Variable>(
    most: usize,
    Summands { subject, variable, overflow, items }: &Summands<impl Display, Topic, Variable>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    // `earlier` holds s(i−1,1), s(i−1,2) and so on. It has min(`most`, i−1) variables.
    let mut earlier: Vec<Lit> = Vec::new();
    for (i, (item, counts)) in (1..).zip(items.iter()) {
        let earlier_reach = |j: usize| earlier.get(j - 1).copied();

        // This is the overflow clause.
        let why = format_args!("{item} must not raise the count of {subject} above {most}");
        if most == 0 {
            cnf.with_topic(*overflow, |cnf| cnf.fact(!*counts, why))?;
        } else if let Some(already_full) = earlier_reach(most) {
            cnf.with_topic(*overflow, |cnf| cnf.not_both(already_full, *counts, why))?;
        }
        // The last item needs no variables s(i,j), because no later overflow clause would use them.
        if i == items.len() {
            break;
        }

        let mut so_far = Vec::new();
        for j in 1..=most.min(i) {
            let meaning = format_args!("the count of {subject} is at least {j} after {item}");
            let reach_j = cnf.auxiliary(variable(i, j), meaning)?;
            so_far.push(reach_j);

            if j == 1 {
                // This is the start clause.
                let why =
                    format_args!("if {item} is counted, the count of {subject} is at least 1");
                cnf.implies(*counts, reach_j, why)?;
            } else if let Some(one_short) = earlier_reach(j - 1) {
                // This is the add clause.
                let why = format_args!(
                    "if the count of {subject} is at least {} before {item}, and {item} is counted, the count is at least {j}",
                    j - 1
                );
                cnf.both_imply(one_short, *counts, reach_j, why)?;
            }
            // This is the keep clause.
            if let Some(already_j) = earlier_reach(j) {
                let why = format_args!(
                    "if the count of {subject} is at least {j} before {item}, it stays at least {j}"
                );
                cnf.implies(already_j, reach_j, why)?;
            }
        }
        earlier = so_far;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::{Formula, Propagator, Var};
    use crate::limits::Limits;

    /// Each clause has at most one positive literal. Such a Horn formula is unsatisfiable exactly
    /// when unit propagation finds a conflict.
    #[test]
    fn a_row_of_the_truth_table_conflicts_exactly_when_too_many_are_true() {
        let items: Vec<_> = (0..6).map(|index| (index, Var::from_index(index).is(true))).collect();
        for (row, most) in itertools::iproduct!(0..64u32, 0..=7) {
            let mut formula = Formula::default();
            let summands = Summands {
                subject: format_args!(""),
                variable: &|_, _| (),
                overflow: (),
                items: &items,
            };
            let Ok(_) = Clauses::write(&mut formula, (), 6, |cnf| at_most(most, &summands, cnf));
            items
                .iter()
                .for_each(|(index, lit)| formula.push(&[lit.var().is(row >> index & 1 == 1)]));
            let conflict =
                Propagator::new(&formula, formula.variables(), Limits::NONE).unwrap().conflict();
            assert_eq!(conflict.is_some(), row.count_ones() as usize > most, "{most} of {row:b}");
        }
    }
}
