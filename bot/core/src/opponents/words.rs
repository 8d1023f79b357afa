//! Offers and seeks as people read them. Each takes a locale that is about the game at hand.

use bettler_engine::Time;

use super::{Offer, OfferKind, Wish};
use crate::command::{Button, Verb};
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::{Locale, say};
use crate::screen::rules_in_force;

/// So many lines of a list fit one message, with the longest names.
pub const MOST_LINES: usize = 12;
/// What the port allows.
const MAX_BUTTON_ID: usize = 100;

/// Such as "in 3 days".
pub(super) fn ahead(until: Time, now: Time, locale: Locale) -> Text {
    let minutes = until.since(now).as_secs().div_ceil(60);
    let (count, unit) = match minutes {
        0..120 => (minutes, "minutes"),
        120..2880 => ((minutes + 30) / 60, "hours"),
        _ => ((minutes + 720) / 1440, "days"),
    };
    Text::countdown(until, say!(locale, "offer-ahead", count, unit))
}

/// Such as "Bettler, slow".
pub fn wish(wish: Wish, locale: Locale) -> Text {
    say!(locale, "wish", game = locale.about(wish.game).of_game("title"), slow = wish.slow)
}

fn button(verb: Verb, offer: &Offer, label: Text, emphasis: Emphasis) -> Action {
    Button::of_room(verb, &offer.code).labelled(label, emphasis)
}

/// All that someone agrees to.
fn terms(offer: &Offer, now: Time, locale: Locale) -> Text {
    let values = offer.options.values(offer.game, offer.size == 1);
    let mut platforms = offer.invitees.iter().map(|it| &it.account.platform);
    let first = platforms.next();
    let is_apart = offer.game.mode().is_real_time && platforms.any(|it| Some(it) != first);
    let count = offer.computers();
    let notes = [
        (count > 0 && offer.size > 1).then(|| say!(locale, "offer-fills-up", count)),
        is_apart.then(|| say!(locale, "offer-unrated")),
        (offer.kind != OfferKind::Computers)
            .then(|| say!(locale, "offer-ends", when = ahead(offer.until, now, locale))),
    ];
    let notes = Text::join(notes.into_iter().flatten(), " ");
    rules_in_force(offer.game, &offer.options, &values, locale).with_lines([notes])
}

fn seal(offer: &Offer, locale: Locale) -> Text {
    say!(locale, "lobby-seal", hash = Text::plain(offer.seed.hash())).small()
}

/// Those whom a challenge names, as far as its reader may know them.
#[derive(Default)]
pub struct Company {
    pub challenger: Text,
    /// Less the reader.
    pub others: Vec<Text>,
}

/// The question to an invitee. A typed answer is given `with_code` where it might fit several offers.
pub fn question(
    offer: &Offer,
    company: Company,
    with_code: bool,
    now: Time,
    locale: Locale,
) -> Content {
    let (game, Company { challenger, others }) = (locale.of_game("title"), company);
    let head = match offer.kind {
        OfferKind::Challenge => {
            let names = Text::join(others, ", ");
            let others = (!names.is_empty()).then(|| say!(locale, "challenge-others", names));
            say!(locale, "challenge-asks", name = challenger, game).with_lines(others)
        }
        OfferKind::Seek => say!(locale, "seek-found", game, count = offer.size - 1),
        OfferKind::Computers => say!(locale, "seek-computers", game),
    };
    let code = Text::plain(if with_code { format!(" {}", offer.code) } else { String::new() });
    let how = (!locale.can(|it| it.buttons)).then(|| say!(locale, "offer-how", code));
    let (yes, no) = match offer.kind {
        OfferKind::Computers => ("button-play-computers", "button-keep-seeking"),
        _ => ("button-accept", "button-refuse"),
    };
    let text = head.with_lines([terms(offer, now, locale), how.unwrap_or_default()]);
    Content::from(text.with_lines([seal(offer, locale)])).with_actions(vec![
        button(Verb::Accept, offer, say!(locale, yes), Emphasis::Go),
        button(Verb::Refuse, offer, say!(locale, no), Emphasis::Quiet),
    ])
}

