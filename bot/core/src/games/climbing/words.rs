//! A view in words.

use bettler_engine::climbing::{Equal, Event, Move, Order, Phase, Role, Variant, View};
use bettler_engine::{CardSet, Seat};

use crate::games::presenter::SeatPresentation;
use crate::games::{card_words, rank_words};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

/// Such as `Q Q`.
pub(super) fn ranks(cards: CardSet) -> String {
    cards.rank().map(|rank| rank_words(rank, cards.len())).unwrap_or_default()
}

/// Such as `4♣ 2♥`, from low to high.
pub(super) fn cards(cards: CardSet) -> Text {
    card_words(Order::Usual.cards(cards))
}

pub(super) fn role(role: Role, locale: Locale) -> Text {
    let role = match role {
        Role::President => "president",
        Role::VicePresident => "vice-president",
        Role::Citizen => "citizen",
        Role::ViceBeggar => "vice-beggar",
        Role::Beggar => "beggar",
    };
    say!(locale, "climbing-role", role)
}

pub(super) fn event(view: &View, event: &Event, names: &SeatNames, locale: Locale) -> Text {
    let name = |seat| names.name(seat);
    match *event {
        Event::Traded { beggar, president } => {
            let (count, president) = (view.cards_traded(president), name(president));
            say!(locale, "climbing-traded", beggar = name(beggar), president, count)
        }
        Event::Played { seat, cards: played } => {
            say!(locale, "climbing-played", name = name(seat), cards = cards(played))
        }
        Event::Skipped { seat } => say!(locale, "climbing-skipped", name = name(seat)),
        Event::Revolution { order } => {
            say!(locale, "climbing-revolution", reversed = order == Order::Reversed)
        }
        Event::LostTurn { seat } => say!(locale, "climbing-lost-turn", name = name(seat)),
        Event::WentOut { seat, place } => {
            say!(locale, "climbing-went-out", name = name(seat), place)
        }
        Event::TrickWon { seat } => say!(locale, "climbing-trick-won", name = name(seat)),
    }
}

pub(super) fn seat(view: &View, seat: Seat, names: &SeatNames, locale: Locale) -> SeatPresentation {
    let known = &view.seats[seat.index()];
    let counts = [
        say!(locale, "seat-cards", count = known.cards),
        say!(locale, "seat-points", count = names.total(seat, known.total)),
    ];
    let facts = known.role.map(|it| role(it, locale)).into_iter().chain(counts).collect();
    SeatPresentation { seat, facts, on_turn: view.is_asked(seat) }
}

/// The status line and the caption.
pub(super) fn status(view: &View, asked: bool, names: &SeatNames, locale: Locale) -> (Text, Text) {
    let top = view.top().map_or(CardSet::EMPTY, |top| top.cards);
    let beatable = view.choices().iter().any(|choice| *choice != Move::Skip);
    let mover = if asked { view.seat() } else { view.turn };
    let second = names.seats().find(|&seat| !asked && view.is_asked(seat) && Some(seat) != mover);
    let task = match view.phase {
        Phase::BeforeDeal | Phase::RoundOver => "break",
        Phase::MatchOver => "over",
        Phase::Giving if second.is_some() => "give-both",
        Phase::Giving if mover == view.holder_of(Role::VicePresident) => "give-vice",
        Phase::Giving if mover.is_some_and(|seat| view.owed_by(seat) > 1) => "give-two",
        Phase::Giving => "give",
        Phase::Playing
            if view.history.is_empty() && view.options.rules.variant == Variant::President =>
        {
            "first"
        }
        Phase::Playing if top.is_empty() => "lead",
        Phase::Playing if asked && !beatable => "stuck",
        Phase::Playing if view.options.rules.equal != Equal::No => "match",
        Phase::Playing => "beat",
    };
    let [name, second] = [mover, second].map(|it| it.map(|s| names.name(s)).unwrap_or_default());
    let status = if asked { "climbing-status-you" } else { "climbing-status" };
    let caption = if asked { "climbing-caption-you" } else { "climbing-caption" };
    let status = say!(locale, status, task, name, second, top = cards(top));
    let reversed =
        (view.order() == Order::Reversed).then(|| say!(locale, "climbing-status-reversed"));
    (
        Text::join([status].into_iter().chain(reversed), " "),
        say!(
            locale,
            caption,
            task = if task == "first" { "lead" } else { task },
            top = Text::plain(ranks(top)),
            won = view.last_trick.is_some()
        ),
    )
}

/// The viewer's part in a trade, and their cards.
pub(super) fn private(view: &View, names: &SeatNames, locale: Locale) -> (Text, Text) {
    let Some(seat) = view.seat() else { return Default::default() };
    let trade = view.trade.map(|trade| {
        let (key, other) = match seat == trade.president {
            true => ("climbing-trade-president", trade.beggar),
            false => ("climbing-trade-beggar", trade.president),
        };
        let (tribute, returned) = (cards(trade.tribute), cards(trade.returned));
        say!(locale, key, name = names.name(other), tribute, returned, done = !trade.is_open())
    });
    let sets = Text::join(view.order().sets(view.hand).map(cards), " · ");
    let own = say!(locale, "climbing-your-cards", cards = sets, count = view.hand.len());
    (trade.unwrap_or_default(), own)
}
