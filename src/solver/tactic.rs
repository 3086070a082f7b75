//! Which encoding a search uses, and when it switches to another.
//!
//! `slack` ends searches that `tight` would never finish, but slows some that `tight` ends at once.
//! So the two take turns, each time with more work allowed.

use super::SolveError;
use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Geometry, Recipe, slack};
use crate::limits::Limits;
use crate::problem::Rules;

// The budgets affect only the speed. Work is counted as `engine.rs` says.
/// The work that the first search may do.
const FIRST_BUDGET: usize = 1 << 17;
/// How many times more `slack` may do. A search that needs it mostly needs it to the end.
const SLACK_BUDGET_FACTOR: usize = 512;
/// How many times more a recipe may do when its turn comes again.
const BUDGET_GROWTH: usize = 4;
/// Up to this many villages, a solver counts well enough by trying every order.
const FEW_VILLAGES: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Tactic {
    now: Turn,
    /// `None` where one recipe is always used, with no budget.
    next: Option<Turn>,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    recipe: Recipe,
    budget: usize,
}

impl From<Recipe> for Tactic {
    fn from(recipe: Recipe) -> Tactic {
        Tactic { now: Turn { recipe, budget: usize::MAX }, next: None }
    }
}

impl Tactic {
    /// A `named` encoding is always used. With none, the search starts on the default encoding.
    pub fn new(named: Option<Encoding>, amo: Option<AtMostOne>, rules: &Rules) -> Tactic {
        match named {
            Some(encoding) => Recipe::new(encoding, amo, rules).into(),
            None => Tactic::starting_with(Encoding::default(), amo, rules),
        }
    }

    pub fn default_for(rules: &Rules) -> Tactic {
        Tactic::new(None, None, rules)
    }

    /// Switches to `slack` if it must. Under rules where that cannot help, no work is even counted.
    pub fn starting_with(encoding: Encoding, amo: Option<AtMostOne>, rules: &Rules) -> Tactic {
        let first = Recipe::new(encoding, amo, rules);
        let geometry = Geometry::new(rules);
        if geometry.spaced_villages().len() <= FEW_VILLAGES
            || !slack::is_worth_counting(rules, &geometry)
        {
            return first.into();
        }
        Tactic::in_turns(first, Recipe::new(Encoding::Slack, amo, rules), FIRST_BUDGET)
    }

    pub fn in_turns(first: Recipe, second: Recipe, budget: usize) -> Tactic {
        let next = Turn { recipe: second, budget: SLACK_BUDGET_FACTOR * budget };
        Tactic { now: Turn { recipe: first, budget }, next: Some(next) }
    }

    /// What the next search starts on.
    pub fn recipe(&self) -> Recipe {
        self.now.recipe
    }

    /// Whether the next search starts on `slack`.
    pub fn counts(&self) -> bool {
        self.now.recipe.encoding == Encoding::Slack
    }

    /// Runs `search` until it ends within a budget. Later searches start with the recipe that won.
    ///
    /// If `limits` has a budget of its own, the turn that spends all of that is the last.
    pub fn attempt<T>(
        &mut self,
        limits: Limits,
        mut search: impl FnMut(Recipe, Limits) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let most = limits.work().unwrap_or(usize::MAX);
        while let Some(next) = self.next {
            let Turn { recipe, budget } = self.now;
            match search(recipe, limits.with_work(budget.min(most))) {
                Err(SolveError::OutOfWork) if budget < most => {
                    let again = Turn { recipe, budget: budget.saturating_mul(BUDGET_GROWTH) };
                    *self = Tactic { now: next, next: Some(again) };
                }
                // More work would not help this recipe, so the other has all the turns.
                Err(SolveError::TooLarge) => *self = Tactic::from(next.recipe),
                ended => return ended,
            }
        }
        search(self.now.recipe, limits)
    }
}
