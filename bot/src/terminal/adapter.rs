//! The terminal as an adapter: it gives the host requests, and empties the outbox.

use anyhow::bail;
use bettler_host::{
    Abilities, Account, Address, Answer, CommandStyle, Content, Host, HostSettings, Incoming,
    Language, MessageId, PartId, Phrase, Place, PlaceKind, Platform, Purpose, Request, SendKind,
    Span, Store, Text, Time,
};
use bettler_render::{Scene, Style};

use super::keywords::Keyword;
use super::timeline::Timeline;

/// A message that the host has published.
pub(super) struct Output {
    /// Whose hand it is. `None` for what everyone at the keyboard may read.
    pub(super) owner: Option<usize>,
    pub(super) part: PartId,
    pub(super) purpose: Purpose,
    /// It is a new message, and no edit.
    pub(super) posted: bool,
    /// It is meant for one person, even if all may read it.
    pub(super) direct: bool,
    /// It counts down to a reveal.
    pub(super) countdown: bool,
    pub(super) content: Content,
    pub(super) scene: Option<(Scene, Style)>,
}

pub(super) struct TerminalAdapter {
    host: Host,
    pub(super) time: Timeline,
    /// When the current line was entered.
    entered: Time,
    platform: Platform,
    /// The language of the environment, in place of a chat app's.
    locale: Option<Language>,
    /// The language of whoever typed last.
    language: Language,
    pub(super) people: usize,
    events: u64,
    /// How many events were [numbered apart](Self::number_apart), once that has begun.
    other_events: Option<u64>,
    messages: u64,
}

impl TerminalAdapter {
    /// With `scenes` it has buttons too. Without, it is taken for a script.
    pub(super) async fn start(
        people: usize,
        settings: HostSettings,
        scenes: bool,
    ) -> anyhow::Result<TerminalAdapter> {
        let (store, time) = (Store::in_memory().await?, Timeline::start(scenes));
        let platform = Platform("terminal".to_owned());
        let abilities = Abilities {
            platform: platform.clone(),
            label: "the terminal".to_owned(),
            commands: CommandStyle::Typed(""),
            buttons: scenes,
            pictures: false,
            scenes,
            scripted: !scenes,
            panels: false,
            other_places: false,
            appends: false,
            polls: false,
            invites: false,
            edit_window: None,
        };
        let host = Host::start(store, settings, vec![abilities], time.clock().clone()).await?;
        let locale = locale();
        let language = locale.unwrap_or_default();
        Ok(TerminalAdapter {
            host,
            entered: time.clock().now(),
            time,
            platform,
            locale,
            language,
            people,
            events: 0,
            other_events: None,
            messages: 0,
        })
    }

    /// Makes a table, and seats everyone.
    pub(super) async fn open_table(
        &mut self,
        game: &str,
        arguments: Vec<(String, String)>,
    ) -> anyhow::Result<()> {
        let create =
            Request::Command { path: vec![game.to_owned(), "create".to_owned()], arguments };
        if let Answer::Note(refusal) | Answer::Private(refusal) = self.send(0, create).await {
            bail!("{}", refusal.text());
        }
        for person in 1..self.people {
            if let Answer::Note(_) | Answer::Private(_) = self.send_text(person, "join").await {
                bail!("--humans is {}, but the table has only {person} seats", self.people);
            }
        }
        Ok(())
    }

    /// The ids of the events by which people get ready go into the deal. From now on only those are
    /// counted, so that a seed deals the same cards whatever else is done in the lobby.
    pub(super) fn number_apart(&mut self) {
        self.other_events = Some(0);
    }

    /// Sets the time of the requests that follow.
    pub(super) fn enter_at(&mut self, time: Time) {
        self.entered = time;
        self.time.clock().advance_to(time);
    }

    pub(super) async fn send_text(&mut self, person: usize, line: &str) -> Answer {
        self.send(person, Request::Text(line.to_owned())).await
    }

    /// Sends `keyword` for all but `speaker`: one `ready` or `back` counts for the whole keyboard.
    pub(super) async fn send_for_others(&mut self, speaker: usize, keyword: &str) {
        for person in (0..self.people).filter(|&person| person != speaker) {
            self.send_text(person, keyword).await;
        }
    }

