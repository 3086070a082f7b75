//! A contest solution that uses depth-first search. Its argument names a deliberate mistake for it
//! to make. The tests of `stress` compile this file as a separate program.

use std::collections::HashSet;

/// The positions that cover the four corner villages. The nine positions are numbered from 0, row
/// by row.
const CORNERS: [usize; 4] = [0, 2, 6, 8];

struct Search<'a> {
    mistake: &'a str,
    /// For each day, a bit mask of the villages that hold a festival.
    festivals: Vec<u32>,
    visited: HashSet<(usize, usize, [i32; 4])>,
}

impl Search<'_> {
    /// Returns whether a plan can put the cloud at `position` on `day`, and continue to the last
    /// day. `dry` holds the corner villages' dry spells before that day.
    fn completes(&mut self, day: usize, position: usize, mut dry: [i32; 4]) -> bool {
        let is_last = day + 1 == self.festivals.len();
        let overlooked =
            self.mistake == "first-day" && day == 0 || self.mistake == "last-day" && is_last;
        if self.festivals[day] & (0x33 << (position / 3 * 4 + position % 3)) != 0 && !overlooked {
            return false;
        }
        let longest = match self.mistake {
            "dry-end-lax" if is_last => 7,
            "dry-end-strict" if is_last => 5,
            _ => 6,
        };
        let dry_before = dry;
        for (spell, corner) in dry.iter_mut().zip(CORNERS) {
            *spell = if corner == position { 0 } else { *spell + 1 };
        }
        if dry.iter().any(|&spell| spell > longest) {
            return false;
        }
        if is_last {
            return self.mistake != "every-corner" || dry.iter().all(|&spell| spell <= day as i32);
        }
        let key = match self.mistake {
            // This imitates a table that has 9 entries for each day, but whose index is the number
            // of the cloud's top-left village, counted from 0. That index goes up to 10, so it can
            // reach the next day's entries.
            "overlap" => (0, 9 * day + position / 3 * 4 + position % 3, dry_before),
            _ => (day, position, dry),
        };
        self.visited.insert(key)
            && (0..9)
                .any(|next| self.may_move(position, next) && self.completes(day + 1, next, dry))
    }

    fn may_move(&self, from: usize, to: usize) -> bool {
        let (down, across) = ((from / 3).abs_diff(to / 3), (from % 3).abs_diff(to % 3));
        let straight = down == 0 || across == 0;
        match self.mistake {
            "never-stays" => straight && from != to,
            "one-square" => down + across <= 1,
            "diagonal" => straight || down == across,
            _ => straight,
        }
    }
}

fn main() {
    let mistake = std::env::args().nth(1).unwrap();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    let mut search = Search { mistake: &mistake, festivals: Vec::new(), visited: HashSet::new() };

    while let Some(days @ 1..) = numbers.next() {
        assert!(days <= if mistake == "short-table" { 364 } else { 365 });
        let day = |_| (0..16).fold(0, |bits, village| bits | numbers.next().unwrap() << village);
        search.festivals = (0..days).map(day).collect();
        match mistake.as_str() {
            "one-more-day" => search.festivals.push(0),
            "short-table-silent" => search.festivals.truncate(364),
            _ => {}
        }
        if mistake != "leftover" {
            search.visited.clear();
        }
        let dry = match mistake.as_str() {
            "dry-start-strict" => 1,
            "dry-start-lax" => -1,
            _ => 0,
        };
        let ending = if mistake == "crlf" { " \r" } else { "" };
        println!("{}{ending}", u8::from(search.completes(0, 4, [dry; 4])));
    }
}
