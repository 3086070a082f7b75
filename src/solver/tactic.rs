//! Chooses the encoding for a search, and switches to another encoding if the search is hard.
//!
//! Some formulas take a solver far too long in the encoding `tight`, but are easy in `slack`. On
//! easy calendars, however, `slack` is slower. So searches start with `tight`, and switch to
//! `slack` once a search exceeds a budget of work.

use super::SolveError;
use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Geometry, Recipe, slack};
use crate::limits::Limits;
use crate::problem::Rules;

/// The units of work that a search may do before the switch. One unit is one byte of varisat's
/// proof. This value affects only the speed.
const WORK_BEFORE_THE_SWITCH: usize = 1 << 17;
/// *Spaced villages* are so far apart that each needs its own day of rain. If the rules have at
/// most this many spaced villages, the solver can try every order in which the cloud could visit
/// them, so it does not need `slack`.
const FEW_SPACED_VILLAGES: usize = 6;

/// The recipe that searches use now, and the recipe to switch to if a search is hard. A recipe is
/// an encoding together with its choice of at-most-one clauses.
#[derive(Clone, Copy, Debug)]
pub struct Tactic {
    recipe: Recipe,
    /// This is `None` if there is no recipe to switch to. The tactic then sets no budget, and
    /// varisat is faster when its work is not counted.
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
    /// Returns a tactic that always uses the `named` encoding. If no encoding is named, the tactic
    /// starts with the default encoding, and may switch.
    pub fn new(named: Option<Encoding>, amo: Option<AtMostOne>, rules: &Rules) -> Tactic {
        match named {
            Some(encoding) => Recipe::new(encoding, amo, rules).into(),
            None => Tactic::starting_with(Encoding::default(), amo, rules),
        }
    }

    pub fn default_for(rules: &Rules) -> Tactic {
        Tactic::new(None, None, rules)
    }

    /// Returns a tactic that starts with `encoding`, and switches to `slack` if a search is hard.
    /// Under rules for which `slack` cannot help, it never switches.
    pub fn starting_with(encoding: Encoding, amo: Option<AtMostOne>, rules: &Rules) -> Tactic {
        let first = Recipe::new(encoding, amo, rules);
        let geometry = Geometry::new(rules);
        if geometry.spaced_villages().len() <= FEW_SPACED_VILLAGES
            || !slack::adds_its_constraint(rules, &geometry)
        {
            return first.into();
        }
        Tactic::switching(first, Recipe::new(Encoding::Slack, amo, rules), WORK_BEFORE_THE_SWITCH)
    }

    /// Returns a tactic that uses `from` until a search exceeds `budget`, and then uses `to`.
    pub fn switching(from: Recipe, to: Recipe, budget: usize) -> Tactic {
        Tactic { recipe: from, switch: Some(Switch { to, budget }) }
    }

    /// Returns the recipe with which the next search starts.
    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// Returns the tactic as it would be after its switch. A tactic that has no switch is
    /// unchanged.
    pub fn switched(self) -> Tactic {
        self.switch.map_or(self, |switch| switch.to.into())
    }

    /// Runs `search`. If the search exceeds the tactic's budget, or its formula is too large, this
    /// switches to the other recipe and runs `search` again. Later calls start with the recipe that
    /// was used last.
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
            // The second recipe's formula is too large. Go back to the first recipe, this time
            // without the tactic's budget.
            Err(SolveError::TooLarge) => {
                *self = Tactic::from(first);
                search(first, limits)
            }
            ended => ended,
        }
    }
}
