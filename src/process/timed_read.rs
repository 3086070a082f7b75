//! Reads a file under a time limit.
//!
//! A pipe may stall, and a small compressed file may decompress for minutes. So the reading is left
//! to a thread, which is not waited for past the deadline.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::limits::{LimitReached, Limits};

const CHUNK_BYTES: usize = 1 << 16;

/// After `limits`, opening and reading fail with [`io::ErrorKind::TimedOut`].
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
        // If this fails too, the reader has been dropped.
        let _ = send_all().map_err(|error| sender.send(Err(error)));
    })?;

    let mut reader = TimedReader { limits, chunks, latest: Cursor::default() };
    // A file that cannot be opened is reported as such.
    reader.fetch()?;
    Ok(Box::new(reader))
}

struct TimedReader {
    limits: Limits,
    chunks: Receiver<io::Result<Vec<u8>>>,
    latest: Cursor<Vec<u8>>,
}

impl TimedReader {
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
