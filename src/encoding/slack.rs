//! `tight`, and a cardinality constraint that resolution cannot derive in few steps.
//!
//! No position rains on two of the S spaced villages, and each window must water them all. That
//! takes S of its D+1 days, so at most D+1−S are *idle*: they water none that is still dry.
//! A window's clause is over rain variables where those make it shorter.
//! `encodings/slack.md` has the proof, and a table of the clauses.

use std::collections::VecDeque;

use itertools::{Itertools, izip};

use super::motion::Motion;
pub use super::tight::default_amo;
use super::{ClauseKind, Cnf, Family, Geometry, Span, Topic, Variable, at_most_one, tight};
use crate::cnf::{AtMostOne, Lit, SinkStopped, Summands, at_most};
use crate::problem::{Day, Days, Rules, Village};

/// Where a window has more spare days than spaced villages, the count is long and of no help.
pub fn is_worth_counting(rules: &Rules, geometry: &Geometry) -> bool {
    rules.max_dry() < 2 * geometry.spaced_villages().len()
}

pub fn write(span: &Span, amo: AtMostOne, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let has_a_window = span.window_ending(span.days.last).is_some();
    if !has_a_window || !is_worth_counting(span.rules(), &span.geometry) {
        return tight::write(span, amo, cnf);
    }
    let motion = Motion::new(span, amo);
    let villages = span.geometry.spaced_villages();
    // D+1−S, unless that is below 0.
    let spare_days = (span.rules().max_dry() + 1).checked_sub(villages.len());
    let near = villages.iter().map(|&village| a_move_from(village, &span.geometry)).collect();
    let mut count = IdleCounter { span, motion: &motion, villages, near, recent: VecDeque::new() };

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
    // The count has the windows of the spaced villages.
    under_several.retain(|village| !villages.contains(village));
    let mut windows =
        RainWindows { span, motion: &motion, villages: under_several, recent: VecDeque::new() };

    for day in span.days.iter() {
        tight::write_day(span, &motion, &under_one_position, day, cnf)?;
        windows.write_day(day, cnf)?;

        count.write_day(day, amo, spare_days, cnf)?;
    }
    Ok(())
}

/// wet(d,v) ↔ some position that covers v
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
    let why = format_args!("village {village} is wet only under the cloud");
    motion.implies_any_open(is_wet, rain.clone(), why, cnf)?;
    for at in motion.open(rain) {
        cnf.implies(at, is_wet, format_args!("village {village} is wet under the cloud"))?;
    }
    Ok(is_wet)
}

/// Windows with one literal a day. The solver then learns clauses about a village's rain, which
/// hold for all the positions that bring it.
struct RainWindows<'a> {
    span: &'a Span<'a>,
    motion: &'a Motion<'a>,
    villages: Vec<Village>,
    /// For the days of the latest window, earliest first: each village's wet(d,v).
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
                let why = format_args!("village {village} is wet on one of {window}");
                cnf.any(self.recent.iter().map(|wet| wet[index]), why)?;
            }
            self.recent.pop_front();
        }
        Ok(())
    }
}

struct IdleCounter<'a> {
    span: &'a Span<'a>,
    motion: &'a Motion<'a>,
    /// The spaced villages.
    villages: &'a [Village],
    /// For each: which of them, by index, can get rain a day before or after it.
    near: Vec<Vec<usize>>,
    /// The days of the latest window, earliest first.
    recent: VecDeque<DayVariables>,
}

