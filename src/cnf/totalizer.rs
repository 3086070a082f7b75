//! Counts true literals in unary, up a binary tree (Bailleux and Boufkhad's totalizer).
//! An output is written only when it is first asked for.

use super::{Clauses, Lit, Sink};

pub struct Totalizer {
    inputs: usize,
    /// Entry k−1 is forced true when k or more inputs are.
    outputs: Vec<Lit>,
    halves: Option<Box<[Totalizer; 2]>>,
}

impl Totalizer {
    pub fn new(inputs: &[Lit]) -> Totalizer {
        if inputs.len() < 2 {
            return Totalizer { inputs: inputs.len(), outputs: inputs.to_vec(), halves: None };
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let halves = Some(Box::new([Totalizer::new(left), Totalizer::new(right)]));
        Totalizer { inputs: inputs.len(), outputs: Vec::new(), halves }
    }

    /// The literal that `count` true inputs force; `None` for 0, and where there are too few.
    pub fn at_least<Topic: Copy, S: Sink<Topic>>(
        &mut self,
        count: usize,
        cnf: &mut Clauses<Topic, S>,
    ) -> Result<Option<Lit>, S::Error> {
        if let Some([left, right]) = self.halves.as_deref_mut() {
            for sum in self.outputs.len() + 1..=count.min(self.inputs) {
                let number = cnf.variables() + 1;
                let meaning = format_args!("{sum} or more of {} are true", self.inputs);
                let output = cnf.helper(format_args!("count({number})"), meaning)?;
                for on_left in sum.saturating_sub(right.inputs)..=sum.min(left.inputs) {
                    let parts = [left.at_least(on_left, cnf)?, right.at_least(sum - on_left, cnf)?];
                    let clause = parts.into_iter().flatten().map(|part| !part).chain([output]);
                    cnf.any(clause, format_args!("{on_left} and {} make {sum}", sum - on_left))?;
                }
                self.outputs.push(output);
            }
        }
        Ok(count.checked_sub(1).and_then(|index| self.outputs.get(index).copied()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::{Formula, Propagator, Var};

    #[test]
    fn an_output_is_forced_just_when_enough_inputs_are_true() {
        let inputs: Vec<_> = (0..5).map(|index| Var::from_index(index).is(true)).collect();
        for (row, count) in itertools::iproduct!(0..32u32, 1..=6) {
            let mut formula = Formula::default();
            let Ok(output) =
                Totalizer::new(&inputs).at_least(count, &mut Clauses::new(&mut formula, (), 5));
            inputs.iter().for_each(|input| {
                formula.push(&[input.var().is(row >> input.var().index() & 1 == 1)])
            });
            let propagator = Propagator::new(&formula, formula.variables());
            let forced = output.is_some_and(|output| propagator.values().holds(output));
            assert_eq!(forced, row.count_ones() as usize >= count, "{count} of {row:b}");
        }
    }
}
