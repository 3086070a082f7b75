//! Finds a random legal plan for a calendar with no festivals, by a random walk with backtracking.
//!
//! The SAT solver could find a plan too, but that plan would follow the solver's own first guesses.
//! A calendar built around it would be unusually easy for that solver, and the benchmarks would
//! look better than they should.
//!
//! The walk is a depth-first search, and its partial plan is always legal. It always ends, because
//! it gives up after a fixed number of steps in which it has not reached a new day.

use std::collections::VecDeque;

use crate::generate::Random;
use crate::problem::{Day, Plan, Position, Rules};

/// The number of recent days whose choices are remembered. The walk cannot backtrack further.
const MOST_DAYS_TAKEN_BACK: usize = 64;
/// The walk gives up after this many steps in a row without reaching a later day than before.
const STEPS_WITHOUT_PROGRESS: usize = 200_000;

/// The choices for one day of the walk.
struct Branch {
    /// For each village, the number of the last day before this day on which the village had rain.
    /// The number is 0 if the village has had no rain yet.
    last_rain: Vec<usize>,
    /// The positions that the cloud can move to on this day, and that have not been tried yet.
    untried: Vec<Position>,
}

/// Returns a random legal plan that ends on day `last`, or `None` if the walk gives up. `None` does
/// not mean that no plan exists.
pub fn random_plan(rules: &Rules, last: Day, random: &mut Random) -> Option<Plan> {
    // These are the legal moves from each position, indexed by the position's top-left village.
    let moves: Vec<Vec<Position>> = (rules.villages().map(Position::new))
        .map(|from| rules.positions().filter(|&to| rules.allows_move(from, to)).collect())
        .collect();
    let first = Branch { last_rain: vec![0; rules.village_count()], untried: vec![rules.start()] };
    // There is one branch for each recent day. The last branch is for the day that is planned next.
    let mut branches = VecDeque::from([first]);
    let mut plan = Vec::new();
    let mut furthest = 0;
    let mut steps_left = STEPS_WITHOUT_PROGRESS;
    let mut last_rain = Vec::new();

    while plan.len() < last.number() {
        if steps_left == 0 {
            return None;
        }
        steps_left -= 1;
        // If no branch is left, the walk cannot backtrack any further, so it gives up.
        let branch = branches.back_mut()?;
        if branch.untried.is_empty() {
            branches.pop_back();
            plan.pop();
            continue;
        }
        let position = branch.untried.swap_remove(random.below(branch.untried.len()));
        let today = plan.len() + 1;
        last_rain.clone_from(&branch.last_rain);
        rules.under(position).for_each(|village| last_rain[village.index()] = today);
        if last_rain.iter().any(|rain| today - rain > rules.max_dry()) {
            continue;
        }

        plan.push(position);
        let untried = moves[position.top_left().index()].clone();
        branches.push_back(Branch { last_rain: last_rain.clone(), untried });
        if branches.len() > MOST_DAYS_TAKEN_BACK {
            branches.pop_front();
        }
        if today > furthest {
            furthest = today;
            steps_left = STEPS_WITHOUT_PROGRESS;
        }
    }
    Some(Plan::new(plan))
}
