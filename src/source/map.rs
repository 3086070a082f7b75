//! The *variable map* of a user's formula, which says which literals stand for each position of the
//! cloud on each day.
//!
//! Each *line* of the map is a comment in the DIMACS file. For example, `c var -4 9 at(3,7)` says
//! that the cloud is at position 7 on day 3 exactly when the literals -4 and 9 are both true. In
//! the code below, the name `ours` marks something in windgod's numbering, usually a position
//! variable.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::position_variables::PositionVariables;
use crate::cnf::{Assignment, Lit, Var};
use crate::encoding::VariableNote;
use crate::limits::MAX_LITERALS;
use crate::problem::{Day, Position, printable};
use crate::text::one_line;

pub struct Map {
    pub position_vars: PositionVariables,
    /// The line for each position variable. The keys are in windgod's numbering.
    lines: BTreeMap<Var, MapLine>,
    /// True if some line differs from windgod's numbering.
    has_own_numbering: bool,
    /// True for a constraints file, which need not mention every position. This field decides what
    /// it means if a map has lines, but no line for some position variable. In a constraints file,
    /// that variable is unconstrained. In any other formula that has its own numbering, that
    /// variable is always false.
    pub is_partial: bool,
    /// The name and meaning of each named auxiliary variable, with the number of the line that
    /// names it. The keys are in the author's numbering.
    auxiliaries: BTreeMap<Var, (usize, VariableNote)>,
}

struct MapLine {
    number: usize,
    /// The position variable is true exactly when all these literals of the author's formula are
    /// true.
    literals: Vec<Lit>,
}

impl Map {
    /// Creates a map with no lines, which stands for windgod's numbering.
    pub fn new(position_vars: PositionVariables) -> Map {
        let (lines, auxiliaries) = (BTreeMap::new(), BTreeMap::new());
        Map { position_vars, lines, has_own_numbering: false, is_partial: false, auxiliaries }
    }

    /// Adds the line `LITERALS at(DAY,VILLAGE)`, which is line `number` of the file. The error is a
    /// message for the user.
    pub fn add(
        &mut self,
        number: usize,
        literals: &str,
        day: &str,
        village: &str,
    ) -> Result<(), String> {
        let name = format!("at({},{})", printable(day), printable(village));
        let last = self.position_vars.days.last;
        let day = match day.parse().ok().and_then(Day::new) {
            Some(day) if day <= last => day,
            _ => return Err(format!("{name}: the days are 1 to {last}")),
        };
        let is_named = |position: &Position| village.parse() == Ok(position.top_left().number());
        let Some((_, ours)) = self.position_vars.on(day).find(|(position, _)| is_named(position))
        else {
            let villages = self.position_vars.positions.iter().join(" ");
            return Err(format!("{name}: the cloud's top-left village is one of {villages}"));
        };

        let literal = |word: &str| {
            let lit = word.parse().ok().and_then(Lit::from_dimacs);
            lit.filter(|lit| lit.var().index() < MAX_LITERALS)
                .ok_or_else(|| format!("{name}: `{}` is not a literal", printable(word)))
        };
        let literals: Vec<_> = literals.split_whitespace().map(literal).try_collect()?;
        self.has_own_numbering |= literals != [ours];
        // An exact repeat is allowed, because a SAT library and the author may both write the line.
        let first =
            self.lines.entry(ours.var()).or_insert(MapLine { number, literals: literals.clone() });
        if first.literals == literals { Ok(()) } else { Err(format!("{name} is given twice")) }
    }

    /// Records the name of an auxiliary variable. Returns false, and records nothing, if `variable`
    /// is not the number of one variable.
    pub fn name_auxiliary(&mut self, line: usize, variable: &str, name: &str, text: &str) -> bool {
        let lit = variable.parse().ok().and_then(Lit::from_dimacs);
        let Some(lit) = lit.filter(|lit| lit.is_positive()) else { return false };
        let text = if text.is_empty() { name } else { text };
        let note = VariableNote { name: short_line(name), meaning: short_line(text) };
        self.auxiliaries.insert(lit.var(), (line, note));
        true
    }

