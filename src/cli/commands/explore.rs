//! The command `windgod explore`, which writes one data set as an interactive web page.

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};

use crate::cli::console;
use crate::cli::input::{self, FileOrDays};
use crate::cli::options::{self, FormulaOptions, TimeLimit};
use crate::cli::output::{OutputFile, OutputPath};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::{self, Status};
use crate::encoding::Span;
use crate::explore::{Page, days_that_fit, fits};
use crate::problem::Day;
use crate::source::{Instance, Source};
use crate::text::counted;

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("The encoding that the page shows first [default: your own, or else tight]")))]
pub struct Explore {
    #[command(flatten)]
    calendar: FileOrDays,
    /// Write the page to this file; `-` is standard output
    #[arg(short, long, value_name = "PAGE.html", value_hint = ValueHint::FilePath)]
    output: OutputPath,
    /// Use only the days from day 1 to this day
    #[arg(long, value_name = "DAY", value_parser = options::day, conflicts_with = "cnf")]
    until: Option<Day>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
    #[command(flatten)]
    own: OwnFormulas,
}

impl Explore {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(self.calendar.file())?;
        let data = self.calendar.read()?;
        let set = data.only("explore")?;
        let last = set.calendar.days().last;
        let calendar = set.calendar.until(self.until.map_or(last, |day| day.min(last)));
        let recipe = self.formula.recipe(&data.rules);
        let (days, room) = (counted(calendar.day_count(), "day"), days_that_fit(&calendar, recipe));
        ensure!(
            room == calendar.day_count(),
            "{days} are too many for one page: under these rules a page can hold only days 1 to {room}; use --until {room} to take only the first days"
        );
        let file = OutputFile::create(&self.output)?;

        let limits = self.limit.limits();
        let built_in = self.formula.each_recipe(&data.rules).into_iter().map(Source::BuiltIn);
        let goes_on_after_a_failure = own.len() > 1;
        let mut sources = Vec::new();
        let mut formulas: Vec<(String, Instance)> = Vec::new();
        for source in own.into_iter().chain(built_in) {
            let mut label = source.to_string();
            while formulas.iter().any(|(taken, _)| *taken == label) {
                label.push('′');
            }
            match sources::obtain(&source, &calendar, self.limit.timeout) {
                Ok(instance) => formulas.push((label, instance)),
                Err(error) if goes_on_after_a_failure => {
                    sources::fail_to_obtain(status, &source, &error);
                    continue;
                }
                Err(error) => return Err(status::fatal_error(error).context(label)),
            }
            sources.push(source);
        }
        let opens_on_own = sources[0].recipe().is_none() && !self.formula.names_an_encoding();
        let is_chosen = |source: &Source| opens_on_own || source.recipe() == Some(recipe);
        let chosen = sources.iter().position(is_chosen).unwrap_or_default();
        let (label, instance) = &formulas[chosen];
        ensure!(
            fits(&Span::whole(&calendar), instance),
            "{label}: the formula is too large for one page; use a shorter calendar"
        );

        let page = Page::new(&calendar, &formulas, chosen, limits)?;
        for source in page.wrong_formulas.iter().map(|&index| &sources[index]) {
            console::error(format_args!("{source}: the formula is wrong, and the page says so"));
            sources::advise_an_audit(source, &data.options_for(set));
            status.raise(Status::CheckFailed);
        }
        let title = match self.calendar.file() {
            // The title omits the file's folder, because the page may be shared with other people.
            Some(path) => {
                let name = input::name(path.file_name().unwrap_or_default().as_ref());
                format!("{name}, data set {}: {days}", set.number)
            }
            None => format!("An empty calendar: {days}"),
        };
        file.fill(|out| page.write(&title, out))
    }
}
