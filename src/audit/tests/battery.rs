//! Tests the battery, which is the set of test calendars on which an encoder is audited. Right
//! encoders must pass on those calendars, and the mistakes that students make must be caught.

use std::time::Duration;

use super::student::{self, Mistake, Mistake::*, Style, Style::*};
use crate::audit::{AuditError, Battery, Budget, SEEDED_CALENDARS, audit};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Calendar, Rules};
use crate::reference::oracles::is_feasible;
use crate::solver::SolveError;
use crate::source::Submission;
use crate::testing::{by_tier, for_all, small_rules};
use crate::trial::{self, Extent, Failure, Fault, Inputs, Judge, Length};

struct Submitted(Style, Mistake);

impl Judge for Submitted {
    type Wrong = ();
    type Error = AuditError;

    fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Fault<()>>, AuditError> {
        let dimacs = student::encode(self.0, self.1, &input[0]);
        let submission = Submission::read(dimacs.as_bytes(), &input[0], MAX_LITERALS).unwrap();
        let found = audit(&input[0], &submission, &Budget::usual(), Limits::NONE, &|_| ());
        assert!(found.stopped.is_none());
        Ok(found.found_a_fault().then_some(Fault::Wrong(())))
    }
}

fn first_failure(judge: &mut Submitted) -> Option<Failure<()>> {
    let mut battery = Battery::new(Rules::default(), 0, Option::None, Option::None);
    trial::search(judge, &mut battery, Extent::sets(0), &|_| ()).unwrap().failure
}

