//! `cargo bench --bench cliff` draws `encodings/cliff.svg`. The plot shows how the solving time
//! grows with the number of villages, for `tight` and for `slack`, which adds cardinality
//! constraints to `tight`.

#[path = "../src/render/plot.rs"]
mod plot;
#[expect(dead_code)]
#[path = "../src/text.rs"]
mod text;

use std::time::{Duration, Instant};

use anyhow::Result;
use windgod::{Calendar, Encoding, Options, Rules, RulesBuilder, SolveError};

const LIMIT: Duration = Duration::from_secs(10);

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        // `cargo test --all-targets` also starts this program, but its unoptimised build is not
        // worth timing.
        return Ok(());
    }
    let row = |n| Rules::builder().grid(1, n).max_step(n).max_dry(n - 2);
    let tour = |n| Rules::builder().grid(4, n / 4).max_step(2).max_dry(n - 1);
    let panels = [
        panel("villages in a row, with a day too few (answer 0)", (2..=16).map(|n| (n, row(n))))?,
        panel(
            "villages in four rows, with no day to spare (answer 1)",
            (4..=56).step_by(4).map(|n| (n, tour(n))),
        )?,
    ];
    let svg = plot::draw("100 empty days, a cloud of one square, varisat", &panels)?;
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/encodings/cliff.svg"), svg)?)
}

/// Returns one panel of the plot, with a curve of solving times for each of the two encodings. Each
/// item of `sizes` is a number of villages and the rules for that number. After an encoding's first
/// time-out, the larger sizes are skipped for that encoding.
fn panel(
    x_label: &'static str,
    sizes: impl Iterator<Item = (usize, RulesBuilder)> + Clone,
) -> Result<plot::Panel> {
    let mut series = Vec::new();
    for encoding in [Encoding::Tight, Encoding::Slack] {
        let mut options = Options::default();
        (options.encoding, options.turn_to_slack, options.timeout) = (encoding, false, Some(LIMIT));
        let mut points = Vec::new();
        for (villages, rules) in sizes.clone() {
            let (calendar, start) =
                (Calendar::new(rules.cloud(1, 1).build()?, 100, [])?, Instant::now());
            match windgod::solve(&calendar, &options) {
                Err(SolveError::TimedOut) => break,
                verdict => drop(verdict?),
            }
            points.push((villages as f64, start.elapsed().as_secs_f64()));
        }
        println!("{x_label}, {encoding}: {points:.3?}");
        series.push((encoding.to_string(), points));
    }
    Ok(plot::Panel { x_label, y_label: "seconds", series })
}
