//! A table that is offered to several people, each of whom answers.

use bettler_engine::{Seed, Time};
use serde::{Deserialize, Serialize};

use super::Wish;
use crate::ids::{GameKind, PlayerId};
use crate::port::Account;
use crate::table::{Actor, DmStatus, Entrant, Options, Origin, PlaceSpec, SeatSpec, TableSpec};

/// It is stored as JSON, and each invitee apart from it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    pub code: String,
    pub kind: OfferKind,
    pub game: GameKind,
    pub options: Options,
    /// Its seal is shown to each invitee before they accept.
    pub seed: Seed,
    pub server: String,
    /// The shared place in which a challenge was given.
    pub place: Option<PlaceSpec>,
    pub made_at: Time,
    pub until: Time,
    /// How many invitees it was made with. Whoever is forgotten leaves the list.
    pub size: usize,
    #[serde(skip)]
    pub invitees: Vec<Invitee>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OfferKind {
    /// Its first invitee is the challenger.
    Challenge,
    /// To people who seek, and do not know of each other yet.
    Seek,
    /// To one who seeks and has found nobody. It does not keep them from being paired.
    Computers,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Invitee {
    pub seat: usize,
    pub account: Account,
    /// Whose account that is now. `None` if they have never used the bot.
    #[serde(skip)]
    pub player: Option<PlayerId>,
    /// They can see the offer's place, and are spoken to there.
    pub in_place: bool,
    /// `None` while the question waits for their quiet hours to end.
    pub asked_at: Option<Time>,
    /// When the question was delivered.
    #[serde(skip)]
    pub reached_at: Option<Time>,
    pub reply: Reply,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Reply {
    Awaited,
    Accepted(Box<Acceptance>),
    Declined,
}

/// How someone comes to the table.
#[derive(Clone, Serialize, Deserialize)]
pub struct Acceptance {
    entrant: Entrant,
    /// Their DM, if they accepted there.
    direct: Option<PlaceSpec>,
}

impl Invitee {
    pub fn new(seat: usize, account: Account, player: Option<PlayerId>) -> Invitee {
        let (asked_at, reached_at, reply) = (None, None, Reply::Awaited);
        Invitee { seat, account, player, in_place: false, asked_at, reached_at, reply }
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.reply, Reply::Awaited)
    }

    pub fn has_accepted(&self) -> bool {
        matches!(self.reply, Reply::Accepted(_))
    }

    pub fn has_declined(&self) -> bool {
        matches!(self.reply, Reply::Declined)
    }

    /// `actor` is this invitee, on `account`. Their event goes into the shuffle.
    pub fn accept(&mut self, actor: &Actor, account: &Account, game: GameKind) {
        let mut entrant = Entrant { ready: Some(actor.event.clone()), ..Entrant::of(actor, game) };
        if actor.direct && entrant.dm_status == DmStatus::Unchecked {
            entrant.dm_status = DmStatus::Checked;
        }
        // Where the bot is a guest, it could show no hand of this table.
        entrant.from.take_if(|_| actor.guest);
        let direct = actor.direct.then(|| PlaceSpec::of(actor));
        self.account = account.clone();
        self.reply = Reply::Accepted(Box::new(Acceptance { entrant, direct }));
    }
}

impl Offer {
    pub fn wish(&self) -> Wish {
        Wish { game: self.game, slow: self.options.is_slow(self.game) }
    }

    /// The index among the invitees of `account` or of its `player`, unless they have declined.
    pub fn position(&self, account: &Account, player: Option<PlayerId>) -> Option<usize> {
        let is_theirs =
            |it: &Invitee| it.account == *account || (player.is_some() && it.player == player);
        self.invitees.iter().position(|it| is_theirs(it) && !it.has_declined())
    }

    /// `None` also if they are gone, which makes a challenge void.
    pub fn challenger(&self) -> Option<PlayerId> {
        let first = self.invitees.first().filter(|it| it.seat == 0);
        first.filter(|_| self.kind == OfferKind::Challenge)?.player
    }

    pub fn awaited(&self) -> usize {
        self.invitees.iter().filter(|it| it.is_awaited()).count()
    }

    pub fn accepted(&self) -> usize {
        self.invitees.iter().filter(|it| it.has_accepted()).count()
    }

    /// How many seats go to computers if all who may still accept do so.
    pub fn computers(&self) -> usize {
        self.options.seats(self.game).saturating_sub(self.accepted() + self.awaited())
    }

    /// Where `invitee` is spoken to; `None` is their DM.
    pub fn place_of(&self, invitee: &Invitee) -> Option<&PlaceSpec> {
        self.place
            .as_ref()
            .filter(|it| invitee.in_place && it.place.platform == invitee.account.platform)
    }

    /// Fills `spec` in for those who have accepted. The table is shown in the offer's place if that
    /// `is_free`, and in the DMs in which people have accepted.
    pub fn table(&self, mut spec: TableSpec, is_free: bool) -> TableSpec {
        let home = self.place.as_ref().filter(|_| is_free);
        spec.places.extend(home.cloned());
        for invitee in &self.invitees {
            let (Reply::Accepted(accepted), Some(player)) = (&invitee.reply, invitee.player) else {
                continue;
            };
            let Acceptance { mut entrant, direct } = (**accepted).clone();
            entrant.player = player;
            entrant.likes_panel &= home.is_some_and(|it| entrant.from.as_ref() == Some(&it.place));
            if self.kind != OfferKind::Challenge {
                // Nobody is offered a table before their DM has worked.
                entrant.from = None;
                if entrant.dm_status == DmStatus::Unchecked {
                    entrant.dm_status = DmStatus::Checked;
                }
            }
            spec.lineup.push(SeatSpec::Person(entrant));
            spec.places.extend(direct.map(|it| PlaceSpec { brought_by: Some(player), ..it }));
        }
        let seats = self.options.seats(self.game).max(spec.lineup.len());
        spec.lineup.resize(seats, SeatSpec::Computer);
        let origin = match self.kind {
            OfferKind::Challenge => Origin::Challenge,
            OfferKind::Seek => Origin::Seek,
            OfferKind::Computers => Origin::Created,
        };
        TableSpec { seed: self.seed, origin, ..spec }
    }
}
