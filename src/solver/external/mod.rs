//! Puts the whole formula to another program, and believes no more of its answer than it must.

mod program;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::process::{ExitStatus, Stdio};

pub use program::Program;
use program::RESULT;

use super::{Deadline, NoVerdict, SolveError};
use crate::cnf::{Claim, ReadError, read_claim};
use crate::encoding::{Dimacs, Recipe, Span};
use crate::problem::{Calendar, Verdict};
use crate::process::{self, Excerpt, Finished, INPUT, RunError, Temporary};

#[derive(Debug, thiserror::Error)]
pub enum ExternalError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("could not be given its files: {0}")]
    Files(#[from] io::Error),
    #[error("failed ({0}){1}")]
    Crashed(ExitStatus, Excerpt),
    #[error("gave output that is no answer: {0}{1}")]
    Garbage(ReadError, Excerpt),
    #[error("gave an answer at odds with its {0}{1}")]
    AtOdds(ExitStatus, Excerpt),
    #[error("gave up without an answer{0}")]
    GaveUp(Excerpt),
}

pub fn solve(
    program: &Program,
    calendar: &Calendar,
    command: Option<&str>,
    recipe: Recipe,
    deadline: Deadline,
) -> Result<Verdict, NoVerdict> {
    let span = Span::whole(calendar);
    let dimacs = Dimacs::new(calendar, recipe).map_err(SolveError::from)?;
    let write = |file: &File| {
        let mut out = BufWriter::new(deadline.guard(file));
        dimacs.write(command, false, &mut out).and_then(|()| out.flush())
    };
    let failed = |error| NoVerdict::External { name: program.name.clone(), error };
    let Finished { status, output, errors } =
        run(program, write, span.position_variables(), deadline).map_err(failed)?;

    // Exit 10 is SAT and 20 is UNSAT; clasp's 30 is SAT too, and 0 says nothing.
    Err(failed(match (output, status.code()) {
        (Ok(Claim::Satisfiable(model)), Some(0 | 10 | 30)) => {
            return Ok(Verdict::Feasible(span.checked_plan(&model).map_err(SolveError::from)?));
        }
        (Ok(Claim::Unsatisfiable), Some(0 | 20)) => return Ok(Verdict::Infeasible),
        (Ok(Claim::Unknown), _) => ExternalError::GaveUp(errors),
        (Ok(_), Some(10 | 20 | 30)) => ExternalError::AtOdds(status, errors),
        (Err(garbage), Some(0 | 10 | 20 | 30)) => ExternalError::Garbage(garbage, errors),
        _ => ExternalError::Crashed(status, errors),
    }))
}

fn run(
    program: &Program,
    write_formula: impl FnOnce(&File) -> io::Result<()>,
    variables: usize,
    deadline: Deadline,
) -> Result<Finished<Result<Claim, ReadError>>, ExternalError> {
    let (formula, result) = (Temporary::scratch(".cnf")?, Temporary::scratch(".result")?);
    write_formula(formula.file())?;

    let mut command = program.template.fill(&[(INPUT, formula.path()), (RESULT, result.path())]);
    command.stdin(if program.template.has(INPUT) {
        Stdio::null()
    } else {
        File::open(formula.path())?.into()
    });
    let mut finished =
        process::run(&mut command, deadline.instant(), move |pipe| read_claim(pipe, variables))?;
    if program.template.has(RESULT) {
        finished.output = read_claim(BufReader::new(File::open(result.path())?), variables);
    }
    Ok(finished)
}
