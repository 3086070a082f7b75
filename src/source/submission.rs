//! Reads a user's DIMACS file, with its variable map and its comments.

use std::io::{self, BufRead, Write};

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::map::{Map, short_line};
use super::map_line::{self, Comment};
use super::position_variables::PositionVariables;
use crate::cnf::{
    DimacsFile, DimacsWriter, FormatWarning, Formula, Lit, ReadError, Size, Var, read_dimacs,
};
use crate::problem::{Calendar, printable};
use crate::text::one_line;

/// A formula with the variable numbers that its author gave it.
pub struct Submission {
    pub formula: Formula,
    pub map: Map,
    /// The line number of each clause. This is empty if the formula was not read from DIMACS text.
    pub lines: Vec<usize>,
    pub warnings: Vec<Warning>,
    /// The comments that are not part of the variable map, each with its line number. Empty
    /// comments, `p show` lines and z3's comments about terms (see [`Comment::Term`]) are left out.
    pub(super) comments: Vec<(usize, String)>,
    /// The line number of the header `p cnf`, or 0 if there is no header.
    header_line: usize,
}

/// A problem that does not prevent a file from being read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("line {}: {}; strict solvers will refuse the file", .0.line(), .0)]
    FormatWarning(FormatWarning),
    #[error(
        "line {line}: this comment seems to name a position but is not a line of a variable map, so it is ignored{}; the form is `c var 17 at(3,6)`",
        total_if_several(*count)
    )]
    NearMiss { line: usize, count: usize },
    #[error(
        "line {line}: variable {var} stands for a whole term with the operator `{operator}`, so the file does not have that constraint. z3's dimacs() does not convert terms to clauses. Write `Then('simplify', 'card2bv', 'bit-blast', 'tseitin-cnf')(goal)[0].dimacs()`, and restate any term that remains after that"
    )]
    NotAClause { line: usize, var: Var, operator: String },
    #[error(
        "line {line}: the variable map names variable {var}, which is in no clause; the formula has only {highest} variables"
    )]
    Unused { line: usize, var: Var, highest: usize },
    /// The formula has too few variables to be in windgod's numbering.
    #[error("the formula has {has} variables, but this calendar has {needed} position variables")]
    TooFewVariables { has: usize, needed: usize },
    #[error(
        "line {line}: the rules differ: the formula is for `{theirs}`, but the options say `{ours}`"
    )]
    OtherRules { line: usize, theirs: String, ours: String },
    #[error(
        "line {line}: the file is for a calendar with `{theirs}`, but the given calendar has `{ours}`"
    )]
    OtherCalendar { line: usize, theirs: String, ours: String },
    /// This warning is shown only if the formula has been found to be wrong, as a possible cause.
    #[error(
        "the formula has no variable map, so windgod's numbering was assumed; a variable map has a comment such as `c var 17 at(3,6)` for each day and position"
    )]
    NoMap,
}

fn total_if_several(count: usize) -> String {
    if count > 1 { format!(" (the file has {count} such comments)") } else { String::new() }
}

/// Compares two lists of the form `NAME VALUE NAME VALUE …`, and finds the first name whose values
/// differ. Returns two texts of the form `NAME VALUE`: the first has the value in `stated`, and the
/// second has the value in `ours`.
fn first_difference(stated: &str, ours: &str) -> Option<(String, String)> {
    let words = stated.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    for (name, theirs) in words.tuples() {
        for (our_name, ours) in ours.split(' ').tuples() {
            if name == our_name && theirs != ours {
                return Some((format!("{name} {}", printable(theirs)), format!("{name} {ours}")));
            }
        }
    }
    None
}

/// Returns a warning if `comment` has the form `rules: OPTION VALUE …`, which windgod writes, and
/// disagrees with the calendar's rules.
fn other_rules_in(line: usize, comment: &str, calendar: &Calendar) -> Option<Warning> {
    let stated = comment.trim().strip_prefix("rules:")?;
    let (theirs, ours) = first_difference(stated, &calendar.rules().to_string())?;
    Some(Warning::OtherRules { line, theirs, ours })
}

impl Submission {
    /// Wraps a formula that is already in windgod's numbering.
    pub fn new(formula: Formula, calendar: &Calendar) -> Submission {
        let map = Map::new(PositionVariables::of(calendar));
        let (lines, warnings, comments) = Default::default();
        Submission { formula, map, lines, warnings, comments, header_line: 0 }
    }

