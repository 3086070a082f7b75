//! Distinguishes the lines of a variable map from the other comments of a DIMACS file.
//!
//! A line of a map has the form `[var | varname] LITERALS [: | =] NAME [TEXT]`, where square
//! brackets mark optional parts. This form covers the comments of windgod, of the solver z3, and of
//! the tools limboole and CNFgen, which produce DIMACS files. The line for a position variable may
//! have a TEXT only if the line starts with the keyword `var` or `varname`.

use itertools::Itertools;

#[derive(Debug, PartialEq, Eq)]
pub enum Comment<'a> {
    /// `LITERALS at(DAY,VILLAGE)` names a position variable. The fields look like numbers, but they
    /// have not been parsed, and may be out of range.
    Position {
        literals: &'a str,
        day: &'a str,
        village: &'a str,
    },
    /// `VARIABLE NAME [TEXT]` names an auxiliary variable.
    Auxiliary {
        variable: &'a str,
        name: &'a str,
        text: &'a str,
    },
    /// The comment seems to be meant to name a position variable, but does not have the right form.
    NearMiss,
    /// `VARIABLE OPERATOR`, such as `2 =>`. z3 writes this if a variable stands for an expression
    /// that it has not converted to clauses.
    Term {
        variable: &'a str,
        operator: &'a str,
    },
    Other,
}

/// Returns whether a comment says how the file was made, in a form that windgod or CNFgen writes.
/// Such comments can have file names and numbers of any form, but they never name a variable.
pub fn is_about_the_file(comment: &str) -> bool {
    const LABELS: [&str; 5] = ["rules:", "calendar:", "command:", "command line:", "description:"];
    LABELS.iter().any(|label| comment.starts_with(label))
}

/// Returns the kind of a comment. `comment` is the text after the leading `c`.
pub fn classify(comment: &str) -> Comment<'_> {
    let comment = comment.trim();
    if is_about_the_file(comment) {
        return Comment::Other;
    }
    let after_keyword = ["varname", "var"].iter().find_map(|word| comment.strip_prefix(word));
    let (literals, named) = split_literals(after_keyword.unwrap_or(comment));
    let has_literals = literals.contains(|c: char| c.is_ascii_digit());

    if let Some((day, village, text)) = split_position(named).filter(|_| has_literals) {
        // A comment such as `1 at(1,6) is the start` has text after the name, but does not start
        // with `var` or `varname`. It probably describes a clause, and does not name a variable.
        if after_keyword.is_some() || text.trim().is_empty() {
            return Comment::Position { literals, day, village };
        }
    }

    // The TEXT for an auxiliary variable may mention a position variable, as in
    // `40 rain(2,1) true if at(2,1)`. Such a comment is not a near miss.
    let (name, text) = split_name(named);
    let is_another_indexed_name = has_literals && name.contains('(') && !has_an_at_name(name, true);
    let is_at_and_a_space = has_literals && name.eq_ignore_ascii_case("at") && !is_prose(text);
    if is_at_and_a_space || !is_another_indexed_name && has_an_at_name(comment, has_literals) {
        return Comment::NearMiss;
    }
    if has_literals && after_keyword.is_none() && text.is_empty() && is_an_operator(name) {
        return Comment::Term { variable: literals.trim(), operator: name };
    }

    // Without a keyword, comments such as `7 days` and `2. moves` are ordinary text. So a word then
    // counts as a name only if it starts with a letter and has an opening bracket, a `_` or a `!`.
    let looks_like_a_name =
        name.starts_with(char::is_alphabetic) && name.contains(['(', '[', '{', '_', '!']);
    if has_literals && (looks_like_a_name || after_keyword.is_some() && !name.is_empty()) {
        return Comment::Auxiliary { variable: literals.trim(), name, text: text.trim() };
    }
    Comment::Other
}

/// Splits the text into a name and the rest. A name is one word, but it may have spaces between its
/// parentheses.
fn split_name(named: &str) -> (&str, &str) {
    let word = named.split_whitespace().next().unwrap_or_default();
    let closing = named.find(')').filter(|_| word.contains('(')).map_or(0, |index| index + 1);
    named.split_at(word.len().max(closing))
}

