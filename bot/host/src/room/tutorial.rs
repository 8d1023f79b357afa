//! `tutorial`: a game's lesson, a question at a time. All its state is in its buttons, and for
//! typed answers in the player's preferences.

use bettler_core::command::{Button, CommandRefusal, Verb};
use bettler_core::games::{Draft, Intent, MoveButton, MoveRefusal, Question, WAIT};
use bettler_core::ids::{GameKind, Occupant};
use bettler_core::message::{Picture, Unpainted};
use bettler_core::player::Profiles;
use bettler_core::port::{Action, Answer, Content, Emphasis, Request, Text};
use bettler_core::prose::{Locale, SeatNames, say};
use bettler_core::screen;
use bettler_engine::{Seat, Viewer};

use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::Context;

const LEARNER: Seat = Seat(0);
const MOVES_SHOWN: usize = 4;

struct Lesson<'a> {
    cx: &'a Context<'a>,
    locale: Locale<'a>,
    questions: Vec<Question>,
    names: SeatNames,
}

pub(crate) async fn tutorial(cx: &Context<'_>, answer: &str) -> Result<Answer> {
    // A button's word is the game, the question's number, and the answer.
    let mut parts = answer.splitn(3, ' ');
    let game = parts.next().and_then(GameKind::named).unwrap_or(cx.locale.game());
    let lesson = Lesson::new(cx, game)?;
    let number = parts.next().and_then(|number| number.parse().ok());
    if let Some((number, intent)) = number.zip(parts.next().and_then(Intent::read)) {
        return lesson.answer(number, intent).await;
    }
    if !cx.locale.can(|it| it.buttons) && is_at_table(cx).await? {
        return Err(Refusal::LessonAtTable);
    }
    lesson.ask(0, &Draft::default(), lesson.locale.of_game("lesson-start")).await
}

/// Whether what the actor types is for a table, and not for a lesson. Where a lesson can only be
/// typed, it goes before slow tables, which would otherwise rule it out for weeks.
pub(crate) async fn is_at_table(cx: &Context<'_>) -> Result<bool> {
    let can_wait = |it: &TableHandle| {
        cx.locale.can(|it| it.other_places && !it.buttons) && it.current().table.is_slow()
    };
    Ok(!cx.seated_tables().await?.iter().all(can_wait))
}

/// The actor has turned to their tables, so typed moves are for those again.
pub(crate) async fn end_lesson(cx: &Context<'_>) -> Result<()> {
    let mut profile = cx.profile.clone();
    let retry = profile.preferences.retry.as_mut().and_then(|it| it.shown_at.take());
    if profile.preferences.lesson.take().is_some() || retry.is_some() {
        cx.store.save_own_preferences(&profile).await?;
    }
    Ok(())
}

/// A typed move that is for no table. `None` unless the actor is in a lesson.
pub(crate) async fn typed_in_lesson(cx: &Context<'_>, typed: &str) -> Option<Result<Answer>> {
    // A terminal has no other place to hold the lesson in.
    let is_held_here = cx.is_private() || !cx.locale.can(|it| it.other_places);
    let (game, number) = cx.profile.preferences.lesson.filter(|_| is_held_here)?;
    let lesson = Lesson::new(cx, game).ok()?;
    let question = lesson.questions.get(number)?;
    let intent = match typed.trim_end_matches('.').eq_ignore_ascii_case(WAIT) {
        true => Ok(Intent::Moves(vec![WAIT.to_owned()])),
        false => question.game.interpret(LEARNER, &Draft::default(), typed),
    };
    Some(match intent {
        Ok(intent) => lesson.answer(number, intent).await,
        Err(misread) => {
            let why = screen::move_refusal(&MoveRefusal::Misread(misread), None, lesson.locale);
            Ok(Answer::Private(Text::lines([why, lesson.how_to_type(question)]).into()))
        }
    })
}

