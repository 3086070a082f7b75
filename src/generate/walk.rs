//! A random legal plan for an empty calendar, by a walk that backs out of dead ends.
//!
//! A plan that the solver found would lean to the solver's own first guesses, and calendars
//! planted around it would flatter the benchmarks.
//!
//! It is a depth-first search. The plan in hand is always legal. The walk ends, since it gives up
//! after so many steps with no new furthest day.

use std::collections::VecDeque;

use crate::generate::Random;
use crate::problem::{Day, Plan, Position, Rules};

/// How many days the walk can take back.
const MOST_DAYS_TAKEN_BACK: usize = 64;
/// How many steps it may take without getting further than ever.
const STEPS_WITHOUT_PROGRESS: usize = 200_000;

/// A day of the walk.
struct Branch {
    /// For each village: the number of the latest day with rain before this one.
    last_rain: Vec<usize>,
    untried: Vec<Position>,
}

/// `None` where the walk gives up, which says nothing about the rules.
pub fn random_plan(rules: &Rules, last: Day, random: &mut Random) -> Option<Plan> {
    // By top-left village.
    let moves: Vec<Vec<Position>> = (rules.villages().map(Position::new))
        .map(|from| rules.positions().filter(|&to| rules.allows_move(from, to)).collect())
        .collect();
    let first = Branch { last_rain: vec![0; rules.village_count()], untried: vec![rules.start()] };
    // The last is for the day after the plan's end.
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
        // With none left, the walk would have to go back further than it can.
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
