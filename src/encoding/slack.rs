//! The `slack` encoding: `tight`, plus a cardinality constraint, which limits how many of some
//! variables may be true. The constraint follows from the other clauses, but a solver, which
//! reasons by resolution, needs very many steps to derive it. `encodings/slack.md` has the proof,
//! and a table of the clauses.
//!
//! Let D be `max_dry`, the longest time in days that a village may stay dry. A *window* is a run of
//! D+1 days, so every village must get rain in every window. The *spaced villages* are S villages
//! that are so far apart that no position rains on two of them. So each window needs S different
//! days to give each spaced village its first rain, and has D+1−S *spare days*.
//!
//! A day is *idle* in a window if it is not the first rainy day of any spaced village in that
//! window. The constraint says that a window has at most D+1−S idle days.
//!
//! There is one more change from `tight`. If several positions cover a key village v (see
//! [`Geometry::key_villages`]), an auxiliary variable wet(d,v) means that v gets rain on day d. The
//! clause "v gets rain in this window" then needs only one literal per day.
//!
//! The formula is the same as that of `tight` if D is 2S or more, or if the formula covers fewer
//! days than a window has. If D+1 is less than S, the formula is that of `tight` plus a
//! contradiction for each window.

use std::collections::VecDeque;

use itertools::{Itertools, izip};

use super::motion::Motion;
pub use super::tight::default_amo;
use super::{ClauseKind, Cnf, Family, Geometry, Span, Topic, Variable, at_most_one, tight};
use crate::cnf::{AtMostOne, Lit, SinkStopped, Summands, at_most};
use crate::problem::{Day, Days, Rules, Village};

/// Returns whether `slack` adds its constraint under these rules. If a window has more spare days
/// than there are spaced villages, the constraint takes many clauses and does not help the solver.
pub fn adds_its_constraint(rules: &Rules, geometry: &Geometry) -> bool {
    rules.max_dry() < 2 * geometry.spaced_villages().len()
}

/// Writes the clauses of all the span's days, day by day. `amo` is the at-most-one method.
pub fn write(span: &Span, amo: AtMostOne, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let has_a_window = span.window_ending(span.days.last).is_some();
    if !has_a_window || !adds_its_constraint(span.rules(), &span.geometry) {
        return tight::write(span, amo, cnf);
    }
    let motion = Motion::new(span, amo);
    let villages = span.geometry.spaced_villages();
    // This is D+1−S, or `None` if a window has fewer days than there are spaced villages.
    let spare_days = (span.rules().max_dry() + 1).checked_sub(villages.len());
    let near = villages
        .iter()
        .map(|&village| spaced_villages_within_one_move(village, &span.geometry))
        .collect();
    let mut idle_counter =
        IdleCounter { span, motion: &motion, villages, near, recent: VecDeque::new() };

    let key_villages = span.geometry.key_villages();
    let Some(spare_days) = spare_days else {
        for day in span.days.iter() {
            tight::write_day(span, &motion, key_villages, day, cnf)?;
            if let Some(window) = span.window_ending(day) {
                too_few_days(window, villages.len(), cnf)?;
            }
        }
        return Ok(());
    };
    let (under_one_position, mut under_several): (Vec<_>, Vec<_>) =
        key_villages.iter().partition(|&&village| span.geometry.covering(village).len() == 1);
    // For each spaced village, `IdleCounter` writes the clause "this village gets rain in this
    // window". So `RainWindows` leaves out the spaced villages.
    under_several.retain(|village| !villages.contains(village));
    let mut windows =
        RainWindows { span, motion: &motion, villages: under_several, recent: VecDeque::new() };

    for day in span.days.iter() {
        tight::write_day(span, &motion, &under_one_position, day, cnf)?;
        windows.write_day(day, cnf)?;

        idle_counter.write_day(day, amo, spare_days, cnf)?;
    }
    Ok(())
}

/// Creates and returns the variable wet(d,v), with clauses that make it true exactly when the cloud
/// is at a position that covers village v on day d.
fn wet_variable(
    span: &Span,
    motion: &Motion,
    day: Day,
    village: Village,
    cnf: &mut Cnf,
) -> Result<Lit, SinkStopped> {
    let meaning = format_args!("village {village} gets rain on day {day}");
    let is_wet = cnf.auxiliary(Variable::Wet { day, village }, meaning)?;
    let rain = span.rain_on(village, Days::only(day));
    let why = format_args!("village {village} gets rain only if the cloud covers it");
    motion.implies_any_open(is_wet, rain.clone(), why, cnf)?;
    for at in motion.open(rain) {
        cnf.implies(
            at,
            is_wet,
            format_args!("village {village} gets rain if the cloud covers it"),
        )?;
    }
    Ok(is_wet)
}

