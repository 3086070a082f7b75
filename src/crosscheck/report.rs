//! A cross-check's verdicts and times.

use std::io::{self, Write};

use itertools::Itertools;

use crate::crosscheck::{Answer, Disagreement, Witness, disagreement};
use crate::render::{Table, counted};

/// `sets` has the number of each data set that the witnesses answered.
pub fn write(witnesses: &[Witness], sets: &[usize], out: &mut impl Write) -> io::Result<()> {
    let mut table = Table::new(&["solver", "encoding", "ms", "verdicts, by data set"]);
    for witness in witnesses {
        let encoding = witness.recipe().map_or("", |recipe| recipe.encoding.name());
        let milliseconds = format!("{:.1}", witness.time.as_secs_f64() * 1e3);
        let verdicts =
            witness.answers.chunks(10).map(|ten| ten.iter().map(symbol).join("")).join(" ");
        table.push(&[&witness.solver(), &encoding, &milliseconds, &verdicts]);
    }
    table.write_text(out)?;

    let answers = || witnesses.iter().flat_map(|witness| &witness.answers);
    if answers().any(|answer| matches!(answer, Answer::Skipped)) {
        writeln!(out, "-: skipped, since the DP is past its state limit")?;
    }
    let mut agreed = true;
    for (index, set) in sets.iter().enumerate() {
        if let Some(Disagreement { right, wrong }) = disagreement(witnesses, index) {
            let (right, wrong) =
                (right.name(), wrong.iter().map(|witness| witness.name()).join(", "));
            writeln!(
                out,
                "data set {set}: disagreement. {right} found a legal plan, so 0 is wrong from: {wrong}"
            )?;
            agreed = false;
        }
    }
    match answers().filter(|answer| matches!(answer, Answer::Failed(_))).count() {
        0 if agreed => writeln!(out, "All agree on {}.", counted(sets.len(), "data set")),
        0 => Ok(()),
        failed => writeln!(out, "?: no verdict, in {}", counted(failed, "run")),
    }
}

fn symbol(answer: &Answer) -> char {
    match answer {
        Answer::Feasible => '1',
        Answer::Infeasible => '0',
        Answer::Skipped => '-',
        Answer::Failed(_) => '?',
    }
}
