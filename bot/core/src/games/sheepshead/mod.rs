//! How Sheepshead is shown.

mod house;
mod lesson;
mod offer;
mod picture;
mod premove;
mod refusal;
mod result;
mod story;
mod table;

use bettler_engine::sheepshead::{Move, Phase, Refusal, Role, Row, Rules, Sheepshead, View};
use bettler_engine::{Card, Misread, Seat, Settings};

use super::presenter::{numbered, played_by};
use super::{
    DealResult, Draft, Example, HouseRule, MoveCommand, Offer, Outlook, Premove, PremoveOffer,
    Presentation, Presenter, Ranking, Scorecard, card_words,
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
    const DEALS: Option<&'static str> = Some("hands");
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
        "mauer",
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

    fn clear_table(view: &mut View) {
        view.last_trick.take_if(|_| view.trick.plays.is_empty());
    }

    fn role(view: &View) -> Option<(u8, &'static str)> {
        match view.role {
            Some(Role::Picker) => Some((0, "picker")),
            Some(Role::Partner) => Some((1, "partner")),
            Some(Role::Defender) => Some((2, "defender")),
            None => view.all_passed().map(|_| (3, "nobody")),
        }
    }

    fn picks(chosen: &Move) -> Option<bool> {
        matches!(chosen, Move::Pick | Move::Pass).then_some(*chosen == Move::Pick)
    }

    fn dealing(settings: &Settings, locale: Locale) -> Text {
        let Ok(rules) = Rules::read(settings) else { return Text::default() };
        say!(locale, "sheepshead-dealing", cards = rules.hand_size(), blind = rules.blind_size())
    }

    fn with_dealer_out(settings: &Settings) -> Option<Settings> {
        let mut larger = settings.clone();
        larger
            .extend([("seats".to_owned(), 6.into()), ("dealer-sits-out".to_owned(), true.into())]);
        let players = |settings| Rules::read(settings).ok().map(|rules| rules.options.players());
        let seats = Rules::read(settings).ok()?.options.seats;
        (players(&larger) == Some(seats)).then_some(larger)
    }

    fn may_throw_in(settings: &Settings) -> bool {
        let options = Rules::read(settings).map(|rules| rules.options);
        options
            .is_ok_and(|it| it.misdeal || it.no_pick == bettler_engine::sheepshead::NoPick::Doubler)
    }

    fn is_joinable(view: &View) -> bool {
        let begun = view.scorecard.len() + usize::from(is_dealt(view));
        begun < view.rules.options.hands
    }

    fn house_rules(settings: &Settings, locale: Locale) -> Vec<HouseRule> {
        Rules::read(settings).map_or_else(|_| Vec::new(), |rules| house::parts(&rules, locale))
    }

    fn how_to_play(settings: &Settings, locale: Locale) -> Text {
        Rules::read(settings).map(|rules| house::how_to_play(&rules, locale)).unwrap_or_default()
    }

    fn define(term: &str, settings: &Settings, locale: Locale) -> Text {
        let key = format!("{}-term-{term}", locale.game().name());
        Rules::read(settings).map(|rules| house::tell(&key, &rules, locale)).unwrap_or_default()
    }
}

fn is_dealt(view: &View) -> bool {
    !matches!(view.phase, Phase::BeforeDeal | Phase::ThrownIn | Phase::HandOver | Phase::MatchOver)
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
