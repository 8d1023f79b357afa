//! The table and the hand during a match.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use super::options::span;
use crate::command::{Button, Verb};
use crate::games::{CONFIRMED, Draft, MoveButton, Offer};
use crate::names::clean;
use crate::outbox::Sheet;
use crate::port::{Action, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::say;
use crate::table::{Chair, Person, Play, Presence};

const REMARKS_STAY_FOR: u32 = 3;
/// Three of them have to fit beside a full table.
const REMARK_GRAPHEMES: usize = 80;

impl Screen<'_> {
    pub(super) fn table_in_play(&self, play: &Play) -> Sheet {
        let showing = play.game.show(Viewer::Public, None, &self.company, self.words);
        let mut sheet = self.sheet(play, showing);
        let hand = if play.race.is_some() { "button-field" } else { "button-hand" };
        let mut actions = vec![self.button(Verb::Hand, hand, Emphasis::Main)];
        if self
            .table
            .people()
            .any(|person| person.presence != Presence::Here && person.presence.may_return())
        {
            actions.push(self.button(Verb::Back, "button-back", Emphasis::Go));
        }
        if play.game.sitting().is_some_and(|sitting| sitting.goes_on) && !play.stopping {
            actions.push(self.button(Verb::Join, "button-join", Emphasis::Quiet));
        }
        actions.extend(self.common_actions(play));
        sheet.content = sheet.content.with_actions(actions);
        sheet
    }

    pub(super) fn hand(&self, play: &Play, seat: Seat, person: &Person) -> Sheet {
        let away = match person.presence {
            Presence::Here => return self.own_hand(play, seat, person),
            Presence::Kicked => return say!(self.words, "hand-kicked").into(),
            Presence::Resigned => return say!(self.words, "hand-resigned").into(),
            Presence::TimedOut => "timed-out",
            Presence::Left => "left",
            Presence::Aside => "aside",
        };
        let headline = self.headline(say!(self.words, "standing-away"));
        let head = Text::lines([headline, say!(self.words, "hand-away", why = away)]);
        Content::from(head)
            .with_actions(vec![self.button(Verb::Back, "button-back", Emphasis::Go)])
            .into()
    }

    fn own_hand(&self, play: &Play, seat: Seat, person: &Person) -> Sheet {
        let words = self.words;
        let chair = &self.table.chairs[seat.index()];
        let draft = chair.question().map(|question| &question.draft);
        let asked = draft.is_some();
        let mut showing = play.game.show(Viewer::Seat(seat), draft, &self.company, words);
        showing.status = Text::lines([showing.status, self.window_note(play, chair)]);
        showing.facts = Text::paragraphs([showing.facts, self.remarks(seat, person)]);
        let mut sheet = self.sheet(play, showing);
        let mut warnings: Vec<_> = self
            .table
            .venues
            .iter()
            .filter_map(|venue| {
                Some(match venue.missing_permission.as_deref()? {
                    THREAD_MEMBERSHIP => say!(words, "hand-blocked-thread"),
                    name => say!(words, "hand-blocked", permission = words.permission(name)),
                })
            })
            .collect();
        if person.timeouts > 0 {
            warnings.push(say!(words, "hand-timed-out"));
        }
        let polls = self.stand.cast.get(person.id).is_some_and(|it| it.preferences.polls);
        let poll = asked && polls && words.can(|it| it.polls);
        let typed = if poll || words.can(|it| it.buttons) {
            Text::default()
        } else {
            self.legal_moves(seat)
        };
        sheet.content.foot = Text::lines(warnings.into_iter().chain([sheet.content.foot, typed]));

        let Offer { moves, fixed, .. } =
            play.game.offer(seat, draft.unwrap_or(&Draft::default()), words);
        let action = |offered: MoveButton, emphasis| Action {
            enabled: asked && offered.enabled,
            ..Button::for_move(self.table.id, self.table.prompt_id(seat), &offered.notation)
                .labelled(Text::plain(offered.label), emphasis)
        };
        let tapped = draft.and_then(|draft| draft.unconfirmed.as_ref());
        let confirm =
            moves.iter().chain(&fixed).find(|it| Some(&it.notation) == tapped).map(|tapped| {
                let label =
                    say!(words, "button-confirm", choice = Text::plain(&tapped.label)).to_string();
                let notation = format!("{CONFIRMED}{}", tapped.notation);
                action(
                    MoveButton { label, typed: String::new(), notation, enabled: true },
                    Emphasis::Go,
                )
            });
        let moves =
            moves.into_iter().filter(|_| asked).map(|offered| action(offered, Emphasis::Main));
        let fixed = fixed.into_iter().map(|offered| action(offered, Emphasis::Quiet));
        if poll {
            let answers = confirm
                .into_iter()
                .chain(moves)
                .chain(fixed)
                .filter(|answer| answer.enabled)
                .collect();
            return Content { poll, ..sheet.content }.with_actions(answers).into();
        }
        // A chat is anchored at the bottom, so the last row is the one that stays put.
        let hint = self.table.gives_hints(seat).then(|| Action {
            enabled: asked,
            ..self.button(Verb::Hint, "button-hint", Emphasis::Quiet)
        });
        let fixed = fixed.chain(hint).chain(self.common_actions(play));
        sheet.content = sheet
            .content
            .with_actions(moves.collect())
            .with_actions(confirm.into_iter().collect())
            .with_actions(fixed.collect());
        sheet
    }

    /// What was said at the table lately: once where messages are appended, and else for a few turns.
    fn remarks(&self, seat: Seat, reader: &Person) -> Text {
        let turns = if self.words.can(|it| it.appends) { 1 } else { REMARKS_STAY_FOR };
        let news = self.table.chairs[seat.index()].news;
        let lines = self.stand.remarks.iter().filter_map(|remark| {
            let fresh = remark.match_number == self.table.match_number
                && news <= remark.news.get(seat.index())? + turns;
            let speaker = self
                .table
                .seat_of(remark.speaker)
                .filter(|_| fresh && !remark.deaf.contains(&reader.id))?;
            let text = Text::quoted(clean(&remark.text, REMARK_GRAPHEMES));
            Some(say!(self.words, "said", name = self.company.name(speaker), text = text))
        });
        Text::lines(lines)
    }

    /// How long an open window lasts, or what was answered to it.
    fn window_note(&self, play: &Play, chair: &Chair) -> Text {
        let open = play.game.window().is_some() && !play.solo;
        match chair.prompt.as_ref().filter(|_| open).map(|prompt| &prompt.answer) {
            None => Text::default(),
            Some(Some(answer)) => say!(self.words, "window-answered", answer = Text::plain(answer)),
            Some(None) => {
                say!(
                    self.words,
                    "window-open",
                    length = span(self.table.window_length(), self.words)
                )
            }
        }
    }

    /// What `seat` could type now.
    pub(super) fn legal_moves(&self, seat: Seat) -> Text {
        let question = self.table.chairs[seat.index()].question();
        let Some((play, question)) = self.table.ongoing().zip(question) else {
            return Text::default();
        };
        play.game.offer(seat, &question.draft, self.words).typing(self.words)
    }

    fn common_actions(&self, play: &Play) -> Vec<Action> {
        let resume =
            play.paused_at.map(|_| self.button(Verb::Resume, "button-resume", Emphasis::Go));
        let heard = !play.solo && play.race.is_none();
        let say = heard.then(|| self.button(Verb::Say, "button-say", Emphasis::Quiet));
        say.into_iter()
            .chain([self.button(Verb::Options, "button-more", Emphasis::Quiet)])
            .chain(resume)
            .collect()
    }

    /// What the hand that is not kept current says.
    pub(super) fn hand_moved(&self, person: &Person) -> Content {
        let text = match &person.panel {
            Some(place) => say!(
                self.words,
                "hand-moved-to-panel",
                place = Text::from(Span::Place(place.clone()))
            ),
            None => say!(self.words, "hand-moved-to-direct"),
        };
        Content::from(text).with_actions(vec![self.button(
            Verb::Hand,
            "button-hand-here",
            Emphasis::Main,
        )])
    }

    pub(super) fn reminder(&self, chair: &Chair, person: &Person, mention: Text) -> Content {
        let words =
            say!(self.words, "reminder-soon", clock = span(self.table.options.clock(), self.words))
                .to_string();
        let until = self.table.timeout(chair).unwrap_or_default();
        let when = Text::from(Span::Countdown { until, words });
        let hand =
            person.panel.is_some().then(|| self.button(Verb::Hand, "button-hand", Emphasis::Main));
        Content::from(say!(self.words, "reminder", name = mention, when = when))
            .with_actions(hand.into_iter().collect())
    }
}
