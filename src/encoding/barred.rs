//! Computes which positions the festivals forbid. A position is *barred* on a day if the cloud
//! would rain on one of that day's festivals from there.
//!
//! Every encoding except `direct` uses this file to find the barred positions. The block solver
//! (`solver/blocks`), the search for festivals to cancel (`explain`) and the MaxSAT export use it
//! too.

use super::Span;
use crate::problem::{Day, Position, Village};

/// A position that is barred on some day, and the village whose festival bars it.
#[derive(Clone, Copy)]
pub struct BarredPosition {
    pub position: Position,
    pub village: Village,
}

impl Span<'_> {
    /// Returns an item for each of the day's festivals and each position that covers the festival's
    /// village, in the order of the festivals. A position that covers several festivals occurs
    /// several times.
    #[inline]
    pub fn bars(&self, day: Day) -> impl Iterator<Item = BarredPosition> {
        self.calendar.festival_villages(day).flat_map(move |village| {
            self.geometry
                .covering(village)
                .iter()
                .map(move |&position| BarredPosition { position, village })
        })
    }

    /// Returns the same items as [`Self::bars`], but only the first item for each position.
    #[inline]
    pub fn barred(&self, day: Day) -> impl Iterator<Item = BarredPosition> {
        // This array is indexed by the position's top-left village.
        let mut is_barred = [false; Village::MAX_COUNT];
        self.bars(day).filter(move |bar| {
            let index = bar.position.top_left().index();
            let is_the_first = !is_barred[index];
            is_barred[index] = true;
            is_the_first
        })
    }

    /// Returns the *cost* of each position on `day`: the number of festivals that the cloud would
    /// rain on from there. The result is in the order of the span's positions.
    pub fn costs(&self, day: Day) -> Vec<usize> {
        let mut costs = vec![0; self.geometry.positions().len()];
        self.bars(day).for_each(|bar| costs[self.geometry.rank(bar.position)] += 1);
        costs
    }
}
