//! Tests the documentation: the `console` blocks and links of every page, the example formulas, the
//! help, and the manual page.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines below it are its
//! expected output. A line `...` matches any number of lines, and `[..]` matches any text within a
//! line. A command must exit with code 0, unless it ends in a comment such as `# exits 1`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::*;

fn pages() -> Vec<PathBuf> {
    let mut pages = [files_in(&repository("docs")), files_in(&repository("encodings"))].concat();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.extend(["README.md", "CHANGELOG.md"].map(repository));
    pages
}

/// Runs `command` in a shell that has windgod on its PATH. Standard error is merged into standard
/// output.
pub fn shell_in(desk: &Desk, command: &str) -> Run {
    let inherited = env::var_os("PATH").unwrap();
    let ours = Path::new(WINDGOD).parent().unwrap().to_owned();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&inherited))).unwrap();
    Run::of(desk.program("sh", "-c").arg(format!("exec 2>&1; {command}")).env("PATH", &path))
}

/// Runs every block that starts with the line `opening`. The commands of one page share a folder,
/// so a command can use the files that an earlier command wrote.
fn run_blocks(opening: &str) {
    let mut commands = 0;
    for page in pages() {
        let desk = Desk::new();
        desk.copy_folder("examples", "examples");
        desk.copy_folder("encodings/examples", "encodings/examples");
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split(opening).skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for example in blocks.flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ ")) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let run = shell_in(&desk, command);
            println!("{}: {command}", page.display());
            snapbox::assert_data_eq!(
                format!("{}\n", run.out.trim_end()),
                format!("{}\n", expected.trim_end())
            );
            let code = command.split_once("# exits ").map_or(0, |(_, code)| code.parse().unwrap());
            assert_eq!(run.code, Some(code));
            commands += 1;
        }
    }
    assert!(commands > 0);
}

#[test]
fn the_examples_print_what_the_pages_show() {
    run_blocks("```console\n");
}

#[test]
#[ignore = "needs cadical, minisat, clasp, rate and PySAT"]
fn the_examples_with_other_solvers_print_what_the_pages_show() {
    run_blocks("```console solvers\n");
}

#[test]
fn each_encoding_has_its_page_and_its_current_example_formulas() {
    let desk = Desk::new();
    desk.copy_folder("encodings/examples", "encodings/examples");
    let sizes = desk.run("study sizes --days 1 --csv").exits(0).out;
    let encodings: Vec<_> = sizes
        .lines()
        .filter(|row| row.contains(",total,"))
        .map(|row| row.split(',').next().unwrap())
        .collect();
    assert!(encodings.len() >= 3);
    for encoding in encodings {
        assert!(repository(&format!("encodings/{encoding}.md")).exists());
        let encode = format!(
            "encode encodings/examples/strip.in --grid 1x4 --cloud 1x2 --max-step 1 --max-dry 3 --encoding {encoding}"
        );
        desk.run(&format!("{encode} --names"))
            .prints(&desk.read(&format!("encodings/examples/{encoding}.cnf")));
        desk.run(&format!("{encode} --format text"))
            .prints(&desk.read(&format!("encodings/examples/{encoding}.txt")));
    }
}

/// The report in `docs/crosscheck.md` has measured times, so it cannot be a `console` block.
#[test]
fn the_crosscheck_report_on_its_page_is_right_apart_from_the_times() {
    let page = fs::read_to_string(repository("docs/crosscheck.md")).unwrap();
    let block = page.split_once("```text\n$ ").unwrap().1.split_once("```").unwrap().0;
    let (command, shown) = block.split_once('\n').unwrap();
    let desk = Desk::new();
    desk.copy_folder("examples", "examples");
    let printed = shell_in(&desk, command).exits(0).out;

    let is_a_time = |word: &&str| word.contains('.') && word.parse::<f64>().is_ok();
    let [printed, shown] = [&printed, shown]
        .map(|text| text.split_whitespace().filter(|word| !is_a_time(word)).collect::<Vec<_>>());
    assert_eq!(printed, shown);
}

/// Returns the link anchors that GitHub generates for the headings of `page`.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor);
            assert!(target.exists() && has_anchor(), "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_manual_page_has_the_usual_sections_and_each_options_value() {
    let desk = Desk::new();
    let page = desk.run("man").exits(0).shows(r"[\fB\-\-set\fR \fIK\fR]").shows("is sound if");
    for section in ["INPUT FORMAT", "EXIT STATUS", "EXAMPLES", "SEE ALSO"] {
        assert!(
            page.out.contains(&format!(".SH \"{section}\""))
                || page.out.contains(&format!(".SH {section}\n"))
        );
    }
    assert!(!page.out.contains("EXTRA"));
    let example = page.out.split_once(".nf\n").unwrap().1.split_once(".fi").unwrap().0;
    let example = example.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    desk.feed("", example.collect::<Vec<_>>().join("\n")).exits(0).prints("1\n");
    desk.run("audit --help").shows("is sound if").shows("is complete if");
}

/// Returns what `windgod` prints for these arguments on a screen of 80 columns.
fn help_in_80_columns(desk: &Desk, arguments: &str) -> String {
    Run::of(desk.program(WINDGOD, arguments).env("COLUMNS", "80")).exits(0).out
}

#[test]
fn the_help_fits_in_60_lines_and_lists_the_main_commands_first() {
    for arguments in ["--help", "-h", "help"] {
        let help = help_in_80_columns(&Desk::new(), arguments);
        assert!(help.lines().count() <= 60, "{help}");
        assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");

        let commands = help.split_once("Commands:\n").unwrap().1.lines();
        let first: Vec<_> =
            commands.take(5).map(|line| line.split_whitespace().next().unwrap()).collect();
        assert_eq!(first, ["solve", "encode", "decode", "crosscheck", "study"]);
    }
}

#[test]
fn the_helps_examples_run_in_order_and_cover_each_main_job() {
    let desk = Desk::new();
    let help = help_in_80_columns(&desk, "--help");
    let examples = help.lines().filter(|line| line.starts_with("    windgod "));
    let printed: String = examples.map(|example| shell_in(&desk, example).exits(0).out).collect();
    for result in ["plan for data set 1", "All agree on 1 data set", "-- the cloud starts at 6"] {
        assert!(printed.contains(result), "no {result:?} in {printed}");
    }
    assert!(desk.read("week.cnf").contains("\np cnf "));
}

#[test]
fn the_options_of_solve_work_with_no_command_but_only_its_own_help_lists_them() {
    let desk = Desk::new();
    assert!(!desk.run("--help").exits(0).out.contains("--max-dry"));
    desk.run("solve --help").exits(0).shows("--max-dry");
    desk.run("sample.in --set 3 --max-dry 7").exits(0).prints("1\n");

    // In the completion script for the shell `fish`, this text offers the option on a command line
    // that does not yet name a windgod command.
    let with_no_command = r#"-n "__fish_windgod_needs_command" -l max-dry"#;
    desk.run("completions fish").exits(0).shows(with_no_command);
}

#[test]
fn the_readmes_first_70_lines_have_an_example_of_each_main_job() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    let commands: Vec<_> = readme.lines().take(70).filter(|line| line.starts_with("$ ")).collect();
    for part in ["windgod examples", "encode", "minisat", "decode", "crosscheck", "--format text"] {
        assert!(commands.iter().any(|command| command.contains(part)), "{part}");
    }
}
