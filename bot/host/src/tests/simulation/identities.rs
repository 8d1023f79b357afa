//! People who lock their tables, link their accounts and ask to be forgotten, and the checks on that.

use std::collections::{HashMap, VecDeque};

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::{Account, Answer, Request};
use bettler_core::settings::MAX_SPOKEN_CHARS;
use bettler_core::table::{PasswordLock, Table};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::super::chat::{account, direct};
use super::choices::Logged;
use super::people::{Event, PEOPLE};
use super::run::{Run, Theme};
use super::trace::Trace;

/// Every password begins so.
pub(super) const PASSWORD: &str = "sesame";

/// What was typed into forms. It is kept apart from the hashes in the snapshots, which it checks.
#[derive(Default)]
pub(super) struct Passwords {
    /// By event.
    typed: HashMap<String, String>,
    set: HashMap<TableId, String>,
}

impl Passwords {
    /// Nobody gets a seat at a locked table, or a view of it, without its password.
    pub(super) fn check(&mut self, row: &Logged, trace: &Trace) -> Option<()> {
        let (actor, command) = (row.input.pointer("/Asked/0")?, row.input.pointer("/Asked/1")?);
        let typed = self.typed.get(actor["event"].as_str()?).cloned();
        if command == "Lock" {
            self.set.insert(row.table, typed.clone()?);
        }
        let enters = ["Join", "AskForSeat", "Watch"].iter().any(|it| command.get(it).is_some());
        let table = row.before.filter(|it| enters && it.lock != PasswordLock::None)?;
        if table.anyone(PlayerId(actor["player"].as_i64()?)).is_none() {
            assert!(
                typed.is_some() && typed.as_ref() == self.set.get(&table.id),
                "a stranger got in"
            );
            trace.count("let in by a password");
        }
        Some(())
    }
}

#[derive(Default)]
pub(super) struct Identities {
    /// What people are about to do, in this order.
    plans: VecDeque<Event>,
    /// How often each account has lost its player.
    lives: HashMap<Account, usize>,
    /// The names of those who were told that they are forgotten.
    forgotten: Vec<String>,
    /// Both accounts of each pair were one player at some time.
    pub(super) linked: Vec<[Account; 2]>,
}

impl Run {
    /// Whoever was forgotten comes back under another name, so that the old one can be looked for.
    pub(super) fn name_of(&self, who: &Account) -> String {
        let life = self.identities.lives.get(who).copied().unwrap_or_default();
        if self.theme == Theme::Identity { format!("{}{life}x", who.id) } else { who.id.clone() }
    }

    pub(super) fn has_always_been(&self, who: &Account) -> bool {
        !self.identities.lives.contains_key(who)
    }

    pub(super) fn next_plan(&mut self) -> Option<Event> {
        let is_time = !self.identities.plans.is_empty() && self.rng.random_ratio(3, 4);
        let mut event = self.identities.plans.pop_front_if(|_| is_time)?;
        event.incoming.at = self.clock.now();
        Some(event)
    }

    pub(super) fn mind_identity(&mut self, who: &Account) -> Option<Event> {
        if self.theme != Theme::Identity || self.more_tables_wanted == 0 {
            return None;
        }
        let (player, own) = (self.committed.player(who), self.committed.tables_of(who));
        let may_lock =
            |it: &&&Table| it.check_host_in_lobby(player).is_ok() && it.lock == PasswordLock::None;
        if let Some(lobby) = own.iter().find(may_lock).map(|it| (*it).clone()) {
            return self
                .rng
                .random_bool(0.5)
                .then(|| self.says_to(who, &lobby, direct(who), "password"));
        } else if !self.rng.random_ratio(1, if own.is_empty() { 24 } else { 120 }) {
            return None;
        }
        let line = *["link", "link", "unlink", "forget confirm"].choose(&mut self.rng)?;
        let leaves = !own.is_empty();
        self.more_tables_wanted -= 1;
        let event = self.says(who, direct(who), line);
        if leaves {
            self.identities.plans.push_back(event);
            return Some(self.says(who, direct(who), "leave"));
        }
        Some(event)
    }

