//! Recognises the two kinds of number in a calendar file: flags and day counts.

use super::error::Cause;
use crate::problem::text::Word;
use crate::problem::{MAX_DAYS, printable};

pub fn is_flag(word: Word) -> bool {
    matches!(word.text, "0" | "1")
}

/// Returns whether the word is one flag, or several flags with no separator between them.
pub fn is_flags(word: Word) -> bool {
    word.text.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

/// Parses a day count. The closing `0` of the file gives the result 0.
pub fn day_count(Word { text, .. }: Word) -> Result<usize, Cause> {
    if !text.bytes().all(|digit| digit.is_ascii_digit()) || text.starts_with('0') && text != "0" {
        return Err(Cause::BadCount(printable(text)));
    }
    let days = text.parse().ok().filter(|&days| days <= MAX_DAYS);
    days.ok_or_else(|| Cause::TooManyDays(printable(text)))
}
