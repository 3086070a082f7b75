//! Measures the time and memory of whole processes.

use std::fs::File;
use std::io::read_to_string;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

const MOST_ROUNDS: usize = 21;
const FEWEST_ROUNDS: usize = 3;
/// Once a job's runs have taken this long in total, it is not run again, provided that it has had
/// [`FEWEST_ROUNDS`] runs.
const BUDGET: Duration = Duration::from_secs(2);

/// A program to time, with its arguments and the file that is its standard input.
pub struct Job {
    pub program: PathBuf,
    pub arguments: String,
    pub input: PathBuf,
}

/// The summary of a job's runs: the median times, the greatest peak memory, and the output.
pub struct Figures {
    pub wall_ms: f64,
    pub cpu_ms: f64,
    pub peak_mb: f64,
    pub output: String,
}

struct Sample {
    wall: Duration,
    cpu: Duration,
    peak_bytes: u64,
    output: String,
}

impl Job {
    pub fn new(program: impl AsRef<Path>, arguments: &str, input: &Path) -> Job {
        Job { program: program.as_ref().into(), arguments: arguments.into(), input: input.into() }
    }

    /// Measures a single run, for a job that is too slow to repeat.
    pub fn once(&self) -> Result<Figures> {
        summary(&[self.run()?])
    }

    fn run(&self) -> Result<Sample> {
        let input = File::open(&self.input)
            .with_context(|| format!("cannot read {}", self.input.display()))?;
        let mut command = Command::new(&self.program);
        command.args(self.arguments.split_whitespace()).stdin(input).stdout(Stdio::piped());
        command.stderr(Stdio::null()).current_dir(self.input.parent().context("no folder")?);

        let start = Instant::now();
        let mut child = command.spawn()?;
        let output = read_to_string(child.stdout.take().context("no output")?)?;
        let used = child.wait4()?;
        let wall = start.elapsed();
        // windgod exits with code 3 after a time-out, which is expected if the job has `--timeout`.
        let timed_out = used.status.code() == Some(3) && self.arguments.contains("--timeout");
        ensure!(
            used.status.success() || timed_out,
            "{command:?} on {}: {}",
            self.input.display(),
            used.status
        );
        Ok(Sample {
            wall,
            cpu: used.rusage.utime + used.rusage.stime,
            peak_bytes: used.rusage.maxrss,
            output,
        })
    }
}

/// Runs each job several times, and returns the figures for each. The jobs take turns, so that a
/// period in which the machine is slow affects all of them equally.
pub fn in_turn(jobs: &[Job]) -> Result<Vec<Figures>> {
    let mut samples: Vec<Vec<Sample>> = jobs.iter().map(|_| Vec::new()).collect();
    for round in 0..MOST_ROUNDS {
        for (job, samples) in jobs.iter().zip(&mut samples) {
            if round < FEWEST_ROUNDS
                || samples.iter().map(|sample| sample.wall).sum::<Duration>() < BUDGET
            {
                samples.push(job.run()?);
            }
        }
    }
    samples.iter().map(|samples| summary(samples)).collect()
}

fn summary(samples: &[Sample]) -> Result<Figures> {
    let output = samples[0].output.clone();
    // Comment lines are not compared, because a proof checker prints its running time in them.
    let answers =
        |output: &str| output.lines().filter(|line| !line.starts_with("c ")).collect::<String>();
    ensure!(
        samples.iter().all(|sample| answers(&sample.output) == answers(&output)),
        "the answers differ from run to run"
    );
    let median = |time: fn(&Sample) -> Duration| {
        let mut times: Vec<_> = samples.iter().map(time).collect();
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    };
    let peak_mb = samples.iter().map(|sample| sample.peak_bytes).max().unwrap_or(0) as f64 / 1e6;
    Ok(Figures {
        wall_ms: median(|sample| sample.wall),
        cpu_ms: median(|sample| sample.cpu),
        peak_mb,
        output,
    })
}
