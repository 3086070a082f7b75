//! Compares the default method of `solve`, which works on a block of days at a time, with `solve
//! --whole`. The rules are random, but easy enough for both methods.

use anyhow::{Result, ensure};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::WINDGOD;
use crate::measure::{Job, in_turn};
use crate::shape::Shape;
use crate::workloads::Workloads;

const SEED: u64 = 1243;
const RULE_SETS: usize = 30;

/// Times both methods on ten calendars of 100 days for each rule set, and prints a table. Each grid
/// has 6 to 24 spaced villages (see [`Shape`]), and the dry limit is 1.6 to 2.5 times that number.
pub fn race(workloads: &Workloads) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut ratios = Vec::new();
    println!(
        "\n| rules; density | default, ms | `--whole`, ms | ratio |\n| --- | ---: | ---: | ---: |"
    );
    while ratios.len() < RULE_SETS {
        let Shape { options: shape, spaced_villages } = Shape::draw(8, 6..=24, &mut below);
        let (max_dry, max_step) = (spaced_villages * (16 + below(10)) / 10, 3 + below(4));
        let density = [0.0, 0.02, 0.05][below(3)];
        let rules = format!("{shape} --max-step {max_step} --max-dry {max_dry}");
        let input =
            workloads.generated(&format!("--days 100 --sets 10 --density {density} {rules}"))?;
        let job = |method| Job::new(WINDGOD, &format!("{rules} --jobs 1 {method}"), &input);
        let figures = in_turn(&[job(""), job("--whole")])?;
        ensure!(figures[0].output == figures[1].output, "`windgod {rules}` is wrong");
        let (default, whole) = (figures[0].wall_ms, figures[1].wall_ms);
        println!("| `{rules}`; {density} | {default:.0} | {whole:.0} | {:.2} |", default / whole);
        ratios.push(default / whole);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / RULE_SETS as f64).exp();
    let greatest = ratios.into_iter().fold(0.0, f64::max);
    println!("\nThe ratio's geometric mean is {mean:.2}, and its greatest value {greatest:.2}.");
    Ok(())
}