/// Splits the text into the numbers at its start and the rest. A `:` or `=` between these two parts
/// is dropped.
fn split_literals(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_whitespace() && !is_numeric(c)).unwrap_or(text.len());
    let (literals, rest) = text.split_at(end);
    // In `2 =` and `2 =>`, the `=` belongs to the name of a z3 operator, so it must be kept.
    let name = rest.strip_prefix([':', '=']).filter(|name| !matches!(*name, "" | ">"));
    (literals, name.unwrap_or(rest).trim_start())
}

/// Splits `at(DAY,VILLAGE) TEXT` into the day, the village and the text.
fn split_position(named: &str) -> Option<(&str, &str, &str)> {
    let (inside, text) = named.strip_prefix("at(")?.split_once(')')?;
    let (day, village) = inside.split(',').map(str::trim).collect_tuple()?;
    let is_number = |word: &str| !word.is_empty() && word.chars().all(is_numeric);
    (is_number(day) && is_number(village)).then_some((day, village, text))
}

/// Returns whether `text` has the word `at` followed by a day and a village, in upper or lower case
/// and with any punctuation. Examples are `at(3,6)`, `At[3][6]` and `cloud_at_3_6`. Inside
/// brackets, one digit is enough, so `at(3)` counts too. Brackets without a digit, as in `at(d,p)`,
/// count only if `has_literals` says that the comment starts with a number.
fn has_an_at_name(text: &str, has_literals: bool) -> bool {
    let text = text.to_lowercase();
    text.match_indices("at").any(|(index, _)| {
        let (before, after) = (&text[..index], &text[index + "at".len()..]);
        if before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic) {
            return false;
        }
        if let Some(inside) = after.strip_prefix(['(', '[', '{']) {
            let inside = inside.split([')', ']', '}']).next().unwrap_or_default();
            return has_literals || inside.contains(|c: char| c.is_ascii_digit());
        }
        let rest_of_the_word = after.split(char::is_whitespace).next().unwrap_or_default();
        let runs = rest_of_the_word.split(|c: char| !c.is_ascii_digit());
        let numbers = runs.filter(|digits| !digits.is_empty()).count();
        // z3 gives its auxiliary variables names such as `at-most-1!3`. Such a name has two
        // numbers, but they are not a day and a village.
        let is_a_bound = rest_of_the_word.contains("most") || rest_of_the_word.contains("least");
        numbers == 2 && !is_a_bound
    })
}

/// Returns whether `text` starts with a letter, as the text after `at` does in
/// `3 at most one position`.
fn is_prose(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic)
}

/// Returns whether `name` is z3's name for a logical, arithmetic or bit-vector operator.
fn is_an_operator(name: &str) -> bool {
    const WORDS: [&str; 16] = [
        "and", "or", "not", "xor", "if", "ite", "iff", "distinct", "at-most", "at-least", "pbeq",
        "pble", "pbge", "true", "false", "select",
    ];
    let is_a_comparison = !name.is_empty() && name.chars().all(|c| "<=>".contains(c));
    is_a_comparison || WORDS.contains(&name) || name.starts_with("bvu") || name.starts_with("bvs")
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
    fn a_comment_that_is_nearly_a_map_line_is_noticed() {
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
            "17 at[3,6]",
            "AT[3][6] <-> 17",
            "17 at_3_6",
            "17 at_day3_pos6",
            "var 17 at3.6",
            "17 at{3, 6}",
            "17 at (3,6)",
            "var 17 at 3 6",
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
            ("40 at-most-1!3", "at-most-1!3", ""),
            ("40 x[3]", "x[3]", ""),
            ("var 40 and", "and", ""),
        ] {
            assert_eq!(classify(comment), Comment::Auxiliary { variable: "40", name, text });
        }
    }

    #[test]
    fn a_term_of_z3_is_noticed() {
        for operator in ["=>", "=", "<=", "at-most", "and", "pbeq", "bvult"] {
            let comment = format!("2 {operator}");
            assert_eq!(classify(&comment), Comment::Term { variable: "2", operator });
        }
    }

    #[test]
    fn ordinary_text_is_not_a_map_line() {
        for comment in [
            "",
            "------",
            "7 days, at most one position each",
            "variable (d-1)*9 + rank + 1 is at(d,p): on day d the cloud's top-left village is p;",
            "made by format(3) and sat(2)",
            "3 at most one position",
            "Generated at: 2026-12-31 12:30",
            "created_at=2026-12-31",
            "command: windgod encode week.in --constraints stay_at_2_5.cnf",
            "the cloud is at 5, 6 or 7",
        ] {
            assert_eq!(classify(comment), Comment::Other, "{comment}");
        }
    }
}
