//! Works on several items at once, and hands the results on in the items' order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// More threads than this only compete for memory.
const MAX_JOBS: usize = 256;

struct Queue<R, F> {
    /// Results that wait for an earlier one.
    early: BTreeMap<usize, R>,
    next: usize,
    consume: F,
    outcome: anyhow::Result<()>,
}

/// Each thread makes a worker of its own. An error from `consume` stops the work. With `jobs` unset,
/// every core is used.
pub fn in_order<T: Sync, R: Send, W: FnMut(&T) -> R>(
    items: &[T],
    jobs: Option<usize>,
    new_worker: impl Fn() -> W + Sync,
    consume: impl FnMut(&T, R) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let claimed = AtomicUsize::new(0);
    let queue = Mutex::new(Queue { early: BTreeMap::new(), next: 0, consume, outcome: Ok(()) });
    let worker = || {
        let mut work = new_worker();
        loop {
            let index = claimed.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return };
            let result = work(item);

            let queue = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.early.insert(index, result);
            while let (Ok(()), Some(result)) = (&queue.outcome, queue.early.remove(&queue.next)) {
                queue.outcome = (queue.consume)(&items[queue.next], result);
                queue.next += 1;
            }
            if queue.outcome.is_err() {
                return;
            }
        }
    };

    let jobs = jobs.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let jobs = jobs.min(items.len()).min(MAX_JOBS);
    thread::scope(|scope| {
        // This thread only waits, since a new one is slow to leave the core of a busy parent.
        let mut threads = 0;
        while jobs > 1 && threads < jobs {
            match thread::Builder::new().spawn_scoped(scope, worker) {
                Ok(_) => threads += 1,
                Err(_) => break, // The system allows no more.
            }
        }
        if threads == 0 {
            worker();
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}
