use proptest::prelude::*;

use super::*;
use crate::player::BadHours;

const HOUR: Duration = Duration::from_secs(60 * 60);

fn at(utc: &str) -> Time {
    Time(format!("{utc}:00Z").parse::<jiff::Timestamp>().unwrap().as_millisecond())
}

fn sleeper(zone: &str, hours: &str, since: &str) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_zone(Zone::read(zone), at(since));
    schedule.set_hours(QuietHours::read(hours).ok(), at(since));
    schedule
}

#[test]
fn a_zone_is_read_by_its_name_its_city_or_its_offset() {
    let typed: [(&str, &[&str]); 6] = [
        ("Europe/Berlin", &["Europe/Berlin", "EUROPE/BERLIN", "berlin", "europe berlin", "MEZ"]),
        ("America/New_York", &["new york", "New_York", "america/new york", "EST"]),
        ("America/Port-au-Prince", &["port-au-prince"]),
        ("UTC+02:00", &["UTC+2", "gmt +2", "+2", "+02:00", "+0200"]),
        ("UTC-03:30", &["utc−3:30", "-3.5", "GMT-0330"]),
        ("UTC", &["utc", "GMT"]),
    ];
    for (name, forms) in typed {
        for form in forms.iter().chain([&name]) {
            assert_eq!(Zone::read(form).as_ref().map(Zone::name), Some(name), "{form}");
        }
    }
    for bad in ["", "atlantis", "europe", "+15", "+2:60", "+", "2", "+ä1", "../etc/passwd"] {
        assert_eq!(Zone::read(bad), None, "{bad}");
    }
    assert_eq!(Zone::read("-3.5").unwrap().time_of_day(at("2027-01-10T12:00")), "08:30");
}

#[test]
fn hours_are_read_as_people_type_them() {
    let read = |typed| QuietHours::read(typed).map(|hours| hours.to_string());
    for form in ["22-7", "22:00 – 07:00", "10pm-7am", "10 p.m. to 7 a.m.", "von 22 bis 7 Uhr"] {
        assert_eq!(read(form).as_deref(), Ok("22:00–07:00"), "{form}");
    }
    assert_eq!(read("2330 6.15").as_deref(), Ok("23:30–06:15"));
    assert_eq!(read("12am-10am"), read("24-10"));
    assert_eq!(read("midnight to 10").as_deref(), Ok("00:00–10:00"));
    assert_eq!(read("10-7"), Err(BadHours::TooLong(21 * HOUR)));
    assert_eq!(read("7-7"), Err(BadHours::TooLong(24 * HOUR)));
    for bad in ["22", "25-7", "22:60-7", "22-7-9", "late", "pm", "22:5-7", "99999-7"] {
        assert_eq!(read(bad), Err(BadHours::Unreadable), "{bad}");
    }
}

#[test]
fn nights_go_by_local_clocks_when_those_are_changed() {
    let schedule = sleeper("berlin", "22-7", "2027-01-01T00:00");
    let nights = [
        ("2027-01-10T21:00", "2027-01-11T06:00"),
        ("2027-03-27T21:00", "2027-03-28T05:00"),
        ("2027-10-30T20:00", "2027-10-31T06:00"),
    ];
    for (from, until) in nights.map(|(from, until)| (at(from), at(until))) {
        let before = Time(from.0 - 1000);
        let quiet = [before, from, until].map(|time| schedule.quiet_until(time));
        assert_eq!(quiet, [None, Some(until), None]);
        assert_eq!(schedule.after(before, HOUR), Time((until + HOUR).0 - 1000));
    }
    // On that night there is no time between two and three.
    let skipped = sleeper("berlin", "2:15-3", "2027-01-01T00:00");
    assert_eq!(skipped.running(at("2027-03-27T12:00"), at("2027-03-28T12:00")), 24 * HOUR);
}

#[test]
fn a_change_holds_for_pings_at_once_and_for_clocks_a_day_later() {
    let mut schedule = sleeper("utc", "22-7", "2027-01-10T21:00");
    assert_eq!(schedule.quiet_until(at("2027-01-10T23:00")), Some(at("2027-01-11T07:00")));
    assert_eq!(schedule.running(at("2027-01-10T21:00"), at("2027-01-12T21:00")), 39 * HOUR);
    // Going to bed an hour sooner costs no night.
    schedule.set_hours(QuietHours::read("21-7").ok(), at("2027-01-13T02:00"));
    assert_eq!(schedule.running(at("2027-01-13T12:00"), at("2027-01-15T12:00")), 29 * HOUR);
}

#[test]
fn days_away_run_out_come_back_and_are_refunded() {
    let (mut schedule, start) = (Schedule::default(), at("2027-01-10T12:00"));
    assert!(schedule.set_away(10 * DAY, start));
    assert_eq!((schedule.days_left(start), schedule.days_possible(start)), (4, 14));
    assert_eq!(schedule.after(start, HOUR), start + 10 * DAY + HOUR);
    assert!(schedule.set_away(Duration::ZERO, start + 2 * DAY));
    assert_eq!(schedule.after(start, HOUR), start + 2 * DAY + HOUR);
    assert_eq!(schedule.days_left(start + 2 * DAY), 12);
    assert!(!schedule.set_away(13 * DAY, start + 2 * DAY));
    assert_eq!(schedule.days_left(start + 20 * DAY), 14);

    // Renewing it every day ends too, and an hour costs a day.
    let renews = |day: &u32| schedule.set_away(2 * DAY, start + (20 + day) * DAY);
    assert_eq!((0..100).take_while(renews).count(), 14);
    let mut schedule = Schedule::default();
    assert!(schedule.set_away(DAY, start) && schedule.set_away(Duration::ZERO, start + HOUR));
    assert_eq!(schedule.days_left(start + HOUR), 13);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn no_changes_stop_a_clock_for_over_ten_hours_in_any_day_or_alter_the_past(
        changes in prop::collection::vec((0..60u32, 0..24u32, -12..13i32, any::<bool>()), 1..12),
    ) {
        let (mut schedule, start) = (Schedule::default(), at("2027-01-10T12:00"));
        let mut now = start;
        for (wait, from, offset, off) in changes {
            now = now + wait * HOUR;
            let before = schedule.running(start, now);
            let known: Vec<_> = schedule.counted.iter().map(|it| it.from).collect();
            let hours = QuietHours::read(&format!("{from}-{}", (from + 10) % 24)).ok();
            schedule.set_hours(hours.filter(|_| !off || wait % 2 == 0), now);
            schedule.set_zone(Zone::read(&format!("{offset:+}")), now);
            prop_assert_eq!(schedule.running(start, now), before);
            let mut new = schedule.counted.iter().filter(|it| !known.contains(&it.from));
            prop_assert!(new.all(|it| it.from >= now + DAY));
        }
        for hour in 0..now.since(start).as_secs() as u32 / 3600 + 96 {
            let from = start + hour * HOUR;
            let running = schedule.running(from, from + DAY);
            prop_assert!(running >= 14 * HOUR, "{running:?} from hour {hour}");
            prop_assert_eq!(schedule.running(from, schedule.after(from, running)), running);
        }
    }
}
