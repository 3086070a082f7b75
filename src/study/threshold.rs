//! The feasible share and the solving time of scattered calendars, by festival density.

use std::time::{Duration, Instant};

use crate::backend::{Backend, Clock, Job, NoVerdict};
use crate::generate::Generator;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Rules, Verdict};
use crate::render::plot::{self, Panel, PlotError};
use crate::solver::{self, SolveError, Tactic};
use crate::source::{Source, SourceError, Warning};

pub struct Sweep {
    pub rules: Rules,
    pub last: Day,
    /// At least 1.
    pub samples: usize,
    pub seed: u64,
    pub timeout: Option<Duration>,
}

/// How each calendar is solved.
#[derive(Clone, Copy)]
pub enum Decider<'a> {
    Blocks(Tactic),
    /// varisat on the whole of a user's formula.
    User(&'a Source),
}

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Verdict(#[from] NoVerdict),
}

/// One formula's points.
pub struct Curve {
    pub label: String,
    pub points: Vec<Point>,
}

#[derive(Default)]
pub struct Point {
    pub density: f64,
    pub feasible: usize,
    pub infeasible: usize,
    pub timed_out: usize,
    pub median_time: Duration,
}

impl Point {
    pub fn median_ms(&self) -> f64 {
        self.median_time.as_secs_f64() * 1e3
    }
    /// Of the calendars that were answered, if any were.
    pub fn feasible_share(&self) -> Option<f64> {
        let answered = self.feasible + self.infeasible;
        (answered > 0).then(|| self.feasible as f64 / answered as f64)
    }
}

impl Sweep {
    /// Every density gets the same seed, so a denser calendar has all of a sparser one's festivals.
    /// `warnings` gets one of each kind that a user's formulas have.
    pub fn measure(
        &self,
        decider: Decider,
        density: f64,
        warnings: &mut Vec<Warning>,
        on_sample: &dyn Fn(),
    ) -> Result<Point, SweepError> {
        let mut generator = Generator::new(self.rules, self.seed);
        let mut point = Point { density, ..Point::default() };
        let mut times = Vec::new();
        for _ in 0..self.samples {
            let calendar = generator.scattered(self.last, density);
            let (verdict, time) = self.solve(decider, &calendar, warnings)?;
            match verdict {
                Ok(Verdict::Feasible(_)) => point.feasible += 1,
                Ok(Verdict::Infeasible) => point.infeasible += 1,
                Err(NoVerdict::Solve(SolveError::TimedOut)) => point.timed_out += 1,
                Err(error) => return Err(error.into()),
            }
            times.push(time);
            on_sample();
        }
        times.sort();
        point.median_time = times.get(times.len() / 2).copied().unwrap_or_default();
        Ok(point)
    }

    /// The time is the solver's, without a user's program and the checks on its formula.
    fn solve(
        &self,
        decider: Decider,
        calendar: &Calendar,
        warnings: &mut Vec<Warning>,
    ) -> Result<(Result<Verdict, NoVerdict>, Duration), SourceError> {
        match decider {
            Decider::Blocks(tactic) => {
                let start = Instant::now();
                let verdict = solver::decide(calendar, tactic, Limits::after(self.timeout));
                Ok((verdict.map_err(NoVerdict::from), start.elapsed()))
            }
            Decider::User(source) => {
                let instance = &source.instance(calendar, self.timeout)?;
                for warning in instance.user().iter().flat_map(|user| &user.submission.warnings) {
                    warning.add_if_new(warnings);
                }
                let job = Job {
                    calendar,
                    constraints: None,
                    instance,
                    command: "",
                    certify: false,
                    trusts_the_solver: false,
                    clock: Clock::Shared(Limits::after(self.timeout)),
                };
                let run = Backend::Varisat.run(&job);
                Ok((run.outcome.map(|checked| checked.verdict), run.times.wall))
            }
        }
    }
}

/// The feasible share above, and the solving time below.
pub fn plot(curves: &[Curve], heading: &str) -> Result<String, PlotError> {
    let panel = |y_label, value: fn(&Point) -> Option<f64>| {
        let line = |curve: &Curve| {
            let points =
                curve.points.iter().filter_map(|point| Some((point.density, value(point)?)));
            let mut points: Vec<_> = points.collect();
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            // A single line is named in the heading.
            (if curves.len() > 1 { curve.label.clone() } else { String::new() }, points)
        };
        Panel { x_label: "festival density", y_label, series: curves.iter().map(line).collect() }
    };
    let milliseconds = |point: &Point| Some(point.median_ms());
    let panels = [
        panel("feasible share", Point::feasible_share),
        panel("median solving time, ms", milliseconds),
    ];
    plot::draw(heading, &panels)
}
