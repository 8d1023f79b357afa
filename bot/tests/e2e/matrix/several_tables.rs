//! One person at two tables, by typing.

use bettler_testkit::matrix::{Event, Privacy};

use super::game::{Turn, is_prompt};
use super::home::Home;
use crate::several_tables::code_in;

#[tokio::test]
async fn a_reply_or_a_code_says_which_table_a_move_is_for() {
    let (home, bot) = Home::open().await;
    let [ann] = &home.people(["Ann"]).await;
    let dm = home.direct(Privacy::Encrypted, ann).await;
    let prompts = || home.said(ann, &dm).into_iter().filter(is_prompt).collect::<Vec<Event>>();
    let prompt = async |number: usize| {
        let prompt = ann.wait_for("a turn", || prompts().into_iter().nth(number)).await;
        (code_in(prompt.body()), Turn { player: ann.clone(), prompt })
    };
    let mut turns = Vec::new();
    for number in 0..2 {
        home.ask(ann, &dm, "create auto-skip=off", "free seat").await;
        ann.say(&dm, "start").await;
        turns.push(prompt(number).await);
    }
    let [(first, at_first), (second, at_second)] = &turns[..] else { unreachable!() };
    assert_ne!(first, second);

    let question = home.ask(ann, &dm, &at_first.moves()[0], "Which table is that for?").await;
    assert!(question.body().contains(first) && question.body().contains(second), "{question}");
    ann.say(&dm, first).await;
    let (code, at_first) = prompt(2).await;
    assert_eq!(&code, first);

    ann.reply(&at_second.prompt, &format!("!{}", at_second.moves()[0])).await;
    assert_eq!(&prompt(3).await.0, second);
    ann.say(&dm, &format!("{} {}", first.to_lowercase(), at_first.moves()[0])).await;
    let (code, latest) = prompt(4).await;
    assert_eq!(&code, first);

    let list = home.ask(ann, &dm, "turns", "Your tables").await;
    let html = list.content["formatted_body"].as_str().unwrap();
    assert!(html.contains(&latest.prompt.id), "no link to the hand in {html}");
    home.assert_log_clean(&bot);
}