/// A day's auxiliary variables.
struct DayVariables {
    day: Day,
    /// Indexed like the spaced villages: it gets rain.
    wet: Vec<Lit>,
    /// Entry k: the day waters no spaced village that the k days before it left dry.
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
        let idle = vec![self.waters_none(day, &wet, cnf)?];
        at_most_one::wet_village(day, self.villages.iter().copied().zip(wet.clone()), amo, cnf)?;
        let mut today = DayVariables { day, wet, idle };
        self.moves(day, &today, cnf)?;
        self.repeats(day, &mut today, cnf)?;
        self.recent.push_back(today);
        if let Some(window) = self.span.window_ending(day) {
            self.bound(window, spare_days, cnf)?;
            self.recent.pop_front();
        }
        Ok(())
    }

    /// idle(d,0) ↔ no wet(d,v)
    fn waters_none(&self, day: Day, wet: &[Lit], cnf: &mut Cnf) -> Result<Lit, SinkStopped> {
        let meaning = format_args!("day {day} waters no spaced village");
        let none = cnf.auxiliary(Variable::Idle { window: day, day }, meaning)?;
        let why = format_args!("day {day} waters a spaced village, or is idle");
        cnf.any(wet.iter().copied().chain([none]), why)?;
        for (village, &is_wet) in self.villages.iter().zip(wet) {
            cnf.not_both(is_wet, none, format_args!("village {village} is a spaced village"))?;
        }
        Ok(none)
    }

    /// The cloud's moves, as seen from the spaced villages.
    fn moves(&self, day: Day, today: &DayVariables, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        let Some(yesterday) = self.recent.back() else { return Ok(()) };
        for (one, other, side) in [(yesterday, today, "after"), (today, yesterday, "before")] {
            for (&village, &is_wet, near) in izip!(self.villages, &one.wet, &self.near) {
                let options = near.iter().map(|&index| other.wet[index]).chain([other.idle[0]]);
                let why = format_args!(
                    "in the move to day {day}, the day {side} village {village}'s rain waters a spaced village in reach, or none"
                );
                let topic = rain(day, ClauseKind::SpacedMove { day: one.day, village });
                cnf.with_topic(topic, |cnf| cnf.implies_any(is_wet, options, why))?;
            }
        }
        Ok(())
    }

    /// idle(d,k) ← idle(d,k−1), or wet(d,v) ∧ wet(d−k,v)
    fn repeats(
        &self,
        day: Day,
        today: &mut DayVariables,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        for (k, earlier) in (1..).zip(self.recent.iter().rev()) {
            let first = Day::from_index(day.index() - k);
            let meaning = format_args!("day {day} is idle in a window that starts on day {first}");
            let idle = cnf.auxiliary(Variable::Idle { window: first, day }, meaning)?;
            let why = format_args!("an idle day {day} stays idle if the window starts earlier");
            let topic = rain(day, ClauseKind::StaysIdle { window: first, day });
            cnf.with_topic(topic, |cnf| cnf.implies(today.idle[k - 1], idle, why))?;
            for (village, &now, &then) in izip!(self.villages, &today.wet, &earlier.wet) {
                let why = format_args!(
                    "day {day} is idle if it waters village {village} as day {first} did"
                );
                cnf.both_imply(now, then, idle, why)?;
            }
            today.idle.push(idle);
        }
        Ok(())
    }

    /// Each spaced village is wet, so at most `spare_days` of idle(a,0), …, idle(a+D,D) hold.
    fn bound(&self, window: Days, spare_days: usize, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        for (index, village) in self.villages.iter().enumerate() {
            let why = format_args!("spaced village {village} is wet on one of {window}");
            cnf.any(self.recent.iter().map(|day| day.wet[index]), why)?;
        }
        let idle = self.recent.iter().enumerate().map(|(k, day)| day.idle[k]);
        let items = window.iter().map(Days::only).zip(idle).collect_vec();
        let summands = Summands {
            subject: format_args!("idle days among {window}"),
            variable: &|days, at_least| Variable::Count { window: window.first, days, at_least },
            overflow: rain(window.last, ClauseKind::IdleBound { window: window.first }),
            items: &items,
        };
        at_most(spare_days, &summands, cnf)
    }
}

/// The bound where it is below 0. It takes two clauses, since an empty one is not allowed.
fn too_few_days(window: Days, villages: usize, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let meaning = format_args!("all {villages} spaced villages get rain on {window}");
    let all = cnf.auxiliary(Variable::Watered { window: window.first }, meaning)?;
    let why = format_args!("each of the {villages} spaced villages gets rain on one of {window}");
    let topic = rain(window.last, ClauseKind::AllWatered { window: window.first });
    cnf.with_topic(topic, |cnf| cnf.fact(all, why))?;

    let days = window.count();
    let why =
        format_args!("a day waters one spaced village at best, and {days} is less than {villages}");
    let topic = rain(window.last, ClauseKind::IdleBound { window: window.first });
    cnf.with_topic(topic, |cnf| cnf.fact(!all, why))
}

fn rain(day: Day, kind: ClauseKind) -> Topic {
    Family::Rain.on(day).of_kind(kind)
}

/// The spaced villages, by index, that can get rain a day after `village` does.
fn a_move_from(village: Village, geometry: &Geometry) -> Vec<usize> {
    let onward =
        geometry.covering(village).iter().flat_map(|&from| geometry.moves(from)).collect_vec();
    let is_near = |&other: &Village| geometry.covering(other).iter().any(|to| onward.contains(&to));
    geometry.spaced_villages().iter().positions(is_near).collect()
}
