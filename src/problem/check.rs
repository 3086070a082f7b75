//! The plan checker. It follows the problem statement directly, and uses no SAT. Before windgod
//! reports a plan from a SAT solver, this checker must accept the plan.

use super::{Calendar, Day, Days, Festival, Plan, Position, Village};

/// The first rule that a plan breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Violation {
    /// Part of the cloud is outside the grid.
    #[error("day {day}: at {position} the cloud leaves the grid")]
    #[non_exhaustive]
    OffGrid { day: Day, position: Position },
    /// The cloud is not at its start position on day 1.
    #[error("day 1: the cloud must start at {start}, not at {position}")]
    #[non_exhaustive]
    Start { position: Position, start: Position },
    /// A move is too long, or does not go straight north, south, east or west.
    #[error(
        "day {day}: the move from {from} to {to} is not a straight line of length at most {max_step}"
    )]
    #[non_exhaustive]
    Move { day: Day, from: Position, to: Position, max_step: usize },
    /// A village gets rain on a day on which it holds a festival.
    #[error("day {day}: at {position} the cloud rains on the festival in village {village}")]
    #[non_exhaustive]
    WetFestival { day: Day, position: Position, village: Village },
    /// A village stays dry for more than `max_dry` days in a row.
    #[error("day {day}: village {village} is dry on {}, but the dry limit is {max_dry}", Days::new(*since, *day))]
    #[non_exhaustive]
    DrySpell { day: Day, village: Village, since: Day, max_dry: usize },
    /// The plan has more days or fewer days than the calendar.
    #[error("day {}: the plan's length is {planned}, but the calendar's length is {days}", planned.min(days) + 1)]
    #[non_exhaustive]
    Length { planned: usize, days: usize },
}

impl Plan {
    /// Checks the plan against the calendar and its rules.
    ///
    /// # Errors
    ///
    /// Fails if the plan breaks a rule. The error describes the earliest day on which it does so.
    pub fn check(&self, calendar: &Calendar) -> Result<(), Violation> {
        let rules = calendar.rules();
        let start = rules.start();
        let max_step = rules.max_step();
        let max_dry = rules.max_dry();
        // For each village, this holds the number of the latest day with rain. The rules assume
        // that every village had rain on day 0.
        let mut last_rain = vec![0; rules.village_count()];
        let mut from = start;

        for (day, position) in self.iter().take(calendar.day_count()) {
            if !rules.is_inside(position) {
                return Err(Violation::OffGrid { day, position });
            }
            if day == Day::FIRST && position != start {
                return Err(Violation::Start { position, start });
            }
            if !rules.allows_move(from, position) {
                return Err(Violation::Move { day, from, to: position, max_step });
            }
            for village in rules.under(position) {
                if calendar.has(Festival { day, village }) {
                    return Err(Violation::WetFestival { day, position, village });
                }
                last_rain[village.index()] = day.number();
            }
            for (village, &rain) in rules.villages().zip(&last_rain) {
                if day.number() - rain > max_dry {
                    let since = Day::from_index(rain);
                    return Err(Violation::DrySpell { day, village, since, max_dry });
                }
            }
            from = position;
        }

        let planned = self.positions().len();
        let days = calendar.day_count();
        if planned == days { Ok(()) } else { Err(Violation::Length { planned, days }) }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{contest, plan};

    fn verdict(days: usize, festivals: &[(usize, usize)], villages: &[usize]) -> String {
        let checked = plan(villages).check(&contest(days, festivals));
        checked.map_or_else(|violation| violation.to_string(), |()| "legal".into())
    }

    #[test]
    fn six_dry_days_are_allowed_and_seven_are_not() {
        assert_eq!(verdict(6, &[], &[6; 6]), "legal");
        assert_eq!(verdict(9, &[], &[6, 2, 1, 3, 11, 9, 9, 9, 9]), "legal");
        assert_eq!(
            verdict(10, &[], &[6, 2, 1, 3, 11, 9, 9, 9, 9, 9]),
            "day 10: village 1 is dry on days 4–10, but the dry limit is 6"
        );
    }

    #[test]
    fn each_rule_is_named() {
        assert_eq!(verdict(1, &[], &[5]), "day 1: the cloud must start at 6, not at 5");
        assert_eq!(verdict(2, &[], &[6, 8]), "day 2: at 8 the cloud leaves the grid");
        assert_eq!(
            verdict(2, &[], &[6, 1]),
            "day 2: the move from 6 to 1 is not a straight line of length at most 2"
        );
        assert_eq!(
            verdict(1, &[(1, 11)], &[6]),
            "day 1: at 6 the cloud rains on the festival in village 11"
        );
        assert_eq!(
            verdict(3, &[], &[6]),
            "day 2: the plan's length is 1, but the calendar's length is 3"
        );
        assert_eq!(
            verdict(1, &[], &[6, 6]),
            "day 2: the plan's length is 2, but the calendar's length is 1"
        );
    }

    #[test]
    fn squares_passed_over_get_no_rain() {
        assert_eq!(verdict(3, &[(3, 6)], &[6, 5, 7]), "legal");
    }
}
