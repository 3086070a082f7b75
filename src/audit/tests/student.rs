//! Encoders for the contest's rules, in the styles that students use. Each makes one mistake or
//! none.

use std::collections::HashMap;
use std::fmt::Write;

use itertools::{Itertools, iproduct};

use crate::problem::Calendar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// This style has a variable for each position, a clause for each illegal move, and rain
    /// clauses over the position variables.
    Textbook,
    /// This style encodes at-most-one with a chain of auxiliary variables (a *ladder*). It has
    /// clauses that list the legal moves, and rain clauses only for the corners. If a position
    /// would rain on a festival, this style leaves it out of those move and rain clauses.
    Pruning,
    /// This style has a variable for each village and day, which says that the village gets rain.
    Rain,
    /// This style has four bits a day for the position, and variables for rain.
    Binary,
    /// This style has variables for rain, and a counter for each corner's dry spell.
    Spells,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    None,
    // These mistakes concern the start, and the rule of one position a day.
    NoStart,
    StartsInACorner,
    NoAtLeastOneOnTheLastDay,
    LadderMissesItsLastRung,
    AnUnusedCodeIsFree,
    // These mistakes concern moves.
    Diagonals,
    NoStaying,
    StepsOfOne,
    MovesWrapAroundARow,
    NoMoveClausesIntoTheLastDay,
    RainsOnSquaresPassedOver,
    // These mistakes concern festivals.
    NoFestivalsOnDayOne,
    NoFestivalsOnTheLastDay,
    FestivalsADayLate,
    GridTransposed,
    FestivalBarsOnlyItsOwnPosition,
    OnlyADaysFirstFestival,
    OnlyAVillagesLastFestival,
    OnlyTheFirstDayOfARun,
    VillageSixteenIsForgotten,
    RoomForEightFestivalsADay,
    RoomForAThousandFestivals,
    AFullDayIsTakenForPadding,
    // These mistakes concern the windows of seven days in which each village needs rain.
    LongWindows,
    ShortWindows,
    WindowsDoNotSlide,
    NoFirstWindow,
    NoLastWindow,
    NoWindowsInJustAWeek,
    WindowsOnlyInWholeWeeks,
    ThreeCorners,
    AFestivalCountsAsRain,
    RainNeedsNoCloud,
    CloudBringsNoRain,
    EveryoneIsDryOnDayZero,
    // These mistakes skip a clause when festivals rule out every choice that the clause offers.
    SkipsAWindowOfFestivals,
    SkipsAWindowThatNeighboursBar,
    SkipsAnEmptyLastWindow,
    SkipsADeadEnd,
    SkipsAStartThatIsBarred,
    // These mistakes show only when the number of a day or of a variable is large enough.
    DayInAByte,
    FestivalsDayInAByte,
    FestivalsDayInASignedByte,
    VariableNumbersWrapAround,
    NamesRunTogether,
    RoomFor364Days,
    WindowsUpToDayHundred,
    // These mistakes are wrong shortcuts that apply only to special calendars.
    NoWindowsAfterTheLastFestivalsWeek,
    NoMovesBetweenTheSameTwoPositions,
    NoLastWindowWhen32DividesTheDays,
    AFullDayInTheMiddleIsIgnored,
    NoWindowsForAVillageWithSevenFestivalsInAll,
    JustSevenFestivalsInAllAreTakenForAWeek,
}

const POSITIONS: [usize; 9] = [1, 2, 3, 5, 6, 7, 9, 10, 11];

struct Student {
    style: Style,
    mistake: Mistake,
    days: usize,
    /// Each festival is a pair of a day and a village.
    festivals: Vec<(usize, usize)>,
    /// These pairs of a day and a position would rain on a festival.
    barred: std::collections::HashSet<(usize, usize)>,
    names: HashMap<String, i32>,
    clauses: Vec<Vec<i32>>,
}

pub fn encode(style: Style, mistake: Mistake, calendar: &Calendar) -> String {
    let (days, festivals) = (calendar.day_count(), read_festivals(mistake, calendar));
    let bars = |&(day, village): &(usize, usize)| {
        let is_seen =
            move |&at: &usize| mistake != Mistake::FestivalBarsOnlyItsOwnPosition || at == village;
        over(village).filter(is_seen).map(move |at| (day, at))
    };
    let barred = festivals.iter().flat_map(bars).collect();
    let (names, clauses) = Default::default();
    let mut student = Student { style, mistake, days, festivals, barred, names, clauses };

    if !student.makes(Mistake::SkipsAStartThatIsBarred) || !student.barred.contains(&(1, 6)) {
        student.start();
    }
    for day in 1..=days {
        student.one_position(day);
        student.define_rain(day);
        student.keep_festivals_dry(day);
        student.moves(day);
        student.windows(day);
    }
    student.dimacs()
}

