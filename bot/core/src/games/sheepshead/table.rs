//! The table and the hand in words.

use bettler_engine::sheepshead::{Led, Move, Phase, Role, Trick, View};
use bettler_engine::{Card, CardSet, Seat};

use super::house::blitzing_jacks;
use super::story::{call_words, no_pick_key};
use super::{face, signed};
use crate::games::card_words;
use crate::games::presenter::SeatPresentation;
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

/// A finished trick stays on the table until the next lead.
pub(super) fn trick_in_view(view: &View) -> &Trick {
    view.last_trick.as_ref().filter(|_| view.trick.plays.is_empty()).unwrap_or(&view.trick)
}

/// The last trick, once it has left the table.
pub(super) fn trick_before(view: &View) -> Option<(&Trick, Seat)> {
    let last = view.last_trick.as_ref().filter(|_| !view.trick.plays.is_empty())?;
    Some((last, last.winner?))
}

pub(super) fn role_words(role: Role, locale: Locale) -> Text {
    say!(locale, "sheepshead-role", role = role_key(role))
}

fn role_key(role: Role) -> &'static str {
    match role {
        Role::Picker => "picker",
        Role::Partner => "partner",
        Role::Defender => "defender",
    }
}

pub(super) fn led_key(led: Led) -> &'static str {
    match led {
        Led::Trump => "trump",
        Led::Clubs => "clubs",
        Led::Diamonds => "diamonds",
        Led::Hearts => "hearts",
        Led::Spades => "spades",
    }
}

pub(super) fn phase_key(phase: Phase) -> &'static str {
    match phase {
        Phase::BeforeDeal | Phase::ThrownIn | Phase::HandOver => "break",
        Phase::MatchOver => "over",
        Phase::Misdeal => "misdeal",
        Phase::Picking => "pick",
        Phase::Calling => "call",
        Phase::Under => "under",
        Phase::Burying => "bury",
        Phase::Blitz => "blitz",
        Phase::Crack => "crack",
        Phase::Recrack => "recrack",
        Phase::Corner => "corner",
        Phase::Playing => "play",
    }
}

pub(super) fn seat(
    view: &View,
    seat: Seat,
    names: &SeatNames,
    locale: Locale,
) -> Option<SeatPresentation> {
    let known = view.seats.get(seat.index())?;
    let score = Text::plain(signed(names.total(seat, known.total)));
    let role = known.role.filter(|role| *role != Role::Defender);
    let mut facts = Vec::new();
    facts.extend((view.dealer == Some(seat)).then(|| say!(locale, "sheepshead-dealer")));
    facts.extend(role.map(|role| role_words(role, locale)));
    facts.push(match known.sits_out {
        true => say!(locale, "sheepshead-sits-out"),
        false => say!(locale, "sheepshead-tricks", count = known.tricks),
    });
    facts.push(say!(locale, "sheepshead-score", score));
    Some(SeatPresentation { seat, facts, on_turn: view.turn == Some(seat) })
}

/// The kind of game and its stake, in two or three words each.
pub(super) fn terms(view: &View, locale: Locale) -> Vec<Text> {
    let passed =
        view.all_passed().map(|then| locale.of_game(&format!("value-{}", no_pick_key(then))));
    let call = view.call.map(|call| call_words("sheepshead-call", call, locale));
    let stake = say!(locale, "sheepshead-stake", times = view.multiplier());
    passed.into_iter().chain(call).chain([stake]).collect()
}

pub(super) fn facts(view: &View, names: &SeatNames, locale: Locale) -> Text {
    let cards = |trick: &Trick| Text::join(trick.plays.iter().map(|it| face(it.card, locale)), " ");
    let last = trick_before(view).map(|(trick, taker)| {
        say!(locale, "sheepshead-last-trick", cards = cards(trick), name = names.name(taker))
    });
    let open = (!view.trick.plays.is_empty() && !locale.can(|it| it.pictures))
        .then(|| say!(locale, "sheepshead-this-trick", cards = cards(&view.trick)));
    Text::join(terms(view, locale), " · ").with_lines(last.into_iter().chain(open))
}