    /// Reads a DIMACS file. It fails if the clauses have more than `most_literals` literals, or if
    /// the comments have more than that many words.
    pub fn read(
        dimacs: impl BufRead,
        calendar: &Calendar,
        most_literals: usize,
    ) -> Result<Submission, ReadError> {
        let mut map = Map::new(PositionVariables::of(calendar));
        let (mut first_near_miss, mut near_misses) = (None, 0);
        let (mut comments, mut terms) = (Vec::new(), FxHashMap::default());
        let mut take_comment = |line: usize, comment: &str| match map_line::classify(comment) {
            Comment::Position { literals, day, village } => map.add(line, literals, day, village),
            Comment::NearMiss => {
                first_near_miss.get_or_insert(line);
                near_misses += 1;
                comments.push((line, one_line(comment.trim())));
                Ok(())
            }
            Comment::Auxiliary { variable, name, text } => {
                if !map.name_auxiliary(line, variable, name, text) {
                    comments.push((line, one_line(comment.trim())));
                }
                Ok(())
            }
            Comment::Term { variable, operator } => {
                if let Some(var) = variable.parse().ok().and_then(Lit::from_dimacs).map(Lit::var) {
                    let operator = printable(operator);
                    terms.insert(var, Warning::NotAClause { line, var, operator });
                }
                Ok(())
            }
            Comment::Other => {
                comments.push((line, one_line(comment.trim())));
                Ok(())
            }
        };
        let (mut words, mut other_rules) = (0, None);
        let mut on_comment = |line: usize, comment: &str| {
            // The leading `c` counts as a word, so that empty comments are limited too.
            words += 1 + comment.split_whitespace().count();
            if words > most_literals {
                return Err(format!("the comments exceed the limit of {most_literals} words"));
            }
            other_rules = other_rules.take().or_else(|| other_rules_in(line, comment, calendar));
            take_comment(line, comment)
        };
        let DimacsFile { formula, declared_variables, header_line, lines, format_warnings } =
            read_dimacs(dimacs, Some(&mut on_comment), most_literals)?;

        let mut warnings: Vec<_> =
            format_warnings.into_iter().map(Warning::FormatWarning).collect();
        warnings.extend(first_near_miss.map(|line| Warning::NearMiss { line, count: near_misses }));
        // The solver z3 writes a comment for each expression that it has not converted to clauses
        // (see `Comment::Term`). It also writes such comments for expressions that it has removed
        // from the clauses, such as `false`. Only an expression whose variable is in a clause gets
        // a warning.
        if !terms.is_empty() {
            warnings.extend(formula.clauses().flatten().find_map(|lit| terms.remove(&lit.var())));
        }
        warnings.extend(other_rules);
        let highest = formula.variables().max(declared_variables.unwrap_or(0));
        if let Some((line, var)) = map.first_line_past(highest) {
            warnings.push(Warning::Unused { line, var, highest });
        }
        if !map.has_own_numbering() && highest < map.position_vars.count() {
            warnings
                .push(Warning::TooFewVariables { has: highest, needed: map.position_vars.count() });
        }
        // A comment is shown as the reason for the clauses below it. Drop the comments that cannot
        // be reasons: empty comments, and `p show` lines, which list variables for a program that
        // counts a formula's models.
        comments.retain(|(_, text)| !text.is_empty() && !text.starts_with("p show "));
        Ok(Submission { formula, map, lines, warnings, comments, header_line })
    }

    /// Returns a warning if the file has a comment `calendar: days N, festivals F`, which windgod
    /// writes, and that comment disagrees with `calendar`.
    pub fn other_calendar(&self, calendar: &Calendar) -> Option<Warning> {
        self.comments.iter().find_map(|(line, comment)| {
            let stated = comment.strip_prefix("calendar:")?;
            let (days, festivals) = (calendar.day_count(), calendar.festivals().count());
            let (theirs, ours) =
                first_difference(stated, &format!("days {days} festivals {festivals}"))?;
            Some(Warning::OtherCalendar { line: *line, theirs, ours })
        })
    }

    /// Returns the reason to show beside the clause at `index`: its line number, and the nearest
    /// comment above it. Comments above the header are not used.
    pub fn reason(&self, index: usize) -> String {
        let Some(&line) = self.lines.get(index) else { return format!("clause {}", index + 1) };
        let above = self.comments.partition_point(|comment| comment.0 <= line);
        match self.comments[..above].last() {
            Some((at, text)) if *at > self.header_line => {
                format!("line {line}: {}", short_line(text))
            }
            _ => format!("line {line}"),
        }
    }

    /// Returns the formula's size. A variable is counted if it is in a clause, or if it says where
    /// the cloud is. So unused variable numbers and the count in the header make no difference.
    pub fn size(&self) -> Size {
        let in_clauses = self.formula.clauses().flatten().map(|lit| lit.var());
        let mut is_used = FixedBitSet::with_capacity(self.highest_variable());
        is_used.extend(in_clauses.chain(self.map.mapped()).map(Var::index));
        Size {
            variables: is_used.count_ones(..),
            clauses: self.formula.clause_count(),
            literals: self.formula.literal_count(),
        }
    }

    pub fn highest_variable(&self) -> usize {
        self.formula.variables().max(self.map.highest_variable())
    }

    /// Writes the variable map and the clauses as DIMACS that even strict solvers accept.
    pub fn write_dimacs(&self, out: &mut impl Write) -> io::Result<()> {
        self.map.write(out)?;
        writeln!(out, "p cnf {} {}", self.highest_variable(), self.formula.clause_count())?;
        let mut out = DimacsWriter::new(out);
        self.formula.clauses().try_for_each(|clause| out.write(clause.iter().copied()))
    }

    /// Returns the warning that the file was written for different rules, if there is such a
    /// warning.
    pub fn other_rules(&self) -> Option<&Warning> {
        self.warnings.iter().find(|warning| matches!(warning, Warning::OtherRules { .. }))
    }

    /// Returns the additional warning to show if the formula has been found to be wrong. A file
    /// without a variable map may simply have been read in the wrong numbering.
    pub fn warning_on_failure(&self) -> Option<Warning> {
        let is_from_a_file = !self.lines.is_empty();
        (is_from_a_file && !self.map.has_lines()).then_some(Warning::NoMap)
    }
}

impl Warning {
    /// Adds this warning to the list `earlier`, unless the list already has a warning of the same
    /// kind. Returns true if the warning was added.
    pub fn add_if_new(&self, earlier: &mut Vec<Warning>) -> bool {
        let is_new = !earlier.iter().any(|other| other.is_like(self));
        if is_new {
            earlier.push(self.clone());
        }
        is_new
    }

    /// Returns whether the two warnings are of the same kind, ignoring details such as line
    /// numbers.
    fn is_like(&self, other: &Warning) -> bool {
        use std::mem::discriminant;
        match (self, other) {
            (Warning::FormatWarning(one), Warning::FormatWarning(other)) => {
                discriminant(one) == discriminant(other)
            }
            _ => discriminant(self) == discriminant(other),
        }
    }
}
