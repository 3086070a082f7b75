//! At most k of n, by Sinz's sequential counter: the count so far passes down the line, in unary.

use std::fmt::{Arguments, Display};

use super::{Clauses, Lit, Sink};

/// Things to count, with the words that the clauses and helpers are explained in.
pub struct Tallied<'a, Item> {
    /// What is counted, in the plural, such as "idle days among days 1–7".
    pub subject: Arguments<'a>,
    /// Tells this count's helpers from those of others.
    pub key: Arguments<'a>,
    /// Each item, with the literal that says that it counts.
    pub items: &'a [(Item, Lit)],
}

pub fn at_most<Topic: Copy, S: Sink<Topic>>(
    most: usize,
    Tallied { subject, key, items }: &Tallied<impl Display>,
    cnf: &mut Clauses<Topic, S>,
) -> Result<(), S::Error> {
    // Entry k−1 says that k or more of the earlier items count.
    let mut earlier: Vec<Lit> = Vec::new();
    for (index, (item, counts)) in items.iter().enumerate() {
        let why = format_args!("{item} does not take the {subject} past {most}");
        match most.checked_sub(1).map(|top| earlier.get(top)) {
            None => cnf.fact(!*counts, why)?,
            Some(Some(&full)) => cnf.not_both(full, *counts, why)?,
            Some(None) => {}
        }
        if index + 1 == items.len() {
            break;
        }

        let mut so_far = Vec::new();
        for k in 1..=most.min(index + 1) {
            let meaning = format_args!("up to {item}, the {subject} are {k} or more");
            let at_least = cnf.helper(format_args!("count({key},{},{k})", index + 1), meaning)?;
            let why = format_args!("{item} brings the {subject} to {k}");
            match k.checked_sub(2) {
                None => cnf.implies(*counts, at_least, why)?,
                Some(fewer) => cnf.both_imply(earlier[fewer], *counts, at_least, why)?,
            }
            if let Some(&already) = earlier.get(k - 1) {
                cnf.implies(
                    already,
                    at_least,
                    format_args!("the {subject} do not fall below {k} at {item}"),
                )?;
            }
            so_far.push(at_least);
        }
        earlier = so_far;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::{Formula, Propagator, Var};

    /// The clauses are Horn, so propagation decides them.
    #[test]
    fn a_row_of_the_truth_table_conflicts_just_when_too_many_are_true() {
        let items: Vec<_> = (0..6).map(|index| (index, Var::from_index(index).is(true))).collect();
        for (row, most) in itertools::iproduct!(0..64u32, 0..=7) {
            let mut formula = Formula::default();
            let tallied =
                Tallied { subject: format_args!(""), key: format_args!(""), items: &items };
            let Ok(()) = at_most(most, &tallied, &mut Clauses::new(&mut formula, (), 6));
            items
                .iter()
                .for_each(|(index, lit)| formula.push(&[lit.var().is(row >> index & 1 == 1)]));
            let conflict = Propagator::new(&formula, formula.variables()).conflict();
            assert_eq!(conflict.is_some(), row.count_ones() as usize > most, "{most} of {row:b}");
        }
    }
}