    /// Returns each variable that a comment names as an auxiliary variable, with the line number of
    /// that comment.
    pub fn named_auxiliaries(&self) -> impl Iterator<Item = (usize, Var)> {
        self.auxiliaries.iter().map(|(&var, &(line, _))| (line, var))
    }

    /// Finds the first position variable that a comment also names as an auxiliary variable.
    /// Returns the line number of that comment, the author's variable, and the position variable's
    /// name, such as `at(3,6)`.
    pub fn first_position_named_as_auxiliary(&self) -> Option<(usize, Var, String)> {
        if self.auxiliaries.is_empty() {
            return None;
        }
        self.position_vars.variables().find_map(|ours| {
            let [only] = self.literals(ours)?[..] else { return None };
            let (line, _) = self.auxiliaries.get(&only.var())?;
            Some((*line, only.var(), self.position_vars.name(ours)))
        })
    }

    /// Returns whether a comment names `var`, as a position variable or as an auxiliary variable.
    /// The map must follow windgod's numbering.
    pub fn has_a_name_for(&self, var: Var) -> bool {
        self.lines.contains_key(&var) || self.auxiliaries.contains_key(&var)
    }

    /// Returns the name and the meaning of an auxiliary variable in the author's numbering.
    pub fn auxiliary(&self, var: Var) -> VariableNote {
        let unnamed =
            || VariableNote { name: format!("aux({var})"), meaning: format!("aux({var})") };
        self.auxiliaries.get(&var).map_or_else(unnamed, |(_, note)| note.clone())
    }

    /// Returns the reason to show beside a clause that windgod added to define the variable `ours`.
    pub fn reason(&self, ours: Var) -> String {
        let name = self.position_vars.name(ours);
        match self.lines.get(&ours) {
            Some(line) => format!("line {}: the variable map says what {name} is", line.number),
            None => format!("the variable map has no line for {name}"),
        }
    }

