//! The one table of commands, from which the parser, the menu and the help are made.

use super::Verb;
use super::daily::{DAY, HOUR, ZONE};
use super::fields::{self, Field};
use super::opponents::GAME;
use crate::games;
use crate::ids::GameKind;

/// Where the menu lists a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Under each game.
    Game,
    Room,
    /// Finding a game, and keeping up with several.
    Match,
    /// Running a table, under the room: a game's 25 entries are needed for its moves.
    Table,
    /// For moderators, under the room.
    Mod,
    /// The daily deal.
    Daily,
    /// Club nights and seasons.
    Club,
    /// Nowhere: it is for platforms without buttons, and named where it is of use.
    Typed,
}

impl Group {
    /// The groups whose commands go by their whole path, so that they can use words that others have.
    /// Such a command's name is the group's, a hyphen and its own word.
    pub(super) const NAMED: [(Group, &str); 2] = [(Group::Daily, "daily"), (Group::Club, "club")];

    pub(super) fn named(word: &str) -> Option<Group> {
        Group::NAMED.into_iter().find(|(_, name)| *name == word).map(|(group, _)| group)
    }

    /// What the menu calls the command of this group that has `name`.
    pub(super) fn word_of(self, name: &str) -> &str {
        let is_own = |(group, _): &(&str, &str)| Group::named(group) == Some(self);
        name.split_once('-').filter(is_own).map_or(name, |(_, word)| word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    Word {
        name: &'static str,
        required: bool,
    },
    /// One of these words, or none.
    Choice(&'static [&'static str]),
    /// One of [`RANKINGS`], a period, a page and [`POST`], in any order.
    Ranking,
    /// Something to say, after the name of its reader if it is `addressed`.
    Speech {
        addressed: bool,
    },
    /// A player's settings, each as an argument of its own.
    Settings,
    /// Options in one argument.
    Changes,
    /// A name, the flags `password`, `public` and `last`, and the options, each as an argument of its own.
    SetUp,
    /// One of [`RULE_SET_ACTIONS`] and the name of a rule set, or on further lines a set's text.
    RuleSetAction,
    /// These arguments of the daily deal, each of which may be left out.
    Daily(&'static [&'static str]),
    /// These in the menu, or a line that has them in its own words.
    Fields(&'static [Field]),
    /// People, a game, a pace and options.
    Challenge,
    /// A game, a pace and where to look, in any order.
    Seek,
}

/// The argument that says what to do with a rule set, and its values.
pub(super) const ACTION: &str = "do";
pub(super) const RULE_SET_ACTIONS: [&str; 8] =
    ["list", "show", "save", "export", "import", "delete", "off", "on"];

pub(super) const RANKINGS: [&str; 3] = ["overall", "computers", "overall-computers"];

pub struct Spec {
    pub verb: Verb,
    /// It is also the command's name in button ids, which outlive a release.
    pub name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub group: Group,
    pub(super) takes: Takes,
}

impl Spec {
    /// Whether it makes sense for `game`.
    pub fn suits(&self, game: GameKind) -> bool {
        match self.verb {
            Verb::House => game.house_rules().is_some(),
            Verb::Hint | Verb::Hints => game.mode().has_advice,
            Verb::Admit => game.ranking() == games::Ranking::PointsAHand,
            Verb::Switch => game.larger().is_some(),
            _ => true,
        }
    }
}

const fn spec(
    verb: Verb,
    name: &'static str,
    aliases: &'static [&'static str],
    group: Group,
    takes: Takes,
) -> Spec {
    Spec { verb, name, aliases, group, takes }
}

