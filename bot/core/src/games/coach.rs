//! The coach's analysis of a decision, in words.

use bettler_engine::search::Effort;
use bettler_engine::{Analysis, Appraisal, Claim, Explained, Game, Goal, Reason};
use rand::RngCore;

use super::presenter::{card_words, cards_in, move_words};
use crate::port::Text;
use crate::prose::{Argument, Locale, SeatNames, say};

/// An analysis in any game: claims are keys, and moves are notation. Hints and reviews store it.
pub type Coaching = Analysis<String, String>;

/// Thinks one decision through. It holds the seat's view and nothing else.
pub type Coach = Box<dyn Fn(&Effort, &mut dyn RngCore) -> Option<Coaching> + Send + Sync>;

/// Without a move to ask `about`, it finds the best.
pub(super) fn coach<G: Game>(view: G::View, about: Option<String>) -> Coach {
    Box::new(move |effort, rng| {
        let about = about.as_deref().map(str::parse).transpose().ok()?;
        let analysis = G::analyse(&view, about.as_ref(), effort, rng)?;
        Some(analysis.map(&|claim| claim.key().to_owned(), &|chosen| chosen.to_string()))
    })
}

/// Speaks to the seat that decides.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub names: &'a SeatNames,
    pub locale: Locale<'a>,
}

impl Voice<'_> {
    /// A sentence or two.
    pub fn why(self, explained: &Explained<String, String>) -> Text {
        Text::join(explained.reasons.iter().map(|reason| self.reason(reason)), " ")
    }

    /// The moves with their chances, and what has been worked out.
    pub fn details(self, coaching: &Coaching) -> Text {
        let locale = self.locale;
        let row = |it: &Appraisal<String>| {
            let (choice, chance) = (move_words(&it.choice), percent(it.chance));
            say!(locale, "coach-move", choice, chance, value = self.points(it.value))
        };
        let better = coaching.better.iter().map(|it| &it.appraisal);
        let mut moves: Vec<_> = better.chain([&coaching.subject.appraisal]).collect();
        let is_listed =
            |it: &&Appraisal<String>| moves.iter().any(|listed| listed.choice == it.choice);
        moves.extend(Vec::from_iter(coaching.others.iter().filter(|it| !is_listed(it))));
        if coaching.better.is_some() {
            moves[1..].sort_by(|one, other| other.value.total_cmp(&one.value));
        }
        let (goal, place) = goal_words(coaching.goal);
        let moves = say!(locale, "coach-moves", goal, place).with_lines(moves.into_iter().map(row));
        let insights = coaching.insights.iter().map(|insight| self.reason(insight));
        let title = (!coaching.insights.is_empty()).then(|| say!(locale, "coach-insights"));
        Text::paragraphs([moves, Text::lines(title.into_iter().chain(insights))])
    }

    /// What the mistake in `coaching` cost, and how it changed the seat's chance.
    pub fn loss(self, coaching: &Coaching) -> Option<Text> {
        let (made, better) = (&coaching.subject.appraisal, &coaching.better.as_ref()?.appraisal);
        let (goal, place) = goal_words(coaching.goal);
        let cost = cost(better.value - made.value, self.locale);
        let (from, to) = (percent(better.chance), percent(made.chance));
        let fell = better.chance - made.chance >= 0.02;
        Some(say!(self.locale, "coach-loss", cost, fell, goal, place, from, to))
    }

    /// Such as `+0.6`, with a sign in a game whose points can fall below 0.
    pub fn points(self, points: f32) -> Text {
        let is_signed = self.locale.game().ranking() == super::Ranking::PointsAHand;
        if is_signed { signed(points, self.locale) } else { tenths(points, self.locale) }
    }

    fn reason(self, reason: &Reason<String, String>) -> Text {
        let Reason { claim, cards, seat, suit, rival, figure, rival_figure } = reason;
        let locale = self.locale;
        let rank = cards.lowest().map(|card| card.rank().symbol());
        say!(
            locale,
            &format!("{}-reason", locale.game().name()),
            claim = Argument::Selector(claim.clone().into()),
            cards = card_words(cards.iter()),
            count = cards.len(),
            rank = Text::plain(rank.unwrap_or_default()),
            name = seat.map(|seat| self.names.name(seat)).unwrap_or_default(),
            suit = Text::plain(String::from_iter(suit.map(|suit| suit.symbol()))),
            rival = rival.as_deref().map(rival_words).unwrap_or_default(),
            chance = percent(*figure),
            rival_chance = percent(*rival_figure),
            number = figure.round() as i32,
            rival_number = rival_figure.round() as i32,
            mean = tenths(*figure, locale),
            rival_mean = tenths(*rival_figure, locale),
            points = self.points(*figure),
            rival_points = self.points(*rival_figure),
        )
    }
}

fn goal_words(goal: Goal) -> (&'static str, u8) {
    match goal {
        Goal::Win => ("win", 0),
        Goal::Place(place) => ("place", place),
        Goal::NotLast => ("not-last", 0),
    }
}

/// A move in the middle of a sentence: its cards, or what is typed for it.
fn rival_words(notation: &str) -> Text {
    let cards = cards_in(notation);
    match notation.split(' ').next() {
        Some("play" | "bury" | "give" | "under") if !cards.is_empty() => card_words(cards.iter()),
        _ => Text::code(move_words(notation).to_string()),
    }
}

/// Without its sign. Playouts never show that something is certain.
fn percent(chance: f32) -> Text {
    Text::plain(match (100.0 * chance).round() as i32 {
        ..1 => "<1".to_owned(),
        100.. => ">99".to_owned(),
        percent => percent.to_string(),
    })
}

/// What a mistake cost, to about two digits.
pub fn cost(points: f32, locale: Locale) -> Text {
    if points < 0.995 {
        Text::plain(locale.decimal(&format!("{points:.2}")))
    } else {
        tenths(points, locale)
    }
}

pub fn tenths(number: f32, locale: Locale) -> Text {
    Text::plain(locale.decimal(&format!("{:.1}", number.abs())))
}

/// Such as `+0.6`, `0.0` and `−1.2`.
pub fn signed(number: f32, locale: Locale) -> Text {
    let sign = match (10.0 * number).round() as i32 {
        ..0 => "−",
        0 => "",
        1.. => "+",
    };
    Text::plain(format!("{sign}{}", tenths(number, locale)))
}

#[cfg(test)]
mod tests {
    use bettler_engine::{climbing, sheepshead};
    use strum::VariantArray;

    use super::*;
    use crate::ids::GameKind;
    use crate::port::Language;

    fn has_its_own_words<C: Claim + VariantArray>(game: &str) {
        let names = SeatNames::new(Vec::new(), &[]);
        for language in Language::ALL {
            let locale = Locale::neutral().speaking(language).about(GameKind::named(game).unwrap());
            let told = |claim: &str| {
                let (cards, seat, suit, rival, figure, rival_figure) = Default::default();
                let reason =
                    Reason { claim: claim.into(), cards, seat, suit, rival, figure, rival_figure };
                Voice { names: &names, locale }.reason(&reason)
            };
            for claim in C::VARIANTS.iter().map(|it| it.key()).filter(|it| *it != "no-plan") {
                assert_ne!(told(claim), told("no-plan"), "{claim} in {language:?}");
            }
        }
    }

    #[test]
    fn every_claim_has_words_in_every_language() {
        has_its_own_words::<climbing::Claim>("bettler");
        has_its_own_words::<climbing::Claim>("president");
        has_its_own_words::<sheepshead::Claim>("sheepshead");
    }
}
