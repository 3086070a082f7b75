//! Finds comments that seem to give a variable a name, in a form that windgod cannot read.
//!
//! A constraints file with no comment such as `c var 17 at(3,6)` is read in windgod's numbering. If
//! its author numbered the variables in another way, the verdict could be wrong. Such an author
//! usually lists the variables' names in comments, but each tool has its own format for that. So
//! this module does not look for particular formats. It applies one rule: a comment that contains
//! the number of a variable seems to name that variable. The rule has three exceptions:
//!
//! - The number is a quantity, as in `day 2`.
//! - The comment is a list of literals, such as `-14 19 0`.
//! - The number is inside an ordinary sentence, as in `The cloud must leave 6 on day 2`. This
//!   exception does not apply if the sentence seems to define the number, as
//!   `here 17 means that the cloud is north` does.
//!
//! A comment also seems to give a name if it defines something that looks like a variable, as
//! `x[d,p] = 16*d + p` does.

use itertools::Itertools;

/// A number after one of these words is a quantity, as in `day 2` or `random seed: 4`.
const WORDS_BEFORE_A_QUANTITY: [&str; 8] =
    ["day", "days", "village", "villages", "position", "clause", "exercise", "seed"];
/// A number before one of these words is a quantity, as in `10 moves`.
const WORDS_AFTER_A_QUANTITY: [&str; 5] = ["days", "moves", "villages", "clauses", "variables"];
/// A comment that has one of these words is about variables, so it is not an ordinary sentence.
const WORDS_FOR_VARIABLES: [&str; 12] = [
    "var",
    "vars",
    "variable",
    "variables",
    "lit",
    "literal",
    "literals",
    "atom",
    "id",
    "map",
    "maps",
    "mapping",
];
/// Next to one of these words, a number is a variable even inside a sentence.
const DEFINING_WORDS: [&str; 6] = ["let", "use", "means", "denotes", "represents", "stands"];
/// Next to one of these characters, a number is a variable even inside a sentence.
const DEFINING_SYMBOLS: [char; 6] = ['=', '<', '>', '→', '↔', '|'];
/// A comment with fewer words than this is not a sentence.
const FEWEST_WORDS_IN_A_SENTENCE: usize = 3;

#[derive(Debug, PartialEq)]
enum Token {
    /// A word, in lower case. It may have punctuation inside, as `is_north` and `run.py` do.
    Word(String),
    /// A word with an index, such as `x[3]`, `pos(d,p)` or `x_3`.
    IndexedName,
    /// A number that could be a variable: `17`, `-17` or `x17`.
    Number(usize),
    /// A sequence of punctuation characters.
    Symbol(String),
}

/// Returns whether `comment` seems to give a name to a variable whose number it contains.
/// `is_a_variable` says whether the file has a variable with a given number.
pub fn names_a_number(comment: &str, is_a_variable: impl Fn(usize) -> bool) -> bool {
    let tokens = tokens(comment);
    if is_a_list_of_literals(&tokens) {
        return false;
    }
    let mut candidates = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Token::Number(number) = *token
            && !is_a_quantity(&tokens, index)
        {
            candidates.push((index, number));
        }
    }
    let is_a_sentence = is_an_ordinary_sentence(&tokens, candidates.len());
    candidates.into_iter().any(|(index, number)| {
        is_a_variable(number) && (!is_a_sentence || is_being_defined(&tokens, index))
    })
}

/// Returns whether `comment` defines a name without giving a variable's number, as the comments
/// `x[1]: north` and `variable = 16*day + village` do.
pub fn defines_a_name(comment: &str) -> bool {
    let tokens = tokens(comment);
    let defines_the_word = |(word, next): (&Token, &Token)| {
        is_one_of(Some(word), &WORDS_FOR_VARIABLES) && is_a_defining_symbol(next)
    };
    let mut indexed_names = tokens.iter().positions(|token| *token == Token::IndexedName);
    tokens.iter().tuple_windows().any(defines_the_word)
        || indexed_names.any(|index| is_being_defined(&tokens, index))
}

/// Returns whether `comment` has the word `at`.
pub fn has_the_word_at(comment: &str) -> bool {
    tokens(comment).iter().any(|token| is_one_of(Some(token), &["at"]))
}

