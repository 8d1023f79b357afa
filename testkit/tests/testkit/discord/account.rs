//! Who may call, and registering commands.

use bettler_testkit::discord::Config;
use serde_json::{Value, json};

use super::bot::{Bot, Reply, lifted, messages};

#[tokio::test]
async fn the_bot_can_ask_who_it_is_and_where_to_connect() {
    let bot = Bot::with(Config { shards: 3, ..lifted() });
    for path in ["/users/@me", "/applications/@me", "/oauth2/applications/@me"] {
        let answer = bot.call("GET", path, Value::Null).await.ok();
        assert_eq!(answer["id"], bot.discord.bot_id().to_string());
    }
    let gateway = bot.call("GET", "/gateway/bot", Value::Null).await.ok();
    assert_eq!(
        (&gateway["url"], &gateway["shards"]),
        (&bot.discord.gateway_url().into(), &3.into())
    );
    bot.call("GET", "/guilds/1", Value::Null).await.refused(404, 0);
}

#[tokio::test]
async fn a_request_needs_the_token_a_bots_user_agent_and_a_content_type() {
    let bot = Bot::new();
    let get = |path: &str| bot.client.get(bot.url(path));
    Reply::to(get("/gateway")).await.ok();
    Reply::to(get("/users/@me")).await.refused(401, 0);
    for token in ["Bot wrong", bot.discord.token()] {
        Reply::to(get("/users/@me").header("authorization", token)).await.refused(401, 0);
    }
    Reply::to(get("/gateway").header("user-agent", "curl/8")).await.refused(403, 40333);

    let post = |body: &'static str| bot.request("POST", &messages(bot.cards)).body(body);
    Reply::to(post(r#"{"content":"hi"}"#)).await.refused(400, 50035);
    Reply::to(post("{").header("content-type", "application/json")).await.refused(400, 50109);
    assert_eq!(bot.discord.refusals().len(), 6);
    assert_eq!(bot.discord.requests().len(), 7);
}

fn option(name: &str, kind: u64, more: Value) -> Value {
    let mut option = json!({"name": name, "description": "d", "type": kind});
    option.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    option
}

#[tokio::test]
async fn each_command_rule_refuses_its_breach_and_accepts_the_neighbour() {
    let bot = Bot::new();
    let command = |more: Value| json!([option("cards", 1, more)]);
    let with = |options: Vec<Value>| command(json!({"options": options}));
    let plain = |name: &str| option(name, 3, json!({}));
    let required = || option("r", 3, json!({"required": true}));
    let nest = |kind, inner| option("n", kind, json!({"options": [inner]}));
    let many = |count| with((0..count).map(|n| plain(&format!("o{n}"))).collect());
    let choices = |name: &str, count: usize, length: usize| {
        let choice = |n| json!({"name": format!("{n:length$}"), "value": format!("{n:length$}")});
        option(name, 3, json!({"choices": (0..count).map(choice).collect::<Value>()}))
    };
    let locale = |tag: &str| command(json!({"name_localizations": {tag: "karten"}}));
    let rules = [
        ("name", command(json!({"name": "kärt-chen"})), command(json!({"name": "Cards"}))),
        ("name", command(json!({"name": "a".repeat(32)})), command(json!({"name": "two words"}))),
        (
            "description",
            command(json!({"description": "é".repeat(100)})),
            command(json!({"description": "é".repeat(101)})),
        ),
        ("required", with(vec![required(), plain("a")]), with(vec![plain("a"), required()])),
        ("twice", with(vec![plain("a"), plain("b")]), with(vec![plain("a"), plain("a")])),
        ("locale", locale("de"), locale("de-DE")),
        ("25", many(25), many(26)),
        ("choices", with(vec![choices("a", 25, 2)]), with(vec![choices("a", 26, 2)])),
        (
            "8000",
            with(vec![choices("a", 25, 100), choices("b", 14, 100)]),
            with(vec![choices("a", 25, 100), choices("b", 15, 100)]),
        ),
        (
            "nested",
            with(vec![nest(2, nest(1, plain("a")))]),
            with(vec![nest(1, nest(1, plain("a")))]),
        ),
        ("nested", with(vec![nest(1, plain("a"))]), with(vec![nest(1, plain("a")), plain("b")])),
        (
            "no field",
            command(json!({"default_member_permissions": "8192"})),
            command(json!({"permisions": "8192"})),
        ),
    ];
    for (reason, good, bad) in rules {
        bot.register(good).await.ok();
        bot.register(bad).await.refused(400, 50035);
        let refusal = bot.discord.refusals().pop().unwrap();
        assert!(refusal.reason.contains(reason), "{reason}: {refusal}");
    }
}

#[tokio::test]
async fn commands_can_be_read_back_and_keep_their_ids() {
    let bot = Bot::new();
    let first = bot.register(json!([{"name": "hand", "description": "Old"}])).await.ok();
    bot.register(json!([{"name": "hand", "description": "New", "options": []}])).await.ok();
    let path = format!("/applications/{}/commands", bot.discord.bot_id());
    let now = bot.call("GET", &path, Value::Null).await.ok();
    assert_eq!((&now[0]["id"], &now[0]["description"]), (&first[0]["id"], &"New".into()));
    bot.call("GET", "/applications/1/commands", Value::Null).await.refused(404, 10002);
}

#[tokio::test]
async fn with_activities_on_the_entry_point_has_to_be_sent_again() {
    let bot = Bot::new();
    bot.discord.enable_activities();
    let hand = json!({"name": "hand", "description": "Your hand"});
    bot.register(json!([hand])).await.refused(400, 50240);
    let launch = json!({"type": 4, "name": "launch", "description": "Play", "handler": 2});
    assert_eq!(bot.register(json!([hand, launch])).await.ok()[1]["handler"], 2);
    let misplaced = json!({"name": "hand", "description": "Your hand", "handler": 2});
    bot.register(json!([misplaced, launch])).await.refused(400, 50035);
}

#[tokio::test]
async fn add_app_lacks_the_bot_scope_until_it_is_added() {
    let bot = Bot::new();
    let scopes = async || {
        let mut application = bot.call("GET", "/applications/@me", Value::Null).await.ok();
        application["integration_types_config"]["0"]["oauth2_install_params"]["scopes"].take()
    };
    assert_eq!(scopes().await, json!(["applications.commands"]));
    bot.discord.set_install_settings(Some((&["bot"], 0)));
    assert_eq!(scopes().await, json!(["bot"]));
}
