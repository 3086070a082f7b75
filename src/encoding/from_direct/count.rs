//! The count, as lemmas: a window has no more idle days than it has to spare.
//!
//! The number of spaced villages that are still dry starts at S, falls by at most one a day, and
//! does not fall on an idle day. At the window's end it is 0. Each lemma is proved by induction, on
//! the villages j or on the days i, so it calls itself on smaller numbers and is proved only once.
//! The letters are those of `windows.rs`.

use itertools::chain;
use rustc_hash::{FxHashMap, FxHashSet};

use super::reasoner::Reasoner;
use super::windows::{Name, Windows, day_of};
use crate::cnf::derivation::{DeriveError, Gate, LemmaStep, StepId, Term};
use crate::problem::{Day, Village};

/// What has been defined and proved so far.
#[derive(Default)]
pub struct CountSteps {
    gates: FxHashMap<Name, Gate>,
    lemmas: FxHashMap<CountLemma, LemmaStep>,
    bounded: FxHashSet<Day>,
}

pub struct CountProof<'r, 'a> {
    windows: Windows<'r, 'a>,
    lemmas: &'r mut FxHashMap<CountLemma, LemmaStep>,
    bounded: &'r mut FxHashSet<Day>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CountLemma {
    OneADay { day: Day, j: usize },
    FirstIsRain { a: Day, i: usize, j: usize },
    StayDry { a: Day, i: usize, j: usize, c: usize },
    FallByOne { a: Day, i: usize, j: usize, c: usize },
    IdleLeavesDry { a: Day, i: usize, k: usize },
    SeenEarlier { a: Day, i: usize, j: usize },
    FirstLater { a: Day, i: usize, j: usize },
}

impl<'r, 'a> CountProof<'r, 'a> {
    pub fn new(reasoner: &'r mut Reasoner<'a>, steps: &'r mut CountSteps) -> Self {
        let CountSteps { gates, lemmas, bounded } = steps;
        CountProof { windows: Windows { reasoner, gates }, lemmas, bounded }
    }

    /// The spaced village gets rain on the day. From here on, propagation knows that no other does.
    pub fn wet_village(&mut self, day: Day, village: Village) -> Result<Term, DeriveError> {
        self.share_one_a_day(day)?;
        let index = self.windows.villages().iter().position(|&spaced| spaced == village);
        Ok(self.windows.wet(day, 1 + index.ok_or(DeriveError::DoesNotFollow)?)?.value)
    }

    /// Day i of the window is idle.
    pub fn idle(&mut self, a: Day, i: usize) -> Result<Term, DeriveError> {
        self.share_one_a_day(day_of(a, i))?;
        Ok(!self.windows.first(a, i, self.spaced())?.value)
    }

    pub fn idle_days(&mut self, a: Day, i: usize, k: usize) -> Result<Gate, DeriveError> {
        self.windows.idle_days(a, i, k)
    }

    /// Lets propagation know that the window has at most D+1−S idle days. Where that is below 0,
    /// this is the empty clause.
    pub fn share_bound(&mut self, a: Day) -> Result<(), DeriveError> {
        if !self.bounded.insert(a) {
            return Ok(());
        }
        let days = self.windows.reasoner.span.rules().max_dry() + 1;
        let spaced = self.spaced();
        let too_many = (days + 1).saturating_sub(spaced);
        let left_dry = spaced + too_many - days;

        // So many idle days would leave some village dry. But each has had rain, by its window.
        let mut premises = Vec::from_iter(self.idle_leaves_dry(a, days, too_many)?);
        for j in (1..=spaced).rev() {
            let seen = self.windows.seen(a, days, j)?.value;
            premises.extend(self.windows.reasoner.show(&[seen])?);
            premises.extend(self.windows.dry(a, days, j, left_dry)?.steps());
        }
        let claim = [!self.windows.idle_days(a, days, too_many)?.value];
        let bound = self.windows.reasoner.derivation.lemma(&claim, premises)?;
        self.windows.reasoner.share(bound);
        Ok(())
    }

    /// Lets propagation know that if day i is idle in the window from day a+1, it is in that from
    /// a.
    pub fn share_link(&mut self, a: Day, i: usize) -> Result<(), DeriveError> {
        let link = self.first_later(a, i, self.spaced())?;
        self.windows.reasoner.share(link);
        Ok(())
    }

    fn share_one_a_day(&mut self, day: Day) -> Result<(), DeriveError> {
        self.one_a_day(day, self.spaced()).map(drop)
    }

