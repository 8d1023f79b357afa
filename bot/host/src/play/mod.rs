//! Handlers of the commands for a table: opening one, joining it, making moves and running it.

mod create;
mod hint;
mod join;
mod manage;
mod moves;
mod premove;
mod race;
mod switch;
mod target;
mod turns;

pub(crate) use create::create;
pub(crate) use hint::hint;
pub(crate) use join::{join, ready, watch};
pub(crate) use manage::{
    admit, close, come_back, forward, kick, leave, options, pause, put_aside, rematch,
    set_password, show_hand, show_table, start, stop, switch_hints,
};
pub(crate) use moves::make_move;
pub(crate) use premove::premove;
pub(crate) use race::is_race_move;
pub(crate) use switch::{shut_out_outsiders, switch_game};
pub(crate) use turns::{ask_which_table, show_own_table, turns};
