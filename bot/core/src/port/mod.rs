//! The types that adapters and the host exchange.
//!
//! An adapter turns what people do into an [`Incoming`], gives it to `Host::handle` and shows the
//! [`Answer`] to the one who asked. All else that people see, it pulls from the `Outbox`.

mod content;
mod direction;
mod identity;
mod language;
mod menu;
mod request;
mod text;

pub use content::{Action, Attachment, Content, Emphasis, MoveLine};
pub use direction::{runs_right_to_left, steers_direction};
pub use identity::{Abilities, Account, CommandStyle, MessageId, Place, Platform};
pub use language::{Language, Localized};
pub use menu::{Argument, ArgumentKind, Completion, MenuEntry, PersonCommand};
pub use request::{
    Answer, Form, Incoming, Label, Phrase, PlaceKind, RepliedTo, Request, THREAD_MEMBERSHIP,
};
pub use text::{Span, Text};
