//! Suggestions for an argument that is being typed.

use crate::tests::chat::{CHANNEL, Said, place, platform, settings};
use crate::tests::{Chat, TRIO, assert_says, on_both};
use crate::{Access, Completion, HostSettings, Incoming, Request};

on_both!(typing_stores_nothing, people_are_those_whom_the_asker_could_list);

impl Chat {
    /// `line` is a command's path and then `key:value` for each argument, with `|` between those.
    fn slash(&mut self, who: &str, channel: &str, line: &str) -> (Incoming, String) {
        let (path, rest) = line.split_at(line[..line.find(':').unwrap()].rfind(' ').unwrap());
        let pair = |it: &str| it.split_once(':').map(|(key, it)| (key.into(), it.into())).unwrap();
        let arguments: Vec<(String, String)> = rest[1..].split('|').map(pair).collect();
        let focused = arguments.last().unwrap().0.clone();
        let path = path.split(' ').map(String::from).collect();
        (self.incoming(who, place(channel), Request::Command { path, arguments }), focused)
    }

    async fn typing_in(&mut self, who: &str, channel: &str, line: &str) -> Vec<Completion> {
        let (incoming, focused) = self.slash(who, channel, line);
        self.host.suggest(incoming, focused).await
    }

    async fn typing(&mut self, who: &str, line: &str) -> Vec<Completion> {
        self.typing_in(who, CHANNEL, line).await
    }

    pub(super) async fn runs(&mut self, who: &str, line: &str) -> Said {
        let (incoming, _) = self.slash(who, CHANNEL, line);
        self.send(incoming, None).await
    }
}

fn values(found: &[Completion]) -> Vec<&str> {
    found.iter().map(|it| it.value.as_str()).collect()
}

/// The labels, less any tag.
fn names(found: &[Completion]) -> Vec<String> {
    let name = |it: &Completion| it.label.to_string().split(" #").next().unwrap().to_owned();
    let mut names: Vec<_> = found.iter().map(name).collect();
    names.sort();
    names
}

#[tokio::test]
async fn whole_matches_are_played_by_suggestions_which_only_the_seat_on_turn_gets() {
    let games: [(_, _, &[_]); 3] = [
        ("bettler", "seats=3 rounds=2", &["play cards", "give card"]),
        ("president", "rounds=2 jokers", &["play cards", "give cards"]),
        (
            "sheepshead",
            "seats=5 hands=2",
            &["call partner", "under card", "bury cards", "play card"],
        ),
    ];
    let people = ["Ann", "Ben", "Cy", "Dee", "Fay"];
    for (seats, (game, options, commands)) in [3, 4, 5].into_iter().zip(games) {
        let (mut chat, mut used) = (Chat::new().await, Vec::new());
        chat.begins(&people[..seats], &format!("{game} {options} auto-skip=off")).await;
        while let Some(who) = chat.next_turn().await {
            let mut chosen = None;
            for command in commands {
                let line = format!("{game} {command}:");
                // In President's trade two are asked at once.
                let gives_too = |other: &str| {
                    *command == "give cards" && chat.seen_by(other).any(|it| !it.moves().is_empty())
                };
                let others =
                    people.iter().chain(&["Eve"]).filter(|it| **it != who && !gives_too(it));
                for other in others.collect::<Vec<_>>() {
                    assert_eq!(chat.typing(other, &line).await, [], "{other} at {who}'s turn");
                }
                let found = chat.typing(&who, &line).await;
                assert!(found.len() <= 25);
                chosen = chosen.or(found.first().map(|it| (command, line, it.clone())));
            }
            let Some((command, line, Completion { label, value })) = chosen else {
                chat.moves_on().await;
                continue;
            };
            // An app sends the label of a command that was edited.
            let (before, sent) = (chat.hand(&who), [value, label.to_string()]);
            let answer = chat.runs(&who, &format!("{line}{}", sent[used.len() % 2])).await;
            assert!(matches!(answer.answer, crate::Answer::Hand { wanted: false, .. }), "{answer}");
            assert_ne!(chat.hand(&who).content, before.content);
            used.push(*command);
        }
        let mut unused = commands.iter().filter(|it| !used.contains(it));
        assert!(unused.all(|it| *it == "under card"), "{used:?}");
    }
}

