//! The festival rule, as the positions that each day bars.
//!
//! `tight`, `counter`, `slack`, the blocks' assumptions, the repair and WCNF all take it from here.

use super::Span;
use crate::problem::{Day, Position, Village};

/// A position that would wet a village on the day of its festival.
#[derive(Clone, Copy)]
pub struct Bar {
    pub position: Position,
    pub village: Village,
}

impl Span<'_> {
    /// A bar for each of the day's festivals and each position over it, festival by festival.
    #[inline]
    pub fn bars(&self, day: Day) -> impl Iterator<Item = Bar> {
        self.calendar.festive(day).flat_map(move |village| {
            self.geometry.covering(village).iter().map(move |&position| Bar { position, village })
        })
    }

    /// The first bar on each position that has any.
    #[inline]
    pub fn barred(&self, day: Day) -> impl Iterator<Item = Bar> {
        // By the position's top-left village.
        let mut is_barred = [false; Village::MOST];
        self.bars(day).filter(move |bar| {
            let index = bar.position.top_left().index();
            let is_the_first = !is_barred[index];
            is_barred[index] = true;
            is_the_first
        })
    }

    /// For each rank: how many of the day's festivals the position would wet.
    pub fn costs(&self, day: Day) -> Vec<usize> {
        let mut costs = vec![0; self.geometry.positions().len()];
        self.bars(day).for_each(|bar| costs[self.geometry.rank(bar.position)] += 1);
        costs
    }
}
