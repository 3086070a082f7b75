//! Audits the formulas of one submission on one calendar after another, and collects statistics.

use std::cell::OnceCell;
use std::time::Duration;

use itertools::Itertools;

use super::blame::blame;
use super::goals::LargestCounts;
use super::{Audit, Budget, Goals, Grade, Outcome, audit};
use crate::cnf::Size;
use crate::limits::Limits;
use crate::problem::Calendar;
use crate::solver::SolveError;
use crate::source::{Source, SourceError, Submission, Warning};
use crate::trial::{Failure, Fault, Judge, Shrunk};

/// The audit of a submission stops after this many undecided calendars, because each of them may
/// have used all the work that was left.
const MOST_UNDECIDED: usize = 3;

/// Why a submission could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// Too many calendars were not decided. This error is used only to end the loop over the
    /// generated calendars early. The examiner's [`Record`] has the results so far.
    #[error("{MOST_UNDECIDED} calendars were not decided")]
    TooHard,
}

/// Audits one source of formulas, which is a built-in encoding, a DIMACS file or a user's program.
pub struct Examiner<'a> {
    source: &'a Source,
    /// The time allowed for each calendar. A program gets this long to run, and then the audit of
    /// its formula gets this long again. For any other source, one period covers both steps.
    timeout: Option<Duration>,
    goals: Goals,
    pub budget: Budget,
    /// Whether some calendar has shown a fault. Every later calendar comes from *shrinking*, which
    /// is the search for a smaller calendar that still shows a fault. Those calendars are not
    /// counted in `record`.
    has_failed: bool,
    pub record: Record,
    /// The most recent formula with its audit, unless that formula had a fault.
    latest: Option<Audited>,
}

/// Statistics on the calendars that were audited before the first fault was found.
#[derive(Clone, Default)]
pub struct Record {
    /// The number of calendars whose formula was proved to be sound and complete.
    pub proved: usize,
    /// The length in days of each calendar whose audit was stopped by a limit.
    pub undecided: Vec<usize>,
    /// Whether the time limit, and not the budget of work, stopped the audit of some calendar.
    pub has_timed_out: bool,
    /// The number of undecided calendars whose formula was tried on random plans.
    pub sampled: usize,
    /// The number of calendars, proved or undecided, that are known to have a legal plan.
    pub feasible: usize,
    /// The length in days of the longest calendar that was decided.
    pub longest: usize,
    /// The size of the formula with the most clauses.
    pub largest: Option<Size>,
    worst: LargestCounts,
    /// A description of the size goals that were missed, if any.
    pub missed_goal: Option<String>,
    /// The first warning of each kind.
    pub warnings: Vec<Warning>,
}

/// A submitted formula together with the result of its audit.
pub struct Audited {
    pub submission: Submission,
    pub size: Size,
    pub audit: Audit,
    /// The time that remained when the audit ended. The search for the clauses that forbid a legal
    /// plan (see [`blame`]) may take this long.
    time_left: Option<Duration>,
    blamed: OnceCell<Result<Vec<usize>, SolveError>>,
}

impl Audited {
    /// The result of [`blame`] for the legal plan that the formula forbids, or `None` if there is
    /// no such plan. The search runs at the first call, because most formulas that are audited
    /// while a calendar is shrunk are never reported.
    pub fn blamed(&self) -> Option<&Result<Vec<usize>, SolveError>> {
        let lost = self.audit.lost()?;
        Some(
            self.blamed
                .get_or_init(|| blame(&self.submission, lost, Limits::after(self.time_left))),
        )
    }
}

impl<'a> Examiner<'a> {
    pub fn new(source: &'a Source, timeout: Option<Duration>, goals: Goals) -> Self {
        Examiner {
            source,
            timeout,
            goals,
            budget: Budget::usual(),
            has_failed: false,
            record: Record::default(),
            latest: None,
        }
    }

