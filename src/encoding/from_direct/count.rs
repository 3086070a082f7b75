//! Proves the counting argument of `slack` from the clauses of `direct`. `encodings/counting.md`
//! explains the proof, and `windows.rs` defines its variables and the parameters a, i, j, c and k.
//!
//! A *window* is D+1 consecutive days, where D is the dry limit. The S *spaced villages* are so far
//! apart that no position covers two of them. A day is *idle* if no spaced village gets its first
//! rain of the window on that day. The argument shows that a window has at most D+1−S idle days.
//!
//! At the start of a window, all S spaced villages are dry. The number of dry villages falls by at
//! most one per day, and does not fall on an idle day. At the end of the window it must be 0, so at
//! least S of the D+1 days are not idle.
//!
//! Each lemma is proved by induction on the number of villages j, or on the number of days i. So
//! the function for a lemma calls itself with a smaller j or i, down to a case that is trivially
//! true. Each lemma is stored, and is proved only once.

use itertools::chain;
use rustc_hash::{FxHashMap, FxHashSet};

use super::reasoner::Reasoner;
use super::windows::{Name, Windows, day_of};
use crate::cnf::derivation::{DeriveError, Gate, LemmaStep, StepId, Term};
use crate::problem::{Day, Village};

/// The definitions and lemmas that have been added to the derivation so far.
#[derive(Default)]
pub struct CountSteps {
    gates: FxHashMap<Name, Gate>,
    lemmas: FxHashMap<CountLemma, LemmaStep>,
    /// The first day of each window whose bound on idle days has been proved.
    bounded: FxHashSet<Day>,
}

/// Adds the definitions and lemmas of the counting argument to a derivation, when they are needed.
pub struct CountProof<'r, 'a> {
    windows: Windows<'r, 'a>,
    lemmas: &'r mut FxHashMap<CountLemma, LemmaStep>,
    bounded: &'r mut FxHashSet<Day>,
}

/// Identifies a lemma. [`CountProof`] has one function for each variant, with the same name, which
/// proves that lemma.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CountLemma {
    OnePerDay { day: Day, j: usize },
    FirstIsRain { a: Day, i: usize, j: usize },
    StayDry { a: Day, i: usize, j: usize, c: usize },
    FallByOne { a: Day, i: usize, j: usize, c: usize },
    IdleLeavesDry { a: Day, i: usize, k: usize },
    HadRainInEarlierWindow { a: Day, i: usize, j: usize },
    FirstRainInLaterWindow { a: Day, i: usize, j: usize },
}

impl<'r, 'a> CountProof<'r, 'a> {
    pub fn new(reasoner: &'r mut Reasoner<'a>, steps: &'r mut CountSteps) -> Self {
        let CountSteps { gates, lemmas, bounded } = steps;
        CountProof { windows: Windows { reasoner, gates }, lemmas, bounded }
    }

    /// Returns the [`Term`] (a literal or a constant) that is true if the spaced `village` gets
    /// rain on `day`. This function also gives the reasoner the lemmas that at most one spaced
    /// village gets rain on that day.
    pub fn wet_village(&mut self, day: Day, village: Village) -> Result<Term, DeriveError> {
        self.share_one_per_day(day)?;
        let index = self.windows.villages().iter().position(|&spaced| spaced == village);
        Ok(self.windows.wet(day, 1 + index.ok_or(DeriveError::DoesNotFollow)?)?.value)
    }

    /// Returns the term that is true if day i of the window that starts on day a is idle.
    pub fn idle(&mut self, a: Day, i: usize) -> Result<Term, DeriveError> {
        self.share_one_per_day(day_of(a, i))?;
        Ok(!self.windows.first_rain(a, i, self.spaced_count())?.value)
    }

    /// Returns the variable that is true if at least k of the window's first i days are idle.
    pub fn idle_days(&mut self, a: Day, i: usize, k: usize) -> Result<Gate, DeriveError> {
        self.windows.idle_days(a, i, k)
    }

    /// Proves that the window that starts on day a has at most D+1−S idle days, and gives that
    /// lemma to the reasoner. If D+1−S is negative, the lemma is the empty clause.
    pub fn share_bound(&mut self, a: Day) -> Result<(), DeriveError> {
        if !self.bounded.insert(a) {
            return Ok(());
        }
        let days = self.windows.reasoner.span.rules().max_dry() + 1;
        let spaced = self.spaced_count();
        let too_many = (days + 1).saturating_sub(spaced);
        let left_dry = spaced + too_many - days;

        // With `too_many` idle days, at least `left_dry` villages would still be dry at the end of
        // the window. But the rain clauses of `direct` say that every village has had rain by then.
        let mut premises = Vec::from_iter(self.idle_leaves_dry(a, days, too_many)?);
        for j in (1..=spaced).rev() {
            let seen = self.windows.had_rain(a, days, j)?.value;
            premises.extend(self.windows.reasoner.show(&[seen])?);
            premises.extend(self.windows.dry(a, days, j, left_dry)?.steps());
        }
        let claim = [!self.windows.idle_days(a, days, too_many)?.value];
        let bound = self.windows.reasoner.derivation.lemma(&claim, premises)?;
        self.windows.reasoner.share(bound);
        Ok(())
    }

