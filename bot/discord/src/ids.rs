//! Discord's snowflakes as the host's opaque ids, and back.

use std::num::NonZeroU64;

use bettler_host::{Account, MessageId, Place, Platform, Time};
use serenity::all::{ChannelId, GuildId, MessageId as DiscordMessageId, UserId};

const PLATFORM: &str = "discord";
/// Marks a channel where the bot is a guest. As part of the place's id it is stored with all that is
/// to be sent there, so that no channel route is tried even after a restart.
const GUEST: &str = "guest-";
const DISCORD_EPOCH_MS: i64 = 1_420_070_400_000;

pub(crate) fn platform() -> Platform {
    Platform(PLATFORM.to_owned())
}

pub(crate) fn account(user: UserId) -> Account {
    Account { platform: platform(), id: user.to_string() }
}

pub(crate) fn place(channel: ChannelId) -> Place {
    Place { platform: platform(), id: channel.to_string() }
}

/// A channel that the bot reaches only through interactions.
pub(crate) fn guest_place(channel: ChannelId) -> Place {
    Place { platform: platform(), id: format!("{GUEST}{channel}") }
}

pub(crate) fn guest_message(channel: ChannelId, message: DiscordMessageId) -> MessageId {
    MessageId { place: guest_place(channel), id: message.to_string() }
}

pub(crate) fn message(channel: ChannelId, message: DiscordMessageId) -> MessageId {
    MessageId { place: place(channel), id: message.to_string() }
}

pub(crate) fn user_of(account: &Account) -> Option<UserId> {
    snowflake(&account.platform, &account.id).map(UserId::from)
}

pub(crate) fn channel_of(place: &Place) -> Option<ChannelId> {
    let id = place.id.strip_prefix(GUEST).unwrap_or(&place.id);
    snowflake(&place.platform, id).map(ChannelId::from)
}

/// `None` unless it is a [`guest_place`].
pub(crate) fn guest_channel_of(place: &Place) -> Option<ChannelId> {
    channel_of(place).filter(|_| place.id.starts_with(GUEST))
}

pub(crate) fn server_of(server: &str) -> Option<GuildId> {
    server.parse::<NonZeroU64>().ok().map(GuildId::from)
}

/// The shard that has a server's events.
pub(crate) fn shard_of(server: GuildId, shards: u32) -> u32 {
    ((server.get() >> 22) % u64::from(shards)) as u32
}

pub(crate) fn message_of(message: &MessageId) -> Option<(ChannelId, DiscordMessageId)> {
    let id = snowflake(&message.place.platform, &message.id)?;
    Some((channel_of(&message.place)?, id.into()))
}

/// When Discord made an id, by Discord's clock.
pub(crate) fn time_of(snowflake: u64) -> Time {
    Time((snowflake >> 22) as i64 + DISCORD_EPOCH_MS)
}

fn snowflake(platform: &Platform, id: &str) -> Option<NonZeroU64> {
    id.parse().ok().filter(|_| platform.0 == PLATFORM)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snowflake_tells_its_millisecond() {
        assert_eq!(time_of(1234 << 22 | 0x3f_ffff), Time(1_420_070_401_234));
    }

    #[test]
    fn ids_of_other_platforms_are_no_snowflakes() {
        let foreign = Account { platform: Platform("matrix".to_owned()), id: "7".to_owned() };
        assert_eq!(user_of(&foreign), None);
        assert_eq!(user_of(&Account { platform: platform(), id: "0".to_owned() }), None);
        assert_eq!(user_of(&account(UserId::new(7))), Some(UserId::new(7)));
    }
}
