//! Keeps a few lines of a program's output, to be shown below an error message.

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};

use crate::text::one_line;

const MOST_BYTES_SHOWN: usize = 1000;
const MOST_LINES_SHOWN: usize = 8;
/// The most bytes that a [`Tee`] copies to its file.
const MOST_BYTES_COPIED: usize = 64 << 20;

/// A few lines of a program's output. When it is displayed, each line starts with a line break and
/// `  | `, so it can be appended directly to a message.
#[derive(Clone, Debug, Default)]
pub struct Excerpt(Vec<String>);

impl Excerpt {
    /// Returns the first lines of `bytes`.
    pub fn start_of(bytes: &[u8]) -> Excerpt {
        let mut lines = lines_of(&bytes[..bytes.len().min(MOST_BYTES_SHOWN)]);
        lines.truncate(MOST_LINES_SHOWN);
        Excerpt(lines)
    }

    /// Reads all of `pipe`, and returns its last lines. The memory used does not depend on the
    /// amount of output.
    pub fn end_of(pipe: &mut dyn BufRead) -> Excerpt {
        let mut end = Tail::default();
        let _ = io::copy(pipe, &mut end);
        end.excerpt()
    }

    pub fn last_line(&self) -> Option<&str> {
        self.0.last().map(|line| line.trim())
    }

    /// Removes the lines that begin with `start`.
    pub fn without_lines_starting(mut self, start: &str) -> Excerpt {
        self.0.retain(|line| !line.starts_with(start));
        self
    }

    /// Appends the lines of `more`.
    pub fn then(self, more: Excerpt) -> Excerpt {
        Excerpt([self.0, more.0].concat())
    }

    /// Returns a text that has `heading` and then the excerpt's lines, ready to be appended to a
    /// message. Returns an empty string if there are no lines.
    pub fn under(&self, heading: &str) -> String {
        if self.0.is_empty() { String::new() } else { format!("\n{heading}:{self}") }
    }
}

/// A reader that passes on the bytes of a pipe. It also copies the first [`MOST_BYTES_COPIED`]
/// bytes to a file, and remembers the last lines for an [`Excerpt`].
pub struct Tee<R> {
    pipe: R,
    copy: File,
    /// How many more bytes may be copied to the file.
    room: usize,
    end: Tail,
}

impl<R: Read> Tee<R> {
    pub fn new(pipe: R, copy: File) -> Self {
        Tee { pipe, copy, room: MOST_BYTES_COPIED, end: Tail::default() }
    }

    /// Reads the rest of the pipe, and returns its last lines.
    pub fn end(mut self) -> Excerpt {
        let _ = io::copy(&mut self, &mut io::sink());
        self.end.excerpt()
    }
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        let copied = count.min(self.room);
        self.room -= copied;
        self.copy.write_all(&buffer[..copied])?;
        self.end.write(&buffer[..count])
    }
}

/// A writer that keeps only the last [`MOST_BYTES_SHOWN`] bytes that are written to it.
#[derive(Default)]
struct Tail(VecDeque<u8>);

impl Tail {
    fn excerpt(mut self) -> Excerpt {
        let mut lines = lines_of(self.0.make_contiguous());
        Excerpt(lines.split_off(lines.len().saturating_sub(MOST_LINES_SHOWN)))
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(&bytes[bytes.len().saturating_sub(MOST_BYTES_SHOWN)..]);
        self.0.drain(..self.0.len().saturating_sub(MOST_BYTES_SHOWN));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn lines_of(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    text.trim_end().lines().map(one_line).collect()
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}
