//! One person's hand during a match.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use super::brief::{Topic, brief};
use super::verdict::deal_verdict;
use crate::command::{Button, MORE, Verb, span};
use crate::games::{CONFIRMED, Draft, MoveButton, Offer, Voice, move_words};
use crate::message::Unpainted;
use crate::port::{Action, Content, Emphasis, Span, THREAD_MEMBERSHIP, Text};
use crate::prose::{clean, say};
use crate::table::{Chair, Hint, Person, Play, Presence};

const REMARKS_STAY_FOR: u32 = 3;
/// Three of them have to fit beside a full table.
const REMARK_GRAPHEMES: usize = 80;
/// A message has five rows of five buttons, so with more, Confirm cannot have a row of its own.
const MOST_MOVES_ABOVE_CONFIRM: usize = 3 * ROW;
pub(super) const ROW: usize = 5;

impl Screen<'_> {
    pub(super) fn hand(&self, play: &Play, seat: Seat, person: &Person) -> Unpainted {
        let away = match person.presence {
            Presence::Here => return self.own_hand(play, seat, person),
            Presence::Kicked => return say!(self.locale, "hand-kicked").into(),
            Presence::Resigned => return say!(self.locale, "hand-resigned").into(),
            Presence::TimedOut => "timed-out",
            _ if self.table.closes_at().is_some() => "kept",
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
        let question = self.table.chairs[seat.index()].question();
        let polls = self.current.profiles.get(person.id).is_some_and(|it| it.preferences.polls);
        let is_asked = question.is_some() && !self.current.plays_unseen(seat, self.platforms);
        let poll = is_asked && polls && locale.can(|it| it.polls);
        let body = self.hand_view(play, seat, person, poll);
        let [mut moves, mut confirm, fixed] = self.move_buttons(play, seat);
        if poll {
            let answers = confirm.into_iter().chain(moves).chain(fixed).filter(|it| it.enabled);
            return Content { poll, ..body.content }.with_actions(answers.collect()).into();
        }
        // A chat is anchored at the bottom, so the last row is the one that stays put.
        let hint = match question.is_some_and(|it| it.hint.is_some()) {
            true => Button::new(Verb::Hint, self.table.id)
                .with(MORE)
                .labelled(say!(locale, "button-hint-more"), Emphasis::Quiet),
            false => self.button(Verb::Hint, "button-hint", Emphasis::Quiet),
        };
        let hint =
            self.table.gives_hints(seat).then(|| Action { enabled: question.is_some(), ..hint });
        let mut last_row: Vec<_> =
            fixed.into_iter().chain(hint).chain(self.common_actions(play)).collect();
        if last_row.len() < ROW {
            last_row.extend(self.premove_button_on_hand(play, seat));
        }
        if moves.len() > MOST_MOVES_ABOVE_CONFIRM {
            moves.append(&mut confirm);
        }
        let rows = [moves, confirm, last_row];
        Unpainted { content: rows.into_iter().fold(body.content, Content::with_actions), ..body }
    }

    /// The hand without its buttons.
    fn hand_view(&self, play: &Play, seat: Seat, person: &Person, poll: bool) -> Unpainted {
        let (locale, chair) = (self.locale, &self.table.chairs[seat.index()]);
        let question = chair.question();
        let mut game =
            play.game.show(Viewer::Seat(seat), question.map(|it| &it.draft), &self.names, locale);
        let notes = match self.due_premove_note(play, seat) {
            Some(due) => vec![due],
            None if self.current.plays_for(seat, self.platforms) => vec![say!(locale, "only-move")],
            None => vec![self.window_note(play, chair)],
        };
        game.status = game.status.with_lines(notes);
        let premoves = self.premove_notes(play, seat);
        let hint = question.and_then(|it| it.hint.as_ref());
        hint.into_iter().for_each(|it| game.point_out(&it.notation));
        let hint = hint.map(|it| self.hint(it)).unwrap_or_default();
        let (remarks, warnings) = (self.remarks(seat, person), self.warnings(person));
        let typed = (!poll && !locale.can(|it| it.buttons)).then(|| self.legal_moves(seat));
        let tip = self.premove_tip(play);
        let (typed, link) = (typed.unwrap_or_default(), self.link_to_table(person));
        let [headline, notes, before, last] = self.news(&game, link.clone());
        let status = self.status(play, &game);
        if poll {
            // Clients show a poll's question on one line, and it has no picture.
            let table = self.on_table(self.headline(game.heading), game.on_table);
            let warnings = warnings.with_lines([premoves]);
            let lines =
                [notes.1, remarks, warnings, last.1, table, game.told, game.cards, hint, status];
            return Content { foot: Text::lines(lines).as_sentences(), ..Content::default() }
                .into();
        }
        if locale.can(|it| it.scenes) {
            let foot = Text::lines([warnings, game.told.clone(), premoves, hint, status]);
            let body = self.game_view(play, game, link);
            let head = locale.of_game("title").with_lines([notes.1, remarks]);
            let content = Content { head, foot, ..body.content };
            return Unpainted { content, ..body };
        }
        let asides = [(Topic::Remarks, remarks.clone()), (Topic::Warnings, warnings.clone())];
        let top = [headline, notes].into_iter().chain(asides);
        if play.game.wants_deal() && locale.can(|it| it.other_places) {
            // The verdict's picture has the last trick, and its text does not.
            let trick =
                locale.style().is_none().then(|| self.on_table(game.heading, game.on_table));
            let end =
                [(Topic::MoveBefore, trick.unwrap_or(before.1)), last, (Topic::Status, status)];
            return self.between_deals(play, seat, person, top.chain(end));
        }
        let own = [
            before,
            last,
            (Topic::Told, game.told.clone()),
            (Topic::Cards, game.cards.clone()),
            (Topic::Status, status),
            (Topic::Premoves, premoves.clone()),
            (Topic::Hint, hint.clone()),
            (Topic::How, typed.clone()),
            (Topic::Tip, tip.clone()),
        ];
        game.facts = Text::paragraphs([game.facts, remarks]);
        let mut body = self.game_view(play, game, link);
        body.content.foot = Text::lines([warnings, body.content.foot, premoves, hint, typed, tip]);
        if let Some(picture) = &mut body.picture {
            picture.brief = brief(top.chain(own));
        }
        body
    }

    /// After a deal, a hand in a DM makes way for the verdict that was sent above it. One in a
    /// channel shows the verdict itself, since that would otherwise go by unseen.
    fn between_deals(
        &self,
        play: &Play,
        seat: Seat,
        person: &Person,
        lines: impl Iterator<Item = (Topic, Text)>,
    ) -> Unpainted {
        let result = || self.table.game.result(&play.game.public_view(), &self.names, self.locale);
        let Some(result) = person.panel.as_ref().and_then(|_| result()) else {
            return brief(lines).into();
        };
        let lines =
            lines.filter(|(topic, _)| *topic <= Topic::Remarks || *topic == Topic::SideNotes);
        let foot = brief(lines).in_one_line(" ");
        let mut body = deal_verdict(result, Some(seat), self.locale);
        if let Some(picture) = &mut body.picture {
            picture.brief = Text::lines([picture.brief.clone(), foot.clone()]);
        }
        body.content.foot = foot;
        body
    }

    /// The choices, the button that confirms a tapped one, and those that keep their position.
    fn move_buttons(&self, play: &Play, seat: Seat) -> [Vec<Action>; 3] {
        let question = self.table.chairs[seat.index()].question();
        let (asked, draft) = (question.is_some(), question.map(|it| &it.draft));
        let Offer { moves, fixed, .. } =
            play.game.offer(seat, draft.unwrap_or(&Draft::default()), self.locale);
        let prompt = self.table.prompt_id(seat);
        let hint = question.and_then(|it| it.hint.as_ref());
        let action = |offered: MoveButton, emphasis| {
            let made = offered.notation.trim_end_matches('|').rsplit([';', '?']).next();
            let is_hinted = hint.is_some_and(|hint| made == Some(&hint.notation));
            let button = Button::for_move(self.table.id, prompt, &offered.notation);
            let emphasis = if is_hinted { Emphasis::Go } else { emphasis };
            let action = button.labelled(Text::plain(offered.label), emphasis);
            Action { enabled: asked && offered.enabled, cards: offered.cards, ..action }
        };
        let tapped = draft.and_then(|draft| draft.unconfirmed.as_ref());
        let tapped = moves.iter().chain(&fixed).find(|it| Some(&it.notation) == tapped);
        let confirm = tapped.map(|tapped| {
            let label = say!(self.locale, "button-confirm", choice = Text::plain(&tapped.label));
            action(MoveButton::new(label, format!("{CONFIRMED}{}", tapped.notation)), Emphasis::Go)
        });
        let moves = moves.into_iter().filter(|_| asked).map(|it| action(it, Emphasis::Main));
        let fixed = fixed.into_iter().map(|offered| action(offered, Emphasis::Quiet));
        [moves.collect(), Vec::from_iter(confirm), fixed.collect()]
    }

    /// The move and why, in one line.
    pub fn hint(&self, hint: &Hint) -> Text {
        let more = (!self.locale.can(|it| it.buttons)).then(|| say!(self.locale, "hint-how"));
        Text::join([self.hinted_move(hint)].into_iter().chain(more), " ")
    }

    /// With the other moves, and what has been worked out.
    pub fn hint_in_full(&self, hint: &Hint) -> Text {
        let details = hint.coaching.as_ref().map(|it| self.voice().details(it));
        Text::paragraphs([self.hinted_move(hint), details.unwrap_or_default()])
    }

    fn hinted_move(&self, hint: &Hint) -> Text {
        let why = hint.coaching.as_ref().map(|it| self.voice().why(&it.subject));
        let (explained, why) = (why.is_some(), why.unwrap_or_default());
        say!(self.locale, "hint", choice = move_words(&hint.notation), explained, why)
    }

    fn voice(&self) -> Voice<'_> {
        Voice { names: &self.names, locale: self.locale }
    }

    fn warnings(&self, person: &Person) -> Text {
        let locale = self.locale;
        let missing = self.table.places.iter().filter_map(|it| it.missing_permission.as_deref());
        let blocked = missing.map(|name| match name {
            THREAD_MEMBERSHIP => say!(locale, "hand-blocked-thread"),
            name => say!(locale, "hand-blocked", permission = locale.permission(name)),
        });
        Text::lines(blocked.chain((person.timeouts > 0).then(|| say!(locale, "hand-timed-out"))))
    }

    /// The place that `person` came from, if the table is there and their hand is not.
    pub(super) fn link_to_table(&self, person: &Person) -> Text {
        let apart = person.panel.is_none() && self.locale.can(|it| it.other_places);
        let mut places = self.table.places.iter().map(|attached| &attached.place);
        let from = places.find(|place| apart && self.table.is_played_from(place, person.id));
        from.map(|place| Span::Place(place.clone()).into()).unwrap_or_default()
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
        if self.locale.can(|it| it.appends)
            && self.table.chairs[seat.index()].due_premove().is_some()
        {
            return say!(self.locale, "premove-how-off");
        }
        play.game.offer(seat, &question.draft, self.locale).typing(self.locale)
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
}
