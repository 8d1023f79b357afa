//! The messages that a night keeps current in its places: the sign-up, and the standings.

use bettler_engine::Time;

use super::limits::{FEWEST_PLAYERS, MOST_EMPTY_WEEKS};
use super::roster::Names;
use super::{Entry, Listing, Night, Phase, Roster, Status};
use crate::command::{Button, Verb, span};
use crate::message::{Address, Part, Purpose, RepostPolicy, Unpainted};
use crate::port::{Abilities, Action, Content, Emphasis, Span, Text};
use crate::prose::{Locale, say};
use crate::screen::rules_in_force;
use crate::table::PlaceSpec;

/// More would not fit one message.
const MOST_NAMED: usize = 30;
const MOST_THREADS_LISTED: usize = 40;

/// Every message that the night wants to have.
pub fn board(night: &Night, roster: &Roster, platforms: &[Abilities]) -> Vec<Part> {
    let mut parts = Vec::new();
    for shown in &night.places {
        let Some(locale) = night.locale_in(shown, platforms) else { continue };
        let key = |name: &str| format!("{name}:{}:{}", shown.place.platform.0, shown.place.id);
        let part = |name, purpose, repost, body| Part {
            language: locale.language(),
            edit_window: locale.platform().and_then(|it| it.edit_window),
            ..Part::new(key(name), Address::Place(shown.place.clone()), purpose, repost, body)
        };
        let repost =
            if night.is_open() { RepostPolicy::KeepInView } else { RepostPolicy::EditOnly };
        parts.push(part(
            "status",
            Purpose::Lobby,
            repost,
            status(night, roster, platforms, locale).into(),
        ));
        let listing = Listing::of_night(night, roster, locale);
        let all =
            night.button(Verb::ClubStandings, "button-club-standings", Emphasis::Quiet, locale);
        if night.phase == Phase::Over {
            let export = Button::of_room(Verb::ClubStandings, format!("{} export", night.code));
            let export = export.labelled(say!(locale, "button-club-export"), Emphasis::Quiet);
            let (winners, seed) = (listing.winners(), Text::plain(night.seed.to_string()));
            let won =
                say!(locale, "club-won", count = winners.len(), names = Text::join(winners, ", "));
            let seed = say!(locale, "club-seed", code = Text::plain(&night.code), seed);
            let foot = [say!(locale, "club-final-how"), seed.small()];
            let body = framed(listing.top(), won, Text::lines(foot), vec![all, export]);
            parts.push(part("final", Purpose::Notice, RepostPolicy::Single, body).frozen());
        } else if listing.players() > 0 {
            let body = framed(listing.top(), Text::default(), Text::default(), vec![all]);
            parts.push(part("standings", Purpose::Lobby, RepostPolicy::KeepInView, body));
        }
    }
    parts
}

fn framed(mut body: Unpainted, above: Text, below: Text, actions: Vec<Action>) -> Unpainted {
    if let Some(picture) = &mut body.picture {
        picture.brief = Text::lines([above.clone(), picture.brief.clone(), below.clone()]);
    }
    let Content { head, foot, .. } = body.content;
    let content = Content { foot: Text::lines([foot, below]), ..Text::lines([above, head]).into() };
    Unpainted { content: content.with_actions(actions), ..body }
}

/// The sign-up, and later where the night stands.
pub fn status(night: &Night, roster: &Roster, platforms: &[Abilities], locale: Locale) -> Content {
    let (locale, names) = (locale.about(night.format.game), roster.names(locale));
    let (round, rounds) = (night.rounds.len(), night.format.rounds);
    let (state, body) = match night.phase {
        Phase::SignUp { .. } => (say!(locale, "club-sign-up"), night.sign_up(&names, locale)),
        Phase::CheckIn { .. } => (say!(locale, "club-check-in"), night.sign_up(&names, locale)),
        Phase::Round => (say!(locale, "club-round", round, rounds), night.tables(&names, locale)),
        Phase::Break { until } => {
            let when = Text::countdown(until, say!(locale, "club-soon"));
            let next = say!(locale, "club-next-round", round = round + 1, when);
            (
                say!(locale, "club-break", round),
                if night.paused_at.is_some() { Text::default() } else { next },
            )
        }
        Phase::Over => (say!(locale, "standing-finished"), Text::default()),
        Phase::CalledOff { had_too_few } => {
            let stops = night.weekly.is_some() && !night.goes_on_next_week();
            let why = say!(locale, "club-called-off-why", had_too_few, fewest = FEWEST_PLAYERS);
            let stops = stops.then(|| say!(locale, "club-no-more-weeks", weeks = MOST_EMPTY_WEEKS));
            (say!(locale, "club-called-off"), why.with_lines(stops))
        }
    };
    let headline = say!(locale, "club-headline", title = night.title(locale), state);
    let notes = [
        night.paused_at.map(|_| say!(locale, "club-paused")),
        (night.is_ending && night.is_open()).then(|| say!(locale, "club-ending")),
    ];
    let head = headline.with_lines(notes.into_iter().flatten()).with_lines([body]);
    let seal = say!(locale, "lobby-seal", hash = Text::plain(night.seed.hash())).small();
    if !night.is_open() || night.is_ending {
        return head.with_lines((!night.rounds.is_empty()).then_some(seal)).into();
    }
    let how =
        say!(locale, "club-how", begun = night.has_begun(), check_in = night.is_checking_in());
    let elsewhere = platforms.iter().filter(|it| {
        it.other_places && locale.platform().is_none_or(|own| own.platform != it.platform)
    });
    let elsewhere = elsewhere.filter_map(|it| {
        let there = Locale::on(platforms, &it.platform)?.speaking(locale.language());
        Some(say!(
            there,
            "club-code",
            platform = Text::plain(&it.label),
            code = Text::plain(&night.code)
        ))
    });
    let mut actions = vec![
        night.join_button(locale),
        night.button(Verb::ClubLeave, "button-leave", Emphasis::Quiet, locale),
    ];
    let start = night.button(Verb::ClubStart, "button-start", Emphasis::Go, locale);
    actions.extend((night.phase != Phase::Round).then_some(start));
    Content::from(Text::paragraphs([head, how.with_lines(elsewhere).with_lines([seal])]))
        .with_actions(actions)
}

