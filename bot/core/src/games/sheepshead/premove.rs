//! Passing, declining and playing ahead of one's turn.
//!
//! Cards are chosen for the next trick in which the viewer has not played. Most turns come in a
//! trick that has not been led when their player last looked, so there is a case for each suit.

use bettler_engine::sheepshead::{Led, Move, Phase, SeatView, Sheepshead, View};
use bettler_engine::{Card, Game, Misread};

use super::table::led_key;
use crate::games::{Case, Outlook, Premove, PremoveOffer, card_words, cards_in};
use crate::port::Text;
use crate::prose::{Locale, say};

/// The cases, beside one for each suit.
const PICK: &str = "pick";
const WINDOW: &str = "window";
const LEAD: &str = "lead";
const ANY: &str = "any";

const SUITS: [Led; 5] = [Led::Trump, Led::Clubs, Led::Hearts, Led::Spades, Led::Diamonds];

/// What is known of the trick in which the viewer plays next.
#[derive(Clone, Copy)]
enum NextCard {
    /// The viewer's hand or the game is not settled yet, or they have no choice left.
    NotToChoose,
    Follows(Led),
    Open {
        may_lead: bool,
        may_follow: bool,
    },
}

fn next_card(view: &View) -> NextCard {
    let me = view.seat();
    let has_played = view.trick.plays.iter().any(|play| Some(play.seat) == me);
    let led_by = |leader| NextCard::Open { may_lead: leader == me, may_follow: leader != me };
    match view.phase {
        _ if view.hand.is_empty() || own(view, |it| it.cards) < Some(2) => NextCard::NotToChoose,
        Phase::Playing if has_played => {
            NextCard::Open { may_lead: view.trick.winner == me, may_follow: true }
        }
        Phase::Playing => view.trick.led.map_or(led_by(view.turn), NextCard::Follows),
        Phase::Burying if view.picker != me => led_by(view.eldest()),
        Phase::Blitz | Phase::Crack | Phase::Recrack | Phase::Corner => led_by(view.eldest()),
        _ => NextCard::NotToChoose,
    }
}

fn own<T>(view: &View, fact: fn(&SeatView) -> T) -> Option<T> {
    view.seats.get(view.seat()?.index()).filter(|it| !it.sits_out).map(fact)
}

fn suit_of(view: &View, card: Card) -> Led {
    let fail = SUITS.into_iter().find(|led| led.fail() == Some(card.suit()));
    fail.filter(|_| !view.is_trump(card)).unwrap_or(Led::Trump)
}

fn held_of(view: &View, led: Led) -> Vec<Card> {
    view.hand.iter().copied().filter(|&card| suit_of(view, card) == led).collect()
}

/// The cards that follow `led`, or else all.
fn following(view: &View, led: Led) -> Vec<Card> {
    Some(held_of(view, led)).filter(|cards| !cards.is_empty()).unwrap_or_else(|| view.hand.clone())
}

fn may_pass(view: &View) -> bool {
    matches!(view.phase, Phase::Misdeal | Phase::Picking)
        && own(view, |it| it.passed) == Some(false)
}

/// Whether a window may still open in this deal, or one has just opened.
fn may_be_asked(view: &View) -> bool {
    let options = view.rules.options;
    let is_early = view.phase == Phase::Picking || view.phase.is_draft();
    let comes = (options.crack || options.blitz) && (is_early || view.phase.is_window());
    comes && own(view, |_| ()).is_some()
}

pub(super) fn outlook(view: &View) -> Outlook {
    let playing = view.phase == Phase::Playing;
    let case =
        |name, cards: Vec<Card>, fits| Case::new(name, cards.into_iter().map(Move::Play), fits);
    let mut cases = Vec::new();
    if may_pass(view) {
        cases.push(Case::new(PICK, [Move::Pass], view.phase == Phase::Picking));
    }
    if may_be_asked(view) {
        let fits = view.phase.is_window();
        cases.push(Case { repeats: true, ..Case::new(WINDOW, [Move::Decline], fits) });
    }
    match next_card(view) {
        NextCard::NotToChoose => {}
        NextCard::Follows(led) => {
            cases.extend([case(led_key(led), following(view, led), true), case(ANY, vec![], true)]);
        }
        NextCard::Open { may_lead, may_follow } => {
            cases.extend(may_lead.then(|| case(LEAD, view.hand.clone(), playing)));
            let suits = SUITS.into_iter().filter(|_| may_follow);
            cases.extend(suits.map(|led| case(led_key(led), held_of(view, led), false)));
            cases.push(case(ANY, view.hand.clone(), playing));
        }
    }
    Outlook { trick: view.plays().filter(|play| Some(play.seat) == view.seat()).count(), cases }
}

