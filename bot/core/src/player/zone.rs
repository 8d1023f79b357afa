//! A player's time zone, and the ways in which people name one.

use bettler_engine::{Time, Typed};
use jiff::tz::{self, Offset, TimeZone};
use jiff::{Timestamp, civil};
use serde::{Deserialize, Serialize};

/// What people call zones that the database has under another name, or without their summer time.
const OTHER_NAMES: [(&str, &[&str]); 12] = [
    ("UTC", &["utc", "gmt"]),
    ("America/New_York", &["et", "est", "edt", "eastern", "nyc"]),
    ("America/Chicago", &["ct", "cst", "cdt", "central", "milwaukee", "wisconsin"]),
    ("America/Denver", &["mt", "mst", "mdt", "mountain"]),
    ("America/Los_Angeles", &["pt", "pst", "pdt", "pacific", "la", "sanfrancisco", "seattle"]),
    ("Europe/London", &["bst", "uk"]),
    ("Europe/Berlin", &["cet", "cest", "mez", "mesz", "germany", "deutschland", "münchen"]),
    ("Europe/Vienna", &["wien", "austria", "österreich"]),
    ("Europe/Zurich", &["zürich", "switzerland", "schweiz"]),
    ("America/Sao_Paulo", &["sãopaulo"]),
    ("Asia/Kolkata", &["india", "delhi", "mumbai"]),
    ("Asia/Tokyo", &["jst", "tokio"]),
];
const LARGEST_OFFSET_HOURS: i32 = 14;

/// A name from the time zone database, or a fixed offset such as `UTC+05:30`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone(String);

impl Default for Zone {
    fn default() -> Zone {
        Zone("UTC".to_owned())
    }
}

impl Zone {
    /// Reads `Europe/Berlin`, `new york`, `CET`, `UTC+2` or `-5`, in any case.
    pub fn read(typed: &str) -> Option<Zone> {
        let typed = Typed::fold(typed);
        if let Some(minutes) = read_offset(&typed) {
            let (sign, size) = (if minutes < 0 { '-' } else { '+' }, minutes.abs());
            return Some(Zone(format!("UTC{sign}{:02}:{:02}", size / 60, size % 60)));
        }
        let wanted = compact(&typed);
        if let Some((name, _)) = OTHER_NAMES.iter().find(|(_, it)| it.contains(&wanted.as_str())) {
            return Some(Zone((*name).to_owned()));
        }
        let is_its_city = |zone: &Zone| compact(zone.city()) == wanted;
        Zone::all()
            .find(|zone| compact(&zone.0) == wanted)
            .or_else(|| Zone::all().find(is_its_city))
    }

    /// Those of the database, in its order.
    pub fn all() -> impl Iterator<Item = Zone> {
        tz::db().available().map(|name| Zone(name.as_str().to_owned()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn city(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// What clocks there show at `time`, such as `07:30`.
    pub fn time_of_day(&self, time: Time) -> String {
        let local = self.rules().to_datetime(timestamp(time));
        format!("{:02}:{:02}", local.hour(), local.minute())
    }

    /// The date there at `time`, such as `2027-01-31`.
    pub fn date(&self, time: Time) -> String {
        self.day(time).to_string()
    }

    pub(crate) fn day(&self, time: Time) -> civil::Date {
        self.rules().to_datetime(timestamp(time)).date()
    }

    /// When clocks there show `time` on `day`. One that they skip comes as much later as they jump.
    pub(crate) fn at(&self, day: civil::Date, time: civil::Time) -> Time {
        let at = self.rules().to_timestamp(day.to_datetime(time));
        Time(at.unwrap_or(Timestamp::MAX).as_millisecond())
    }

    /// A zone that a later database no longer has counts as UTC.
    pub(super) fn rules(&self) -> TimeZone {
        match read_offset(&self.0.to_ascii_lowercase()) {
            Some(minutes) => Offset::from_seconds(minutes * 60).map(TimeZone::fixed),
            None => TimeZone::get(&self.0),
        }
        .unwrap_or(TimeZone::UTC)
    }
}

pub(super) fn timestamp(time: Time) -> Timestamp {
    Timestamp::from_millisecond(time.0).unwrap_or_default()
}

/// A name in lower case, without what stands between its words.
fn compact(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '/', '.', ','], "")
}

/// Minutes east of Greenwich, from `utc+2`, `gmt -5`, `+5:30`, `+0530` or `+5.5`.
fn read_offset(typed: &str) -> Option<i32> {
    let typed = typed.replace(' ', "");
    let signed = typed.strip_prefix("utc").or(typed.strip_prefix("gmt")).unwrap_or(&typed);
    let (sign, size) = match signed.split_at_checked(1)? {
        ("+", size) => (1, size),
        ("-", size) => (-1, size),
        _ => return None,
    };
    let (hours, minutes) = match size.split_once([':', '.', ',']) {
        Some((hours, "5")) => (hours, "30"),
        Some((hours, "75")) => (hours, "45"),
        Some(both) => both,
        None if size.len() > 2 => size.split_at_checked(size.len() - 2)?,
        None => (size, "0"),
    };
    let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
    let size = i32::from(hours) * 60 + i32::from(minutes);
    (minutes < 60 && size <= LARGEST_OFFSET_HOURS * 60).then_some(sign * size)
}
