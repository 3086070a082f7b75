//! Which of a formula's literals say where the cloud is.
//!
//! A comment `c var -4 9 at(3,7)` says that on day 3 the cloud is at 7 just when -4 and 9 both
//! hold.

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
    /// By our variable.
    lines: BTreeMap<Var, MapLine>,
    /// Whether a line departs from our numbering.
    is_own: bool,
    /// If it has lines, the formula says nothing of the positions that have none.
    pub is_partial: bool,
    /// By the formula's variable, with the number of its line.
    auxiliaries: BTreeMap<Var, (usize, VariableNote)>,
}

struct MapLine {
    number: usize,
    /// The formula's literals that together say the same as our variable.
    literals: Vec<Lit>,
}

impl Map {
    /// Our numbering, until a line says otherwise.
    pub fn new(position_vars: PositionVariables) -> Map {
        let (lines, auxiliaries) = (BTreeMap::new(), BTreeMap::new());
        Map { position_vars, lines, is_own: false, is_partial: false, auxiliaries }
    }

    /// Takes the words of the file's line `number`.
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
                .ok_or_else(|| format!("{name}: `{}` is no literal", printable(word)))
        };
        let literals: Vec<_> = literals.split_whitespace().map(literal).try_collect()?;
        self.is_own |= literals != [ours];
        // A library's line and the author's own may say the same.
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

    /// Each variable that has an auxiliary variable's name, after the number of its line.
    pub fn named_auxiliaries(&self) -> impl Iterator<Item = (usize, Var)> {
        self.auxiliaries.iter().map(|(&var, &(line, _))| (line, var))
    }

    /// The first of those that is a position variable too, with its name as that.
    pub fn first_name_of_a_position(&self) -> Option<(usize, Var, String)> {
        if self.auxiliaries.is_empty() {
            return None;
        }
        self.position_vars.variables().find_map(|ours| {
            let [only] = self.literals(ours)?[..] else { return None };
            let (line, _) = self.auxiliaries.get(&only.var())?;
            Some((*line, only.var(), self.position_vars.name(ours)))
        })
    }

    /// For a map in our numbering.
    pub fn has_a_name_for(&self, var: Var) -> bool {
        self.lines.contains_key(&var) || self.auxiliaries.contains_key(&var)
    }

    /// What one of the formula's variables is called, and what it means.
    pub fn auxiliary(&self, var: Var) -> VariableNote {
        let unnamed =
            || VariableNote { name: format!("aux({var})"), meaning: format!("aux({var})") };
        self.auxiliaries.get(&var).map_or_else(unnamed, |(_, note)| note.clone())
    }

    /// The reason for a clause that defines one of our variables.
    pub fn reason(&self, ours: Var) -> String {
        let name = self.position_vars.name(ours);
        match self.lines.get(&ours) {
            Some(line) => format!("line {}: the variable map says what {name} is", line.number),
            None => format!("the variable map has no line for {name}"),
        }
    }

    /// The lines, as comments in the form that we write.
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

    /// The formula's variables that say where the cloud is, some of them more than once.
    pub fn mapped(&self) -> impl Iterator<Item = Var> {
        self.position_vars
            .variables()
            .flat_map(|ours| self.literals(ours).unwrap_or_default())
            .map(Lit::var)
    }

    /// The first line that names a variable past the first `variables`, and that variable.
    pub fn first_line_past(&self, variables: usize) -> Option<(usize, Var)> {
        let named = self
            .lines
            .values()
            .flat_map(|line| line.literals.iter().map(|lit| (line.number, lit.var())));
        named.filter(|(_, var)| var.index() >= variables).min()
    }

    /// Returns the line that names a position of the latest day, and our variable for it.
    pub fn latest_position(&self) -> Option<(usize, Var)> {
        self.lines.last_key_value().map(|(&ours, line)| (line.number, ours))
    }

    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Whether the formula has a numbering of its own.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// The formula's literals for one of our variables, if it has any.
    pub fn literals(&self, ours: Var) -> Option<Vec<Lit>> {
        let only_lines_count = self.is_own || self.is_partial && self.has_lines();
        if !only_lines_count {
            return Some(vec![ours.is(true)]);
        }
        self.lines.get(&ours).map(|line| line.literals.clone())
    }

    /// How many positions the cloud never takes, because they have no line.
    pub fn missing(&self) -> usize {
        if self.is_own { self.position_vars.count() - self.lines.len() } else { 0 }
    }

    /// How many of the formula's first variables include all those in the map.
    pub fn variables(&self) -> usize {
        let named = self.lines.values().flat_map(|line| &line.literals);
        let highest = named.map(|lit| lit.var().index() + 1).max();
        if self.is_own { highest.unwrap_or(0) } else { self.position_vars.count() }
    }

    /// A model of the formula in our numbering. A variable that it leaves out is false.
    pub fn translate(&self, model: &Assignment) -> Assignment {
        let all_hold = |line: Vec<Lit>| line.into_iter().all(|lit| model.holds_by_default(lit));
        let mut ours = Assignment::new(self.position_vars.count());
        for var in self.position_vars.variables() {
            let is_there = self.literals(var).is_some_and(all_hold);
            ours.set(var.is(is_there));
        }
        ours
    }

    /// One of the formula's clauses, with the position variables in it by name.
    pub fn spell(&self, clause: &[Lit]) -> String {
        if clause.is_empty() {
            return "the empty clause".into();
        }
        // Both by a literal's index in the clause.
        let mut names: Vec<Vec<String>> = vec![Vec::new(); clause.len()];
        let mut is_part_of_a_place = vec![false; clause.len()];
        for ours in self.position_vars.variables() {
            let Some(Mention { sign, indices }) = self.mention_of(ours, clause) else { continue };
            names[indices[0]].push(format!("{sign}{}", self.position_vars.name(ours)));
            for index in indices {
                is_part_of_a_place[index] = true;
            }
        }
        for (index, lit) in clause.iter().enumerate() {
            if !is_part_of_a_place[index] {
                let sign = if lit.is_positive() { "" } else { "¬" };
                names[index].push(format!("{sign}{}", self.auxiliary(lit.var()).name));
            }
        }
        names.concat().join(" ∨ ")
    }

    /// A line is a conjunction. So a clause can affirm it only if it is a single literal, and
    /// denies it by having the negation of each of its literals.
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

/// How a clause mentions a position variable, and with which of its literals.
struct Mention {
    sign: &'static str,
    indices: Vec<usize>,
}

/// A user's words, cut to a length that fits a table.
pub fn short_line(text: &str) -> String {
    const LONGEST_LINE: usize = 160;
    one_line(text.trim()).chars().take(LONGEST_LINE).collect()
}
