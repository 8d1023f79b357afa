use super::*;

/// Saturday, 2 January 2027, 13:00 in Berlin.
const NOW: Time = Time(1_798_891_200_000);

fn berlin() -> Zone {
    Zone::read("berlin").unwrap()
}

fn shown(time: Time) -> String {
    format!("{} {}", berlin().date(time), berlin().time_of_day(time))
}

fn read(typed: &str) -> Result<Start, BadTime> {
    Start::read(typed, Some(&berlin()), NOW).map_err(|refusal| match refusal {
        ClubRefusal::BadTime(bad) => bad,
        _ => panic!("{typed}"),
    })
}

#[test]
fn a_time_is_read_as_people_write_it() {
    let forms: [(&str, &[&str]); 7] = [
        (
            "2027-01-08 19:30",
            &["friday 19:30", "Fri. 7:30pm", "7:30 P.M. on Friday", "next Friday, 19.30"],
        ),
        (
            "2027-01-08 19:30",
            &["2027-01-08 19:30", "8.1. 19:30", "8.1.27 um 19.30 Uhr", "19:30 am Freitag"],
        ),
        (
            "2027-01-08 19:00",
            &["Jan 8th at 7pm", "8 January 2027 19:00", "Fr, 8. Januar 19h", "１９：００ friday"],
        ),
        (
            "2027-01-02 20:00",
            &["8pm", "tonight at 8", "heute 20 Uhr", "heute abend um 8", "in 7 hours"],
        ),
        (
            "2027-01-03 09:00",
            &["9am", "09:00", "tomorrow morning at 9", "morgen 9 Uhr", "9 am sunday"],
        ),
        ("2027-01-09 12:00", &["saturday noon", "Sa 12:00"]),
        ("2027-01-13 19:00", &["1/13 7pm", "13/1/2027 19:00", "19:00 13.1."]),
    ];
    for (expected, forms) in forms {
        for form in forms {
            let Ok(Start::At(time)) = read(form) else { panic!("{form}: {:?}", read(form)) };
            assert_eq!(shown(time), expected, "{form}");
        }
    }
    assert_eq!(read("Now."), Ok(Start::Now));
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("friday 7", BadTime::MorningOrEvening(7)),
        ("friday 7:30", BadTime::MorningOrEvening(7)),
        ("3/4 7pm", BadTime::DayOrMonthFirst),
        ("friday", BadTime::NoTime),
        ("in 5", BadTime::NoTime),
        ("30.2. 19:00", BadTime::NoSuchDate),
        ("thursday 8 jan 7pm", BadTime::WrongWeekday),
        ("today 9am", BadTime::Past),
        ("2030-01-01 19:00", BadTime::TooFar),
        ("in 9999999999999999 weeks", BadTime::TooFar),
        ("friday 25:00", BadTime::UnknownWord("25:00".into())),
        ("friday 7pm est", BadTime::UnknownWord("est".into())),
        ("monday friday 7pm", BadTime::UnknownWord("friday".into())),
    ] {
        assert_eq!(read(typed), Err(cause), "{typed}");
    }
    assert!(matches!(Start::read("7pm", None, NOW), Err(ClubRefusal::NoZone)));
    assert!(Start::read("in 2 hours", None, NOW).is_ok());
}

#[test]
fn a_weekly_time_stays_the_same_when_the_clocks_change() {
    for form in ["every friday 7pm", "Fridays at 19:00", "weekly, fri 7 pm", "freitags 19 Uhr"] {
        let Ok(Start::Weekly(weekly, mut time)) = read(form) else { panic!("{form}") };
        assert_eq!(shown(time), "2027-01-08 19:00");
        let mut hours = Vec::new();
        for _ in 0..52 {
            let next = weekly.after(time, &berlin());
            assert!(shown(next).ends_with("19:00"));
            hours.push(next.since(time).as_secs() / 3600);
            time = next;
        }
        hours.retain(|it| *it != 7 * 24);
        assert_eq!(hours, [7 * 24 - 1, 7 * 24 + 1]);
    }
}
