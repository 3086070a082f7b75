//! Reads a command's calendar file, and its other files.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueHint};

use super::compression::Compression;
use super::console;
use super::options::{self, RuleOptions};
use crate::encoding::{Constraints, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Rules, judge, text_file};
use crate::process;
use crate::solver::SolveError;
use crate::text::{counted, one_line};

/// For a command whose only file is the calendar's.
#[derive(Args)]
pub struct InputOptions {
    /// The calendar file; with `-` or no FILE, standard input is read
    #[arg(default_value = "-", hide_default_value = true, value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    #[command(flatten)]
    pub selection: Selection,
}

impl InputOptions {
    pub fn read(&self) -> Result<DataSets> {
        self.selection.read(&self.file)
    }
}

/// For a command that can do with an empty calendar in place of a file.
#[derive(Args)]
pub struct OneCalendar {
    #[command(flatten)]
    input: InputOptions,
    /// Use a calendar of N days with no festivals, instead of a file
    #[arg(long, value_name = "N", value_parser = options::day, conflicts_with_all = ["file", "set"])]
    days: Option<Day>,
}

impl OneCalendar {
    pub fn file(&self) -> Option<&PathBuf> {
        self.days.is_none().then_some(&self.input.file)
    }

    pub fn read(&self) -> Result<DataSets> {
        match self.days {
            Some(last) => Ok(DataSets::empty_calendar(self.input.selection.rules.rules()?, last)),
            None => self.input.read(),
        }
    }
}

#[derive(Args)]
pub struct Selection {
    /// Use only data set K of the file; the first is number 1
    #[arg(long, value_name = "K", value_parser = options::positive)]
    set: Option<usize>,
    #[command(flatten)]
    pub rules: RuleOptions,
}

pub struct DataSets {
    pub rules: Rules,
    pub sets: Vec<DataSet>,
    /// How many the file has, whichever are taken.
    pub in_file: usize,
    /// As a shell reads it, for messages and comments. `None` for an empty calendar that has no
    /// file.
    file: Option<String>,
    /// The options that gave the constraints, for a shell. Each has a space before it.
    pub constraint_options: String,
}

pub struct DataSet {
    pub number: usize,
    pub calendar: Calendar,
    pub constraints: Option<Arc<Constraints>>,
}

impl DataSet {
    pub fn span(&self) -> Span<'_> {
        Span { constraints: self.constraints.as_deref(), ..Span::whole(&self.calendar) }
    }
}

impl Selection {
    pub fn names_a_set(&self) -> bool {
        self.set.is_some()
    }

    pub fn read(&self, path: &Path) -> Result<DataSets> {
        let rules = self.rules.rules()?;
        let input =
            judge::read_some_calendars(&read_text(path)?, rules, self.set).map_err(|error| {
                anyhow!("{}: {}", name(path), error.advising_on_grid(" (see --grid)"))
            })?;
        input
            .warnings
            .iter()
            .for_each(|warning| console::warn(format_args!("{}: {warning}", name(path))));

        let count = input.sets_read;
        if let Some(set) = self.set {
            ensure!(set <= count, "--set {set}: {} has {}", name(path), counted(count, "data set"));
        }
        let numbers = self.set.unwrap_or(1)..;
        let sets = numbers
            .zip(input.calendars)
            .map(|(number, calendar)| DataSet { number, calendar, constraints: None })
            .collect();
        Ok(DataSets {
            rules,
            sets,
            in_file: count,
            constraint_options: String::new(),
            file: Some(one_line(&quoted_path(&path.to_string_lossy()))),
        })
    }
}

impl DataSets {
    pub fn empty_calendar(rules: Rules, last: Day) -> DataSets {
        let sets =
            vec![DataSet { number: 1, calendar: Calendar::empty(rules, last), constraints: None }];
        DataSets { rules, sets, in_file: 1, file: None, constraint_options: String::new() }
    }

    /// The data set, for a `user` that needs exactly one.
    pub fn only(&self, needed_by: &str) -> Result<&DataSet> {
        match self.sets.as_slice() {
            [set] => Ok(set),
            [] => bail!("{needed_by} needs one data set, but the input has none"),
            sets => bail!(
                "{needed_by} needs one data set, but the input has {}; pick one with --set",
                sets.len()
            ),
        }
    }

    /// The command that writes a data set's formula, for a shell.
    pub fn encode_command(&self, set: &DataSet, Recipe { encoding, amo }: Recipe) -> String {
        format!(
            "windgod encode {} {} --encoding {encoding} --amo {amo}{}",
            self.data_set_arguments(set),
            self.rules,
            self.constraint_options
        )
    }

    /// The options that give another command this data set. The contest's rules go without saying.
    pub fn options_for(&self, set: &DataSet) -> String {
        if self.rules == Rules::default() {
            self.data_set_arguments(set)
        } else {
            format!("{} {}", self.data_set_arguments(set), self.rules)
        }
    }

    fn data_set_arguments(&self, set: &DataSet) -> String {
        match &self.file {
            Some(file) => format!("{file} --set {}", set.number),
            None => format!("--days {}", set.calendar.day_count()),
        }
    }
}

/// A path as a shell reads it back, and as no command takes for an option.
pub fn quoted_path(path: &str) -> String {
    if path.starts_with('-') && path != "-" { format!("./{}", quoted(path)) } else { quoted(path) }
}

/// A word as any POSIX shell reads it back. It may have line ends, so a comment needs [`one_line`].
pub fn quoted(word: &str) -> String {
    shell_words::quote(word).into()
}

/// `-` is standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == "-"
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { one_line(&path.to_string_lossy()) }
}

pub fn ensure_one_stdin<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let dashes = paths.into_iter().filter(|path| is_dash(path));
    ensure!(dashes.count() <= 1, "only one of the files can be read from standard input");
    Ok(())
}

pub fn read_text(path: &Path) -> Result<String> {
    let text = if is_dash(path) {
        text_file::read_stream(io::stdin().lock(), 0)
    } else {
        File::open(path).and_then(|file| match Compression::of(path) {
            Some(compression) => text_file::read_stream(compression.decompress(file), 0),
            None => text_file::read(file),
        })
    };
    text.with_context(|| format!("cannot read {}", name(path)))
}

/// For a file that is read piece by piece. After the deadline, opening and reading it fail.
pub fn open(path: &Path, limits: Limits) -> Result<impl BufRead + use<>> {
    open_until(path, limits).map_err(|error| match error.kind() {
        io::ErrorKind::TimedOut => SolveError::TimedOut.into(),
        _ => anyhow!(error).context(format!("cannot read {}", name(path))),
    })
}

pub fn open_until(path: &Path, limits: Limits) -> io::Result<impl BufRead + use<>> {
    if !is_dash(path) && path.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    let owned = path.to_owned();
    let open = move || -> io::Result<Box<dyn Read>> {
        Ok(match Compression::of(&owned) {
            _ if is_dash(&owned) => Box::new(io::stdin()),
            Some(compression) => Box::new(compression.decompress(File::open(owned)?)),
            None => Box::new(File::open(owned)?),
        })
    };
    Ok(text_file::stream(process::read_until(limits, open)?))
}
