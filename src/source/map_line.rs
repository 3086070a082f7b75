//! Tells a line of a variable map from the other comments.
//!
//! A line is `[var | varname] LITERALS [: | =] NAME [TEXT]`, which covers what windgod, z3,
//! limboole and CNFgen write. Without a keyword, a position variable's line has no TEXT.

use itertools::Itertools;

#[derive(Debug, PartialEq, Eq)]
pub enum Comment<'a> {
    /// `LITERALS at(DAY,VILLAGE)`. The words are numbers, but may be out of range.
    Position {
        literals: &'a str,
        day: &'a str,
        village: &'a str,
    },
    /// `VARIABLE NAME [TEXT]`
    Auxiliary {
        variable: &'a str,
        name: &'a str,
        text: &'a str,
    },
    /// It seems to be meant as the line of a position variable, but is none.
    NearMiss,
    Other,
}

/// Takes a comment without its `c`.
pub fn classify(comment: &str) -> Comment<'_> {
    let comment = comment.trim();
    let after_keyword = ["varname", "var"].iter().find_map(|word| comment.strip_prefix(word));
    let (literals, named) = split_literals(after_keyword.unwrap_or(comment));
    let has_literals = literals.contains(|c: char| c.is_ascii_digit());

    if let Some((day, village, text)) = split_place(named).filter(|_| has_literals) {
        // Without a keyword, `1 at(1,6) is the start` is more likely a clause in words.
        if after_keyword.is_some() || text.trim().is_empty() {
            return Comment::Position { literals, day, village };
        }
    }

    // An auxiliary variable's line may mention position variables in its text.
    let (name, text) = split_name(named);
    let is_called = has_literals && name.contains('(') && after_each_at(name).next().is_none();
    // `at(d,p)` is prose, unless it stands where a name should.
    let has_a_number = |inside: &str| inside.contains(|c: char| c.is_ascii_digit());
    if !is_called && after_each_at(comment).any(|inside| has_literals || has_a_number(inside)) {
        return Comment::NearMiss;
    }

    // Without a keyword, `7 days` and `2. moves` are prose.
    let looks_like_a_name = name.starts_with(char::is_alphabetic) && name.contains(['(', '_', '!']);
    if has_literals && (looks_like_a_name || after_keyword.is_some() && !name.is_empty()) {
        return Comment::Auxiliary { variable: literals.trim(), name, text: text.trim() };
    }
    Comment::Other
}

/// A name is one word, except for spaces between its brackets.
fn split_name(named: &str) -> (&str, &str) {
    let word = named.split_whitespace().next().unwrap_or_default();
    let closing = named.find(')').filter(|_| word.contains('(')).map_or(0, |index| index + 1);
    named.split_at(word.len().max(closing))
}

/// The numbers at the start, and what follows them and any `:` or `=`.
fn split_literals(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_whitespace() && !is_numeric(c)).unwrap_or(text.len());
    let (literals, rest) = text.split_at(end);
    (literals, rest.strip_prefix([':', '=']).unwrap_or(rest).trim_start())
}

/// The day, the village and the text of `at(DAY,VILLAGE) TEXT`.
fn split_place(named: &str) -> Option<(&str, &str, &str)> {
    let (inside, text) = named.strip_prefix("at(")?.split_once(')')?;
    let (day, village) = inside.split(',').map(str::trim).collect_tuple()?;
    let is_number = |word: &str| !word.is_empty() && word.chars().all(is_numeric);
    (is_number(day) && is_number(village)).then_some((day, village, text))
}

/// What is inside each `at(…)` that does not just end a longer word, as in `format(`.
fn after_each_at(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('(').filter_map(|(index, _)| {
        let (before, after) = (&text[..index], &text[index + 1..]);
        let word = before.rsplit(|c: char| !c.is_alphabetic()).next()?;
        word.eq_ignore_ascii_case("at").then(|| after.split(')').next().unwrap_or(after))
    })
}

fn is_numeric(c: char) -> bool {
    c.is_ascii_digit() || c == '-' || c == '+'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_line_is_read() {
        for comment in [
            "var 17 at(3,6)",
            "17 at(3,6)",
            "varname 17 at(3,6)",
            "var 17: at(3,6)",
            "var 17 = at(3, 6) the centre",
            "17=at(3,6)",
            "var 17 at(3,6) unlike at(3,7)",
        ] {
            let Comment::Position { literals, day, village } = classify(comment) else {
                panic!("{comment}");
            };
            assert_eq!([literals.trim(), day, village], ["17", "3", "6"], "{comment}");
        }
    }

    #[test]
    fn a_line_that_is_nearly_one_is_noticed() {
        for comment in [
            "at(3,6) = 17",
            "17 -> at(3,6)",
            "var 17 is at(3,6)",
            "var x17 at(3,6)",
            "var at(3,6)",
            "variable 17 at(3,6)",
            "var 17 at(3;6)",
            "var 17 at(3,6",
            "var 17 at(d,p)",
            "var 17 At(3,6)",
            "17 |at(3, 6)|",
            "17 cloud_at(3,6)",
            "3 at(1,2) or at(1,3)",
            "1 at(1,6) is the start, clause 1",
        ] {
            assert_eq!(classify(comment), Comment::NearMiss, "{comment}");
        }
    }

    #[test]
    fn an_auxiliary_has_a_name_and_maybe_a_meaning() {
        for (comment, name, text) in [
            ("var 40 rain(2,1) true if at(2,1) is", "rain(2,1)", "true if at(2,1) is"),
            ("varname 40 rain(2, 1)", "rain(2, 1)", ""),
            ("var 40: spare", "spare", ""),
            ("40 k!0", "k!0", ""),
        ] {
            assert_eq!(classify(comment), Comment::Auxiliary { variable: "40", name, text });
        }
    }

    #[test]
    fn prose_is_passed_over() {
        for comment in [
            "",
            "------",
            "7 days, at most one position each",
            "variable (d-1)*9 + rank + 1 is at(d,p): on day d the cloud's top-left village is p;",
            "made by format(3) and sat(2)",
        ] {
            assert_eq!(classify(comment), Comment::Other, "{comment}");
        }
    }
}
