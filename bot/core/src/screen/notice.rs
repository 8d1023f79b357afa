//! Messages that are sent once and left standing.

use bettler_engine::Seat;
use bettler_engine::record::Record;

use super::verdict::{deal_verdict, match_verdict};
use super::{Screen, locale_for, locale_in};
use crate::command::{Button, Verb, match_id};
use crate::ids::PlayerId;
use crate::message::{Address, Part, Purpose, RepostPolicy, Unpainted};
use crate::player::Profiles;
use crate::port::{Abilities, Attachment, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{Locale, say};
use crate::table::{Audience, CommittedTable, Ending, Notice, Table, TableNotice};

/// Whether a notice is of use on the platform that it is for. A table knows no platform's abilities.
pub fn is_wanted(addressed: &TableNotice, table: &Table, platforms: &[Abilities]) -> bool {
    let (platform, is_direct) = match &addressed.to {
        Audience::Place(place) => (Some(&place.platform), false),
        Audience::Player(player) => (table.anyone(*player).map(|it| &it.platform), true),
    };
    let Some(there) = platforms.iter().find(|it| Some(&it.platform) == platform) else {
        return true;
    };
    match addressed.notice {
        // Where messages are edited, the lobby turns into the table, and comes to a DM itself.
        Notice::Begun => there.appends,
        Notice::Lobby { .. } => there.other_places,
        Notice::Rematch { .. } => there.other_places && (there.appends || !is_direct),
        // A race has one deal, which the result of the match tells of.
        Notice::DealOver { .. } if !table.game.mode().has_hands && !there.scripted => false,
        Notice::DealOver { .. } | Notice::MatchOver(_) => {
            there.other_places || !is_direct || table.places.is_empty()
        }
        _ => true,
    }
}

/// `None` if its platform is switched off.
pub fn notice(
    key: String,
    addressed: &TableNotice,
    current: &CommittedTable,
    platforms: &[Abilities],
) -> Option<Part> {
    let CommittedTable { table, profiles, .. } = current;
    let (address, locale) = match &addressed.to {
        Audience::Place(place) => {
            let known = table.attached(place).and_then(|it| locale_in(it, current, platforms));
            (Address::Place(place.clone()), known.or(Locale::on(platforms, &place.platform))?)
        }
        Audience::Player(player) => {
            let reader = profiles.get(*player)?;
            (Address::Direct(reader.account.clone()), locale_for(reader, current, platforms)?)
        }
    };
    let locale = locale.about(addressed.notice.game().unwrap_or(table.game));
    let screen = Screen { locale, ..Screen::new(current, locale, platforms) };
    let reader = match &addressed.to {
        Audience::Place(place) => table.attached(place).and_then(|attached| attached.direct),
        Audience::Player(player) => Some(*player),
    };
    let mention = |player| {
        let profile = profiles.get(player)?;
        let name = profile.name_in(locale.server()).to_owned();
        if table.quiet_until(player).is_some() {
            return Some(Text::quoted(name));
        }
        Some(Text::from(Span::Mention { account: profile.account.clone(), name }))
    };
    let mut body: Unpainted = match &addressed.notice {
        Notice::DealOver { lineup, view, lines, .. } => {
            let mut names = profiles.scored(lineup, lines, locale);
            for line in lines.iter().filter(|line| line.stood_in && lineup.contains(&line.who)) {
                names.credit_stand_in(line.seat, locale);
            }
            let own = names
                .seats()
                .zip(lineup)
                .find(|(_, who)| reader.is_some() && who.player() == reader);
            deal_verdict(
                locale.game().result(view, &names, locale)?,
                own.map(|(seat, _)| seat),
                locale,
            )
        }
        Notice::MatchOver(ending) => screen.match_over(ending, reader),
        Notice::Begun => say!(locale, "begun").with_lines([screen.links_to_hands()]).into(),
        Notice::Rematch { by, asked } => {
            let asked = Text::join(asked.iter().copied().filter_map(mention), ", ");
            let question = say!(locale, "rematch-asked", name = screen.name(*by));
            let question = Text::join([asked, question], ": ");
            let seal = reader.filter(|_| table.is_open()).map(|_| screen.seal());
            question.with_lines(seal).into()
        }
        Notice::Arrived(player) => say!(locale, "arrived", name = screen.name(*player)).into(),
        Notice::Resigned(player) => {
            let deal = locale.of_game("this-deal");
            say!(locale, "resigned", name = screen.name(*player), deal).into()
        }
        Notice::AsksForSeat(player) => screen.request_for_seat(*player).into(),
        Notice::WantsToPlay(player) => screen.offer_to_switch(*player).into(),
        Notice::Lobby { news, mentioned } => {
            let mentions = Text::join(mentioned.iter().copied().filter_map(mention), ", ");
            screen.lobby_news(*news, mentions, reader.is_some()).into()
        }
        Notice::Proposed { by, motion } => screen.proposal(*motion, *by).into(),
        Notice::CutOff { players, since } => screen.cut_off(players, *since).into(),
        Notice::DirectClosed(player) => {
            let name = mention(*player)?;
            let hand = screen.button(Verb::Hand, "button-hand", Emphasis::Main);
            Content::from(say!(locale, "direct-closed", name)).with_actions(vec![hand]).into()
        }
        Notice::Blocked { place, missing_permission } => {
            let here = place.platform == *address.platform();
            let place =
                if here { Span::Place(place.clone()).into() } else { say!(locale, "other-place") };
            let key =
                if missing_permission == THREAD_MEMBERSHIP { "blocked-thread" } else { "blocked" };
            say!(locale, key, place, permission = locale.permission(missing_permission)).into()
        }
    };
    let watcher = match &addressed.to {
        Audience::Place(place) => table.attached(place).and_then(|it| it.only_reader()),
        Audience::Player(_) => None,
    };
    let hush = screen.hush_while_quiet(reader.or(watcher), addressed.notice.mentioned());
    if reader.is_some() && locale.can(|it| it.other_places) {
        screen.private().name_table_in(&mut body);
    }
    let reader = reader.filter(|_| matches!(address, Address::Place(_)));
    let part = Part::new(key, address, Purpose::Notice, RepostPolicy::SendAndForget, body);
    let reposts_others = matches!(addressed.notice, Notice::DealOver { .. } | Notice::MatchOver(_));
    Some(Part { language: locale.language(), reader, reposts_others, hush, ..part })
}

impl Screen<'_> {
    /// Ends a message in a DM with the table that it is from.
    fn name_table_in(&self, body: &mut Unpainted) {
        let name = self.game_and_table();
        if let Some(picture) = body.picture.as_mut().filter(|it| !it.brief.is_empty()) {
            picture.brief = Text::lines([picture.brief.clone(), name.clone()]);
        }
        body.content.foot = Text::lines([body.content.foot.clone(), name]);
    }

    /// The result, with the replay, the record and the proof of the shuffle each a tap away.
    fn match_over(&self, ending: &Ending, reader: Option<PlayerId>) -> Unpainted {
        let (table, locale, profiles) = (self.table, self.locale, &self.current.profiles);
        let mut body = match_verdict(ending, reader, profiles, locale);
        // A terminal has no other way to save the record.
        if locale.can(|it| it.scripted || it.scenes) {
            let name =
                format!("{}-{}-{}.jsonl", locale.game().name(), table.code, ending.match_number);
            body.content.attachment = record_file(name, ending, profiles, locale);
        }
        let id = match_id(table.id, ending.match_number);
        let button = |verb, word: String, label| {
            Button::of_room(verb, word).labelled(say!(locale, label), Emphasis::Quiet)
        };
        if locale.can(|it| it.scripted) && !table.is_concealed() {
            let seed = ending.record.fairness.as_ref().map(|proof| proof.seed.to_string());
            let proof = say!(locale, "match-seed", seed = Text::plain(seed.unwrap_or_default()));
            body.content.head = Text::paragraphs([body.content.head, proof]);
        } else if table.is_concealed() {
            // Its record has the seed of cards that others are still to play.
            body.content.attachment = None;
        } else if locale.can(|it| it.buttons && it.other_places) {
            body.content = body.content.with_actions(vec![
                button(Verb::Replay, format!("{id} animate"), "button-result-replay"),
                button(Verb::Verify, id.clone(), "button-result-verify"),
                button(Verb::Replay, format!("{id} export"), "button-result-record"),
            ]);
        } else if locale.can(|it| it.other_places) && !self.is_followed_by_table(reader) {
            // A DM gets no other message after the last hand.
            let is_last = reader.is_some() && table.game.mode().has_hands;
            let again =
                table.play().filter(|_| is_last && table.match_number == ending.match_number);
            let foot = say!(locale, "result-how").with_lines(again.map(|_| self.another_one()));
            if let Some(picture) = &mut body.picture {
                picture.brief = Text::lines([picture.brief.clone(), foot.clone()]);
            }
            body.content.foot = foot;
        }
        body
    }

    /// Whether the finished table comes below the result, and says how to go on.
    fn is_followed_by_table(&self, reader: Option<PlayerId>) -> bool {
        reader.is_none() && self.table.play().is_some() && self.locale.can(|it| it.pictures)
    }
}

/// The record with the names that its players have now.
pub fn record_file(
    file_name: String,
    ending: &Ending,
    profiles: &Profiles,
    locale: Locale,
) -> Option<Attachment> {
    let names = profiles.names(&ending.occupants(), locale);
    let seats: Vec<_> = match &ending.results {
        Some(results) => results.standings.iter().map(|it| it.line.seat).collect(),
        None => names.seats().collect(),
    };
    let in_seat = |seat: Seat| {
        let holders = names.seats().zip(&seats).filter(|(_, held)| **held == seat);
        Text::join(holders.map(|(holder, _)| names.name(holder)), " / ").to_string()
    };
    let names = Seat::all(ending.lineup.len()).map(in_seat).collect();
    let mut bytes =
        serde_json::to_vec(&Record { names: Some(names), ..ending.record.clone() }).ok()?;
    bytes.push(b'\n');
    Some(Attachment { file_name, bytes, description: say!(locale, "match-record").to_string() })
}
