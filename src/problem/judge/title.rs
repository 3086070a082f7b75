//! What stands around the numbers when a sample is pasted from a write-up.

use super::number::{is_flag, is_flags};
use crate::problem::Rules;
use crate::problem::text::Line;

/// A title is a line with a letter or with no digit: a heading, prose, a fence or an underline.
/// But a whole day of flags with a stray word among them is data, which must not be skipped.
pub fn is_title(line: Line, rules: &Rules) -> bool {
    let has_letter = |text: &str| text.chars().any(char::is_alphabetic);
    if !has_letter(line.text) {
        return !line.text.chars().any(char::is_numeric);
    }
    let words = line.words().filter(|word| has_letter(word.text)).count();
    let flags = flags_in(line);
    flags < rules.village_count() || flags <= words
}

/// Whether the lines `below` a title could hold a day, so that to skip them might lose a data set.
pub fn may_hide_a_day<'a>(below: impl Iterator<Item = Line<'a>> + Clone, rules: &Rules) -> bool {
    let data = below.filter(|&line| !is_title(line, rules));
    // Answers stand one to a line, and only on a grid of one column do flags as well.
    let only_answers = rules.grid().1 > 1 && data.clone().all(is_answer);
    !only_answers && data.map(flags_in).sum::<usize>() >= rules.village_count()
}

/// Whether `lines` are an answer for each of `sets` data sets. A `#` comment above them is then a
/// Markdown heading.
pub fn are_the_answers<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    sets: usize,
    rules: &Rules,
) -> bool {
    let data = lines.filter(|&line| !is_title(line, rules));
    rules.grid().1 > 1 && data.clone().all(is_answer) && data.count() == sets
}

fn is_answer(line: Line) -> bool {
    line.lone_word().is_some_and(is_flag)
}

fn flags_in(line: Line) -> usize {
    line.words().filter(|&word| is_flags(word)).map(|word| word.text.len()).sum()
}
