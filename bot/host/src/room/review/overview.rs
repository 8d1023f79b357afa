//! A review's first page: accuracy, luck and skill, the plot, and the list of mistakes.

use bettler_core::games::{Judgement, Review, cost, move_words, signed, tenths};
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_render::{Plot, Series};

use super::Pages;
use crate::room::history::date;

/// As many as a series may have.
const MOST_POINTS: usize = 200;

impl Pages<'_> {
    pub(super) fn overview(&self) -> Unpainted {
        let Pages { locale, review, played, .. } = self;
        let (game, date) = (locale.of_game("title"), Text::plain(date(played.ended_at)));
        let Review { judged, mistakes, accuracy, .. } = *review;
        let head = say!(locale, "review", game, date, judged, mistakes, accuracy);
        if judged == 0 {
            return head.into();
        }
        let shown = 1..=review.worst.len();
        let list =
            shown.clone().zip(&review.worst).filter_map(|(number, it)| self.line(number, it));
        let title =
            (mistakes > 0).then(|| say!(locale, "review-worst", count = review.worst.len()));
        let is_typed = mistakes > 0 && !locale.can(|it| it.buttons);
        let how = is_typed.then(|| say!(locale, "review-how", number = self.number.clone()));
        let luck = self.luck();
        let text = Text::paragraphs([
            head,
            luck.clone(),
            Text::lines(title.into_iter().chain(list).chain(how)),
        ]);
        let button = |number| {
            self.button(number).labelled(say!(locale, "button-mistake", number), Emphasis::Main)
        };
        let content = Content::from(text).with_actions(shown.map(button).collect());
        Unpainted { picture: Picture::new(self.plot(), &luck, *locale), ..content.into() }
    }

    /// The parts are rounded first, so that they add up as they are shown.
    fn luck(&self) -> Text {
        let Pages { locale, review, .. } = self;
        let [score, par, cards, cost] = [review.score(), review.par, review.cards, review.cost]
            .map(|it| (10.0 * it).round() / 10.0);
        let score_in_words = match score.fract() == 0.0 {
            true => Text::plain((score as i32).to_string().replace('-', "−")),
            false => signed(score, *locale),
        };
        let (first, last) = review.deals.unwrap_or_default();
        say!(
            locale,
            "review-luck",
            first,
            last,
            part = match review.deals {
                None => "all",
                Some(_) if first == last => "one",
                Some(_) => "some",
            },
            unfinished = review.is_unfinished,
            score = score_in_words,
            has_par = par != 0.0,
            par = tenths(par, *locale),
            cards = signed(cards, *locale),
            luck = signed(score - par - cards + cost, *locale),
            skill = signed(-cost, *locale),
        )
    }

    fn line(&self, number: usize, mistake: &Judgement) -> Option<Text> {
        let (game, names) = self.position(mistake)?;
        let standing =
            game.show_decision(mistake.seat, &Default::default(), &names, self.locale).heading;
        let made = move_words(&mistake.coaching.subject.appraisal.choice);
        let better = move_words(&mistake.coaching.better.as_ref()?.appraisal.choice);
        let cost = cost(mistake.cost(), self.locale);
        Some(say!(self.locale, "review-line", number, standing, made, better, cost))
    }

    fn plot(&self) -> Plot {
        let Pages { locale, review, .. } = self;
        let series = |key, value: &dyn Fn(&(f32, f32)) -> f32| {
            let points =
                (0..).zip(&review.course).map(|(at, it)| (at, (10.0 * value(it)).round() as i32));
            let older = review.course.len().saturating_sub(MOST_POINTS);
            Series { label: say!(locale, key).to_string(), points: points.skip(older).collect() }
        };
        let mut lines = vec![series("review-plot-score", &|(score, _)| *score)];
        if review.mistakes > 0 {
            lines.push(series("review-plot-luck", &|(score, cost)| score - review.par + cost));
            lines.push(series("review-plot-mistakes", &|(_, cost)| -cost));
        }
        Plot {
            heading: say!(locale, "review-plot").to_string(),
            caption: say!(locale, "review-plot-accuracy", accuracy = review.accuracy).to_string(),
            series: lines,
            first: say!(locale, "review-plot-start").to_string(),
            last: say!(locale, "review-plot-end").to_string(),
            in_tenths: true,
        }
    }
}
