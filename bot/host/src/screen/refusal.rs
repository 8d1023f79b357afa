//! Refusals in words. They go to the one who asked, and to nobody else.

use bettler_engine::{Misread, OptionError, OptionKind, Seat};

use super::{Screen, unlock_form};
use crate::allowance::Deed;
use crate::command::{Button, Suggestion, Verb, nearest};
use crate::games::{GameKind, card_words, rank_words};
use crate::names::{clean, clean_name};
use crate::port::{Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{Words, say};
use crate::settings::{HostSettings, MAX_RULE_SETS_PER_SERVER};
use crate::table::{Knob, Refusal};

const MAX_CAUSE_GRAPHEMES: usize = 300;

/// `seated` is the table and seat at which a move was refused.
pub(crate) fn refusal(
    refusal: &Refusal,
    seated: Option<(&Screen, Seat)>,
    settings: &HostSettings,
    words: Words,
) -> Content {
    if let Refusal::UnknownCommand { nearest: None }
    | Refusal::Misread(Misread::UnknownWord(_) | Misread::NoCards) = refusal
        && let Some(how) = seated.and_then(|(screen, seat)| screen.how_to_race(seat))
    {
        return how.into();
    }
    let legal = seated.map(|(screen, seat)| screen.legal_moves(seat)).unwrap_or_default();
    let key = match refusal {
        Refusal::TooLong(most) => {
            return say!(words, "refused-too-long", most = u32::from(*most)).into();
        }
        Refusal::Worded(text) => return text.clone().into(),
        Refusal::TooOften { deed, seconds } => {
            let key = match deed {
                Deed::Review => "refused-too-many-reviews",
                Deed::Report => "refused-too-many-reports",
                Deed::Table | Deed::Thread => "refused-too-many-opened",
                Deed::Talk | Deed::Shout | Deed::Guess => "refused-too-often",
            };
            return say!(words, key, guess = *deed == Deed::Guess, seconds = *seconds).into();
        }
        Refusal::AwaitOthers { until } => {
            let soon = say!(words, "call-off-soon").to_string();
            let when = Text::from(Span::Countdown { until: *until, words: soon });
            return say!(words, "cut-off-how", when = when).into();
        }
        Refusal::OtherTableHere => "refused-other-table-here",
        Refusal::HasResigned => "hand-resigned",
        Refusal::Away => "refused-away",
        Refusal::WouldResign => "resign-how",
        Refusal::RaceGoesOn => "refused-race-goes-on",
        Refusal::RemovalTakesAll => "refused-removal-takes-all",
        Refusal::NobodyWaits => "refused-nobody-waits",
        Refusal::OthersPlayHere => "refused-others-play-here",
        Refusal::TooManyPlaces => "refused-too-many-places",
        Refusal::UnknownCommand { nearest } => {
            return Text::lines([unknown_command(*nearest, words), legal]).into();
        }
        Refusal::UnknownOption { typed, game } => {
            return unknown_option(typed, *game, words).into();
        }
        Refusal::BadValue { knob, typed, game } => {
            return bad_value(*knob, typed, settings, words.about(*game)).into();
        }
        Refusal::Unplayable(game, error) => {
            let reason = unplayable(error, words.about(*game));
            return say!(words, "refused-unplayable", reason = reason).into();
        }
        Refusal::Misread(misread) => {
            return Text::lines([self::misread(misread, words), legal]).into();
        }
        Refusal::Rule(rule) => {
            let reason = seated.map(|(screen, _)| rule.explain(&screen.company, screen.words));
            return Text::lines([reason.unwrap_or_default(), legal]).into();
        }
        Refusal::SeatedSolo { solo, then } => {
            let label = say!(words, "button-aside", joining = then.is_some());
            let aside = Button::for_aside(*solo, *then).labelled(label, Emphasis::Main);
            return Content::from(say!(words, "refused-seated-solo")).with_actions(vec![aside]);
        }
        Refusal::MissingPermissions(names) if names.iter().any(|it| it == THREAD_MEMBERSHIP) => {
            "not-in-thread"
        }
        Refusal::MissingPermissions(names) => {
            return say!(
                words,
                "refused-permissions",
                names = Text::join(names.iter().map(|name| words.permission(name)), ", "),
                count = names.len()
            )
            .into();
        }
        Refusal::WrongPassword(verb, table) => {
            return Content {
                head: say!(words, "refused-wrong-password"),
                ..unlock_form(*verb, *table, words).otherwise
            };
        }
        Refusal::TooManyPeople { people } => {
            return say!(words, "refused-too-many-people", people = *people).into();
        }
        Refusal::TooSlow { seconds } => {
            return say!(words, "refused-too-slow", seconds = *seconds).into();
        }
        Refusal::NoSuchRuleSet { typed, known } => {
            let known = code_list(known.iter().map(String::as_str));
            return say!(words, "refused-no-such-rule-set", typed = echo(typed), known = known)
                .into();
        }
        Refusal::BadRuleSet(error) => {
            let cause = Text::quoted(clean(&error.cause, MAX_CAUSE_GRAPHEMES));
            return say!(words, "refused-bad-rule-set", line = error.line, cause = cause).into();
        }
        Refusal::TooManyRuleSets => {
            return say!(words, "refused-too-many-rule-sets", most = MAX_RULE_SETS_PER_SERVER)
                .into();
        }
        Refusal::NoTableHere => return with_create(say!(words, "refused-no-table-here"), words),
        Refusal::NotSeated => return with_create(say!(words, "refused-not-seated"), words),
        Refusal::Closed => return with_create(say!(words, "refused-closed"), words),
        Refusal::PasswordInTheOpen => "refused-password-in-the-open",
        Refusal::UnknownButton => "refused-unknown-button",
        Refusal::OldReply => "refused-old-reply",
        Refusal::NoPolls => "refused-no-polls",
        Refusal::Ignored => "refused-ignored",
        Refusal::Waiting => "refused-waiting",
        Refusal::NoHouseRules => "refused-no-house-rules",
        Refusal::BadRuleSetName => "refused-bad-rule-set-name",
        Refusal::RuleSetIsBuiltIn => "refused-rule-set-built-in",
        Refusal::RuleSetOfAnother => "refused-rule-set-of-another",
        Refusal::NoSuchCode => "refused-no-such-code",
        Refusal::NotAtThisTable => "refused-not-at-this-table",
        Refusal::Suspended => "refused-suspended",
        Refusal::SeatedElsewhere => "refused-seated-elsewhere",
        Refusal::PlaceTaken => "refused-place-taken",
        Refusal::Full => "refused-full",
        Refusal::WasKicked => "refused-kicked",
        Refusal::PasswordAwaited => "refused-password-awaited",
        Refusal::PasswordNeeded => "refused-password-needed",
        Refusal::OldLobby => "refused-old-lobby",
        Refusal::NotStarted => "refused-not-started",
        Refusal::AlreadyStarted => "refused-already-started",
        Refusal::MatchOver => "refused-match-over",
        Refusal::NotFinished => "refused-not-finished",
        Refusal::Paused => "refused-paused",
        Refusal::NotPaused => "refused-not-paused",
        Refusal::HostOnly => "refused-host-only",
        Refusal::HostOrModeratorOnly => "refused-host-or-moderator-only",
        Refusal::NoSuchSitter => "refused-no-such-sitter",
        Refusal::SeveralSitters => "refused-several-sitters",
        Refusal::ComputerStays => "refused-computer-stays",
        Refusal::NotAttached => "refused-not-attached",
        Refusal::HomeStays => "refused-home-stays",
        Refusal::TooFast => "refused-too-fast",
        Refusal::TooManyTables => "refused-too-many-tables",
        Refusal::TooManyUnfinished => "refused-too-many-unfinished",
        Refusal::Busy => "refused-busy",
        Refusal::Fault | Refusal::Repeat => "refused-fault",
    };
    say!(words, key).into()
}

fn with_create(text: Text, words: Words) -> Content {
    let create = Button::of_game(Verb::Create, words.game());
    let label = say!(words, "button-create", game = words.of_game("title"));
    Content::from(text).with_actions(vec![create.labelled(label, Emphasis::Main)])
}

/// What someone typed, to quote back to them.
fn echo(typed: &str) -> Text {
    Text::quoted(clean_name(typed))
}

fn code_list<'a>(values: impl IntoIterator<Item = &'a str>) -> Text {
    Text::join(values.into_iter().map(Text::code), ", ")
}

