//! How Bettler is shown.

mod lesson;
mod picture;
mod result;

use bettler_engine::bettler::{Bettler, Event, Move, Phase, Refusal, Role, STANDARD_ROUNDS, View};
use bettler_engine::{CardSet, Seat};
use bettler_render as render;

use super::presenter::{SeatPresentation, numbered, played_by};
use super::{
    DealResult, Draft, Example, MoveButton, MoveCommand, Offer, Presentation, Presenter, Ranking,
    Scorecard, card_words, rank_words,
};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

impl Presenter for Bettler {
    const MOVES: &'static [MoveCommand] = &[
        MoveCommand { name: "play", argument: Some("cards") },
        MoveCommand { name: "skip", argument: None },
        MoveCommand { name: "give", argument: Some("card") },
    ];
    const TERMS: &'static [&'static str] =
        &["president", "citizen", "beggar", "set", "skip", "trade"];
    const LESSON: &'static [Example] = lesson::LESSON;
    const RANKING: Ranking = Ranking::BestMatch;

    fn show(view: &View, draft: Option<&Draft>, names: &SeatNames, locale: Locale) -> Presentation {
        let asked = draft.is_some();
        let (status, caption) = status(view, asked, names, locale);
        let heading =
            say!(locale, "bettler-heading", round = view.round, rounds = view.options.rounds);
        let table = picture::scene(view, asked, [&heading, &caption], names, locale);
        let played = |play: &render::Play| {
            played_by(card_words(play.cards.iter().copied()), play.seat, names, locale)
        };
        let (told, cards) = private(view, names, locale);
        Presentation {
            heading,
            seats: names.seats().map(|seat| show_seat(view, seat, names, locale)).collect(),
            facts: Text::default(),
            moves: numbered(&view.history, locale, |event| tell(event, names, locale)),
            private: Text::lines([told.clone(), cards.clone()]),
            cards,
            told,
            status,
            on_table: table.trick.iter().map(played).collect(),
            scene: table.into(),
            instead: Text::default(),
        }
    }

    fn offer(view: &View, _: &Draft, locale: Locale) -> Offer {
        let choices = view.distinct_choices();
        let button = |label: String, typed: String, chosen: Move| MoveButton {
            label,
            typed,
            notation: chosen.to_string(),
            enabled: choices.contains(&chosen),
            cards: match chosen {
                Move::Play(cards) => cards,
                Move::Give(card) => card.into(),
                Move::Skip => CardSet::EMPTY,
            },
        };
        let moves = choices.iter().filter_map(|&chosen| match chosen {
            Move::Play(cards) => Some(button(ranks(cards), ranks(cards), chosen)),
            Move::Give(card) => {
                let rank = card.rank().symbol();
                let label = say!(locale, "bettler-button-give", rank = Text::plain(rank));
                Some(button(label.to_string(), format!("give {rank}"), chosen))
            }
            Move::Skip => None,
        });
        let skip =
            button(say!(locale, "bettler-skip").to_string(), Move::Skip.to_string(), Move::Skip);
        Offer { moves: moves.collect(), fixed: vec![skip], how: None }
    }

    fn scorecard(view: &View) -> Scorecard {
        let seats = view.options.seats;
        let points = |order: &Vec<Seat>| {
            Seat::all(seats).map(|seat| Some(Role::earned(order, seat).points())).collect()
        };
        Scorecard {
            deals: view.results.iter().map(points).collect(),
            seats,
            dealt: matches!(view.phase, Phase::Giving | Phase::Playing),
            planned: view.options.rounds,
            full: STANDARD_ROUNDS,
            by_hand: false,
            counts: view.options.rounds == STANDARD_ROUNDS,
            possible: None,
        }
    }

    fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
        result::result(view, names, locale)
    }

    fn explain(refusal: &Refusal, names: &SeatNames, locale: Locale) -> Text {
        let about =
            |key, top: CardSet| say!(locale, key, top = card_words(top.iter()), count = top.len());
        match *refusal {
            Refusal::NoRound => say!(locale, "bettler-refused-no-round"),
            Refusal::NotYourTurn { turn } => {
                say!(locale, "bettler-refused-not-your-turn", name = names.name(turn))
            }
            Refusal::AlreadyOut => say!(locale, "bettler-refused-already-out"),
            Refusal::Locked => say!(locale, "bettler-refused-locked"),
            Refusal::MustGiveFirst => say!(locale, "bettler-refused-must-give"),
            Refusal::NothingToGive => say!(locale, "bettler-refused-nothing-to-give"),
            Refusal::LeaderMustPlay => say!(locale, "bettler-refused-leader-must-play"),
            Refusal::NoCards => say!(locale, "refused-no-cards"),
            Refusal::NotHeld { cards } => {
                say!(locale, "bettler-refused-not-held", cards = card_words(cards.iter()))
            }
            Refusal::MixedRanks => say!(locale, "bettler-refused-mixed-ranks"),
            Refusal::WrongCount { top, .. } => about("bettler-refused-wrong-count", top),
            Refusal::EqualRank { top } => about("bettler-refused-equal-rank", top),
            Refusal::LowerRank { top } => about("bettler-refused-lower-rank", top),
        }
    }
}

