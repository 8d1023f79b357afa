//! A night while one request or job changes it.

use bettler_core::club::{Entry, News, Night, Roster, Status};
use bettler_core::ids::PlayerId;
use bettler_core::message::{Address, Hush};
use bettler_core::player::Profile;
use bettler_core::port::{Place, Span, Text};
use bettler_core::table::PlaceSpec;
use bettler_engine::Time;
use tokio::sync::MutexGuard;

use crate::refusal::Result;
use crate::request::State;
use crate::store::{Changes, Job, TalkMessage};

/// As many as a message has room for on any platform.
const MENTIONS_A_MESSAGE: usize = 40;
/// The sender of what a night says of nobody in particular.
pub(super) const NOBODY: PlayerId = PlayerId(0);

pub(super) struct Held<'a> {
    pub(super) state: &'a State,
    pub(super) night: Night,
    pub(super) roster: Roster,
    seq: i64,
    _lock: MutexGuard<'a, ()>,
}

/// Has the job of the night with this `id` run at `due`.
pub(super) fn look_at(state: &State, changes: &mut Changes, id: i64, due: Time) {
    changes.schedule(&format!("night:{id}"), due, None, &Job::Night { id, nonce: state.new_id() });
}

pub(super) fn add_night(state: &State, changes: &mut Changes, night: &Night) {
    changes.save_night(night, 1);
    look_at(state, changes, night.id, state.services.clock.now());
}

impl<'a> Held<'a> {
    /// Whoever has been banned since, or has given up the account that they joined with, is out.
    pub(super) async fn load(state: &'a State, id: i64) -> Result<Option<Held<'a>>> {
        let (lock, store) = (state.nights.lock(id).await, &state.services.store);
        let Some((mut night, seq)) = store.night(id).await? else { return Ok(None) };
        let roster = store.night_roster(&night).await?;
        roster.merged.iter().for_each(|(gone, kept)| night.merge(*gone, *kept));
        let banned = store.banned_from(&night.server).await?;
        let is_gone = |it: &&Entry| {
            banned.contains(&it.player) || roster.on(it.player, &it.platform).is_none()
        };
        for player in night.entrants().filter(is_gone).map(|it| it.player).collect::<Vec<_>>() {
            night.leave(player).ok();
        }
        Ok(Some(Held { state, night, roster, seq, _lock: lock }))
    }

    /// For whoever only reads it.
    pub(super) fn release(self) -> (Night, Roster) {
        (self.night, self.roster)
    }

    pub(super) fn now(&self) -> Time {
        self.state.services.clock.now()
    }

    /// Adds the night as it is now to `changes`.
    pub(super) fn save(&self, changes: &mut Changes) {
        changes.save_night(&self.night, self.seq + 1);
        look_at(self.state, changes, self.night.id, self.now());
    }

    pub(super) async fn commit(&self, mut changes: Changes) -> Result<()> {
        self.save(&mut changes);
        self.state.commit(changes).await
    }

    pub(super) fn with_status(&self, status: Status) -> Vec<PlayerId> {
        self.night.with_status(status).map(|entry| entry.player).collect()
    }

    fn profile(&self, player: PlayerId) -> Option<&Profile> {
        self.roster.on(player, &self.night.entry(player)?.platform)
    }

    /// Tells each of the night's places. It is not sent if the one whom it is `about` is forgotten first.
    pub(super) fn announce(&self, changes: &mut Changes, news: &News, about: PlayerId) {
        for shown in &self.night.places {
            self.post(changes, news, (shown, &shown.place), &[], about);
        }
    }

    /// Pings `players` where they have joined from. Their home is told even if nobody has.
    pub(super) fn ping(&self, changes: &mut Changes, news: &News, players: &[PlayerId]) {
        let from = |player: PlayerId| self.night.entry(player)?.from.as_ref();
        for (index, shown) in self.night.places.iter().enumerate() {
            let here: Vec<_> =
                players.iter().copied().filter(|it| from(*it) == Some(&shown.place)).collect();
            let none = (index == 0 && here.is_empty()).then_some(&[][..]);
            for some in here.chunks(MENTIONS_A_MESSAGE).chain(none) {
                self.post(changes, news, (shown, &shown.place), some, NOBODY);
            }
        }
        players
            .iter()
            .filter(|it| from(**it).is_none())
            .for_each(|it| self.tell(changes, news, *it));
    }

    /// Mentions those of `players` who can see the thread of the table with `index`, which adds them to it.
    pub(super) fn call_to_thread(&self, changes: &mut Changes, index: usize, players: &[PlayerId]) {
        let channel =
            self.night.places.iter().find(|it| Some(&it.place) == self.night.threads_in.as_ref());
        let Some((channel, thread)) = channel.zip(self.night.thread(index)) else { return };
        let sees = |it: &PlayerId| {
            self.night.entry(*it).is_some_and(|it| it.from == self.night.threads_in)
        };
        let players: Vec<_> = players.iter().copied().filter(sees).collect();
        if !players.is_empty() {
            self.post(changes, &News::Seated(index), (channel, thread), &players, NOBODY);
        }
    }

    fn post(
        &self,
        changes: &mut Changes,
        news: &News,
        (shown, place): (&PlaceSpec, &Place),
        mentioned: &[PlayerId],
        about: PlayerId,
    ) {
        let Some(locale) = self.night.locale_in(shown, &self.state.services.platforms) else {
            return;
        };
        let profiles: Vec<_> = mentioned.iter().filter_map(|it| self.profile(*it)).collect();
        let mention = |it: &&Profile| {
            Text::from(Span::Mention {
                account: it.account.clone(),
                name: it.name_in(locale.server()).to_owned(),
            })
        };
        let content = news.content(
            &self.night,
            &self.roster,
            Text::join(profiles.iter().map(mention), ", "),
            locale,
        );
        let message = TalkMessage::new(Address::Place(place.clone()), about, &content);
        self.state
            .add_talk(changes, vec![TalkMessage { hush: Hush::of(None, profiles), ..message }]);
    }

    /// In their DM.
    pub(super) fn tell(&self, changes: &mut Changes, news: &News, player: PlayerId) {
        let Some(profile) = self.profile(player) else { return };
        let Some(locale) = self.state.services.locale_on(&profile.account.platform) else { return };
        let content = news.content(
            &self.night,
            &self.roster,
            Text::default(),
            locale.read_by(&profile.preferences),
        );
        let message = TalkMessage::new(Address::Direct(profile.account.clone()), player, &content);
        let hush = Hush::of(Some(profile), []);
        self.state
            .add_talk(changes, vec![TalkMessage { recipient: Some(player), hush, ..message }]);
    }
}
