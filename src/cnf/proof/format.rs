//! Detects the format of a proof from its first bytes, which this module calls the *head*. Only
//! DRAT and text LRAT can be checked. The modules `drat` and `lrat` explain those formats, and the
//! terms lemma, id and hint.
//!
//! If the format is detected wrongly, a valid proof may be rejected. But an invalid proof is never
//! accepted, because each checker, whatever bytes it is given, accepts them only if the formula is
//! unsatisfiable.

use std::io::{self, BufRead, BufReader, Read};

use itertools::Itertools;

/// The length of the head. It is long enough for comments and a long first clause.
const HEAD_BYTES: u64 = 1 << 16;
/// The number of zero-terminated lists that are inspected in a binary proof. An LRAT lemma has two
/// lists, so this covers about twenty lemmas.
const LISTS_TO_INSPECT: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Drat,
    Lrat,
    Unsupported(UnsupportedFormat),
}

/// A proof format that windgod does not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnsupportedFormat {
    #[error(
        "the proof is in the format FRAT, which windgod does not read; ask the solver for DRAT or text LRAT, or convert it with frat-rs"
    )]
    Frat,
    #[error(
        "the proof is in binary LRAT, which windgod does not read; ask the solver for text LRAT, for example with CaDiCaL's option no-binary"
    )]
    BinaryLrat,
    #[error(
        "the proof's first step is neither DRAT nor LRAT; ask the solver for one of those formats, as a plain, .gz or .xz file"
    )]
    Other,
}

/// Returns the head of `proof`, and a reader that gives the whole proof from its first byte.
pub fn peek(mut proof: impl BufRead) -> io::Result<(Vec<u8>, impl BufRead)> {
    let mut head = Vec::new();
    proof.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), BufReader::new(io::Cursor::new(head).chain(proof))))
}

/// Returns whether the proof is binary. A binary step starts with a letter and ends with a zero
/// byte, and text never contains a zero byte.
pub fn is_binary(head: &[u8]) -> bool {
    matches!(head.first(), Some(b'a' | b'd' | b'o')) && head.contains(&0)
}

/// Returns the format of the proof that starts with `head`. `clauses` is the number of clauses in
/// the formula, which helps to recognise LRAT: the id of an LRAT lemma is greater than that number.
pub fn of(head: &[u8], clauses: usize) -> Format {
    if is_binary(head) { of_binary(head, clauses) } else { of_text(head, clauses) }
}

fn of_binary(head: &[u8], clauses: usize) -> Format {
    // Each list of numbers ends with a zero byte. The last piece is dropped, because the head may
    // end in the middle of a list.
    let lists = head.split(|&byte| byte == 0).dropping_back(1).take(LISTS_TO_INSPECT).collect_vec();
    let is_drat = lists.iter().all(|list| matches!(list, [b'a' | b'd', ..]));
    match head[0] {
        b'o' => Format::Unsupported(UnsupportedFormat::Frat),
        _ if !is_drat && is_binary_lrat(&lists, clauses) => {
            Format::Unsupported(UnsupportedFormat::BinaryLrat)
        }
        _ => Format::Drat,
    }
}

/// Returns whether the `lists` have the structure of binary LRAT. In that format, a lemma is two
/// lists. The first has the byte `a`, twice the lemma's id, and the literals. The second has the
/// hints.
fn is_binary_lrat(lists: &[&[u8]], clauses: usize) -> bool {
    let mut lists = lists.iter();
    while let Some(list) = lists.next() {
        match list {
            [b'd', ..] => {}
            [b'a', numbers @ ..] if first_number(numbers) > clauses => {
                let _hints = lists.next();
            }
            _ => return false,
        }
    }
    true
}

/// Decodes the number at the start of `bytes`. The number is in base 128, with its lowest digit
/// first. The top bit of a byte is set if more digits follow.
fn first_number(bytes: &[u8]) -> usize {
    let mut number = 0;
    // Four digits are enough to compare the number with the formula's number of clauses, which is
    // below 128⁴.
    for (place, byte) in bytes.iter().take(4).enumerate() {
        number += usize::from(byte & 0x7f) << (7 * place);
        if *byte < 0x80 {
            break;
        }
    }
    number
}

