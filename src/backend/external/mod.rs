//! Runs an external SAT solver on the whole formula, and checks its result.

mod counter;
mod model;
mod program;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};

pub use counter::{ModelCount, Precision, count_models};
pub use program::{PROOF, Program, RESULT};

use super::{
    CheckedProof, CheckedVerdict, Job, NoVerdict, Run, check_plan, check_unsat_proof, user_formula,
};
use crate::cnf::{Assignment, BadProof, Claim, LemmasToCheck, ReadError, read_claim};
use crate::encoding::Dimacs;
use crate::limits::LimitReached;
use crate::limits::{LimitedWriter, Limits};
use crate::process::{self, Excerpt, Finished, INPUT, RunError, Tee, Template, Temporary, Times};
use crate::source::Instance;

// Solvers use the exit codes of the SAT Competition. Code 0 does not say what the result is.
const EXIT_SUCCESS: i32 = 0;
const SAT: i32 = 10;
const UNSAT: i32 = 20;
/// clasp exits with this code if it has found a model, and knows that there are no further models.
const SAT_AND_EXHAUSTED: i32 = 30;

/// The ways in which an external program can fail. Each message is printed after the program's
/// name.
#[derive(Debug, thiserror::Error)]
pub enum ExternalError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("could not be run, because its temporary files could not be used: {0}")]
    Files(#[from] io::Error),
    #[error("failed ({0}){1}")]
    Crashed(ExitStatus, Excerpt),
    #[error("gave output that cannot be read: {0}{1}")]
    Unreadable(ReadError, Excerpt),
    #[error("gave an answer that contradicts its {0}{1}")]
    WrongExitCode(ExitStatus, Excerpt),
    #[error("gave up without an answer{0}")]
    GaveUp(Excerpt),
    #[error("gave no count; expected one line such as `c s exact arb int N` or `s mc N`{0}")]
    NoCount(Excerpt),
    #[error("printed more than {0} MiB, and was stopped before it printed a count")]
    TooMuchOutput(u64),
    #[error("wrote a result that could not be read in the time allowed")]
    SlowResult,
    #[error("wrote an invalid proof ({0}). Its answer may still be right, because {1}")]
    KnownFlaw(BadProof, &'static str),
}

/// The temporary files of one run. They are deleted when this value is dropped.
pub struct Files {
    pub formula: Temporary,
    /// A copy of the first part of the solver's standard output.
    pub output: Temporary,
    pub result: Temporary,
    pub proof: Temporary,
}

/// The files of a run after the formula has been written, and the formula's number of variables.
struct Prepared {
    files: Files,
    variables: usize,
}

/// Writes the formula to a file, runs `program` on it, and checks the result.
pub fn solve(program: &Program, instance: &Instance, job: &Job) -> Run {
    let mut times = Times::default();
    let Prepared { files, variables } = match prepare(program, instance, job) {
        Ok(prepared) => prepared,
        Err(error) => return Run::new(Err(error), times),
    };
    let outcome = match run_solver(program, job, &files, variables, &mut times) {
        Ok(Some(model)) => check_model(instance, job, &model),
        Ok(None) => check_unsat(program, instance, job, &files),
        Err(error) => Err(failure(program, error)),
    };
    Run { files: Some(files), ..Run::new(outcome, times) }
}

fn failure(program: &Program, error: ExternalError) -> NoVerdict {
    NoVerdict::External { name: program.name.clone(), error }
}

fn check_model(
    instance: &Instance,
    job: &Job,
    model: &Assignment,
) -> Result<CheckedVerdict, NoVerdict> {
    let recipe = match instance {
        Instance::BuiltIn(recipe) => *recipe,
        Instance::User(user) => {
            return user_formula::check_model(job.calendar, user, model, job.clock.start_stage());
        }
    };
    let span = job.span();
    let checked = check_plan(&span, model, job.clock.start_stage())?;
    model::false_clause(&span, recipe, model)
        .map_or(Ok(checked), |it| Err(NoVerdict::FalseClause(it)))
}

fn check_unsat(
    program: &Program,
    instance: &Instance,
    job: &Job,
    files: &Files,
) -> Result<CheckedVerdict, NoVerdict> {
    let mut proof = None;
    if job.certify && program.template_with_proof.is_some() {
        proof = Some(
            check_its_proof(instance, job, files)
                .map_err(|error| program.allow_for_known_flaws(error))?,
        );
    }
    job.confirm_unsat(instance, proof, program.is_known)
}

fn check_its_proof(
    instance: &Instance,
    job: &Job,
    files: &Files,
) -> Result<CheckedProof, NoVerdict> {
    let limits = job.clock.start_stage();
    let proof = match open(&files.proof, limits) {
        // If the solver wrote no proof file, check an empty proof.
        Err(error) if error.kind() == io::ErrorKind::NotFound => Box::new(io::empty()),
        opened => opened.map_err(BadProof::from)?,
    };
    check_unsat_proof(&job.span(), instance, proof, LemmasToCheck::Needed, limits)
}

fn open(file: &Temporary, limits: Limits) -> io::Result<Box<dyn BufRead>> {
    let path = file.path().to_owned();
    let file = process::read_until(limits, || Ok(Box::new(File::open(path)?)))?;
    Ok(Box::new(BufReader::new(file)))
}

fn prepare(program: &Program, instance: &Instance, job: &Job) -> Result<Prepared, NoVerdict> {
    let limits = job.clock.for_writing();
    let prepared = match instance {
        Instance::BuiltIn(recipe) => {
            let dimacs = Dimacs::new(job.span(), *recipe, limits)?;
            let files = files_with(limits, |out| dimacs.write(Some(job.command), false, out));
            files.map(|files| Prepared { files, variables: dimacs.size.variables })
        }
        Instance::User(user) => {
            let files = files_with(limits, |out| user.submission.write_dimacs(out));
            files.map(|files| Prepared { files, variables: user.highest_variable })
        }
    };
    prepared.map_err(|error| failure_to_write(program, error))
}

/// Converts an error that occurred while the files of a run were being written.
fn failure_to_write(program: &Program, error: io::Error) -> NoVerdict {
    match error.kind() {
        io::ErrorKind::TimedOut => LimitReached::Time.into(),
        _ => failure(program, error.into()),
    }
}

fn files_with(
    limits: Limits,
    write_formula: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<Files> {
    let files = Files {
        formula: Temporary::scratch(".cnf")?,
        output: Temporary::scratch(".out")?,
        result: Temporary::scratch(".result")?,
        proof: Temporary::scratch(".drat")?,
    };
    {
        let file: &mut dyn Write = &mut LimitedWriter::new(limits, files.formula.open_to_write()?);
        let mut out = BufWriter::new(file);
        write_formula(&mut out)?;
        out.flush()?;
    }
    Ok(files)
}

/// Runs the solver. Returns its model, or `None` if it reports that the formula is unsatisfiable.
fn run_solver(
    program: &Program,
    job: &Job,
    files: &Files,
    variables: usize,
    times: &mut Times,
) -> Result<Option<Assignment>, ExternalError> {
    let call = program.call(job.certify);
    let formula = files.formula.path();
    let mut command =
        call.fill(&[(INPUT, formula), (RESULT, files.result.path()), (PROOF, files.proof.path())]);
    command.stdin(standard_input(call, formula)?);

    let copy = files.output.open_to_write()?;
    let ran = process::run(&mut command, job.clock.start_stage(), move |pipe| {
        let mut tee = Tee::new(pipe, copy);
        (read_claim(BufReader::new(&mut tee), variables), tee.end())
    });
    if let Ok(Finished { times: taken, .. }) | Err(RunError::TimedOut(taken, _)) = &ran {
        *times = *taken;
    }
    let Finished { status, output: (mut claim, printed), errors, .. } = ran?;
    if call.has(RESULT) {
        let result = open(&files.result, job.clock.start_stage()).map_err(ReadError::from);
        claim = result.and_then(|result| read_claim(result, variables));
    }

    // Some solvers print their errors on standard output. So an error message quotes both streams,
    // except for the `v` lines of a model.
    let excerpt = printed.without_lines_starting("v ").then(errors);
    accept_claim(claim, status, excerpt)
}

/// Returns the command's standard input. That is the formula, unless the command gets the formula's
/// path as an argument.
fn standard_input(call: &Template, formula: &Path) -> io::Result<Stdio> {
    Ok(if call.has(INPUT) { Stdio::null() } else { File::open(formula)?.into() })
}

/// Accepts the result that a solver printed only if its exit code agrees with that result, or is 0.
fn accept_claim(
    claim: Result<Claim, ReadError>,
    status: ExitStatus,
    excerpt: Excerpt,
) -> Result<Option<Assignment>, ExternalError> {
    match (claim, status.code()) {
        (Ok(Claim::Satisfiable(model)), Some(EXIT_SUCCESS | SAT | SAT_AND_EXHAUSTED)) => {
            Ok(Some(model))
        }
        (Ok(Claim::Unsatisfiable), Some(EXIT_SUCCESS | UNSAT)) => Ok(None),
        (Ok(Claim::Unknown), _) => Err(ExternalError::GaveUp(excerpt)),
        (Ok(_), Some(SAT | UNSAT | SAT_AND_EXHAUSTED)) => {
            Err(ExternalError::WrongExitCode(status, excerpt))
        }
        (Err(ReadError::Io(error)), _) if error.kind() == io::ErrorKind::TimedOut => {
            Err(ExternalError::SlowResult)
        }
        (Err(error), Some(EXIT_SUCCESS | SAT | UNSAT | SAT_AND_EXHAUSTED)) => {
            Err(ExternalError::Unreadable(error, excerpt))
        }
        _ => Err(ExternalError::Crashed(status, excerpt)),
    }
}
