//! Refusals in words. They go to the one who asked, and to nobody else.

use bettler_engine::{Misread, OptionError, OptionKind, Seat, Time};

use super::Screen;
use crate::command::{Button, CommandRefusal, Suggestion, Verb, command_line, nearest};
use crate::games::{MoveRefusal, card_words, rank_words};
use crate::port::{Content, Emphasis, Text};
use crate::prose::{Locale, clean_name, say};
use crate::settings::HostSettings;
use crate::table::{AUTO_SEATS, LONGEST_GUEST_CLOCK, TableOption, TableRefusal};

/// The reader's table and seat, if their request was taken for a move there.
type Seated<'a> = Option<(&'a Screen<'a>, Seat)>;

pub fn command_refusal(refusal: &CommandRefusal, seated: Seated, locale: Locale) -> Text {
    match refusal {
        CommandRefusal::TooLong(most) => say!(locale, "refused-too-long", most = *most),
        CommandRefusal::UnknownCommand(None) if let Some(how) = how_to_race(seated) => how,
        CommandRefusal::UnknownCommand(nearest) => {
            with_legal_moves(unknown_command(*nearest, locale), seated)
        }
        CommandRefusal::UnknownButton => say!(locale, "refused-unknown-button"),
        CommandRefusal::PasswordInTheOpen => say!(locale, "refused-password-in-the-open"),
    }
}

pub fn move_refusal(refusal: &MoveRefusal, seated: Seated, locale: Locale) -> Text {
    match refusal {
        MoveRefusal::Misread(error) => {
            let names_no_card = matches!(error, Misread::UnknownWord(_) | Misread::NoCards);
            let how = how_to_race(seated).filter(|_| names_no_card);
            how.unwrap_or_else(|| with_legal_moves(misread(error, locale), seated))
        }
        MoveRefusal::Rule(rule) => {
            let reason = seated.map(|(screen, _)| rule.explain(&screen.names, screen.locale));
            with_legal_moves(reason.unwrap_or_default(), seated)
        }
        MoveRefusal::BadNotation => say!(locale, "refused-unknown-button"),
        MoveRefusal::Ignored => say!(locale, "refused-ignored"),
    }
}

fn how_to_race(seated: Seated) -> Option<Text> {
    seated.and_then(|(screen, seat)| screen.how_to_race(seat))
}

fn with_legal_moves(reason: Text, seated: Seated) -> Text {
    reason.with_lines(seated.map(|(screen, seat)| screen.legal_moves(seat)))
}

pub fn table_refusal(refusal: &TableRefusal, settings: &HostSettings, locale: Locale) -> Content {
    let text = match refusal {
        TableRefusal::Move(refusal) => move_refusal(refusal, None, locale),
        TableRefusal::Premove(refusal) => super::premoves::refusal(refusal, locale),
        TableRefusal::UnknownOption { typed, game } => {
            let keys: Vec<_> = TableOption::all(*game).map(TableOption::key).collect();
            unknown_key(typed, &keys, locale)
        }
        TableRefusal::BadValue { option, typed, game } => {
            let locale = locale.about(*game);
            bad_value(option.key(), typed, allowed_values(*option, settings, locale), locale)
        }
        TableRefusal::Unplayable(game, error) => {
            say!(locale, "refused-unplayable", reason = unplayable(error, locale.about(*game)))
        }
        &TableRefusal::TooManyPeople { people } => say!(locale, "refused-too-many-people", people),
        TableRefusal::AwaitOthers { until } => how_to_call_off(*until, locale),
        TableRefusal::Closed => return with_create("refused-closed", locale),
        TableRefusal::ClockTooLongHere => {
            say!(locale, "refused-guest-clock", minutes = LONGEST_GUEST_CLOCK.as_secs() / 60)
        }
        TableRefusal::Full => say!(locale, "refused-full"),
        TableRefusal::Waiting => say!(locale, "refused-waiting"),
        TableRefusal::NotAtThisTable => say!(locale, "refused-not-at-this-table"),
        TableRefusal::NotSolo => say!(locale, "refused-not-solo"),
        TableRefusal::SeatedElsewhere => say!(locale, "refused-seated-elsewhere"),
        TableRefusal::WasKicked => say!(locale, "refused-kicked"),
        TableRefusal::HasResigned => say!(locale, "hand-resigned"),
        TableRefusal::Away => say!(locale, "refused-away"),
        TableRefusal::PasswordAwaited => say!(locale, "refused-password-awaited"),
        TableRefusal::PasswordNeeded => say!(locale, "refused-password-needed"),
        TableRefusal::OldLobby => say!(locale, "refused-old-lobby"),
        TableRefusal::NotStarted => say!(locale, "refused-not-started"),
        TableRefusal::AlreadyStarted => say!(locale, "refused-already-started"),
        TableRefusal::MatchOver => say!(locale, "refused-match-over"),
        TableRefusal::NotFinished => say!(locale, "refused-not-finished"),
        TableRefusal::Paused => say!(locale, "refused-paused"),
        TableRefusal::NotPaused => say!(locale, "refused-not-paused"),
        TableRefusal::WouldResign => say!(locale, "resign-how"),
        TableRefusal::RaceGoesOn => say!(locale, "refused-race-goes-on"),
        TableRefusal::HostOnly => say!(locale, "refused-host-only"),
        TableRefusal::HostOrModeratorOnly => say!(locale, "refused-host-or-moderator-only"),
        TableRefusal::NoSuchOccupant => say!(locale, "refused-no-such-sitter"),
        TableRefusal::ComputerStays => say!(locale, "refused-computer-stays"),
        TableRefusal::RemovalTakesAll => say!(locale, "refused-removal-takes-all"),
        TableRefusal::NobodyWaits => say!(locale, "refused-nobody-waits"),
        TableRefusal::NoMoreSeats => say!(locale, "refused-no-more-seats"),
        TableRefusal::NoLargerGame => {
            say!(locale, "refused-no-larger-game", game = locale.of_game("title"))
        }
        TableRefusal::NobodyAsks => say!(locale, "refused-nobody-asks"),
        TableRefusal::PlaceTaken => say!(locale, "refused-place-taken"),
        TableRefusal::TooManyPlaces => say!(locale, "refused-too-many-places"),
        TableRefusal::OthersPlayHere => say!(locale, "refused-others-play-here"),
        TableRefusal::NotAttached => say!(locale, "refused-not-attached"),
        TableRefusal::Sought => say!(locale, "refused-sought-table"),
        TableRefusal::Arranged => say!(locale, "refused-arranged-table"),
        TableRefusal::HomeStays => say!(locale, "refused-home-stays"),
        TableRefusal::Fault => say!(locale, "refused-fault"),
    };
    text.into()
}

