//! Discord's permission bits, for [`Discord::deny`](super::Discord::deny) and
//! [`Discord::allow`](super::Discord::allow).

/// Everything, whatever a channel's overwrites say.
pub const ADMINISTRATOR: u64 = 1 << 3;
/// Without it, every channel route answers 50001 and the channel's messages are not reported.
pub const VIEW_CHANNEL: u64 = 1 << 10;
/// Posting in a channel. It has no effect in threads.
pub const SEND_MESSAGES: u64 = 1 << 11;
/// Deleting other people's messages; what makes a moderator.
pub const MANAGE_MESSAGES: u64 = 1 << 13;
/// Sending embeds.
pub const EMBED_LINKS: u64 = 1 << 14;
/// Uploading files.
pub const ATTACH_FILES: u64 = 1 << 15;
/// Fetching a message, and replying to one.
pub const READ_MESSAGE_HISTORY: u64 = 1 << 16;
/// Running slash commands.
pub const USE_APPLICATION_COMMANDS: u64 = 1 << 31;
/// Changing locked threads and other people's, and seeing private ones.
pub const MANAGE_THREADS: u64 = 1 << 34;
/// Starting a thread of type 11.
pub const CREATE_PUBLIC_THREADS: u64 = 1 << 35;
/// Starting a thread of type 12, which is the default type.
pub const CREATE_PRIVATE_THREADS: u64 = 1 << 36;
/// Posting in a thread.
pub const SEND_MESSAGES_IN_THREADS: u64 = 1 << 38;
/// Without it, the answers of an app that only the person has installed are ephemeral.
pub const USE_EXTERNAL_APPS: u64 = 1 << 50;

/// What the bot may do in a new channel: 309237763072.
pub const INVITED: u64 = VIEW_CHANNEL
    | SEND_MESSAGES
    | EMBED_LINKS
    | ATTACH_FILES
    | READ_MESSAGE_HISTORY
    | CREATE_PUBLIC_THREADS
    | SEND_MESSAGES_IN_THREADS;

/// What `@everyone` may do in a new guild.
pub const MEMBER: u64 = INVITED | USE_APPLICATION_COMMANDS | USE_EXTERNAL_APPS;

pub(super) const IN_DM: u64 =
    VIEW_CHANNEL | SEND_MESSAGES | EMBED_LINKS | ATTACH_FILES | READ_MESSAGE_HISTORY;
/// What an app may do in a DM between people: these two, and Mention Everyone.
pub(super) const APP_AMONG_PEOPLE: u64 = EMBED_LINKS | ATTACH_FILES | 1 << 17;
pub(super) const MODERATOR: u64 = MANAGE_MESSAGES | MANAGE_THREADS;
pub(super) const ALL: u64 = (1 << 53) - 1;
