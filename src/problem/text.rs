//! Text as people save it: lines, comments and the words between separators.

use itertools::Itertools;
use memchr::{memchr, memchr2};

const CTRL_Z: char = '\x1a';

/// A line without its `#` comment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The line of a comment that stands alone between this line and the one before.
    pub comment_above: Option<usize>,
}

/// What stands between separators.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Where in its line it starts, in bytes.
    pub offset: usize,
}

/// The lines that hold a word. LF, CRLF and CR each end a line.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text.trim_end_matches(|c: char| c == CTRL_Z || c.is_whitespace());
    let mut number = 0;
    std::iter::from_fn(move || {
        let mut comment_above = None;
        while !rest.is_empty() {
            let end = memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            let (line, after) = rest.split_at(end);
            rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
            number += 1;

            let comment = memchr(b'#', line.as_bytes());
            let text = &line[..comment.unwrap_or(end)];
            if !text.chars().all(is_separator) {
                return Some(Line { number, text, comment_above });
            }
            comment_above = comment.map(|_| number).or(comment_above);
        }
        None
    })
}

impl<'a> Line<'a> {
    /// The line's word, if it has just one.
    pub fn lone_word(self) -> Option<Word<'a>> {
        self.words().exactly_one().ok()
    }

    pub fn first_word(self) -> Word<'a> {
        self.words().next().unwrap_or_default()
    }

    /// The place after the last word.
    pub fn end(self) -> Word<'a> {
        Word { text: "", offset: self.text.trim_end().len() }
    }

    pub fn words(self) -> impl Iterator<Item = Word<'a>> {
        let mut rest = self.text.char_indices();
        std::iter::from_fn(move || {
            let (offset, _) = rest.find(|&(_, c)| !is_separator(c))?;
            let end = rest.find(|&(_, c)| is_separator(c)).map_or(self.text.len(), |found| found.0);
            Some(Word { text: &self.text[offset..end], offset })
        })
    }
}

/// Spreadsheets may quote every cell, and joining files leaves a byte-order mark in the middle.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

/// The start of a user's text, safe to quote in a message.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 24;
    let start = text.chars().take(LONGEST).flat_map(char::escape_debug);
    start.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
