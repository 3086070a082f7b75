//! Gives a calendar's clauses to another SAT solver, batsat. Then it decodes that solver's model to
//! a plan, which windgod checks.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use windgod::{Options, Placement, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let calendar = &windgod::generate(Rules::default(), Placement::Planted, 14, 0.3, 1)?[0];
    let formula = windgod::encode(calendar, &Options::default())?;

    let mut solver = BasicSolver::default();
    let variables: Vec<_> =
        (0..formula.variable_count()).map(|_| solver.new_var_default()).collect();
    for clause in formula.clauses() {
        let to_batsat =
            |&number: &i32| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
        solver.add_clause_reuse(&mut clause.literals.iter().map(to_batsat).collect());
    }
    if solver.solve_limited(&[]) != lbool::TRUE {
        return Err("a planted calendar has a plan, but the solver found none".into());
    }

    let true_variables =
        (1..).zip(&variables).filter(|(_, var)| solver.value_var(**var) == lbool::TRUE);
    let plan = windgod::decode(calendar, true_variables.map(|(number, _)| number))?;
    for (day, position) in (1..).zip(plan.positions()) {
        println!("day {day}: the cloud is at {position}");
    }
    Ok(())
}
