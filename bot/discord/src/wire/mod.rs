//! What Discord sends, cut down to the fields that the adapter uses.
//!
//! serenity's models demand many more, and one that Discord leaves null loses the whole event. No
//! type here has `Debug`, since some hold tokens and cards.

mod model;
mod interaction;
mod event;

pub(crate) use event::{Event, Ready};
pub(crate) use interaction::{CommandOption, GUILD_INSTALL, Interaction, USER_INSTALL};
pub(crate) use model::{Channel, Member, Message, Role, Server, User};