fn read_festivals(mistake: Mistake, calendar: &Calendar) -> Vec<(usize, usize)> {
    let all = calendar.festivals().map(|it| (it.day.number(), it.village.number())).collect_vec();
    let on = |day: usize| all.iter().filter(move |it| it.0 == day);
    let read = |(index, &(day, village)): (usize, &(usize, usize))| {
        let earlier_today = || on(day).filter(|it| it.1 < village).count();
        let is_lost = match mistake {
            Mistake::NoFestivalsOnDayOne => day == 1,
            Mistake::NoFestivalsOnTheLastDay => day == calendar.day_count(),
            Mistake::OnlyADaysFirstFestival => earlier_today() > 0,
            Mistake::OnlyAVillagesLastFestival => all[index + 1..].iter().any(|it| it.1 == village),
            Mistake::OnlyTheFirstDayOfARun => all.contains(&(day - 1, village)),
            Mistake::VillageSixteenIsForgotten => village == 16,
            Mistake::RoomForEightFestivalsADay => earlier_today() >= 8,
            Mistake::RoomForAThousandFestivals => index >= 1000,
            Mistake::AFullDayIsTakenForPadding => on(day).count() == 16,
            Mistake::AFullDayInTheMiddleIsIgnored => {
                on(day).count() == 16 && (2..calendar.day_count()).contains(&day)
            }
            Mistake::RoomFor364Days => day == 365,
            Mistake::FestivalsDayInASignedByte => day > 127,
            _ => false,
        };
        (!is_lost).then_some(match mistake {
            Mistake::FestivalsADayLate => (day + 1, village),
            Mistake::FestivalsDayInAByte => (day % 256, village),
            Mistake::GridTransposed => (day, (village - 1) % 4 * 4 + (village - 1) / 4 + 1),
            _ => (day, village),
        })
    };
    all.iter().enumerate().filter_map(read).collect()
}

fn over(village: usize) -> impl Iterator<Item = usize> + Clone {
    POSITIONS.into_iter().filter(move |at| [0, 1, 4, 5].map(|shift| at + shift).contains(&village))
}

