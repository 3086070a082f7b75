//! Properties of the reader. Each form and each error has a fixture in `tests/fixtures`.

use proptest::prelude::*;

use super::*;
use crate::problem::{Rules, plan_file};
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
        let row_a_line = text.lines().flat_map(|line| line.as_bytes().chunks(2 * rules.grid().1));
        let layouts = [
            text.replace('\n', " "),
            text.replace(' ', ""),
            text.replace(' ', ",").replace('\n', ";\r\n"),
            row_a_line.map(|row| String::from_utf8_lossy(row) + "\n").collect(),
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
    let slips = (calendars(Just(Rules::default()), 6), any::<prop::sample::Index>(), 0..4);
    for_all(500, slips, |(calendar, line, slip)| {
        let text = text_of(&[calendar.clone(), calendar]);
        let days: Vec<_> = text
            .match_indices('\n')
            .map(|found| found.0 + 1)
            .filter(|&at| text[at..].get(1..2) == Some(" "))
            .collect();
        let (before, rest) = text.split_at(*line.get(&days));
        let slipped = match slip {
            0 => [before, &rest[2..]].concat(),
            1 => [before, "1 ", rest].concat(),
            2 => [before, &rest[32..]].concat(),
            _ => [before, &rest[..32], rest].concat(),
        };
        assert!(read_calendars(&slipped, Rules::default()).is_err(), "{slipped}");
    });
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
