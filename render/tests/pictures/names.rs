use bettler_render::{Scene, Table};

use crate::scenes::{PAINTER, changed_area, greys, table};
use crate::{field, records, tricks, verdict};

/// The name is a computer's, so that no initial is drawn.
fn scene(name: &str) -> Table {
    let mut scene = table(4);
    (scene.seats[1].name, scene.seats[1].computer) = (name.to_owned(), true);
    scene
}

fn look_alike(a: &str, b: &str) -> bool {
    PAINTER.paint(&scene(a).into()).unwrap() == PAINTER.paint(&scene(b).into()).unwrap()
}

#[test]
fn latin_greek_and_cyrillic_need_no_installed_font() {
    for name in ["Zoë", "Nguyễn", "Łukasz", "Ελένη", "Дмитрий", "@everyone", ":-)"]
    {
        assert!(!look_alike(name, "Seat 2"), "{name}");
    }
}

#[test]
fn a_name_that_cannot_be_drawn_gives_way_to_the_fallback() {
    let emoji = "🎉".repeat(200);
    for name in
        ["山田太郎", "Ken 山田", "محمد", &emoji, "🎉!", "", " \n", "\u{200b}\u{3164}\u{2800}"]
    {
        assert!(look_alike(name, "Seat 2"), "{name:?}");
    }
}

#[test]
fn an_undrawable_emoji_is_dropped_from_a_name() {
    for name in ["Lena 🦊", "🦊Lena", "Le👨‍👩‍👧na", "Lena 🇩🇪", "Lena ❤️", "Lena 👍🏽"]
    {
        assert!(look_alike(name, "Lena"), "{name}");
    }
}

#[test]
fn styled_letters_that_no_font_has_are_drawn_plain() {
    assert!(look_alike("𝓐𝓷𝓷𝓪", "Anna"));
    assert!(look_alike("Ａｎｎａ", "Anna"));
}

#[test]
fn controls_neither_break_nor_reverse_a_name() {
    assert!(look_alike("\u{202e}two\r\n\u{2029}lines\0", "two lines"));
}

#[test]
fn a_name_stays_on_its_row_of_its_plate() {
    let plain = greys(&scene("I"));
    for name in ["W".repeat(500), format!("Z{}", "\u{308}\u{316}".repeat(70))] {
        let drawn = greys(&scene(&name));
        let changed: Vec<_> = (0..plain.len()).filter(|&n| plain[n] != drawn[n]).collect();
        assert!(!changed.is_empty());
        assert!(changed.iter().all(|n| (80..256).contains(&(n % 960))), "{name}");
        assert!(changed.iter().all(|n| (332..378).contains(&(n / 960))), "{name}");
    }
}

/// The embedded font has no right-to-left script, but a right-to-left mark sets the direction too.
#[test]
fn a_right_to_left_line_is_drawn_in_visual_order() {
    let (marked, ordered) = (greys(&scene("\u{200f}Anna!")), greys(&scene("!Anna")));
    assert!(crate::scenes::difference(&marked, &ordered) < 20);
    assert!(crate::scenes::difference(&marked, &greys(&scene("Anna!"))) > 200);
}

#[test]
fn an_awkward_name_keeps_to_its_plate_or_gives_way_in_every_kind_of_picture() {
    let players = |name: &str| {
        let mut scenes = Vec::<Scene>::new();
        for mut scene in tricks::every_layout() {
            scene.seats[1].player.name = name.to_owned();
            scenes.push(scene.into());
        }
        let mut scene = field::field([15, 15]);
        scene.sides[1].player.name = name.to_owned();
        scenes.push(scene.into());
        let mut scene = verdict::verdict(10, 0);
        scene.rows[1].player.name = name.to_owned();
        scenes.push(scene.into());
        let mut scene = records::ranks(10);
        scene.rows[1].player.name = name.to_owned();
        scenes.push(scene.into());
        for mut scene in [records::open(4, 13, 4), records::open(8, 4, 1)] {
            scene.seats[1].player.name = name.to_owned();
            scenes.push(scene.into());
        }
        scenes.iter().map(greys).collect::<Vec<_>>()
    };
    let plain = players("Seat 2");
    assert!(players("山田太郎") == plain && players("\u{202e}\u{200b}\n") == plain);
    for name in ["W".repeat(500), format!("Z{}", "\u{308}\u{316}".repeat(70))] {
        for (drawn, plain) in players(&name).iter().zip(&plain) {
            let (width, height) = changed_area(plain, drawn).size();
            assert!(width < 470 && height < 72, "{width} by {height}");
        }
    }
}
