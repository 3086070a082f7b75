//! `windgod study threshold` solves random calendars at several densities of festivals, and reports
//! the share that is feasible and the solving time.

use anyhow::Result;
use clap::{Args, ValueHint};

use crate::backend::NoVerdict;
use crate::cli::console::{self, Progress};
use crate::cli::options::{self, ComparedFormulas, FormatOptions, RuleOptions, TimeLimit};
use crate::cli::output::OutputPath;
use crate::cli::sources::{self, Encoders};
use crate::cli::{picture::Picture, status::Status};
use crate::encoding::Encoding;
use crate::problem::{Day, Rules};
use crate::source::Source;
use crate::study::tables::{self, ThresholdRow};
use crate::study::{self, Curve, Decider, Sweep, SweepError};
use crate::text::{counted, one_line};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("Use this encoding; may be repeated [default: tight, with a switch to slack when a search is slow; with an encoder of your own, no built-in encoding is used]")))]
pub struct Threshold {
    /// The number of days in each calendar
    #[arg(long, value_name = "N", default_value = "28", value_parser = options::day)]
    days: Day,
    /// The densities to try, separated by commas; a density is the probability that a village holds
    /// a festival on a day [default: 0 to 0.2 in steps of 0.01]
    #[arg(long, value_name = "P", value_delimiter = ',', value_parser = options::density)]
    density: Vec<f64>,
    /// The number of random calendars for each density
    #[arg(long, value_name = "K", default_value = "100", value_parser = options::positive)]
    sets: usize,
    /// The seed for the calendars; the same seed gives the same calendars on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Plot the table in this SVG file; with `-`, print the plot instead of the table
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    svg: Option<OutputPath>,
    #[command(flatten)]
    output: FormatOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    formulas: ComparedFormulas,
    #[command(flatten)]
    encoders: Encoders,
}

impl Threshold {
    pub fn run(mut self, status: &mut Status) -> Result<()> {
        let rules = self.rules.rules()?;
        let mut picture = Picture::open(self.svg.as_ref())?;
        picture.warn_if_it_hides(self.output.given());
        if self.density.is_empty() {
            self.density = (0..=20).map(|percent| f64::from(percent) / 100.0).collect();
        }
        let sources =
            self.formulas.sources(self.encoders.sources()?, &[Encoding::default()], &rules);
        let sweep = Sweep {
            rules,
            last: self.days,
            samples: self.sets,
            seed: self.seed,
            timeout: self.limit.timeout,
        };

        let calendars = (sources.len() * self.density.len()).saturating_mul(self.sets);
        let progress = Progress::new(calendars, "calendars");
        let mut curves = Vec::new();
        // For each curve, this holds the error that ended it early, if there was one.
        let mut causes = Vec::new();
        for source in &sources {
            let decider = match source.recipe() {
                None => Decider::User(source),
                Some(recipe) => Decider::Blocks(self.formulas.tactic(recipe, &rules)),
            };
            let mut curve = Curve { label: source.label_among(&sources), points: Vec::new() };
            let (mut cause, mut warnings) = (None, Vec::new());
            for &density in &self.density {
                match sweep.measure(decider, density, &mut warnings, &|| progress.advance(1)) {
                    Ok(point) => curve.points.push(point),
                    Err(error) => {
                        progress
                            .while_hidden(|| self.fail(source, density, &error, &rules, status));
                        cause = Some(match error {
                            SweepError::Source(error) => error.cause(),
                            SweepError::Verdict(error) => one_line(&error.to_string()),
                        });
                        break;
                    }
                }
            }
            for warning in warnings {
                progress.while_hidden(|| console::warn(format_args!("{source}: {warning}")));
            }
            curves.push(curve);
            causes.push(cause);
        }
        drop(progress);

        if curves.iter().flat_map(|curve| &curve.points).any(|point| point.timed_out > 0) {
            status.raise(Status::NoAnswer);
        }
        let (days, calendars) =
            (counted(self.days.number(), "day"), counted(self.sets, "scattered calendar"));
        let mut heading = format!("{days}, {calendars} per density");
        if let [only] = &sources[..] {
            heading += &format!(", {only} encoding");
        }
        picture.draw(|| Ok(study::plot(&curves, &heading)?))?;
        let with_labels = !matches!(sources[..], [Source::BuiltIn(_)]);
        let format = self.output.format();
        let mut table = tables::threshold(format, with_labels);
        if causes.iter().any(Option::is_some) {
            table.cause_column();
        }
        let mut rows = Vec::new();
        for (Curve { label, points }, cause) in curves.iter().zip(&causes) {
            rows.extend(points.iter().map(|point| table.values(&ThresholdRow { label, point })));
            rows.extend(cause.iter().map(|cause| table.failure(label, cause)));
        }
        picture.print_unless_replaced(|out| table.write_all(&rows, out))
    }

    /// Prints the error that ended the measurements for `source`, and updates `status` with the
    /// exit status for that error.
    fn fail(
        &self,
        source: &Source,
        density: f64,
        error: &SweepError,
        rules: &Rules,
        status: &mut Status,
    ) {
        console::error(format_args!("density {density}, {source}: {error}"));
        status.raise(match error {
            SweepError::Source(error) => Status::of_source(error),
            SweepError::Verdict(error) => Status::of(error),
        });
        if let SweepError::Verdict(NoVerdict::WrongFormula(_)) = error {
            // This `generate` command writes the same calendars that were just solved.
            let (days, sets, seed) = (self.days, self.sets, self.seed);
            let generate = format!(
                "windgod generate --days {days} --sets {sets} --density {density} --seed {seed}"
            );
            let audit = format!("windgod audit - {rules} {}", one_line(&sources::options(source)));
            console::note(format_args!("to see the fault: {generate} {rules} | {audit}"));
        }
    }
}