/// A challenge as its challenger sees it.
pub fn own_challenge(offer: &Offer, invitees: Vec<Text>, now: Time, locale: Locale) -> Content {
    let (game, names) = (locale.of_game("title"), Text::join(invitees, ", "));
    let head = say!(locale, "challenge-given", game, names).with_lines([terms(offer, now, locale)]);
    let content = challenger_controls(head, offer, locale);
    Content { head: content.head.with_lines([seal(offer, locale)]), ..content }
}

pub(super) fn challenger_controls(text: Text, offer: &Offer, locale: Locale) -> Content {
    let code = Text::plain(&offer.code);
    let how = (!locale.can(|it| it.buttons)).then(|| say!(locale, "challenge-how", code));
    Content::from(text.with_lines(how)).with_actions(vec![
        button(Verb::Begin, offer, say!(locale, "button-begin"), Emphasis::Main),
        button(Verb::Withdraw, offer, say!(locale, "button-withdraw"), Emphasis::Quiet),
    ])
}

/// A row of buttons for each pace. Each gives `verb` its wish and `more`. There are none if that
/// does not fit an id.
pub fn choice_of_games(question: Text, verb: Verb, more: &str, locale: Locale) -> Content {
    let row = |slow: bool| -> Vec<Action> {
        let emphasis = if slow { Emphasis::Quiet } else { Emphasis::Main };
        let button = |it: Wish| {
            let word = format!("{more} {}", it.typed());
            Button::of_room(verb, word.trim()).labelled(wish(it, locale), emphasis)
        };
        Wish::all(slow).map(button).collect()
    };
    let (fast, slow) = (row(false), row(true));
    let fits = fast.iter().chain(&slow).all(|it| it.id.is_ascii() && it.id.len() <= MAX_BUTTON_ID);
    let content = Content::from(question);
    if fits { content.with_actions(fast).with_actions(slow) } else { content }
}

pub fn seek_everywhere(wish: Wish, locale: Locale) -> Action {
    let button = Button::of_room(Verb::Seek, format!("{} everywhere", wish.typed()));
    button.labelled(say!(locale, "button-seek-everywhere"), Emphasis::Main)
}

/// Confirms a seek, and offers to widen it if it `may_widen`.
pub fn seeking(sought: Wish, everywhere: bool, may_widen: bool, locale: Locale) -> Content {
    let typed = Text::plain(sought.typed());
    let head = say!(locale, "seeking", wish = wish(sought, locale), everywhere);
    let how = (!locale.can(|it| it.buttons)).then(|| say!(locale, "seeking-how", typed, may_widen));
    let widen = seek_everywhere(sought, locale);
    let stop = stop_seeking(sought, say!(locale, "button-stop-seeking"));
    let actions = may_widen.then_some(widen).into_iter().chain([stop]);
    Content::from(head.with_lines(how)).with_actions(actions.collect())
}

fn stop_seeking(wish: Wish, label: Text) -> Action {
    let word = format!("seek {}", wish.typed());
    Button::of_room(Verb::Withdraw, word).labelled(label, Emphasis::Quiet)
}

/// A seek in a list, with the button that ends it.
pub fn seek_line(
    sought: Wish,
    (everywhere, is_reached): (bool, bool),
    (until, now): (Time, Time),
    locale: Locale,
) -> (Text, Action) {
    let (wish, when) = (wish(sought, locale), ahead(until, now, locale));
    let line = say!(locale, "seek-line", wish = wish.clone(), everywhere, is_reached, when);
    (line, stop_seeking(sought, say!(locale, "button-stop-seek", wish)))
}

/// An offer in a list, for its invitee `index`, with the button that shows it.
pub fn offer_line(
    offer: &Offer,
    index: usize,
    challenger: Text,
    now: Time,
    locale: Locale,
) -> (Text, Action) {
    let invitee = &offer.invitees[index];
    let kind = match offer.kind {
        OfferKind::Challenge if invitee.seat == 0 => "own",
        OfferKind::Challenge => "challenge",
        OfferKind::Seek => "seek",
        OfferKind::Computers => "computers",
    };
    let (code, wish) = (Text::plain(&offer.code), wish(offer.wish(), locale));
    let (when, awaited) = (ahead(offer.until, now, locale), invitee.is_awaited());
    let label = say!(locale, "button-show-offer", code = code.clone());
    let line = say!(locale, "offer-line", code, kind, name = challenger, wish, awaited, when);
    let emphasis = if awaited { Emphasis::Main } else { Emphasis::Quiet };
    (line, button(Verb::Offers, offer, label, emphasis))
}