/// The status line and the caption.
pub(super) fn status(view: &View, asked: bool, names: &SeatNames, locale: Locale) -> (Text, Text) {
    let led = view.trick.led.filter(|_| view.phase == Phase::Playing);
    let follows = |card: &Card| match led.map(Led::fail) {
        Some(Some(suit)) => card.suit() == suit && !view.is_trump(*card),
        _ => view.is_trump(*card),
    };
    let is_free = || !view.hand.iter().any(follows) && view.choices() != [Move::PlayUnder];
    let task = match view.phase {
        Phase::Playing if led.is_none() => "lead",
        Phase::Playing if asked && is_free() => "free",
        phase if asked && phase.is_window() && view.choices() == [Move::Decline] => "unable",
        phase => phase_key(phase),
    };
    let (count, won) = (view.rules.blind_size(), view.last_trick.is_some());
    let jacks = blitzing_jacks(&view.rules).next().is_some();
    let tell = |key| {
        let name = view.turn.map(|seat| names.name(seat)).unwrap_or_default();
        let suit = say!(locale, "sheepshead-suit", led = led.map_or("trump", led_key));
        let window = say!(locale, "sheepshead-window", task = phase_key(view.phase));
        say!(locale, key, task, name, suit, window, count, won, jacks)
    };
    match asked {
        true => (tell("sheepshead-status-you"), tell("sheepshead-caption-you")),
        false => (tell("sheepshead-status"), tell("sheepshead-caption")),
    }
}

/// What only the viewer knows, in full and in two lines.
#[derive(Default)]
pub(super) struct Private {
    pub(super) all: Text,
    pub(super) cards: Text,
    pub(super) told: Text,
}

pub(super) fn private(view: &View, locale: Locale) -> Private {
    if view.seat().is_none_or(|seat| view.seats.get(seat.index()).is_none_or(|it| it.sits_out)) {
        return Private::default();
    }
    let role = match view.role {
        _ if view.is_secretly_alone() => Some("alone"),
        Some(Role::Partner) if view.picker.is_none() => Some("pair"),
        role => role.map(role_key),
    };
    let role = role.map(|role| say!(locale, "sheepshead-you-are", role));
    let points = say!(locale, "sheepshead-your-points", points = view.points);
    let playing = view.plays().next().is_some();
    let (trump, fail): (Vec<Card>, Vec<Card>) =
        view.hand.iter().partition(|&&card| view.is_trump(card));
    let suits = fail.chunk_by(|one, next| one.suit() == next.suit());
    let suits = suits.map(|suit| card_words(suit.iter().copied()));
    let row = |key, cards: Text| (!cards.is_empty()).then(|| say!(locale, key, cards));
    let rows = [
        row("sheepshead-your-trump", card_words(trump)),
        row("sheepshead-your-fail", Text::join(suits, " · ")),
    ];
    let rows = rows.into_iter().flatten();
    let standing = Text::join(role.clone().into_iter().chain(playing.then_some(points)), " ");
    let hidden = |blind| hidden_cards(blind, view.bury, view.under, locale);
    // Once the bury is made, the blind is either in it or in the hand.
    let blind = if view.bury.is_empty() { view.blind } else { CardSet::EMPTY };
    Private {
        all: Text::lines([standing, hidden(view.blind)]).with_lines(rows.clone()),
        cards: Text::join(rows, " | "),
        told: Text::join(role.into_iter().chain([hidden(blind)]), " "),
    }
}

pub(super) fn hidden_cards(
    blind: CardSet,
    bury: CardSet,
    under: Option<Card>,
    locale: Locale,
) -> Text {
    let under = under.into_iter().collect();
    let piles =
        [("sheepshead-blind", blind), ("sheepshead-bury", bury), ("sheepshead-under", under)];
    let piles = piles.into_iter().filter(|(_, cards)| !cards.is_empty());
    Text::join(piles.map(|(key, cards)| say!(locale, key, cards = card_words(cards.iter()))), " · ")
}