/// Returns whether the tokens are an ordinary sentence: several words that are not about variables.
/// `candidates` is the number of tokens that could be variables, and the words must outnumber them.
fn is_an_ordinary_sentence(tokens: &[Token], candidates: usize) -> bool {
    let words = tokens.iter().filter(|token| matches!(token, Token::Word(_))).count();
    let is_about_variables = tokens
        .iter()
        .any(|token| *token == Token::IndexedName || is_one_of(Some(token), &WORDS_FOR_VARIABLES));
    words >= FEWEST_WORDS_IN_A_SENTENCE && words > candidates && !is_about_variables
}

/// Returns whether the tokens are a list of numbers whose last number is 0, perhaps after some
/// words. A clause that was commented out has this form. So does a comment such as `ind 1 2 0`,
/// which lists variables for a program that counts a formula's models.
fn is_a_list_of_literals(tokens: &[Token]) -> bool {
    let mut rest = tokens.iter().skip_while(|token| matches!(token, Token::Word(_)));
    tokens.last() == Some(&Token::Number(0)) && rest.all(|token| matches!(token, Token::Number(_)))
}

fn is_a_quantity(tokens: &[Token], index: usize) -> bool {
    let label = match &tokens[..index] {
        // In `days 2 to 5`, the word `days` labels both numbers.
        [.., label, Token::Number(_), Token::Word(word)] if word == "to" => Some(label),
        [.., label, Token::Symbol(symbol)] if symbol == ":" => Some(label),
        before => before.last(),
    };
    let next = tokens.get(index + 1);
    // `position 1 = north` defines the number 1. So that number is not a quantity, although it
    // follows the word `position`.
    let is_defined = next == Some(&Token::Symbol("=".into()));
    (is_one_of(label, &WORDS_BEFORE_A_QUANTITY) && !is_defined)
        || is_one_of(next, &WORDS_AFTER_A_QUANTITY)
}

/// Returns whether the token at `index` is placed like the variable in a definition. There are
/// three such places. The token may be at the start of the comment. It may be at the end of the
/// comment, if it follows the word `is`, a number, or punctuation other than `,` and `(`. Or it may
/// be next to one of the [`DEFINING_WORDS`] or [`DEFINING_SYMBOLS`].
fn is_being_defined(tokens: &[Token], index: usize) -> bool {
    let is_symbol = |token: &Token| matches!(token, Token::Symbol(_));
    let defines = |token: Option<&Token>| {
        token.is_some_and(is_a_defining_symbol) || is_one_of(token, &DEFINING_WORDS)
    };
    let (before, after) = (&tokens[..index], &tokens[index + 1..]);
    let is_first = before.iter().all(is_symbol);
    let is_last = after.iter().all(is_symbol);
    let follows_a_separator = match before.last() {
        // An ordinary sentence can end in `5, 6` or in `(6)`, so these two symbols do not count.
        Some(Token::Symbol(symbol)) => symbol != "," && symbol != "(",
        Some(Token::Number(_)) => true,
        word => is_one_of(word, &["is"]),
    };
    is_first || (is_last && follows_a_separator) || defines(before.last()) || defines(after.first())
}

fn is_a_defining_symbol(token: &Token) -> bool {
    matches!(token, Token::Symbol(symbol) if symbol.contains(DEFINING_SYMBOLS))
}

fn is_one_of(token: Option<&Token>, words: &[&str]) -> bool {
    matches!(token, Some(Token::Word(word)) if words.contains(&word.as_str()))
}

/// Splits a comment into tokens. Versions, dates and times are left out if they have three or more
/// parts, as `0.9.6` does.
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

/// Reads the number at the start of `text`. Returns its token, and the rest of the text. A version,
/// a date or a time with three parts has no token. A range such as `1-9` gives its first number.
fn number(text: &str) -> (Option<Token>, &str) {
    const SEPARATORS: [char; 3] = ['.', '-', ':'];
    let (run, _) = split_while(text, |c| c.is_ascii_digit() || SEPARATORS.contains(&c));
    let run = run.trim_end_matches(SEPARATORS);
    let parts = run.split(SEPARATORS).filter(|part| !part.is_empty()).collect_vec();
    let token = match parts[..] {
        [first] | [first, _] => first.parse().ok().map(Token::Number),
        _ => None,
    };
    (token, &text[run.len()..])
}

