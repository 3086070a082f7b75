//! Plans, conflicts, clauses and tables as text, JSON and SVG.

pub mod audit;
pub mod crosscheck;
pub mod explanation;
pub mod grids;
pub mod json;
pub mod listing;
pub mod picture;
pub mod plot;
mod scene;
pub mod stress;
pub mod study;
mod table;
mod words;

pub use scene::Scene;
pub use table::Table;
pub use words::counted;
