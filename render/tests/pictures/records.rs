use bettler_render::{HandCard, OpenHands, OpenSeat, Plot, RankRow, Ranks, Scene, Series};

use crate::scenes::{changed_area, deck, difference, greys, player, refusal};

pub(crate) fn ranks(rows: usize) -> Ranks {
    let cells = |n| vec![format!("1,4{n} s"), format!("41{n}"), format!("3{n}"), format!("114{n}")];
    Ranks {
        heading: "Bestenliste".to_owned(),
        caption: "Bettler auf diesem Server".to_owned(),
        columns: ["Bestleistung", "Punkte", "Siege", "Wertung"].map(str::to_owned).into(),
        rows: (0..rows)
            .map(|n| RankRow { rank: n + 1, player: player(n), cells: cells(n), own: false })
            .collect(),
    }
}

fn plot(series: &[&[(i64, i32)]]) -> Plot {
    let one = |points: &&[_]| Series { label: "Bettler".to_owned(), points: points.to_vec() };
    Plot {
        in_tenths: false,
        series: series.iter().map(one).collect(),
        first: "2026-12-01".to_owned(),
        last: "2026-12-25".to_owned(),
        ..Plot::default()
    }
}

pub(crate) fn open(seats: usize, held: usize, played: usize) -> OpenHands {
    let mut deck = deck().into_iter().rev().cycle();
    let seat = |n| OpenSeat {
        player: player(n),
        note: "Vizepräsidentin · +12".to_owned(),
        cards: deck.by_ref().take(held).map(HandCard::new).collect(),
        played: deck.by_ref().take(played).map(Some).collect(),
        ..OpenSeat::default()
    };
    OpenHands { seats: (0..seats).map(seat).collect(), ..OpenHands::default() }
}

fn full_hands() -> [OpenHands; 8] {
    [
        open(2, 13, 4),
        open(3, 12, 1),
        open(3, 19, 4),
        open(4, 17, 4),
        open(5, 10, 4),
        open(7, 7, 4),
        open(8, 8, 1),
        open(8, 9, 4),
    ]
}

pub(crate) fn crowded() -> impl Iterator<Item = Scene> {
    let noise =
        |seed: i64| Vec::from_iter((0..200).map(|n| (n, (n * n * seed % 499) as i32 + 750)));
    let plot = plot(&[&noise(131), &noise(277), &noise(389)]);
    full_hands().map(Scene::from).into_iter().chain([ranks(11).into(), plot.into()])
}

