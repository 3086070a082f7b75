//! The inputs that a program is tried on, all within the contest's limits.

use itertools::iproduct;

use super::StressError;
use crate::generate::{GenerateError, Generator};
use crate::problem::{Calendar, Day, Festival, Rules};
use crate::solver::Deadline;

const LONGEST: usize = 365;
const SETS_AN_INPUT: usize = 16;

pub struct Cases {
    rules: Rules,
    generator: Generator,
    inputs: usize,
}

impl Cases {
    pub fn new(rules: Rules, seed: u64) -> Cases {
        Cases { rules, generator: Generator::new(rules, seed), inputs: 0 }
    }

    /// The inputs that every run starts with, whatever its seed.
    pub fn edge_cases(&self) -> Vec<Vec<Calendar>> {
        let empty = |days: usize| Calendar::empty(self.rules, Day::from_index(days - 1));
        let on_day_one = |village| empty(1).with_only([Festival { day: Day::FIRST, village }]);
        let last_day_full = |days: usize| {
            let festivals = iproduct!([Day::from_index(days - 1)], self.rules.villages());
            empty(days).with_only(festivals.map(|(day, village)| Festival { day, village }))
        };
        vec![
            (1..=15).map(empty).collect(),
            self.rules.villages().map(on_day_one).collect(),
            (1..=8).flat_map(|days| [last_day_full(days), empty(days)]).collect(),
            vec![empty(LONGEST), last_day_full(LONGEST), empty(LONGEST - 1), empty(LONGEST)],
        ]
    }

    /// Early inputs are short, since a short failure shrinks best.
    pub fn random_input(&mut self) -> Result<Vec<Calendar>, StressError> {
        const LENGTHS: [usize; 8] = [4, 8, 10, 12, 16, 30, 90, LONGEST];
        self.inputs += 1;
        let lengths = &LENGTHS[..self.inputs.div_ceil(4).min(LENGTHS.len())];

        let mut input = Vec::new();
        while input.len() < SETS_AN_INPUT {
            let random = &mut self.generator.random;
            let longest = random.pick(lengths);
            // Half are at full length, where tables overflow.
            let last = Day::from_index(random.below(2 * longest).min(longest - 1));
            let sparse = random.pick(&[0.02, 0.05, 0.1, 0.15, 0.25]);
            let dense = random.pick(&[0.1, 0.3, 0.6, 1.0]);
            let made = match random.below(4) {
                0 => Ok(vec![self.generator.scattered(last, sparse)]),
                // Twice, since a table that is not fully cleared may fail only on a repeat.
                1 => self
                    .generator
                    .planted(last, dense, Deadline::NEVER)
                    .map(|calendar| vec![calendar; 2]),
                _ => self.generator.edge(last, sparse, Deadline::NEVER).map(Vec::from),
            };
            match made {
                Ok(calendars) => input.extend(calendars),
                Err(GenerateError::Solve(error)) => return Err(error.into()),
                // The rules or the length have no calendar of this kind.
                Err(_) => {}
            }
        }
        Ok(input)
    }
}
