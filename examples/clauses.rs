//! Prints the rain clauses of a week, with their variables' names and their reasons.

use windgod::{Calendar, Options, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let week = Calendar::new(Rules::default(), 7, [])?;
    let formula = windgod::encode(&week, &Options::default())?;
    for clause in formula.clauses().filter(|clause| clause.family == "rain") {
        let names: Vec<_> =
            clause.literals.iter().filter_map(|&literal| formula.name(literal)).collect();
        println!("{}:\n  {}", clause.reason, names.join(" or "));
    }
    Ok(())
}
