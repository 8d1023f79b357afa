//! Handlers of the commands that are not about one table: a file for each feature. `link`, `unlink`,
//! `forget`, `ban` and `polls` also give commands to the tables of the player concerned.

mod complete;
mod daily_record;
mod help;
mod highscores;
mod history;
mod house;
mod last_options;
mod link;
mod list;
mod moderate;
mod name;
mod notify;
mod paging;
mod people;
mod play_record;
mod post;
mod privacy;
mod replay;
mod report;
mod retry;
mod review;
mod schedule;
mod search;
mod settings;
mod stats;
mod talk;
mod tutorial;
mod whisper;

pub(crate) use complete::complete;
#[cfg(test)]
pub(crate) use help::help_with;
pub(crate) use help::{greeting, help, rules};
pub(crate) use highscores::highscores;
pub(crate) use history::{history, verify};
pub(crate) use house::{house, rule_set_in};
pub(crate) use last_options::{SetUp, chooses_options, is_on};
pub(crate) use link::{link, unlink};
pub(crate) use list::{list, players};
pub(crate) use moderate::{
    all_chat, ban, default_hand, defaults, games, language, moderated, outsiders, policy,
};
pub(crate) use name::name;
pub(crate) use notify::{SeekOffer, announce, notify, tell_of_seek, tell_of_table};
pub(crate) use paging::Page;
pub(crate) use people::{
    Named, account_hashes, at_table, find_exactly, find_several, named, names,
};
pub(crate) use post::{may_post, post, post_locale};
pub(crate) use privacy::{forget, privacy};
pub(crate) use replay::replay;
pub(crate) use report::{report, reports};
pub(crate) use retry::{retry, typed_in_retry};
pub(crate) use review::review;
pub(crate) use schedule::{away, quiet, timezone};
pub(crate) use settings::{polls, settings};
pub(crate) use stats::stats;
pub(crate) use talk::{direct_note, say, shout};
pub(crate) use tutorial::{end_lesson, is_at_table, tutorial, typed_in_lesson};
pub(crate) use whisper::{block, reply, whisper};
