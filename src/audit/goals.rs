//! How small a formula is asked to be, beside being exact.

use crate::cnf::Size;
use crate::problem::Calendar;
use crate::text::counted;

#[derive(Clone, Copy, Default)]
pub struct Goals {
    pub most_clauses: Option<usize>,
    pub most_variables_a_day: Option<usize>,
}

impl Goals {
    /// The first goal that a calendar's formula misses, in words.
    pub fn missed_by(self, size: Size, calendar: &Calendar) -> Option<String> {
        let days = counted(calendar.day_count(), "day");
        let Size { clauses, variables, .. } = size;
        if let Some(most) = self.most_clauses
            && clauses > most
        {
            return Some(format!("{clauses} clauses for {days}, and the goal is at most {most}"));
        }
        if let Some(most) = self.most_variables_a_day
            && variables > most.saturating_mul(calendar.day_count())
        {
            return Some(format!(
                "{variables} variables for {days}, and the goal is at most {most} a day"
            ));
        }
        None
    }
}
