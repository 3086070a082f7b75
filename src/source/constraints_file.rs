//! A file of side constraints: which of its variables are positions, and whether that is certain.
//!
//! If the file has a variable map, the map has all its position variables. If not, the file is in
//! our numbering, where a number's meaning depends on the calendar. A file that has signs of both
//! readings is refused.

use super::{PositionVariables, Renumbered, Submission, Warning, days_of_clauses};
use crate::cnf::{FormatWarning, Lit, Var};
use crate::encoding::Constraints;
use crate::limits::{LimitReached, Limits};
use crate::problem::Calendar;

pub struct ConstraintsFile(Submission);

/// Why a file's meaning is not certain.
#[derive(Debug, thiserror::Error)]
pub enum UnclearFile {
    #[error(
        "line {line}: the header declares {declared} clauses, but the file has {found}; it may be cut short. If it is whole, correct the header"
    )]
    CutShort { line: usize, declared: usize, found: usize },
    #[error("{0}; remove that line if the file is meant for this calendar too")]
    OtherCalendar(Warning),
    #[error(
        "line {line}: variable {var} is named as an auxiliary variable, but it is also {position}; give each position variable a line such as `c var 17 at(3,6)`, and no other name"
    )]
    TwoMeanings { line: usize, var: Var, position: String },
    #[error(
        "line {line}: variable {var} has no name, and the other names follow windgod's numbering, so it could be {position} or an auxiliary variable; add `c var {var} {position}` or `c var {var} aux({var})`"
    )]
    Unnamed { line: usize, var: Var, position: String },
    #[error(transparent)]
    Limit(#[from] LimitReached),
}

impl ConstraintsFile {
    pub fn new(mut submission: Submission) -> Result<ConstraintsFile, UnclearFile> {
        for warning in &submission.warnings {
            match *warning {
                Warning::FormatWarning(FormatWarning::ClauseCount { line, declared, found })
                    if found < declared =>
                {
                    return Err(UnclearFile::CutShort { line, declared, found });
                }
                Warning::OtherRules { .. } => {
                    return Err(UnclearFile::OtherCalendar(warning.clone()));
                }
                _ => {}
            }
        }
        submission.map.is_partial = true;
        Ok(ConstraintsFile(submission))
    }

    /// Whether it means the same for calendars of other lengths.
    pub fn has_names(&self) -> bool {
        self.0.map.has_lines()
    }

    pub fn check_stated(&self, calendar: &Calendar) -> Result<(), UnclearFile> {
        self.0.other_calendar(calendar).map(UnclearFile::OtherCalendar).map_or(Ok(()), Err)
    }

    /// Adds its clauses, with auxiliary variables of their own. `name` is the file's.
    pub fn add_to(
        &mut self,
        constraints: &mut Constraints,
        calendar: &Calendar,
        name: &str,
    ) -> Result<(), UnclearFile> {
        self.0.map.position_vars = PositionVariables::of(calendar);
        self.check_names()?;
        let (submission, map) = (&self.0, &self.0.map);
        let renumbered = Renumbered::new(submission, Limits::NONE)?;

        let earlier_auxiliaries = constraints.auxiliaries.len();
        let shifted = |&lit: &Lit| match map.position_vars.is_auxiliary(lit.var()) {
            true => lit.with_var(Var::from_index(lit.var().index() + earlier_auxiliaries)),
            false => lit,
        };
        let days = days_of_clauses(&renumbered.formula, &map.position_vars);
        for (index, (clause, day)) in renumbered.formula.clauses().zip(days).enumerate() {
            let clause: Vec<Lit> = clause.iter().map(shifted).collect();
            let reason = renumbered.reason(submission, index);
            constraints.add(&clause, day, format_args!("{name}, {reason}"));
        }
        let auxiliaries = renumbered.theirs[map.position_vars.count()..].iter().flatten();
        constraints.auxiliaries.extend(auxiliaries.map(|lit| map.auxiliary(lit.var())));
        Ok(())
    }

    fn check_names(&self) -> Result<(), UnclearFile> {
        let Submission { formula, map, lines, .. } = &self.0;
        if let Some((line, var, position)) = map.first_name_of_a_position() {
            return Err(UnclearFile::TwoMeanings { line, var, position });
        }
        if !map.has_lines() || map.is_own() {
            return Ok(());
        }
        for (clause, &line) in formula.clauses().zip(lines) {
            for var in clause.iter().map(|lit| lit.var()) {
                if !map.position_vars.is_auxiliary(var) && !map.has_a_name_for(var) {
                    let position = map.position_vars.name(var);
                    return Err(UnclearFile::Unnamed { line, var, position });
                }
            }
        }
        Ok(())
    }

    /// What is odd about it, for the calendar that it was last added to.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let map = &self.0.map;
        let on_a_position =
            map.named_auxiliaries().find(|&(_, var)| !map.position_vars.is_auxiliary(var));
        let by_its_name = on_a_position.filter(|_| !map.is_own()).map(|(line, var)| {
            let position = map.position_vars.name(var);
            format!("line {line}: variable {var} is auxiliary by its name, though windgod's numbering has {position} there")
        });
        // A constraint need not mention every position.
        let of_the_format =
            self.0.warnings.iter().filter(|it| !matches!(it, Warning::Short { .. }));
        of_the_format.map(Warning::to_string).chain(by_its_name)
    }
}
