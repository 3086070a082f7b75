//! Options that several commands share, and the parsers of their values.

use std::num::{IntErrorKind, ParseIntError};
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use itertools::{Itertools, iproduct};

use super::console;
use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Family, Recipe};
use crate::limits::Limits;
use crate::problem::{Day, MAX_DAYS, Rules, RulesError};
use crate::render::Format;
use crate::solver::Tactic;
use crate::source::Source;

/// The options that change the puzzle's rules. Their defaults are the contest's rules.
#[derive(Args)]
pub struct RuleOptions {
    /// The grid's rows and columns of villages, up to 16 of each
    #[arg(long, value_name = "RxC", default_value = "4x4", value_parser = size, help_heading = "Rules")]
    grid: (usize, usize),
    /// The cloud's height and width, in villages
    #[arg(long, value_name = "HxW", default_value = "2x2", value_parser = size, help_heading = "Rules")]
    cloud: (usize, usize),
    /// The most squares that the cloud may move in a day, in a straight line; with 0 it never moves
    #[arg(long, value_name = "K", default_value = "2", value_parser = saturating_number, help_heading = "Rules")]
    max_step: usize,
    /// The most days in a row that a village may go without rain
    #[arg(long, value_name = "D", default_value = "6", value_parser = saturating_number, help_heading = "Rules")]
    max_dry: usize,
    /// The cloud's top-left village on day 1 [default: the centre]
    #[arg(long, value_name = "VILLAGE", help_heading = "Rules")]
    start: Option<usize>,
}

impl RuleOptions {
    /// Builds the rules. An error names the option whose value is wrong.
    pub fn rules(&self) -> anyhow::Result<Rules> {
        let Self { grid: (rows, columns), cloud: (height, width), max_step, max_dry, start } =
            *self;
        let rules = Rules::builder()
            .grid(rows, columns)
            .cloud(height, width)
            .max_step(max_step)
            .max_dry(max_dry);
        start.map_or(rules, |village| rules.start(village)).build().map_err(|error| {
            let option = match error {
                RulesError::Grid { .. } => format!("--grid {rows}x{columns}"),
                RulesError::Cloud { .. } => format!("--cloud {height}x{width}"),
                RulesError::Start { village } => format!("--start {village}"),
            };
            anyhow::Error::new(error).context(option)
        })
    }
}

/// The options that choose one built-in formula.
#[derive(Args)]
pub struct FormulaOptions {
    /// How the rules are encoded [default: tight; the built-in solver switches to slack when a
    /// search on tight is slow]
    #[arg(long, help_heading = "Formula")]
    encoding: Option<Encoding>,
    /// How "at most one position a day" is encoded [default: depends on the encoding and the grid]
    #[arg(long, help_heading = "Formula")]
    amo: Option<AtMostOne>,
}

impl FormulaOptions {
    pub fn names_an_encoding(&self) -> bool {
        self.encoding.is_some()
    }

    /// Warns that `--encoding` and `--amo` have no effect, if they were given. `when` completes the
    /// warning's sentence.
    pub fn warn_if_given(&self, when: &str) {
        if self.encoding.is_some() {
            console::warn_no_effect("--encoding", when);
        }
        if self.amo.is_some() {
            console::warn_no_effect("--amo", when);
        }
    }

    /// Returns the recipe that the options choose. A recipe is an encoding together with an
    /// at-most-one encoding.
    pub fn recipe(&self, rules: &Rules) -> Recipe {
        self.recipe_or(Encoding::default(), rules)
    }

    /// Does the same as [`Self::recipe`], but uses `default` if `--encoding` was not given.
    pub fn recipe_or(&self, default: Encoding, rules: &Rules) -> Recipe {
        Recipe::new(self.encoding.unwrap_or(default), self.amo, rules)
    }

    /// Returns the recipe for model counting. If neither `--encoding` nor `--amo` was given, its
    /// formula has no auxiliary variables, so each plan is exactly one model.
    pub fn recipe_for_counting(&self, rules: &Rules) -> Recipe {
        let pairwise = self.encoding.is_none().then_some(AtMostOne::Pairwise);
        Recipe::new(self.encoding.unwrap_or_default(), self.amo.or(pairwise), rules)
    }

    /// Returns one recipe for each built-in encoding. `--amo` applies to all of them.
    pub fn each_recipe(&self, rules: &Rules) -> Vec<Recipe> {
        Encoding::ALL.iter().map(|&encoding| Recipe::new(encoding, self.amo, rules)).collect()
    }

