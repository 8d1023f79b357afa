//! The table and the hand during a match.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use crate::command::{Button, Verb, span};
use crate::games::{CONFIRMED, Draft, MoveButton, Offer};
use crate::message::Unpainted;
use crate::port::{Action, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{clean, say};
use crate::table::{Chair, Person, Play, Presence};

const REMARKS_STAY_FOR: u32 = 3;
/// Three of them have to fit beside a full table.
const REMARK_GRAPHEMES: usize = 80;

impl Screen<'_> {
    pub(super) fn table_in_play(&self, play: &Play) -> Unpainted {
        let presentation = play.game.show(Viewer::Public, None, &self.names, self.locale);
        let mut body = self.game_view(play, presentation);
        let hand = if self.table.game.mode().has_hands { "button-hand" } else { "button-field" };
        let mut actions = vec![self.button(Verb::Hand, hand, Emphasis::Main)];
        let is_away = |it: &Person| it.presence != Presence::Here && it.presence.may_return();
        if self.table.people().any(is_away) {
            actions.push(self.button(Verb::Back, "button-back", Emphasis::Go));
        }
        if play.game.is_joinable() && !play.stopping {
            actions.push(self.button(Verb::Join, "button-join", Emphasis::Quiet));
        }
        actions.extend(self.common_actions(play));
        body.content = body.content.with_actions(actions);
        body
    }

    pub(super) fn hand(&self, play: &Play, seat: Seat, person: &Person) -> Unpainted {
        let away = match person.presence {
            Presence::Here => return self.own_hand(play, seat, person),
            Presence::Kicked => return say!(self.locale, "hand-kicked").into(),
            Presence::Resigned => return say!(self.locale, "hand-resigned").into(),
            Presence::TimedOut => "timed-out",
            Presence::Left => "left",
            Presence::Aside => "aside",
        };
        let headline = self.headline(say!(self.locale, "standing-away"));
        let head = Text::lines([headline, say!(self.locale, "hand-away", why = away)]);
        let back = self.button(Verb::Back, "button-back", Emphasis::Go);
        Content::from(head).with_actions(vec![back]).into()
    }

    fn own_hand(&self, play: &Play, seat: Seat, person: &Person) -> Unpainted {
        let locale = self.locale;
        let chair = &self.table.chairs[seat.index()];
        let draft = chair.question().map(|question| &question.draft);
        let asked = draft.is_some();
        let mut presentation = play.game.show(Viewer::Seat(seat), draft, &self.names, locale);
        presentation.status = Text::lines([presentation.status, self.window_note(play, chair)]);
        presentation.facts = Text::paragraphs([presentation.facts, self.remarks(seat, person)]);
        let mut body = self.game_view(play, presentation);
        let missing = self.table.places.iter().filter_map(|it| it.missing_permission.as_deref());
        let blocked = missing.map(|name| match name {
            THREAD_MEMBERSHIP => say!(locale, "hand-blocked-thread"),
            name => say!(locale, "hand-blocked", permission = locale.permission(name)),
        });
        let warnings = blocked.chain((person.timeouts > 0).then(|| say!(locale, "hand-timed-out")));
        let polls = self.current.profiles.get(person.id).is_some_and(|it| it.preferences.polls);
        let poll = asked && polls && locale.can(|it| it.polls);
        let typed = (!poll && !locale.can(|it| it.buttons)).then(|| self.legal_moves(seat));
        body.content.foot = Text::lines(warnings.chain([body.content.foot]).chain(typed));

        let Offer { moves, fixed, .. } =
            play.game.offer(seat, draft.unwrap_or(&Draft::default()), locale);
        let prompt = self.table.prompt_id(seat);
        let action = |offered: MoveButton, emphasis| {
            let button = Button::for_move(self.table.id, prompt, &offered.notation);
            let action = button.labelled(Text::plain(offered.label), emphasis);
            Action { enabled: asked && offered.enabled, cards: offered.cards, ..action }
        };
        let tapped = draft.and_then(|draft| draft.unconfirmed.as_ref());
        let tapped = moves.iter().chain(&fixed).find(|it| Some(&it.notation) == tapped);
        let confirm = tapped.map(|tapped| {
            let label = say!(locale, "button-confirm", choice = Text::plain(&tapped.label));
            action(MoveButton::new(label, format!("{CONFIRMED}{}", tapped.notation)), Emphasis::Go)
        });
        let moves =
            moves.into_iter().filter(|_| asked).map(|offered| action(offered, Emphasis::Main));
        let fixed = fixed.into_iter().map(|offered| action(offered, Emphasis::Quiet));
        if poll {
            let answers = confirm.into_iter().chain(moves).chain(fixed).filter(|it| it.enabled);
            return Content { poll, ..body.content }.with_actions(answers.collect()).into();
        }
        // A chat is anchored at the bottom, so the last row is the one that stays put.
        let hint =
            Action { enabled: asked, ..self.button(Verb::Hint, "button-hint", Emphasis::Quiet) };
        let hint = self.table.gives_hints(seat).then_some(hint);
        let last_row = fixed.chain(hint).chain(self.common_actions(play));
        let rows = [moves.collect(), Vec::from_iter(confirm), last_row.collect()];
        Unpainted { content: rows.into_iter().fold(body.content, Content::with_actions), ..body }
    }

    /// What was said at the table lately: once where messages are appended, and else for a few turns.
    fn remarks(&self, seat: Seat, reader: &Person) -> Text {
        let turns = if self.locale.can(|it| it.appends) { 1 } else { REMARKS_STAY_FOR };
        let repost_count = self.table.chairs[seat.index()].repost_count;
        let lines = self.current.remarks.iter().filter_map(|remark| {
            let fresh = remark.match_number == self.table.match_number
                && repost_count <= remark.repost_count.get(seat.index())? + turns;
            let is_shown = fresh && !remark.blocked_by.contains(&reader.id);
            let speaker = self.table.seat_of(remark.speaker).filter(|_| is_shown)?;
            let text = Text::quoted(clean(&remark.text, REMARK_GRAPHEMES));
            Some(say!(self.locale, "said", name = self.names.name(speaker), text))
        });
        Text::lines(lines)
    }

    /// How long an open window lasts, or what was answered to it.
    fn window_note(&self, play: &Play, chair: &Chair) -> Text {
        let (locale, open) = (self.locale, play.game.window().is_some() && !play.solo);
        let Some(prompt) = chair.prompt.as_ref().filter(|_| open) else { return Text::default() };
        match &prompt.answer {
            Some(answer) => say!(locale, "window-answered", answer = Text::plain(answer)),
            None => say!(locale, "window-open", length = span(self.table.window_length(), locale)),
        }
    }

    /// What `seat` could type now.
    pub(super) fn legal_moves(&self, seat: Seat) -> Text {
        let question = self.table.chairs[seat.index()].question();
        let Some((play, question)) = self.table.ongoing().zip(question) else {
            return Text::default();
        };
        play.game.offer(seat, &question.draft, self.locale).typing(self.locale)
    }

    fn common_actions(&self, play: &Play) -> impl Iterator<Item = Action> {
        let can_talk = !play.solo && !self.table.game.mode().needs_quiet;
        let say = can_talk.then(|| self.button(Verb::Say, "button-say", Emphasis::Quiet));
        let more = self.button(Verb::Options, "button-more", Emphasis::Quiet);
        [say, Some(more), self.resume_button(play)].into_iter().flatten()
    }

    pub(super) fn resume_button(&self, play: &Play) -> Option<Action> {
        play.paused_at.map(|_| self.button(Verb::Resume, "button-resume", Emphasis::Go))
    }

    /// Takes the place of a hand that has moved between the DM and the channel.
    pub(super) fn hand_moved(&self, person: &Person) -> Content {
        let text = match person.panel.clone().map(Span::Place) {
            Some(place) => say!(self.locale, "hand-moved-to-panel", place = Text::from(place)),
            None => say!(self.locale, "hand-moved-to-direct"),
        };
        let here = self.button(Verb::Hand, "button-hand-here", Emphasis::Main);
        Content::from(text).with_actions(vec![here])
    }

    pub(super) fn reminder(&self, chair: &Chair, person: &Person, mention: Text) -> Content {
        let clock = span(self.table.options.clock(), self.locale);
        let until = self.table.timeout(chair).unwrap_or_default();
        let when = Text::countdown(until, say!(self.locale, "reminder-soon", clock));
        let text = say!(self.locale, "reminder", name = mention, when);
        let hand = self.button(Verb::Hand, "button-hand", Emphasis::Main);
        Content::from(text).with_actions(Vec::from_iter(person.panel.is_some().then_some(hand)))
    }
}
