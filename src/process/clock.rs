//! Measures wall-clock time and CPU time. windgod's time limits use the wall clock. CPU time is
//! reported too, because contest judges limit CPU time.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    pub wall: Duration,
    /// User time plus system time, or `None` if it is not known. For another program, this covers
    /// all its threads and the child processes that it waited for. For a program that ran out of
    /// time, it is known only on Linux.
    pub cpu: Option<Duration>,
}

impl Times {
    /// Runs `work`, and returns its result with the time that it took. The CPU time covers only the
    /// current thread.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Times) {
        let start = Instant::now();
        let cpu_before = this_threads_cpu_time();
        let result = work();
        let cpu = this_threads_cpu_time().zip(cpu_before).map(|(after, before)| after - before);
        (result, Times { wall: start.elapsed(), cpu })
    }

    /// Returns the greater wall-clock time together with the greater CPU time.
    pub fn max(self, other: Times) -> Times {
        Times { wall: self.wall.max(other.wall), cpu: self.cpu.max(other.cpu) }
    }

    /// Returns whether the program used the processor for less than half of the wall-clock time.
    /// That means that it was waiting, or that the machine was busy with other work.
    pub fn was_mostly_idle(self) -> bool {
        self.cpu.is_some_and(|cpu| cpu < self.wall / 2)
    }
}

impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} s by the wall clock", self.wall.as_secs_f64())?;
        self.cpu.map_or(Ok(()), |cpu| write!(f, ", {:.2} s of CPU time", cpu.as_secs_f64()))
    }
}

fn this_threads_cpu_time() -> Option<Duration> {
    cpu_time::ThreadTime::try_now().ok().map(|time| time.as_duration())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_cpu_time_is_not_treated_as_zero() {
        let times = |cpu| Times { wall: Duration::from_secs(2), cpu };
        assert!(times(Some(Duration::ZERO)).was_mostly_idle());
        assert!(!times(None).was_mostly_idle());
        assert_eq!(times(None).to_string(), "2.00 s by the wall clock");
    }
}