    /// Closes the table as a moderator without a seat, since a player who closes it resigns.
    pub(super) async fn close_table(&mut self) {
        let language = self.language;
        self.send_text(self.people, "close").await;
        self.language = language;
    }

    pub(super) async fn send(&mut self, person: usize, request: Request) -> Answer {
        let readies =
            matches!(Keyword::of_request(&request), Some(Keyword::Ready | Keyword::Rematch));
        let (prefix, count) = match self.other_events.as_mut().filter(|_| !readies) {
            Some(count) => ("other-", count),
            None => ("", &mut self.events),
        };
        *count += 1;
        let event = format!("{prefix}{count}");
        let account = Account { platform: self.platform.clone(), id: person.to_string() };
        let incoming = Incoming {
            event,
            at: self.entered,
            account: account.clone(),
            name: self.name(person),
            place: self.place(true),
            kind: PlaceKind::Shared,
            server: None,
            moderator: true,
            missing_permissions: Vec::new(),
            parent: None,
            language: self.locale,
            nickname: None,
            replying_to: None,
            request,
        };
        let answer = self.host.handle(incoming).await;
        self.language = self.host.language_of(&account, self.locale).await;
        answer
    }

    /// Everything published so far, and the time of the host's next timer.
    pub(super) async fn collect(&mut self) -> anyhow::Result<(Vec<Output>, Option<Time>)> {
        let mut outputs = Vec::new();
        // A table is told of each delivery, and may then publish more.
        loop {
            let due = self.settle().await;
            if !self.deliver(&mut outputs)? {
                return Ok((outputs, due));
            }
        }
    }

    /// Waits for all that is due by now, and returns the time of the host's next timer.
    pub(super) async fn settle(&self) -> Option<Time> {
        self.host.settle().await
    }

    /// Returns whether the outbox held anything.
    pub(super) fn deliver(&mut self, outputs: &mut Vec<Output>) -> anyhow::Result<bool> {
        let mut any = false;
        while let Some(lease) = self.host.outbox().next(&self.platform, |_| true) {
            any = true;
            let pending = lease.pending().clone();
            let (purpose, (content, scene)) = (pending.purpose, lease.unpainted());
            let output = |owner| Output {
                owner,
                part: lease.part().clone(),
                purpose,
                posted: matches!(pending.kind, SendKind::Post { .. }),
                direct: !matches!(pending.address, Address::Place(_)),
                countdown: pending.reveal_in.is_some(),
                content,
                scene,
            };
            match (&pending.address, purpose) {
                (_, Purpose::Removal | Purpose::Reminder) => {}
                (Address::Direct(account), Purpose::Prompt | Purpose::Hand) => {
                    outputs.push(output(Some(account.id.parse()?)));
                }
                _ => outputs.push(output(None)),
            }
            match pending.kind {
                SendKind::Delete(_) => lease.deleted(),
                SendKind::Edit(message) => lease.delivered(message, self.time.now()),
                SendKind::Post { .. } => {
                    self.messages += 1;
                    let place = self.place(matches!(pending.address, Address::Place(_)));
                    let message = MessageId { place, id: self.messages.to_string() };
                    lease.delivered(message, self.time.now());
                }
            }
        }
        Ok(any)
    }

    pub(super) fn phrase(&self, phrase: Phrase) -> Text {
        self.host.phrase(&self.platform, self.language, phrase).text()
    }

    /// The one-line description of a game.
    pub(super) fn about(&self, game: &str) -> Option<Text> {
        let entry = self.host.menu().into_iter().find(|entry| entry.name == game)?;
        Some(Span::Strong(entry.description.get(self.language).to_owned()).into())
    }

    /// A person's name, which stays the same when they change their language.
    pub(super) fn name(&self, person: usize) -> String {
        let name = Phrase::PlayerName { number: person + 1, people: self.people };
        self.host.phrase(&self.platform, self.locale.unwrap_or_default(), name).text().to_string()
    }

    fn place(&self, shared: bool) -> Place {
        let id = if shared { "table" } else { "hands" }.to_owned();
        Place { platform: self.platform.clone(), id }
    }
}

/// The first of these variables that is set decides, as POSIX has it.
fn locale() -> Option<Language> {
    let mut values = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().flat_map(std::env::var);
    Language::of_locale(&values.find(|value| !value.is_empty())?)
}
