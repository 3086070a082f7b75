//! Reads a user's file as text. The file is decoded as UTF-8, unless it starts with a UTF-16
//! byte-order mark.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_MIB: u64 = 256;
const MAX_BYTES: u64 = MAX_MIB << 20;

/// Reads a whole file. A file that is larger than the size limit is refused before any of it is
/// read.
pub fn read(file: File) -> io::Result<String> {
    let size = file.metadata()?.len();
    check_size(size)?;
    read_stream(file, size as usize)
}

/// Reads a whole stream, and fails if it is larger than the size limit. `expected` is an estimate
/// of its size in bytes, which is used only to reserve memory.
pub fn read_stream(input: impl Read, expected: usize) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(expected);
    check_size(input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    match encoding_rs::UTF_8.decode(&bytes).0 {
        // The bytes are already valid UTF-8 with no byte-order mark. Reuse their buffer and do not
        // copy it, because it may hold hundreds of megabytes.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(io::Error::other)
        }
        text => Ok(text.into_owned()),
    }
}

/// Returns a reader that converts UTF-16 to UTF-8 as it goes. It does not store the whole text, so
/// the size limit does not apply.
pub fn stream<R: Read>(input: R) -> impl BufRead + use<R> {
    BufReader::new(DecodeReaderBytesBuilder::new().build(input))
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("the file exceeds the limit of {MAX_MIB} MiB"),
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(not(feature = "thorough"), ignore = "very large")]
    fn a_stream_past_the_limit_is_refused_and_not_cut() {
        let error = read_stream(io::repeat(b' '), 0).map(drop).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::FileTooLarge);
        assert!(check_size(MAX_BYTES).is_ok());
    }

    #[test]
    fn a_byte_order_mark_is_not_part_of_the_text() {
        assert_eq!(read_stream(&b"\xef\xbb\xbf0"[..], 0).unwrap(), "0");
    }
}
