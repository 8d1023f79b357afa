//! A race in one place: a field of buttons that stay put, or else its frames as messages.

use bettler_engine::{Seat, Viewer};

use super::game_view::on_host_clock;
use super::{Screen, table_part};
use crate::command::Button;
use crate::games::{Board, BoardSide, Draft, FrameKind, MoveButton};
use crate::ids::{PartId, PlayerId, PromptId};
use crate::message::{Address, Part, Picture, Purpose, RepostPolicy, Unpainted};
use crate::port::{Account, Action, Content, Emphasis, Span, Text};
use crate::table::{Chair, Play};

/// As many as one message holds.
const BUTTONS: usize = 25;
/// Draws nothing, but is not trimmed, so that a line with it keeps its height.
const BLANK: char = '\u{2800}';

impl Screen<'_> {
    /// The part whose delivery starts a race for `seat`.
    pub fn narrator_part(&self, seat: Seat) -> PartId {
        let key = match self.table.race_place(seat) {
            Some(attached) => table_part(self.table, attached).key,
            None => self.own_race_key(seat),
        };
        let key =
            match self.table.ongoing().filter(|_| self.locale.can(|it| it.buttons && !it.scenes)) {
                Some(play) => field_key(&key, play, "narrator"),
                None => key,
            };
        PartId { table: self.table.id, key }
    }

    /// The table in the DM of a player who has no other place to race in.
    pub(super) fn race_in_direct(&self, seat: Seat, chair: &Chair, account: &Account) -> Vec<Part> {
        let placeless = chair.player().is_some() && self.table.race_place(seat).is_none();
        if !placeless || self.table.is_open() {
            return Vec::new();
        }
        self.table_at(self.own_race_key(seat), Address::Direct(account.clone()), &[seat])
    }

    fn own_race_key(&self, seat: Seat) -> String {
        format!("table:{}:seat{}", self.table.match_number, seat.0)
    }

    /// `seats` are those that race at `address`.
    pub(super) fn race_parts(
        &self,
        play: &Play,
        key: String,
        address: &Address,
        seats: &[Seat],
    ) -> Vec<Part> {
        let FrameKind { reveal, reveal_in, .. } =
            self.table.running().map(|play| play.game.frame_kind()).unwrap_or_default();
        let prompt = seats.iter().find_map(|&seat| self.table.awaited_frame(seat));
        let part = |key, purpose, repost, body| Part {
            prompt,
            language: self.locale.language(),
            ..Part::new(key, address.clone(), purpose, repost, body)
        };
        let narrator = |key, body| {
            let purpose = if reveal { Purpose::Reveal } else { Purpose::Prompt };
            Part { reveal_in, ..part(key, purpose, RepostPolicy::StayInPlace, body) }
        };
        let board = play.game.board(&self.names, self.locale);
        let Some(board) = board.filter(|_| self.locale.can(|it| it.buttons)) else {
            let frame = |body| narrator(key.clone(), body).appended_on(self.table.repost_count);
            if !self.locale.can(|it| it.pictures) {
                return vec![frame(self.table_in_play(play))];
            }
            // Each new picture would notify, and not every client shows an edited one.
            let opening = self.opening_picture(play, format!("{key}:opening"), address);
            let below = opening.as_ref().map(|part| part.key.clone());
            let frame = Part { quiet: true, below, ..frame(self.written_frame(play).into()) };
            return opening.into_iter().chain([frame]).collect();
        };

        if self.locale.can(|it| it.scenes) {
            // One message is the whole frame. Each button goes with its card in the scene.
            let spots =
                board.sides.iter().flat_map(|side| &side.spots).filter(|(spot, _)| spot.enabled);
            let spots = spots.map(|(spot, emphasis)| self.race_button(spot, *emphasis));
            let body = self.table_in_play(play);
            let content = body.content.with_actions(spots.collect());
            return vec![narrator(key, Unpainted { content, ..body })];
        }

        let buttons = |name: &str, head: &Text, spots: &[(MoveButton, Emphasis)]| {
            let actions = spots.iter().map(|(spot, emphasis)| self.race_button(spot, *emphasis));
            let content = Content::from(head.clone()).with_actions(actions.collect());
            part(
                field_key(&key, play, name),
                Purpose::Prompt,
                RepostPolicy::StayInPlace,
                content.into(),
            )
        };
        let first = |name, side: &BoardSide| {
            buttons(name, &side.head, &side.spots[..side.usual.min(BUTTONS)])
        };
        let opening =
            part(key.clone(), Purpose::Table, RepostPolicy::Single, self.opening(play, &board));
        let mut parts = vec![
            Part { prompt: None, ..opening }.frozen(),
            first("top", &board.sides[0]),
            narrator(field_key(&key, play, "narrator"), self.narrator(play, &board).into()),
            first("bottom", &board.sides[1]),
        ];
        for (index, side) in board.sides.iter().enumerate() {
            for (page, spots) in side.spots[side.usual.min(BUTTONS)..].chunks(BUTTONS).enumerate() {
                parts.push(buttons(&format!("more{index}.{page}"), &side.more, spots));
            }
        }
        for index in 1..parts.len() {
            parts[index].below = Some(parts[index - 1].key.clone());
        }
        parts
    }

    /// The field as it was dealt, above the buttons.
    fn opening(&self, play: &Play, board: &Board) -> Unpainted {
        let Unpainted { content, picture, .. } = self.table_in_play(play);
        let head = Text::lines([self.headline(self.locale.of_game("standing")), board.how.clone()]);
        Unpainted { picture, ..Content { actions: content.actions, ..head.into() }.into() }
    }

    /// The field as it was dealt, above the frames. `None` for a reader who gets no pictures.
    fn opening_picture(&self, play: &Play, key: String, address: &Address) -> Option<Part> {
        let head = self.headline(self.locale.of_game("standing"));
        let picture = Picture { brief: head.clone(), ..self.table_in_play(play).picture? };
        let body = Unpainted { picture: Some(picture), ..head.into() };
        let part = Part::new(key, address.clone(), Purpose::Table, RepostPolicy::Appended, body);
        Some(self.for_platform(part).appended_on(0).with_milestone(&()))
    }

    /// The field and the call come last: a chat is anchored at the bottom, so those stay put.
    fn written_frame(&self, play: &Play) -> Content {
        let game = play.game.show(Viewer::Public, None, &self.names, self.locale);
        let in_columns = |span| match span {
            Span::Plain(row) if row.contains("  ") => Span::Code(row),
            other => other,
        };
        let field = Text(game.instead.0.into_iter().map(in_columns).collect());
        let call = self.pause_note(play).unwrap_or_else(|| on_host_clock(play, game.status));
        let report = game.moves.into_iter().map(|line| line.text);
        let head = game.heading.with_lines(report.chain([self.side_notes()]));
        Text::paragraphs([head, field, call]).into()
    }

    fn narrator(&self, play: &Play, board: &Board) -> Content {
        let status =
            self.pause_note(play).unwrap_or_else(|| on_host_clock(play, board.status.clone()));
        let lines = [board.heading.clone(), status].into_iter().chain(board.notes.iter().cloned());
        let lines = lines.map(|line| if line.is_empty() { Text::plain(BLANK) } else { line });
        Content::from(Text::lines(lines)).with_actions(Vec::from_iter(self.resume_button(play)))
    }

    /// The moves of a timed game that are not on its field.
    pub(super) fn race_moves(&self, player: PlayerId) -> Vec<Action> {
        let play = self.table.ongoing().filter(|play| play.mode.race().is_some());
        let Some((play, seat)) = play.zip(self.table.seat_of(player)) else { return Vec::new() };
        let fixed = play.game.offer(seat, &Draft::default(), self.locale).fixed;
        fixed.iter().map(|offered| self.race_button(offered, Emphasis::Danger)).collect()
    }

    /// How a timed game's moves are typed. They name positions, so advice on cards would mislead.
    pub(super) fn how_to_race(&self, seat: Seat) -> Option<Text> {
        let play = self.table.ongoing().filter(|play| play.mode.race().is_some())?;
        play.game.offer(seat, &Draft::default(), self.locale).how
    }

    /// Its id is the same for both seats and in every frame, so a reveal edits no button.
    fn race_button(&self, offered: &MoveButton, emphasis: Emphasis) -> Action {
        let prompt = PromptId { match_number: self.table.match_number, seat: Seat(0), number: 0 };
        let button = Button::for_move(self.table.id, prompt, &offered.notation);
        let action = button.labelled(Text::plain(&offered.label), emphasis);
        Action { enabled: offered.enabled, cards: offered.cards, ..action }
    }
}

fn field_key(table_key: &str, play: &Play, name: &str) -> String {
    format!("{table_key}:{}:{name}", play.mode.race().map_or(0, |race| race.layout))
}
