//! How American Karuta is shown.

mod field;
mod lesson;
mod narrator;
mod result;

use std::time::Duration;

use bettler_engine::Settings;
use bettler_engine::karuta::{Karuta, Move, Phase, Reading, Refusal, Side, View};

use super::presenter::SeatPresentation;
use super::{
    Board, DealResult, Draft, Example, FrameKind, MoveButton, MoveCommand, Offer, Presentation,
    Presenter, Ranking, Scorecard, Shortcut,
};
use crate::port::Text;
use crate::prose::{Locale, SeatNames, say};

const STUDY: Duration = Duration::from_secs(10);

impl Presenter for Karuta {
    const MOVES: &'static [MoveCommand] = &[
        MoveCommand { name: "claim", argument: Some("position") },
        MoveCommand { name: "send", argument: Some("position") },
        MoveCommand { name: "resign", argument: None },
    ];
    const TERMS: &'static [&'static str] =
        &["narrator", "reading", "dead", "fault", "steal", "void"];
    const LESSON: &'static [Example] = lesson::LESSON;
    const RANKING: Ranking = Ranking::Wins;

    fn show(view: &View, _: Option<&Draft>, names: &SeatNames, locale: Locale) -> Presentation {
        let seat = |side: &Side| SeatPresentation {
            seat: side.owner,
            facts: vec![counts(side, locale)],
            on_turn: side.owed > 0,
        };
        // Where the field is only a picture, it is written out before each countdown.
        let pictured = locale.can(|it| it.pictures && !it.buttons);
        let listed = field::listed(view, names, locale);
        let written = (pictured && view.phase.precedes_countdown()).then(|| listed.clone());
        Presentation {
            heading: narrator::heading(view, locale),
            seats: view.sides.iter().map(seat).collect(),
            facts: Text::lines(written.unwrap_or_default()),
            moves: narrator::report(view, names, locale),
            private: Text::default(),
            cards: Text::default(),
            told: Text::default(),
            status: narrator::status(view, names, locale),
            scene: field::scene(view, names, locale).into(),
            on_table: listed,
            instead: field::grid(view, names),
        }
    }

    fn offer(_: &View, _: &Draft, locale: Locale) -> Offer {
        let resign = MoveButton::new(say!(locale, "karuta-resign"), Move::Resign);
        let resign = MoveButton { typed: resign.notation.clone(), ..resign };
        Offer { moves: Vec::new(), fixed: vec![resign], how: Some(say!(locale, "karuta-how-type")) }
    }

    fn scorecard(view: &View) -> Scorecard {
        let points =
            |winner| view.sides.iter().map(|it| Some((it.owner == winner).into())).collect();
        let deals = match view.phase {
            Phase::Over { winner, .. } => vec![points(winner)],
            _ => Vec::new(),
        };
        let dealt = !matches!(view.phase, Phase::BeforeDeal | Phase::Over { .. });
        let seats = view.sides.len();
        Scorecard {
            deals,
            seats,
            dealt,
            planned: 1,
            full: 1,
            by_hand: false,
            counts: true,
            possible: None,
        }
    }

    fn resignation() -> Option<Move> {
        Some(Move::Resign)
    }

    fn result(view: &View, names: &SeatNames, locale: Locale) -> DealResult {
        result::result(view, names, locale)
    }

    fn shortcut(settings: &Settings, locale: Locale) -> Option<Shortcut> {
        let quick = settings.get("quick").is_some_and(|quick| *quick == true);
        Some(Shortcut {
            change: if quick { "quick=off" } else { "quick=on" },
            label: say!(locale, "karuta-button-quick", quick),
            how: if quick { Text::default() } else { say!(locale, "karuta-offer-quick") },
        })
    }

    fn explain(refusal: &Refusal, _: &SeatNames, locale: Locale) -> Text {
        let at = |key, position: &dyn ToString| {
            say!(locale, key, position = Text::code(position.to_string()))
        };
        match refusal {
            Refusal::NoGame => say!(locale, "karuta-refused-no-game"),
            Refusal::NoReading | Refusal::AlreadyClaimed { .. } | Refusal::OutOfClaims => {
                say!(locale, "karuta-refused-no-claim")
            }
            Refusal::NothingToSend => say!(locale, "karuta-refused-nothing-to-send"),
            Refusal::SendNotOpen => say!(locale, "karuta-refused-send-not-open"),
            Refusal::NotYourSide { position } => at("karuta-refused-not-your-side", position),
            Refusal::ClaimOnGap { position } | Refusal::SendFromGap { position } => {
                at("karuta-refused-gap", position)
            }
        }
    }

    fn board(view: &View, names: &SeatNames, locale: Locale) -> Option<Board> {
        Some(Board {
            how: say!(locale, "karuta-how"),
            sides: view.sides.each_ref().map(|side| field::buttons(view, side, names, locale)),
            heading: narrator::heading(view, locale),
            status: narrator::short_status(view, names, locale),
            notes: narrator::notes(view, names, locale).into(),
        })
    }

    fn frame_kind(view: &View) -> FrameKind {
        FrameKind {
            reveal: matches!(view.phase, Phase::Reading { .. }),
            reveal_in: reveal_in(view),
            quiet: matches!(view.phase, Phase::Countdown { .. } | Phase::Pause { .. }),
        }
    }

    fn is_raced(chosen: &Move) -> bool {
        matches!(chosen, Move::Claim(_))
    }

    fn is_ignored(refusal: &Refusal) -> bool {
        refusal.is_ignored()
    }
}

fn countdown(view: &View) -> Duration {
    Duration::from_secs(view.options.countdown_seconds.into())
}

/// How long after this frame was shown the next card is revealed, if nothing else is awaited.
fn reveal_in(view: &View) -> Option<Duration> {
    match view.phase {
        Phase::Study { .. } => Some(STUDY + countdown(view)),
        Phase::Between => Some(countdown(view)),
        _ => None,
    }
}

/// The last reading, until the next begins.
fn last_reading(view: &View) -> Option<&Reading> {
    view.last.as_ref().filter(|_| !matches!(view.phase, Phase::Reading { .. }))
}

fn counts(side: &Side, locale: Locale) -> Text {
    let Side { acquired, stolen, .. } = *side;
    say!(locale, "karuta-counts", left = side.left(), acquired, stolen)
}
