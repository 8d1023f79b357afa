//! Finding the homeserver from the user's id, through a web site on loopback.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{StatusCode, Uri, header};
use bettler_testkit::matrix::{Config, Privacy, Synapse};
use serde_json::json;
use tokio::net::TcpListener;

use super::home::{CONNECTED, Home};
use crate::process::{Bot, finish};

const FILE: &str = "/.well-known/matrix/client";

/// Gives one answer for [`FILE`], and 404 for all else.
#[derive(Clone)]
struct Site {
    name: String,
    answer: Arc<Mutex<(StatusCode, String)>>,
    paths: Arc<Mutex<Vec<String>>>,
}

impl Site {
    async fn start() -> Site {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let name = listener.local_addr().unwrap().to_string();
        let site = Site { name, answer: Arc::default(), paths: Arc::default() };
        let served = site.clone();
        let respond = move |uri: Uri| {
            served.paths.lock().unwrap().push(uri.path().to_owned());
            let (status, body) = served.answer.lock().unwrap().clone();
            let status = if uri.path() == FILE { status } else { StatusCode::NOT_FOUND };
            std::future::ready((status, [(header::LOCATION, FILE)], body))
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(respond)).into_future());
        site
    }

    fn answers(&self, status: u16, body: &str) {
        *self.answer.lock().unwrap() = (StatusCode::from_u16(status).unwrap(), body.to_owned());
    }

    fn take_paths(&self) -> Vec<String> {
        std::mem::take(&mut self.paths.lock().unwrap())
    }
}

fn naming(url: &str) -> String {
    json!({"m.homeserver": {"base_url": url}}).to_string()
}

/// On another thread, since the site has to go on answering.
async fn doctor(bot: &Bot) -> String {
    let command = bot.prepare(&["doctor"]);
    tokio::task::spawn_blocking(|| finish(command)).await.unwrap().stdout
}

async fn restart(bot: &mut Bot) {
    bot.kill();
    std::fs::write(bot.home().join("log"), "").unwrap();
    bot.start_again();
    bot.wait_for_log(CONNECTED).await;
}

#[tokio::test]
async fn the_user_id_is_enough_and_the_session_stays_with_its_server_until_the_operator_moves_it() {
    let site = Site::start().await;
    let config = Config { server_name: site.name.clone(), ..Config::default() };
    let home = Home::on(Synapse::start_with(config).unwrap()).await;
    let (url, moved) = (home.synapse.url(), home.synapse.proxy().unwrap());
    site.answers(200, &naming(&format!("{url}/")));
    let mut bot = home.start(&home.settings().replace("homeserver =", "# homeserver =")).await;
    assert!(bot.log().contains(&format!("has its homeserver at {url}")));
    home.direct(Privacy::Encrypted, &home.synapse.player("Ann").await).await;

    site.answers(200, &naming(&moved.url()));
    restart(&mut bot).await;
    let warning = format!("now has its homeserver at {}, but the bot stays at {url}", moved.url());
    assert!(bot.log().contains(&warning) && doctor(&bot).await.contains(&warning));
    assert_eq!(moved.requests(""), 0);

    site.answers(503, "");
    restart(&mut bot).await;

    site.take_paths();
    bot.reconfigure(|it| {
        it.replace(&format!("# homeserver = '{url}"), &format!("homeserver = '{}", moved.url()))
    });
    restart(&mut bot).await;
    assert!(moved.requests("/sync") > 0 && site.take_paths().is_empty());
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_site_that_names_no_usable_homeserver_ends_the_run_with_the_cause() {
    let site = Site::start().await;
    let with_login = naming(&format!("http://ann:secret@{}", site.name));
    for (status, body, cause) in [
        (200, "<html>", "is not JSON"),
        (200, "{}", "names no homeserver"),
        (200, &with_login, "has no address as its `base_url`"),
        (200, &naming(&format!("ftp://{}", site.name)), "names an address that is not https"),
        (200, &" ".repeat(100_000), "is larger than 64 KiB"),
        (302, "", "redirects too often"),
        (403, "", "answers with status 403"),
        (404, "", &format!("there is none at http://{}", site.name)),
    ] {
        site.answers(status, body);
        let settings = format!("[matrix]\nuser = '@bot:{}'\npassword = 'hunter2'", site.name);
        let mut bot = Bot::start_without_discord(&settings);
        assert_eq!(bot.exit().await.code(), Some(1));
        for told in [bot.log(), doctor(&bot).await] {
            assert!(told.contains(cause) && told.contains("or set `homeserver`"), "{told}");
        }
        let paths = site.take_paths();
        assert!(paths.iter().all(|it| it == FILE || it.ends_with("/versions")), "{paths:?}");
    }
}
