//! The text and the picture that the table and the hand share.

use super::Screen;
use crate::games::{MOST_APPENDED_MOVES, Presentation};
use crate::message::{Picture, Unpainted};
use crate::port::{Content, MoveLine, Span, Text};
use crate::prose::say;
use crate::table::Play;

const FEWEST_MOVES: usize = 6;
/// More lines than any deal has, so that line numbers keep rising through a match.
const LINES_PER_DEAL: u32 = 100_000;

impl Screen<'_> {
    pub(super) fn game_view(&self, play: &Play, game: Presentation) -> Unpainted {
        let locale = self.locale;
        let Presentation { heading, mut scene, on_table, .. } = game;
        let pause = self.pause_note(play);
        if pause.is_some() {
            *scene.caption_mut() = say!(locale, "caption-paused").to_string();
        }
        let seats = game.seats.into_iter().map(|shown| {
            let held = self.names.is_held(shown.seat).then(|| say!(locale, "seat-held"));
            let facts = Text::join(shown.facts.into_iter().chain(held), " · ");
            say!(locale, "seat", name = self.names.name(shown.seat), facts, turn = shown.on_turn)
        });
        let lines = seats.chain([game.facts, self.side_notes()]);
        let head = self.headline(heading.clone()).with_lines(lines);
        let status = pause.unwrap_or_else(|| on_host_clock(play, game.status));
        let foot = Text::lines([game.private, status]);
        let (plays, trick) = (on_table.len(), Text::join(on_table, "; "));
        let alt = say!(locale, "alt", heading, plays, trick, foot = foot.clone());
        let moves = self.recent(play, game.moves);
        let content = Content { head, moves, foot, ..Content::default() };
        Unpainted {
            content,
            picture: Picture::of_table(scene, &alt, locale),
            instead: game.instead,
        }
    }

    /// Why play stands still, if it does.
    pub(super) fn pause_note(&self, play: &Play) -> Option<Text> {
        let locale = self.locale;
        let cut_off = self.table.cut_off();
        match self.table.closes() {
            _ if !cut_off.is_empty() => Some(self.waiting_for(&cut_off)),
            _ if play.paused_at.is_none() && self.table.outage.is_some() => {
                Some(say!(locale, "status-outage"))
            }
            Some((until, _)) if self.table.is_deserted() => {
                let when = Text::countdown(until, say!(locale, "deserted-soon"));
                Some(say!(locale, "status-deserted", when))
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
