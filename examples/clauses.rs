//! Prints the clauses that make each corner village get rain within a week, with the names of their
//! variables and the reason for each clause. The default encoding needs no such clauses for the
//! other villages, because each of those villages gets rain whenever its nearest corner does.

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
