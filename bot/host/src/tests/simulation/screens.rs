//! Checks on what people are shown, made as it is sent and whenever faults pause.

use bettler_core::ids::PartId;
use bettler_core::message::{Address, Part, Purpose, RepostPolicy};
use bettler_core::port::{Account, Answer, Content, Request};
use bettler_core::screen;
use bettler_core::table::{Stage, Table};
use bettler_engine::CardSet;

use super::super::chat::{check_bounds, direct};
use super::cards::{all_of, named_in, visible};
use super::identities::PASSWORD;
use super::network::{Message, is_plain};
use super::people::{Event, PEOPLE};
use super::run::{Run, Theme};
use crate::outbox::Lease;

/// Words of the answers that are counted, and what each counts as.
const COUNTED: [(&str, &str); 4] = [
    ("Another try", "another try"),
    ("knowing only what you knew", "review"),
    ("You already sit at a fast table", "second fast table refused"),
    ("Which table is that for?", "asked which table"),
];

impl Run {
    /// The one person who sees what goes to `address`, if there is only one.
    fn reader(&self, address: &Address) -> Option<Account> {
        let mut people = PEOPLE.map(super::super::chat::account).into_iter();
        match address {
            Address::Direct(account) | Address::Panel(account) => Some(account.clone()),
            Address::Place(place) => people.find(|who| direct(who) == *place),
        }
    }

    fn cards_for(&self, table: &Table, reader: Option<&Account>) -> CardSet {
        visible(table, reader.and_then(|who| table.seat_of(self.committed.player(who))))
    }

    /// Whispers go to their two people, and a seed stays secret until its match is over.
    fn check_secrets(&self, text: &str, reader: Option<&Account>) {
        for (whisper, (from, to, _)) in &self.whispers {
            let is = |reader: &Account, who: &Account| {
                reader == who || self.identities.linked.contains(&[reader.clone(), who.clone()])
            };
            let theirs = reader.is_some_and(|reader| is(reader, from) || is(reader, to));
            assert!(theirs || !text.contains(whisper), "{reader:?} reads {whisper}");
        }
        assert!(!text.contains(PASSWORD), "a password is shown:\n{text}");
        if let Some(night) = self.open_night() {
            let seed = serde_json::to_value(night).unwrap()["seed"].take();
            assert!(!text.contains(seed.as_str().unwrap()), "a night's seed is shown early");
        }
        // A night's table that was deserted is closed, and so never hears that its round is over.
        let is_unrevealed =
            |it: &Table| matches!(it.stage, Stage::Closed(_)) && self.theme == Theme::Club;
        let is_secret = |it: &&Table| it.is_live() || (it.is_concealed() && !is_unrevealed(it));
        for table in self.committed.all().filter(is_secret) {
            assert!(!text.contains(&table.seed.to_string()), "a seed is shown early:\n{text}");
        }
    }

    /// A message names no card that the committed game hides from its readers. That covers a
    /// card that was played and not committed.
    pub(super) async fn check_send(&self, lease: &Lease) {
        let (content, id) = (lease.draw().await, lease.part().table);
        check_bounds(&content);
        let (text, reader) = (all_of(&content), self.reader(&lease.pending().address));
        self.check_secrets(&text, reader.as_ref());
        if id.board().is_some() {
            return assert!(named_in(&text).is_empty(), "a night's message names cards:\n{text}");
        }
        let Some(states) = self.committed.tables.get(&id) else {
            if self.committed.erased.contains(&id) {
                return;
            }
            return assert_eq!(lease.pending().purpose, Purpose::Talk, "no such table is stored");
        };
        self.check_ping(lease, &content, reader.as_ref());
        // After a commit that it did not hear of, the table is behind the store.
        let shown = self.host.state.tables.if_awake(id).map(|current| current.seq);
        let shown = shown.unwrap_or(self.committed.latest(id).seq);
        let after =
            states.iter().position(|it| it.seq >= shown).expect("what is shown was committed");
        // A state that another follows at once is never read.
        let candidates =
            &states[after.saturating_sub(usize::from(states[after].seq != shown))..=after];
        let mut hidden = named_in(&text);
        let is_concealed = reader.is_none() && self.committed.latest(id).table.is_concealed();
        assert!(
            hidden.is_empty() || !is_concealed,
            "cards that others are to play are shown:\n{text}"
        );
        if lease.pending().purpose == Purpose::Notice {
            let stored = (id, lease.part().key.clone());
            assert!(self.committed.notices.contains(&stored), "{stored:x?} was never stored");
            for state in states.iter().rev() {
                hidden = hidden - visible(&state.table, None) - state.last_public;
                if hidden.is_empty() {
                    break;
                }
            }
        } else if !hidden.is_empty() {
            for state in candidates {
                hidden = hidden - self.cards_for(&state.table, reader.as_ref());
            }
        }
        assert!(hidden.is_empty(), "{:?} is shown {hidden:?}:\n{text}", lease.pending().address);
    }