impl<'a> Lesson<'a> {
    fn new(cx: &'a Context<'a>, game: GameKind) -> Result<Lesson<'a>> {
        let (locale, questions) = (cx.locale.about(game), game.lesson().ok_or(Refusal::Fault)?);
        let seats = questions.first().ok_or(Refusal::Fault)?.game.seats() as u8;
        let mut lineup = vec![Occupant::Person(cx.profile.id)];
        lineup.extend((1..seats).map(Occupant::Computer));
        let names = Profiles::of(&cx.profile).names(&lineup, locale);
        Ok(Lesson { cx, locale, questions, names })
    }

    fn about(&self, question: &Question, part: &str) -> Text {
        self.locale.of_game(&format!("lesson-{}{part}", question.name))
    }

    async fn answer(&self, number: usize, intent: Intent) -> Result<Answer> {
        let question = self.questions.get(number).ok_or(CommandRefusal::UnknownButton)?;
        // Here each step of a decision is a question of its own.
        let given = match &intent {
            Intent::Moves(moves) => moves.last(),
            Intent::Draft(draft) => match draft.last_step() {
                None => return self.ask(number, draft, Text::default()).await,
                step => step,
            },
        };
        let given = given.ok_or(CommandRefusal::UnknownButton)?;
        let made = match given.as_str() {
            WAIT => Ok(given.clone()),
            _ => question.game.clone().act(LEARNER, given, None, question.now).map(|it| it.1),
        };
        let again = |why: Text| (number, say!(self.locale, "lesson-again", why));
        let (next, note) = match made {
            Ok(made) if question.takes(&made) => (
                number + 1,
                say!(self.locale, "lesson-right", why = self.about(question, "-right")),
            ),
            Err(MoveRefusal::Rule(rule)) => again(rule.explain(&self.names, self.locale)),
            _ => again(self.about(question, "-again")),
        };
        self.ask(next, &Draft::default(), note).await
    }

    /// Shows a question under `note`, or the end if there is none with that number.
    async fn ask(&self, number: usize, draft: &Draft, note: Text) -> Result<Answer> {
        let (cx, locale, game) = (self.cx, self.locale, self.locale.game());
        let mut profile = cx.profile.clone();
        profile.preferences.lesson = (number < self.questions.len()).then_some((game, number));
        profile.preferences.retry = None;
        cx.store.save_own_preferences(&profile).await?;
        let body = match self.questions.get(number) {
            Some(question) => self.body(number, question, draft, note),
            None => {
                let end = [note, locale.of_game("lesson-end"), say!(locale, "lesson-play")];
                let label = say!(locale, "button-create", game = locale.of_game("title"));
                let create = Button::of_game(Verb::Create, game).labelled(label, Emphasis::Go);
                Content::from(Text::paragraphs(end)).with_actions(vec![create]).into()
            }
        };
        let content = cx.services.outbox.draw(&body).await;
        let goes_on = matches!(cx.incoming.request, Request::Press(_)) && cx.is_private();
        Ok(if goes_on { Answer::Menu(content) } else { Answer::Private(content) })
    }

    fn body(&self, number: usize, question: &Question, draft: &Draft, note: Text) -> Unpainted {
        let locale = self.locale;
        let mut shown = question.game.show(Viewer::Seat(LEARNER), Some(draft), &self.names, locale);
        let (game, count) = (locale.of_game("title"), self.questions.len());
        let title = say!(locale, "lesson", game, number = number + 1, count);
        let typing = (!locale.can(|it| it.buttons)).then(|| self.how_to_type(question));
        let asked = Text::lines([self.about(question, ""), typing.unwrap_or_default()]);
        let foot = Text::paragraphs([shown.private, asked]);
        let moves = shown.moves.split_off(shown.moves.len().saturating_sub(MOVES_SHOWN));
        let alt = Text::join(shown.on_table.into_iter().chain([foot.clone()]), "; ");
        let action = |(MoveButton { label, notation, enabled, .. }, emphasis)| {
            let word = format!("{} {number} {notation}", locale.game().name());
            let button = Button::of_room(Verb::Tutorial, word);
            Action { enabled, ..button.labelled(Text::plain(label), emphasis) }
        };
        let mut content = Content { moves, foot, ..Text::paragraphs([note, title]).into() };
        for row in self.answers(question, draft) {
            content = content.with_actions(row.into_iter().map(action).collect());
        }
        let picture = Picture::new(shown.scene, &alt, locale);
        Unpainted { content, picture, instead: shown.instead }
    }

    /// The game's own buttons, in groups that each start a row.
    fn answers(&self, question: &Question, draft: &Draft) -> Vec<Vec<(MoveButton, Emphasis)>> {
        let Some(board) = question.game.board(&self.names, self.locale) else {
            let offer = question.game.offer(LEARNER, draft, self.locale);
            let row = |row: Vec<_>, emphasis| row.into_iter().map(|it| (it, emphasis)).collect();
            return vec![row(offer.moves, Emphasis::Main), row(offer.fixed, Emphasis::Quiet)];
        };
        let label = say!(self.locale, "button-wait").to_string();
        let wait = MoveButton {
            label,
            typed: WAIT.to_owned(),
            notation: WAIT.to_owned(),
            enabled: true,
            cards: Default::default(),
        };
        let [mut own, mut other] = board.sides.map(|side| side.spots);
        // Without their spare rows, both sides fit one message.
        for spots in [&mut own, &mut other] {
            let last = spots.iter().rposition(|(spot, _)| spot.enabled);
            spots.truncate(last.map_or(0, |last| last + 1));
        }
        vec![own, vec![(wait, Emphasis::Main)], other]
    }

    fn how_to_type(&self, question: &Question) -> Text {
        if self.locale.game().mode().is_real_time {
            return self.locale.of_game("lesson-typing");
        }
        question.game.offer(LEARNER, &Draft::default(), self.locale).typing(self.locale)
    }
}
