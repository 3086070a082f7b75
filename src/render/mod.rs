//! Output code that several reports share: calendars and plans as text or SVG, line plots, and
//! tables as text, CSV or JSON.

pub mod grids;
pub mod json;
pub mod phrases;
pub mod picture;
pub mod plot;
mod scene;
mod table;

pub use scene::Scene;
pub use table::{Format, Table};