/// Writes the clauses "village v gets rain in this window" with one literal wet(d,v) per day, in
/// place of one literal per day and position. The solver can then learn one clause about wet(d,v),
/// where it would otherwise learn a clause for each position that covers v.
struct RainWindows<'a> {
    span: &'a Span<'a>,
    motion: &'a Motion<'a>,
    villages: Vec<Village>,
    /// The variables wet(d,v) for the days of the latest window, earliest day first. Each day's
    /// list is in the same order as `villages`.
    recent: VecDeque<Vec<Lit>>,
}

impl RainWindows<'_> {
    fn write_day(&mut self, day: Day, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        let wet = self
            .villages
            .iter()
            .map(|&village| wet_variable(self.span, self.motion, day, village, cnf));
        self.recent.push_back(wet.try_collect()?);
        if let Some(window) = self.span.window_ending(day) {
            for (index, village) in self.villages.iter().enumerate() {
                let why = format_args!("village {village} gets rain at least once during {window}");
                cnf.any(self.recent.iter().map(|wet| wet[index]), why)?;
            }
            self.recent.pop_front();
        }
        Ok(())
    }
}

/// Writes the clauses that limit the number of idle days in each window.
struct IdleCounter<'a> {
    span: &'a Span<'a>,
    motion: &'a Motion<'a>,
    /// The spaced villages.
    villages: &'a [Village],
    /// Entry i lists the spaced villages that are within one move of `villages[i]`: the cloud can
    /// rain on such a village and on `villages[i]` on consecutive days. The list holds indices into
    /// `villages`.
    near: Vec<Vec<usize>>,
    /// The variables for the days of the latest window, earliest day first.
    recent: VecDeque<DayVariables>,
}

/// The auxiliary variables of one day d.
struct DayVariables {
    day: Day,
    /// Entry i is wet(d,v), where v is the spaced village with index i. The variable wet(d,v) means
    /// that v gets rain on day d.
    wet: Vec<Lit>,
    /// Entry k is idle(d,k). It means that day d is idle in the window that starts k days earlier:
    /// either no spaced village gets rain on day d, or the spaced village that gets rain has
    /// already had rain in that window.
    idle: Vec<Lit>,
}

