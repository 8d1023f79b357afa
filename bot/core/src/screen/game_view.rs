//! The text and the picture that the table and the hand share.

use super::Screen;
use super::brief::Topic;
use crate::games::{MOST_APPENDED_MOVES, Presentation};
use crate::message::{Picture, Unpainted};
use crate::port::{Content, MoveLine, Span, Text};
use crate::prose::say;
use crate::table::Play;

const FEWEST_MOVES: usize = 6;
/// As many as a table that is edited lists at most.
const MOVES_IN_ALT: usize = 10;
/// More lines than any deal has, so that line numbers keep rising through a match.
const LINES_PER_DEAL: u32 = 100_000;

impl Screen<'_> {
    /// With the whole text. `link` goes after the headline.
    pub(super) fn game_view(&self, play: &Play, game: Presentation, link: Text) -> Unpainted {
        let locale = self.locale;
        let status = self.status(play, &game);
        let known = Text::lines([game.known(&self.names, locale), self.side_notes()]);
        let Presentation { heading, mut scene, on_table, .. } = game;
        if self.pause_note(play).is_some() {
            *scene.caption_mut() = say!(locale, "caption-paused").to_string();
        }
        let foot = Text::lines([game.private, status]);
        let moves = self.recent(play, game.moves);
        let mut alt = vec![self.on_table(heading.clone(), on_table), foot.clone()];
        // The text beside a race's picture is never cut short.
        if self.table.game.mode().has_hands {
            alt.push(known.clone());
            alt.extend(moves.iter().rev().take(MOVES_IN_ALT).rev().map(|line| line.text.clone()));
        }
        let head = Text::join([self.headline(heading), link], " · ").with_lines([known]);
        let content = Content { head, moves, foot, ..Content::default() };
        let picture = Picture::of_table(scene, &Text::lines(alt).as_sentences(), locale);
        Unpainted { content, picture, instead: game.instead }
    }

    /// Where the match stands and what lies on the table, for a reader who cannot see it.
    pub(super) fn on_table(&self, heading: Text, plays: Vec<Text>) -> Text {
        let (plays, trick) = (plays.len(), Text::join(plays, "; "));
        say!(self.locale, "alt", heading, plays, trick)
    }

    /// Who has to do what, or why nobody can.
    pub(super) fn status(&self, play: &Play, game: &Presentation) -> Text {
        self.pause_note(play).unwrap_or_else(|| on_host_clock(play, game.status.clone()))
    }

    /// The first lines of a brief text: where the match stands, and what has just happened.
    pub(super) fn news(&self, game: &Presentation, link: Text) -> [(Topic, Text); 4] {
        let mut latest = game.moves.iter().rev().map(|line| line.text.clone());
        let (last, before) = (latest.next(), latest.next());
        [
            (Topic::Headline, Text::join([self.headline(game.heading.clone()), link], " · ")),
            (Topic::SideNotes, self.side_notes()),
            (Topic::MoveBefore, before.unwrap_or_default()),
            (Topic::LastMove, last.unwrap_or_default()),
        ]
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
            _ if play.paused_at.is_none() && self.table.is_resting() => {
                Some(say!(locale, "status-resting"))
            }
            _ => {
                let why = match play.paused_by {
                    _ if play.mode.is_stalled() => "stalled",
                    _ if self.table.is_awaited() => "organiser",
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
