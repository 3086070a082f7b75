//! Splits the text of a calendar file or a plan file into lines and words, and removes `#`
//! comments. It accepts the line ends and separators that common editors and spreadsheets write.

use itertools::Itertools;
use memchr::{memchr, memchr2};

/// Some DOS and Windows programs write this character at the end of a file.
const CTRL_Z: char = '\x1a';

/// One line of text, with its `#` comment removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// Lines that hold only a comment are skipped. If such a line was skipped between the previous
    /// `Line` and this `Line`, this field holds its line number. If several were skipped, the field
    /// holds the highest line number.
    pub comment_above: Option<usize>,
}

/// A token: a run of characters that contains no separator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The offset of the word from the start of its line, in bytes.
    pub offset: usize,
}

/// Returns the lines that contain at least one word. LF, CRLF and CR each end a line.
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
    /// Returns the line's only word, or `None` if the line does not have exactly one word.
    pub fn lone_word(self) -> Option<Word<'a>> {
        self.words().exactly_one().ok()
    }

    pub fn first_word(self) -> Word<'a> {
        self.words().next().unwrap_or_default()
    }

    /// Returns an empty word at the end of the line, so that an error message can point there.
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

/// Returns whether `c` separates words. The double quote is a separator because spreadsheets may
/// quote every cell. The byte-order mark is a separator because joining two files can leave one in
/// the middle of the text.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

/// Prepares a user's text for quoting in a message: shortens it if it is long, and escapes special
/// characters.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 24;
    let start = text.chars().take(LONGEST).flat_map(char::escape_debug);
    start.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
