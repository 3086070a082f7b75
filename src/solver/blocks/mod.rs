//! The default path: varisat, on a block of days at a time.
//!
//! `planner` chooses the blocks and joins their plans; `prefix` or `shared` decides each of them.

pub(super) mod planner;
mod prefix;
mod shared;

pub use planner::{Decided, Planner, Reach, memory};

use crate::cnf::Lit;
use crate::encoding::Span;
use crate::problem::Position;

/// The literals that put the cloud at the `pinned` positions on the span's first days.
fn pins(span: &Span, pinned: &[Position]) -> impl Iterator<Item = Lit> {
    span.days.iter().zip(pinned).map(|(day, &position)| span.at(day, position))
}
