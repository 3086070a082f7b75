//! Recognises the lines that the reader skips above and below the data. Users often paste a sample
//! from a web page, together with its headings and its *answers*: the expected output, which is one
//! line with 0 or 1 for each data set.

use super::number::{is_flag, is_flags};
use crate::problem::Rules;
use crate::problem::text::Line;

/// Returns whether the line is a *title*, which here means any line that is not data. A line is a
/// title if it contains a letter, or if it contains no digit. Examples are a heading, a sentence,
/// and a row of dashes or backticks.
///
/// There is one exception, so that data with a stray word in it is not skipped. A line is not a
/// title if it has enough flags for a whole day, and more flags than words that contain letters.
pub fn is_title(line: Line, rules: &Rules) -> bool {
    let has_letter = |text: &str| text.chars().any(char::is_alphabetic);
    if !has_letter(line.text) {
        return !line.text.chars().any(char::is_numeric);
    }
    let words = line.words().filter(|word| has_letter(word.text)).count();
    let flags = flags_in(line);
    flags < rules.village_count() || flags <= words
}

/// Returns whether skipping the lines `below` a title could lose a data set. It could if those
/// lines have enough flags for a day, unless they are all answers.
pub fn may_hide_a_day<'a>(below: impl Iterator<Item = Line<'a>> + Clone, rules: &Rules) -> bool {
    let data = below.filter(|&line| !is_title(line, rules));
    // A line with a single 0 or 1 is an answer, unless the grid has only one column. On such a grid
    // it could also be a row of flags.
    let only_answers = rules.grid().1 > 1 && data.clone().all(is_answer);
    !only_answers && data.map(flags_in).sum::<usize>() >= rules.village_count()
}

/// Returns whether `lines`, apart from titles, are exactly one answer for each of `sets` data sets.
/// If they are, a `#` line above them is a Markdown heading such as `## Output`, and not a comment
/// within the data.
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
