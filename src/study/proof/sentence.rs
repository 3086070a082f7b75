//! Literals and clauses in days and villages.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use itertools::Itertools;

use crate::cnf::{Lit, Var};
use crate::encoding::Span;

pub struct Speaker<'a> {
    pub span: &'a Span<'a>,
    /// Of the helpers.
    pub meanings: &'a HashMap<Var, String>,
}

impl Speaker<'_> {
    /// The negative literals are the conditions, but for the last where there is no other to conclude.
    pub fn clause(&self, clause: &[Lit]) -> String {
        let (mut then, mut unless): (Vec<Lit>, Vec<Lit>) =
            clause.iter().sorted().partition(|lit| lit.is_positive());
        if then.is_empty() {
            then.extend(unless.pop());
        }
        let given = unless.iter().map(|&lit| !lit).collect_vec();
        match (given.first(), given.last()) {
            _ if then.is_empty() => "there is no legal plan".into(),
            (None, _) | (_, None) => self.any("the cloud is", &then),
            (Some(first), Some(last)) => {
                let just_named =
                    [first, last].iter().all(|lit| self.span.day_and_position(lit.var()).is_some());
                let subject = if just_named { "it is" } else { "the cloud is" };
                format!("if {}, {}", self.all(&given), self.any(subject, &then))
            }
        }
    }

    /// "The cloud is at 3 on day 4 and not at 9 on day 6".
    pub fn all(&self, literals: &[Lit]) -> String {
        let (places, helpers): (Vec<Lit>, Vec<Lit>) =
            literals.iter().partition(|lit| self.is_place(lit));
        let places = places.iter().map(|&lit| self.literal(lit)).collect_vec();
        let cloud =
            (!places.is_empty()).then(|| format!("the cloud is {}", listed(&places, "and")));
        cloud.into_iter().chain(helpers.iter().map(|&lit| self.literal(lit))).join(" and ")
    }

    /// A position's literal has no subject: "not at 3 on day 4".
    pub fn literal(&self, lit: Lit) -> String {
        let meaning = self.meanings.get(&lit.var()).map_or("", String::as_str);
        match (self.span.day_and_position(lit.var()), lit.is_positive()) {
            (Some((day, position)), true) => format!("at {position} on day {day}"),
            (Some((day, position)), false) => format!("not at {position} on day {day}"),
            (None, true) => format!("“{meaning}” holds"),
            (None, false) => format!("“{meaning}” is false"),
        }
    }

    /// Days with the same positions go together: "at 1 or 2 on day 4, 5 or 6".
    fn any(&self, subject: &str, literals: &[Lit]) -> String {
        let (places, helpers): (Vec<Lit>, Vec<Lit>) =
            literals.iter().partition(|lit| self.is_place(lit));
        let places = match places[..] {
            [only] => vec![self.literal(only)],
            _ => {
                let places = places.iter().filter_map(|lit| self.span.day_and_position(lit.var()));
                let mut days_with = BTreeMap::<_, Vec<_>>::new();
                for (day, places) in &places.chunk_by(|place| place.0) {
                    days_with
                        .entry(places.map(|place| place.1).collect_vec())
                        .or_default()
                        .push(day);
                }
                let groups = days_with.iter().sorted_by_key(|(_, days)| days[0]);
                groups
                    .map(|(at, days)| {
                        format!("at {} on day {}", listed(at, "or"), listed(days, "or"))
                    })
                    .collect()
            }
        };
        let cloud = (!places.is_empty()).then(|| format!("{subject} {}", places.join(", or ")));
        cloud.into_iter().chain(helpers.iter().map(|&lit| self.literal(lit))).join(", or ")
    }

    fn is_place(&self, lit: &Lit) -> bool {
        self.span.day_and_position(lit.var()).is_some()
    }
}

/// "1, 2 or 3".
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
    use crate::testing::{contest, literals};

    #[test]
    fn each_shape_of_clause_has_its_sentence() {
        let calendar = contest(7, &[]);
        let meanings = HashMap::from([(Var::from_index(63), "village 1 is dry on day 1".into())]);
        let speaker = Speaker { span: &Span::whole(&calendar), meanings: &meanings };
        for (clause, sentence) in [
            (&[][..], "there is no legal plan"),
            (&[-30], "the cloud is not at 3 on day 4"),
            (&[-52, -30], "if the cloud is at 3 on day 4, it is not at 9 on day 6"),
            (&[1, 2, 10, 11, 21], "the cloud is at 1 or 2 on day 1 or 2, or at 3 on day 3"),
            (
                &[-1, -10, 19, 20, 21],
                "if the cloud is at 1 on day 1 and at 1 on day 2, it is at 1, 2 or 3 on day 3",
            ),
            (&[-64, 10], "if “village 1 is dry on day 1” holds, the cloud is at 1 on day 2"),
            (&[-64, -1], "if the cloud is at 1 on day 1, “village 1 is dry on day 1” is false"),
        ] {
            assert_eq!(speaker.clause(&literals(clause)), sentence);
        }
    }
}
