//! Plans, clashes, clauses and tables as text, JSON and SVG.

pub mod grids;
pub mod json;
pub mod phrases;
pub mod picture;
pub mod plot;
mod scene;
mod table;

pub use scene::Scene;
pub use table::{Format, Table};
