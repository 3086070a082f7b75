//! Generates small random formulas without any code of the encodings, each with its own variable
//! map.
//!
//! Most formulas start as a right encoding of the rules, so the random clauses that are then added
//! or removed decide the verdict.

use itertools::{Itertools, iproduct};

use crate::generate::{Generator, Random};
use crate::problem::{Calendar, Day, Days, Position, Rules};

/// The most variables in a formula. The truth table has a row for each assignment of the variables.
pub const MOST_VARIABLES: i32 = 16;

/// A random formula for a small calendar. Its literals are signed numbers, as in DIMACS.
pub struct RandomFormula {
    pub calendar: Calendar,
    pub variables: i32,
    pub clauses: Vec<Vec<i32>>,
    /// For each day and each position, the literals that together put the cloud at that position.
    /// `None` means that the map has no line for the position.
    pub map: Vec<Vec<Option<Vec<i32>>>>,
    /// Whether the map is windgod's own numbering, in which case the DIMACS text has no map.
    is_ours: bool,
    random: Random,
}

/// A way to represent one day's position with variables.
#[derive(Clone, Copy, PartialEq)]
enum Code {
    Ours,
    SignedOneHot,
    Binary,
    Order,
    /// Each position gets random literals, and some positions get no line in the map.
    Wild,
}

impl RandomFormula {
    pub fn new(seed: u64) -> RandomFormula {
        let mut random = Random::new(seed);
        let calendar = small_calendar(&mut random);
        let code = random.pick(&[
            Code::Ours,
            Code::Ours,
            Code::SignedOneHot,
            Code::Binary,
            Code::Binary,
            Code::Order,
            Code::Wild,
        ]);
        let (clauses, map, is_ours) = (Vec::new(), Vec::new(), code == Code::Ours);
        let mut new = RandomFormula { calendar, variables: 0, clauses, map, is_ours, random };
        for _ in new.calendar.days().iter() {
            new.add_one_day(code);
        }
        if new.random.chance(0.9) {
            new.state_the_rules();
        }
        if new.random.chance(0.3) && !new.clauses.is_empty() {
            let dropped = new.random.below(new.clauses.len());
            new.clauses.remove(dropped);
        }
        if new.map.len() > 3 && new.random.chance(0.7) {
            (1..new.map.len()).for_each(|day| new.add_a_choice(day));
        }
        if new.random.chance(0.3) {
            new.add_entangled_choices();
        }
        for _ in 0..new.random.below(4) {
            new.add_something();
        }
        new
    }

    pub fn dimacs(&self) -> String {
        let mut lines = vec![format!("p cnf {} {}", self.variables, self.clauses.len())];
        lines.extend(self.clauses.iter().map(|clause| clause.iter().chain(&[0]).join(" ")));
        for (day, today) in (1..).zip(&self.map).filter(|_| !self.is_ours) {
            for (position, literals) in self.positions().into_iter().zip(today) {
                let line = |literals: &Vec<i32>| {
                    format!("c var {} at({day},{position})", literals.iter().join(" "))
                };
                lines.extend(literals.as_ref().map(line));
            }
        }
        lines.join("\n")
    }

    pub fn positions(&self) -> Vec<Position> {
        self.calendar.rules().positions().collect()
    }

    fn add_one_day(&mut self, code: Code) {
        let count = self.positions().len();
        let today: Vec<Option<Vec<i32>>> = match code {
            Code::Ours | Code::SignedOneHot => {
                let mut position_vars = (0..count).map(|_| self.new_variable()).collect_vec();
                if code == Code::SignedOneHot {
                    position_vars.iter_mut().for_each(|lit| *lit *= self.random.pick(&[1, -1]));
                }
                self.clauses
                    .extend(position_vars.iter().array_combinations().map(|[a, b]| vec![-a, -b]));
                self.clauses.push(position_vars.clone());
                position_vars.into_iter().map(|lit| Some(vec![lit])).collect()
            }
            Code::Binary => {
                let (low, high) = (self.new_variable(), self.new_variable());
                let codes = iproduct!([-high, high], [-low, low]).collect_vec();
                self.clauses.extend(codes[count..].iter().map(|&(a, b)| vec![-a, -b]));
                codes[..count].iter().map(|&(a, b)| Some(vec![a, b])).collect()
            }
            Code::Order => {
                // The variable `above[k]` says that the position's index is greater than k.
                let above = (0..count).map(|_| self.new_variable()).collect_vec();
                self.clauses.extend(above.iter().tuple_windows().map(|(&a, &b)| vec![-b, a]));
                self.clauses.push(vec![-above[count - 1]]);
                let just =
                    |rank: usize| above[..rank].last().copied().into_iter().chain([-above[rank]]);
                (0..count).map(|rank| Some(just(rank).collect())).collect()
            }
            Code::Wild => {
                self.new_variable();
                self.new_variable();
                let line = |rank: usize| {
                    // The first line always has two literals, so that the map cannot be taken for
                    // windgod's numbering.
                    let is_first = self.map.is_empty() && rank == 0;
                    let length = if is_first { 2 } else { 1 + self.random.below(2) };
                    let literals = (0..length).map(|_| self.any_literal()).collect();
                    (is_first || self.random.chance(0.9)).then_some(literals)
                };
                (0..count).map(line).collect()
            }
        };
        self.map.push(today);
    }