#[tokio::test]
async fn moves_are_narrowed_by_what_is_typed_and_a_race_has_none() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3").await;
    let who = chat.next_turn().await.unwrap();
    let all = chat.typing(&who, "bettler play cards:").await;
    assert_eq!(all.len(), chat.hand(&who).moves().len());
    let pair = chat.hand(&who).moves().into_iter().find(|it| it.split(' ').count() == 2).unwrap();
    let found = chat.typing(&who, &format!("bettler play cards:{}", pair.replace(' ', ""))).await;
    assert_eq!(found[0].label.to_string().replace(['♣', '♦', '♥', '♠'], ""), pair);
    assert_eq!(chat.typing(&who, "bettler play cards:zz").await, []);

    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "karuta").await;
    assert_eq!(chat.typing("Ann", "karuta claim position:").await, []);
}

#[tokio::test]
async fn codes_are_those_of_listed_tables_that_would_let_the_asker_in() {
    let mut chat = Chat::new().await;
    chat.says_in("Ann", "attic", "create name=Attic").await;
    chat.says_in("Ben", "staff", "sheepshead create name=Staff").await;
    chat.says_in("Cy", "hall@far", "create name=Private").await;
    chat.says_in("Dee", "yard@far", "create name=Open public").await;
    let form = chat.says_in("Fay", "cellar", "create name=Locked password").await;
    chat.fills_in("Fay", &form, "sesame").await;
    chat.sets_access("Eve", "staff", Access::Barred);
    let tables = |found: Vec<Completion>| {
        let name = |it: &Completion| it.label.to_string().split(" · ").nth(2).unwrap().to_owned();
        let mut names: Vec<_> = found.iter().map(name).collect();
        names.sort();
        names
    };
    for line in ["bettler join code:", "cards watch code:"] {
        assert_eq!(tables(chat.typing("Eve", line).await), ["Attic", "Locked", "Open"]);
    }
    assert_says!(chat.typing("Eve", "bettler join code:lock").await[0].label, "🔒");
    assert_says!(chat.typing("Gus", "sheepshead join code:").await[0].label, "Staff");

    chat.says_in("Eve", "hall@far", "list").await;
    chat.says_in("Mod", "hall@far", "ban Eve").await;
    let found = chat.typing("Eve", "bettler join code:").await;
    assert_eq!(tables(found), ["Attic", "Locked"]);
    let attic = chat.typing("Eve", "bettler join code:att").await.remove(0);
    assert_says!(chat.runs("Eve", &format!("bettler join code:{}", attic.value)).await, "a seat");
    assert_says!(chat.runs("Gus", &format!("bettler join code:{}", attic.label)).await, "a seat");
    assert_eq!(chat.typing("Eve", "bettler join code:").await, []);
}

async fn people_are_those_whom_the_asker_could_list(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says_in("Quux", "hall@far", "create public").await;
    for who in ["Ann", "Ben", "Cy", "Mod"] {
        chat.says(who, "list").await;
    }
    assert_eq!(names(&chat.typing("Ann", "cards whisper person:").await), ["Ben", "Cy", "Mod"]);
    assert_eq!(names(&chat.typing("Ann", "cards stats person:a").await), ["Ann"]);
    let ben = chat.typing("Ann", "cards whisper person:@be").await.remove(0);
    for to in [ben.value, ben.label.to_string()] {
        assert_says!(
            chat.runs("Ann", &format!("cards whisper person:{to}|text:Hi")).await,
            "To Ben"
        );
    }

    // A block must not show in whom the blocked player is offered.
    chat.says("Ben", "block Ann").await;
    assert_eq!(names(&chat.typing("Ann", "cards whisper person:ben").await), ["Ben"]);
    assert_eq!(names(&chat.typing("Ben", "cards unblock person:").await), ["Ann"]);
    assert_eq!(chat.typing("Cy", "cards unblock person:").await, []);

    chat.says("Mod", "ban Cy").await;
    chat.says("Mod", "ban <@Quux>").await;
    let quux = chat.tag("Quux").await;
    assert_eq!(names(&chat.typing("Mod", "cards mod unban person:").await), [&quux, "Cy"]);
    for (who, line) in [("Ann", "mod unban"), ("Ann", "mod ban"), ("Cy", "whisper")] {
        assert_eq!(chat.typing(who, &format!("cards {line} person:")).await, [], "{line}");
    }
}