fn of_text(head: &[u8], clauses: usize) -> Format {
    let text = String::from_utf8_lossy(head);
    let is_a_comment = |line: &str| ["c", "o proof", "%RUP"].iter().any(|it| line.starts_with(it));
    let mut lines = (text.split(['\n', '\r']).map(str::trim_start))
        .filter(|line| !line.is_empty() && !is_a_comment(line));
    let Some(first_line) = lines.next() else { return Format::Drat };
    let words =
        first_line.split_whitespace().take_while(|word| !word.starts_with('c')).collect_vec();

    // The head may end in the middle of a number, so a minus sign alone also counts as a number.
    let is_a_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let are_numbers =
        |words: &[&str]| words.iter().take_while(|&&word| word != "0").all(is_a_number);
    // An LRAT line that adds a lemma has two zeros, because its form is `ID LITERALS 0 HINTS 0`.
    let has_two_lists = words.iter().filter(|&&word| word == "0").count() == 2;
    let is_a_lemmas_id = |word: &str| word.parse().is_ok_and(|id: usize| id > clauses);
    match words[..] {
        ["o" | "a", ref rest @ ..] if are_numbers(rest) => {
            Format::Unsupported(UnsupportedFormat::Frat)
        }
        ["d", ref literals @ ..] if are_numbers(literals) => Format::Drat,
        [id, "d", ..] if is_a_number(&id) => Format::Lrat,
        _ if !are_numbers(&words) => Format::Unsupported(UnsupportedFormat::Other),
        [id, ..] if has_two_lists && is_a_lemmas_id(id) => Format::Lrat,
        // Some solvers write a proof as a list of resolution steps, which windgod does not read.
        // Such a proof starts with the formula's clauses, as lines `ID LITERALS 0 0`. In DRAT the
        // second 0 would be the empty clause, and no further line would follow it.
        [.., "0", "0"] if has_two_lists && lines.next().is_some() => {
            Format::Unsupported(UnsupportedFormat::Other)
        }
        _ => Format::Drat,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_is_recognised_by_its_start() {
        let unsupported = Format::Unsupported;
        for (head, format) in [
            (&b""[..], Format::Drat),
            (b"c hello\n-1 2 0\nd 1 2 0\n", Format::Drat),
            (b"5 0 0\n", Format::Drat),
            (b"1 2 0 1 0 2 0", Format::Drat),
            (b"o proof DRUP\n1 0\n", Format::Drat),
            (b"%RUPD32 72 432      \n-1 0\n", Format::Drat),
            (b"a\x02\x04\0d\x02\0", Format::Drat),
            (b"a\x02\0x\0", Format::Drat),
            (b"10 d 2 0\n11 -1 0 1 6 0\n", Format::Lrat),
            (b"c hello\r\n11 -1 0 1 6 0\r\n", Format::Lrat),
            (b"11 0 1 2 0", Format::Lrat),
            (b"d\x04\0a\x16\x03\0\x02\x0c\0d\x0c\0", unsupported(UnsupportedFormat::BinaryLrat)),
            (b"o 1 5 0\na 2 5 0\n", unsupported(UnsupportedFormat::Frat)),
            (b"o\x01\x0a\0", unsupported(UnsupportedFormat::Frat)),
            (b"1 5 0 0\n2 1 2 0 0\n11 * 1 2 0\n", unsupported(UnsupportedFormat::Other)),
            (b"pseudo-Boolean proof version 3.0\n", unsupported(UnsupportedFormat::Other)),
            (b"asp 1 0 0\n", unsupported(UnsupportedFormat::Other)),
            (b"11 * 1 2 0\n", unsupported(UnsupportedFormat::Other)),
            (b"i 5 0\n", unsupported(UnsupportedFormat::Other)),
            (b"i\x0a\0", unsupported(UnsupportedFormat::Other)),
            // The formula has 10 clauses, so 10 cannot be the id of an LRAT lemma.
            (b"10 -1 0 1 6 0\n", Format::Drat),
            (b"BZh91AY&SY\x8f\0", unsupported(UnsupportedFormat::Other)),
            (b"\x28\xb5\x2f\xfd\x04\0", unsupported(UnsupportedFormat::Other)),
            (b"[1, -2]\n", unsupported(UnsupportedFormat::Other)),
            (b"s UNSATISFIABLE\n", unsupported(UnsupportedFormat::Other)),
            (b"p cnf 2 1\n1 2 0\n", unsupported(UnsupportedFormat::Other)),
            (b"\x1f\x8b\x08\0", unsupported(UnsupportedFormat::Other)),
        ] {
            assert_eq!(of(head, 10), format, "{}", head.escape_ascii());
        }
    }

    #[test]
    fn a_binary_number_ends_at_its_first_byte_below_128() {
        assert_eq!(first_number(b"\x05\x7f"), 5);
        assert_eq!(first_number(b"\x80\x01\x7f"), 128);
        assert_eq!(first_number(b"\x83\x80\x02\x7f"), 3 + 2 * 128 * 128);
    }
}
