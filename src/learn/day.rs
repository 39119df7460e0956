//! Calendar days, for the puzzle of the day and for spaced repetition.

use serde::{Deserialize, Serialize};

/// A local date, counted in days from 1 January 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

impl Day {
    /// Reads a date such as `2024-03-31`.
    pub fn parse(date: &str) -> Option<Day> {
        const DAYS_BEFORE_1970: i32 = 719_469;
        let mut numbers = date.splitn(3, '-').map(|part| part.parse::<u16>().ok().map(i32::from));
        let (year, month, day) = (numbers.next()??, numbers.next()??, numbers.next()??);
        // A year that starts in March has its leap day last, and months of a regular pattern.
        let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
        let leap_days = year / 4 - year / 100 + year / 400;
        Some(Day(365 * year + leap_days + (153 * month + 2) / 5 + day - DAYS_BEFORE_1970))
    }

    /// Negative if `earlier` is in fact later.
    pub fn days_since(self, earlier: Day) -> i32 {
        self.0.saturating_sub(earlier.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_numbered_without_gaps() {
        let mut expected = 0;
        for year in 1970..2110 {
            let february = if year % 4 == 0 && year != 2100 { 29 } else { 28 };
            for (month, days) in (1..).zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
                for day in 1..=days {
                    assert_eq!(
                        Day::parse(&format!("{year}-{month:02}-{day:02}")),
                        Some(Day(expected))
                    );
                    expected += 1;
                }
            }
        }
        assert_eq!(Day::parse("2024-03"), None);
    }
}
