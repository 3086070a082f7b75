//! Property tests of the reader. Each accepted form of input and each error also has an example
//! file in `tests/fixtures`, except for the error about too many data sets, which
//! `tests/cli/input.rs` tests.

use proptest::prelude::*;

use super::error::Cause;
use super::*;
use crate::generate::{Generator, Random};
use crate::problem::{Day, Festival, Rules, plan_file};
use crate::testing::{calendars, contest_or_small_rules, for_all, small_rules};

fn text_of(calendars: &[Calendar]) -> String {
    let mut text = Vec::new();
    write(calendars, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn what_is_written_is_read_back_in_every_layout() {
    for_all(300, calendars(contest_or_small_rules(), 12), |calendar| {
        let (rules, twice) = (*calendar.rules(), [calendar.clone(), calendar]);
        let text = text_of(&twice);
        let row_per_line = text.lines().flat_map(|line| line.as_bytes().chunks(2 * rules.grid().1));
        let layouts = [
            text.replace('\n', " "),
            text.replace(' ', ""),
            text.replace(' ', ",").replace('\n', ";\r\n"),
            row_per_line.map(|row| String::from_utf8_lossy(row) + "\n").collect(),
            text,
        ];
        for layout in layouts {
            let input = read_calendars(&layout, rules).unwrap();
            assert_eq!(
                (&input.calendars[..], &input.warnings[..]),
                (&twice[..], &[][..]),
                "{layout}"
            );
        }
    });
}

#[test]
fn one_flag_or_one_day_more_or_less_is_never_read_as_another_calendar() {
    let mistakes = (calendars(Just(Rules::default()), 6), any::<prop::sample::Index>(), 0..4);
    for_all(500, mistakes, |(calendar, line, error)| {
        let text = text_of(&[calendar.clone(), calendar]);
        let days: Vec<_> = text
            .match_indices('\n')
            .map(|found| found.0 + 1)
            .filter(|&at| text[at..].get(1..2) == Some(" "))
            .collect();
        let (before, rest) = text.split_at(*line.get(&days));
        let damaged = match error {
            0 => [before, &rest[2..]].concat(),
            1 => [before, "1 ", rest].concat(),
            2 => [before, &rest[32..]].concat(),
            _ => [before, &rest[..32], rest].concat(),
        };
        assert!(read_calendars(&damaged, Rules::default()).is_err(), "{damaged}");
    });
}

#[test]
fn a_missing_count_or_an_extra_day_is_refused_but_wrapped_lines_are_read() {
    let day = "1 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 ";
    let read = |text: String| read_calendars(&text, Rules::default()).map(|it| it.calendars.len());
    let refusal = |text| read(text).unwrap_err().to_string();

    let rows = "1 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 0";
    for days in [rows, day, &day.repeat(2), &day.repeat(15)] {
        assert!(refusal(format!("{days}\n0\n")).contains(&Cause::NoCount.to_string()), "{days}");
    }
    for sets in [1, 16] {
        assert_eq!(read(format!("{}\n0\n", format!("1 {day}").repeat(sets))).unwrap(), sets);
    }
    assert_eq!(read(format!("3\n{day}\n{day}{day}\n0\n")).unwrap(), 1);
    assert_eq!(read(format!("4\n{day}\n{day}\n{day}{day}\n0\n")).unwrap(), 1);
    let too_many = refusal(format!("2\n{day}\n{day}{day}\n0\n"));
    assert!(too_many.contains(&Cause::PastLastDay.to_string()), "{too_many}");
}

#[test]
fn a_day_of_more_flags_than_a_word_has_bits_is_read_back() {
    for side in [8, 9, 16] {
        let rules = Rules::builder().grid(side, side).build().unwrap();
        let calendar = [Generator::new(rules, 0).scattered(Day::from_index(3), 0.3)];
        assert_eq!(read_calendars(&text_of(&calendar), rules).unwrap().calendars, calendar);
    }
}

#[test]
fn an_error_names_the_day_of_the_flag_at_fault() {
    let rules = Rules::builder().grid(2, 2).build().unwrap();
    for (days, day) in [("0 0 0 0 0 x", 2), ("0 0\n0 0 x", 2), ("0 0 0 0 0 0 0 0 0 0 0 0 0 x", 3)] {
        let error = read_calendars(&format!("3\n{days}\n"), rules).unwrap_err().to_string();
        assert!(error.contains(&format!(", day {day}: ")), "{error}");
    }
}

/// Generates a few calendars, most of them short, and often with many festivals. With such input, a
/// damaged file is most likely to look like another valid file by chance.
fn small_inputs() -> impl Strategy<Value = Vec<Calendar>> {
    // Grids of one column are excluded. Their rows are single flags, which cannot be distinguished
    // from day counts.
    let rules = contest_or_small_rules().prop_filter("a column", |rules| rules.grid().1 > 1);
    rules.prop_flat_map(|rules| {
        let last = prop_oneof![4 => Just(0), 2 => 0..3usize, 1 => 0..20usize];
        let calendar = (last, any::<u64>(), 0.0..=1.0).prop_map(move |(last, seed, density)| {
            let (mut random, empty) =
                (Random::new(seed), Calendar::empty(rules, Day::from_index(last)));
            let all = itertools::iproduct!(empty.days().iter(), rules.villages());
            let held = all.filter(|_| random.chance(density));
            empty.with_only(held.map(|(day, village)| Festival { day, village }))
        });
        prop::collection::vec(calendar, 1..5)
    })
}

#[test]
fn a_lost_or_garbled_line_or_count_gives_the_clean_calendars_or_an_error() {
    // Each of these replaces one line of the file. A `~` stands for the original line.
    let garbled =
        ["", "x", "-", "```", "~ day", "day ~", "~x", "~.", "#~", "~ ~", "0", "1", "2", "~0", "1~"];
    for_all(400, small_inputs(), |calendars| {
        let (rules, clean) = (*calendars[0].rules(), text_of(&calendars));
        for (index, garbled) in itertools::iproduct!(0..clean.lines().count(), garbled) {
            let mut lines: Vec<String> = clean.lines().map(String::from).collect();
            lines[index] = garbled.replace('~', &lines[index]);
            let damaged = lines.join("\n") + "\n";
            if let Ok(input) = read_calendars(&damaged, rules) {
                let digits = |text: &str| text.replace(' ', "");
                let is_clean_itself = digits(&text_of(&input.calendars)) == digits(&damaged);
                assert!(input.calendars == calendars || is_clean_itself, "{rules}\n{damaged}");
            }
        }
    });
}

#[test]
fn a_write_up_around_the_numbers_changes_nothing_but_the_warnings() {
    let pages = [
        "```\nDATA0\n```\n",
        "~~~text\nDATA~~~\n",
        "Sample Input\n------------\nDATA0\n\nSample Output\n=============\nANSWERS",
        "## Input\n\n```\nDATA0\n```\n\n## Output\n\n```\nANSWERS```\n",
        "## Input\n\n```\nDATA```\n\n## Output\n\n```\nANSWERS```\nThat is 2 of them.",
        "## Input\n\nDATA0\n\n## Output\n\nANSWERS",
        "## Input\n\nDATA\n## Output\n\nANSWERS",
        "DATASample Output 1\nANSWERS",
    ];
    for_all(200, small_inputs(), |calendars| {
        let data: String = calendars.iter().map(Calendar::to_string).collect();
        for page in pages {
            let text =
                page.replace("DATA", &data).replace("ANSWERS", &"1\n".repeat(calendars.len()));
            let input = read_calendars(&text, *calendars[0].rules()).unwrap();
            assert!(input.calendars == calendars && !input.warnings.is_empty(), "{text}");
        }
    });
}

#[test]
fn a_title_above_a_data_set_never_drops_it() {
    for_all(
        200,
        (small_inputs(), prop::sample::select(&["Case 2", "```", "---"])),
        |(input, title)| {
            let rules = *input[0].rules();
            let text = format!("{}{title}\n{}", input[0], text_of(&input));
            assert!(
                read_calendars(&text, rules).unwrap_err().to_string().contains("found a title")
            );
            assert!(read_calendars(&text.replace(' ', ""), rules).is_err(), "{text}");
            let on_one_line = format!("Input: {}\n{text}", input[0].to_string().replace('\n', " "));
            assert_eq!(read_calendars(&on_one_line, rules).unwrap_err().line(), 1);
        },
    );
}

#[test]
fn headings_and_titles_are_skipped_only_if_no_data_is_lost() {
    let read = |text: &str, (rows, columns)| {
        let rules = Rules::builder().grid(rows, columns).cloud(1, 1).build().unwrap();
        let input = read_calendars(text, rules).ok()?;
        Some((input.calendars.len(), input.warnings.len()))
    };
    let square = (2, 2);
    assert_eq!(read("1\n0 0 0 1\n# the end\n0\n", square), Some((1, 0)));
    assert_eq!(read("1\n0 0 0 1\n# Output\n1\n", square), Some((1, 2)));
    assert_eq!(read("Input 1 1\n1\n0 0 0 1\n0\n", square), Some((1, 1)));
    assert_eq!(read("1 or 0 or 1 or 0 is a flag\n1\n0 0 0 1\n0\n", square), Some((1, 1)));
    assert_eq!(read("1\n0 0 0 1\nday 0 0 0 1\n", square), None);

    // On a grid of one column, a row of flags looks the same as a line of expected output: it is a
    // single 0 or 1.
    assert_eq!(read("1\n0\n1\nCase 2\n1\n0\n1\n0\n", (2, 1)), None);
    assert_eq!(read("1\n0\n1\n0\n# next\n1\n0\n", (1, 1)), Some((3, 1)));
}

#[test]
fn the_readers_never_panic() {
    let piece = prop_oneof![
        30 => "[01] ",
        6 => "[0-3]{1,3}",
        6 => "\n",
        2 => "[\r\t,;#a\u{a0}\u{1a}\u{feff}예]",
        1 => any::<char>().prop_map(String::from),
    ];
    for_all(5000, (prop::collection::vec(piece, 0..60), small_rules()), |(pieces, rules)| {
        let text = pieces.concat();
        if let Err(error) = read_calendars(&text, rules) {
            assert!(error.to_string().starts_with(&format!("line {}, data set ", error.line())));
        }
        if let Err(error) = plan_file::read(&text, &rules) {
            assert!(error.to_string().starts_with("line "));
        }
    });
}
