//! A chat platform in memory, with an adapter that takes one step at a time.

mod adapter;
mod lookup;
mod message;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use bettler_core::table::CommittedTable;

use crate::*;

pub(super) use adapter::{check_bounds, rings};
pub(super) use lookup::Answers;
pub(crate) use message::{Message, Said};

pub(super) const CHANNEL: &str = "lounge";
/// A channel in which the bot can open threads, whose ids begin with its own.
pub(super) const HALL: &str = "hall";
const START: Time = Time(1_800_000_000_000);

type Fault = Box<dyn Fn(&PendingSend, &Content) -> Option<Failure>>;

pub(crate) struct Chat {
    pub(super) host: Host,
    pub(crate) store: Store,
    pub(super) clock: Clock,
    pub(super) settings: HostSettings,
    pub(super) platforms: Vec<Abilities>,
    /// The messages that stand now, oldest first.
    pub(super) messages: Vec<Message>,
    /// Every version of every message that was sent.
    pub(super) sent: Vec<Message>,
    /// The new messages that made a phone ring, each with its time.
    pub(super) pings: Vec<(Time, Address, Content)>,
    /// Sends nothing while set, as if rate limited.
    pub(super) stalled: bool,
    pub(super) fault: Option<Fault>,
    pub(super) answers: Arc<Answers>,
    /// By person and server.
    pub(super) nicknames: HashMap<(String, String), String>,
    /// The places where the bot is only a guest.
    pub(super) guest_in: Vec<Place>,
    /// The tables that slept when the host was last at rest.
    pub(super) asleep: Vec<Arc<CommittedTable>>,
    pub(super) events: u64,
    pub(super) ids: u64,
}

pub(super) fn platform(name: &str) -> Abilities {
    Abilities {
        platform: Platform(name.to_owned()),
        label: name.to_owned(),
        commands: CommandStyle::Slash,
        buttons: true,
        pictures: false,
        scenes: false,
        scripted: false,
        panels: true,
        other_places: true,
        appends: false,
        polls: false,
        invites: false,
        edit_window: Some(Duration::from_secs(3600)),
    }
}

/// A platform that appends, has no buttons, and needs its DMs accepted.
pub(super) fn plain_platform(name: &str) -> Abilities {
    Abilities {
        commands: CommandStyle::Typed("!"),
        buttons: false,
        panels: false,
        appends: true,
        polls: true,
        invites: true,
        edit_window: None,
        ..platform(name)
    }
}

/// `who` and places are on the platform `chat`, unless written as `platform/name`.
fn split(name: &str) -> (Platform, String) {
    let (platform, name) = name.split_once('/').unwrap_or(("chat", name));
    (Platform(platform.to_owned()), name.to_owned())
}

pub(super) fn account(who: &str) -> Account {
    let (platform, id) = split(who);
    Account { platform, id }
}

pub(super) fn place(name: &str) -> Place {
    let (platform, id) = split(name);
    Place { platform, id }
}

pub(super) fn direct(account: &Account) -> Place {
    Place { platform: account.platform.clone(), id: format!("dm-{}", account.id) }
}

pub(super) fn settings(seed: u64) -> HostSettings {
    HostSettings {
        seed: Some(seed),
        commands_per_second: None,
        effort: 4,
        ..HostSettings::default()
    }
}

impl Chat {
    pub(super) async fn new() -> Chat {
        Chat::with(settings(1), vec![platform("chat")]).await
    }

    /// On a platform with buttons and pictures.
    pub(super) async fn pictured() -> Chat {
        Chat::with(settings(1), vec![Abilities { pictures: true, ..platform("chat") }]).await
    }

    pub(super) async fn with(settings: HostSettings, platforms: Vec<Abilities>) -> Chat {
        Chat::on(Store::in_memory().await.unwrap(), settings, platforms).await
    }

    pub(crate) async fn on_store(store: Store) -> Chat {
        Chat::on(store, settings(1), vec![platform("chat")]).await
    }

    pub(super) async fn on(
        store: Store,
        settings: HostSettings,
        platforms: Vec<Abilities>,
    ) -> Chat {
        Chat::at(START, store, settings, platforms).await
    }

    pub(super) async fn at(
        now: Time,
        store: Store,
        settings: HostSettings,
        platforms: Vec<Abilities>,
    ) -> Chat {
        let clock = Clock::manual(now);
        let host = Host::start(store.clone(), settings.clone(), platforms.clone(), clock.clone())
            .await
            .unwrap();
        let (messages, sent, answers) = (Vec::new(), Vec::new(), Arc::<Answers>::default());
        answers.serve(&host, &platforms);
        Chat {
            host,
            store,
            clock,
            settings,
            platforms,
            messages,
            sent,
            pings: Vec::new(),
            stalled: false,
            fault: None,
            answers,
            nicknames: HashMap::new(),
            guest_in: Vec::new(),
            asleep: Vec::new(),
            events: 0,
            ids: 0,
        }
    }

