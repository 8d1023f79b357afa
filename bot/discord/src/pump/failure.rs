//! What Discord's errors mean for a parcel. Codes are documented and statuses are not, so the code
//! decides.

use bettler_host::{Failure, THREAD_MEMBERSHIP};
use serenity::all::ChannelId;

use crate::permissions;
use crate::rest::{SendError, code};
use crate::servers::Servers;

/// What was being sent.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt {
    pub(super) spot: Spot,
    pub(super) with_file: bool,
    /// It is what a person wrote.
    pub(super) is_talk: bool,
}

/// Where it was being sent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spot {
    Direct,
    #[default]
    Channel,
    Thread,
    /// A private thread that the bot has been removed from.
    LeftThread,
    /// An archived thread, or a place that the bot can no longer see.
    Unlisted,
    /// The gateway has not told of all servers yet.
    Unknown,
}

impl Spot {
    pub(super) fn of(servers: &Servers, channel: ChannelId) -> Spot {
        match servers.channel(channel) {
            Some(known) if known.channel.is_private_thread() && !known.is_current => {
                Spot::LeftThread
            }
            Some(known) if known.channel.thread_of().is_some() => Spot::Thread,
            Some(_) => Spot::Channel,
            None if servers.is_complete() => Spot::Unlisted,
            None => Spot::Unknown,
        }
    }
}

/// `None` if the parcel is not to blame and should simply go back.
pub(super) fn of(error: &SendError, attempt: Attempt) -> Option<Failure> {
    let forbidden = |name: &str| Failure::Forbidden { missing_permission: name.to_owned() };
    let code = match error {
        SendError::Limited => return None,
        SendError::Transient(_) | SendError::BadToken => return Some(Failure::Transient),
        SendError::Refused { .. } if error.ends_token() => return Some(Failure::MessageGone),
        SendError::Refused { code, .. } => *code,
    };
    let Attempt { spot, with_file, is_talk } = attempt;
    Some(match code {
        // The DM is opened anew.
        code::UNKNOWN_CHANNEL if spot == Spot::Direct => Failure::MessageGone,
        code::UNKNOWN_CHANNEL | code::UNKNOWN_GUILD | code::THREAD_LOCKED => Failure::PlaceGone,
        // A post reopens an archived thread, or else finds it locked.
        code::UNKNOWN_MESSAGE
        | code::NOT_OUR_MESSAGE
        | code::TOO_MANY_OLD_EDITS
        | code::THREAD_ARCHIVED => Failure::MessageGone,
        _ if error.is_closed_dm() => Failure::DirectClosed,
        code::OPENING_DMS_TOO_FAST | code::QUARANTINED if spot == Spot::Direct => {
            Failure::DirectClosed
        }
        code::MISSING_ACCESS | code::MISSING_PERMISSIONS if spot == Spot::Direct => {
            Failure::DirectClosed
        }
        code::MISSING_ACCESS | code::MISSING_PERMISSIONS if spot == Spot::Unknown => {
            Failure::Transient
        }
        code::MISSING_ACCESS if spot == Spot::Unlisted => Failure::PlaceGone,
        code::MISSING_ACCESS if spot == Spot::LeftThread => forbidden(THREAD_MEMBERSHIP),
        code::MISSING_ACCESS => forbidden(permissions::VIEW),
        // Discord does not say which permission it is; the try without a file will tell.
        code::MISSING_PERMISSIONS if with_file => {
            Failure::Attachment { missing_permission: Some(permissions::ATTACH.to_owned()) }
        }
        code::MISSING_PERMISSIONS if spot == Spot::Channel => forbidden(permissions::SEND),
        code::MISSING_PERMISSIONS => forbidden(permissions::SEND_IN_THREADS),
        code::TOO_MANY_THREADS => Failure::Transient,
        // Too large, blocked by AutoMod, uploads restricted, or anything else: text may get through.
        _ if with_file => Failure::Attachment { missing_permission: None },
        // The player still needs their hand. But nobody's words may close another's DM.
        _ if spot == Spot::Direct && !is_talk => Failure::DirectClosed,
        _ => Failure::Rejected,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(code: u64, attempt: Attempt) -> Failure {
        of(&SendError::Refused { status: 400, code, message: String::new() }, attempt).unwrap()
    }

    #[test]
    fn every_documented_code_has_its_meaning() {
        let forbidden = |name: &str| Failure::Forbidden { missing_permission: name.to_owned() };
        let meanings: [(&[u64], Failure); 7] = [
            (&[10003, 160_005], Failure::PlaceGone),
            (
                &[10008, 10015, 10062, 30046, 40060, 40094, 50005, 50027, 50083],
                Failure::MessageGone,
            ),
            (&[50007, 50278], Failure::DirectClosed),
            (&[50001], forbidden("View Channel")),
            (&[50013], forbidden("Send Messages")),
            (&[160_006], Failure::Transient),
            (&[40005, 50006, 50035, 200_000, 400_001], Failure::Rejected),
        ];
        for (codes, meaning) in meanings {
            for &code in codes {
                assert_eq!(refused(code, Attempt::default()), meaning, "{code}");
            }
        }
    }

    #[test]
    fn any_refused_dm_counts_as_closed_unless_a_persons_words_may_be_the_cause() {
        let direct = Attempt { spot: Spot::Direct, ..Attempt::default() };
        for code in [0, 20026, 40003, 50001, 50035, 340_002] {
            assert_eq!(refused(code, direct), Failure::DirectClosed, "{code}");
        }
        assert_eq!(refused(20026, Attempt { with_file: true, ..direct }), Failure::DirectClosed);
        assert_eq!(refused(240_000, Attempt { is_talk: true, ..direct }), Failure::Rejected);
    }

    #[test]
    fn a_refused_upload_is_tried_again_as_text() {
        let upload = Attempt { with_file: true, ..Attempt::default() };
        for code in [0, 40005, 50035, 200_000, 400_001] {
            assert_eq!(refused(code, upload), Failure::Attachment { missing_permission: None });
        }
        let missing_permission = Some("Attach Files".to_owned());
        assert_eq!(refused(50013, upload), Failure::Attachment { missing_permission });
    }
}
