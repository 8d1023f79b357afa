//! Offers of a table, and the answers of their invitees.

use bettler_core::ids::PlayerId;
use bettler_core::opponents::{Invitee, Offer, OfferKind};
use bettler_core::port::Account;
use bettler_engine::Time;
use serde::Serialize;
use sqlx::AssertSqlSafe;

use super::batch::Statement;
use super::{AccountHash, Changes, CommitError, Job, Store, StoreError};

/// An offer's code and body, and an invitee's body, player and time of delivery.
type Row = (String, String, String, i64, i64);

const ROWS: &str = "SELECT code, offers.body, invitees.body, COALESCE(player_id, 0), reached_at
    FROM offers JOIN invitees ON offer = code LEFT JOIN accounts ON accounts.mark = invitees.mark";

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn job_name(code: &str) -> String {
    format!("offer:{code}")
}

impl Changes {
    pub(crate) fn add_offer(&mut self, offer: &Offer) {
        let add = Statement::new(
            "INSERT INTO offers (code, server, sought, body) VALUES ($1, $2, $3, $4)",
        );
        let add = add.bind(&offer.code).bind(&offer.server);
        let add = add.bind(i64::from(offer.kind == OfferKind::Seek)).bind(json(offer));
        self.add(add.if_duplicate(|| CommitError::Outdated));
        for invitee in &offer.invitees {
            let sql = "INSERT INTO invitees (offer, seat, mark, body, talk, reached_at)
                VALUES ($1, $2, $3, $4, '', 0)";
            self.add(about_invitee(sql, offer, invitee));
        }
    }

    pub(crate) fn update_invitee(&mut self, offer: &Offer, invitee: &Invitee) {
        let sql = "UPDATE invitees SET mark = $3, body = $4 WHERE offer = $1 AND seat = $2";
        self.add(about_invitee(sql, offer, invitee));
    }

    /// Notes that the message which was added last asks `invitee`.
    pub(crate) fn note_asked(&mut self, offer: &Offer, invitee: &Invitee) {
        let sql =
            "UPDATE invitees SET mark = $3, body = $4, talk = $5 WHERE offer = $1 AND seat = $2";
        let key = self.talk.last().map(|(key, _)| key.clone()).unwrap_or_default();
        self.add(about_invitee(sql, offer, invitee).bind(key));
    }

    pub(crate) fn look_at_offer(&mut self, code: &str, due: Time) {
        self.schedule(&job_name(code), due, None, &Job::Offer(code.to_owned()));
    }

    pub(crate) fn remove_offer(&mut self, code: &str) {
        for sql in [
            "DELETE FROM post WHERE part IN (SELECT talk FROM invitees WHERE offer = $1)",
            "DELETE FROM invitees WHERE offer = $1",
            "DELETE FROM offers WHERE code = $1",
        ] {
            self.add(Statement::new(sql).bind(code));
        }
        self.cancel(&job_name(code));
    }

    /// Removes an offer that becomes a table. They fail if it is gone, so it becomes only one.
    pub(crate) fn take_offer(&mut self, code: &str) {
        let take = Statement::new("DELETE FROM offers WHERE code = $1").bind(code);
        self.add(take.if_no_row(|| CommitError::Outdated));
        self.remove_offer(code);
    }
}

fn about_invitee(sql: &'static str, offer: &Offer, invitee: &Invitee) -> Statement {
    let statement = Statement::new(sql).bind(&offer.code).bind(invitee.seat as i64);
    statement.bind(AccountHash::of(&invitee.account).0).bind(json(invitee))
}

fn read(rows: &[Row]) -> Result<Vec<Offer>, StoreError> {
    let mut offers = Vec::new();
    for rows in rows.chunk_by(|one, other| one.0 == other.0) {
        let mut offer: Offer = serde_json::from_str(&rows[0].1)?;
        for (_, _, body, player, reached_at) in rows {
            offer.invitees.push(Invitee {
                player: (*player != 0).then_some(PlayerId(*player)),
                reached_at: (*reached_at != 0).then_some(Time(*reached_at)),
                ..serde_json::from_str(body)?
            });
        }
        offers.push(offer);
    }
    offers.sort_by_key(|offer| offer.made_at);
    Ok(offers)
}

impl Store {
    pub(crate) async fn offer(&self, code: &str) -> Result<Option<Offer>, StoreError> {
        let rows = sqlx::query_as(AssertSqlSafe(format!("{ROWS} WHERE code = $1 ORDER BY seat")));
        Ok(read(&rows.bind(code).fetch_all(&self.reader).await?)?.pop())
    }

    /// Those that name `account` or one that is linked to it, the oldest first.
    pub(crate) async fn offers_to(&self, account: &Account) -> Result<Vec<Offer>, StoreError> {
        let rows = sqlx::query_as(AssertSqlSafe(format!(
            "{ROWS} WHERE code IN (SELECT offer FROM invitees named WHERE named.mark = $1 OR named.mark IN
                 (SELECT other.mark FROM accounts own JOIN accounts other ON other.player_id = own.player_id
                  WHERE own.mark = $1))
             ORDER BY code, seat"
        )));
        read(&rows.bind(AccountHash::of(account).0).fetch_all(&self.reader).await?)
    }

    /// The tables that wait to be confirmed by people who seek.
    pub(crate) async fn sought_offers(&self) -> Result<Vec<Offer>, StoreError> {
        let sql = AssertSqlSafe(format!("{ROWS} WHERE sought = 1 ORDER BY code, seat"));
        read(&sqlx::query_as(sql).fetch_all(&self.reader).await?)
    }
}