    /// Every table that is not closed, awake or not.
    pub(super) fn tables(&self) -> Vec<Arc<CommittedTable>> {
        let awake = self.host.state.tables.awake().into_iter().map(|it| it.current());
        let all = self.asleep.iter().cloned().chain(awake).map(|it| (it.table.id, it));
        BTreeMap::from_iter(all).into_values().collect()
    }

    /// Keeps what it has if a test has broken the store.
    async fn read_sleepers(&mut self) {
        let Ok(ids) = self.store.next_sleepers(&[], Time(i64::MAX), i64::MAX).await else { return };
        let ids: Vec<_> = ids.into_iter().map(|(id, _)| id).collect();
        if let Ok(asleep) = self.host.state.tables.read_sleepers(&ids).await {
            self.asleep = asleep;
        }
    }

    pub(crate) async fn restart(&mut self) {
        self.host.stop().await;
        self.boot().await;
    }

    /// Starts a new host on the store, after the old one was stopped.
    pub(super) async fn boot(&mut self) {
        self.settings.seed = self.settings.seed.map(|seed| seed + 1000);
        let (store, settings) = (self.store.clone(), self.settings.clone());
        self.host =
            Host::start(store, settings, self.platforms.clone(), self.clock.clone()).await.unwrap();
        self.answers.serve(&self.host, &self.platforms);
        self.settle().await;
    }

    pub(super) fn incoming(&mut self, who: &str, place: Place, request: Request) -> Incoming {
        self.events += 1;
        let account = account(who);
        let is_direct = place == direct(&account);
        // A place written as `channel@server` is in a server of its own.
        let server = (!is_direct)
            .then(|| place.id.split_once('@').map_or("server", |(_, it)| it).to_owned());
        let shared = match place.id.as_str() {
            _ if self.guest_in.contains(&place) => PlaceKind::Guest,
            HALL => PlaceKind::Threaded,
            _ => PlaceKind::Shared,
        };
        let parent =
            place.id.split_once("-thread-").map(|(id, _)| Place { id: id.into(), ..place.clone() });
        Incoming {
            event: format!("event-{}", self.events),
            at: self.clock.now(),
            name: account.id.clone(),
            nickname: server
                .clone()
                .and_then(|it| self.nicknames.get(&(who.to_owned(), it)).cloned()),
            moderator: account.id == "Mod",
            account,
            place,
            kind: if is_direct { PlaceKind::Direct } else { shared },
            server,
            missing_permissions: Vec::new(),
            parent,
            language: None,
            replying_to: None,
            request,
        }
    }

    /// A command in the channel.
    pub(crate) async fn says(&mut self, who: &str, line: &str) -> Said {
        self.says_in(who, CHANNEL, line).await
    }

    pub(crate) async fn says_in(&mut self, who: &str, channel: &str, line: &str) -> Said {
        let incoming = self.incoming(who, place(channel), Request::Text(line.to_owned()));
        self.send(incoming, None).await
    }

    pub(super) async fn writes_dm(&mut self, who: &str, line: &str) -> Said {
        let incoming = self.incoming(who, direct(&account(who)), Request::Text(line.to_owned()));
        self.send(incoming, None).await
    }

    /// Presses the button with this label on the newest message that `who` sees it on.
    pub(super) async fn presses(&mut self, who: &str, label: &str) -> Said {
        let message =
            self.seen_by(who).rev().find(|message| message.button(label).is_some()).cloned();
        self.presses_on(
            who,
            &message.unwrap_or_else(|| panic!("{who} sees no {label:?} in {:#?}", self.messages)),
            label,
        )
        .await
    }

    pub(super) async fn presses_on(&mut self, who: &str, message: &Message, label: &str) -> Said {
        let id =
            message.button(label).unwrap_or_else(|| panic!("no {label:?} on {message}")).id.clone();
        let incoming = self.incoming(who, message.id.place.clone(), Request::Press(id));
        self.send(incoming, Some(&message.id)).await
    }

    /// Presses a button on a private answer in the channel.
    pub(super) async fn follows(&mut self, who: &str, said: &Said, label: &str) -> Said {
        let button = said.content.actions.iter().flatten().find(|action| action.label == label);
        let id = button.unwrap_or_else(|| panic!("no {label:?} on {:#?}", said.content)).id.clone();
        let incoming = self.incoming(who, place(CHANNEL), Request::Press(id));
        self.send(incoming, None).await
    }

    pub(super) async fn fills_in(&mut self, who: &str, said: &Said, value: &str) -> Said {
        let Answer::Form(form) = &said.answer else { panic!("no form: {said}") };
        let incoming = self.incoming(
            who,
            place(CHANNEL),
            Request::Form { id: form.id.clone(), value: value.to_owned() },
        );
        self.send(incoming, None).await
    }

    pub(super) async fn wait(&mut self, seconds: u64) {
        let until = self.clock.now() + Duration::from_secs(seconds);
        while let Some(due) = self.settle().await.filter(|due| *due <= until) {
            self.clock.advance_to(due);
        }
        self.clock.advance_to(until);
        self.settle().await;
    }

    pub(super) fn seen_by(&self, who: &str) -> impl DoubleEndedIterator<Item = &Message> {
        let reader = account(who);
        self.messages.iter().filter(move |message| message.is_for(&reader))
    }
}
