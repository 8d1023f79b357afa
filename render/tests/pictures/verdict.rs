use bettler_render::{Emblem, Pile, Role, Style, Verdict, VerdictRow};

use crate::scenes::{PAINTER, deck, difference, greys, player, refusal};

pub(crate) fn verdict(rows: usize, cards: usize) -> Verdict {
    let row = |n: usize| VerdictRow {
        player: player(n),
        role: Some(Role { emblem: Emblem::Crown, label: "Picker".to_owned() }),
        place: Some(n + 1),
        won: n == 0,
        own: false,
        cells: ["+2", "-12", "0", "+4", "-1", "-7"].map(str::to_owned).into(),
        note: "1512 (+12)".to_owned(),
    };
    let pile = |cards: &[_]| Pile { label: "Blind".to_owned(), cards: cards.into() };
    Verdict {
        heading: "Hand 5 of 5".to_owned(),
        caption: "Sheepshead".to_owned(),
        headline: "Alexandra 0 wins".to_owned(),
        detail: "74 to 46 · no schneider".to_owned(),
        columns: ["1", "2", "3", "4", "5", "Total"].map(str::to_owned).into(),
        rows: (0..rows).map(row).collect(),
        footnotes: Vec::new(),
        piles: deck()[30..][..cards].chunks(8).map(pile).collect(),
    }
}

/// From the barest to the fullest.
pub(crate) fn every_layout() -> [Verdict; 4] {
    let mut all_win = verdict(10, 17);
    all_win.rows.iter_mut().for_each(|row| row.won = true);
    [verdict(2, 0), verdict(5, 4), verdict(10, 17), all_win]
}

type Change = (&'static str, fn(&mut Verdict, usize));

#[test]
fn every_field_shows_without_colour_in_the_last_row_of_every_layout() {
    let changes: [Change; 14] = [
        ("heading", |s, _| s.heading = "Final result".to_owned()),
        ("caption", |s, _| s.caption = "Bettler".to_owned()),
        ("headline", |s, _| s.headline = "Bo wins".to_owned()),
        ("detail", |s, _| s.detail.clear()),
        ("column", |s, _| s.columns[0] = "7".to_owned()),
        ("name", |s, n| s.rows[n].player.name = "Al".to_owned()),
        ("computer", |s, n| s.rows[n].player.computer = true),
        ("emblem", |s, n| s.rows[n].role.as_mut().unwrap().emblem = Emblem::Rings),
        ("place", |s, n| s.rows[n].place = Some(7)),
        ("won", |s, n| s.rows[n].won = !s.rows[n].won),
        ("own", |s, n| s.rows[n].own = true),
        ("first cell", |s, n| s.rows[n].cells[0] = "-1".to_owned()),
        ("total", |s, n| s.rows[n].cells[5] = "+3".to_owned()),
        ("rating's change", |s, n| s.rows[n].note = "1512 (+80)".to_owned()),
    ];
    let in_piles: [Change; 2] = [
        ("label", |s, _| s.piles.last_mut().unwrap().label = "Bury".to_owned()),
        ("card", |s, _| s.piles.last_mut().unwrap().cards[0] = deck()[0]),
    ];
    for scene in every_layout() {
        let before = greys(&scene);
        for (field, change) in
            changes.iter().chain(in_piles.iter().filter(|_| !scene.piles.is_empty()))
        {
            let mut changed = scene.clone();
            change(&mut changed, scene.rows.len() - 1);
            assert!(difference(&before, &greys(&changed)) > 40, "{field} in {scene:?}");
        }
    }
}

#[test]
fn each_footnote_shows_in_every_layout() {
    for mut scene in every_layout() {
        scene.footnotes = vec!["Mauer: Bo pays 2".to_owned(), "Passed with 4 trump".to_owned()];
        for line in 0..2 {
            let mut changed = scene.clone();
            changed.footnotes[line] = "Another line".to_owned();
            assert!(difference(&greys(&scene), &greys(&changed)) > 40, "{line} in {scene:?}");
        }
    }
}

#[test]
fn a_verdict_grows_with_its_rows_and_is_never_higher_than_wide() {
    let height =
        |scene: Verdict| PAINTER.paint_image(&scene.into(), Style::default()).unwrap().height();
    assert_eq!([verdict(1, 0), verdict(5, 0), verdict(10, 17)].map(height), [720, 720, 960]);
}

#[test]
fn what_cannot_be_shown_truly_is_refused_with_the_cause() {
    let too_many = |what| format!("a picture shows at most {what}");
    assert_eq!(refusal(verdict(0, 0), |_| {}), "there are no rows to show");
    assert_eq!(refusal(verdict(11, 0), |_| {}), too_many("10 rows, not 11"));
    assert_eq!(refusal(verdict(2, 18), |_| {}), too_many("17 cards in the piles, not 18"));
    let cause = |change| refusal(verdict(2, 17), change);
    assert_eq!(cause(|s| s.columns.push(String::new())), too_many("6 columns, not 7"));
    assert_eq!(cause(|s| s.columns.truncate(5)), too_many("5 cells in a row, not 6"));
    assert_eq!(cause(|s| s.footnotes.resize(3, String::new())), too_many("2 footnotes, not 3"));
    assert_eq!(cause(|s| s.piles.push(Pile::default())), too_many("3 piles, not 4"));
}