/// Says that the match can be called off at `until`.
pub(super) fn how_to_call_off(until: Time, locale: Locale) -> Text {
    say!(locale, "cut-off-how", when = Text::countdown(until, say!(locale, "call-off-soon")))
}

/// The message `key`, with a button that opens a new table.
pub fn with_create(key: &str, locale: Locale) -> Content {
    let create = Button::of_game(Verb::Create, locale.game());
    let label = say!(locale, "button-create", game = locale.of_game("title"));
    Content::from(say!(locale, key)).with_actions(vec![create.labelled(label, Emphasis::Main)])
}

/// What someone typed, to quote back to them.
pub fn echo(typed: &str) -> Text {
    Text::quoted(clean_name(typed))
}

pub fn code_list<'a>(values: impl IntoIterator<Item = &'a str>) -> Text {
    Text::join(values.into_iter().map(Text::code), ", ")
}

fn unknown_command(nearest: Option<Suggestion>, locale: Locale) -> Text {
    let Some(near) = nearest else { return say!(locale, "refused-unknown-command") };
    let command = command_line(&near.typed(locale), near.group, locale.about(near.game));
    say!(locale, "refused-near-miss", command)
}

/// For an option or a setting that is none of `keys`.
pub fn unknown_key(typed: &str, keys: &[&str], locale: Locale) -> Text {
    let (near, typed) = (nearest(typed, keys.iter().copied()), echo(typed));
    match near {
        Some(key) => say!(locale, "refused-near-option", typed, key = Text::plain(key)),
        None => say!(locale, "refused-unknown-option", typed, keys = code_list(keys.to_vec())),
    }
}

pub fn bad_value(key: &str, typed: &str, allowed: Text, locale: Locale) -> Text {
    let (key, given, typed) = (Text::plain(key), !typed.is_empty(), echo(typed));
    say!(locale, "refused-bad-value", key, typed, given, allowed)
}

fn allowed_values(option: TableOption, settings: &HostSettings, locale: Locale) -> Text {
    if let TableOption::Game(spec) = option
        && let OptionKind::Number { min, max, .. } = spec.kind
    {
        let range = say!(locale, "number-range", min, max);
        return match option.can_be_auto(locale.game()) {
            true => say!(locale, "range-or", range, value = Text::code(AUTO_SEATS)),
            false => range,
        };
    }
    if option == TableOption::Clock {
        return say!(locale, "clock-range");
    }
    let steps = option.steps(locale.game(), settings);
    say!(locale, "one-of", values = code_list(steps.iter().map(String::as_str)))
}

fn unplayable(error: &OptionError, locale: Locale) -> Text {
    let key = format!("{}-conflict", locale.game().name());
    match error {
        OptionError::Conflict { kind, seats, instead, .. } if locale.has(&key) => {
            let instead = Text::join(instead.iter().copied().map(Text::code), " / ");
            say!(locale, &key, kind = *kind, seats = *seats, instead)
        }
        _ => Text::plain(error.to_string()),
    }
}

fn misread(misread: &Misread, locale: Locale) -> Text {
    match misread {
        Misread::NoMove => say!(locale, "refused-unknown-command"),
        Misread::UnknownWord(word) => say!(locale, "refused-unknown-word", word = echo(word)),
        Misread::NoCards => say!(locale, "refused-no-cards"),
        Misread::Twice(card) => say!(locale, "refused-twice", card = card_words([*card])),
        Misread::TooFew { rank, held, wanted } => {
            let cards = Text::plain(rank_words(*rank, *wanted));
            say!(locale, "refused-too-few", cards, rank = Text::plain(rank.symbol()), held = *held)
        }
        Misread::Ambiguous(readings) => {
            let readings = code_list(readings.iter().map(String::as_str));
            say!(locale, "refused-ambiguous", readings)
        }
        Misread::TooLong => say!(locale, "refused-too-long-move"),
    }
}
