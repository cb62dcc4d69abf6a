//! What a program may use, and how people write that.

use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);
const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: GIB }
    }
}

impl Limits {
    /// The limits of a checker, a validator or a generator. They are the usual ones for validators in Kattis's package
    /// format.
    pub const HELPER: Self = Self { time: Duration::from_secs(60), memory: 2 * GIB };

    /// Raises the limits for a sanitized build. The address sanitizer pads and shadows memory and holds 256 MiB of it
    /// back, and all checks take time.
    pub fn with_sanitizers(self) -> Self {
        Self { time: 3 * self.time, memory: 3 * self.memory + 512 * MIB }
    }

    /// These limits, with the given ones replaced.
    pub fn with(self, time: Option<Duration>, memory: Option<u64>) -> Self {
        Self { time: time.unwrap_or(self.time), memory: memory.unwrap_or(self.memory) }
    }

    pub fn at_least(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

/// Reads `2s`, `500ms`, `1.5s` or `10m`. A bare number is in seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let with_unit = |text: &str| humantime::parse_duration(text).ok();
    let bare = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match bare.or_else(|| with_unit(text)).or_else(|| with_unit(&text.to_lowercase())) {
        Some(time) if !time.is_zero() && time <= LONGEST_TIME => Ok(time),
        _ => Err("expected a time such as 500ms, 2s or 10m, above zero and up to a year".to_owned()),
    }
}

/// Reads `256M`, `1G` or `512KiB`, all in powers of 1,024. A bare number is in MiB, as judges state it.
pub fn parse_memory(text: &str) -> Result<u64, String> {
    match bytes_in(&text.trim().to_ascii_uppercase()) {
        Some(bytes) if (MIB..=1024 * GIB).contains(&bytes) => Ok(bytes),
        _ => Err("expected an amount of memory such as 256M or 1G, from 1M to 1024G".to_owned()),
    }
}

/// An amount as [`parse_memory`] reads it.
pub fn written_memory(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) { format!("{}M", bytes / MIB) } else { format!("{}K", bytes / KIB) }
}

fn bytes_in(text: &str) -> Option<u64> {
    let first_letter = text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len());
    let (number, unit) = text.split_at(first_letter);
    let unit = match unit.strip_suffix("BYTES").or_else(|| unit.strip_suffix("BYTE")).unwrap_or(unit) {
        "K" | "KB" | "KIB" | "KILO" | "KIBI" => KIB,
        "M" | "MB" | "MIB" | "MEGA" | "MEBI" => MIB,
        "G" | "GB" | "GIB" | "GIGA" | "GIBI" => GIB,
        _ if unit.is_empty() => MIB,
        _ => return None,
    };
    let number: f64 = number.trim().parse().ok()?;
    Some((number * unit as f64) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_people_write_them() {
        assert_eq!(
            ["2 seconds", "2", "1.5s", "500 MS"].map(|t| parse_time(t).unwrap().as_millis()),
            [2000, 2000, 1500, 500]
        );
        assert_eq!(
            ["256M", "256 megabytes", "256", "0.25GiB"].map(|m| parse_memory(m).unwrap() >> 20),
            [256; 4]
        );
        assert!(["", "0s", "-1", "nan", "1e30", "2 weeks ago"].iter().all(|text| parse_time(text).is_err()));
        assert!(
            ["", "0", "1K", "-5M", "9T", "M", "256 bytes"].iter().all(|text| parse_memory(text).is_err())
        );
    }
}
