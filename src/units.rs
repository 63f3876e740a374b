//! Sizes and percentages, as integers so that every platform agrees.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// 2^20 bytes.
pub const MB: u64 = 1 << 20;
/// 2^30 bytes, as in the spreadsheets.
pub const GB: u64 = 1 << 30;

/// The most replicas of one partition, in the input and in a request.
pub const MOST_FACTOR: u16 = 128;

/// A share of a whole, exact to a millionth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Percent(u32);

impl Percent {
    const MILLION: u128 = 1_000_000;

    pub const fn whole(percent: u32) -> Self {
        Self(percent * 10_000)
    }

    pub const fn from_millionths(millionths: u32) -> Self {
        Self(millionths)
    }

    pub const fn millionths(self) -> u32 {
        self.0
    }

    /// The smallest share of `whole` that holds `part`.
    pub fn ratio(part: u64, whole: u64) -> Self {
        let millionths = (u128::from(part) * Self::MILLION).div_ceil(whole.max(1).into());
        Self(millionths.try_into().unwrap_or(u32::MAX))
    }

    /// This share of `whole`, rounded down.
    pub fn of(self, whole: u64) -> u64 {
        (u128::from(whole) * u128::from(self.0) / Self::MILLION)
            .try_into()
            .unwrap_or(u64::MAX)
    }
}

impl From<Percent> for f64 {
    fn from(percent: Percent) -> Self {
        f64::from(percent.0) / 10_000.0
    }
}

impl TryFrom<f64> for Percent {
    type Error = String;

    fn try_from(percent: f64) -> Result<Self, String> {
        let millionths = (percent * 10_000.0).round();
        if (0.0..=f64::from(u32::MAX)).contains(&millionths) {
            Ok(Self(millionths as u32))
        } else {
            Err(format!("{percent} is not a percentage"))
        }
    }
}

impl FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().trim_end_matches('%').trim_end().parse::<f64>();
        number
            .map_err(|_| format!("{text} is not a percentage"))?
            .try_into()
    }
}

/// The exact number without a sign, such as `73.4`.
impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

/// The bytes in a unit such as `G`, `GB` or `GiB`. All are powers of two.
pub fn unit_bytes(unit: &str) -> Option<u64> {
    let unit = unit.to_ascii_lowercase();
    if matches!(unit.as_str(), "b" | "byte" | "bytes") {
        return Some(1);
    }
    let power = "kmgtp".find(unit.chars().next()?)? + 1;
    matches!(&unit[1..], "" | "b" | "i" | "ib").then(|| 1 << (10 * power))
}

/// Reads `500 GB`, `95G` or `1.5T`. A bare number counts in `default_unit` bytes.
pub fn parse_bytes(text: &str, default_unit: u64) -> Option<u64> {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &text[number.len()..] {
        "" => default_unit,
        unit => unit_bytes(unit)?,
    };
    let number = number.trim_end();
    if let Ok(whole) = number.parse::<u64>() {
        return whole.checked_mul(unit);
    }
    let bytes = (number.parse::<f64>().ok()? * unit as f64).round();
    (0.0..u64::MAX as f64)
        .contains(&bytes)
        .then_some(bytes as u64)
}

/// Reads `90m`, `6h` or `1h30m`, as seconds. A number needs its unit.
pub fn parse_duration(text: &str) -> Option<u64> {
    let duration = humantime::parse_duration(&text.trim().to_ascii_lowercase());
    duration.ok().map(|duration| duration.as_secs())
}

/// In the largest unit that leaves no remainder.
fn exact(amount: u64, units: &[(u64, &str)]) -> String {
    let fitting = units.iter().rfind(|(unit, _)| amount.is_multiple_of(*unit));
    let (unit, name) = fitting.expect("the first unit is 1");
    format!("{}{name}", amount / unit)
}

/// As a flag takes it, with nothing rounded off.
pub fn exact_size(bytes: u64) -> String {
    exact(
        bytes,
        &[
            (1, "B"),
            (1 << 10, "KB"),
            (1 << 20, "MB"),
            (1 << 30, "GB"),
            (1 << 40, "TB"),
        ],
    )
}

/// As [`parse_duration`] takes it.
pub fn exact_duration(seconds: u64) -> String {
    exact(seconds, &[(1, "s"), (60, "m"), (3600, "h")])
}

/// A size for people, such as `1.5 GB`.
pub fn format_bytes(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(5);
    let value = bytes as f64 / (1u64 << (10 * power)) as f64;
    let decimals = if value < 10.0 { 2 } else { 1 };
    let unit = ["B", "KB", "MB", "GB", "TB", "PB"][power as usize];
    format!("{} {unit}", format_decimal(value, decimals))
}

/// A number with at most `decimals` decimals and no trailing zeros.
pub fn format_decimal(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// A count with thousands separators.
pub fn format_count(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", format_count(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_any_usual_unit() {
        assert_eq!(parse_bytes("500 GB", 1), Some(500 * GB));
        assert_eq!(parse_bytes("1.5t", 1), Some(1536 * GB));
        assert_eq!(parse_bytes("95", GB), Some(95 * GB));
        for bad in ["", "GB", "-1", "5 parsecs", "NaN", "1e99"] {
            assert_eq!(parse_bytes(bad, GB), None, "{bad}");
        }
    }

    #[test]
    fn a_ceiling_is_exact() {
        assert_eq!(Percent::whole(55).of(100 * GB), 55 * GB);
        assert_eq!("73.4%".parse::<Percent>().unwrap().to_string(), "73.4");
    }

    #[test]
    fn figures_read_well() {
        assert_eq!(format_bytes(1536 * MB), "1.5 GB");
        assert_eq!(format_bytes(100 * GB), "100 GB");
        assert_eq!(format_bytes(0), "0 B");
        assert_eq!(format_count(1_002_003), "1,002,003");
    }
}