impl IdleCounter<'_> {
    fn write_day(
        &mut self,
        day: Day,
        amo: AtMostOne,
        spare_days: usize,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        let define = |&village| wet_variable(self.span, self.motion, day, village, cnf);
        let wet: Vec<Lit> = self.villages.iter().map(define).try_collect()?;
        let idle = vec![self.define_no_spaced_rain(day, &wet, cnf)?];
        at_most_one::wet_village(day, self.villages.iter().copied().zip(wet.clone()), amo, cnf)?;
        let mut today = DayVariables { day, wet, idle };
        self.write_moves(day, &today, cnf)?;
        self.define_idle_variables(day, &mut today, cnf)?;
        self.recent.push_back(today);
        if let Some(window) = self.span.window_ending(day) {
            self.write_bound(window, spare_days, cnf)?;
            self.recent.pop_front();
        }
        Ok(())
    }

    /// Creates and returns idle(d,0), with clauses that make it true exactly when no spaced village
    /// gets rain on day d.
    fn define_no_spaced_rain(
        &self,
        day: Day,
        wet: &[Lit],
        cnf: &mut Cnf,
    ) -> Result<Lit, SinkStopped> {
        let meaning = format_args!("no spaced village gets rain on day {day}");
        let none = cnf.auxiliary(Variable::Idle { window: day, day }, meaning)?;
        let why = format_args!("day {day} is idle if no spaced village gets rain on that day");
        cnf.any(wet.iter().copied().chain([none]), why)?;
        for (village, &is_wet) in self.villages.iter().zip(wet) {
            let why = format_args!(
                "if village {village} gets rain on day {day}, then a spaced village gets rain on that day"
            );
            cnf.not_both(is_wet, none, why)?;
        }
        Ok(none)
    }

    /// Writes the rule for moves in terms of the spaced villages. If a spaced village gets rain on
    /// one of two consecutive days, then on the other day the cloud rains either on a spaced
    /// village within one move of it, or on no spaced village.
    fn write_moves(
        &self,
        day: Day,
        today: &DayVariables,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        let Some(yesterday) = self.recent.back() else { return Ok(()) };
        for (one, other) in [(yesterday, today), (today, yesterday)] {
            for (&village, &is_wet, near) in izip!(self.villages, &one.wet, &self.near) {
                let options = near.iter().map(|&index| other.wet[index]).chain([other.idle[0]]);
                let why = format_args!(
                    "if village {village} gets rain on day {}, no spaced village more than one move away gets rain on day {}",
                    one.day, other.day
                );
                let topic = rain_topic(day, ClauseKind::SpacedMove { day: one.day, village });
                cnf.with_topic(topic, |cnf| cnf.implies_any(is_wet, options, why))?;
            }
        }
        Ok(())
    }

    /// Creates idle(d,k) for k = 1 to D, and adds these variables to `today`. It skips any k for
    /// which day d−k is before the span. The clauses force idle(d,k) to be true in two cases: if
    /// idle(d,k−1) is true, or if the same spaced village gets rain on day d and on day d−k.
    fn define_idle_variables(
        &self,
        day: Day,
        today: &mut DayVariables,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        for (k, earlier) in (1..).zip(self.recent.iter().rev()) {
            let first = Day::from_index(day.index() - k);
            let meaning =
                format_args!("day {day} is idle in the window that starts on day {first}");
            let idle = cnf.auxiliary(Variable::Idle { window: first, day }, meaning)?;
            let why = format_args!(
                "if day {day} is idle in a window, it is idle in the window that starts a day earlier"
            );
            let topic = rain_topic(day, ClauseKind::StaysIdle { window: first, day });
            cnf.with_topic(topic, |cnf| cnf.implies(today.idle[k - 1], idle, why))?;
            for (village, &now, &then) in izip!(self.villages, &today.wet, &earlier.wet) {
                let why = format_args!(
                    "if village {village} gets rain on days {first} and {day}, day {day} is idle in the window that starts on day {first}"
                );
                cnf.both_imply(now, then, idle, why)?;
            }
            today.idle.push(idle);
        }
        Ok(())
    }

    /// Writes the clauses for a window that starts on day a. Each spaced village gets rain in the
    /// window, and at most `spare_days` of idle(a,0), idle(a+1,1), …, idle(a+D,D) are true.
    fn write_bound(
        &self,
        window: Days,
        spare_days: usize,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        for (index, village) in self.villages.iter().enumerate() {
            let why =
                format_args!("spaced village {village} gets rain at least once during {window}");
            cnf.any(self.recent.iter().map(|day| day.wet[index]), why)?;
        }
        let idle = self.recent.iter().enumerate().map(|(k, day)| day.idle[k]);
        let items = window.iter().map(Days::only).zip(idle).collect_vec();
        let summands = Summands {
            subject: format_args!("idle days among {window}"),
            variable: &|days, at_least| Variable::Count { window: window.first, days, at_least },
            overflow: rain_topic(window.last, ClauseKind::IdleBound { window: window.first }),
            items: &items,
        };
        at_most(spare_days, &summands, cnf)
    }
}

/// Writes a contradiction for a window that has fewer days than there are spaced villages. A
/// formula must not contain an empty clause, so the contradiction is two opposite unit clauses.
fn too_few_days(window: Days, villages: usize, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let meaning = format_args!("all {villages} spaced villages get rain during {window}");
    let all = cnf.auxiliary(Variable::Watered { window: window.first }, meaning)?;
    let why = format_args!(
        "each of the {villages} spaced villages gets rain at least once during {window}"
    );
    let topic = rain_topic(window.last, ClauseKind::AllWatered { window: window.first });
    cnf.with_topic(topic, |cnf| cnf.fact(all, why))?;

    let why = format_args!(
        "at most one spaced village gets rain per day, so {villages} villages cannot all get rain during {window}"
    );
    let topic = rain_topic(window.last, ClauseKind::IdleBound { window: window.first });
    cnf.with_topic(topic, |cnf| cnf.fact(!all, why))
}

fn rain_topic(day: Day, kind: ClauseKind) -> Topic {
    Family::Rain.on(day).of_kind(kind)
}

/// Returns the indices of the spaced villages that can get rain on the day after `village` gets
/// rain.
fn spaced_villages_within_one_move(village: Village, geometry: &Geometry) -> Vec<usize> {
    let onward =
        geometry.covering(village).iter().flat_map(|&from| geometry.moves(from)).collect_vec();
    let is_near = |&other: &Village| geometry.covering(other).iter().any(|to| onward.contains(&to));
    geometry.spaced_villages().iter().positions(is_near).collect()
}
