//! A review's page for one mistake: the table as it was, the better move, and why.

use bettler_core::command::{Button, Verb};
use bettler_core::games::{AnyMatch, Draft, Judgement, Voice, move_words};
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Content, Emphasis, Text};
use bettler_core::prose::{SeatNames, say};

use super::Pages;
use crate::room::history::{match_id, names_at};

impl Pages<'_> {
    /// The match as it stood before the mistake.
    pub(super) fn position(&self, mistake: &Judgement) -> Option<(AnyMatch, SeatNames)> {
        let cut = self.steps.cut(&self.played.ending.record, self.steps.before(mistake.index));
        let game = self.played.game.replay(&cut)?;
        let names = names_at(&self.profiles, self.played, &game, self.locale);
        Some((game, names))
    }

    /// `number` counts from 1.
    pub(super) fn mistake(&self, number: usize) -> Option<Unpainted> {
        let (locale, count) = (self.locale, self.review.worst.len());
        let mistake = self.review.worst.get(number - 1)?;
        let ((game, names), coaching) = (self.position(mistake)?, &mistake.coaching);
        let (voice, better) = (Voice { names: &names, locale }, coaching.better.as_ref()?);
        let mut shown = game.show_decision(mistake.seat, &Draft::default(), &names, locale);
        shown.point_out(&better.appraisal.choice);

        let known = shown.known(&names, locale);
        let trick = Some(Text::join(shown.on_table, "; ")).filter(|it| !it.is_empty());
        let trick = trick.map(|trick| say!(locale, "review-trick", trick));
        let title = say!(locale, "review-mistake", number, count, standing = shown.heading);
        let position = Text::lines([known, trick.unwrap_or_default(), shown.private, shown.status]);
        let (made, loss) = (move_words(&coaching.subject.appraisal.choice), voice.loss(coaching)?);
        let (choice, why) = (move_words(&better.appraisal.choice), voice.why(better));
        let verdict = Text::lines([
            say!(locale, "review-made", made, loss),
            say!(locale, "review-better", choice, why),
        ]);
        let (step, next) = (self.steps.before(mistake.index), (number + 1) % (count + 1));
        let how = (!locale.can(|it| it.buttons))
            .then(|| say!(locale, "review-mistake-how", number = self.number.clone(), step, next));
        let foot = Text::paragraphs([verdict, voice.details(coaching), how.unwrap_or_default()]);

        let at_step = |verb| Button::of_room(verb, format!("{} {step}", match_id(self.played)));
        let mut buttons =
            vec![at_step(Verb::Retry).labelled(say!(locale, "button-retry"), Emphasis::Go)];
        buttons.extend((next > 0).then(|| {
            self.button(next).labelled(say!(locale, "button-next-mistake"), Emphasis::Main)
        }));
        buttons.push(
            at_step(Verb::Replay).labelled(say!(locale, "button-all-hands"), Emphasis::Quiet),
        );
        buttons.push(self.button(0).labelled(say!(locale, "button-overview"), Emphasis::Quiet));
        let content = Content { foot, ..title.into() }.with_actions(buttons);
        Some(Unpainted {
            content,
            picture: Picture::new(shown.scene, &position.as_sentences(), locale),
            instead: position,
        })
    }
}