/// Reads the word at the start of `text`, with its index if it has one. Returns its token, and the
/// rest of the text.
fn word(text: &str) -> (Option<Token>, &str) {
    const JOINERS: [char; 3] = ['_', '-', '.'];
    let (mut word, mut after) = split_while(text, char::is_alphanumeric);
    // A joiner continues the word if a letter comes later in the word, as in `hw_1.py`.
    loop {
        let (gap, rest) = split_while(after, |c| JOINERS.contains(&c) || c.is_ascii_digit());
        let is_joined = gap.starts_with(JOINERS) && rest.starts_with(char::is_alphabetic);
        if !is_joined {
            break;
        }
        after = split_while(rest, char::is_alphanumeric).1;
        word = &text[..text.len() - after.len()];
    }

    let has_an_index = after.starts_with(['(', '[', '{'])
        || after.strip_prefix('_').is_some_and(|index| !index.starts_with(char::is_whitespace));
    if has_an_index {
        let (_, rest) = split_while(after, |c| c.is_alphanumeric() || "_,()[]{}".contains(c));
        return (Some(Token::IndexedName), rest);
    }
    let word = word.to_lowercase();
    let (letters, digits) = split_while(&word, char::is_alphabetic);
    let token = match (letters, digits.parse()) {
        ("x" | "v" | "var", Ok(number)) => Token::Number(number),
        _ => Token::Word(word),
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

    fn gives_a_name(comment: &str, is_a_variable: fn(usize) -> bool) -> bool {
        names_a_number(comment, is_a_variable) || defines_a_name(comment)
    }

    #[test]
    fn a_name_is_found_in_either_order_and_with_any_punctuation() {
        let names = [
            "north",
            "is_north",
            "far-north",
            "far north",
            "x[3]",
            "pos(2, 5)",
            "x_{2,5}",
            "p25",
            "day2_pos5",
            "day 2 village 5",
            "(2,5)",
            "('at', 2, 5)",
        ];
        let separators = [" ", "\t", ": ", "=", " = ", " -> ", " <-> ", " - ", " | ", "; ", " ↔ "];
        for (name, separator) in itertools::iproduct!(names, separators) {
            for comment in [format!("17{separator}{name}"), format!("{name}{separator}17")] {
                assert!(names_a_number(&comment, |it| it == 17), "{comment}");
            }
        }
    }

    #[test]
    fn a_sentence_that_defines_a_variable_is_found() {
        for comment in [
            "variable 17 is true if the cloud is at 5 on day 2",
            "variable number 17 is the cloud at 5 on day 2",
            "Variables: 17 north, 18 south",
            "ID 17: day 2, position 5",
            "17 is true if the cloud is north",
            "17-25: the positions of day 2",
            "here 17 means that the cloud is north",
            "the cloud is in the north: 17",
            "the cloud at 5 on day 2 is 17",
            "the names are 17=north, 18=south and so on",
            "we write pos[2,5] as 17 in this file",
            "x17: the cloud is north",
            "Var17 = day 2 village 5",
            "#17 the cloud is north",
            "-17 north",
            r#"{"17": "north"}"#,
            "17 2 5",
            "position 17 = north",
            "at day 2 village 5 17",
            "17:2,5",
            "x[1] = day 2 village 5",
            "var_1 north",
            "our numbers are x(d,p) = 16*d + p",
            "variable = 16*(day-1) + village",
        ] {
            assert!(gives_a_name(comment, |it| it == 17), "{comment}");
        }
    }

    #[test]
    fn ordinary_comments_name_nothing_even_if_every_variable_is_used() {
        for comment in [
            "",
            "-------- the moves --------",
            "The cloud must leave 6 on day 2.",
            "The cloud avoids the corner (1).",
            "at most 10 moves",
            "10 moves at most",
            "day 2",
            "days 2 to 5",
            "63 variables, 183 clauses",
            "Constraint 1: the cloud is never at 5, 6 or 7",
            "Q1: keep the cloud away from the corner",
            "made by make_file.py with python3 on 2026-12-31 at 12:30",
            "made by hw_1.py, 2026",
            "made by format(3) and sat(2)",
            "generator: CNFgen (0.9.6)",
            "copyright: (C) 2012-2026 A. Author <author@example1.org>",
            "random seed: 4",
            "-14 19 0",
            "ind 1 2 3 0",
            "第2天不在6",
        ] {
            assert!(!gives_a_name(comment, |_| true), "{comment}");
        }
    }

    #[test]
    fn a_number_that_no_clause_uses_is_not_a_variable() {
        assert!(!gives_a_name("homework 3", |it| it == 17));
        assert!(!gives_a_name("see Knuth[2015], page 3", |it| it == 17));
    }
}
