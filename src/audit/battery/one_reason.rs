//! Fixed calendars that are meant to be infeasible for exactly one reason: some plan breaks only
//! one rule, and only once. Only `wet_festivals` and `illegal_moves` ask a solver whether such a
//! plan exists. Under unusual rules, a calendar from the other functions may have several reasons,
//! or may be feasible.
//!
//! If a calendar were infeasible because of two rules, an encoder that omits one of them would
//! still give an unsatisfiable formula.
//!
//! These calendars also catch another mistake. Some encoders leave out of their clauses each
//! position that would rain on a festival. On these calendars, leaving out those positions can make
//! a clause empty, and an encoder that skips an empty clause then writes a satisfiable formula.

use itertools::{Itertools, chain, iproduct};

use super::parameters::{Parameters, festivals_in_a_row};
use crate::audit::statement::{Statement, negated};
use crate::cnf::Lit;
use crate::problem::{Calendar, Day, Days, Festival, Position, Village};
use crate::solver::{Engine, SolveError};
use crate::source::PositionVariables;

/// To choose one test calendar, the solver checks at most this many candidates. The limit is needed
/// because, under very strict rules, every candidate may be infeasible for several reasons.
const MOST_CANDIDATES: usize = 6;

/// An infeasible calendar, and the one violation of the rules that is meant to make it infeasible.
struct Candidate {
    calendar: Calendar,
    violation: Vec<Lit>,
}

/// Returns a calendar for each village under the start position, with a festival there on day 1. A
/// last calendar has a festival in every village.
pub fn wet_starts(parameters: &Parameters) -> Vec<Calendar> {
    let rules = &parameters.rules;
    let two_days = parameters.empty(2);
    let on_day_one = |village| [Festival { day: Day::FIRST, village }];
    let mut calendars = rules
        .under(rules.start())
        .map(|village| two_days.with_only(on_day_one(village)))
        .collect_vec();
    let everywhere = rules.villages().flat_map(on_day_one);
    calendars.push(parameters.empty(1).with_only(everywhere));
    calendars
}

/// Returns calendars in which, on one day, festivals rule out every position but one, and an extra
/// festival lies under that position. That day is an early day, a middle day or the last day. The
/// extra festival is in a corner, on an edge or inside the grid.
pub fn wet_festivals(parameters: &Parameters) -> Result<Vec<Calendar>, SolveError> {
    let empty = parameters.empty(parameters.rule_test_length());
    let kinds = parameters.village_kinds();
    let position_vars = PositionVariables::of(&empty);
    let mut calendars = Vec::new();
    for (turn, day) in parameters.early_middle_last(&empty).into_iter().enumerate() {
        for village in kinds.one_of_each(turn) {
            let candidate = |position| Candidate {
                calendar: empty.with_only(
                    parameters
                        .festivals_that_force(day, position)
                        .chain([Festival { day, village }]),
                ),
                violation: position_vars.literal(day, position).into_iter().collect(),
            };
            calendars.extend(first_with_one_reason(
                parameters,
                parameters.positions_over(village).map(candidate),
            )?);
        }
    }
    Ok(calendars)
}

/// Returns calendars in which festivals allow only one position on each of two consecutive days.
/// The move between the two positions is illegal: it is not straight, or it is straight but too
/// long.
pub fn illegal_moves(parameters: &Parameters) -> Result<Vec<Calendar>, SolveError> {
    let rules = &parameters.rules;
    let empty = parameters.empty(parameters.rule_test_length());
    let position_vars = PositionVariables::of(&empty);
    let is_straight = |&(from, to): &(Position, Position)| {
        let (from_row, from_column) = rules.row_and_column(from.top_left());
        let (to_row, to_column) = rules.row_and_column(to.top_left());
        from_row == to_row || from_column == to_column
    };
    let (too_long, not_straight): (Vec<_>, Vec<_>) =
        iproduct!(rules.positions(), rules.positions())
            .filter(|&(from, to)| !rules.allows_move(from, to))
            .partition(is_straight);

    let [early, middle, last] = parameters.early_middle_last(&empty);
    let after_early = early.next().min(last);
    let mut calendars = Vec::new();
    for (day, moves) in iproduct!([after_early, middle, last], [&not_straight, &too_long]) {
        let Some(before) = day.back(1) else { continue };
        let candidate = |&(from, to): &(Position, Position)| Candidate {
            calendar: empty.with_only(chain!(
                parameters.festivals_that_force(before, from),
                parameters.festivals_that_force(day, to)
            )),
            violation: chain!(position_vars.literal(before, from), position_vars.literal(day, to))
                .collect(),
        };
        calendars.extend(first_with_one_reason(parameters, moves.iter().map(candidate))?);
    }
    Ok(calendars)
}

