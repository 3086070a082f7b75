//! The position variables by their published numbering, worked out apart from the encodings.

use crate::cnf::{Lit, Var};
use crate::problem::{Calendar, Day, Days, Plan, Position};

/// One for each position on each day.
#[derive(Clone)]
pub struct PositionVariables {
    pub days: Days,
    /// Indexed by rank.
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

    /// Each position with its literal for `day`.
    pub fn on(&self, day: Day) -> impl Iterator<Item = (Position, Lit)> + Clone {
        self.positions
            .iter()
            .enumerate()
            .map(move |(rank, &position)| (position, self.at(day, rank)))
    }

    /// `None` for a position that is off the grid.
    pub fn literal(&self, day: Day, position: Position) -> Option<Lit> {
        self.positions.binary_search(&position).ok().map(|rank| self.at(day, rank))
    }

    pub fn at(&self, day: Day, rank: usize) -> Lit {
        Var::from_index(day.index() * self.positions.len() + rank).is(true)
    }

    /// The value of every position variable under `plan`, in order.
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

    /// `None` for an auxiliary variable.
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