fn unknown_command(nearest: Option<Suggestion>, words: Words) -> Text {
    let Some(near) = nearest else { return say!(words, "refused-unknown-command") };
    let command = crate::room::command_line(&near.typed(words), near.group, words.about(near.game));
    say!(words, "refused-near-miss", command = command)
}

fn unknown_option(typed: &str, game: GameKind, words: Words) -> Text {
    let keys = || Knob::all(game).map(Knob::key);
    match nearest(typed, keys()) {
        Some(key) => {
            say!(words, "refused-near-option", typed = echo(typed), key = Text::plain(key))
        }
        None => {
            say!(words, "refused-unknown-option", typed = echo(typed), keys = code_list(keys()))
        }
    }
}

fn bad_value(knob: Knob, typed: &str, settings: &HostSettings, words: Words) -> Text {
    let allowed = match knob {
        Knob::Game(spec) if let OptionKind::Number { min, max, .. } = spec.kind => {
            say!(words, "number-range", min = min, max = max)
        }
        _ => say!(
            words,
            "one-of",
            values = code_list(knob.steps(words.game(), settings).iter().map(String::as_str))
        ),
    };
    say!(
        words,
        "refused-bad-value",
        key = Text::plain(knob.key()),
        typed = echo(typed),
        given = !typed.is_empty(),
        allowed = allowed
    )
}

fn unplayable(error: &OptionError, words: Words) -> Text {
    let key = format!("{}-conflict", words.game().name());
    match error {
        OptionError::Conflict { kind, seats, instead, .. } if words.has(&key) => {
            let instead = Text::join(instead.iter().copied().map(Text::code), " / ");
            say!(words, &key, kind = *kind, seats = *seats, instead = instead)
        }
        _ => Text::plain(error.to_string()),
    }
}

fn misread(misread: &Misread, words: Words) -> Text {
    match misread {
        Misread::NoMove => say!(words, "refused-unknown-command"),
        Misread::UnknownWord(word) => say!(words, "refused-unknown-word", word = echo(word)),
        Misread::NoCards => say!(words, "refused-no-cards"),
        Misread::Twice(card) => say!(words, "refused-twice", card = card_words([*card])),
        Misread::TooFew { rank, held, wanted } => {
            let (cards, rank) =
                (Text::plain(rank_words(*rank, *wanted)), Text::plain(rank.symbol()));
            say!(words, "refused-too-few", cards = cards, rank = rank, held = *held)
        }
        Misread::Ambiguous(readings) => {
            say!(
                words,
                "refused-ambiguous",
                readings = code_list(readings.iter().map(String::as_str))
            )
        }
        Misread::TooLong => say!(words, "refused-too-long-move"),
    }
}