/// Returns calendars in which festivals keep a village dry for a whole window.
///
/// For each corner there are three calendars, with festivals in that corner on every day of the
/// first window, a middle window or the last window. Further calendars use a middle window, for one
/// village in a corner, one on an edge and one inside the grid. Two more calendars each keep a
/// corner dry without a festival in that corner. They use the other villages that get rain whenever
/// the corner gets rain. On each day of the window, one of those villages holds a festival, so the
/// corner stays dry too.
pub fn dry_spells(parameters: &Parameters) -> Vec<Calendar> {
    let empty = parameters.empty(parameters.rule_test_length());
    let kinds = parameters.village_kinds();
    let first_end = Day::from_index(parameters.window - 1);
    let last_end = empty.days().last;
    let middle_end = Day::from_index(first_end.index().midpoint(last_end.index()));
    let [first, middle, last] =
        [first_end, middle_end, last_end].map(|end| Days::ending(end, parameters.window));

    let in_corners = iproduct!(kinds.corners.iter().copied(), [first, middle, last]);
    let elsewhere = iproduct!(kinds.one_of_each(1), [middle]);
    let mut calendars = chain!(in_corners, elsewhere)
        .map(|(village, days)| empty.with_only(festivals_in_a_row(village, days)))
        .collect_vec();

    for (&corner, days) in kinds.corners.iter().zip([middle, last]) {
        let shares_its_rain = |&other: &Village| {
            other != corner
                && parameters
                    .positions_over(corner)
                    .all(|position| parameters.positions_over(other).contains(&position))
        };
        let neighbours = parameters.rules.villages().filter(shares_its_rain).cycle();
        let in_turn = days.iter().zip(neighbours).map(|(day, village)| Festival { day, village });
        calendars.push(empty.with_only(in_turn));
    }
    calendars
}

/// Returns two calendars of the greatest length. One is infeasible because of its last window, and
/// the other because of its last day.
pub fn late_in_the_year(parameters: &Parameters) -> Vec<Calendar> {
    let year = parameters.empty(parameters.longest);
    let day = year.days().last;
    let dry_corner =
        festivals_in_a_row(Village::from_index(0), Days::ending(day, parameters.window));
    let nowhere_to_be = parameters.rules.villages().map(|village| Festival { day, village });
    vec![year.with_only(dry_corner), year.with_only(nowhere_to_be)]
}

fn first_with_one_reason(
    parameters: &Parameters,
    candidates: impl Iterator<Item = Candidate>,
) -> Result<Option<Calendar>, SolveError> {
    for candidate in candidates.take(MOST_CANDIDATES) {
        match candidate.has_one_reason(parameters) {
            Ok(true) => return Ok(Some(candidate.calendar)),
            Ok(false) => {}
            Err(SolveError::OutOfWork | SolveError::TooLarge) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

impl Candidate {
    /// Whether the calendar would have a plan if its one violation were allowed.
    fn has_one_reason(&self, parameters: &Parameters) -> Result<bool, SolveError> {
        let rules = Statement::new(&self.calendar, parameters.limits())?.formula;
        let waived = negated(&self.violation);
        let mut engine = Engine::new(parameters.limits());
        for clause in rules.clauses().filter(|&clause| clause != waived) {
            engine.add(clause)?;
        }
        engine.solve(&self.violation)
    }
}
