//! The text and the picture that the table and the hand share.

use super::Screen;
use crate::games::{MOST_APPENDED_MOVES, Presentation};
use crate::message::{Picture, Unpainted};
use crate::port::{Content, MoveLine, Span, Text};
use crate::prose::say;
use crate::table::Play;

const FEWEST_MOVES: usize = 6;
/// More than any deal numbers its lines to.
const LINES_PER_DEAL: u32 = 100_000;

impl Screen<'_> {
    pub(super) fn game_view(&self, play: &Play, presentation: Presentation) -> Unpainted {
        let locale = self.locale;
        let Presentation {
            heading,
            seats,
            facts,
            moves,
            private,
            status,
            mut scene,
            on_table,
            instead,
        } = presentation;
        let pause = self.pause_note(play);
        if pause.is_some() {
            *scene.caption_mut() = say!(locale, "caption-paused").to_string();
        }
        let seats = seats.into_iter().map(|shown| {
            let held = self.names.is_held(shown.seat).then(|| say!(locale, "seat-held"));
            let facts = Text::join(shown.facts.into_iter().chain(held), " · ");
            say!(locale, "seat", name = self.names.name(shown.seat), facts, turn = shown.on_turn)
        });
        let head = Text::lines(
            [self.headline(heading.clone())]
                .into_iter()
                .chain(seats)
                .chain([facts, self.side_notes()]),
        );
        let foot = Text::lines([private, pause.unwrap_or_else(|| on_host_clock(play, status))]);
        let alt = say!(
            locale,
            "alt",
            heading,
            plays = on_table.len(),
            trick = Text::join(on_table, "; "),
            foot = foot.clone()
        );
        let picture = Picture::new(scene, &alt, locale);
        let content = Content { head, moves: self.recent(play, moves), foot, ..Content::default() };
        Unpainted { content, picture, instead }
    }

    /// Why nothing happens, if that is so.
    pub(super) fn pause_note(&self, play: &Play) -> Option<Text> {
        let locale = self.locale;
        let cut_off = self.table.cut_off();
        match self.table.closes() {
            _ if !cut_off.is_empty() => Some(self.waiting_for(&cut_off)),
            _ if play.paused_at.is_none() && self.table.outage.is_some() => {
                Some(say!(locale, "status-outage"))
            }
            Some((until, _)) if self.table.is_deserted() => {
                let when =
                    Span::Countdown { until, words: say!(locale, "deserted-soon").to_string() };
                Some(say!(locale, "status-deserted", when = Text::from(when)))
            }
            _ => {
                let why = match play.paused_by {
                    _ if play.mode.is_stalled() => "stalled",
                    Some(player) if self.table.person(player).is_some() => "player",
                    Some(_) => "moderator",
                    None => "agreed",
                };
                let name = play.paused_by.map(|player| self.name(player)).unwrap_or_default();
                play.paused_at.map(|_| say!(locale, "status-paused", why, name))
            }
        }
    }

    /// The last of a deal's moves: a trick's worth, with what came of it.
    pub(super) fn recent(&self, play: &Play, mut moves: Vec<MoveLine>) -> Vec<MoveLine> {
        let most = match self.locale.can(|it| it.appends) {
            true => MOST_APPENDED_MOVES,
            false => FEWEST_MOVES.max(self.table.chairs.len() + 2),
        };
        let mut recent = moves.split_off(moves.len().saturating_sub(most));
        recent.iter_mut().for_each(|line| line.number += play.deals as u32 * LINES_PER_DEAL);
        recent
    }
}

/// Moves the countdowns in `text` from the game's clock to the host's.
pub(super) fn on_host_clock(play: &Play, mut text: Text) -> Text {
    for span in &mut text.0 {
        if let Span::Countdown { until, .. } = span {
            *until = play.mode.host_time(*until);
        }
    }
    text
}
