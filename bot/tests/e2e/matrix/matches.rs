//! Whole matches.

use bettler_testkit::matrix::{Event, Privacy};

use super::game::{is_hand, is_prompt, is_result, is_table};
use super::home::Home;

#[tokio::test]
async fn three_people_finish_a_match_in_an_encrypted_room_with_encrypted_hands() {
    let (home, bot) = Home::open().await;
    let mut game = home.match_of_three(Privacy::Encrypted, "rounds=2 auto-skip=on").await;
    game.play_out().await;
    assert_eq!(game.record().await["deals"].as_array().unwrap().len(), 2);

    for person in &game.people {
        person.wait_for_text(&game.place, "Round 2 of 2 is over").await;
        let [dm] = &person.invites_from(&home.account.id)[..] else { panic!("not one DM") };
        let result = person.wait_for_message(dm, is_result).await;
        assert!(result.body().contains("Your place: ") && result.has_attachment(), "{result}");
        let in_dm = person.sees(dm);
        let at = |text| in_dm.iter().position(|it| it.body().contains(text)).expect(text);
        let verdict = &in_dm[at("Round 1 of 2 is over")];
        assert!(at("Round 1 of 2 is over") < at("Round 2 of 2"), "it came below the next hand");
        assert!(verdict.body().contains("You score "), "{verdict}");
        assert!(person.download(verdict).await.bytes.starts_with(b"\x89PNG"));
        let begun = person.wait_for_text(&game.place, "Play has begun").await;
        assert!(begun.formatted_body().unwrap().contains(&format!("https://matrix.to/#/{dm}?")));
        let link = format!("https://matrix.to/#/{}?via=localhost\">Cards</a>", game.place);
        assert!(in_dm[at("Your cards:")].formatted_body().unwrap().contains(&link));
        let mut sent = person.all_events();
        sent.retain(|it| it.sender == home.account.id && it.state_key.is_none());
        sent.retain(|it| it.redacts.is_none());
        for event in &sent {
            assert!(event.encrypted && event.is_readable(), "{event}");
            assert!(event.mentions().is_some(), "a name in it would ping: {event}");
            assert!(!is_hand(event) || event.room == *dm, "{event}");
            assert!(!is_prompt(event) || event.msgtype() != "m.notice", "it would not notify");
        }
        for kind in [is_hand, is_table] {
            let pictures: Vec<&Event> = sent.iter().filter(|it| kind(it)).collect();
            for message in [pictures[0], pictures[pictures.len() - 1]] {
                let picture = person.download(message).await;
                assert!(picture.encrypted && picture.bytes.starts_with(b"\x89PNG"), "{message}");
                assert!(message.content["filename"].as_str().unwrap().ends_with(".png"));
            }
        }
    }
    home.ask(&game.people[1], &game.place, "!rematch", "This evening").await;
    for person in [&game.people[0], &game.people[2]] {
        let dm = person.wait_for_invite(&home.account.id).await;
        let asked = person.wait_for_text(&dm, "Bob wants a rematch").await;
        assert_eq!(asked.msgtype(), "m.text", "it would not notify");
        assert!(person.events(&dm).iter().all(|it| it.redacts.is_none()), "a hand was removed");
        person.say(&dm, "ready").await;
    }
    // Bob has not said that he is ready but by asking.
    let begun_again =
        || (home.times_said(&game.people[1], &game.place, "Play has begun") == 2).then_some(());
    game.people[1].wait_for("the rematch", begun_again).await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn one_person_plays_computers_by_polls_in_a_dm_that_they_opened() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let dm = home.direct(Privacy::Encrypted, ann).await;
    let mut game = home.seat_at(&dm, &people, "create rounds=1 auto-skip=off").await;
    game.play(1).await;
    assert!(game.turn().await.prompt.has_attachment());

    let note = home.ask(ann, &dm, "polls on", "brings the pictures back").await;
    assert_eq!(note.msgtype(), "m.notice", "a client without polls would not show it");
    let poll = ann.wait_for_message(&dm, |it| it.poll().is_some()).await;
    assert!(poll.encrypted && poll.poll().unwrap().question.contains("Your cards:"), "{poll}");
    let first = game.turn().await;
    game.answer(&first, &first.best()).await;
    let second = game.turn().await.prompt;
    // A changed vote is no second move.
    ann.vote(&first.prompt, first.moves().last().unwrap()).await;
    ann.wait_for_text(&dm, "earlier turn").await;
    let again = || game.turn_of(ann).filter(|it| it.prompt.id != second.id);
    assert_eq!(
        ann.wait_for("the turn once more", again).await.prompt.poll().unwrap().answers,
        second.poll().unwrap().answers
    );
    game.play_out().await;

    game.assert_plays_match(&game.record().await);
    let typed = ann.sees(&dm).into_iter().filter(|it| it.sender == ann.id);
    assert_eq!(typed.count(), 5, "create, start, one move, `polls on` and the export");
    assert!(ann.invites_from(&home.account.id).is_empty(), "a second DM was opened");
    home.assert_log_clean(&bot);
}
