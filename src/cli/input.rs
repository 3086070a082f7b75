//! Reads the calendar file and the other input files of a command.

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

/// The FILE argument, with the options that select its data sets and give the rules.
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

/// The input options of a command that accepts either a calendar file or `--days N`.
#[derive(Args)]
pub struct FileOrDays {
    #[command(flatten)]
    input: InputOptions,
    /// Use a calendar of N days with no festivals, instead of a file
    #[arg(long, value_name = "N", value_parser = options::day, conflicts_with_all = ["file", "set"])]
    days: Option<Day>,
}

impl FileOrDays {
    /// Returns the path of the calendar file, or `None` if `--days` replaces the file.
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

/// The options that say which data sets of a file to use, and under which rules.
#[derive(Args)]
pub struct Selection {
    /// Use only data set K of the file; the first is number 1
    #[arg(long, value_name = "K", value_parser = options::positive)]
    set: Option<usize>,
    #[command(flatten)]
    pub rules: RuleOptions,
}

/// The data sets that a command works on.
pub struct DataSets {
    pub rules: Rules,
    pub sets: Vec<DataSet>,
    /// The number of data sets in the file, including those that `--set` left out.
    pub in_file: usize,
    /// The file's path, quoted for a shell. It is used in the commands that messages and DIMACS
    /// comments show. It is `None` if `--days` replaced the file.
    file: Option<String>,
    /// The `--constraints` and `--fix` options that the user gave, quoted for a shell. Each option
    /// has a space before it, so the text can be appended to a command.
    pub constraint_options: String,
}

pub struct DataSet {
    /// The data set's place in its file, counted from 1.
    pub number: usize,
    pub calendar: Calendar,
    /// The user's side constraints, which are extra clauses that a plan must satisfy.
    pub constraints: Option<Arc<Constraints>>,
}

impl DataSet {
    /// Returns a [`Span`] that has all the days of the calendar and the side constraints. A span is
    /// the input from which an encoding builds a formula.
    pub fn span(&self) -> Span<'_> {
        Span { constraints: self.constraints.as_deref(), ..Span::whole(&self.calendar) }
    }
}

impl Selection {
    pub fn names_a_set(&self) -> bool {
        self.set.is_some()
    }

    /// Reads the selected data sets from `path`, and prints the warnings about the file.
    pub fn read(&self, path: &Path) -> Result<DataSets> {
        let rules = self.rules.rules()?;
        let input =
            judge::read_some_calendars(&read_text(path)?, rules, self.set).map_err(|error| {
                anyhow!("{}: {}", name(path), error.message_with_grid_advice(" (see --grid)"))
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
    /// Returns a single data set that has no festivals and ends on the day `last`.
    pub fn empty_calendar(rules: Rules, last: Day) -> DataSets {
        let sets =
            vec![DataSet { number: 1, calendar: Calendar::empty(rules, last), constraints: None }];
        DataSets { rules, sets, in_file: 1, file: None, constraint_options: String::new() }
    }

    /// Returns the only data set, or an error if there is not exactly one. `needed_by` is the
    /// command or option that the error message names.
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

    /// Returns the `windgod encode` command that writes the formula of `set`, quoted for a shell.
    pub fn encode_command(&self, set: &DataSet, Recipe { encoding, amo }: Recipe) -> String {
        format!(
            "windgod encode {} {} --encoding {encoding} --amo {amo}{}",
            self.data_set_arguments(set),
            self.rules,
            self.constraint_options
        )
    }

    /// Returns the arguments with which another windgod command would read `set`. The rule options
    /// are left out if the rules are the default ones.
    pub fn options_for(&self, set: &DataSet) -> String {
        if self.rules == Rules::default() {
            self.data_set_arguments(set)
        } else {
            format!("{} {}", self.data_set_arguments(set), self.rules)
        }
    }

    /// Returns the arguments that select `set`: `FILE --set K`, or `--days N` if there is no file.
    fn data_set_arguments(&self, set: &DataSet) -> String {
        match &self.file {
            Some(file) => format!("{file} --set {}", set.number),
            None => format!("--days {}", set.calendar.day_count()),
        }
    }
}

/// Quotes a path for a shell. A path that starts with a dash gets `./` in front, so that it is not
/// mistaken for an option. The path `-` is left as it is.
pub fn quoted_path(path: &str) -> String {
    if path.starts_with('-') && path != "-" { format!("./{}", quoted(path)) } else { quoted(path) }
}

/// Quotes a word for a POSIX shell. The result may contain line breaks, so pass it through
/// [`one_line`] before writing it in a comment line of a DIMACS file or a shell script.
pub fn quoted(word: &str) -> String {
    shell_words::quote(word).into()
}

/// Returns whether the path is `-`, which stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path == "-"
}

/// Returns the name by which messages refer to an input file.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { one_line(&path.to_string_lossy()) }
}

/// Returns the name by which a message refers to a folder that cannot be read. For a folder, `-`
/// does not mean standard input.
pub fn folder_name(path: &Path) -> String {
    if is_dash(path) { "`-` (a folder cannot come from standard input)".into() } else { name(path) }
}

/// Fails if more than one of `paths` is `-`, because standard input can be read only once.
pub fn ensure_one_stdin<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let dashes = paths.into_iter().filter(|path| is_dash(path));
    ensure!(dashes.count() <= 1, "only one of the files can be read from standard input");
    Ok(())
}

/// Reads a whole text file, and decompresses it if its extension says that it is compressed.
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

/// Opens a file to be read as a stream. Opening and reading fail once the deadline in `limits` has
/// passed. If the file cannot be opened for another reason, the error names the file.
pub fn open(path: &Path, limits: Limits) -> Result<impl BufRead + use<>> {
    open_until(path, limits).map_err(|error| match error.kind() {
        io::ErrorKind::TimedOut => SolveError::TimedOut.into(),
        _ => anyhow!(error).context(format!("cannot read {}", name(path))),
    })
}

/// Does the same as [`open`], but returns a plain I/O error, for callers that write their own
/// message.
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
