//! The host's refusals in words. They go to the one who asked, and to nobody else.

use bettler_core::player::SETTINGS;
use bettler_core::port::{Content, Text};
use bettler_core::prose::{Locale, clean, say};
use bettler_core::screen::{self, code_list, echo, with_create};
use bettler_core::settings::{
    HostSettings, LimitedAction, MAX_NAME_GRAPHEMES, MAX_OTHER_TABLES_PER_PLAYER,
    MAX_RULE_SETS_PER_SERVER,
};

use super::Refusal;

const MAX_CAUSE_GRAPHEMES: usize = 300;

impl Refusal {
    pub(crate) fn worded(self, settings: &HostSettings, locale: Locale) -> Content {
        let text = match self {
            Refusal::Command(refusal) => screen::command_refusal(&refusal, None, locale),
            Refusal::Table(refusal) => return screen::table_refusal(&refusal, settings, locale),
            Refusal::Daily(refusal) => refusal.worded(locale),
            Refusal::Offer(refusal) => refusal.worded(locale),
            Refusal::Club(refusal) => refusal.worded(locale),
            Refusal::NoTableHere => return with_create("refused-no-table-here", locale),
            Refusal::NotSeated => return with_create("refused-not-seated", locale),
            Refusal::WhichTable(_) => say!(locale, "which-table"),
            Refusal::NoTableWaits => say!(locale, "refused-no-table-waits"),
            Refusal::OthersPlayElsewhere => say!(locale, "refused-others-play-elsewhere"),
            Refusal::WrongPassword(verb, table) => {
                let head = say!(locale, "refused-wrong-password");
                return Content { head, ..screen::unlock_form(verb, table, locale).otherwise };
            }
            Refusal::Guest(refusal) => refusal.worded(locale),
            Refusal::NotInThread => say!(locale, "not-in-thread"),
            Refusal::MissingPermissions(names) => {
                let listed = Text::join(names.iter().map(|name| locale.permission(name)), ", ");
                say!(locale, "refused-permissions", names = listed, count = names.len())
            }
            Refusal::OtherPlatform(platform) => say!(locale, "refused-other-platform", platform),
            Refusal::SeveralPlayers(names) => say!(locale, "refused-several-players", names),
            Refusal::NoWhispers(name) => say!(locale, "refused-no-whispers", name),
            Refusal::WhisperUndelivered(name) => say!(locale, "whisper-undelivered", name),
            Refusal::BadName => say!(locale, "refused-bad-name", most = MAX_NAME_GRAPHEMES),
            Refusal::Seated { own } => say!(locale, "refused-seated", own),
            Refusal::ForgetSeated(game) => say!(locale.about(game), "refused-forget-seated"),
            Refusal::SwitchesOnlyTo(game) => {
                say!(locale, "refused-switches-only-to", game = locale.about(game).of_game("title"))
            }
            Refusal::UnknownSetting(typed) => {
                let keys: Vec<_> = SETTINGS.iter().map(|setting| setting.key).collect();
                screen::unknown_key(&typed, &keys, locale)
            }
            Refusal::BadChoice { key, typed, values } => {
                let allowed = say!(locale, "one-of", values = code_list(values.iter().copied()));
                screen::bad_value(key, &typed, allowed, locale)
            }
            Refusal::NoSuchRuleSet { typed, known } => {
                let known = code_list(known.iter().map(String::as_str));
                say!(locale, "refused-no-such-rule-set", typed = echo(&typed), known)
            }
            Refusal::BadRuleSet(error) => {
                let cause = Text::quoted(clean(&error.cause, MAX_CAUSE_GRAPHEMES));
                say!(locale, "refused-bad-rule-set", line = error.line, cause)
            }
            Refusal::NoSuchRule { typed, known } => {
                let known = code_list(known.iter().map(String::as_str));
                say!(locale, "refused-no-such-rule", typed = echo(&typed), known)
            }
            Refusal::BadRuleSwitch(error) => {
                let cause = Text::quoted(clean(&error.cause, MAX_CAUSE_GRAPHEMES));
                say!(locale, "refused-rule-switch", cause)
            }
            Refusal::TooManyRuleSets => {
                say!(locale, "refused-too-many-rule-sets", most = MAX_RULE_SETS_PER_SERVER)
            }
            Refusal::TooOften { action, seconds } => {
                let key = match action {
                    LimitedAction::Review => "refused-too-many-reviews",
                    LimitedAction::Coaching => "refused-too-much-coaching",
                    LimitedAction::Animation => "refused-too-many-animations",
                    LimitedAction::SignUp => "refused-club-too-often",
                    LimitedAction::Report => "refused-too-many-reports",
                    LimitedAction::Table | LimitedAction::Thread => "refused-too-many-opened",
                    LimitedAction::Challenge | LimitedAction::Seek => "refused-too-many-asked",
                    LimitedAction::Talk | LimitedAction::Shout | LimitedAction::Guess => {
                        "refused-too-often"
                    }
                };
                say!(locale, key, guess = action == LimitedAction::Guess, seconds)
            }
            Refusal::TooSlow { seconds } => say!(locale, "refused-too-slow", seconds),
            Refusal::BannedHere => say!(locale, "refused-banned-here"),
            Refusal::BannedThere => say!(locale, "refused-banned-there"),
            Refusal::Outsider => say!(locale, "refused-outsider"),
            Refusal::NoGamesHere => say!(locale, "refused-no-games-here"),
            Refusal::ShownHere => say!(locale, "refused-shown-here"),
            Refusal::ModeratorOnly => say!(locale, "refused-moderator-only"),
            Refusal::NoHints => say!(locale, "refused-no-hints"),
            Refusal::NoHintsInRace => say!(locale, "refused-no-hints-in-race"),
            Refusal::NothingToDecide => say!(locale, "refused-nothing-to-decide"),
            Refusal::LessonAtTable => say!(locale, "refused-lesson-at-table"),
            Refusal::NoDecisionThere => say!(locale, "refused-no-decision-there"),
            Refusal::RetryAtTable => say!(locale, "refused-retry-at-table"),
            Refusal::OldRetry => say!(locale, "refused-old-retry"),
            Refusal::RetryOrTable => say!(locale, "refused-retry-or-table"),
            Refusal::NoSuchMatch => say!(locale, "refused-no-such-match"),
            Refusal::NoReplay => say!(locale, "refused-no-replay"),
            Refusal::Withheld => say!(locale, "refused-withheld"),
            Refusal::NoReviewOfRace => say!(locale, "refused-no-review-of-race"),
            Refusal::BadPeriod => say!(locale, "refused-bad-period"),
            Refusal::NothingToPost => say!(locale, "refused-nothing-to-post"),
            Refusal::PostInDirect => say!(locale, "refused-post-in-direct"),
            Refusal::MayNotWrite => say!(locale, "refused-may-not-write"),
            Refusal::NoLastOptions => say!(locale, "refused-no-last-options"),
            Refusal::NoSpeech => say!(locale, "refused-no-speech"),
            Refusal::TalkInRace => say!(locale, "refused-talk-in-race"),
            Refusal::WhisperInTheOpen => say!(locale, "refused-whisper-in-the-open"),
            Refusal::NoWhisperer => say!(locale, "refused-no-whisperer"),
            Refusal::TooManyBlocks => say!(locale, "refused-too-many-blocks"),
            Refusal::Yourself => say!(locale, "refused-yourself"),
            Refusal::NoSuchPlayer => say!(locale, "refused-no-such-player"),
            Refusal::NameTaken => say!(locale, "refused-name-taken"),
            Refusal::LinkInTheOpen => say!(locale, "refused-link-in-the-open"),
            Refusal::NoSuchLink => say!(locale, "refused-no-such-link"),
            Refusal::LinkSamePlatform => say!(locale, "refused-link-same-platform"),
            Refusal::NoLinkWaits => say!(locale, "refused-no-link-waits"),
            Refusal::NotLinked => say!(locale, "refused-not-linked"),
            Refusal::ListFull => say!(locale, "refused-list-full"),
            Refusal::TooManyChannels => say!(locale, "refused-too-many-channels"),
            Refusal::BadDefaults => say!(locale, "refused-bad-defaults"),
            Refusal::OtherTableHere => say!(locale, "refused-other-table-here"),
            Refusal::OldReply => say!(locale, "refused-old-reply"),
            Refusal::NoPolls => say!(locale, "refused-no-polls"),
            Refusal::Slow(refusal) => refusal.worded(locale),
            Refusal::NoPanels => say!(locale, "refused-no-panels"),
            Refusal::NoHouseRules => say!(locale, "refused-no-house-rules"),
            Refusal::BadRuleSetName => say!(locale, "refused-bad-rule-set-name"),
            Refusal::RuleSetIsBuiltIn => say!(locale, "refused-rule-set-built-in"),
            Refusal::RuleSetOfAnother => say!(locale, "refused-rule-set-of-another"),
            Refusal::NoSuchCode => say!(locale, "refused-no-such-code"),
            Refusal::Suspended => say!(locale, "refused-suspended"),
            Refusal::SeveralOccupants => say!(locale, "refused-several-sitters"),
            Refusal::TooFast => say!(locale, "refused-too-fast"),
            Refusal::TooManyTables => say!(locale, "refused-too-many-tables"),
            Refusal::TooManyUnfinished => {
                say!(locale, "refused-too-many-unfinished", most = MAX_OTHER_TABLES_PER_PLAYER)
            }
            Refusal::Busy | Refusal::Outdated => say!(locale, "refused-busy"),
            Refusal::Fault | Refusal::Repeat => say!(locale, "refused-fault"),
        };
        text.into()
    }
}
