//! windgod's numbering of the position variables.
//!
//! With P positions, the variable for day d and rank r has the number (d−1)·P + r + 1. A position's
//! *rank* is its index from 0, row by row. This file shares no code with the encodings, so that
//! checks which use it are independent of them.

use crate::cnf::{Lit, Var};
use crate::problem::{Calendar, Day, Days, Plan, Position};

/// The position variables of a calendar. There is one variable for each position on each day.
#[derive(Clone)]
pub struct PositionVariables {
    pub days: Days,
    /// The cloud's possible positions, indexed by rank.
    pub positions: Vec<Position>,
}

impl PositionVariables {
    pub fn of(calendar: &Calendar) -> PositionVariables {
        PositionVariables {
            days: calendar.days(),
            positions: calendar.rules().positions().collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.days.count() * self.positions.len()
    }

    pub fn variables(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.count()).map(Var::from_index)
    }

    /// Returns each position, with the literal that puts the cloud there on `day`.
    pub fn on(&self, day: Day) -> impl Iterator<Item = (Position, Lit)> + Clone {
        self.positions
            .iter()
            .enumerate()
            .map(move |(rank, &position)| (position, self.at(day, rank)))
    }

    /// Returns the literal that puts the cloud at `position` on `day`, or `None` if the cloud does
    /// not fit on the grid there.
    pub fn literal(&self, day: Day, position: Position) -> Option<Lit> {
        self.positions.binary_search(&position).ok().map(|rank| self.at(day, rank))
    }

    pub fn at(&self, day: Day, rank: usize) -> Lit {
        Var::from_index(day.index() * self.positions.len() + rank).is(true)
    }

    /// Returns one literal for each position variable, in order. Each literal is true under `plan`.
    pub fn values_under(&self, plan: &Plan) -> Vec<Lit> {
        let mut literals = Vec::new();
        for (day, planned) in plan.iter() {
            for (position, at) in self.on(day) {
                literals.push(if position == planned { at } else { !at });
            }
        }
        literals
    }

    pub fn is_auxiliary(&self, var: Var) -> bool {
        var.index() >= self.count()
    }

    /// Returns the day and the rank of a position variable, or `None` for an auxiliary variable.
    pub fn day_and_rank(&self, var: Var) -> Option<(Day, usize)> {
        let day = var.index() / self.positions.len();
        let rank = var.index() % self.positions.len();
        (var.index() < self.count()).then(|| (Day::from_index(day), rank))
    }

    pub fn name(&self, var: Var) -> String {
        match self.day_and_rank(var) {
            Some((day, rank)) => format!("at({day},{})", self.positions[rank]),
            None => format!("aux({var})"),
        }
    }
}
