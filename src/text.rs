//! Small functions for text. They exist only with the feature `cli`.

/// Returns the count followed by the noun in its singular or plural form: "1 day", "2 days".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Makes a user's text safe to put in a comment line, on a terminal or in XML. Each control
/// character is replaced by a space, and so are U+FFFE and U+FFFF, which XML forbids.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
