//! At most k of n, by Sinz's sequential counter: each item adds to a unary count.
//!
//! The auxiliary variable s(i,j) says that j or more of x(1), …, x(i) are true. There are four
//! kinds of clause:
//!
//! | name | clause |
//! | --- | --- |
//! | start | x(i) → s(i,1) |
//! | add | s(i−1,j−1) ∧ x(i) → s(i,j) |
//! | keep | s(i−1,j) → s(i,j) |
//! | overflow | ¬(s(i−1,k) ∧ x(i)) |
//!
//! By induction on i, the first three make s(i,j) true whenever its meaning is, so a true x after k
//! others breaks the last. With k or fewer, giving each auxiliary variable its meaning satisfies
//! them all.

use std::fmt::{Arguments, Display};

use super::{Clauses, Lit, SinkStopped};

/// Things to count, with the words that the clauses and auxiliary variables are explained in.
pub struct Summands<'a, Item, Topic, Variable> {
    /// What is counted, in the plural, such as "idle days among days 1–7".
    pub subject: Arguments<'a>,
    /// Makes the caller's description of s(i,j).
    pub variable: &'a dyn Fn(usize, usize) -> Variable,
    /// The topic of the overflow clauses, which state the bound. The others only define s(i,j).
    pub overflow: Topic,
    /// Each item, with the literal that says that it counts.
    pub items: &'a [(Item, Lit)],
}

pub fn at_most<Topic: Copy, Variable>(
    most: usize,
    Summands { subject, variable, overflow, items }: &Summands<impl Display, Topic, Variable>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    // s(i−1,1), s(i−1,2), and so on, as far as the earlier items can count.
    let mut earlier: Vec<Lit> = Vec::new();
    for (i, (item, counts)) in (1..).zip(items.iter()) {
        let earlier_reach = |j: usize| earlier.get(j - 1).copied();

        // Overflow.
        let why = format_args!("{item} does not take the {subject} past {most}");
        if most == 0 {
            cnf.with_topic(*overflow, |cnf| cnf.fact(!*counts, why))?;
        } else if let Some(already_full) = earlier_reach(most) {
            cnf.with_topic(*overflow, |cnf| cnf.not_both(already_full, *counts, why))?;
        }
        // Nothing would read the count after the last item.
        if i == items.len() {
            break;
        }

        let mut so_far = Vec::new();
        for j in 1..=most.min(i) {
            let meaning = format_args!("up to {item}, the {subject} are {j} or more");
            let reach_j = cnf.auxiliary(variable(i, j), meaning)?;
            so_far.push(reach_j);

            // Start, or add.
            let why = format_args!("{item} brings the {subject} to {j}");
            if j == 1 {
                cnf.implies(*counts, reach_j, why)?;
            } else if let Some(one_short) = earlier_reach(j - 1) {
                cnf.both_imply(one_short, *counts, reach_j, why)?;
            }
            // Keep.
            if let Some(already_j) = earlier_reach(j) {
                let why = format_args!("the {subject} do not fall below {j} at {item}");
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

    /// The clauses are Horn, so propagation decides them.
    #[test]
    fn a_row_of_the_truth_table_conflicts_just_when_too_many_are_true() {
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
