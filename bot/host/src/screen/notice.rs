//! Messages that are sent once and left standing.

use bettler_engine::Seat;
use bettler_engine::record::Record;

use super::Screen;
use super::results::{standings, trophy};
use crate::command::{Button, Verb};
use crate::names::Cast;
use crate::outbox::{Address, Life, Part, Purpose};
use crate::port::{Abilities, Attachment, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{Words, say};
use crate::table::{Audience, Ending, Letter, Notice, Stand, Table};

/// `None` if its platform is switched off.
pub(crate) fn notice(
    key: String,
    letter: &Letter,
    stand: &Stand,
    platforms: &[Abilities],
) -> Option<Part> {
    let Stand { table, cast, .. } = stand;
    let (address, words) = match &letter.to {
        Audience::Place(place) => {
            let known =
                table.venue(place).and_then(|venue| super::words_in(venue, stand, platforms));
            (Address::Place(place.clone()), known.or(Words::on(platforms, &place.platform))?)
        }
        Audience::Player(player) => {
            let reader = cast.get(*player)?;
            (Address::Direct(reader.account.clone()), super::words_for(reader, stand, platforms)?)
        }
    };
    let words = words.about(table.game);
    let screen = Screen::new(stand, words, platforms);
    let content = match &letter.notice {
        Notice::DealOver { lineup, view, lines } => {
            let mut company = cast.scored(lineup, lines, words);
            for line in lines.iter().filter(|line| line.stood_in && lineup.contains(&line.who)) {
                company.credit_stand_in(line.seat, words);
            }
            table.game.result(view, &company, words)?.into()
        }
        Notice::MatchOver(ending) => match_over(table, ending, cast, words),
        Notice::Arrived(player) => say!(words, "arrived", name = screen.name(*player)).into(),
        Notice::Resigned(player) => {
            let deal = words.of_game("this-deal");
            say!(words, "resigned", name = screen.name(*player), deal = deal).into()
        }
        Notice::AsksForSeat(player) => screen.request_for_seat(*player),
        Notice::Proposed { by, motion } => screen.proposal(*motion, *by),
        Notice::CutOff { players, since } => screen.cut_off(players, *since),
        Notice::DirectClosed(player) => {
            let profile = cast.get(*player)?;
            let name = Span::Mention {
                account: profile.account.clone(),
                name: profile.name_in(words.server()).to_owned(),
            };
            let hand = Button::new(Verb::Hand, table.id)
                .labelled(say!(words, "button-hand"), Emphasis::Main);
            Content::from(say!(words, "direct-closed", name = Text::from(name)))
                .with_actions(vec![hand])
        }
        Notice::Blocked { place, missing_permission } => {
            let here = place.platform == *address.platform();
            let place =
                if here { Span::Place(place.clone()).into() } else { say!(words, "other-place") };
            let key =
                if missing_permission == THREAD_MEMBERSHIP { "blocked-thread" } else { "blocked" };
            say!(words, key, place = place, permission = words.permission(missing_permission))
                .into()
        }
    };
    let part = Part::new(key, address, Purpose::Notice, Life::Forgotten, content.into());
    let buries = matches!(letter.notice, Notice::DealOver { .. } | Notice::MatchOver(_));
    Some(Part { language: words.language(), buries, ..part })
}

fn match_over(table: &Table, ending: &Ending, cast: &Cast, words: Words) -> Content {
    let company = &cast.company(&ending.lineup, words);
    let standings = match (&ending.results, &ending.outcome) {
        (Some(results), _) => standings(results, &ending.lineup, cast, words),
        (None, Some(outcome)) => {
            trophy(outcome.winners.iter().map(|&it| company.name(it)).collect(), words)
        }
        (None, None) => say!(words, "match-closed", hands = false),
    };
    let file_name = format!("{}-{}-{}.jsonl", table.game.name(), table.code, ending.match_number);
    let seed =
        ending.record.fairness.as_ref().map(|proof| proof.seed.to_string()).unwrap_or_default();
    let check = words
        .can(|it| it.pictures)
        .then(|| say!(words, "record-saved", file = Text::plain(&file_name)));
    let proof =
        Text::lines([say!(words, "match-seed", seed = Text::plain(seed))].into_iter().chain(check));
    let attachment = record_file(file_name, ending, cast, words);
    Content { attachment, ..Text::paragraphs([standings, proof]).into() }
}

/// The record with the names that its players have now.
pub(crate) fn record_file(
    file_name: String,
    ending: &Ending,
    cast: &Cast,
    words: Words,
) -> Option<Attachment> {
    let company = cast.company(&ending.sitters(), words);
    let seats: Vec<_> = match &ending.results {
        Some(results) => results.standings.iter().map(|it| it.line.seat).collect(),
        None => company.seats().collect(),
    };
    let in_seat = |seat: Seat| {
        let holders = company.seats().zip(&seats).filter(|(_, held)| **held == seat);
        Text::join(holders.map(|(holder, _)| company.name(holder)), " / ").to_string()
    };
    let names = Seat::all(ending.lineup.len()).map(in_seat).collect();
    let mut bytes =
        serde_json::to_vec(&Record { names: Some(names), ..ending.record.clone() }).ok()?;
    bytes.push(b'\n');
    Some(Attachment { file_name, bytes, description: say!(words, "match-record").to_string() })
}
