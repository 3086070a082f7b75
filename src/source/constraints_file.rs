//! Reads a file of *side constraints*: a user's clauses, which a plan must satisfy in addition to
//! the rules. The file is refused unless its meaning is certain.
//!
//! An *`at` line* is a comment such as `c var 17 at(3,6)`, which names a position variable. If the
//! file has `at` lines, only the variables that they name are position variables. A file with no
//! `at` line is read in windgod's numbering, in which the meaning of a number depends on the
//! calendar. A wrong guess would give a wrong verdict, so a file is refused if anything in it
//! suggests that its author meant something else.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::map::short_line;
use super::{
    PositionVariables, Renumbered, Submission, Warning, days_of_clauses, map_line, naming,
    pure_literals,
};
use crate::cnf::{FormatWarning, Lit, Var};
use crate::encoding::Constraints;
use crate::limits::{LimitReached, Limits};
use crate::problem::{Calendar, Day};

/// The command `encode` writes a comment that describes windgod's numbering. That comment starts
/// with this text.
const STATES_OUR_NUMBERING: &str = "variable (d-1)*";
/// A warning lists at most this many variables by name.
const MOST_NAMES_IN_A_WARNING: usize = 3;

const RULES_OUT_NOTHING: &str = "the file's auxiliary variables alone can satisfy all its clauses, so \
    the file rules out no plan. A file does not share its auxiliary variables with another \
    file, or with an encoding";

/// A file of side constraints that has passed the checks which do not depend on a calendar.
pub struct ConstraintsFile(Submission);

