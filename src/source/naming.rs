//! Finds comments that seem to give a variable a name, in a form that windgod cannot read.
//!
//! A constraints file with no comment such as `c var 17 at(3,6)` is read in windgod's numbering. If
//! its author numbered the variables in another way, the verdict could be wrong. Such an author
//! usually lists the variables' names in comments, but each tool has its own format for that. So
//! this module does not look for particular formats. It applies one rule: a comment that contains
//! the number of a variable seems to name that variable, unless the number is a quantity, as in
//! `day 2`, or is inside an ordinary sentence.

use itertools::Itertools;

/// A number after one of these words is a quantity, as in `day 2` or `random seed: 4`.
const WORDS_BEFORE_A_QUANTITY: [&str; 8] =
    ["day", "days", "village", "villages", "position", "clause", "exercise", "seed"];
/// A number before one of these words is a quantity, as in `10 moves`.
const WORDS_AFTER_A_QUANTITY: [&str; 5] = ["days", "moves", "villages", "clauses", "variables"];
/// Next to one of these words, a number is a variable even inside a sentence.
const DEFINING_WORDS: [&str; 9] =
    ["var", "variable", "lit", "literal", "let", "means", "denotes", "represents", "stands"];
/// Next to one of these characters, a number is a variable even inside a sentence.
const DEFINING_SYMBOLS: [char; 6] = ['=', '<', '>', '→', '↔', '|'];

#[derive(Debug, PartialEq)]
enum Token {
    /// A word, in lower case.
    Word(String),
    /// A word with an index, such as `x[3]`, `pos(2,5)` or `x_3`.
    IndexedName,
    /// A number that could be a variable: `17`, `-17` or `x17`.
    Number(usize),
    /// A sequence of punctuation characters.
    Symbol(String),
}

/// Returns the number of the variable that `comment` seems to name, if there is one. `is_used` says
/// whether a clause of the file has the variable with a given number.
pub fn seemingly_named(comment: &str, is_used: impl Fn(usize) -> bool) -> Option<usize> {
    let tokens = tokens(comment);
    if is_a_list_of_literals(&tokens) {
        return None;
    }
    let mut candidates = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Token::Number(number) = *token
            && !is_a_quantity(&tokens, index)
        {
            candidates.push((index, number));
        }
    }
    if tokens.contains(&Token::IndexedName) {
        return candidates.first().map(|&(_, number)| number);
    }
    let words = tokens.iter().filter(|token| matches!(token, Token::Word(_))).collect_vec();
    // A comment counts as a sentence if it has more words than it has numbers that could be
    // variables. The exception is a row of a table, such as `day 2 village 5 17`, in which every
    // word labels a quantity.
    let has_only_labels = words.iter().all(|word| is_one_of(Some(word), &WORDS_BEFORE_A_QUANTITY));
    let is_a_sentence = words.len() > candidates.len() && !has_only_labels;
    let is_named = |&(index, number): &(usize, usize)| {
        is_used(number) && (!is_a_sentence || is_being_defined(&tokens, index))
    };
    candidates.into_iter().find(is_named).map(|(_, number)| number)
}

/// Returns whether the tokens are a list of numbers whose last number is 0, perhaps after some
/// words. A clause that was commented out has this form. A list of variables for a model counter,
/// such as `ind 1 2 0`, has this form too.
fn is_a_list_of_literals(tokens: &[Token]) -> bool {
    let mut rest = tokens.iter().skip_while(|token| matches!(token, Token::Word(_)));
    tokens.last() == Some(&Token::Number(0)) && rest.all(|token| matches!(token, Token::Number(_)))
}

fn is_a_quantity(tokens: &[Token], index: usize) -> bool {
    let colon = Token::Symbol(":".into());
    let before = tokens[..index].iter().rfind(|token| **token != colon);
    is_one_of(before, &WORDS_BEFORE_A_QUANTITY)
        || is_one_of(tokens.get(index + 1), &WORDS_AFTER_A_QUANTITY)
}

/// Returns whether the number at `index` is placed like the variable in a definition. That is the
/// case if it is at the start of the comment, at the end after punctuation, or next to one of the
/// [`DEFINING_WORDS`] or [`DEFINING_SYMBOLS`].
fn is_being_defined(tokens: &[Token], index: usize) -> bool {
    let is_symbol = |token: &Token| matches!(token, Token::Symbol(_));
    let defines = |token: Option<&Token>| match token {
        Some(Token::Symbol(symbol)) => symbol.contains(DEFINING_SYMBOLS),
        other => is_one_of(other, &DEFINING_WORDS),
    };
    let (before, after) = (&tokens[..index], &tokens[index + 1..]);
    let is_first = before.iter().all(is_symbol);
    let follows_punctuation = matches!(before.last(), Some(Token::Symbol(symbol)) if symbol != ",");
    let is_last = after.iter().all(is_symbol);
    is_first || (is_last && follows_punctuation) || defines(before.last()) || defines(after.first())
}

