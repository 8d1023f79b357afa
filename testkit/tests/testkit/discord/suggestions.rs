//! Autocomplete.

use std::time::Duration;

use bettler_testkit::discord::{Choice, Interaction};
use serde_json::{Value, json};

use super::bot::{Bot, text};

fn option(name: &str, more: Value) -> Value {
    let mut option = json!({"type": 3, "name": name, "description": name, "required": true});
    option.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    option
}

fn whisper(options: Value) -> Value {
    json!([{"name": "whisper", "description": "Whisper", "options": options}])
}

fn suggesting(choices: impl IntoIterator<Item = (String, Value)>) -> Value {
    let choices = choices.into_iter().map(|(name, value)| json!({"name": name, "value": value}));
    json!({"type": 8, "data": {"choices": choices.collect::<Value>()}})
}

async fn begin(bot: &Bot) -> Interaction {
    let options = json!([option("to", json!({"autocomplete": true})), option("text", json!({}))]);
    bot.register(whisper(options)).await.ok();
    bot.ann.try_begin(bot.cards, "/whisper to:B").unwrap()
}

#[tokio::test]
async fn only_an_option_for_typing_without_choices_is_completed() {
    let bot = Bot::new();
    let choices = json!({"autocomplete": true, "choices": [{"name": "a", "value": "a"}]});
    for wrong in [choices, json!({"autocomplete": true, "type": 5})] {
        bot.register(whisper(json!([option("to", wrong)]))).await.refused(400, 50035);
    }
    let mut shard = bot.session(json!({})).await;
    begin(&bot).await;
    let event = shard.event("INTERACTION_CREATE").await;
    let focused = json!([{"name": "to", "type": 3, "value": "B", "focused": true}]);
    assert_eq!((&event["type"], &event["data"]["options"]), (&json!(4), &focused));
    assert!(bot.ann.try_begin(bot.cards, "/whisper to:Bob text:h").is_err());
}

#[tokio::test]
async fn suggestions_are_few_short_strings_and_cannot_be_deferred_or_followed_up() {
    let bot = Bot::new();
    let typing = begin(&bot).await;
    let one = |name: &str, value: Value| suggesting([(name.to_owned(), value)]);
    for wrong in [
        json!({"type": 5}),
        json!({"type": 4, "data": text("Bob")}),
        json!({"type": 8, "data": {}}),
        suggesting((0..26).map(|it| (it.to_string(), it.to_string().into()))),
        one("", "Bob".into()),
        one(&"B".repeat(101), "Bob".into()),
        one("Bob", "B".repeat(101).into()),
        one("Bob", 7.into()),
    ] {
        bot.answer(&typing, wrong).await.refused(400, 50035);
    }
    bot.answer(&typing, one("Bob", "#7".into())).await.ok();
    let bob = Choice { name: "Bob".to_owned(), value: "#7".to_owned() };
    assert_eq!(typing.acknowledged().await.choices, [bob]);
    bot.webhook("POST", &typing, "", text("more")).await.refused(404, 10015);

    let late = begin(&bot).await;
    bot.discord.skip(Duration::from_secs(4));
    bot.answer(&late, suggesting([])).await.refused(404, 10062);
    bot.answer(&bot.command().await, suggesting([])).await.refused(400, 50035);
}