/// A card alone is played whatever is led. After `follow`, and where there are several, each waits
/// for its own suit.
pub(super) fn read(view: &View, text: &str) -> Result<Vec<Premove>, Misread> {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let follow = |chosen| match chosen {
        Move::Play(card) => Premove::new(led_key(suit_of(view, card)), chosen),
        _ => Premove::new(ANY, chosen),
    };
    let each = |words: &str| -> Result<Vec<Premove>, Misread> {
        let words = words.split(' ').filter(|word| !["or", "and", "with"].contains(word));
        words.map(|word| Sheepshead::interpret(view, word).map(follow)).collect()
    };
    if first == "follow" {
        return Sheepshead::interpret(view, rest)
            .map(|it| vec![follow(it)])
            .or_else(|_| each(rest));
    }
    let chosen = match Sheepshead::interpret(view, text) {
        Ok(chosen) => chosen,
        Err(misread) => return each(text).or(Err(misread)),
    };
    Ok(vec![match (chosen, next_card(view)) {
        (Move::Pass, _) => Premove::new(PICK, chosen),
        // In a window, the game reads `pass` as a decline.
        (Move::Decline, _) if first == "pass" && may_pass(view) => Premove::new(PICK, Move::Pass),
        (Move::Decline, _) => Premove::new(WINDOW, chosen),
        _ if first == "lead" => Premove::new(LEAD, chosen),
        (_, NextCard::Follows(led)) => Premove::new(led_key(led), chosen),
        _ => Premove::new(ANY, chosen),
    }])
}

pub(super) fn offer(view: &View, locale: Locale) -> PremoveOffer {
    let (mut words, mut cards, mut how) = (Vec::new(), Vec::new(), Vec::new());
    if may_pass(view) {
        words.push((Premove::new(PICK, Move::Pass), say!(locale, "sheepshead-button-pass")));
        how.push(say!(locale, "sheepshead-premove-how-pass"));
    }
    if may_be_asked(view) {
        let label = say!(locale, "sheepshead-premove-button-decline");
        words.push((Premove::new(WINDOW, Move::Decline), label));
        how.push(say!(locale, "sheepshead-premove-how-decline"));
    }
    let plain = |led, card| (Premove::new(led_key(led), Move::Play(card)), card_words([card]));
    let typed = |cards: &[Card]| {
        let words = cards.iter().map(|card| Text::plain(card.to_string().to_lowercase()));
        Text::join(words, " ")
    };
    match next_card(view) {
        NextCard::NotToChoose => {}
        NextCard::Follows(led) => {
            let open = following(view, led);
            how.push(say!(locale, "sheepshead-premove-how-card", card = typed(&open[..1])));
            cards.push(open.into_iter().map(|card| plain(led, card)).collect());
        }
        NextCard::Open { may_lead, may_follow } => {
            if may_follow {
                let lowest = SUITS.iter().filter_map(|&led| held_of(view, led).pop());
                let example = typed(&lowest.take(2).collect::<Vec<_>>());
                how.push(say!(locale, "sheepshead-premove-how-follow", example));
                cards
                    .push(view.hand.iter().map(|&card| plain(suit_of(view, card), card)).collect());
            }
            if may_lead {
                let lead = |&card: &Card| {
                    let label =
                        say!(locale, "sheepshead-premove-button-lead", card = card_words([card]));
                    (Premove::new(LEAD, Move::Play(card)), label)
                };
                how.push(say!(
                    locale,
                    "sheepshead-premove-how-lead",
                    card = typed(&view.hand[..1])
                ));
                cards.push(view.hand.iter().map(lead).collect());
            }
        }
    }
    PremoveOffer { groups: [words].into_iter().chain(cards).collect(), how: Text::lines(how) }
}

pub(super) fn tell(view: &View, premove: &Premove, locale: Locale) -> Text {
    let card = card_words(cards_in(&premove.notation).iter());
    let suit = SUITS.into_iter().find(|&led| led_key(led) == premove.case);
    let case = match premove.case.as_str() {
        PICK => "pick",
        WINDOW => "window",
        LEAD => "lead",
        _ if suit.is_some() && !matches!(next_card(view), NextCard::Follows(_)) => "suit",
        _ => "any",
    };
    let suit = say!(locale, "sheepshead-suit", led = suit.map_or("trump", led_key));
    say!(locale, "sheepshead-premove", case, card, suit)
}
