//! How American Karuta is shown.

mod field;
mod lesson;
mod narrator;

use std::time::Duration;

use bettler_engine::karuta::{Karuta, Move, Phase, Refusal, Side, View};

use super::presenter::SeatShowing;
use super::{
    Beat, Board, Draft, Example, MoveButton, MoveCommand, Offer, Presenter, Ranking, Scorecard,
    Showing, seconds,
};
use crate::names::Company;
use crate::port::Text;
use crate::prose::{Texts, Words, say, texts};

const STUDY: Duration = Duration::from_secs(10);

impl Presenter for Karuta {
    const MOVES: &'static [MoveCommand] = &[
        MoveCommand { name: "claim", argument: Some("position") },
        MoveCommand { name: "send", argument: Some("position") },
        MoveCommand { name: "resign", argument: None },
    ];
    const TEXTS: &'static [Texts] = &[texts!("karuta"), texts!("teach-karuta")];
    const TERMS: &'static [&'static str] =
        &["narrator", "reading", "dead", "fault", "steal", "void"];
    const LESSON: &'static [Example] = lesson::LESSON;
    const RANKING: Ranking = Ranking::Wins;

    fn show(view: &View, _: Option<&Draft>, company: &Company, words: Words) -> Showing {
        let seat = |side: &Side| SeatShowing {
            seat: side.owner,
            facts: vec![counts(side, words)],
            on_turn: side.owed > 0,
        };
        // Where the field is only a picture, it is written out before each countdown.
        let pictured = words.can(|it| it.pictures && !it.buttons);
        let listed = field::listed(view, company, words);
        let written = (pictured && view.phase.precedes_countdown()).then(|| listed.clone());
        Showing {
            heading: narrator::heading(view, words),
            seats: view.sides.iter().map(seat).collect(),
            facts: Text::lines(written.unwrap_or_default()),
            moves: narrator::report(view, company, words),
            private: Text::default(),
            status: narrator::status(view, company, words),
            scene: field::scene(view, company, words).into(),
            on_table: listed,
            instead: field::grid(view, company),
        }
    }

    fn offer(_: &View, _: &Draft, words: Words) -> Offer {
        let label = say!(words, "karuta-resign").to_string();
        let notation = Move::Resign.to_string();
        let resign = MoveButton { label, typed: notation.clone(), notation, enabled: true };
        Offer { moves: Vec::new(), fixed: vec![resign], how: Some(say!(words, "karuta-how-type")) }
    }

    fn scorecard(view: &View) -> Scorecard {
        let points =
            |winner| view.sides.iter().map(|it| Some((it.owner == winner).into())).collect();
        let deals = match view.phase {
            Phase::Over { winner, .. } => vec![points(winner)],
            _ => Vec::new(),
        };
        let dealt = !matches!(view.phase, Phase::BeforeDeal | Phase::Over { .. });
        Scorecard {
            deals,
            seats: view.sides.len(),
            dealt,
            planned: 1,
            full: 1,
            by_hand: false,
            counts: true,
        }
    }

    fn resignation() -> Option<Move> {
        Some(Move::Resign)
    }

    fn result(view: &View, company: &Company, words: Words) -> Text {
        let heading = match view.phase {
            Phase::Over { winner, resigned: true } => {
                let loser = company.seats().find(|&seat| seat != winner).unwrap_or(winner);
                say!(words, "karuta-result-resigned", name = company.name(loser))
            }
            _ => say!(words, "karuta-result", readings = view.readings),
        };
        let sides = view.sides.iter().flat_map(|side| {
            let times =
                side.median_reaction_ms().zip(side.best_reaction_ms()).map(|(median, best)| {
                    say!(
                        words,
                        "karuta-result-times",
                        median = seconds(median, words),
                        best = seconds(best, words)
                    )
                });
            let line = say!(
                words,
                "karuta-result-seat",
                name = company.name(side.owner),
                counts = counts(side, words),
                faults = side.faults
            );
            [line].into_iter().chain(times)
        });
        Text::lines([heading].into_iter().chain(sides))
    }

    fn explain(refusal: &Refusal, _: &Company, words: Words) -> Text {
        let at = |key, position: &dyn ToString| {
            say!(words, key, position = Text::code(position.to_string()))
        };
        match refusal {
            Refusal::NoGame => say!(words, "karuta-refused-no-game"),
            Refusal::NoReading | Refusal::AlreadyClaimed { .. } | Refusal::OutOfClaims => {
                say!(words, "karuta-refused-no-claim")
            }
            Refusal::NothingToSend => say!(words, "karuta-refused-nothing-to-send"),
            Refusal::SendNotOpen => say!(words, "karuta-refused-send-not-open"),
            Refusal::NotYourSide { position } => at("karuta-refused-not-your-side", position),
            Refusal::ClaimOnGap { position } | Refusal::SendFromGap { position } => {
                at("karuta-refused-gap", position)
            }
        }
    }

    fn board(view: &View, company: &Company, words: Words) -> Option<Board> {
        Some(Board {
            how: say!(words, "karuta-how"),
            sides: view.sides.each_ref().map(|side| field::buttons(view, side, company, words)),
            heading: narrator::heading(view, words),
            status: narrator::short_status(view, company, words),
            notes: narrator::notes(view, company, words).into(),
        })
    }

    fn beat(view: &View) -> Beat {
        Beat {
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

fn counts(side: &Side, words: Words) -> Text {
    say!(words, "karuta-counts", left = side.left(), acquired = side.acquired, stolen = side.stolen)
}
