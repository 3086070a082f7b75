//! Reads a file under a time limit.
//!
//! A read can block for a long time: a pipe may get no data, and a small compressed file may take
//! minutes to decompress. A separate thread therefore does the reading, and the caller stops
//! waiting for that thread at the deadline.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::limits::{LimitReached, Limits};

const CHUNK_BYTES: usize = 1 << 16;

/// Opens a file by calling `open`, and returns a reader for it. Once the deadline in `limits` has
/// passed, opening and reading fail with [`io::ErrorKind::TimedOut`].
pub fn read_until(
    limits: Limits,
    open: impl FnOnce() -> io::Result<Box<dyn Read>> + Send + 'static,
) -> io::Result<Box<dyn Read>> {
    if limits.time_left().is_none() {
        return open();
    }
    let (sender, chunks) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let send_all = || {
            let mut input = open()?;
            loop {
                let mut chunk = vec![0; CHUNK_BYTES];
                let count = input.read(&mut chunk)?;
                chunk.truncate(count);
                if count == 0 || sender.send(Ok(chunk)).is_err() {
                    return Ok(());
                }
            }
        };
        // If opening or reading fails, the error is sent to the `TimedReader`. If sending fails
        // too, the `TimedReader` has been dropped and does not need the error.
        let _ = send_all().map_err(|error| sender.send(Err(error)));
    })?;

    let mut reader = TimedReader { limits, chunks, latest: Cursor::default() };
    // The first chunk is fetched now, so that this function returns the error if the file cannot be
    // opened.
    reader.fetch()?;
    Ok(Box::new(reader))
}

struct TimedReader {
    limits: Limits,
    chunks: Receiver<io::Result<Vec<u8>>>,
    /// The chunk that is being read.
    latest: Cursor<Vec<u8>>,
}

impl TimedReader {
    /// Waits for the next chunk until the deadline. An empty chunk marks the end of the file.
    fn fetch(&mut self) -> io::Result<()> {
        self.limits.check_time()?;
        let time_left = self.limits.time_left().unwrap_or(Duration::MAX);
        let chunk = match self.chunks.recv_timeout(time_left) {
            Ok(chunk) => chunk?,
            Err(mpsc::RecvTimeoutError::Disconnected) => Vec::new(),
            Err(mpsc::RecvTimeoutError::Timeout) => return Err(LimitReached::Time.into()),
        };
        self.latest = Cursor::new(chunk);
        Ok(())
    }
}

impl Read for TimedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.latest.position() == self.latest.get_ref().len() as u64 {
            self.fetch()?;
        }
        self.latest.read(buffer)
    }
}
