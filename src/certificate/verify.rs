//! Checks certificates, trusting nothing in their folder. No solver runs here.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use super::{CNF, DRAT, FORMAT_VERSION, FORMAT_WORDS, LRAT, PLAN, file_name};
use crate::cnf::{Formula, ReadError, TooLarge, check_drat, check_lrat, read_dimacs};
use crate::encoding::{Recipe, Span};
use crate::problem::plan_file::{self, PlanFileError};
use crate::problem::{Calendar, Violation, printable, text_file};

#[derive(Debug, PartialEq, Eq)]
pub enum Certified {
    Feasible,
    Infeasible,
}

#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("no certificate: there is neither {} nor {}", file_name(*.0, PLAN), file_name(*.0, CNF))]
    Missing(usize),
    #[error("{0}: {1}")]
    File(String, Flaw),
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    PlanFile(#[from] PlanFileError),
    #[error(transparent)]
    IllegalPlan(#[from] Violation),
    #[error("it is in certificate format {0}, and this windgod reads format {FORMAT_VERSION}")]
    Version(String),
    #[error("it is not this calendar's formula under these rules: clause {0} differs")]
    OtherFormula(usize),
}

/// Every one of the data set's files that is in the folder must hold.
pub fn verify(
    calendar: &Calendar,
    set: usize,
    folder: &Path,
) -> Result<Result<Certified, Rejection>, TooLarge> {
    let has = |extension| folder.join(file_name(set, extension)).exists();
    let check = |extension, check: &dyn Fn(&Path) -> Result<(), Flaw>| {
        let name = file_name(set, extension);
        check(&folder.join(&name)).map_err(|flaw| Rejection::File(name, flaw))
    };

    let mut outcome = Err(Rejection::Missing(set));
    if has(PLAN) {
        outcome = check(PLAN, &|path| check_plan(path, calendar)).map(|()| Certified::Feasible);
        if outcome.is_err() {
            return Ok(outcome);
        }
    }
    if has(CNF) || has(LRAT) || has(DRAT) {
        // The proofs are held to the formula made here, not to the one in the folder.
        let formula = Recipe::FROZEN.formula(&Span::whole(calendar))?;
        outcome = check(CNF, &|path| check_formula(path, &formula))
            .and_then(|()| check(LRAT, &|path| Ok(check_lrat(&formula, open(path)?)?)))
            .and_then(|()| check(DRAT, &|path| Ok(check_drat(&formula, open(path)?)?)))
            .map(|()| Certified::Infeasible);
    }
    Ok(outcome)
}

fn check_plan(path: &Path, calendar: &Calendar) -> Result<(), Flaw> {
    check_version(path)?;
    let text = text_file::read(File::open(path)?)?;
    Ok(plan_file::read(&text, calendar.rules())?.check(calendar)?)
}

fn check_formula(path: &Path, formula: &Formula) -> Result<(), Flaw> {
    check_version(path)?;
    let stored = read_dimacs(open(path)?)?.formula;
    if stored == *formula {
        return Ok(());
    }
    let alike =
        stored.clauses().zip(formula.clauses()).take_while(|(stored, fresh)| stored == fresh);
    Err(Flaw::OtherFormula(alike.count() + 1))
}

/// A file that names no version is held to this one.
fn check_version(path: &Path) -> Result<(), Flaw> {
    let mut line = Vec::new();
    open(path)?.take(200).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    match line.split_once(FORMAT_WORDS).and_then(|(_, rest)| rest.split_whitespace().next()) {
        Some(version) if version != FORMAT_VERSION => Err(Flaw::Version(printable(version))),
        _ => Ok(()),
    }
}

fn open(path: &Path) -> io::Result<impl BufRead> {
    // A pipe or a device in a certificate's place could be read for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path).map(text_file::stream)
}