impl Student {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == mistake
    }

    fn variable(&mut self, kind: &str, day: usize, index: usize) -> i32 {
        let name = match self.mistake {
            Mistake::DayInAByte => format!("{kind},{},{index}", day % 256),
            Mistake::NamesRunTogether => format!("{kind}{index}{day}"),
            _ => format!("{kind},{day},{index}"),
        };
        let next = self.names.len() as i32;
        let next = if self.makes(Mistake::VariableNumbersWrapAround) { next % 8191 } else { next };
        *self.names.entry(name).or_insert(next + 1)
    }

    /// Returns the literals that together put the cloud at `position` on `day`.
    fn at(&mut self, day: usize, position: usize) -> Vec<i32> {
        match self.style {
            Style::Binary => self.code(day, POSITIONS.binary_search(&position).unwrap()),
            _ => vec![self.variable("at", day, position)],
        }
    }

    fn code(&mut self, day: usize, number: usize) -> Vec<i32> {
        let sign = |bit: usize| if number >> bit & 1 == 1 { 1 } else { -1 };
        (0..4).map(|bit| sign(bit) * self.variable("bit", day, bit)).collect()
    }

    fn not_at(&mut self, day: usize, position: usize) -> Vec<i32> {
        self.at(day, position).into_iter().map(|lit| -lit).collect()
    }

    /// Returns the variable of each pair of a day and a position, for a style that has such
    /// variables. The style `Pruning` leaves out the pairs that would rain on a festival.
    fn any_of(&mut self, places: impl IntoIterator<Item = (usize, usize)>) -> Vec<i32> {
        let is_kept = |place: &_| self.style != Style::Pruning || !self.barred.contains(place);
        let kept = places.into_iter().filter(is_kept).collect_vec();
        kept.into_iter().flat_map(|(day, position)| self.at(day, position)).collect()
    }

    fn add(&mut self, parts: &[&[i32]]) {
        self.clauses.push(parts.concat());
    }

    fn start(&mut self) {
        let start = if self.makes(Mistake::StartsInACorner) { 1 } else { 6 };
        if !self.makes(Mistake::NoStart) {
            let literals = self.at(1, start);
            literals.into_iter().for_each(|lit| self.add(&[&[lit]]));
        }
    }

    fn one_position(&mut self, day: usize) {
        if self.style == Style::Binary {
            let codes = if self.makes(Mistake::AnUnusedCodeIsFree) { 15 } else { 16 };
            for unused in 9..codes {
                let code = self.code(day, unused);
                self.add(&[&code.iter().map(|lit| -lit).collect_vec()]);
            }
            return;
        }
        if !self.makes(Mistake::NoAtLeastOneOnTheLastDay) || day < self.days {
            let somewhere = self.any_of(POSITIONS.map(|at| (day, at)));
            self.add(&[&somewhere]);
        }
        let today = POSITIONS.map(|at| self.at(day, at)[0]);
        if self.style != Style::Pruning {
            today.into_iter().array_combinations().for_each(|[a, b]| self.add(&[&[-a, -b]]));
            return;
        }
        for rung in 0..if self.makes(Mistake::LadderMissesItsLastRung) { 7 } else { 8 } {
            let [taken, next] = [rung, rung + 1].map(|rung| self.variable("taken", day, rung));
            self.clauses.extend([
                vec![-today[rung], taken],
                vec![-taken, next],
                vec![-taken, -today[rung + 1]],
            ]);
        }
    }

    fn has_rain_variables(&self) -> bool {
        !matches!(self.style, Style::Textbook | Style::Pruning)
    }

    fn define_rain(&mut self, day: usize) {
        if !self.has_rain_variables() {
            return;
        }
        for (village, position) in iproduct!(1..=16, POSITIONS) {
            let (wet, not_there) = (self.variable("wet", day, village), self.not_at(day, position));
            match over(village).contains(&position) {
                true if !self.makes(Mistake::CloudBringsNoRain) => self.add(&[&not_there, &[wet]]),
                false if !self.makes(Mistake::RainNeedsNoCloud) => self.add(&[&not_there, &[-wet]]),
                _ => {}
            }
        }
    }

    fn keep_festivals_dry(&mut self, day: usize) {
        if self.has_rain_variables() {
            for (_, village) in
                self.festivals.iter().copied().filter(|it| it.0 == day).collect_vec()
            {
                let wet = self.variable("wet", day, village);
                self.add(&[&[-wet]]);
            }
            return;
        }
        for position in POSITIONS {
            if self.barred.contains(&(day, position)) {
                let not_there = self.not_at(day, position);
                self.add(&[&not_there]);
            }
        }
    }

    fn can_move(&self, day: usize, from: usize, to: usize) -> bool {
        let down = ((from - 1) / 4).abs_diff((to - 1) / 4);
        let across = ((from - 1) % 4).abs_diff((to - 1) % 4);
        let is_legal = down == 0 || across == 0;
        match self.mistake {
            Mistake::Diagonals => is_legal || down == across,
            Mistake::NoStaying => is_legal && from != to,
            Mistake::StepsOfOne => down + across <= 1,
            Mistake::MovesWrapAroundARow => [0, 1, 2, 4, 8].contains(&from.abs_diff(to)),
            Mistake::NoMoveClausesIntoTheLastDay => is_legal || day == self.days,
            Mistake::RainsOnSquaresPassedOver if down + across == 2 => {
                is_legal && !self.barred.contains(&(day, from.midpoint(to)))
            }
            _ => is_legal,
        }
    }

    fn open_on(&self, day: usize) -> Vec<usize> {
        POSITIONS.into_iter().filter(|&at| !self.barred.contains(&(day, at))).collect()
    }

    fn moves(&mut self, day: usize) {
        if self.makes(Mistake::NoMovesBetweenTheSameTwoPositions)
            && self.open_on(day).len() == 2
            && self.open_on(day) == self.open_on(day - 1)
        {
            return;
        }
        for from in POSITIONS.into_iter().filter(|_| day > 1) {
            let was_not_there = self.not_at(day - 1, from);
            let (legal, illegal): (Vec<_>, Vec<_>) =
                POSITIONS.into_iter().partition(|&to| self.can_move(day, from, to));
            if self.style == Style::Pruning {
                let onward = self.any_of(legal.into_iter().map(|to| (day, to)));
                if !onward.is_empty() || !self.makes(Mistake::SkipsADeadEnd) {
                    self.add(&[&was_not_there, &onward]);
                }
                continue;
            }
            for to in illegal {
                let is_not_there = self.not_at(day, to);
                self.add(&[&was_not_there, &is_not_there]);
            }
        }
    }

    fn windows(&mut self, last: usize) {
        let villages = match self.style {
            Style::Pruning | Style::Spells if self.makes(Mistake::ThreeCorners) => vec![1, 4, 13],
            Style::Pruning | Style::Spells => vec![1, 4, 13, 16],
            _ => (1..=16).collect(),
        };
        let length = match self.mistake {
            Mistake::LongWindows => 8,
            Mistake::ShortWindows => 6,
            _ => 7,
        };
        let is_skipped = match self.mistake {
            Mistake::WindowsDoNotSlide => !last.is_multiple_of(7),
            Mistake::NoFirstWindow => last == 7,
            Mistake::NoLastWindow => last == self.days,
            Mistake::NoWindowsInJustAWeek => self.days <= 7,
            Mistake::WindowsOnlyInWholeWeeks => last > self.days / 7 * 7,
            Mistake::WindowsUpToDayHundred => last > 100,
            Mistake::NoWindowsAfterTheLastFestivalsWeek => {
                self.festivals.last().is_some_and(|&(day, _)| last > day + 13)
            }
            Mistake::NoLastWindowWhen32DividesTheDays => {
                last == self.days && last.is_multiple_of(32)
            }
            _ => false,
        };
        for village in villages {
            if self.style == Style::Spells {
                self.count_spell(last, village, length);
            } else if last >= length && !is_skipped {
                self.window(last + 1 - length, last, village);
            }
        }
    }

    fn window(&mut self, first: usize, last: usize, village: usize) {
        let is_festive = |day: &usize| self.festivals.binary_search(&(*day, village)).is_ok();
        let (festive, plain): (Vec<_>, Vec<_>) = (first..=last).partition(is_festive);
        let rain = if self.has_rain_variables() {
            plain.iter().map(|&day| self.variable("wet", day, village)).collect()
        } else {
            self.any_of(iproduct!(plain.iter().copied(), over(village)))
        };
        let in_all = self.festivals.iter().filter(|it| it.1 == village).count();
        if self.mistake == Mistake::JustSevenFestivalsInAllAreTakenForAWeek && in_all == 7 {
            self.add(&[]);
        }
        let is_skipped = match self.mistake {
            Mistake::AFestivalCountsAsRain => !festive.is_empty(),
            Mistake::NoWindowsForAVillageWithSevenFestivalsInAll => {
                !plain.is_empty() && in_all >= 7
            }
            Mistake::SkipsAWindowOfFestivals => plain.is_empty(),
            Mistake::SkipsAWindowThatNeighboursBar => rain.is_empty() && !plain.is_empty(),
            Mistake::SkipsAnEmptyLastWindow => rain.is_empty() && last == self.days && first > 1,
            _ => false,
        };
        if !is_skipped {
            self.add(&[&rain]);
        }
    }

    /// Adds the clauses of one day for a counter of the village's dry spell. The variable for the
    /// length k says that the spell has lasted k days or more.
    fn count_spell(&mut self, day: usize, village: usize, too_long: usize) {
        let wet = self.variable("wet", day, village);
        let spell =
            |student: &mut Self, day, length| student.variable("dry", day, 10 * village + length);
        if day == 1 && self.makes(Mistake::EveryoneIsDryOnDayZero) {
            let was_dry = spell(self, 0, 1);
            self.add(&[&[was_dry]]);
        }
        let (one_day, limit) = (spell(self, day, 1), spell(self, day, too_long));
        self.clauses.extend([vec![wet, one_day], vec![-limit]]);
        for length in 2..=too_long {
            let (shorter, longer) = (spell(self, day - 1, length - 1), spell(self, day, length));
            self.add(&[&[-shorter, wet, longer]]);
        }
    }

    fn dimacs(mut self) -> String {
        let mut text = String::new();
        for (day, position) in iproduct!(1..=self.days, POSITIONS) {
            let literals = self.at(day, position).iter().join(" ");
            writeln!(text, "c var {literals} at({day},{position})").unwrap();
        }
        writeln!(text, "p cnf {} {}", self.names.len(), self.clauses.len()).unwrap();
        for clause in &self.clauses {
            writeln!(text, "{}", clause.iter().chain(&[0]).join(" ")).unwrap();
        }
        text
    }
}
