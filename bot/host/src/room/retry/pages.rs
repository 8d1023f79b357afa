//! What another try shows: the position, and then the result.

use bettler_core::command::{Button, Verb};
use bettler_core::games::{Draft, MoveButton, MoveRefusal};
use bettler_core::message::{Picture, Unpainted};
use bettler_core::player::Retry;
use bettler_core::port::{Action, Answer, Content, Emphasis, Request, Text};
use bettler_core::prose::say;
use bettler_core::screen;

use super::attempt::Attempt;
use crate::refusal::{Refusal, Result};
use crate::room::history::match_id;

const MOVES_SHOWN: usize = 8;

impl Attempt<'_> {
    pub(super) fn refuse(&self, refusal: &MoveRefusal) -> Answer {
        let why = match refusal {
            MoveRefusal::Rule(rule) => rule.explain(&self.names, self.locale),
            other => screen::move_refusal(other, None, self.locale),
        };
        let how = self.game.offer(self.seat, &Draft::default(), self.locale).typing(self.locale);
        Answer::Private(Text::lines([why, how]).into())
    }

    /// Stores how far it is, too.
    pub(super) async fn show(&self, draft: &Draft, note: Text) -> Result<Answer> {
        let (cx, goes_on) = (self.cx, !self.game.choices(self.seat).is_empty());
        let mut profile = cx.profile.clone();
        let retry = Retry { shown_at: goes_on.then(|| cx.now()), ..self.retry.clone() };
        (profile.preferences.retry, profile.preferences.lesson) = (Some(retry), None);
        cx.store.save_own_preferences(&profile).await?;
        let body = if goes_on {
            self.position(draft, note)
        } else {
            self.result(note).ok_or(Refusal::NoReplay)?
        };
        let content = cx.services.outbox.draw(&body).await;
        let is_pressed = matches!(cx.incoming.request, Request::Press(_)) && cx.is_private();
        Ok(if is_pressed { Answer::Menu(content) } else { Answer::Private(content) })
    }

    fn button(&self, rest: &str) -> Button {
        Button::of_room(
            Verb::Retry,
            format!("{} {}{rest}", match_id(&self.played), self.retry.step),
        )
    }

    fn position(&self, draft: &Draft, note: Text) -> Unpainted {
        let locale = self.locale;
        let mut shown = self.game.show_decision(self.seat, draft, &self.names, locale);
        let offer = self.game.offer(self.seat, draft, locale);
        let action = |emphasis| {
            move |MoveButton { label, notation, enabled, cards, .. }| {
                let button = self.button(&format!(" {} {notation}", self.retry.moves.len()));
                Action { enabled, cards, ..button.labelled(Text::plain(label), emphasis) }
            }
        };
        let typing = (!locale.can(|it| it.buttons))
            .then(|| self.game.offer(self.seat, draft, locale).typing(locale));
        let known = shown.known(&self.names, locale);
        let head = Text::paragraphs([note, say!(locale, "retry", standing = shown.heading)]);
        let moves = shown.moves.split_off(shown.moves.len().saturating_sub(MOVES_SHOWN));
        let foot = Text::lines([shown.private, shown.status, typing.unwrap_or_default()]);
        let alt = Text::lines([Text::join(shown.on_table, "; "), foot.clone(), known.clone()])
            .as_sentences();
        let content = Content { head, moves, foot, ..Content::default() }
            .with_actions(offer.moves.into_iter().map(action(Emphasis::Main)).collect())
            .with_actions(offer.fixed.into_iter().map(action(Emphasis::Quiet)).collect());
        Unpainted { content, picture: Picture::new(shown.scene, &alt, locale), instead: known }
    }

    fn result(&self, note: Text) -> Option<Unpainted> {
        let (locale, played) = (self.locale, &self.played);
        let result = played.game.result(&self.game.public_view(), &self.names, locale)?;
        let deals = played.game.deal_outcomes(&played.ending.record);
        let real = deals.iter().rfind(|deal| deal.first_move <= self.index)?;
        let again = self.game.scorecard().deals;
        let now = again.get(real.row).and_then(|points| *points.get(self.seat.index())?);
        let compared = now.zip(real.points(self.seat)).map(|(now, then)| {
            let [now, then] = [now, then].map(|it| Text::plain(it.to_string().replace('-', "−")));
            say!(locale, "retry-result", now, then)
        });
        let how = (!locale.can(|it| it.buttons)).then(|| say!(locale, "retry-over"));
        let text =
            Text::paragraphs([note, result.text, Text::lines(compared.into_iter().chain(how))]);
        let review = Button::of_room(Verb::Review, format!("{} 0", match_id(played)));
        let buttons = vec![
            self.button("").labelled(say!(locale, "button-retry"), Emphasis::Go),
            review.labelled(say!(locale, "button-review"), Emphasis::Quiet),
        ];
        Some(Content::from(text).with_actions(buttons).into())
    }
}