    /// A day that waters village j waters no earlier one. It is by cases on the cloud's position.
    /// In the window that starts on the day itself, any rain is a first rain.
    fn one_a_day(&mut self, day: Day, j: usize) -> Result<LemmaStep, DeriveError> {
        if j <= 1 {
            return Ok(None);
        }
        self.once(CountLemma::OneADay { day, j }, |count| {
            count.one_a_day(day, j - 1)?;
            let an_earlier_one = count.windows.first(day, 1, j - 1)?.value;
            let this_one = count.windows.wet(day, j)?.value;
            // Its definition lets propagation carry this lemma on to the later villages.
            count.windows.first(day, 1, j)?;
            let cases = count.windows.reasoner.rain_on(count.windows.villages()[j - 1], day);
            let shown =
                count.windows.reasoner.show_by_cases(&[!an_earlier_one, !this_one], &cases)?;
            count.windows.reasoner.share(shown);
            Ok(shown)
        })
    }

    /// first(i,j) → one of the j villages gets rain that day
    fn first_is_rain(&mut self, a: Day, i: usize, j: usize) -> Result<LemmaStep, DeriveError> {
        if j == 0 {
            return Ok(None);
        }
        self.once(CountLemma::FirstIsRain { a, i, j }, |count| {
            let first = count.windows.first(a, i, j)?;
            let rain = count.windows.first(day_of(a, i), 1, j)?;
            let for_fewer = count.first_is_rain(a, i, j - 1)?;
            count.lemma(&[!first.value, rain.value], &[first, rain], &[for_fewer])
        })
    }

    /// dry(i−1,j,c) ∧ ¬first(i,j) → dry(i,j,c): with no first rain, as many stay dry.
    fn stay_dry(&mut self, a: Day, i: usize, j: usize, c: usize) -> Result<LemmaStep, DeriveError> {
        if c == 0 || c > j {
            return Ok(None);
        }
        self.once(CountLemma::StayDry { a, i, j, c }, |count| {
            let before = count.windows.dry(a, i - 1, j, c)?;
            let after = count.windows.dry(a, i, j, c)?;
            let first = count.windows.first(a, i, j)?;
            let seen = count.windows.seen(a, i, j)?;
            let for_fewer = [count.stay_dry(a, i, j - 1, c)?, count.stay_dry(a, i, j - 1, c - 1)?];
            let claim = [!before.value, first.value, after.value];
            count.lemma(&claim, &[before, after, first, seen], &for_fewer)
        })
    }

    /// dry(i−1,j,c+1) → dry(i,j,c): the number falls by one a day at most.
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
            let seen = count.windows.seen(a, i, j)?;
            // If the number has fallen among the earlier villages, village j has had no rain today.
            let lemmas = [
                count.fall_by_one(a, i, j - 1, c)?,
                count.fall_by_one(a, i, j - 1, c - 1)?,
                count.stay_dry(a, i, j - 1, c)?,
                count.first_is_rain(a, i, j - 1)?,
                count.one_a_day(day_of(a, i), j)?,
            ];
            count.lemma(&[!before.value, after.value], &[before, after, seen], &lemmas)
        })
    }

    /// k idle days among the first i leave S−i+k villages dry.
    fn idle_leaves_dry(&mut self, a: Day, i: usize, k: usize) -> Result<LemmaStep, DeriveError> {
        let spaced = self.spaced();
        let left_dry = (spaced + k).saturating_sub(i);
        if i == 0 || k > i || left_dry == 0 {
            return Ok(None);
        }
        self.once(CountLemma::IdleLeavesDry { a, i, k }, |count| {
            let idle = count.windows.idle_days(a, i, k)?;
            let dry = count.windows.dry(a, i, spaced, left_dry)?;
            // Either k days were idle already, or k−1 were and day i is.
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

    /// What the window from day a+1 has seen by some day, so has the window from day a.
    fn seen_earlier(&mut self, a: Day, i: usize, j: usize) -> Result<LemmaStep, DeriveError> {
        if i <= 1 {
            return Ok(None);
        }
        self.once(CountLemma::SeenEarlier { a, i, j }, |count| {
            let later = count.windows.seen(day_of(a, 2), i - 1, j)?;
            let earlier = count.windows.seen(a, i, j)?;
            let the_day_before = count.seen_earlier(a, i - 1, j)?;
            count.lemma(&[!later.value, earlier.value], &[later, earlier], &[the_day_before])
        })
    }

    /// A first rain in the window from day a is a first rain in the window from day a+1.
    fn first_later(&mut self, a: Day, i: usize, j: usize) -> Result<LemmaStep, DeriveError> {
        if j == 0 {
            return Ok(None);
        }
        self.once(CountLemma::FirstLater { a, i, j }, |count| {
            let earlier = count.windows.first(a, i, j)?;
            let later = count.windows.first(day_of(a, 2), i - 1, j)?;
            let lemmas = [count.first_later(a, i, j - 1)?, count.seen_earlier(a, i - 1, j)?];
            count.lemma(&[!earlier.value, later.value], &[earlier, later], &lemmas)
        })
    }

    /// The claim follows from these definitions and lemmas.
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

    fn spaced(&self) -> usize {
        self.windows.villages().len()
    }
}