impl Night {
    pub fn title(&self, locale: Locale) -> Text {
        let game = Text::plain(locale.about(self.format.game).of_game("title").to_string());
        let usual = || say!(locale, "club-title", game, league = self.format.is_league());
        self.name.as_ref().map_or_else(usual, Text::quoted)
    }

    /// `None` if its platform is switched off.
    pub fn locale_in<'a>(
        &self,
        shown: &'a PlaceSpec,
        platforms: &'a [Abilities],
    ) -> Option<Locale<'a>> {
        let locale = Locale::on(platforms, &shown.place.platform)?.about(self.format.game);
        Some(locale.speaking(shown.language).in_server(shown.server.as_deref()))
    }

    pub fn button(&self, verb: Verb, label: &str, emphasis: Emphasis, locale: Locale) -> Action {
        Button::of_room(verb, &self.code).labelled(say!(locale, label), emphasis)
    }

    fn is_checking_in(&self) -> bool {
        matches!(self.phase, Phase::CheckIn { .. })
    }

    pub(super) fn join_button(&self, locale: Locale) -> Action {
        let label = if self.is_checking_in() { "button-club-check-in" } else { "button-join" };
        self.button(Verb::ClubJoin, label, Emphasis::Main, locale)
    }

    /// Such as "Friday 2027-01-08, 19:30 (Berlin)", with a countdown where there can be one.
    pub fn start_in_words(&self, locale: Locale) -> Option<Text> {
        let (start, zone): (Time, _) = (self.starts_at?, &self.zone);
        let (date, time) = (Text::plain(zone.date(start)), Text::plain(zone.time_of_day(start)));
        let weekday = i32::from(zone.day(start).weekday().to_monday_one_offset());
        let zone = Text::plain(zone.city().replace('_', " "));
        let countdown = locale
            .can(|it| it.buttons)
            .then(|| Text::countdown(start, say!(locale, "club-by-its-clocks")));
        Some(Text::join(
            [say!(locale, "club-time", weekday, date, time, zone)].into_iter().chain(countdown),
            ", ",
        ))
    }

    fn sign_up(&self, names: &Names, locale: Locale) -> Text {
        let format = &self.format;
        let start = match self.start_in_words(locale) {
            Some(when) => say!(locale, "club-starts", when, weekly = self.weekly.is_some()),
            None => say!(locale, "club-starts-by-hand"),
        };
        let (rounds, hands) = (format.rounds, format.options.deals(format.game));
        let (length, by_standing) = (span(format.length(), locale), format.by_standing);
        let game = locale.of_game("title");
        let plays = say!(locale, "club-format", game, rounds, hands, length, by_standing);
        let duplicate = format.is_duplicate.then(|| say!(locale, "club-duplicate"));
        let mut values = format.options.values(format.game, false);
        values.retain(|(option, _)| Some(option.key()) != format.game.deals_option());
        let rules = rules_in_force(format.game, &format.options, &values, locale);
        let list = |key, entries: Vec<&Entry>| {
            let more = entries.len().saturating_sub(MOST_NAMED / 2);
            let most = if self.entries.len() > MOST_NAMED { MOST_NAMED / 2 } else { MOST_NAMED };
            let more = (entries.len() > most).then(|| say!(locale, "club-and-more", more));
            let named = entries.iter().take(most).map(|entry| names.text(entry.player));
            let named = Text::join(named.chain(more), ", ");
            (!entries.is_empty()).then(|| say!(locale, key, count = entries.len(), names = named))
        };
        let people = match self.is_checking_in() {
            true => {
                [("club-checked-in", Status::Present), ("club-not-checked-in", Status::SignedUp)]
                    .map(|(key, status)| list(key, self.with_status(status).collect()))
            }
            false => [list("club-signed-up", self.entrants().collect()), None],
        };
        let about = Text::lines([start, plays].into_iter().chain(duplicate).chain([rules]));
        Text::paragraphs([about, Text::lines(people.into_iter().flatten())])
    }

    /// Each table of this round, with its people if there is room for them.
    fn tables(&self, names: &Names, locale: Locale) -> Text {
        let tables = self.round().map_or(&[][..], |round| &round.tables);
        let is_small = tables.iter().map(|it| it.players().len()).sum::<usize>() <= MOST_NAMED;
        let thread = |index| {
            let here = self
                .thread(index)
                .filter(|it| locale.platform().is_some_and(|own| own.platform == it.platform));
            here.map(|thread| Text::from(Span::Place(thread.clone())))
        };
        let line = |(index, table): (usize, &super::rounds::RoundTable)| {
            let name =
                thread(index).unwrap_or_else(|| say!(locale, "club-table", table = index + 1));
            let people = Text::join(table.players().into_iter().map(|it| names.text(it)), ", ");
            say!(locale, "club-table-line", name, people, done = table.scores().is_some())
        };
        if is_small {
            return Text::lines(tables.iter().enumerate().map(line));
        }
        let done = tables.iter().filter(|table| table.scores().is_some()).count();
        let threads = (0..tables.len().min(MOST_THREADS_LISTED)).filter_map(thread);
        say!(locale, "club-tables-done", done, count = tables.len())
            .with_lines([Text::join(threads, " ")])
    }
}