    /// Returns how the built-in solver chooses its encoding. If `--encoding` was given, the solver
    /// never switches to another encoding.
    pub fn tactic(&self, rules: &Rules) -> Tactic {
        Tactic::new(self.encoding, self.amo, rules)
    }
}

/// The options that choose several built-in formulas, for the commands that compare formulas.
#[derive(Args)]
pub struct ComparedFormulas {
    /// Use this encoding; may be repeated [default: every encoding, unless you give a formula of
    /// your own]
    #[arg(long, value_delimiter = ',', help_heading = "Formula")]
    encoding: Vec<Encoding>,
    /// How "at most one position a day" is encoded; may be repeated [default: depends on the
    /// encoding and the grid]
    #[arg(long, value_delimiter = ',', help_heading = "Formula")]
    amo: Vec<AtMostOne>,
}

impl ComparedFormulas {
    /// Returns how the built-in solver chooses its encoding for `recipe`, which must come from
    /// [`Self::sources`]. The solver may switch to `slack` only if the user did not name the
    /// recipe's encoding.
    pub fn tactic(&self, recipe: Recipe, rules: &Rules) -> Tactic {
        let named = self.encoding.contains(&recipe.encoding).then_some(recipe.encoding);
        Tactic::new(named, Some(recipe.amo), rules)
    }

    /// Lists the formulas to compare: first each encoding of `--encoding` with each value of
    /// `--amo`, and then the user's `own` formulas. If the user gave neither an encoding nor a
    /// formula, the encodings in `default` are used.
    pub fn sources(&self, own: Vec<Source>, default: &[Encoding], rules: &Rules) -> Vec<Source> {
        let encodings =
            if self.encoding.is_empty() && own.is_empty() { default } else { &self.encoding };
        if encodings.is_empty() && !self.amo.is_empty() {
            console::warn_no_effect("--amo", "on your own formula");
        }
        let amos = self.amo.iter().copied().map(Some).pad_using(1, |_| None).collect_vec();
        let recipes =
            iproduct!(encodings, amos).map(|(&encoding, amo)| Recipe::new(encoding, amo, rules));
        recipes.unique_by(Recipe::to_string).map(Source::BuiltIn).chain(own).collect()
    }
}

/// The options that choose the format of a table.
#[derive(Args)]
pub struct FormatOptions {
    /// Print one JSON object for each row
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print one line of CSV for each row
    #[arg(long)]
    csv: bool,
}

impl FormatOptions {
    /// Returns `--json` or `--csv`, if the user gave either.
    pub fn given(&self) -> Option<&'static str> {
        self.json.then_some("--json").or(self.csv.then_some("--csv"))
    }

    pub fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else if self.csv {
            Format::Csv
        } else {
            Format::Text
        }
    }
}

#[derive(Args)]
pub struct TimeLimit {
    /// Give up on a data set after this many seconds of wall-clock time
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl TimeLimit {
    /// Returns limits whose deadline is `--timeout` seconds from now. Each call starts a new
    /// period.
    pub fn limits(&self) -> Limits {
        Limits::after(self.timeout)
    }
}

/// Lets clap parse each of these types by the names of its values.
macro_rules! named_values {
    ($($list:ty),*) => {$(
        impl ValueEnum for $list {
            fn value_variants<'a>() -> &'a [Self] {
                Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(PossibleValue::new(self.name()))
            }
        }
    )*};
}

named_values!(Encoding, AtMostOne, Family);

/// Parses a size such as `4x4` into its height and width.
fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(down, across)| {
            Some((saturating_number(down).ok()?, saturating_number(across).ok()?))
        })
        .ok_or("expected two numbers with an x between them, such as 4x4")
}

/// Parses a whole number. A number that is too large for `usize` is read as `usize::MAX`.
fn saturating_number(text: &str) -> Result<usize, ParseIntError> {
    match text.parse::<usize>() {
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
        parsed => parsed,
    }
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number, 1 or more")
}

pub fn day(text: &str) -> Result<Day, String> {
    let number = text.parse().ok().filter(|&number| number <= MAX_DAYS);
    number.and_then(Day::new).ok_or_else(|| format!("expected a whole number from 1 to {MAX_DAYS}"))
}

pub fn density(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let duration =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or("expected a number of seconds above 0")
}