    /// Adds clauses for the start, the festivals, the moves and the dry spells. The clauses for
    /// exactly one position a day come from `add_one_day`.
    fn state_the_rules(&mut self) {
        let (calendar, positions) = (self.calendar.clone(), self.positions());
        let rules = calendar.rules();
        for (day, (rank, &position)) in
            iproduct!(calendar.days().iter(), positions.iter().enumerate())
        {
            let is_wrong_start = day == Day::FIRST && position != rules.start();
            if is_wrong_start || calendar.festivals_under(day, position).next().is_some() {
                self.forbid(&[(day.index(), rank)], &[]);
            }
            for (before, &from) in positions.iter().enumerate() {
                if day != Day::FIRST && !rules.allows_move(from, position) {
                    self.forbid(&[(day.index() - 1, before), (day.index(), rank)], &[]);
                }
            }
        }
        for (last, village) in iproduct!(calendar.days().iter(), rules.villages()) {
            let Some(first) = last.back(rules.max_dry()) else { continue };
            let dry = positions.iter().positions(|&at| !rules.under(at).contains(&village));
            let dry_on = |day: Day| dry.clone().map(|rank| (day.index(), rank)).collect_vec();
            for spell in Days::new(first, last).iter().map(dry_on).multi_cartesian_product() {
                self.forbid(&spell, &[]);
            }
        }
    }

    fn add_something(&mut self) {
        let (one, other) = (self.any_day(), self.any_day());
        let ranks = self.positions().len();
        match self.random.below(10) {
            // The position on one day forces a position on another day.
            0 => {
                let shift = self.random.below(ranks);
                for rank in 0..ranks {
                    for lit in self.map[other][(rank + shift) % ranks].clone().unwrap_or_default() {
                        self.forbid(&[(one, rank)], &[lit]);
                    }
                }
            }
            // The position on one day determines a new auxiliary variable. A second day may
            // determine the same variable, and a unit clause may fix it.
            1..=3 => {
                let auxiliary = self.new_variable();
                self.determine_by_position(auxiliary, one);
                if self.random.chance(0.6) {
                    self.determine_by_position(auxiliary, other);
                }
                if self.random.chance(0.2) {
                    self.clauses.push(vec![auxiliary * self.random.pick(&[1, -1])]);
                }
            }
            // All the positions of one day are forbidden, or all but one.
            4 => {
                let spared = self.random.below(ranks + 1);
                for rank in (0..ranks).filter(|&rank| rank != spared) {
                    self.forbid(&[(one, rank)], &[]);
                }
            }
            // A new variable is defined as the AND of two literals, which forbids no plan.
            5 | 6 => {
                let (a, b, gate) = (self.any_literal(), self.any_literal(), self.new_variable());
                self.clauses.extend([vec![-gate, a], vec![-gate, b], vec![gate, -a, -b]]);
            }
            // An existing clause is split in two by a new auxiliary variable.
            7 if !self.clauses.is_empty() => {
                let (index, auxiliary) =
                    (self.random.below(self.clauses.len()), self.new_variable());
                let cut = self.random.below(self.clauses[index].len() + 1);
                let rest = self.clauses[index].split_off(cut);
                self.clauses[index].push(auxiliary);
                self.clauses.push([rest, vec![-auxiliary]].concat());
            }
            // Two positions are forbidden together, in a way that unit propagation does not detect.
            8 => {
                let places = [(one, self.random.below(ranks)), (other, self.random.below(ranks))];
                let (a, b) = (self.new_variable(), self.new_variable());
                for (a, b) in iproduct!([a, -a], [b, -b]) {
                    self.forbid(&places, &[a, b]);
                }
            }
            _ => {
                let clause = (0..self.random.below(4)).map(|_| self.any_literal()).collect();
                self.clauses.push(clause);
            }
        }
    }