    /// Proves this lemma, and gives it to the reasoner: if day i of the window that starts on day a
    /// is idle in the window that starts one day later, then it is idle in both windows.
    pub fn share_stays_idle(&mut self, a: Day, i: usize) -> Result<(), DeriveError> {
        let lemma = self.first_rain_in_later_window(a, i, self.spaced_count())?;
        self.windows.reasoner.share(lemma);
        Ok(())
    }

    /// Proves that at most one spaced village gets rain on `day`, and gives those lemmas to the
    /// reasoner.
    fn share_one_per_day(&mut self, day: Day) -> Result<(), DeriveError> {
        self.one_per_day(day, self.spaced_count()).map(drop)
    }

    /// Proves that if village j gets rain on `day`, then none of the villages 1 to j−1 does. The
    /// proof has one case for each position that covers village j.
    ///
    /// "One of the villages 1 to j−1 gets rain on `day`" needs no variable of its own. It is
    /// `first_rain(day, 1, j−1)`, because on the first day of a window any rain is a first rain.
    fn one_per_day(&mut self, day: Day, j: usize) -> Result<LemmaStep, DeriveError> {
        if j <= 1 {
            return Ok(None);
        }
        self.once(CountLemma::OnePerDay { day, j }, |count| {
            count.one_per_day(day, j - 1)?;
            let an_earlier_one = count.windows.first_rain(day, 1, j - 1)?.value;
            let this_one = count.windows.wet(day, j)?.value;
            // Define `first_rain(day, 1, j)` now, although this lemma does not mention it. With its
            // definition, unit propagation can conclude from rain on one of the villages 1 to j
            // that village j+1 gets no rain.
            count.windows.first_rain(day, 1, j)?;
            let cases = count.windows.reasoner.rain_on(count.windows.villages()[j - 1], day);
            let shown =
                count.windows.reasoner.show_by_cases(&[!an_earlier_one, !this_one], &cases)?;
            count.windows.reasoner.share(shown);
            Ok(shown)
        })
    }

    /// Proves that if one of the villages 1 to j gets its first rain on day i, then one of them
    /// gets rain on that day.
    fn first_is_rain(&mut self, a: Day, i: usize, j: usize) -> Result<LemmaStep, DeriveError> {
        if j == 0 {
            return Ok(None);
        }
        self.once(CountLemma::FirstIsRain { a, i, j }, |count| {
            let first = count.windows.first_rain(a, i, j)?;
            let rain = count.windows.first_rain(day_of(a, i), 1, j)?;
            let for_fewer = count.first_is_rain(a, i, j - 1)?;
            count.lemma(&[!first.value, rain.value], &[first, rain], &[for_fewer])
        })
    }

    /// Proves dry(i−1,j,c) ∧ ¬first(i,j) → dry(i,j,c). In words: if none of the villages 1 to j
    /// gets its first rain on day i, the number of dry villages among them does not fall.
    fn stay_dry(&mut self, a: Day, i: usize, j: usize, c: usize) -> Result<LemmaStep, DeriveError> {
        if c == 0 || c > j {
            return Ok(None);
        }
        self.once(CountLemma::StayDry { a, i, j, c }, |count| {
            let before = count.windows.dry(a, i - 1, j, c)?;
            let after = count.windows.dry(a, i, j, c)?;
            let first = count.windows.first_rain(a, i, j)?;
            let seen = count.windows.had_rain(a, i, j)?;
            let for_fewer = [count.stay_dry(a, i, j - 1, c)?, count.stay_dry(a, i, j - 1, c - 1)?];
            let claim = [!before.value, first.value, after.value];
            count.lemma(&claim, &[before, after, first, seen], &for_fewer)
        })
    }

    /// Proves dry(i−1,j,c+1) → dry(i,j,c). In words: the number of dry villages falls by at most
    /// one per day.
    fn fall_by_one(
        &mut self,
        a: Day,
        i: usize,
        j: usize,
        c: usize,
    ) -> Result<LemmaStep, DeriveError> {
        if c == 0 || c >= j {
            return Ok(None);
        }
        self.once(CountLemma::FallByOne { a, i, j, c }, |count| {
            let before = count.windows.dry(a, i - 1, j, c + 1)?;
            let after = count.windows.dry(a, i, j, c)?;
            let seen = count.windows.had_rain(a, i, j)?;
            // If the number has fallen among the villages 1 to j−1, then one of them got rain on
            // day i. So village j got no rain on that day, and the number cannot fall a second
            // time.
            let lemmas = [
                count.fall_by_one(a, i, j - 1, c)?,
                count.fall_by_one(a, i, j - 1, c - 1)?,
                count.stay_dry(a, i, j - 1, c)?,
                count.first_is_rain(a, i, j - 1)?,
                count.one_per_day(day_of(a, i), j)?,
            ];
            count.lemma(&[!before.value, after.value], &[before, after, seen], &lemmas)
        })
    }

