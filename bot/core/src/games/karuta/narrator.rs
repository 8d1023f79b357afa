//! What the narrator says.

use std::time::Duration;

use bettler_engine::karuta::{Phase, Reading, Verdict, View, Void};
use bettler_engine::{Card, Seat, Time};

use super::{countdown, last_reading, reveal_in};
use crate::games::{card_words, seconds};
use crate::port::{MoveLine, Text};
use crate::prose::{Locale, SeatNames, say};

/// More than a reading's report has.
const LINES_PER_READING: u32 = 16;
const SENDING: Duration = Duration::from_secs(15);

pub(super) fn heading(view: &View, locale: Locale) -> Text {
    say!(locale, "karuta-heading", readings = view.readings, deck = view.deck)
}

/// With how to type, for platforms without buttons.
pub(super) fn status(view: &View, names: &SeatNames, locale: Locale) -> Text {
    let how = match view.phase {
        _ if locale.can(|it| it.buttons) => Text::default(),
        Phase::Study { .. } => say!(locale, "karuta-how-claim"),
        Phase::Sending { .. } => {
            let own = view.sides.iter().filter(|side| side.owed > 0).flat_map(|side| side.cards());
            let example = own.map(|(position, _)| position.to_string()).next().unwrap_or_default();
            say!(locale, "karuta-how-send", position = Text::plain(example))
        }
        _ => Text::default(),
    };
    Text::lines([task(view, |seat| names.name(seat), locale), how])
}

pub(super) fn short_status(view: &View, names: &SeatNames, locale: Locale) -> Text {
    task(view, |seat| names.short_name(seat), locale)
}

fn task(view: &View, name: impl Fn(Seat) -> Text, locale: Locale) -> Text {
    let when = |until: Option<Time>, length: Duration| {
        let soon = say!(locale, "karuta-in", seconds = length.as_secs());
        until.map_or(soon.clone(), |until| Text::countdown(until, soon))
    };
    let senders: Vec<_> = view.sides.iter().filter(|side| side.owed > 0).collect();
    let sending = |when: Text| match senders[..] {
        [side] => say!(locale, "karuta-sending", name = name(side.owner), count = side.owed, when),
        _ => say!(locale, "karuta-sending-both", when),
    };
    match view.phase {
        Phase::BeforeDeal | Phase::Study { .. } => {
            let ends = if let Phase::Study { ends } = view.phase { ends } else { None };
            let first = ends.map(|ends| ends + countdown(view));
            say!(locale, "karuta-study", when = when(first, reveal_in(view).unwrap_or_default()))
        }
        Phase::Between => say!(locale, "karuta-next", when = when(None, countdown(view))),
        Phase::Countdown { ends } => {
            say!(locale, "karuta-next", when = when(Some(ends), countdown(view)))
        }
        Phase::Reading { card } => {
            say!(locale, "karuta-find", card = card_words([card]), name = spelled(card, locale))
        }
        Phase::Pause { .. } => say!(locale, "karuta-hands-off"),
        Phase::Sending { ends } => sending(when(ends.into_iter().flatten().min(), SENDING)),
        Phase::Stalled => say!(locale, "caption-paused"),
        Phase::Over { winner, .. } => say!(locale, "karuta-over", name = name(winner)),
    }
}

/// Such as "queen of hearts": at a glance, small clubs and spades look alike.
fn spelled(card: Card, locale: Locale) -> Text {
    let rank = card.rank().symbol();
    say!(locale, "karuta-card", rank, number = Text::plain(rank), suit = card.suit() as usize)
}

/// What came of the last reading, the players' times, and the cards sent: three short lines.
pub(super) fn notes(view: &View, names: &SeatNames, locale: Locale) -> [Text; 3] {
    let Some(last) = last_reading(view) else { return Default::default() };
    let name = |seat| names.short_name(seat);
    let cards = card_words(last.sent.iter().map(|sent| sent.card));
    let sent = (!last.sent.is_empty()).then(|| say!(locale, "karuta-sent-short", cards));
    [verdict(last, name, locale), times(last, names, name, locale), sent.unwrap_or_default()]
}

/// The last reading in full. Its lines keep their numbers while more are added.
pub(super) fn report(view: &View, names: &SeatNames, locale: Locale) -> Vec<MoveLine> {
    let Some(last) = last_reading(view) else { return Vec::new() };
    let name = |seat| names.name(seat);
    let sent = last.sent.iter().map(|sent| {
        let (card, position) = (card_words([sent.card]), Text::plain(sent.to.to_string()));
        say!(locale, "karuta-sent", name = name(sent.from.owner()), card, position)
    });
    let lines =
        [verdict(last, name, locale), times(last, names, name, locale)].into_iter().chain(sent);
    let numbered =
        (view.readings * LINES_PER_READING..).zip(lines).filter(|(_, text)| !text.is_empty());
    numbered.map(|(number, text)| MoveLine { number, text }).collect()
}

fn verdict(last: &Reading, name: impl Fn(Seat) -> Text, locale: Locale) -> Text {
    let card = card_words([last.card]);
    match last.verdict {
        Verdict::Taken { by, at, tie } => {
            let how = match (tie, by == at.owner()) {
                (true, _) => "tie",
                (false, true) => "own",
                (false, false) => "steal",
            };
            say!(locale, "karuta-taken", name = name(by), card, how)
        }
        Verdict::Dead => say!(locale, "karuta-dead", card),
        Verdict::Void(void) => {
            let why = match void {
                Void::Cut => "cut",
                Void::Undelivered => "undelivered",
                Void::Unfound => "unfound",
            };
            say!(locale, "karuta-void", card, why)
        }
    }
}

fn times(last: &Reading, names: &SeatNames, name: impl Fn(Seat) -> Text, locale: Locale) -> Text {
    let seats = names.seats().filter_map(|seat| {
        let (time, fault) =
            (*last.times_ms.get(seat.index())?, last.faults.get(seat.index())?.is_some());
        let time_words = time.map(|ms| seconds(ms, locale));
        let fault_words = fault.then(|| say!(locale, "karuta-fault", found = time.is_some()));
        let facts = Text::join(time_words.into_iter().chain(fault_words), " ");
        (!facts.is_empty()).then(|| Text::join([name(seat), facts], " "))
    });
    Text::join(seats, " · ")
}