fn is_one_of(token: Option<&Token>, words: &[&str]) -> bool {
    matches!(token, Some(Token::Word(word)) if words.contains(&word.as_str()))
}

/// Splits a comment into tokens. Versions, dates and times, such as `0.9.6`, are left out.
fn tokens(comment: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    // Remove the space after each comma, so that a name such as `pos(2, 5)` is one token.
    let comment = comment.replace(", ", ",");
    let mut rest = comment.trim_start();
    while !rest.is_empty() {
        let unsigned = rest.strip_prefix('-').unwrap_or(rest);
        let (token, after) = if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            number(unsigned)
        } else if rest.starts_with(char::is_alphanumeric) {
            word(rest)
        } else {
            let (symbol, after) = split_while(rest, |c| !c.is_alphanumeric() && !c.is_whitespace());
            (Some(Token::Symbol(symbol.into())), after)
        };
        tokens.extend(token);
        rest = after.trim_start();
    }
    tokens
}

/// Reads the number at the start of `text`. Returns its token, and the rest of the text. There is
/// no token for a version, a date or a time.
fn number(text: &str) -> (Option<Token>, &str) {
    const SEPARATORS: [char; 3] = ['.', '-', ':'];
    let (run, _) = split_while(text, |c| c.is_ascii_digit() || SEPARATORS.contains(&c));
    let digits = run.trim_end_matches(SEPARATORS);
    (digits.parse().ok().map(Token::Number), &text[digits.len()..])
}

/// Reads the word at the start of `text`, with its index if it has one. Returns its token, and the
/// rest of the text.
fn word(text: &str) -> (Option<Token>, &str) {
    let (word, after) = split_while(text, char::is_alphanumeric);
    let in_an_index = |c: char| c.is_ascii_digit() || "_,()[]{}".contains(c);
    let (index, after_the_index) = split_while(after, in_an_index);
    if index.starts_with(['_', '(', '[', '{']) && index.contains(|c: char| c.is_ascii_digit()) {
        return (Some(Token::IndexedName), after_the_index);
    }
    let (letters, digits) = split_while(word, char::is_alphabetic);
    let token = match (letters.chars().exactly_one(), digits.parse()) {
        (Ok(_), Ok(number)) => Token::Number(number),
        _ => Token::Word(word.to_lowercase()),
    };
    (Some(token), after)
}

/// Splits `text` after its longest prefix of characters that satisfy `belongs`.
fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_in_either_order_and_with_any_punctuation() {
        let names = ["north", "x[3]", "pos(2, 5)", "x_{2,5}", "p25", "day 2 village 5", "(2,5)"];
        let separators = [" ", "\t", ": ", "=", " = ", " -> ", " <-> ", " - ", " | ", "; ", " ↔ "];
        for (name, separator) in itertools::iproduct!(names, separators) {
            let number_first = format!("17{separator}{name}");
            assert_eq!(seemingly_named(&number_first, |it| it == 17), Some(17), "{number_first}");
            let name_first = format!("{name}{separator}17");
            assert_eq!(seemingly_named(&name_first, |it| it == 17), Some(17), "{name_first}");
        }
    }

    #[test]
    fn a_sentence_that_defines_a_variable_is_found() {
        for comment in [
            "variable 17 is true if the cloud is at 5 on day 2",
            "17 is true if the cloud is north",
            "here 17 means that the cloud is north",
            "the cloud is in the north: 17",
            "the names are 17=north, 18=south and so on",
            "we write pos[2,5] as 17 in this file",
            "x17: the cloud is north",
            "#17 the cloud is north",
            "-17 north",
            r#"{"17": "north"}"#,
            "17 2 5",
        ] {
            assert_eq!(seemingly_named(comment, |it| it == 17), Some(17), "{comment}");
        }
    }

    #[test]
    fn ordinary_comments_name_nothing_even_if_every_variable_is_used() {
        for comment in [
            "",
            "-------- the moves --------",
            "The cloud must leave 6 on day 2.",
            "at most 10 moves",
            "10 moves at most",
            "day 2",
            "days 2 to 5",
            "Constraint 1: the cloud is never at 5, 6 or 7",
            "made by make_file.py with python3 on 2026-12-31 at 12:30",
            "made by format(3) and sat(2)",
            "generator: CNFgen (0.9.6)",
            "copyright: (C) 2012-2026 A. Author <author@example1.org>",
            "random seed: 4",
            "command line: cnfgen -S 4 randkcnf 2 3 2",
            "rules: --grid 4x4 --cloud 2x2 --max-step 2 --max-dry 6 --start 6",
            "calendar: days 7, festivals 3",
            "-14 19 0",
            "ind 1 2 3 0",
            "第2天不在6",
        ] {
            assert_eq!(seemingly_named(comment, |_| true), None, "{comment}");
        }
    }

    #[test]
    fn a_number_that_no_clause_uses_is_not_a_variable() {
        assert_eq!(seemingly_named("homework 3", |it| it == 17), None);
    }
}