#[tokio::test]
async fn a_host_is_offered_those_whom_the_command_can_be_given_for() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.presses("Ben", "Join").await;
    chat.says("Ann", "computer").await;
    assert_eq!(names(&chat.typing("Ann", "cards table hints player:").await), ["Ann", "Ben"]);
    assert_eq!(chat.typing("Ben", "cards table kick player:").await, []);
    let found = chat.typing("Ann", "cards table kick player:").await;
    assert_eq!(found.len(), 2);
    for Completion { value, .. } in found {
        assert_says!(
            chat.runs("Ann", &format!("cards table kick player:{value}")).await,
            "removed"
        );
    }
    assert_eq!(chat.typing("Ann", "cards table kick player:").await, []);
}

#[tokio::test]
async fn rule_sets_are_the_built_in_ones_and_this_servers() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "house import\nname = \"ours\"\nabout = \"Fridays\"").await;
    let found = chat.typing("Ben", "sheepshead create rules:").await;
    assert!(found[0].label.to_string() == "ours · Fridays" && values(&found).contains(&"spitz"));
    let far = chat.typing_in("Ben", "hall@far", "sheepshead create rules:").await;
    assert_eq!(far, found[1..]);
    assert_eq!(values(&chat.typing("Ann", "sheepshead house do:delete|set:").await), ["ours"]);
    assert_eq!(chat.typing("Ben", "sheepshead house do:delete|set:").await, []);
    chat.runs("Ben", &format!("sheepshead create rules:{}", found[0].label)).await;
    assert_says!(chat.table(), "House rules: ours");
}

#[tokio::test]
async fn every_help_word_and_every_period_finds_something_in_each_language() {
    let mut chat = Chat::new().await;
    for (language, nothing) in [("en", "I find nothing"), ("de", "finde ich nichts")] {
        chat.says("Ann", &format!("settings language={language}")).await;
        let unknown = chat.says("Ann", "help qqqqq").await.to_string();
        assert_says!(unknown, nothing);
        assert_eq!(chat.typing("Ann", "cards help word:").await.len(), 25);
        for letter in ["b", "sch", "t"] {
            let found = chat.typing("Ann", &format!("cards help word:{letter}")).await;
            assert!(found[0].value.starts_with(letter), "{found:?}");
            for Completion { value, .. } in found.into_iter().take(6) {
                let answer = chat.runs("Ann", &format!("cards help word:{value}")).await;
                assert!(!answer.to_string().contains(nothing), "{value}: {answer}");
            }
        }
    }
    let found = chat.typing("Ben", "bettler highscores period:").await;
    assert_eq!(values(&found)[..3], ["2027-01", "2027", "2026-12"]);
    let november = chat.typing("Ben", "bettler highscores period:nov").await.remove(0);
    let answer = chat.runs("Ben", &format!("bettler highscores period:{}", november.label)).await;
    assert_says!(answer, "among people, November 2026");
}

async fn typing_stores_nothing(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says_in("Ann", "attic", "sheepshead create").await;
    let (before, sent) = (chat.dump().await, chat.sent.len());
    chat.nicknames.insert(("Ann".into(), "server".into()), "Annie".into());
    for line in ["bettler join code:", "cards stats person:", "sheepshead create rules:"] {
        assert_ne!(chat.typing("Quux", line).await, [], "{line}");
        chat.typing("Ann", line).await;
    }
    chat.settle().await;
    assert_eq!((chat.dump().await, chat.sent.len()), (before, sent));
}

#[tokio::test]
async fn typing_has_a_rate_of_its_own_and_gets_nothing_where_the_bot_does_not_serve() {
    let servers = Some(vec!["server".to_owned()]);
    let limited = HostSettings { commands_per_second: Some(2), servers, ..settings(1) };
    let mut chat = Chat::with(limited, vec![platform("chat")]).await;
    let line = "sheepshead create rules:";
    assert_eq!(chat.typing_in("Ben", "hall@far", line).await, []);
    for count in 1..=8 {
        assert_eq!(chat.typing("Ann", line).await.is_empty(), count > 6);
    }
    assert_says!(chat.says("Ann", "create").await, "Your table is open");
    chat.wait(1).await;
    assert_ne!(chat.typing("Ann", line).await, []);
}
