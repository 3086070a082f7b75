//! Measures how the share of feasible calendars and the solving time depend on the *density*, which
//! is the probability that a village holds a festival on a day.

use std::time::{Duration, Instant};

use crate::backend::{Backend, Clock, Job, JobFormula, NoVerdict, Worker};
use crate::generate::Generator;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Rules, Verdict};
use crate::render::plot::{self, Panel, PlotError};
use crate::solver::{self, SolveError, Tactic};
use crate::source::{Source, SourceError, Warning};

/// The settings that are the same for every density.
pub struct Sweep {
    pub rules: Rules,
    /// The last day of each calendar.
    pub last: Day,
    /// The number of calendars for each density, which must be at least 1.
    pub samples: usize,
    pub seed: u64,
    pub timeout: Option<Duration>,
}

/// How each calendar is solved.
#[derive(Clone, Copy)]
pub enum Decider<'a> {
    /// varisat solves a built-in encoding, a block of days at a time.
    Blocks(Tactic),
    /// varisat solves the whole formula that a user's encoder writes.
    User(&'a Source),
}

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Verdict(#[from] NoVerdict),
}

/// The measurements for one encoding, with a point for each density.
pub struct Curve {
    pub label: String,
    pub points: Vec<Point>,
}

/// The measurements at one density.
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

    /// Returns the share of the decided calendars that are feasible, or `None` if none was decided.
    pub fn feasible_share(&self) -> Option<f64> {
        let answered = self.feasible + self.infeasible;
        (answered > 0).then(|| self.feasible as f64 / answered as f64)
    }
}

impl Sweep {
    /// Solves random calendars of one density, and calls `on_sample` after each. Warnings about a
    /// user's formulas are added to `warnings`, at most one of each kind.
    ///
    /// Every density uses the same seed. A calendar therefore has all the festivals of the
    /// corresponding calendar at any lower density.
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

    /// Solves one calendar, and returns the verdict and the solver's time. That time does not
    /// include running a user's encoder or checking the result on its formula.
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
                    formula: JobFormula::Whole(instance),
                    command: "",
                    certify: false,
                    trusts_the_solver: false,
                    clock: Clock::Shared(Limits::after(self.timeout)),
                    progress: &|_| (),
                };
                let run = Backend::Varisat.run(&job, &mut Worker::new(true));
                Ok((run.outcome.map(|checked| checked.verdict), run.times.wall))
            }
        }
    }
}

/// Draws two panels as SVG: the share of feasible calendars, and below it the median solving time.
pub fn plot(curves: &[Curve], heading: &str) -> Result<String, PlotError> {
    let panel = |y_label, value: fn(&Point) -> Option<f64>| {
        let line = |curve: &Curve| {
            let points =
                curve.points.iter().filter_map(|point| Some((point.density, value(point)?)));
            let mut points: Vec<_> = points.collect();
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            // A single curve needs no legend, because the heading names it.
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
