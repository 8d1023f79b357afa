//! Playing and skipping ahead of one's turn, in the trick that is in play or about to be led.

use bettler_engine::climbing::{Event, Move, Phase, View};
use bettler_engine::{Game, Misread};

use super::words::ranks;
use crate::games::{Case, Outlook, Premove, PremoveOffer, cards_in};
use crate::port::Text;
use crate::prose::{Locale, say};

/// The cases. Whoever has chosen both plays if they can, and skips from then on.
const PLAY: &str = "play";
const SKIP: &str = "skip";
/// Beside the skip, in four rows.
const MOST_PLAYS_OFFERED: usize = 19;

/// The view as it would be on the viewer's turn, if they can have one in this trick.
fn on_turn(view: &View) -> Option<View> {
    let own = view.seats.get(view.seat()?.index())?;
    let is_in = view.phase == Phase::Playing && own.place.is_none() && !own.locked;
    is_in.then(|| View { turn: view.seat(), ..view.clone() })
}

fn plays(choices: Vec<Move>) -> impl Iterator<Item = Move> {
    choices.into_iter().filter(|chosen| matches!(chosen, Move::Play(_)))
}

pub(super) fn outlook(view: &View) -> Outlook {
    let Some(ahead) = on_turn(view) else { return Outlook::default() };
    let skip = Case { repeats: true, ..Case::new(SKIP, [Move::Skip], true) };
    let trick = view.history.iter().filter(|it| matches!(it, Event::TrickWon { .. })).count();
    Outlook { trick, cases: vec![Case::new(PLAY, plays(ahead.choices()), true), skip] }
}

pub(super) fn read<G: Game<View = View, Move = Move>>(
    view: &View,
    text: &str,
) -> Result<Vec<Premove>, Misread> {
    let chosen = G::interpret(on_turn(view).as_ref().unwrap_or(view), text)?;
    Ok(vec![Premove::new(if chosen == Move::Skip { SKIP } else { PLAY }, chosen)])
}

pub(super) fn offer(view: &View, locale: Locale) -> PremoveOffer {
    let Some(ahead) = on_turn(view) else { return PremoveOffer::default() };
    let open: Vec<_> = plays(ahead.distinct_choices()).take(MOST_PLAYS_OFFERED).collect();
    let label = |chosen: &Move| Text::plain(ranks(chosen.cards()));
    let example = open.first().map(|it| Text::plain(ranks(it.cards()).to_lowercase()));
    let play = example.map(|example| say!(locale, "climbing-premove-how-play", example));
    let skip = (Premove::new(SKIP, Move::Skip), say!(locale, "climbing-premove-button-skip"));
    let buttons =
        [skip].into_iter().chain(open.iter().map(|it| (Premove::new(PLAY, it), label(it))));
    let how = say!(locale, "climbing-premove-how-skip").with_lines(play);
    PremoveOffer { groups: vec![buttons.collect()], how }
}

pub(super) fn tell(premove: &Premove, locale: Locale) -> Text {
    let cards = Text::plain(ranks(cards_in(&premove.notation)));
    say!(locale, "climbing-premove", skips = premove.case == SKIP, cards)
}
