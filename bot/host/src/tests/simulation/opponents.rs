//! People who seek and challenge, and the checks on what comes of it.

use std::collections::{BTreeSet, HashSet};

use bettler_core::port::{Account, Answer, Request};
use bettler_core::table::Origin;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::super::chat::{account, direct};
use super::network::{Message, is_plain};
use super::people::{Event, PEOPLE};
use super::run::{Run, Theme};

const SEEKS: [&str; 3] = ["seek bettler everywhere", "seek bettler", "seek president slow"];
const FIRST_SEEKERS: usize = 4;
const CHALLENGES: [&str; 3] =
    ["bettler seats=3 rounds=1", "sheepshead slow seats=3 hands=1", "karuta cards=10 quick"];
/// The buttons with which someone agrees to sit down, and the commands.
const AGREEMENTS: [&str; 3] = ["accept", "begin", "challenge"];

/// Each query finds what nothing would ever look at again.
const UNWATCHED: [&str; 2] = [
    "SELECT code FROM offers WHERE 'offer:' || code NOT IN (SELECT name FROM jobs)",
    "SELECT mark FROM seeks WHERE 'seeks:' || CASE slow WHEN 1 THEN 'slow' ELSE 'fast' END NOT IN (SELECT name FROM jobs)",
];

#[derive(Default)]
pub(super) struct Opponents {
    /// Those who have begun this burst by seeking the same game. Seeks at random would hardly meet.
    pub(super) first_seekers: HashSet<Account>,
    /// Each person answers each question once: their name, and its message.
    answered: HashSet<(String, String)>,
}

/// The code of the offer that `message` asks about.
fn question(message: &Message) -> Option<&str> {
    message.content.actions.iter().flatten().find_map(|it| it.id.strip_prefix("accept::"))
}

fn said(event: &Event) -> &str {
    match &event.incoming.request {
        Request::Text(said) | Request::Press(said) => said,
        _ => "",
    }
}

impl Run {
    pub(super) fn look_for_opponents(&mut self, who: &Account) -> Option<Event> {
        if self.theme != Theme::Seeking {
            return None;
        }
        let seekers = &mut self.opponents.first_seekers;
        let line = if seekers.len() < FIRST_SEEKERS && seekers.insert(who.clone()) {
            SEEKS[0].to_owned()
        } else if self.more_tables_wanted == 0 || !self.rng.random_ratio(1, 16) {
            return None;
        } else if self.rng.random_ratio(1, 3) {
            self.more_tables_wanted -= 1;
            (*SEEKS.choose(&mut self.rng)?).to_owned()
        } else {
            self.more_tables_wanted -= 1;
            let others = PEOPLE.map(account).into_iter().filter(|it| it != who);
            let count = self.rng.random_range(1..=2);
            let others = others.choose_multiple(&mut self.rng, count);
            let tags: Vec<_> =
                others.iter().map(|it| format!("#{}", self.committed.player(it).tag())).collect();
            format!("challenge {} {}", tags.join(", "), CHALLENGES.choose(&mut self.rng)?)
        };
        let here = self.place_for(who, None);
        Some(self.says(who, here, &line))
    }

    fn open_question<'a>(&'a self, who: &'a Account) -> Option<&'a Message> {
        let is_new =
            |it: &Message| !self.opponents.answered.contains(&(who.id.clone(), it.id.id.clone()));
        let mut seen = self.network.seen_by(who).filter(|_| self.theme == Theme::Seeking);
        seen.find(|it| question(it).is_some() && is_new(it))
    }

    pub(super) fn has_open_question(&self) -> bool {
        PEOPLE.iter().any(|who| self.open_question(&account(who)).is_some())
    }

    /// Most accept, some decline and some say nothing. In a shared place, bystanders try too.
    pub(super) fn answer_offer(&mut self, who: &Account) -> Option<Event> {
        let message = self.open_question(who)?;
        let (id, code) = (message.id.clone(), question(message)?.to_owned());
        self.opponents.answered.insert((who.id.clone(), id.id.clone()));
        let verb = match self.rng.random_range(0..14) {
            0 => return None,
            1 | 2 => "refuse",
            _ => "accept",
        };
        if verb == "refuse" && id.place == direct(who) {
            self.trace.count("offer declined");
        }
        Some(match is_plain(&who.platform) {
            true => self.says(who, id.place, &format!("{verb} {code}")),
            false => {
                let event =
                    self.event(who, id.place.clone(), Request::Press(format!("{verb}::{code}")));
                Event { pressed: Some(id), ..event }
            }
        })
    }

    /// A seek that is answered as made is committed.
    pub(super) async fn check_seek_is_stored(&mut self, event: &Event, answer: &Answer) {
        let Answer::Note(note) = answer else { return };
        if note.text().to_string().starts_with("Seeking ") {
            let seekers = self.committed.texts_at("SELECT body FROM seeks", "/account/id").await;
            assert!(seekers.contains(&event.incoming.account.id), "a seek is lost");
            self.trace.count("seek stored");
        }
    }

    /// Once faults pause, no job is overdue, and whatever waits has a job.
    pub(super) async fn check_jobs(&mut self) {
        self.settle().await;
        for sql in UNWATCHED {
            assert_eq!(self.committed.rows::<(String,)>(sql).await, [], "{sql}");
        }
        for (name, due) in self.committed.rows::<(String, i64)>("SELECT name, due FROM jobs").await
        {
            assert!(due > self.clock.now().0, "the job {name} was not run");
        }
    }

    /// Everyone at a table that was offered has agreed to it, each agreement seats them once, and no
    /// job has asked anyone twice.
    pub(super) fn check_offers(&self) {
        let mut used = BTreeSet::new();
        // A table that someone creates begins as a lobby.
        let opened = self.committed.tables.values().map(|states| &states[0].table);
        let opened = opened.filter(|it| !it.is_arranged());
        for table in opened.filter(|it| it.origin != Origin::Created || it.ongoing().is_some()) {
            for person in table.people() {
                let given = |it: &&Event| Some(&it.incoming.event) == person.ready.as_ref();
                let event = self.handled.iter().find(given).expect("someone was seated unasked");
                assert_eq!(self.committed.player(&event.incoming.account), person.id);
                assert!(AGREEMENTS.iter().any(|it| said(event).starts_with(it)), "{}", said(event));
                assert!(used.insert(&event.incoming.event), "one offer became two tables");
            }
            match table.origin {
                Origin::Challenge => self.trace.count("table from a challenge"),
                Origin::Seek => self.trace.count("table from a seek"),
                Origin::Created | Origin::Keyboard => self.trace.count("solo table from a seek"),
            }
        }
        let mut asked = HashSet::new();
        for message in &self.network.messages {
            let Some(code) = question(message) else { continue };
            assert!(asked.insert((code, &message.id.place)), "{code} was asked about twice");
        }
    }
}