pub const COMMANDS: &[Spec] = {
    use Group::{Game, Match, Mod, Room, Table, Typed};
    use Takes::{Changes, Choice, Nothing, Ranking, RuleSetAction, SetUp, Settings, Speech, Word};
    const fn may(name: &'static str) -> Takes {
        Word { name, required: false }
    }
    const fn must(name: &'static str) -> Takes {
        Word { name, required: true }
    }
    &[
        spec(Verb::Create, "create", &["new"], Game, SetUp),
        spec(Verb::Join, "join", &[], Game, may("code")),
        spec(Verb::Ready, "ready", &[], Game, Nothing),
        spec(Verb::Start, "start", &[], Game, Nothing),
        spec(Verb::Leave, "leave", &[], Game, Nothing),
        spec(Verb::Back, "back", &[], Game, Nothing),
        spec(Verb::Rematch, "rematch", &["again"], Game, Nothing),
        spec(Verb::Hand, "hand", &[], Game, Nothing),
        spec(Verb::Table, "table", &[], Game, Nothing),
        spec(Verb::Rules, "rules", &[], Game, Nothing),
        spec(Verb::Highscores, "highscores", &["highscore", "scores"], Game, Ranking),
        spec(Verb::Hint, "hint", &[], Game, Choice(&[MORE])),
        spec(Verb::Tutorial, "tutorial", &["lesson"], Game, Nothing),
        spec(Verb::House, "house", &["houserules"], Game, RuleSetAction),
        spec(Verb::Help, "help", &["?", "commands"], Room, may("word")),
        spec(Verb::List, "list", &["tables"], Room, may("page")),
        spec(Verb::Players, "players", &["who"], Room, may("page")),
        spec(Verb::Watch, "watch", &[], Room, must("code")),
        spec(Verb::Whisper, "whisper", &["w", "msg"], Room, Speech { addressed: true }),
        spec(Verb::Reply, "reply", &["r"], Room, Speech { addressed: false }),
        spec(Verb::Say, "say", &[], Room, Speech { addressed: false }),
        spec(Verb::Shout, "shout", &[], Room, Speech { addressed: false }),
        spec(Verb::Block, "block", &[], Room, may("person")),
        spec(Verb::Unblock, "unblock", &[], Room, must("person")),
        spec(Verb::Name, "name", &[], Room, may("own-name")),
        spec(Verb::Link, "link", &[], Room, may("link-code")),
        spec(Verb::Unlink, "unlink", &[], Room, Nothing),
        spec(Verb::Settings, "settings", &["setting"], Room, Settings),
        spec(Verb::Stats, "stats", &[], Room, may("person")),
        spec(Verb::History, "history", &[], Room, may("page")),
        spec(Verb::Replay, "replay", &[], Room, may("match")),
        spec(Verb::Review, "review", &[], Room, may("number")),
        spec(Verb::Verify, "verify", &[], Room, may("match")),
        spec(Verb::Privacy, "privacy", &[], Room, Nothing),
        spec(Verb::Forget, "forget", &[], Room, Choice(&["confirm"])),
        spec(Verb::Report, "report", &[], Room, Speech { addressed: false }),
        spec(Verb::Turns, "turns", &[], Match, may("page")),
        spec(Verb::Challenge, "challenge", &[], Match, Takes::Challenge),
        spec(Verb::Seek, "seek", &[], Match, Takes::Seek),
        spec(Verb::Offers, "offers", &["seeks", "challenges"], Match, may("offer")),
        spec(Verb::Accept, "accept", &[], Match, may("offer")),
        // `decline` is a move.
        spec(Verb::Refuse, "refuse", &["reject"], Match, may("offer")),
        spec(Verb::Begin, "begin", &[], Match, may("offer")),
        spec(Verb::Withdraw, "withdraw", &["unseek"], Match, may("offer")),
        spec(Verb::DailyPlay, "daily-play", &[], Group::Daily, Takes::Daily(&[GAME])),
        spec(Verb::DailyResults, "daily-results", &[], Group::Daily, Takes::Daily(&[GAME, DAY])),
        spec(Verb::DailyHere, "daily-here", &[], Group::Daily, Takes::Daily(&[HOUR, ZONE])),
        spec(Verb::Notify, "notify", &[], Match, Choice(&["on", "off"])),
        spec(Verb::Timezone, "timezone", &["time-zone", "tz"], Match, may("zone")),
        spec(Verb::Quiet, "quiet", &[], Match, may("hours")),
        spec(Verb::Away, "away", &[], Match, may("days")),
        spec(Verb::ClubNight, "club-night", &[], Group::Club, Takes::Fields(fields::NIGHT)),
        spec(Verb::ClubLeague, "club-league", &[], Group::Club, Takes::Fields(fields::LEAGUE)),
        spec(Verb::ClubJoin, "club-join", &["club-checkin"], Group::Club, may("night")),
        spec(Verb::ClubLeave, "club-leave", &[], Group::Club, may("night")),
        spec(
            Verb::ClubStandings,
            "club-standings",
            &["club-scores"],
            Group::Club,
            Takes::Fields(fields::STANDINGS),
        ),
        spec(
            Verb::ClubSeason,
            "club-season",
            &["club-seasons"],
            Group::Club,
            Takes::Fields(fields::SEASON),
        ),
        spec(Verb::ClubStart, "club-start", &[], Group::Club, may("night")),
        spec(Verb::ClubPause, "club-pause", &[], Group::Club, may("night")),
        spec(Verb::ClubResume, "club-resume", &[], Group::Club, may("night")),
        spec(
            Verb::ClubSubstitute,
            "club-substitute",
            &["club-sub"],
            Group::Club,
            Takes::Fields(fields::SUBSTITUTE),
        ),
        spec(Verb::ClubCorrect, "club-correct", &[], Group::Club, Takes::Fields(fields::CORRECT)),
        spec(Verb::ClubEnd, "club-end", &["club-cancel"], Group::Club, Takes::Fields(&[])),
        spec(
            Verb::ClubOrganiser,
            "club-organiser",
            &["club-organizer"],
            Group::Club,
            Takes::Fields(fields::ORGANISER),
        ),
        spec(Verb::ClubZone, "club-zone", &["club-timezone"], Group::Club, may("zone")),
        spec(Verb::Policy, "policy", &[], Mod, Nothing),
        spec(Verb::Games, "games", &[], Mod, Choice(&["on", "off", "only", "everywhere"])),
        spec(Verb::AllChat, "allchat", &["all-chat"], Mod, Choice(&["on", "off"])),
        spec(Verb::Defaults, "defaults", &[], Mod, must("defaults")),
        spec(Verb::DefaultHand, "default-hand", &[], Mod, Choice(&["dm", "channel"])),
        spec(Verb::Language, "language", &[], Mod, Choice(&["auto", "en", "de"])),
        spec(Verb::Outsiders, "outsiders", &[], Mod, Choice(&["on", "off"])),
        spec(Verb::Ban, "ban", &[], Mod, must("person")),
        spec(Verb::Unban, "unban", &[], Mod, must("person")),
        spec(Verb::Reports, "reports", &[], Mod, may("reports")),
        spec(Verb::Polls, "polls", &["poll"], Typed, Choice(&["on", "off"])),
        spec(Verb::Premove, "premove", &["premoves", "pre-move"], Typed, may("move")),
        spec(Verb::Retry, "retry", &[], Typed, may("match")),
        spec(Verb::Aside, "aside", &[], Typed, Nothing),
        spec(Verb::Options, "options", &["option", "set"], Table, Changes),
        spec(Verb::Computer, "computer", &[], Table, Nothing),
        spec(Verb::Password, "password", &[], Table, Nothing),
        spec(Verb::Hints, "hints", &[], Table, must("player")),
        spec(Verb::Kick, "kick", &[], Table, must("player")),
        spec(Verb::Admit, "admit", &[], Table, must("player")),
        spec(Verb::Switch, "switch", &[], Table, Nothing),
        spec(Verb::Pause, "pause", &[], Table, Nothing),
        spec(Verb::Resume, "resume", &[], Table, Nothing),
        spec(Verb::Stop, "stop", &[], Table, Nothing),
        spec(Verb::Close, "close", &[], Table, Choice(&["confirm"])),
        spec(Verb::Detach, "detach", &[], Table, Nothing),
    ]
};

/// The names of the commands that are no game's, and of their groups.
pub(super) const ROOM: &str = "cards";
pub(super) const MATCH: &str = "match";
pub(super) const TABLE: &str = "table";
pub(super) const MOD: &str = "mod";
/// The arguments of `create` that are not options.
pub const NAME: &str = "name";
pub const PASSWORD: &str = "password";
pub const PUBLIC: &str = "public";
/// After `hint`, it asks for the other moves.
pub(crate) const MORE: &str = "more";
/// Among options, it stands for those that the host chose last time.
pub const LAST: &str = "last";
/// The arguments of `highscores`. The first two are also words that say what follows.
pub const PERIOD: &str = "period";
pub const PAGE: &str = "page";
pub const POST: &str = "post";

pub(super) fn find(word: &str) -> Option<&'static Spec> {
    COMMANDS.iter().find(|spec| spec.name == word || spec.aliases.contains(&word))
}

/// The command at the end of a path in the menu.
pub(super) fn at_path(path: &[String]) -> Option<&'static Spec> {
    match path {
        [group, word] if Group::named(group).is_some() => find(&format!("{group}-{word}")),
        _ => find(path.last()?),
    }
}