/// Checks that each mistake is caught. Each mistake comes with the expected numbers of days and
/// festivals in the failing calendar after shrinking.
fn catch_and_shrink(mistakes: &[(Style, Mistake, usize, usize)]) {
    let shrunk = |&(style, mistake, ..): &(Style, Mistake, usize, usize)| {
        let mut judge = Submitted(style, mistake);
        let failure = first_failure(&mut judge).unwrap_or_else(|| panic!("{mistake:?} passed"));
        let shrunk = trial::shrink(&mut judge, failure, trial::SHRINKING_RUNS).unwrap();
        let calendar = &shrunk.failure.input[0];
        assert!(!shrunk.cut_off, "{mistake:?}");
        (style, mistake, calendar.day_count(), calendar.festivals().count())
    };
    assert_eq!(mistakes.iter().map(shrunk).collect::<Vec<_>>(), mistakes);
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn each_style_passes_without_a_mistake() {
    for style in [Textbook, Pruning, Rain, Binary, Spells] {
        let failure = first_failure(&mut Submitted(style, Mistake::None));
        assert!(failure.is_none(), "{style:?} on {:?}", failure.map(|it| it.input));
    }
}

#[test]
fn mistakes_in_the_rules_are_caught_and_shrunk() {
    let mistakes = [
        (Textbook, NoStart, 1, 0),
        (Binary, StartsInACorner, 1, 0),
        (Rain, NoAtLeastOneOnTheLastDay, 2, 0),
        (Pruning, LadderMissesItsLastRung, 1, 0),
        (Binary, AnUnusedCodeIsFree, 2, 0),
        (Binary, Diagonals, 2, 0),
        (Pruning, NoStaying, 2, 0),
        (Spells, StepsOfOne, 3, 0),
        (Textbook, MovesWrapAroundARow, 3, 0),
        (Rain, NoMoveClausesIntoTheLastDay, 2, 0),
        (Textbook, RainsOnSquaresPassedOver, 3, 1),
        (Rain, NoFestivalsOnDayOne, 1, 1),
        (Binary, NoFestivalsOnTheLastDay, 1, 1),
        (Spells, FestivalsADayLate, 1, 1),
        (Textbook, GridTransposed, 2, 1),
        (Textbook, FestivalBarsOnlyItsOwnPosition, 1, 1),
        (Rain, OnlyADaysFirstFestival, 1, 2),
        (Pruning, OnlyAVillagesLastFestival, 4, 2),
        (Binary, OnlyTheFirstDayOfARun, 2, 2),
        (Spells, VillageSixteenIsForgotten, 3, 1),
        (Textbook, RoomForEightFestivalsADay, 2, 9),
        (Rain, AFullDayIsTakenForPadding, 1, 16),
        (Spells, LongWindows, 7, 0),
        (Binary, ShortWindows, 6, 0),
        (Textbook, WindowsDoNotSlide, 10, 0),
        (Pruning, NoFirstWindow, 7, 0),
        (Rain, NoLastWindow, 7, 0),
        (Binary, NoWindowsInJustAWeek, 7, 0),
        (Pruning, WindowsOnlyInWholeWeeks, 10, 0),
        (Spells, ThreeCorners, 7, 0),
        (Rain, AFestivalCountsAsRain, 7, 1),
        (Rain, RainNeedsNoCloud, 7, 0),
        (Binary, CloudBringsNoRain, 1, 1),
        (Spells, EveryoneIsDryOnDayZero, 6, 0),
    ];
    catch_and_shrink(&mistakes.into_iter().step_by(by_tier(2, 1)).collect::<Vec<_>>());
}

#[test]
fn mistakes_in_clauses_that_festivals_empty_are_caught_and_shrunk() {
    catch_and_shrink(&[
        (Textbook, SkipsAWindowOfFestivals, 7, 7),
        (Pruning, SkipsAWindowThatNeighboursBar, 10, 7),
        (Pruning, SkipsAnEmptyLastWindow, 10, 7),
        (Pruning, SkipsADeadEnd, 2, 2),
        (Textbook, SkipsAStartThatIsBarred, 1, 1),
    ]);
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn mistakes_that_need_a_long_calendar_are_caught_and_shrunk() {
    catch_and_shrink(&[
        (Pruning, NamesRunTogether, 11, 0),
        (Pruning, WindowsUpToDayHundred, 101, 0),
        (Pruning, FestivalsDayInASignedByte, 128, 1),
        (Pruning, FestivalsDayInAByte, 256, 1),
        (Pruning, DayInAByte, 257, 0),
        (Spells, VariableNumbersWrapAround, 155, 0),
        (Pruning, RoomFor364Days, 365, 1),
    ]);
}

/// Returns the random calendars that a default audit would use with this seed.
fn seeded(seed: u64) -> impl Iterator<Item = Calendar> {
    let mut battery = Battery::new(Rules::default(), seed, Option::None, Option::None);
    let halves = [Length::Short, Length::Long].map(|half| [half; SEEDED_CALENDARS / 2]).concat();
    halves.into_iter().flat_map(move |half| battery.random(half).unwrap())
}

#[test]
fn the_seeded_calendars_catch_shortcuts_that_the_fixed_ones_miss() {
    let shortcuts = [
        NoWindowsAfterTheLastFestivalsWeek,
        NoMovesBetweenTheSameTwoPositions,
        NoLastWindowWhen32DividesTheDays,
        AFullDayInTheMiddleIsIgnored,
        NoWindowsForAVillageWithSevenFestivalsInAll,
    ];
    for (seed, mistake) in itertools::iproduct!(0..by_tier(1, 10), shortcuts) {
        let mut judge = Submitted(Textbook, mistake);
        let is_caught = seeded(seed).any(|calendar| judge.try_on(&[calendar]).unwrap().is_some());
        assert!(is_caught, "{mistake:?} passed with the seed {seed}");
    }
}

#[test]
fn the_seeded_calendars_have_every_length_up_to_14_weeks() {
    let lengths: Vec<_> = seeded(0).map(|calendar| calendar.day_count()).collect();
    assert!((1..=98).all(|days| lengths.contains(&days)));
}

#[test]
fn the_fixed_calendars_catch_a_count_of_festivals_in_all_and_not_in_a_row() {
    let mut judge = Submitted(Textbook, JustSevenFestivalsInAllAreTakenForAWeek);
    assert!(first_failure(&mut judge).is_some());

    let short = Battery::new(Rules::default(), 0, Option::None, Option::None)
        .fixed_inputs(Length::Short)
        .unwrap()
        .concat();
    let full = short.iter().filter(|it| it.festivals().count() == 12 * it.day_count());
    let lengths: Vec<_> = full.filter(|it| is_feasible(it)).map(Calendar::day_count).collect();
    assert!((1..=21).all(|days| lengths.contains(&days)), "{lengths:?}");
}

#[test]
fn a_limit_on_days_holds_for_fixed_and_seeded_calendars() {
    for most in [1, 10, 40] {
        let mut battery = Battery::new(Rules::default(), 0, Some(most), Option::None);
        for length in [Length::Short, Length::Long] {
            let mut calendars = battery.fixed_inputs(length).unwrap().concat();
            calendars.extend((0..20).flat_map(|_| battery.random(length).unwrap()));
            assert!(calendars.iter().all(|calendar| calendar.day_count() <= most));
        }
    }
}

#[test]
fn the_least_limit_on_days_keeps_the_calendars_that_show_a_mistake_in_each_rule() {
    let least = Battery::least_limit_on_days(Rules::default());
    for (style, mistake) in [
        (Textbook, NoStart),
        (Textbook, Diagonals),
        (Textbook, NoFestivalsOnTheLastDay),
        (Textbook, LongWindows),
        (Textbook, WindowsDoNotSlide),
        (Textbook, SkipsAWindowOfFestivals),
        (Pruning, SkipsADeadEnd),
    ] {
        let mut battery = Battery::new(Rules::default(), 0, Some(least), Option::None);
        let mut judge = Submitted(style, mistake);
        let searched = trial::search(&mut judge, &mut battery, Extent::sets(0), &|_| ()).unwrap();
        assert!(searched.failure.is_some(), "{mistake:?} passed");
    }
}

#[test]
fn a_time_out_in_the_search_for_a_calendar_is_an_error() {
    let mut battery = Battery::new(Rules::default(), 0, Option::None, Some(Duration::ZERO));
    assert_eq!(battery.fixed_inputs(Length::Short).err(), Some(SolveError::TimedOut));
}

#[test]
fn a_mistake_that_needs_many_festivals_is_caught() {
    assert!(first_failure(&mut Submitted(Pruning, RoomForAThousandFestivals)).is_some());
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn the_contests_battery_has_a_year_and_both_verdicts() {
    let mut battery = Battery::new(Rules::default(), 0, Option::None, Option::None);
    let [short, long] =
        [Length::Short, Length::Long].map(|length| battery.fixed_inputs(length).unwrap().concat());
    let feasible = short.iter().filter(|calendar| is_feasible(calendar)).count();
    assert_eq!((short.len(), feasible), (99, 64));
    let years = long.iter().filter(|calendar| calendar.day_count() == 365);
    assert_eq!(years.map(is_feasible).collect::<Vec<_>>(), [true, true, true, true, false, false]);
}

#[test]
fn any_rules_have_a_battery() {
    for_all(100, small_rules(), |rules| {
        let mut battery = Battery::new(rules, 0, Option::None, Option::None);
        for length in [Length::Short, Length::Long] {
            assert!(!battery.fixed_inputs(length).unwrap().is_empty());
            assert_eq!(battery.random(length).unwrap().len(), 1);
        }
    });
}
