//! `windgod completions` prints a script that lets a shell complete windgod's commands and options.

use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};

use crate::cli::{Cli, console};

#[derive(Args)]
pub struct Completions {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // The script is written to a buffer first, because clap_complete panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "windgod", &mut script);
        console::print(|out| out.write_all(&script))?;
        Ok(())
    }
}