    /// Grades the submission on the given calendars, each of which comes with the number of its
    /// data set.
    ///
    /// A failing calendar is not shrunk, so a program runs only on the given calendars. `progress`
    /// is called with the number of days that have been checked, where each day counts twice.
    pub fn grade_on(mut self, sets: &[(usize, &Calendar)], progress: &dyn Fn(usize)) -> Grade<'a> {
        let (set, outcome) = self.outcome_on(sets, progress);
        Grade { source: self.source, entry: None, battery: None, set, record: self.record, outcome }
    }

    /// Returns the number of a data set, and the outcome. The number is that of the data set that
    /// showed a fault. If there is no fault, the number is given only if `sets` has a single data
    /// set.
    fn outcome_on(
        &mut self,
        sets: &[(usize, &Calendar)],
        progress: &dyn Fn(usize),
    ) -> (Option<usize>, Outcome) {
        let only_set = (sets.len() == 1).then(|| sets[0].0);
        let mut days_done = 0;
        for &(number, calendar) in sets {
            if self.record.undecided.len() == MOST_UNDECIDED {
                break;
            }
            match self.fault_on(calendar, &|days| progress(days_done + days)) {
                Ok(None) => days_done += 2 * calendar.day_count(),
                Ok(Some(fault)) => {
                    let failure = Failure { input: vec![calendar.clone()], fault };
                    return (Some(number), Outcome::Failed(Shrunk { failure, cut_off: false }));
                }
                Err(error) => return (only_set, Outcome::NotJudged(error)),
            }
        }
        (only_set, Outcome::NoFault(only_set.and(self.latest.take())))
    }

    /// Obtains the formula for `calendar`, audits it, and returns the fault if there is one.
    /// `progress` is passed on to [`audit`].
    fn fault_on(
        &mut self,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Fault<Audited>>, AuditError> {
        self.latest = None;
        let mut clock = Limits::after(self.timeout);
        let submission = match self.source.submission(calendar, self.timeout) {
            Err(SourceError::RunFailure(failure)) => return Ok(Some(Fault::RunFailure(failure))),
            obtained => obtained?,
        };
        if self.source.is_a_program() {
            clock = Limits::after(self.timeout);
        }
        let size = submission.size();
        let audit = audit(calendar, &submission, &self.budget, clock, progress);
        let audited = Audited {
            submission,
            size,
            audit,
            time_left: clock.time_left(),
            blamed: OnceCell::new(),
        };
        if audited.audit.found_a_fault() {
            return Ok(Some(Fault::Wrong(audited)));
        }
        if !self.has_failed {
            self.record.add(calendar, &audited, self.goals)?;
        }
        self.latest = Some(audited);
        Ok(None)
    }
}

impl Judge for Examiner<'_> {
    type Wrong = Audited;
    type Error = AuditError;

    fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Fault<Audited>>, AuditError> {
        let [calendar] = input else { return Ok(None) };
        let fault = self.fault_on(calendar, &|_| ())?;
        if self.record.undecided.len() == MOST_UNDECIDED {
            return Err(AuditError::TooHard);
        }
        self.has_failed |= fault.is_some();
        Ok(fault)
    }
}

impl Record {
    /// Adds a calendar whose audit found no fault.
    fn add(
        &mut self,
        calendar: &Calendar,
        audited: &Audited,
        goals: Goals,
    ) -> Result<(), SolveError> {
        let Audited { ref submission, size, ref audit, .. } = *audited;
        match &audit.stopped {
            Some(error) if error.is_a_limit() => self.undecided.push(calendar.day_count()),
            Some(error) => return Err(error.clone()),
            None => self.proved += 1,
        }
        self.has_timed_out |= audit.stopped == Some(SolveError::TimedOut);
        if audit.is_sampled {
            self.sampled += 1;
        }
        if audit.completeness.is_some() {
            self.longest = self.longest.max(calendar.day_count());
        }
        if audit.feasible == Some(true) {
            self.feasible += 1;
        }

        if self.largest.is_none_or(|largest| size.clauses > largest.clauses) {
            self.largest = Some(size);
        }
        let position_variables = submission.map.mapped().unique().count();
        self.worst.add(calendar.day_count(), size.clauses, size.variables, position_variables);
        self.missed_goal = goals.missed_by(self.worst);
        for warning in &submission.warnings {
            warning.add_if_new(&mut self.warnings);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufRead;
    use std::sync::Arc;

    use super::*;
    use crate::audit::report;
    use crate::testing::contest;

    #[test]
    fn a_time_out_in_the_search_for_blamed_clauses_keeps_the_verdict() {
        // The clause forbids the start, and so it forbids the only legal plan for one day.
        let open = |_| Ok(Box::new(&b"p cnf 9 1\n-5 0\n"[..]) as Box<dyn BufRead>);
        let source = Source::File { path: "f".into(), open: Arc::new(open), most_literals: 9 };
        let timeout = Duration::from_secs(3600);
        let mut examiner = Examiner::new(&source, Some(timeout), Goals::default());
        let Ok(Some(Fault::Wrong(mut audited))) = examiner.fault_on(&contest(1, &[]), &|_| ())
        else {
            panic!("the formula is wrong");
        };
        assert!(audited.time_left.is_some_and(|left| left <= timeout));

        // This is the state after an audit that has used all of its time.
        audited.time_left = Some(Duration::ZERO);
        assert_eq!(audited.blamed(), Some(&Err(SolveError::TimedOut)));
        let mut text = Vec::new();
        report::write(&audited, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert!(text.contains("complete: no") && text.contains("not found in the time allowed"));
    }
}
