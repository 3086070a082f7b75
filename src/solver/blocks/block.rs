//! Decides one block of days.
//!
//! Loading clauses costs varisat several times more than searching them, and apart from their
//! festivals all blocks of one length have the same clauses. So those are loaded once, and each
//! block's festivals are put to the same solver as assumptions.

use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::problem::{Calendar, Day, Days, Position, Rules};
use crate::solver::{self, Deadline, Engine, SolveError};

/// The blocks that one solver decides. What it learns piles up, and in time slows it down.
const LIFETIME: usize = 48;

pub struct BlockSolver {
    recipe: Recipe,
    deadline: Deadline,
    /// The length of the blocks that share a solver.
    shared_length: usize,
    shared: Option<Engine<'static>>,
    shared_uses: usize,
}

impl BlockSolver {
    pub fn new(recipe: Recipe, deadline: Deadline, shared_length: usize) -> Self {
        BlockSolver { recipe, deadline, shared_length, shared: None, shared_uses: 0 }
    }

    pub fn inherit(&mut self, earlier: BlockSolver) {
        if earlier.shared_length == self.shared_length {
            *self = earlier;
        }
    }

    /// Positions for all the span's days, the first of them `pinned`; `None` if there are none.
    pub fn solve(
        &mut self,
        span: &Span,
        pinned: &[Position],
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let mut facts: Vec<Lit> =
            span.days.iter().zip(pinned).map(|(day, &position)| span.at(day, position)).collect();

        let mut own;
        let engine = if span.days.count() == self.shared_length {
            facts.extend(span.calendar_facts(pinned.len()));
            self.shared_uses += 1;
            self.shared.take_if(|_| self.shared_uses.is_multiple_of(LIFETIME));
            match &mut self.shared {
                Some(engine) => engine,
                None => {
                    let engine = self.load_blank(*span.rules())?;
                    self.shared.insert(engine)
                }
            }
        } else {
            own = self.load(span)?;
            facts.drain(..).try_for_each(|fact| own.add(&[fact]))?;
            &mut own
        };

        if !engine.solve(&facts)? {
            return Ok(None);
        }
        Ok(Some(span.decode(&engine.model(span.position_variables()))?))
    }

    /// The clauses of a block with no festivals. It begins on day 2, so that it has no start.
    fn load_blank(&self, rules: Rules) -> Result<Engine<'static>, SolveError> {
        let days = Days::new(Day::from_index(1), Day::from_index(self.shared_length));
        self.load(&Span::new(&Calendar::empty(rules, days.last), days))
    }

    fn load(&self, span: &Span) -> Result<Engine<'static>, SolveError> {
        solver::load(span, self.recipe, self.deadline).map(|(engine, _)| engine)
    }
}
