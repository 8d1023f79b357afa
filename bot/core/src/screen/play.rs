//! The table during a match.

use bettler_engine::Viewer;

use super::Screen;
use super::brief::{Topic, brief};
use crate::command::Verb;
use crate::message::Unpainted;
use crate::port::{Action, Content, Emphasis, Span, Text};
use crate::prose::say;
use crate::table::{Person, Play, Presence};

impl Screen<'_> {
    pub(super) fn table_in_play(&self, play: &Play) -> Unpainted {
        let presentation = play.game.show(Viewer::Public, None, &self.names, self.locale);
        let links = self.links_to_hands();
        let asks = [(Topic::Status, self.status(play, &presentation)), (Topic::How, links.clone())];
        let brief = brief(self.news(&presentation, Text::default()).into_iter().chain(asks));
        let mut body = self.game_view(play, presentation, Text::default());
        body.content.foot = body.content.foot.with_lines([links]);
        if self.locale.can(|it| it.scenes) {
            body.content.head = self.locale.of_game("title").with_lines([self.side_notes()]);
        } else if let Some(picture) =
            body.picture.as_mut().filter(|_| self.table.game.mode().has_hands)
        {
            picture.brief = brief;
        }
        body.content = body.content.with_actions(self.table_actions(play));
        body
    }

    /// The table without its cards or points, which others are still to play for.
    pub(super) fn concealed(&self, play: &Play) -> Content {
        let (locale, card) = (self.locale, play.game.scorecard());
        let players = Text::join(self.names.seats().map(|seat| self.names.name(seat)), ", ");
        if self.table.ongoing().is_none() {
            let headline = self.headline(say!(locale, "standing-finished"));
            return Text::lines([headline, players, say!(locale, "concealed-over")]).into();
        }
        let number = (card.deals.len() + usize::from(card.dealt)).max(1);
        let headline = self.headline(say!(locale, "concealed-standing", number, of = card.planned));
        let pause = self.pause_note(play).unwrap_or_default();
        let lines = [players, say!(locale, "concealed"), self.side_notes(), pause];
        Content::from(headline.with_lines(lines).with_lines([self.links_to_hands()]))
            .with_actions(self.table_actions(play))
    }

    fn table_actions(&self, play: &Play) -> Vec<Action> {
        let hand = if self.table.game.mode().has_hands { "button-hand" } else { "button-field" };
        let mut actions = vec![self.button(Verb::Hand, hand, Emphasis::Main)];
        let is_away = |it: &Person| it.presence != Presence::Here && it.presence.may_return();
        if self.table.people().any(is_away) {
            actions.push(self.button(Verb::Back, "button-back", Emphasis::Go));
        }
        if play.game.is_joinable() && !play.stopping && !self.table.is_arranged() {
            actions.push(self.button(Verb::Join, "button-join", Emphasis::Quiet));
        }
        actions.extend(self.common_actions(play));
        actions
    }

    /// Where each person on this platform has their hand, with a link if that is their DM.
    pub(super) fn links_to_hands(&self) -> Text {
        let (table, locale) = (self.table, self.locale);
        let here = locale.platform().filter(|it| it.other_places && table.game.mode().has_hands);
        let links = table.seats().filter_map(|(seat, chair)| {
            let person = chair.player().filter(|it| it.panel.is_some() || !it.direct_closed)?;
            let account = self.current.profiles.get(person.id)?.account.clone();
            here.filter(|it| it.platform == account.platform)?;
            if person.panel.is_some() {
                return Some(say!(locale, "hand-at-panel", name = self.names.name(seat)));
            }
            let link = Span::Direct { account, words: say!(locale, "hand-link").to_string() };
            Some(say!(locale, "hand-at", name = self.names.name(seat), link = Text::from(link)))
        });
        let links = Text::join(links, " · ");
        if links.is_empty() { links } else { say!(locale, "hands-at", links) }
    }

    pub(super) fn common_actions(&self, play: &Play) -> impl Iterator<Item = Action> {
        let can_talk = !play.solo && !self.table.game.mode().needs_quiet;
        let say = can_talk.then(|| self.button(Verb::Say, "button-say", Emphasis::Quiet));
        let more = self.button(Verb::Options, "button-more", Emphasis::Quiet);
        [say, Some(more), self.resume_button(play)].into_iter().flatten()
    }

    pub(super) fn resume_button(&self, play: &Play) -> Option<Action> {
        play.paused_at
            .filter(|_| !self.table.is_awaited())
            .map(|_| self.button(Verb::Resume, "button-resume", Emphasis::Go))
    }
}
