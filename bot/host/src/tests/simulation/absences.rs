//! People who sleep and go away at slow tables, and the checks that it costs them no turn and that
//! nothing wakes them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use bettler_core::ids::{PartId, PlayerId, PromptId, TableId};
use bettler_core::message::Purpose;
use bettler_core::port::{Account, Answer, Content, Span};
use bettler_core::table::Table;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::super::chat::{account, direct, rings};
use super::choices::Logged;
use super::network::is_plain;
use super::people::{Event, PEOPLE};
use super::run::{Run, START, Theme};
use super::trace::Trace;
use crate::Time;
use crate::outbox::{Lease, SendKind};

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Quiet hours in UTC, which people take in turn. A run begins at eight.
const NIGHTS: [Range<i64>; 3] = [7..17, 9..19, 14..23];

/// What people were told about their absence. It is kept apart from the schedules, which it checks.
#[derive(Default)]
pub(super) struct Absences {
    nights: HashMap<PlayerId, Range<i64>>,
    away: HashMap<PlayerId, Vec<Range<Time>>>,
    /// When each question was first seen in a snapshot.
    asked_at: Vec<(TableId, PromptId, Time)>,
    /// The one-off messages that were written before each went away, and so know nothing of it.
    written_before: HashMap<PlayerId, BTreeSet<(TableId, String)>>,
    /// The messages that someone has asked for, which may ring at any time.
    pub(super) wanted: HashSet<PartId>,
    /// Those of them for which a request was under way already.
    pub(super) wanted_again: HashSet<PartId>,
}

impl Absences {
    fn is_away(&self, player: PlayerId, time: Time) -> bool {
        self.away.get(&player).is_some_and(|all| all.iter().any(|it| it.contains(&time)))
    }

    fn is_night(&self, player: PlayerId, time: Time) -> bool {
        self.nights.get(&player).is_some_and(|hours| hours.contains(&(time.0 / 3_600_000 % 24)))
    }

    pub(super) fn note_questions(&mut self, table: &Table, at: Time) {
        let open = table.seats().filter(|(_, chair)| chair.question().is_some());
        let open: Vec<_> = open.map(|(seat, _)| table.prompt_id(seat)).collect();
        self.asked_at.retain(|(id, prompt, _)| *id != table.id || open.contains(prompt));
        for prompt in open {
            if !self.asked_at.iter().any(|it| (it.0, it.1) == (table.id, prompt)) {
                self.asked_at.push((table.id, prompt, at));
            }
        }
    }

    /// A slow turn runs out only after a whole clock in which its player was awake and not away.
    pub(super) fn check_timeout(&self, row: &Logged, trace: &Trace) -> Option<()> {
        let (table, prompt) = (row.before?, row.prompt("/Computer/prompt")?);
        let player = table.chairs[prompt.seat.index()].player().filter(|_| table.waits_long())?.id;
        let (.., asked_at) = self.asked_at.iter().find(|it| (it.0, it.1) == (table.id, prompt))?;
        let minutes = std::iter::successors(Some(*asked_at), |time| Some(*time + MINUTE));
        let (stopped, running): (Vec<_>, Vec<_>) =
            minutes.take_while(|time| *time < row.at).partition(|&time| {
                self.is_away(player, time) || (time > START + DAY && self.is_night(player, time))
            });
        // Each beginning and end of an absence is known to a minute.
        let ran = MINUTE * (running.len() as u32 + 10);
        assert!(ran >= table.options.clock(), "the clock of {player:?} ran in their absence");
        (!stopped.is_empty()).then(|| trace.count("clock stood still in an absence"))
    }
}

impl Run {
    pub(super) async fn set_quiet_hours(&mut self) {
        for (who, hours) in PEOPLE.map(account).iter().zip(NIGHTS.into_iter().cycle()) {
            let event =
                self.says(who, direct(who), &format!("quiet {}-{}", hours.start, hours.end));
            self.handle(event, false).await;
            self.committed.absences.nights.insert(self.committed.player(who), hours);
        }
    }

    pub(super) fn go_away_or_come_back(&mut self, who: &Account) -> Option<Event> {
        let is_away = self.committed.absences.is_away(self.committed.player(who), self.clock.now());
        let line = if is_away { "away off" } else { "away 1" };
        (self.theme == Theme::Slow && self.rng.random_ratio(1, 40))
            .then(|| self.says(who, direct(who), line))
    }

    /// Any `away` may have ended the last one, and only the answer promises a new one.
    pub(super) fn note_away(&mut self, who: &Account, answer: &Answer) {
        let (player, now) = (self.committed.player(who), self.clock.now());
        let own = self.committed.absences.away.entry(player).or_default();
        own.iter_mut().for_each(|it| it.end = it.end.min(now));
        if let Answer::Note(it) | Answer::Menu(it) = answer
            && it.text().to_string().starts_with("You are away")
        {
            own.push(now..now + DAY);
            self.committed.absences.written_before.insert(player, self.committed.notices.clone());
            self.trace.count("gone away");
        }
    }

    /// Nobody looks in for some hours, or for a day, in which a clock runs out across a night.
    pub(super) async fn let_hours_pass(&mut self) {
        let hours = *[1, 3, 9, 26].choose(&mut self.rng).unwrap();
        self.trace.log(format!("{hours} hours pass"));
        for _ in 0..hours {
            self.clock.advance_to(self.clock.now() + MINUTE * 60);
            self.settle().await;
            self.send_pending().await;
        }
    }

    /// A slow table pings nobody in their quiet hours or days away.
    pub(super) fn check_ping(&self, lease: &Lease, content: &Content, reader: Option<&Account>) {
        let (pending, absences, now) =
            (lease.pending(), &self.committed.absences, self.clock.now());
        let is_new = matches!(pending.kind, SendKind::Post { .. })
            && pending.purpose != Purpose::Check
            && !absences.wanted.contains(lease.part());
        if !is_new || !self.committed.latest(lease.part().table).table.waits_long() {
            return;
        }
        let text = content.text();
        let mentioned = text.0.iter().filter_map(|span| match span {
            Span::Mention { account, .. } => Some(account),
            _ => None,
        });
        for who in mentioned.chain(reader) {
            let player = self.committed.player(who);
            let id = (lease.part().table, lease.part().key.clone());
            let is_older = absences.written_before.get(&player).is_some_and(|it| it.contains(&id));
            if (absences.is_away(player, now) && !is_older) || absences.is_night(player, now) {
                let rings = rings(pending, content, is_plain(&who.platform));
                assert!(!rings, "{} is woken by {}:\n{text}", who.id, lease.part().key);
                self.trace.count("message hushed");
            }
        }
    }
}