    /// Writes the map's lines as DIMACS comments of the form `c var 17 at(3,6)`.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for (&ours, line) in &self.lines {
            writeln!(
                out,
                "c var {} {}",
                line.literals.iter().join(" "),
                self.position_vars.name(ours)
            )?;
        }
        Ok(())
    }

    /// Returns the author's variables that say where the cloud is. A variable may be returned more
    /// than once.
    pub fn mapped(&self) -> impl Iterator<Item = Var> {
        self.position_vars
            .variables()
            .flat_map(|ours| self.literals(ours).unwrap_or_default())
            .map(Lit::var)
    }

    /// Finds the first line that has a variable whose number is greater than `variables`. Returns
    /// the line's number and that variable.
    pub fn first_line_past(&self, variables: usize) -> Option<(usize, Var)> {
        let named = self
            .lines
            .values()
            .flat_map(|line| line.literals.iter().map(|lit| (line.number, lit.var())));
        named.filter(|(_, var)| var.index() >= variables).min()
    }

    /// Finds the line for the latest day that the map mentions. Returns the line's number, and its
    /// position variable in windgod's numbering.
    pub fn latest_position(&self) -> Option<(usize, Var)> {
        self.lines.last_key_value().map(|(&ours, line)| (line.number, ours))
    }

    /// Returns the formula's variables that a comment names, as a position or as auxiliary.
    pub fn named_variables(&self) -> impl Iterator<Item = Var> {
        let positions = self.lines.values().flat_map(|line| &line.literals).map(|lit| lit.var());
        positions.chain(self.auxiliaries.keys().copied())
    }

    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Returns whether the formula's numbering differs from windgod's numbering.
    pub fn has_own_numbering(&self) -> bool {
        self.has_own_numbering
    }

    /// Returns the author's literals whose conjunction stands for `ours`. Returns `None` if the
    /// formula has no literals for that position variable.
    pub fn literals(&self, ours: Var) -> Option<Vec<Lit>> {
        let uses_only_the_lines = self.has_own_numbering || self.is_partial && self.has_lines();
        if !uses_only_the_lines {
            return Some(vec![ours.is(true)]);
        }
        self.lines.get(&ours).map(|line| line.literals.clone())
    }

    /// Returns how many position variables are always false, because the map has no line for them.
    /// Do not call this for a constraints file, in which such variables are unconstrained.
    pub fn missing(&self) -> usize {
        if self.has_own_numbering { self.position_vars.count() - self.lines.len() } else { 0 }
    }

    /// Returns the highest variable number that the author uses for the cloud's positions.
    pub fn highest_variable(&self) -> usize {
        let named = self.lines.values().flat_map(|line| &line.literals);
        let highest = named.map(|lit| lit.var().index() + 1).max();
        if self.has_own_numbering { highest.unwrap_or(0) } else { self.position_vars.count() }
    }

    /// Converts a model of the author's formula to values of windgod's position variables. A
    /// variable that the model omits counts as false.
    pub fn translate(&self, model: &Assignment) -> Assignment {
        let all_hold = |line: Vec<Lit>| line.into_iter().all(|lit| model.holds_by_default(lit));
        let mut ours = Assignment::new(self.position_vars.count());
        for var in self.position_vars.variables() {
            let is_there = self.literals(var).is_some_and(all_hold);
            ours.set(var.is(is_there));
        }
        ours
    }

    /// Formats a clause of the author's formula, with names such as `at(3,6)` in place of numbers.
    pub fn format_clause(&self, clause: &[Lit]) -> String {
        if clause.is_empty() {
            return "the empty clause".into();
        }
        // Both vectors are indexed by a literal's index in the clause.
        let mut names: Vec<Vec<String>> = vec![Vec::new(); clause.len()];
        let mut is_part_of_a_position = vec![false; clause.len()];
        for ours in self.position_vars.variables() {
            let Some(Mention { sign, indices }) = self.mention_of(ours, clause) else { continue };
            names[indices[0]].push(format!("{sign}{}", self.position_vars.name(ours)));
            for index in indices {
                is_part_of_a_position[index] = true;
            }
        }
        for (index, lit) in clause.iter().enumerate() {
            if !is_part_of_a_position[index] {
                let sign = if lit.is_positive() { "" } else { "¬" };
                names[index].push(format!("{sign}{}", self.auxiliary(lit.var()).name));
            }
        }
        names.concat().join(" ∨ ")
    }

    /// Finds the literals of `clause` that stand for `ours` or for its negation.
    ///
    /// Suppose that the map's line for `ours` has the literals a and b. Then `ours` means a ∧ b,
    /// and ¬`ours` means ¬a ∨ ¬b. So the clause contains ¬`ours` if it has the negation of every
    /// literal of the line. The clause can contain `ours` itself only if the line has a single
    /// literal.
    fn mention_of(&self, ours: Var, clause: &[Lit]) -> Option<Mention> {
        let index_of = |lit: Lit| clause.iter().position(|&other| other == lit);
        let literals = self.literals(ours).filter(|literals| !literals.is_empty())?;
        if let [only] = literals[..]
            && let Some(index) = index_of(only)
        {
            return Some(Mention { sign: "", indices: vec![index] });
        }
        let negations: Option<Vec<usize>> = literals.iter().map(|&lit| index_of(!lit)).collect();
        Some(Mention { sign: "¬", indices: negations? })
    }
}

/// An occurrence of a position variable in a clause: its sign, and the indices of the clause's
/// literals that stand for it.
struct Mention {
    sign: &'static str,
    indices: Vec<usize>,
}

/// Returns a user's text as one line that is short enough for a table.
pub fn short_line(text: &str) -> String {
    const LONGEST_LINE: usize = 160;
    // The text is cut first, because a long comment is shortened once for each clause below it.
    one_line(&text.trim().chars().take(LONGEST_LINE).collect::<String>())
}