    /// Proves count(i,k) → dry(i,S,S−i+k). In words: if at least k of the first i days are idle,
    /// then at least S−(i−k) villages are still dry after day i.
    fn idle_leaves_dry(&mut self, a: Day, i: usize, k: usize) -> Result<LemmaStep, DeriveError> {
        let spaced = self.spaced_count();
        let left_dry = (spaced + k).saturating_sub(i);
        if i == 0 || k > i || left_dry == 0 {
            return Ok(None);
        }
        self.once(CountLemma::IdleLeavesDry { a, i, k }, |count| {
            let idle = count.windows.idle_days(a, i, k)?;
            let dry = count.windows.dry(a, i, spaced, left_dry)?;
            // Either k of the first i−1 days were idle, or k−1 of them were idle and day i is idle
            // too.
            let mut lemmas = vec![
                count.idle_leaves_dry(a, i - 1, k)?,
                count.fall_by_one(a, i, spaced, left_dry)?,
            ];
            if k > 0 {
                lemmas.push(count.idle_leaves_dry(a, i - 1, k - 1)?);
                lemmas.push(count.stay_dry(a, i, spaced, left_dry)?);
            }
            count.lemma(&[!idle.value, dry.value], &[idle], &lemmas)
        })
    }

    /// Proves that if village j has had rain in the window that starts on day a+1, then by the same
    /// day it has also had rain in the window that starts on day a. That day is day i of the
    /// earlier window, and day i−1 of the later window.
    fn had_rain_in_earlier_window(
        &mut self,
        a: Day,
        i: usize,
        j: usize,
    ) -> Result<LemmaStep, DeriveError> {
        if i <= 1 {
            return Ok(None);
        }
        self.once(CountLemma::HadRainInEarlierWindow { a, i, j }, |count| {
            let later = count.windows.had_rain(day_of(a, 2), i - 1, j)?;
            let earlier = count.windows.had_rain(a, i, j)?;
            let the_day_before = count.had_rain_in_earlier_window(a, i - 1, j)?;
            count.lemma(&[!later.value, earlier.value], &[later, earlier], &[the_day_before])
        })
    }

    /// Proves that if one of the villages 1 to j gets its first rain on day i of the window that
    /// starts on day a, then on that day one of them also gets its first rain of the window that
    /// starts on day a+1. This holds because a village that has been dry since day a has also been
    /// dry since day a+1.
    fn first_rain_in_later_window(
        &mut self,
        a: Day,
        i: usize,
        j: usize,
    ) -> Result<LemmaStep, DeriveError> {
        if j == 0 {
            return Ok(None);
        }
        self.once(CountLemma::FirstRainInLaterWindow { a, i, j }, |count| {
            let earlier = count.windows.first_rain(a, i, j)?;
            let later = count.windows.first_rain(day_of(a, 2), i - 1, j)?;
            let lemmas = [
                count.first_rain_in_later_window(a, i, j - 1)?,
                count.had_rain_in_earlier_window(a, i - 1, j)?,
            ];
            count.lemma(&[!earlier.value, later.value], &[earlier, later], &lemmas)
        })
    }

    /// Adds the clause `claim` as a lemma. A [`Gate`] is a defined variable, together with the
    /// steps that define it. The claim must follow by unit propagation from the definitions of the
    /// `gates` and from the `lemmas`.
    fn lemma(
        &mut self,
        claim: &[Term],
        gates: &[Gate],
        lemmas: &[LemmaStep],
    ) -> Result<LemmaStep, DeriveError> {
        let definitions = gates.iter().flat_map(|gate| gate.steps());
        let premises: Vec<StepId> = chain!(definitions, lemmas.iter().flatten().copied()).collect();
        self.windows.reasoner.derivation.lemma(claim, premises)
    }

    /// Calls `prove`, unless the lemma has been proved before.
    fn once(
        &mut self,
        claim: CountLemma,
        prove: impl FnOnce(&mut Self) -> Result<LemmaStep, DeriveError>,
    ) -> Result<LemmaStep, DeriveError> {
        if let Some(&shown) = self.lemmas.get(&claim) {
            return Ok(shown);
        }
        let shown = prove(self)?;
        self.lemmas.insert(claim, shown);
        Ok(shown)
    }

    fn spaced_count(&self) -> usize {
        self.windows.villages().len()
    }
}
