//! The built binary, played by people on a stand-in for Discord and in a terminal.

mod card_room;
mod chat;
mod club;
mod computers;
mod configuration;
mod connection;
mod crashes;
mod daily;
mod discord;
mod failures;
mod hands;
mod karuta;
mod languages;
mod lobbies;
mod matches;
mod matrix;
mod opponents;
#[cfg(unix)]
mod operating;
#[cfg(unix)]
mod packaging;
mod pictures;
mod premoves;
mod president;
mod president_records;
mod pressure;
mod process;
mod racer;
mod real_time;
mod replay;
mod room;
mod samples;
mod scores;
mod seats;
mod several_tables;
mod sheepshead;
mod sheepshead_records;
mod slow_play;
mod teaching;
mod terminal;
mod tls;
mod verdicts;
