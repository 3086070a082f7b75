//! Text as people save it: lines, comments and the words between separators.

use memchr::{memchr, memchr2};

const CTRL_Z: char = '\x1a';

/// A line without its `#` comment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// What stands between separators.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Where in its line it starts, in bytes.
    pub offset: usize,
}

/// The lines that hold a word. LF, CRLF and CR each end a line.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut rest = text.trim_end_matches(|c: char| c == CTRL_Z || c.is_whitespace());
    let all = (1..).map_while(move |number| {
        let bytes = Some(rest.as_bytes()).filter(|bytes| !bytes.is_empty())?;
        let (line, after) = rest.split_at(memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()));
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
        Some(Line { number, text: &line[..memchr(b'#', line.as_bytes()).unwrap_or(line.len())] })
    });
    all.filter(|line| !line.text.chars().all(is_separator))
}

impl<'a> Line<'a> {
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
