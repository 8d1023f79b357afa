//! Messages that are sent once and left standing.

use bettler_engine::Seat;
use bettler_engine::record::Record;

use super::results::{standings, trophy};
use super::{Screen, locale_for, locale_in};
use crate::command::Verb;
use crate::message::{Address, Part, Purpose, RepostPolicy};
use crate::player::Profiles;
use crate::port::{Abilities, Attachment, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{Locale, say};
use crate::table::{Audience, CommittedTable, Ending, Notice, Table, TableNotice};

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
    let locale = locale.about(table.game);
    let screen = Screen::new(current, locale, platforms);
    let content = match &addressed.notice {
        Notice::DealOver { lineup, view, lines } => {
            let mut names = profiles.scored(lineup, lines, locale);
            for line in lines.iter().filter(|line| line.stood_in && lineup.contains(&line.who)) {
                names.credit_stand_in(line.seat, locale);
            }
            table.game.result(view, &names, locale)?.into()
        }
        Notice::MatchOver(ending) => match_over(table, ending, profiles, locale),
        Notice::Arrived(player) => say!(locale, "arrived", name = screen.name(*player)).into(),
        Notice::Resigned(player) => {
            let deal = locale.of_game("this-deal");
            say!(locale, "resigned", name = screen.name(*player), deal).into()
        }
        Notice::AsksForSeat(player) => screen.request_for_seat(*player),
        Notice::Proposed { by, motion } => screen.proposal(*motion, *by),
        Notice::CutOff { players, since } => screen.cut_off(players, *since),
        Notice::DirectClosed(player) => {
            let profile = profiles.get(*player)?;
            let name = profile.name_in(locale.server()).to_owned();
            let name = Text::from(Span::Mention { account: profile.account.clone(), name });
            let hand = screen.button(Verb::Hand, "button-hand", Emphasis::Main);
            Content::from(say!(locale, "direct-closed", name)).with_actions(vec![hand])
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
    let part =
        Part::new(key, address, Purpose::Notice, RepostPolicy::SendAndForget, content.into());
    let reposts_others = matches!(addressed.notice, Notice::DealOver { .. } | Notice::MatchOver(_));
    Some(Part { language: locale.language(), reposts_others, ..part })
}

fn match_over(table: &Table, ending: &Ending, profiles: &Profiles, locale: Locale) -> Content {
    let names = &profiles.names(&ending.lineup, locale);
    let standings = match (&ending.results, &ending.outcome) {
        (Some(results), _) => standings(results, &ending.lineup, profiles, locale),
        (None, Some(outcome)) => {
            trophy(outcome.winners.iter().map(|&it| names.name(it)).collect(), locale)
        }
        (None, None) => say!(locale, "match-closed", hands = false),
    };
    let file_name = format!("{}-{}-{}.jsonl", table.game.name(), table.code, ending.match_number);
    let seed = ending.record.fairness.as_ref().map(|proof| proof.seed.to_string());
    let proof = say!(locale, "match-seed", seed = Text::plain(seed.unwrap_or_default()));
    let saved = say!(locale, "record-saved", file = Text::plain(&file_name));
    let proof = proof.with_lines(locale.can(|it| it.pictures).then_some(saved));
    let attachment = record_file(file_name, ending, profiles, locale);
    Content { attachment, ..Text::paragraphs([standings, proof]).into() }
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