    pub(super) fn check_answer(&mut self, event: &Event, answer: &Answer) {
        let (who, place) = (&event.incoming.account, &event.incoming.place);
        let in_the_open = is_plain(&place.platform) && *place != direct(who);
        let (content, reader) = match answer {
            Answer::Done(it) | Answer::Note(it) | Answer::Menu(it) => {
                (it, Some(who).filter(|_| !in_the_open))
            }
            Answer::Private(it) => (it, Some(who)),
            _ => return,
        };
        let text = all_of(content);
        self.trace.log(format!("  answer: {}", text.lines().next().unwrap_or_default()));
        self.check_secrets(&text, reader);
        COUNTED.iter().filter(|it| text.contains(it.0)).for_each(|it| self.trace.count(it.1));
        // A review has the cards of a match that is over, and the coach's guesses name unseen ones.
        if self.read_as_student(event, content) || text.contains("the points to expect") {
            return;
        }
        if self.replays_an_open_match(content) {
            return;
        }
        let mut hidden = named_in(&text);
        if let (Request::Text(said) | Request::Press(said), Some(_)) =
            (&event.incoming.request, reader)
        {
            // The help on one option names a jack.
            hidden = hidden - named_in(if said.starts_with("options") { "JD" } else { said });
        }
        let mut states =
            self.committed.tables.values().flat_map(|states| states.iter().rev().take(2));
        while let Some(state) = states.next().filter(|_| !hidden.is_empty()) {
            hidden = hidden - self.cards_for(&state.table, reader);
        }
        assert!(hidden.is_empty(), "an answer to {} names {hidden:?}:\n{text}", who.id);
        for (_, (.., accepted)) in self.whispers.iter_mut().filter(|(it, _)| text.contains(*it)) {
            *accepted = true;
        }
    }

    /// Whether it is a page from the replay of a match that is over, and that nobody has yet to play.
    fn replays_an_open_match(&self, content: &Content) -> bool {
        self.committed.all().filter(|table| !table.is_concealed()).any(|table| {
            let over = 1..table.match_number + u32::from(table.ongoing().is_none());
            let ids: Vec<_> = over.map(|it| format!("replay::{:x}/{it} ", table.id.0)).collect();
            content.actions.iter().flatten().any(|it| ids.iter().any(|id| it.id.starts_with(id)))
        })
    }

    /// A sleeping table must offer the right moves. The rest may change as it wakes, such as a name
    /// or a deadline after a freeze.
    pub(super) async fn check_and_wake_sleepers(&mut self) {
        let tables = &self.host.state.tables;
        for table in self.committed.unclosed() {
            // One that is awake stays so for a while after this.
            let was_asleep = tables.if_awake(table.id).is_none();
            let (Ok(woken), true) = (tables.get(table.id).await, was_asleep) else { continue };
            for part in screen::parts(&woken.current(), &self.platforms) {
                let id = PartId { table: table.id, key: part.key.clone() };
                let wanted = part.body.unpack().content;
                let is_shown = self.is_shown(&id, &part, |shown| offers(shown) == offers(&wanted));
                assert!(is_shown || part.purpose != Purpose::Prompt, "{id:x?} slept unsent");
            }
        }
        self.settle().await;
        self.send_pending().await;
    }

    /// Every stored table is served as it is stored, and every part of its screen is shown.
    pub(super) async fn check_screens(&self) {
        for table in self.committed.unclosed() {
            let served = self.host.state.tables.get(table.id).await.ok();
            let current =
                served.unwrap_or_else(|| panic!("{:x?} is not served", table.id)).current();
            let stored = self.committed.latest(table.id);
            assert_eq!(current.seq, stored.seq, "{:x?} is behind", table.id);
            for part in screen::parts(&current, &self.platforms) {
                self.check_part(PartId { table: table.id, key: part.key.clone() }, &part);
            }
        }
    }

    pub(super) fn check_part(&self, id: PartId, part: &Part) {
        self.trace.count("screen checked");
        let (whole, (brief, _)) = (part.body.unpack().content, part.body.unpack().with_picture());
        self.check_names(&all_of(&whole));
        if !self.is_current(&id, part, [&brief, &whole]) {
            let own = self.network.messages.iter().filter(|it| it.part == id);
            let own: Vec<_> = own.map(|it| (&it.id.id, it.deleted, all_of(&it.content))).collect();
            panic!("{id:x?} lacks\n{}\nIts messages, and whether deleted: {own:#?}", whole.text());
        }
    }

    /// The `brief` text will do only beside its picture.
    fn is_current(&self, id: &PartId, part: &Part, [brief, whole]: [&Content; 2]) -> bool {
        let has = |shown: &Content, wanted: &Content| match part.repost {
            // Only a turn is sure to get a message of its own.
            RepostPolicy::Appended => {
                part.purpose != Purpose::Prompt || offers(shown) == offers(wanted)
            }
            _ => {
                (&shown.moves, &shown.foot, &shown.actions)
                    == (&wanted.moves, &wanted.foot, &wanted.actions)
                    && shown.head.to_string().contains(&wanted.head.to_string())
            }
        };
        self.is_shown(id, part, |it| has(it, if it.attachment.is_some() { brief } else { whole }))
    }

    fn is_shown(&self, id: &PartId, part: &Part, shows: impl Fn(&Content) -> bool) -> bool {
        let own = || self.network.messages.iter().filter(|it| it.part == *id);
        let is_visible = |it: &&Message| {
            !it.deleted || it.deleted_silently || part.repost == RepostPolicy::Appended
        };
        match part.repost {
            _ if self.network.refused.get(id).is_some_and(&shows) => true,
            _ if self.network.obstacle(&part.address).is_some() => true,
            // The outbox backs off for longer than faults pause.
            _ if own().filter(|it| it.deleted || !it.has_token).count() > 4 => true,
            RepostPolicy::Single | RepostPolicy::SendAndForget => {
                part.purpose == Purpose::Check || own().count() > 0
            }
            RepostPolicy::EditOnly => {
                let kept = own().rfind(|it| it.tracked && !it.deleted && it.has_token);
                kept.is_none_or(|it| shows(&it.content))
            }
            _ => own().filter(is_visible).any(|it| shows(&it.content)),
        }
    }
}

/// The ids of the moves, which name the prompt.
pub(super) fn offers(content: &Content) -> Vec<&str> {
    let actions = content.actions.iter().flatten().filter(|action| action.enabled);
    actions.map(|action| action.id.as_str()).filter(|id| id.starts_with("move:")).collect()
}
