//! The daily deal's messages: a player's own result, the ranks, and the morning post.

use super::sheet::{scene, share};
use super::{Day, Ranked, Score, Sheet, games};
use crate::command::{Button, Verb};
use crate::ids::GameKind;
use crate::message::{Picture, Unpainted};
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::{Locale, say};

/// The word with which `daily results` posts the actor's line for everyone.
pub const SHARE: &str = "share";

pub fn play_button(game: GameKind, locale: Locale) -> Action {
    let label = say!(locale, "button-daily-play", game = locale.about(game).of_game("title"));
    Button::of_game(Verb::DailyPlay, game).labelled(label, Emphasis::Go)
}

pub fn results_button(day: Day, game: GameKind) -> Button {
    Button::of_room(Verb::DailyResults, format!("{} {day}", game.name()))
}

impl Sheet {
    pub fn heading(&self, locale: Locale) -> Text {
        let name = say!(locale, "daily-of-game", game = self.title(locale));
        say!(locale, "daily-heading", name, date = Text::plain(self.day.to_string()))
    }

    /// The points and the rank of its one reader. `is_final` once the day has closed.
    pub fn own_result(&self, own: &Ranked, is_final: bool, locale: Locale) -> Text {
        let points = |score: &Score| {
            let deals = score.0.iter().map(|it| Text::plain(self.points(*it)));
            let total = score.total().map(|it| Text::plain(self.points(Some(it))));
            let total = total.unwrap_or_else(|| say!(locale, "daily-unfinished"));
            let (count, deals) = (score.0.len(), Text::join(deals, ", "));
            say!(locale, "daily-score", total, deals, count)
        };
        let (rank, field, share) = (own.rank, self.field, share(own.percent, locale));
        say!(locale, "daily-own", score = points(&own.score))
            .with_lines(
                self.expert.iter().map(|it| say!(locale, "daily-expert", score = points(it))),
            )
            .with_lines([say!(locale, "daily-rank", rank, field, share, is_final)])
    }

    /// One line that gives nothing away. `streak` is in days.
    pub fn line_to_share(&self, own: &Ranked, streak: usize, locale: Locale) -> Text {
        let name = say!(locale, "daily-of-game", game = self.title(locale));
        let signs = Text::plain(self.signs(&own.score));
        let facts = [
            Some(Text::join([name, Text::plain(self.day.to_string())], " ")),
            self.expert.as_ref().map(|_| say!(locale, "daily-share-signs", signs)),
            own.percent
                .map(|_| say!(locale, "daily-share-rank", rank = own.rank, field = self.field)),
            (streak > 1).then(|| say!(locale, "daily-share-streak", count = streak)),
        ];
        Text::join(facts.into_iter().flatten(), " · ")
    }

    /// The list below `head`, and its picture, which then goes with `head` and `foot` alone.
    pub fn with_ranks(&self, head: Text, foot: Text, marks_own: bool, locale: Locale) -> Unpainted {
        let own_mark = if marks_own { say!(locale, "highscores-own") } else { Text::plain("←") };
        let list = self.lines(&own_mark, locale);
        let key = (!self.rows.is_empty()).then(|| say!(locale, "daily-key").small());
        let foot = foot.with_lines(key);
        let brief = Text::paragraphs([head.clone(), foot.clone()]);
        let scene = scene(std::slice::from_ref(self), locale);
        let picture = scene.and_then(|scene| Picture::new(scene, &list.as_sentences(), locale));
        let content = Content { foot, ..Text::paragraphs([head, list]).into() };
        Unpainted { picture: picture.map(|it| Picture { brief, ..it }), ..content.into() }
    }
}

/// `sheets` have rows, and are of a day that has closed. `streak` is the server's, in days.
pub fn morning_post(sheets: &[Sheet], streak: usize, locale: Locale) -> Option<Unpainted> {
    let first = sheets.first()?;
    let (name, date) = (say!(locale, "daily-deal"), Text::plain(first.day.to_string()));
    let heading = say!(locale, "daily-heading", name, date);
    let list = |sheet: &Sheet| {
        let game = say!(locale, "daily-section", game = sheet.title(locale));
        game.with_lines([sheet.lines(&Text::default(), locale)])
    };
    let winners = |sheet: &Sheet| {
        let named = sheet.rows.iter().zip(sheet.names(locale));
        let best = named.filter(|(row, _)| row.ranked.rank == 1);
        let best = best.filter(|(row, _)| row.ranked.score.total().is_some());
        let names = Text::join(best.map(|(_, name)| Text::quoted(name)), ", ");
        let (game, count) = (sheet.title(locale), sheet.listed);
        (!names.is_empty()).then(|| say!(locale, "daily-winners", game, names, count))
    };
    let lists = Text::paragraphs(sheets.iter().map(list));
    let foot = Text::lines([
        say!(locale, "daily-server-streak", count = streak),
        say!(locale, "daily-invitation"),
        say!(locale, "daily-key").small(),
    ]);
    let brief = heading.clone().with_lines(sheets.iter().filter_map(winners).chain([foot.clone()]));
    let picture = Picture::new(scene(sheets, locale)?, &lists.as_sentences(), locale);
    let own = Button::of_room(Verb::DailyResults, first.day);
    let own = own.labelled(say!(locale, "button-daily-own"), Emphasis::Quiet);
    let content = Content { foot, ..Text::paragraphs([heading, lists]).into() }
        .with_actions(games().map(|game| play_button(game, locale)).chain([own]).collect());
    Some(Unpainted { picture: picture.map(|it| Picture { brief, ..it }), ..content.into() })
}