type Change<S> = (&'static str, fn(&mut S));

fn assert_each_shows<S: Clone + Into<Scene> + std::fmt::Debug>(scene: &S, changes: &[Change<S>]) {
    let before = greys(scene);
    for (field, change) in changes {
        let mut changed = scene.clone();
        change(&mut changed);
        assert!(difference(&before, &greys(&changed)) > 40, "{field} in {scene:?}");
    }
}

#[test]
fn a_record_that_cannot_be_shown_truly_is_refused_with_the_cause() {
    let too_many = |what| format!("a picture shows at most {what}");
    assert_eq!(refusal(ranks(0), |_| {}), "there are no rows to show");
    assert_eq!(refusal(ranks(31), |_| {}), too_many("30 rows, not 31"));
    assert_eq!(refusal(ranks(1), |s| s.columns.push(String::new())), too_many("4 columns, not 5"));
    assert_eq!(refusal(ranks(1), |s| s.columns.truncate(3)), too_many("3 cells in a row, not 4"));
    assert_eq!(refusal(plot(&[]), |_| {}), "there are no series to show");
    assert_eq!(refusal(plot(&[&[]]), |_| {}), "there are no points in a series to show");
    assert_eq!(
        refusal(plot(&[&[(0, 0); 201]]), |_| {}),
        too_many("200 points in a series, not 201")
    );
    assert_eq!(refusal(open(9, 4, 1), |_| {}), "a picture shows 2 to 8 seats, not 9");
    assert_eq!(refusal(open(3, 20, 1), |_| {}), too_many("19 cards in an open hand, not 20"));
    assert_eq!(refusal(open(3, 4, 5), |_| {}), too_many("4 cards in a play, not 5"));
}

#[test]
fn every_field_of_the_last_highscore_shows_without_colour() {
    let changes: [Change<Ranks>; 7] = [
        ("own", |s| s.rows[10].own = true),
        ("column", |s| s.columns[3] = "Elo".to_owned()),
        ("rank", |s| s.rows[10].rank = 0),
        ("name", |s| s.rows[10].player.name = "Bo".to_owned()),
        ("computer", |s| s.rows[10].player.computer = true),
        ("first cell", |s| s.rows[10].cells[0] = "6".to_owned()),
        ("missing cell", |s| s.rows[10].cells.truncate(3)),
    ];
    assert_each_shows(&ranks(11), &changes);
    assert_each_shows(&ranks(30), &[("last name", |s| s.rows[29].player.name = "Bo".to_owned())]);
}

#[test]
fn endless_columns_and_ranks_leave_room_for_names() {
    let mut scene = ranks(10);
    scene.columns.fill("Durchschnittsreaktionszeit".repeat(9));
    scene.rows[0].rank = usize::MAX;
    let before = greys(&scene);
    scene.rows[5].player.name = "Bo".to_owned();
    assert!(changed_area(&before, &greys(&scene)).size().0 > 130);
}

#[test]
fn a_later_and_higher_rating_lies_further_right_and_up() {
    let frame = [(0, 900), (100, 900), (100, 1100)];
    let place = |point| {
        let area =
            changed_area(&greys(&plot(&[&frame, &frame[..1]])), &greys(&plot(&[&frame, &[point]])));
        (area.columns.end, area.rows.start)
    };
    let [a, b, c] = [(20, 950), (40, 1000), (60, 1050)].map(place);
    assert!(a.0 + 100 < b.0 && (b.0 - a.0).abs_diff(c.0 - b.0) <= 2, "{a:?} {b:?} {c:?}");
    assert!(b.1 + 50 < a.1 && (a.1 - b.1).abs_diff(b.1 - c.1) <= 2, "{a:?} {b:?} {c:?}");
}

#[test]
fn ratings_of_one_moment_are_spaced_evenly_and_extremes_stay_on_the_chart() {
    let at =
        |times: [i64; 3]| greys(&plot(&[&[(times[0], 990), (times[1], 1030), (times[2], 1010)]]));
    assert!(at([7, 7, 7]) == at([1, 2, 3]));
    assert!(at([i64::MIN, 0, i64::MAX]) == at([1, 2, 3]));
    let extremes = greys(&plot(&[&[(0, i32::MIN), (1, i32::MAX)]]));
    let area = changed_area(&at([1, 2, 3]), &extremes);
    assert!(area.rows.start > 130 && area.columns.start > 20 && area.columns.end < 940);
}

#[test]
fn each_series_has_its_own_dashes() {
    let (level, aside): (&[_], &[_]) = (&[(0, 1025), (1, 1025)], &[(0, 1000), (0, 1000)]);
    let top: &[_] = &[(0, 1050)];
    let [solid, dashed, dotted] = [[level, aside, top], [top, level, aside], [aside, top, level]]
        .map(|series| {
            let picture = greys(&plot(&series));
            let dashes =
                |row: &[u8]| row[200..800].windows(2).filter(|p| p[0] < 120 && p[1] >= 120).count();
            let lit = |row: &&[u8]| row[200..800].iter().filter(|&&grey| grey >= 120).count();
            picture.chunks(960).skip(200).take(400).max_by_key(lit).map(dashes).unwrap()
        });
    assert!(solid == 0 && dashed > 15 && dotted > 2 * dashed, "{solid} {dashed} {dotted}");
}

#[test]
fn a_revolution_is_named_below_the_open_hands_and_covers_none_of_them() {
    let named =
        |words: &str| greys(&OpenHands { reversed: Some(words.to_owned()), ..open(8, 7, 4) });
    let (usual, reversed) = (greys(&open(8, 7, 4)), named("Revolution: 3 is high"));
    assert_eq!(difference(&usual, &reversed), 0);
    assert!(difference(&reversed, &named("Revolution: 3 ist hoch")) > 1000);
}

#[test]
fn every_field_of_an_open_hand_shows_without_colour() {
    let changes: [Change<OpenHands>; 10] = [
        ("note", |s| s.seats[1].note = "Geber".to_owned()),
        ("computer", |s| s.seats[1].player.computer = true),
        ("covered card", |s| s.seats[1].cards[2].card = deck()[1]),
        ("trump", |s| s.seats[1].cards[2].trump = true),
        ("mark", |s| s.seats[1].cards[2].marked = true),
        ("unplayable", |s| s.seats[1].cards[2].playable = Some(false)),
        ("played card", |s| s.seats[1].played[0] = Some(deck()[1])),
        ("face down", |s| s.seats[1].played[0] = None),
        ("best", |s| s.seats[1].best = true),
        ("turn", |s| s.seats[1].on_turn = true),
    ];
    for mut scene in full_hands() {
        // With a trump elsewhere, the room for a band is there already.
        scene.seats[0].cards[0].trump = true;
        assert_each_shows(&scene, &changes);
    }
    assert_each_shows(&open(4, 0, 0), &[changes[0], changes[9]]);
}
