//! Messages that are sent once and left standing.

use bettler_engine::Seat;
use bettler_engine::record::Record;

use super::lobby::winners;
use crate::command::{Button, Verb};
use crate::games::Ranking;
use crate::names::Company;
use crate::outbox::{Address, Life, Part, Purpose};
use crate::port::{Abilities, Attachment, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{Words, say};
use crate::store::Profile;
use crate::table::{Audience, Ending, Letter, Notice, Stand, Table, Who};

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
            let Profile { account, preferences, .. } = cast.get(*player)?;
            (
                Address::Direct(account.clone()),
                Words::on(platforms, &account.platform)?.read_by(preferences),
            )
        }
    };
    let words = words.about(table.game);
    let content = match &letter.notice {
        Notice::DealOver { lineup, view } => {
            table.game.result(view, &cast.company(lineup, words), words)?.into()
        }
        Notice::MatchOver(ending) => {
            match_over(table, ending, &cast.company(&ending.lineup, words), words)
        }
        Notice::Arrived(player) => {
            let name = cast.company(&[Who::Person(*player)], words).name(Seat(0));
            say!(words, "arrived", name = name).into()
        }
        Notice::DirectClosed(player) => {
            let profile = cast.get(*player)?;
            let name =
                Span::Mention { account: profile.account.clone(), name: profile.name.clone() };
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

fn match_over(table: &Table, ending: &Ending, company: &Company, words: Words) -> Content {
    let standings = match &ending.outcome {
        None => say!(words, "match-closed", hands = ending.shares.iter().any(|it| it.hands > 0)),
        Some(outcome) if table.game.ranking() == Ranking::Wins => winners(outcome, company, words),
        Some(outcome) => {
            let mut scores: Vec<_> = company.seats().zip(outcome.scores.iter().copied()).collect();
            scores.sort_by_key(|(_, score)| -score);
            let lines = scores.iter().map(|&(seat, score)| {
                let place = 1 + scores.iter().filter(|(_, other)| *other > score).count();
                say!(words, "match-place", place = place, name = company.name(seat), score = score)
            });
            Text::lines([winners(outcome, company, words)].into_iter().chain(lines))
        }
    };
    let file_name = format!("{}-{}-{}.jsonl", table.game.name(), table.code, ending.match_number);
    let seed =
        ending.record.fairness.as_ref().map(|proof| proof.seed.to_string()).unwrap_or_default();
    let check = words
        .can(|it| it.pictures)
        .then(|| say!(words, "record-saved", file = Text::plain(&file_name)));
    let proof =
        Text::lines([say!(words, "match-seed", seed = Text::plain(seed))].into_iter().chain(check));
    let attachment = record_file(file_name, ending, company, words);
    Content { attachment, ..Text::paragraphs([standings, proof]).into() }
}

/// The record with the names that its players have now.
pub(crate) fn record_file(
    file_name: String,
    ending: &Ending,
    company: &Company,
    words: Words,
) -> Option<Attachment> {
    let names = company.seats().map(|seat| company.name(seat).to_string()).collect();
    let mut bytes =
        serde_json::to_vec(&Record { names: Some(names), ..ending.record.clone() }).ok()?;
    bytes.push(b'\n');
    Some(Attachment { file_name, bytes, description: say!(words, "match-record").to_string() })
}
