//! Puts literals and clauses into English, in terms of days and villages.

use std::collections::BTreeMap;
use std::fmt::Display;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::cnf::Lit;
use crate::encoding::{Notes, Span};
use crate::problem::{Day, Position};

pub struct Sentences<'a> {
    pub span: &'a Span<'a>,
    /// The notes that give the meaning of each auxiliary variable.
    pub notes: &'a Notes,
}

impl Sentences<'_> {
    /// Returns a clause as a sentence of the form "if A and B, C or D". The negative literals
    /// become the conditions, and the positive literals become the conclusions. If there is no
    /// positive literal, the last negative literal is the conclusion.
    pub fn clause(&self, clause: &[Lit]) -> String {
        let (mut conclusions, mut negated_conditions): (Vec<Lit>, Vec<Lit>) =
            clause.iter().sorted().partition(|lit| lit.is_positive());
        if conclusions.is_empty() {
            let Some(last) = negated_conditions.pop() else {
                return "there is no legal plan".into();
            };
            conclusions.push(last);
        }
        let conditions = negated_conditions.iter().map(|&lit| !lit).collect_vec();
        if conditions.is_empty() {
            return self.any("the cloud is", &conclusions);
        }
        let cloud_is_the_subject = conditions.iter().all(|lit| self.is_position_var(lit));
        let subject = if cloud_is_the_subject { "it is" } else { "the cloud is" };
        format!("if {}, {}", self.all(&conditions), self.any(subject, &conclusions))
    }

    /// Returns a sentence that says that all the literals hold, such as "the cloud is at 3 on day 4
    /// and not at 9 on day 6".
    pub fn all(&self, literals: &[Lit]) -> String {
        let (position_vars, auxiliaries): (Vec<Lit>, Vec<Lit>) =
            literals.iter().partition(|lit| self.is_position_var(lit));
        // Positive literals come first, because in "not at 3 and at 9" the "not" would seem to
        // apply to both.
        let positive_first = position_vars.iter().sorted_by_key(|lit| !lit.is_positive());
        let position_vars = positive_first.map(|&lit| self.literal(lit)).collect_vec();
        let cloud = (!position_vars.is_empty())
            .then(|| format!("the cloud is {}", listed(&position_vars, "and")));
        cloud.into_iter().chain(auxiliaries.iter().map(|&lit| self.literal(lit))).join(" and ")
    }

    /// Returns the words for one literal. For a position variable they have no subject, as in "not
    /// at 3 on day 4".
    pub fn literal(&self, lit: Lit) -> String {
        let meaning =
            self.notes.variables.get(&lit.var()).map_or("", |auxiliary| &auxiliary.meaning);
        match (self.span.day_and_position(lit.var()), lit.is_positive()) {
            (Some((day, position)), true) => format!("at {position} on day {day}"),
            (Some((day, position)), false) => format!("not at {position} on day {day}"),
            (None, true) => format!("“{meaning}” is true"),
            (None, false) => format!("“{meaning}” is false"),
        }
    }

    /// Returns a sentence that says that at least one of the literals holds. `subject` is put
    /// before the positions, and is either "the cloud is" or "it is".
    fn any(&self, subject: &str, literals: &[Lit]) -> String {
        let (position_vars, auxiliaries): (Vec<Lit>, Vec<Lit>) =
            literals.iter().partition(|lit| self.is_position_var(lit));
        let mut parts = Vec::new();
        match position_vars[..] {
            [] => {}
            [only] => parts.push(format!("{subject} {}", self.literal(only))),
            _ => parts.push(format!("{subject} {}", self.by_days(&position_vars).join(", or "))),
        }
        parts.extend(auxiliaries.iter().map(|&lit| self.literal(lit)));
        parts.join(", or ")
    }

    /// Returns phrases for positive literals of position variables. Days that have the same
    /// positions share one phrase, as in "at 1 or 2 on day 4, 5 or 6".
    fn by_days(&self, position_vars: &[Lit]) -> Vec<String> {
        let mut positions_on = BTreeMap::<Day, Vec<Position>>::new();
        for (day, position) in
            position_vars.iter().filter_map(|lit| self.span.day_and_position(lit.var()))
        {
            positions_on.entry(day).or_default().push(position);
        }
        let mut days_with = IndexMap::<Vec<Position>, Vec<Day>>::new();
        for (day, positions) in positions_on {
            days_with.entry(positions).or_default().push(day);
        }
        let phrase = |(positions, days): (&Vec<Position>, &Vec<Day>)| {
            format!("at {} on day {}", listed(positions, "or"), listed(days, "or"))
        };
        days_with.iter().map(phrase).collect()
    }

    fn is_position_var(&self, lit: &Lit) -> bool {
        self.span.day_and_position(lit.var()).is_some()
    }
}

/// Joins the items with commas, and with `word` before the last item, as in "1, 2 or 3".
fn listed(items: &[impl Display], word: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {word} {last}", first.iter().join(", "))
        }
        _ => items.iter().join(""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::{Meaning, Sink, Var};
    use crate::encoding::Variable;
    use crate::testing::{contest, literals};

    #[test]
    fn each_shape_of_clause_has_its_sentence() {
        let calendar = contest(7, &[]);
        let mut notes = Notes::default();
        let meaning = Meaning {
            variable: Variable::User("dry".into()),
            text: format_args!("village 1 is dry on day 1"),
        };
        let Ok(()) = notes.auxiliary(Var::from_index(63), meaning);
        let sentences = Sentences { span: &Span::whole(&calendar), notes: &notes };
        for (clause, sentence) in [
            (&[][..], "there is no legal plan"),
            (&[-30], "the cloud is not at 3 on day 4"),
            (&[-52, -30], "if the cloud is at 3 on day 4, it is not at 9 on day 6"),
            (&[1, 2, 10, 11, 21], "the cloud is at 1 or 2 on day 1 or 2, or at 3 on day 3"),
            (
                &[-1, -10, 19, 20, 21],
                "if the cloud is at 1 on day 1 and at 1 on day 2, it is at 1, 2 or 3 on day 3",
            ),
            (&[-64, 10], "if “village 1 is dry on day 1” is true, the cloud is at 1 on day 2"),
            (&[-64, -1], "if the cloud is at 1 on day 1, “village 1 is dry on day 1” is false"),
        ] {
            assert_eq!(sentences.clause(&literals(clause)), sentence);
        }
    }
}
