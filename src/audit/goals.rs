//! Size goals: limits that a teacher sets on the numbers of clauses and variables in a formula.

use itertools::Itertools;

use crate::text::counted;

#[derive(Clone, Copy, Default)]
pub struct Goals {
    pub most_clauses: Option<usize>,
    pub most_variables_per_day: Option<usize>,
    /// This limit applies to the variables that say where the cloud is.
    pub most_position_variables_per_day: Option<usize>,
}

/// The largest count so far for each kind of goal. Clauses are compared by their total number, and
/// variables by their number per day.
#[derive(Clone, Copy, Default)]
pub struct LargestCounts {
    clauses: Count,
    variables: Count,
    position_variables: Count,
}

/// A number of clauses or variables, with the length of the calendar whose formula had that number.
#[derive(Clone, Copy, Default)]
struct Count {
    count: usize,
    days: usize,
}

impl Count {
    fn per_day(self) -> f64 {
        self.count as f64 / self.days.max(1) as f64
    }
}

impl LargestCounts {
    /// Updates the largest counts with the counts of one more formula.
    pub fn add(
        &mut self,
        days: usize,
        clauses: usize,
        variables: usize,
        position_variables: usize,
    ) {
        if clauses > self.clauses.count {
            self.clauses = Count { count: clauses, days };
        }
        for (worst, count) in
            [(&mut self.variables, variables), (&mut self.position_variables, position_variables)]
        {
            let this_one = Count { count, days };
            if this_one.per_day() > worst.per_day() {
                *worst = this_one;
            }
        }
    }
}

impl Goals {
    /// Returns a description of the goals that the counts miss, or `None` if the counts meet all
    /// the goals.
    pub fn missed_by(self, worst: LargestCounts) -> Option<String> {
        let in_words = |Count { count, days }, what, goal| {
            format!("{count} {what} for {}, but the goal is at most {goal}", counted(days, "day"))
        };
        let mut missed = Vec::new();
        if let Some(most) = self.most_clauses.filter(|&most| worst.clauses.count > most) {
            missed.push(in_words(worst.clauses, "clauses", most.to_string()));
        }
        for (goal, worst, what) in [
            (self.most_variables_per_day, worst.variables, "variables"),
            (self.most_position_variables_per_day, worst.position_variables, "position variables"),
        ] {
            if let Some(most) = goal.filter(|most| worst.count > most.saturating_mul(worst.days)) {
                missed.push(in_words(worst, what, format!("{most} per day")));
            }
        }
        (!missed.is_empty()).then(|| missed.iter().join("; "))
    }
}
