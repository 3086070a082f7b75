//! Pure literal elimination on the auxiliary variables of a constraints file. It finds clauses that
//! have no effect, without running a solver.
//!
//! A literal is *pure* if its negation is in no clause. A pure literal of an auxiliary variable can
//! be made true for every plan, so the clauses that contain it rule out no plan. Removing those
//! clauses can make more literals pure. Each clause is removed at most once, so the time is linear.

use super::PositionVariables;
use crate::cnf::{Formula, Lit, Var};

pub struct PureLiterals {
    /// The auxiliary variables that occur in the formula with only one sign.
    pub one_signed: Vec<Var>,
    /// True if the elimination removes every clause.
    pub satisfy_all_clauses: bool,
}

/// Eliminates the pure literals of the auxiliary variables. The formula must be in windgod's
/// numbering.
pub fn eliminate(formula: &Formula, position_vars: &PositionVariables) -> PureLiterals {
    // The tables below are indexed by literal, and start at the first auxiliary variable.
    let slot = |lit: Lit| lit.index() - 2 * position_vars.count();
    let auxiliaries_of = |clause: usize| {
        formula.clause(clause).iter().copied().filter(|lit| position_vars.is_auxiliary(lit.var()))
    };
    let auxiliaries = (position_vars.count()..formula.variables()).map(Var::from_index);
    let mut clauses_with = vec![Vec::new(); 2 * auxiliaries.len()];
    for clause in 0..formula.clause_count() {
        auxiliaries_of(clause).for_each(|lit| clauses_with[slot(lit)].push(clause));
    }
    let mut occurrences: Vec<usize> = clauses_with.iter().map(Vec::len).collect();

    let literals = auxiliaries.flat_map(|var| [var.is(true), var.is(false)]);
    let is_pure = |&lit: &Lit| occurrences[slot(lit)] > 0 && occurrences[slot(!lit)] == 0;
    let mut pure: Vec<Lit> = literals.filter(is_pure).collect();
    let one_signed = pure.iter().map(|lit| lit.var()).collect();

    let mut is_removed = vec![false; formula.clause_count()];
    while let Some(lit) = pure.pop() {
        for &clause in &clauses_with[slot(lit)] {
            if is_removed[clause] {
                continue;
            }
            is_removed[clause] = true;
            for other in auxiliaries_of(clause) {
                occurrences[slot(other)] -= 1;
                if occurrences[slot(other)] == 0 {
                    pure.push(!other);
                }
            }
        }
    }
    PureLiterals { one_signed, satisfy_all_clauses: !is_removed.contains(&false) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{contest, formula_of, literals};

    #[test]
    fn only_auxiliary_variables_are_eliminated_and_each_removal_may_free_another() {
        // A calendar of one day has the position variables 1 to 9, so 10 and above are auxiliary.
        let position_vars = PositionVariables::of(&contest(1, &[]));
        let eliminated = |clauses: &[&[i64]]| {
            let formula = formula_of(clauses.iter().map(|clause| literals(clause)));
            let found = eliminate(&formula, &position_vars);
            let numbers: Vec<_> = found.one_signed.iter().map(|var| var.index() + 1).collect();
            (numbers, found.satisfy_all_clauses)
        };
        assert_eq!(eliminated(&[&[-10, 11], &[-11, 12, 1], &[-12, 2]]), (vec![10], true));
        assert_eq!(eliminated(&[&[10, 11], &[1, 2]]), (vec![10, 11], false));
        assert_eq!(eliminated(&[&[10, 1], &[-10, 2]]), (vec![], false));
    }
}
