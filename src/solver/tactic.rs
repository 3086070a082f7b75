//! Which encoding a search uses, and when it switches to another.
//!
//! `slack` ends searches that `tight` would never finish, but it is slower on easy ones. So
//! searches start on `tight`, and switch to `slack` once one of them passes a budget.

use super::SolveError;
use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Geometry, Recipe, slack};
use crate::limits::Limits;
use crate::problem::Rules;

/// The work that a search may do before the switch, as `engine.rs` counts it. It affects only the
/// speed.
const BUDGET: usize = 1 << 17;
/// Up to this many villages, a solver counts well enough by trying every order.
const FEW_VILLAGES: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Tactic {
    recipe: Recipe,
    /// `None` once there is nothing to switch to. No work is counted then, which is faster.
    switch: Option<Switch>,
}

#[derive(Clone, Copy, Debug)]
struct Switch {
    to: Recipe,
    budget: usize,
}

impl From<Recipe> for Tactic {
    fn from(recipe: Recipe) -> Tactic {
        Tactic { recipe, switch: None }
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

    /// Switches to `slack` if it must, unless that cannot help under these rules.
    pub fn starting_with(encoding: Encoding, amo: Option<AtMostOne>, rules: &Rules) -> Tactic {
        let first = Recipe::new(encoding, amo, rules);
        let geometry = Geometry::new(rules);
        if geometry.spaced_villages().len() <= FEW_VILLAGES
            || !slack::is_worth_counting(rules, &geometry)
        {
            return first.into();
        }
        Tactic::switching(first, Recipe::new(Encoding::Slack, amo, rules), BUDGET)
    }

    pub fn switching(from: Recipe, to: Recipe, budget: usize) -> Tactic {
        Tactic { recipe: from, switch: Some(Switch { to, budget }) }
    }

    /// What the next search starts on.
    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// The same, after its switch if it has one.
    pub fn switched(self) -> Tactic {
        self.switch.map_or(self, |switch| switch.to.into())
    }

    /// Runs `search`, and runs it again after a switch. Later searches start with the recipe that
    /// ended it.
    pub fn attempt<T>(
        &mut self,
        limits: Limits,
        mut search: impl FnMut(Recipe, Limits) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let Some(Switch { to, budget }) = self.switch else { return search(self.recipe, limits) };
        let most = limits.work().unwrap_or(usize::MAX);
        match search(self.recipe, limits.with_work(budget.min(most))) {
            Err(SolveError::OutOfWork) if budget < most => {}
            Err(SolveError::TooLarge) => {}
            ended => return ended,
        }

        let first = self.recipe;
        *self = Tactic::from(to);
        match search(to, limits) {
            // The first recipe may still fit, and now has no budget.
            Err(SolveError::TooLarge) => {
                *self = Tactic::from(first);
                search(first, limits)
            }
            ended => ended,
        }
    }
}
