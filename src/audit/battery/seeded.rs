//! Seeded calendars. They vary what an encoder's shortcuts may depend on: the length, days that
//! repeat, long stretches with no festival, and days with one or two open positions.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::shape::Shape;
use crate::generate::{BARELY_FEASIBLE_DENSITY, GenerateError, Generator};
use crate::problem::{Calendar, Day, Days, Festival, Rules, Village};
use crate::solver::SolveError;

/// One calendar in so many is scattered, planted or cut at its first impossible day.
const ONE_OF_ANY_KIND_IN: usize = 10;
const SHARE_BARELY_FEASIBLE: f64 = 0.25;
/// Of a patterned calendar's stretch with festivals: about how many days there are to each pattern.
const DAYS_TO_A_PATTERN: [usize; 4] = [2, 4, 8, 16];

pub struct Seeded {
    generator: Generator,
    lengths: RangeInclusive<usize>,
    /// Each length is taken once before any is taken again.
    lengths_left: Vec<usize>,
    drawn: usize,
}

impl Seeded {
    pub fn new(rules: Rules, seed: u64, lengths: RangeInclusive<usize>) -> Seeded {
        let generator = Generator::new(rules, seed);
        Seeded { generator, lengths, lengths_left: Vec::new(), drawn: 0 }
    }

    pub fn draw(&mut self, shape: &Shape) -> Result<Calendar, SolveError> {
        self.drawn += 1;
        if self.drawn.is_multiple_of(ONE_OF_ANY_KIND_IN) {
            let calendars = self.generator.any_kind(&[*self.lengths.end()])?;
            // Of an edge's two calendars, this is the infeasible one.
            if let Some(first) = calendars.into_iter().next() {
                return Ok(first);
            }
        }

        let empty = shape.empty(self.next_length());
        let last = empty.days().last;
        let made = if self.generator.random.chance(SHARE_BARELY_FEASIBLE) {
            self.generator.barely_feasible(last, BARELY_FEASIBLE_DENSITY, shape.limit)
        } else {
            let patterns = self.patterns(shape, empty.days());
            self.generator.keeping_a_plan(last, &patterns, shape.limit)
        };
        match made {
            Ok(calendar) => Ok(calendar),
            Err(GenerateError::Solve(error)) if error != SolveError::OutOfWork => Err(error),
            // These rules have no plan that long, or it is hard to find.
            Err(_) => Ok(empty),
        }
    }

    fn next_length(&mut self) -> usize {
        if self.lengths_left.is_empty() {
            self.lengths_left.extend(self.lengths.clone());
            self.generator.random.shuffle(&mut self.lengths_left);
        }
        self.lengths_left.pop().unwrap_or(1)
    }

    /// Groups of festivals, each of them one day's festivals repeated. All lie in one stretch of
    /// the days, which leaves the days before and after it empty.
    fn patterns(&mut self, shape: &Shape, days: Days) -> Vec<Vec<Festival>> {
        let random = &mut self.generator.random;
        let [one_end, other_end] = [(); 2].map(|()| Day::from_index(random.below(days.count())));
        let some_days = Days::new(one_end.min(other_end), one_end.max(other_end));
        let stretch = random.pick(&[days, some_days, some_days]);
        let count = stretch.count().div_ceil(random.pick(&DAYS_TO_A_PATTERN));

        let mut patterns = Vec::new();
        for _ in 0..count {
            let random = &mut self.generator.random;
            let days_before = random.below(stretch.count());
            let repeats = random.pick(&[1, 2, 2, 3, shape.window - 1]);
            let repeated = stretch.iter().skip(days_before).take(repeats).collect_vec();
            let festivals = iproduct!(repeated, self.festive_villages(&shape.rules));
            patterns.push(festivals.map(|(day, village)| Festival { day, village }).collect());
        }
        patterns
    }

    /// One village, two villages, or all but those under one position or two.
    fn festive_villages(&mut self, rules: &Rules) -> Vec<Village> {
        let random = &mut self.generator.random;
        let count = 1 + random.below(2);
        if random.chance(0.5) {
            let any_village = |_| Village::from_index(random.below(rules.village_count()));
            return (0..count).map(any_village).collect();
        }
        let positions = rules.positions().collect_vec();
        let wet = (0..count).flat_map(|_| rules.under(random.pick(&positions))).collect_vec();
        rules.villages().filter(|village| !wet.contains(village)).collect()
    }
}