fn ranks(cards: CardSet) -> String {
    cards.rank().map(|rank| rank_words(rank, cards.len())).unwrap_or_default()
}

fn role_words(role: Role, locale: Locale) -> Text {
    let role = match role {
        Role::President => "president",
        Role::Citizen => "citizen",
        Role::Beggar => "beggar",
    };
    say!(locale, "bettler-role", role)
}

fn tell(event: &Event, names: &SeatNames, locale: Locale) -> Text {
    let name = |seat| names.name(seat);
    match *event {
        Event::Traded { beggar, president } => {
            say!(locale, "bettler-traded", beggar = name(beggar), president = name(president))
        }
        Event::Played { seat, cards } => {
            say!(locale, "bettler-played", name = name(seat), cards = card_words(cards.iter()))
        }
        Event::Skipped { seat } => say!(locale, "bettler-skipped", name = name(seat)),
        Event::WentOut { seat, place } => {
            say!(locale, "bettler-went-out", name = name(seat), place)
        }
        Event::TrickWon { seat } => say!(locale, "bettler-trick-won", name = name(seat)),
    }
}

fn show_seat(view: &View, seat: Seat, names: &SeatNames, locale: Locale) -> SeatPresentation {
    let known = &view.seats[seat.index()];
    let role = known.role.map(|role| role_words(role, locale));
    let counts = [
        say!(locale, "seat-cards", count = known.cards),
        say!(locale, "seat-points", count = names.total(seat, known.total)),
    ];
    let facts = role.into_iter().chain(counts).collect();
    SeatPresentation { seat, facts, on_turn: view.turn == Some(seat) }
}

/// The status line and the caption.
fn status(view: &View, asked: bool, names: &SeatNames, locale: Locale) -> (Text, Text) {
    let top = view.top().map_or(CardSet::EMPTY, |top| top.cards);
    let beatable = view.choices().iter().any(|choice| *choice != Move::Skip);
    let task = match view.phase {
        Phase::BeforeDeal | Phase::RoundOver => "break",
        Phase::MatchOver => "over",
        Phase::Giving => "give",
        Phase::Playing if top.is_empty() => "lead",
        Phase::Playing if asked && !beatable => "stuck",
        Phase::Playing => "beat",
    };
    let name = view.turn.map(|seat| names.name(seat)).unwrap_or_default();
    let status = if asked { "bettler-status-you" } else { "bettler-status" };
    let caption = if asked { "bettler-caption-you" } else { "bettler-caption" };
    (
        say!(locale, status, task, name, top = card_words(top.iter()), count = top.len()),
        say!(locale, caption, task, top = Text::plain(ranks(top)), won = view.last_trick.is_some()),
    )
}

/// The viewer's part in the trade, and their cards.
fn private(view: &View, names: &SeatNames, locale: Locale) -> (Text, Text) {
    let Some(seat) = view.seat() else { return Default::default() };
    let trade = view.trade.map(|trade| {
        let (key, other) = match seat == trade.president {
            true => ("bettler-trade-president", trade.beggar),
            false => ("bettler-trade-beggar", trade.president),
        };
        let (tribute, returned) = (card_words([trade.tribute]), card_words(trade.returned));
        let done = trade.returned.is_some();
        say!(locale, key, name = names.name(other), tribute, returned, done)
    });
    let cards = Text::join(view.hand.by_rank().map(|(_, cards)| card_words(cards.iter())), " · ");
    let own = say!(locale, "bettler-your-cards", cards, count = view.hand.len());
    (trade.unwrap_or_default(), own)
}
