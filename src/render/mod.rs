//! Plans, conflicts, clauses and tables as text, JSON and SVG.

pub mod grids;
pub mod json;
pub mod picture;
pub mod plot;
mod scene;
mod table;
pub mod words;

pub use scene::Scene;
pub use table::Table;
pub use words::counted;
