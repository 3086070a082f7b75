//! Works on several items in parallel, and delivers the results in the order of the items.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// The most threads that are started. More threads would use more memory and be no faster.
const MAX_JOBS: usize = 256;

/// The state that the threads share in order to deliver their results in order.
struct Queue<R, F> {
    /// The results that cannot be delivered yet because an earlier item is unfinished. The key is
    /// the item's index.
    early: BTreeMap<usize, R>,
    /// The index of the next item whose result is to be delivered.
    next: usize,
    consume: F,
    /// The first error that `consume` returned, or `Ok` if it has returned none.
    outcome: anyhow::Result<()>,
}

/// Processes `items` on up to `jobs` threads, and calls `consume` with each item and its result, in
/// the order of `items`. If `jobs` is `None`, there is one thread for each processor core.
///
/// Each thread calls `new_worker` once, and uses the returned function for all of its items, so a
/// worker can keep state such as a solver. If `consume` returns an error, the threads stop after
/// their current items, and that error is returned.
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
        // If other threads are started, the calling thread only waits for them. The reason is that
        // the operating system often starts a new thread on the calling thread's core. If the
        // calling thread stays busy, the system is slow to move the new thread to a free core.
        let mut threads = 0;
        while jobs > 1 && threads < jobs {
            match thread::Builder::new().spawn_scoped(scope, worker) {
                Ok(_) => threads += 1,
                Err(_) => break, // The system allows no more threads.
            }
        }
        if threads == 0 {
            worker();
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}