/// The reason why a file's meaning is not certain.
#[derive(Debug, thiserror::Error)]
pub enum UnclearFile {
    #[error(
        "line {line}: the header declares {declared} clauses, but the file has {found}; the end of the file may be missing. If the file is complete, correct the header"
    )]
    CutShort { line: usize, declared: usize, found: usize },
    #[error("{0}; remove that line if the file is meant for this calendar too")]
    OtherCalendar(Warning),
    #[error(
        "line {line}: {position}: the days are 1 to {last}, so this calendar is too short for the file"
    )]
    LaterDay { line: usize, position: String, last: Day },
    #[error(
        "line {line}: variable {var} is named as an auxiliary variable, but it is also {position}; give each position variable a line such as `c var 17 at(3,6)`, and no other name"
    )]
    TwoMeanings { line: usize, var: Var, position: String },
    #[error(
        "line {line}: variable {var} has no name, and the other names follow windgod's numbering, so it could be {position} or an auxiliary variable; add `c var {var} {position}` or `c var {var} aux({var})`"
    )]
    Unnamed { line: usize, var: Var, position: String },
    #[error(
        "line {line}: this comment seems to give a variable a name, so the file may have a numbering of its own, but it has no line such as `c var 17 at(3,6)`. Add such a line for each position variable that the file uses. If the file is in windgod's numbering, remove the comment"
    )]
    OwnNames { line: usize },
    #[error(
        "line {line}: this comment seems to name a position variable, but windgod cannot read it. Write `c var 17 at(3,6)` to say that variable 17 is true if the cloud is at 6 on day 3, or remove the comment"
    )]
    NearMiss { line: usize },
    #[error(transparent)]
    NotAClause(Warning),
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
                Warning::NearMiss { line, .. } => return Err(UnclearFile::NearMiss { line }),
                Warning::NotAClause { .. } => return Err(UnclearFile::NotAClause(warning.clone())),
                _ => {}
            }
        }
        check_comments(&submission)?;
        submission.map.is_partial = true;
        Ok(ConstraintsFile(submission))
    }

    /// Returns whether the file has `at` lines. Only a file with such lines has the same meaning
    /// for calendars of different lengths.
    pub fn has_at_lines(&self) -> bool {
        self.0.map.has_lines()
    }

    /// Checks that `calendar` has every day that the file names, and that it agrees with the file's
    /// comment `c calendar:`, if there is one.
    pub fn check_fits(&self, calendar: &Calendar) -> Result<(), UnclearFile> {
        let map = &self.0.map;
        if let Some((line, ours)) = map.latest_position()
            && PositionVariables::of(calendar).is_auxiliary(ours)
        {
            let (position, last) = (map.position_vars.name(ours), calendar.days().last);
            return Err(UnclearFile::LaterDay { line, position, last });
        }
        self.0.other_calendar(calendar).map(UnclearFile::OtherCalendar).map_or(Ok(()), Err)
    }

    /// Adds the file's clauses to `constraints`, and returns the warnings about the file. The
    /// file's auxiliary variables get new numbers, so that no other file shares them. `name` is the
    /// file's name.
    pub fn add_to(
        &mut self,
        constraints: &mut Constraints,
        calendar: &Calendar,
        name: &str,
        limits: Limits,
    ) -> Result<Vec<String>, UnclearFile> {
        self.0.map.position_vars = PositionVariables::of(calendar);
        self.check_names()?;
        let (submission, map) = (&self.0, &self.0.map);
        let renumbered = Renumbered::new(submission, limits)?;

        constraints.start_group(name);
        let earlier_auxiliaries = constraints.auxiliaries.len();
        let shifted = |&lit: &Lit| match map.position_vars.is_auxiliary(lit.var()) {
            true => lit.with_var(Var::from_index(lit.var().index() + earlier_auxiliaries)),
            false => lit,
        };
        let days = days_of_clauses(&renumbered.formula, &map.position_vars);
        for (index, (clause, day)) in renumbered.formula.clauses().zip(days).enumerate() {
            limits.check_time_at(index)?;
            let clause: Vec<Lit> = clause.iter().map(shifted).collect();
            let reason = renumbered.reason(submission, index);
            constraints.add(&clause, day, format_args!("{name}, {reason}"));
        }
        let auxiliaries = renumbered.theirs[map.position_vars.count()..].iter().flatten();
        constraints.auxiliaries.extend(auxiliaries.map(|lit| map.auxiliary(lit.var())));
        Ok(self.format_warnings().chain(self.warnings_of_no_effect(&renumbered)).collect())
    }

    /// Fails if a position variable also has the name of an auxiliary variable, or if a variable
    /// without a name could be of either kind.
    fn check_names(&self) -> Result<(), UnclearFile> {
        let Submission { formula, map, lines, .. } = &self.0;
        if let Some((line, var, position)) = map.first_position_named_as_auxiliary() {
            return Err(UnclearFile::TwoMeanings { line, var, position });
        }
        if !map.has_lines() || map.has_own_numbering() {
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

    /// Returns warnings about clauses that rule out no plan, which their author probably did not
    /// intend.
    fn warnings_of_no_effect(&self, renumbered: &Renumbered) -> Vec<String> {
        let map = &self.0.map;
        let pure = pure_literals::eliminate(&renumbered.formula, &map.position_vars);
        let in_the_file = pure.one_signed.iter().filter_map(|var| renumbered.theirs[var.index()]);
        let mut known_names = self.auxiliary_names();
        let named = in_the_file.filter_map(|lit| known_names.remove(&lit.var()));
        let mut names: Vec<String> = named.map(|name| format!("`{name}`")).collect();
        if names.len() > MOST_NAMES_IN_A_WARNING {
            let others = names.split_off(MOST_NAMES_IN_A_WARNING);
            names.push(format!("and {} more", others.len()));
        }

        let mut warnings = Vec::new();
        // Do not warn about a file that `encode` wrote. In a built-in encoding, it is normal for
        // some variables of the last days to occur with only one sign.
        if !names.is_empty() && !states_our_numbering(&self.0) {
            warnings.push(format!(
                "the clauses that have {} rule out no plan, because each such auxiliary variable occurs with only one sign. Only a name of the form at(3,6) means something to windgod, so add clauses that define the variable",
                names.join(", ")
            ));
        }
        if pure.satisfy_all_clauses && renumbered.formula.clause_count() > 0 {
            warnings.push(RULES_OUT_NOTHING.into());
        }
        warnings
    }

    /// Returns the name of each auxiliary variable that has one. A comment that has only a number
    /// and a word counts as a name here, because z3 writes `c 2 rain` for a variable `rain`.
    fn auxiliary_names(&self) -> FxHashMap<Var, String> {
        let Submission { map, comments, .. } = &self.0;
        let plain_words = comments.iter().filter_map(|(_, text)| {
            let (number, word) = text.split_whitespace().collect_tuple()?;
            Some((Lit::from_dimacs(number.parse().ok()?)?.var(), short_line(word)))
        });
        let in_the_map = map.named_auxiliaries().map(|(_, var)| (var, map.auxiliary(var).name));
        plain_words.chain(in_the_map).collect()
    }

    /// Returns the warnings about the file's format and names. Which variables are position
    /// variables depends on the calendar, and this method uses the calendar that was last passed to
    /// [`Self::add_to`].
    fn format_warnings(&self) -> impl Iterator<Item = String> {
        let map = &self.0.map;
        let on_a_position =
            map.named_auxiliaries().find(|&(_, var)| !map.position_vars.is_auxiliary(var));
        let by_its_name = on_a_position.filter(|_| !map.has_own_numbering()).map(|(line, var)| {
            let position = map.position_vars.name(var);
            format!("line {line}: variable {var} is read as an auxiliary variable because of its name, although in windgod's numbering it is {position}")
        });
        // Omit the warning about too few variables, because constraints need not mention every
        // position.
        let of_the_format =
            self.0.warnings.iter().filter(|it| !matches!(it, Warning::TooFewVariables { .. }));
        of_the_format.map(Warning::to_string).chain(by_its_name)
    }
}

/// Returns whether the file has the comment in which `encode` describes windgod's numbering.
fn states_our_numbering(submission: &Submission) -> bool {
    submission.comments.iter().any(|(_, text)| text.starts_with(STATES_OUR_NUMBERING))
}

/// Fails if a comment seems to give a variable a meaning that windgod would ignore.
fn check_comments(submission: &Submission) -> Result<(), UnclearFile> {
    if states_our_numbering(submission) {
        return Ok(());
    }
    let Submission { formula, map, comments, .. } = submission;
    let mut used = FixedBitSet::with_capacity(formula.variables());
    used.extend(formula.clauses().flatten().map(|lit| lit.var().index()));
    for var in map.named_variables().filter(|var| var.index() < formula.variables()) {
        used.remove(var.index());
    }
    let is_used_and_unnamed = |number: usize| number > 0 && used.contains(number - 1);
    let mut comments = comments.iter().filter(|(_, text)| !map_line::is_about_the_file(text));

    if map.has_lines() {
        // In a file that has `at` lines, a variable with no `at` line is auxiliary. A comment may
        // give that variable any name that does not look like the name of a position variable.
        let near_miss = comments.find(|(_, text)| {
            naming::has_the_word_at(text) && naming::names_a_number(text, is_used_and_unnamed)
        });
        return near_miss.map_or(Ok(()), |&(line, _)| Err(UnclearFile::NearMiss { line }));
    }
    let in_another_form = comments.find(|(_, text)| {
        naming::names_a_number(text, is_used_and_unnamed) || naming::defines_a_name(text)
    });
    let in_a_known_form = map.named_auxiliaries().map(|(line, _)| line);
    let first_line = in_a_known_form.chain(in_another_form.map(|&(line, _)| line)).min();
    first_line.map_or(Ok(()), |line| Err(UnclearFile::OwnNames { line }))
}
