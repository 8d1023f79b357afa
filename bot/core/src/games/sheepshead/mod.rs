//! How Sheepshead is shown.

mod lesson;
mod offer;
mod picture;
mod premove;
mod refusal;
mod result;
mod story;
mod table;

use bettler_engine::sheepshead::{
    DECK, Move, Partnership, Phase, Refusal, Row, Rules, Sheepshead, View,
};
use bettler_engine::{Card, Misread, Seat, Settings};

use super::presenter::{numbered, played_by};
use super::{
    DealResult, Draft, Example, MoveCommand, Offer, Outlook, Premove, PremoveOffer, Presentation,
    Presenter, Ranking, Scorecard, card_words,
};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

/// A single hand is mostly luck.
const FULLY_RATED_HANDS: usize = 10;

const fn command(name: &'static str, argument: Option<&'static str>) -> MoveCommand {
    MoveCommand { name, argument }
}

impl Presenter for Sheepshead {
    const MOVES: &'static [MoveCommand] = &[
        command("pick", None),
        command("pass", None),
        command("call", Some("partner")),
        command("alone", None),
        command("under", Some("card")),
        command("bury", Some("cards")),
        command("play", Some("card")),
        command("blitz", None),
        // It is read as a re-crack where that is due; Discord has room for no more commands.
        command("crack", None),
        command("misdeal", None),
        command("decline", None),
    ];
    const TERMS: &'static [&'static str] = &[
        "trump",
        "fail",
        "blind",
        "picker",
        "partner",
        "bury",
        "hold",
        "under",
        "alone",
        "schmear",
        "schneider",
        "bump",
        "leaster",
        "moster",
        "doubler",
        "crack",
        "blitz",
        "misdeal",
        "spitz",
        "stake",
    ];
    const LESSON: &'static [Example] = lesson::LESSON;
    const RANKING: Ranking = Ranking::PointsAHand;
    const DAILY: &'static [(&'static str, u32)] = &[("seats", 5), ("hands", 3)];

    fn show(view: &View, draft: Option<&Draft>, names: &SeatNames, locale: Locale) -> Presentation {
        let hands = view.rules.options.hands;
        let heading = say!(locale, "sheepshead-heading", hand = view.number, hands);
        let (status, caption) = table::status(view, draft.is_some(), names, locale);
        let plays = table::trick_in_view(view).plays.iter();
        let plays = plays.map(|play| played_by(face(play.card, locale), play.seat, names, locale));
        let table::Private { all: private, cards, told } = table::private(view, locale);
        Presentation {
            scene: picture::scene(view, draft, [&heading, &caption], names, locale).into(),
            heading,
            seats: names.seats().filter_map(|it| table::seat(view, it, names, locale)).collect(),
            facts: table::facts(view, names, locale),
            moves: numbered(&view.history, locale, |event| story::tell(event, view, names, locale)),
            private,
            cards,
            told,
            status,
            on_table: plays.collect(),
            instead: Text::default(),
        }
    }

    fn offer(view: &View, draft: &Draft, locale: Locale) -> Offer {
        offer::offer(view, draft, locale)
    }

    fn outlook(view: &View) -> Outlook {
        premove::outlook(view)
    }

    fn read_premoves(view: &View, text: &str) -> Result<Vec<Premove>, Misread> {
        premove::read(view, text)
    }

    fn offer_premoves(view: &View, locale: Locale) -> PremoveOffer {
        premove::offer(view, locale)
    }

    fn tell_premove(view: &View, premove: &Premove, locale: Locale) -> Text {
        premove::tell(view, premove, locale)
    }

    fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
        result::result(view, names, locale)
    }

    fn explain(refusal: &Refusal, names: &SeatNames, locale: Locale) -> Text {
        refusal::explain(refusal, names, locale)
    }

    fn is_step(chosen: &Move) -> bool {
        chosen.is_call() || matches!(chosen, Move::Under(_))
    }

    fn scorecard(view: &View) -> Scorecard {
        let payments =
            |row: &Row| Seat::all(row.payments.len()).map(|it| row.payment(it)).collect();
        Scorecard {
            deals: view.scorecard.iter().map(payments).collect(),
            seats: view.seats.len(),
            dealt: is_dealt(view),
            planned: view.rules.options.hands,
            full: FULLY_RATED_HANDS,
            by_hand: true,
            counts: true,
            possible: None,
        }
    }

    fn dealing(settings: &Settings, locale: Locale) -> Text {
        let Ok(rules) = Rules::read(settings) else { return Text::default() };
        say!(locale, "sheepshead-dealing", cards = rules.hand_size(), blind = rules.blind_size())
    }

    fn is_joinable(view: &View) -> bool {
        let begun = view.scorecard.len() + usize::from(is_dealt(view));
        begun < view.rules.options.hands
    }

    fn house_rules(settings: &Settings, locale: Locale) -> Vec<Text> {
        let Ok(rules) = Rules::read(settings) else { return Vec::new() };
        let trump = rules.changes_trump().then(|| card_words(rules.sorted(rules.trump())));
        let trump = trump.map(|cards| say!(locale, "sheepshead-house-trump", cards));
        let points = rules.changes_points().then(|| points(&rules));
        let points = points.map(|points| say!(locale, "sheepshead-house-points", points));
        let partner_holds = |cards: Text| Some(say!(locale, "sheepshead-house-partner", cards));
        let partner = match rules.partnership {
            _ if rules.settings().contains_key("partner") => None,
            Partnership::Card(card) => partner_holds(card_words([card])),
            Partnership::Pair(cards) => partner_holds(card_words(cards.iter())),
            Partnership::FirstTrick => Some(say!(locale, "sheepshead-house-first-trick")),
            Partnership::None | Partnership::CalledAce => None,
        };
        let clauses = rules.house_rules().map(Text::quoted);
        let clauses = clauses.map(|rule| say!(locale, "sheepshead-house-rule", rule));
        [trump, points, partner].into_iter().flatten().chain(clauses).collect()
    }
}

fn is_dealt(view: &View) -> bool {
    !matches!(view.phase, Phase::BeforeDeal | Phase::ThrownIn | Phase::HandOver | Phase::MatchOver)
}

/// The cards that are worth points. Four of a rank that are worth the same are listed once.
fn points(rules: &Rules) -> Text {
    let worth = |card: Card| rules.points(card.into());
    let mut ranks: Vec<_> = DECK.by_rank().collect();
    ranks.reverse();
    let entries = ranks.into_iter().flat_map(|(rank, cards)| match cards.lowest().map(worth) {
        Some(each) if cards.iter().all(|card| worth(card) == each) => {
            vec![(rank.symbol().to_owned(), each)]
        }
        _ => cards.iter().map(|card| (card_words([card]).to_string(), worth(card))).collect(),
    });
    let counting = entries.filter(|(_, points)| *points > 0);
    Text::join(counting.map(|(name, points)| Text::plain(format!("{name} = {points}"))), ", ")
}

/// A played card, which may lie face down.
fn face(card: Option<Card>, locale: Locale) -> Text {
    card.map_or_else(|| say!(locale, "sheepshead-face-down"), |card| card_words([card]))
}

/// Such as `+4`, `0` and `−2`.
fn signed(number: i32) -> String {
    match number.signum() {
        1 => format!("+{number}"),
        0 => "0".to_owned(),
        _ => format!("−{}", -number),
    }
}
