//! Proves that a month with many festivals has no legal plan, and finds the fewest festivals to
//! cancel so that it has one.

use windgod::{Options, Placement, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let month = &windgod::generate(Rules::default(), Placement::Scattered, 30, 0.2, 1)?[0];
    let options = Options::default();

    let certificate = windgod::prove(month, &options)?;
    println!("verified: {:?}", windgod::verify(month, &certificate)?);

    let repair = windgod::explain(month, &options).repair.ok_or("no repair was found")?;
    for festival in &repair.cancel {
        println!("cancel the festival of {festival}");
    }
    Ok(())
}
