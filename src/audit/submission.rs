//! A formula as its author wrote it.

use std::io::BufRead;

use super::map::Map;
use super::places::Places;
use crate::cnf::{Formula, ReadError, read_dimacs};
use crate::problem::Calendar;

pub struct Submission {
    pub formula: Formula,
    pub map: Map,
    /// How many variables its header declares.
    pub declared: usize,
    /// The line of each clause, if it came from a file.
    pub lines: Vec<usize>,
}

impl Submission {
    /// A formula in our numbering.
    pub fn new(formula: Formula, calendar: &Calendar) -> Submission {
        let map = Map::new(Places::of(calendar));
        Submission { formula, declared: map.places.count(), map, lines: Vec::new() }
    }

    pub fn read(dimacs: impl BufRead, calendar: &Calendar) -> Result<Submission, ReadError> {
        let mut map = Map::new(Places::of(calendar));
        let file = read_dimacs(dimacs, Some(&mut |comment| map.read_line(comment)))?;
        Ok(Submission { formula: file.formula, map, declared: file.variables, lines: file.lines })
    }

    /// In our numbering, it has too few variables for the places.
    pub fn is_short(&self) -> bool {
        !self.map.is_own() && self.declared < self.map.places.count()
    }
}
