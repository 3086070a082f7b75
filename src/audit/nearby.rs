//! Asks a long formula many questions, each about a few days, in time linear in the days.
//!
//! What the clauses near a day rule out, the whole formula rules out. So only a question that those
//! leave open is put to the whole.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::places::Places;
use crate::cnf::{Assignment, Formula, Lit, Var};
use crate::problem::Day;
use crate::solver::{Deadline, Engine, SolveError};

pub struct Nearby<'a> {
    formula: &'a Formula,
    places: usize,
    /// The indices of each day's clauses.
    by_day: Vec<Vec<usize>>,
    /// How many days on either side are near.
    margin: usize,
    deadline: Deadline,
    block: Block,
    whole: Option<Engine<'static>>,
}

/// A solver for the questions of some days, with variables of its own so that it stays small.
struct Block {
    days: Range<usize>,
    engine: Engine<'static>,
    variables: FxHashMap<Var, Var>,
}

impl<'a> Nearby<'a> {
    pub fn new(formula: &'a Formula, places: &Places, margin: usize, deadline: Deadline) -> Self {
        let (by_day, block) = (clauses_by_day(formula, places), Block::new(0..0, deadline));
        Nearby { formula, places: places.count(), by_day, margin, deadline, block, whole: None }
    }

    /// The position variables of a model in which all the `literals` hold, if there is one. The
    /// questions should come in the order of their days.
    pub fn model(&mut self, day: Day, literals: &[Lit]) -> Result<Option<Assignment>, SolveError> {
        if !self.block.days.contains(&day.index()) {
            let days = day.index()..day.index() + 4 * self.margin;
            let near = self.by_day.iter().take(days.end + self.margin);
            let near = near.skip(days.start.saturating_sub(self.margin));
            self.block = Block::new(days, self.deadline);
            for &index in near.flatten() {
                let clause = self.block.renumber(self.formula.clause(index));
                self.block.engine.add(&clause)?;
            }
        }
        let renumbered = self.block.renumber(literals);
        if !self.block.engine.solve(&renumbered)? {
            return Ok(None);
        }
        let whole = match &mut self.whole {
            Some(whole) => whole,
            unloaded => unloaded.insert(Engine::holding(self.formula, self.deadline)?),
        };
        Ok(whole.solve(literals)?.then(|| whole.model(self.places)))
    }
}

impl Block {
    fn new(days: Range<usize>, deadline: Deadline) -> Block {
        Block { days, engine: Engine::new(deadline), variables: FxHashMap::default() }
    }

    fn renumber(&mut self, literals: &[Lit]) -> Vec<Lit> {
        let renumber = |lit: &Lit| {
            let next = Var::from_index(self.variables.len());
            self.variables.entry(lit.var()).or_insert(next).is(lit.is_positive())
        };
        literals.iter().map(renumber).collect()
    }
}

/// A clause goes under its latest day. One with helpers alone goes with the nearest that has a day.
fn clauses_by_day(formula: &Formula, places: &Places) -> Vec<Vec<usize>> {
    let mut by_day = vec![Vec::new(); places.days.count()];
    let mut with_helper = vec![Vec::new(); formula.variables()];
    let (mut queue, mut is_placed) = (VecDeque::new(), vec![false; formula.clause_count()]);
    for (index, clause) in formula.clauses().enumerate() {
        match clause.iter().filter_map(|lit| places.day_and_rank(lit.var())).max() {
            Some((day, _)) => queue.push_back((index, day)),
            None => clause.iter().for_each(|lit| with_helper[lit.var().index()].push(index)),
        }
    }
    while let Some((index, day)) = queue.pop_front() {
        if !std::mem::replace(&mut is_placed[index], true) {
            by_day[day.index()].push(index);
            for lit in formula.clause(index) {
                queue.extend(with_helper[lit.var().index()].drain(..).map(|other| (other, day)));
            }
        }
    }
    by_day
}
