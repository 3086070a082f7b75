//! Generates the battery's random calendars.
//!
//! The calendars vary whatever an encoder's shortcuts may depend on: the length, days that repeat
//! the day before, long stretches with no festival, days that allow only one or two positions, and
//! the density of festivals on each day and in each village.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::parameters::Parameters;
use crate::generate::{BARELY_FEASIBLE_DENSITY, GenerateError, Generator};
use crate::problem::{Calendar, Day, Days, Festival, Rules, Village};
use crate::solver::SolveError;

/// A *draw* generates one calendar. If the number of a draw is a multiple of this constant, the
/// calendar comes from [`Generator::any_kind`].
const DRAWS_PER_DRAW_OF_ANY_KIND: usize = 10;
/// All the remaining draws pick their kind from this list.
const KINDS: [Kind; 4] = [Kind::BarelyFeasible, Kind::Uneven, Kind::Patterned, Kind::Patterned];
/// In an uneven calendar, only some days and some villages get a density of festivals above 0. The
/// share of such days, and the share of such villages, are each picked from this list.
const SHARES_WITH_A_DENSITY: [f64; 3] = [0.0, 0.15, 0.5];
/// Once every length has been used for a calendar, this share of the later calendars gets extra
/// festivals on one day.
const SHARE_WITH_A_CROWDED_DAY: f64 = 0.7;
/// The festivals of a [`Kind::Patterned`] calendar lie in one range of days. The calendar has about
/// one pattern for every n days of that range. The number n is picked from this list.
const DAYS_PER_PATTERN: [usize; 4] = [2, 4, 8, 16];

#[derive(Clone, Copy)]
enum Kind {
    /// The calendar has a plan, but festivals were placed so that few plans are left.
    BarelyFeasible,
    /// The density of festivals differs from day to day and from village to village.
    Uneven,
    /// The calendar has *patterns*. A pattern is one day's festivals, repeated on a few days in a
    /// row.
    Patterned,
}

/// A generator of random calendars whose lengths are in one range.
pub struct Seeded {
    generator: Generator,
    lengths: RangeInclusive<usize>,
    /// The lengths that have not been used yet. Every length is used once before any length is used
    /// again.
    lengths_left: Vec<usize>,
    lengths_taken: usize,
    pub drawn: usize,
}

impl Seeded {
    pub fn new(rules: Rules, seed: u64, lengths: RangeInclusive<usize>) -> Seeded {
        let generator = Generator::new(rules, seed);
        Seeded { generator, lengths, lengths_left: Vec::new(), lengths_taken: 0, drawn: 0 }
    }

    pub fn draw(&mut self, parameters: &Parameters) -> Result<Calendar, SolveError> {
        self.drawn += 1;
        if self.drawn.is_multiple_of(DRAWS_PER_DRAW_OF_ANY_KIND) {
            let calendars =
                self.generator.any_kind(&[*self.lengths.end()], parameters.limits().time_only())?;
            // `any_kind` may return two calendars: either two copies of one calendar, or an
            // infeasible calendar and then a copy without its last day. Only the first calendar is
            // used. If `any_kind` returns no calendar, the code below makes a calendar.
            if let Some(first) = calendars.into_iter().next() {
                return Ok(first);
            }
        }

        let empty = parameters.empty(self.next_length());
        let last = empty.days().last;
        let made = match self.generator.random.pick(&KINDS) {
            Kind::BarelyFeasible => {
                self.generator.barely_feasible(last, BARELY_FEASIBLE_DENSITY, parameters.limits())
            }
            Kind::Uneven => {
                let full = self.generator.planted(last, 1.0, parameters.limits());
                full.map(|full| self.thinned_unevenly(&full))
            }
            Kind::Patterned => {
                let patterns = self.patterns(parameters, empty.days());
                self.generator.keeping_a_plan(last, &patterns, parameters.limits())
            }
        };
        let repeats_a_length = self.lengths_taken > self.lengths.clone().count();
        match made {
            Ok(feasible)
                if repeats_a_length && self.generator.random.chance(SHARE_WITH_A_CROWDED_DAY) =>
            {
                Ok(self.with_a_crowded_day(&feasible))
            }
            Ok(feasible) => Ok(feasible),
            Err(GenerateError::Solve(error)) if error != SolveError::OutOfWork => Err(error),
            // The rules have no plan of this length, or the search for a plan ran out of work.
            Err(_) => Ok(empty),
        }
    }

    /// Returns a random density. It is 1 in half of the calls, and otherwise uniform from 0 to 1.
    fn density(&mut self) -> f64 {
        let percent = self.generator.random.below(200).min(100);
        percent as f64 / 100.0
    }

    /// Returns a density for each of `count` days or villages. Usually most of the densities are 0.
    fn densities(&mut self, count: usize) -> Vec<f64> {
        let share = self.generator.random.pick(&SHARES_WITH_A_DENSITY);
        let draw = |_| if self.generator.random.chance(share) { self.density() } else { 0.0 };
        (0..count).map(draw).collect()
    }

    /// Returns a calendar with some of the festivals of `full`. Each festival is kept with a
    /// probability that is the density of its day or the density of its village, whichever is
    /// greater.
    fn thinned_unevenly(&mut self, full: &Calendar) -> Calendar {
        let by_day = self.densities(full.day_count());
        let by_village = self.densities(full.rules().village_count());
        full.with_only(full.festivals().filter(|Festival { day, village }| {
            self.generator.random.chance(by_day[day.index()].max(by_village[village.index()]))
        }))
    }

    /// Adds random festivals on one random day. If the result is infeasible, that day is the only
    /// cause.
    fn with_a_crowded_day(&mut self, feasible: &Calendar) -> Calendar {
        let day = Day::from_index(self.generator.random.below(feasible.day_count()));
        let density = self.density();
        let villages =
            feasible.rules().villages().filter(|_| self.generator.random.chance(density));
        feasible.with_only(
            feasible.festivals().chain(villages.map(|village| Festival { day, village })),
        )
    }

    fn next_length(&mut self) -> usize {
        if self.lengths_left.is_empty() {
            self.lengths_left.extend(self.lengths.clone());
            self.generator.random.shuffle(&mut self.lengths_left);
        }
        self.lengths_taken += 1;
        self.lengths_left.pop().unwrap_or(1)
    }

    /// Returns random patterns, each as a list of festivals. All the patterns lie in one stretch of
    /// the `days`, so the days before and after that stretch have no festival.
    fn patterns(&mut self, parameters: &Parameters, days: Days) -> Vec<Vec<Festival>> {
        let random = &mut self.generator.random;
        let [one_end, other_end] = [(); 2].map(|()| Day::from_index(random.below(days.count())));
        let some_days = Days::new(one_end.min(other_end), one_end.max(other_end));
        let stretch = random.pick(&[days, some_days, some_days]);
        let count = stretch.count().div_ceil(random.pick(&DAYS_PER_PATTERN));

        let mut patterns = Vec::new();
        for _ in 0..count {
            let random = &mut self.generator.random;
            let days_before = random.below(stretch.count());
            let repeats = random.pick(&[1, 2, 2, 3, parameters.window - 1]);
            let repeated = stretch.iter().skip(days_before).take(repeats).collect_vec();
            let festivals = iproduct!(repeated, self.festive_villages(&parameters.rules));
            patterns.push(festivals.map(|(day, village)| Festival { day, village }).collect());
        }
        patterns
    }

    /// Returns the villages of one pattern: one or two villages, or all villages except those under
    /// one or two positions.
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
