//! Translates Discord's errors into the outbox's failures. Error codes are documented and HTTP
//! statuses are not, so the code decides.

use bettler_host::{Failure, THREAD_MEMBERSHIP};
use serenity::all::ChannelId;

use crate::permissions;
use crate::rest::{SendError, code};
use crate::servers::Servers;

/// What was being sent.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt {
    pub(super) destination: Destination,
    pub(super) with_file: bool,
    /// It carries text that a person wrote.
    pub(super) is_talk: bool,
}

/// Where it was being sent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Destination {
    Direct,
    #[default]
    Channel,
    Thread,
    /// A private thread that the bot has been removed from.
    LeftThread,
    /// An archived thread, or a place that the bot can no longer see.
    Unlisted,
    /// The gateway has not listed all servers yet.
    Unknown,
}

impl Destination {
    pub(super) fn of(servers: &Servers, channel: ChannelId) -> Destination {
        match servers.channel(channel) {
            Some(known) if known.channel.is_private_thread() && !known.is_current => {
                Destination::LeftThread
            }
            Some(known) if known.channel.thread_of().is_some() => Destination::Thread,
            Some(_) => Destination::Channel,
            None if servers.is_complete() => Destination::Unlisted,
            None => Destination::Unknown,
        }
    }
}

/// `None` for a rate limit, after which the update simply goes back to the outbox.
pub(super) fn of(error: &SendError, attempt: Attempt) -> Option<Failure> {
    let forbidden = |name: &str| Failure::Forbidden { missing_permission: name.to_owned() };
    let code = match error {
        SendError::Limited => return None,
        SendError::Transient(_) | SendError::Untrusted { .. } | SendError::BadToken => {
            return Some(Failure::Transient);
        }
        SendError::Refused { .. } if error.ends_token() => return Some(Failure::MessageGone),
        SendError::Refused { code, .. } => *code,
    };
    let Attempt { destination, with_file, is_talk } = attempt;
    Some(match code {
        // The DM is opened anew.
        code::UNKNOWN_CHANNEL if destination == Destination::Direct => Failure::MessageGone,
        code::UNKNOWN_CHANNEL | code::UNKNOWN_GUILD | code::THREAD_LOCKED => Failure::PlaceGone,
        // The outbox then posts the message again. In an archived thread that reopens the thread,
        // or shows that it is locked.
        code::UNKNOWN_MESSAGE
        | code::NOT_OUR_MESSAGE
        | code::TOO_MANY_OLD_EDITS
        | code::THREAD_ARCHIVED => Failure::MessageGone,
        _ if error.is_closed_dm() => Failure::DirectClosed,
        code::OPENING_DMS_TOO_FAST | code::QUARANTINED if destination == Destination::Direct => {
            Failure::DirectClosed
        }
        code::MISSING_ACCESS | code::MISSING_PERMISSIONS if destination == Destination::Direct => {
            Failure::DirectClosed
        }
        code::MISSING_ACCESS | code::MISSING_PERMISSIONS if destination == Destination::Unknown => {
            Failure::Transient
        }
        code::MISSING_ACCESS if destination == Destination::Unlisted => Failure::PlaceGone,
        code::MISSING_ACCESS if destination == Destination::LeftThread => {
            forbidden(THREAD_MEMBERSHIP)
        }
        code::MISSING_ACCESS => forbidden(permissions::VIEW),
        // Discord does not say which permission it is; the try without a file will tell.
        code::MISSING_PERMISSIONS if with_file => {
            Failure::Attachment { missing_permission: Some(permissions::ATTACH.to_owned()) }
        }
        code::MISSING_PERMISSIONS if destination == Destination::Channel => {
            forbidden(permissions::SEND)
        }
        code::MISSING_PERMISSIONS => forbidden(permissions::SEND_IN_THREADS),
        code::TOO_MANY_THREADS => Failure::Transient,
        // Too large, blocked by AutoMod, uploads restricted, or the like: text may get through.
        _ if with_file => Failure::Attachment { missing_permission: None },
        // With the DM counted as closed, the player gets their hand another way. Talk is exempt, or
        // one person could close another's DM by whispering a text that Discord blocks.
        _ if destination == Destination::Direct && !is_talk => Failure::DirectClosed,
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
        let direct = Attempt { destination: Destination::Direct, ..Attempt::default() };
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