    /// Adds two auxiliary variables that must differ. Some of the moves into `day` force a value of
    /// one of those variables. A witness usually needs a resolvent for such variables. If several
    /// days have such variables, some repairs of the witness use only the clauses of nearby days.
    fn add_a_choice(&mut self, day: usize) {
        if self.variables + 2 > MOST_VARIABLES {
            return;
        }
        let (a, b) = (self.new_variable(), self.new_variable());
        self.clauses.extend([vec![a, b], vec![-a, -b]]);
        let ranks = self.positions().len();
        for (from, to) in iproduct!(0..ranks, 0..ranks) {
            let forced = self.random.pick(&[a, -a, b, -b]);
            if self.random.chance(0.7) {
                self.forbid(&[(day - 1, from), (day, to)], &[forced]);
            }
        }
    }

    /// Adds random clauses on four auxiliary variables. Each clause applies only at one position on
    /// one day. The clauses seldom forbid a plan, but it takes a search to show that.
    fn add_entangled_choices(&mut self) {
        let choices = [(); 4].map(|()| self.new_variable());
        for _ in 0..6 + self.random.below(14) {
            let place = (self.any_day(), self.random.below(self.positions().len()));
            let options = [(); 2].map(|()| self.random.pick(&choices) * self.random.pick(&[1, -1]));
            self.forbid(&[place], &options);
        }
    }

    /// Adds clauses by which each position of `day` forces a random value of the auxiliary
    /// variable.
    fn determine_by_position(&mut self, auxiliary: i32, day: usize) {
        // If each clause C is replaced by `C ∨ x` and `C ∨ ¬x`, for a new variable x, unit
        // propagation cannot find the value.
        let split_on = self.random.chance(0.5).then(|| self.new_variable());
        for rank in 0..self.positions().len() {
            let forced = auxiliary * self.random.pick(&[1, -1]);
            match split_on {
                None => self.forbid(&[(day, rank)], &[forced]),
                Some(free) => {
                    self.forbid(&[(day, rank)], &[forced, free]);
                    self.forbid(&[(day, rank)], &[forced, -free]);
                }
            }
        }
    }

    /// Adds a clause which says: if the cloud is at all the `places`, then one of the literals in
    /// `unless` is true. A place is the index of a day and the index of a position.
    fn forbid(&mut self, places: &[(usize, usize)], unless: &[i32]) {
        let lines: Option<Vec<_>> =
            places.iter().map(|&(day, rank)| self.map[day][rank].clone()).collect();
        if let Some(lines) = lines {
            let negated = lines.concat().into_iter().map(|lit| -lit);
            self.clauses.push(negated.chain(unless.iter().copied()).collect());
        }
    }

    /// Returns a new variable, or an existing variable if the formula already has the most that it
    /// may have.
    fn new_variable(&mut self) -> i32 {
        if self.variables == MOST_VARIABLES {
            return self.any_literal().abs();
        }
        self.variables += 1;
        self.variables
    }

    fn any_literal(&mut self) -> i32 {
        (1 + self.random.below(self.variables as usize) as i32) * self.random.pick(&[1, -1])
    }

    fn any_day(&mut self) -> usize {
        self.random.below(self.map.len())
    }
}

/// Returns a random calendar in which the number of days times the number of positions is at most
/// 12.
fn small_calendar(random: &mut Random) -> Calendar {
    let (rows, columns, width) =
        random.pick(&[(1, 1, 1), (1, 2, 1), (1, 2, 1), (1, 3, 1), (1, 3, 1), (1, 4, 2), (2, 2, 1)]);
    let shape = Rules::builder().grid(rows, columns).cloud(1, width);
    let positions = shape.build().unwrap().positions().count();
    let rules = shape
        .max_step(random.pick(&[0, 1, 1, 2, 2, 2]))
        .max_dry(random.pick(&[1, 2, 3, 3, 9, 9, 9]))
        .start(1 + random.below(positions));
    let most_days = (12 / positions).min(7);
    let last = Day::from_index(random.below(2 * most_days).min(most_days - 1));
    let density = random.pick(&[0.0, 0.0, 0.1, 0.3]);
    Generator::new(rules.build().unwrap(), random.below(1 << 30) as u64).scattered(last, density)
}