    /// Plans the next step of whoever got `answer`.
    pub(super) fn follow_identity(&mut self, event: &Event, answer: &Answer) -> Option<()> {
        let (who, here) = (&event.incoming.account, event.incoming.place.clone());
        let text = match answer {
            Answer::Form(form) if form.max_chars == MAX_SPOKEN_CHARS => return None,
            Answer::Form(form) => {
                let known = self.committed.passwords.set.values().max().cloned();
                let known = known.filter(|_| form.required && self.rng.random_ratio(3, 4));
                let value = known.unwrap_or_else(|| format!("{PASSWORD}{:06}", self.events));
                let request = Request::Form { id: form.id.clone(), value: value.clone() };
                let filled = self.event(who, here, request);
                self.committed.passwords.typed.insert(filled.incoming.event.clone(), value);
                self.identities.plans.push_back(filled);
                return Some(());
            }
            Answer::Private(it) | Answer::Note(it) | Answer::Menu(it) => it.text().to_string(),
            _ => return None,
        };
        if text.starts_with("I have forgotten you") {
            self.trace.count("forgotten");
            self.identities.forgotten.push(event.incoming.name.clone());
        } else if text.starts_with("Your accounts are parted") {
            self.trace.count("unlinked");
        }
        let code = text.strip_prefix("Your code is ")?.split('.').next()?.replace('`', "");
        let others = PEOPLE.map(account).into_iter().filter(|it| it.platform != who.platform);
        let free = others.filter(|it| self.committed.tables_of(it).is_empty());
        let other = free.choose(&mut self.rng)?;
        for (who, line) in [(&other, &*code), (&other, "yes"), (who, "yes")] {
            let step = self.says(who, direct(who), &format!("link {line}"));
            self.identities.plans.push_back(step);
        }
        Some(())
    }

    /// Learns who the accounts are now. Two become one player only if both have said yes.
    pub(super) async fn read_identities(&mut self) {
        if self.theme != Theme::Identity || !self.disk.can_read("accounts") {
            return;
        }
        let before = std::mem::take(&mut self.committed.present);
        self.committed.read_players().await;
        let present = &self.committed.present;
        for gone in before.difference(present) {
            *self.identities.lives.entry(gone.clone()).or_default() += 1;
        }
        for (one, other) in present.iter().flat_map(|one| present.iter().map(move |it| (one, it))) {
            let pair = [one.clone(), other.clone()];
            let is_one = one != other && self.committed.player(one) == self.committed.player(other);
            if is_one && !self.identities.linked.contains(&pair) {
                let is_yes = |it: &Request| matches!(it, Request::Text(said) | Request::Press(said) if said == "link yes" || said == "link::yes");
                let mut said = self.handled.iter().map(|it| &it.incoming);
                assert!(said.any(|it| it.account == *one && is_yes(&it.request)), "linked unasked");
                self.identities.linked.push(pair);
                self.trace.count("linked");
            }
        }
    }

    /// A line that was sent before `forget`, and comes after it, brings the name anew.
    pub(super) fn note_name(&mut self, event: &Event) {
        if !matches!(&event.incoming.request, Request::Text(line) if line == "forget confirm") {
            self.identities.forgotten.retain(|name| *name != event.incoming.name);
        }
    }

    pub(super) fn check_names(&self, text: &str) {
        for name in &self.identities.forgotten {
            assert!(!text.contains(name), "{name} was forgotten, and is in:\n{text}");
        }
    }

    /// No password is stored, and no name or rating of someone who was forgotten.
    pub(super) async fn check_stored_identities(&mut self) {
        const TEXTS: &str = "SELECT name FROM players UNION ALL SELECT nickname FROM visits
            UNION ALL SELECT snapshot FROM tables UNION ALL SELECT input FROM log
            UNION ALL SELECT ending FROM matches UNION ALL SELECT body FROM letters
            UNION ALL SELECT body FROM messages UNION ALL SELECT body FROM jobs";
        const RATED: &str = "SELECT player_id FROM results WHERE rating IS NOT NULL
            EXCEPT SELECT player_id FROM accounts";
        if self.theme == Theme::Identity {
            assert_eq!(self.committed.rows::<(i64,)>(RATED).await, [], "a rating was kept");
            for (text,) in self.committed.rows::<(String,)>(TEXTS).await {
                assert!(!text.contains(PASSWORD), "a password is stored: {text}");
                self.check_names(&text);
            }
        }
    }
}
