//! What people do. They move by what their messages show, however outdated those are.

use std::time::Duration;

use bettler_core::command;
use bettler_core::command::Command;
use bettler_core::ids::{PromptId, TableId};
use bettler_core::message::Purpose;
use bettler_core::port::{Account, Action, Incoming, MessageId, Place, PlaceKind, Request};
use bettler_core::table::{Attempt, Origin, Stage, Table};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::super::chat::{account, direct, place};
use super::guests::guest_chat;
use super::network::{Message, is_plain};
use super::run::{Run, Theme};

pub(super) const PEOPLE: [&str; 6] =
    ["buttons/Ann", "buttons/Ben", "buttons/Cy", "plain/Dee", "plain/Eve", "plain/Fay"];
pub(super) const CHANNELS: [&str; 4] =
    ["buttons/lounge", "buttons/attic", "plain/hall", "plain/porch"];
const CROWD: usize = 5;
const TABLES: [&str; 13] = [
    "bettler create seats=3 rounds=1",
    "bettler create seats=3 rounds=2 auto-skip",
    "bettler create seats=4 rounds=1 clock=5m",
    "president create rounds=2 auto-skip",
    "president create rounds=2 jokers revolution equal=skips",
    "president create seats=3 rounds=1 skip-locks",
    "karuta create cards=10 level=hard",
    "karuta create cards=10 quick",
    "sheepshead create hands=1",
    "sheepshead create hands=2 seats=4",
    "sheepshead create hands=1 crack blitz",
    "sheepshead create hands=2 crack level=easy",
    "sheepshead create hands=1 seats=3 level=hard",
];
/// What a busy person opens beside the table that they have. They play the solo games in their DM.
const SLOW_TABLES: [&str; 3] = [
    "bettler create seats=3 rounds=1 clock=1h",
    "sheepshead create hands=1 seats=3 clock=1h crack",
    "president create seats=3 rounds=1 clock=1d",
];
const SOLO_TABLES: [&str; 2] = ["bettler create seats=3 rounds=1", "sheepshead create hands=1"];
const RANDOM_COMMANDS: [&str; 33] = [
    "turns",
    "accept",
    "begin",
    "withdraw",
    "leave",
    "leave",
    "leave",
    "back",
    "back",
    "hand",
    "hand",
    "table",
    "pause",
    "resume",
    "kick 1",
    "kick 2",
    "close",
    "close confirm",
    "stop",
    "stop",
    "pause",
    "report moderators rude",
    "detach",
    "aside",
    "hint",
    "ready",
    "start",
    "join",
    "rematch",
    "say hello",
    "resign",
    "switch",
    "computer",
];

#[derive(Clone)]
pub(super) struct Event {
    pub(super) incoming: Incoming,
    pub(super) pressed: Option<MessageId>,
    /// The prompt that they were looking at.
    pub(super) meant: Option<(TableId, PromptId)>,
    /// It is a typed move that names no table.
    pub(super) is_bare: bool,
}

/// What a move's button stands for.
pub(super) struct OfferedMove {
    table: TableId,
    pub(super) prompt: PromptId,
    notation: String,
}

fn offered_move(action: &Action) -> Option<OfferedMove> {
    let parsed = command::parse(&Request::Press(action.id.clone())).ok()?;
    let Command::Move(Attempt::Pressed { prompt, notation }) = parsed.command else { return None };
    Some(OfferedMove { table: parsed.table?, prompt, notation })
}

pub(super) fn moves(message: &Message) -> Vec<(&Action, OfferedMove)> {
    let actions = message.content.actions.iter().flatten().filter(|action| action.enabled);
    actions.filter_map(|action| Some((action, offered_move(action)?))).collect()
}

impl Run {
    pub(super) fn event(&mut self, who: &Account, place: Place, request: Request) -> Event {
        self.events += 1;
        let shared = place != direct(who);
        let kind = match shared {
            true if place == guest_chat() => PlaceKind::Guest,
            true => PlaceKind::Shared,
            false => PlaceKind::Direct,
        };
        let incoming = Incoming {
            event: format!("event-{}", self.events),
            at: self.clock.now(),
            account: who.clone(),
            name: self.name_of(who),
            place,
            kind,
            parent: None,
            server: shared.then(|| "server".to_owned()),
            moderator: who.id == "Cy",
            missing_permissions: Vec::new(),
            language: None,
            nickname: None,
            replying_to: None,
            request,
        };
        Event { incoming, pressed: None, meant: None, is_bare: false }
    }

    pub(super) fn says(&mut self, who: &Account, place: Place, line: &str) -> Event {
        self.event(who, place, Request::Text(line.to_owned()))
    }

    /// The place where `who` sees `table`, or else any that they can write in.
    pub(super) fn place_for(&mut self, who: &Account, table: Option<&Table>) -> Place {
        let places = table.into_iter().flat_map(|table| &table.places).map(|it| it.place.clone());
        let open = |place: &Place| {
            place.platform == who.platform
                && !self.network.gone.contains(&place.id)
                && (!place.id.starts_with("dm-") || *place == direct(who))
        };
        let mut places: Vec<_> = places.filter(open).collect();
        if places.is_empty() {
            places = CHANNELS.map(place).into_iter().chain([direct(who)]).filter(open).collect();
        }
        places.choose(&mut self.rng).unwrap().clone()
    }

    pub(super) fn first_event(&mut self, who: &str) -> Event {
        let choices = ["notices=on", "auto-play=off", "hand=channel", "confirm=on", "polls=on"];
        let choice = choices.choose(&mut self.rng).unwrap();
        let who = account(who);
        self.says(&who, direct(&who), &format!("settings whispers=anyone {choice}"))
    }

    /// `None` lets time pass.
    pub(super) fn next_event(&mut self) -> Option<Event> {
        let thinking = Duration::from_millis(self.rng.random_range(1..300));
        self.clock.advance_to(
            Some(self.clock.now() + thinking).filter(|at| *at <= self.just_before_due())?,
        );
        if self.night_is_stranded() {
            return None;
        }
        if let Some(event) = self.next_plan() {
            return Some(event);
        }
        let mut people = PEOPLE.map(account);
        people.shuffle(&mut self.rng);
        if self.happens(self.rates.random_inputs) {
            let (who, other) = (&people[0], &people[1]);
            return self.meddle_in_club(who, other).or_else(|| self.random_input(who, other));
        } else if self.happens(self.rates.idling) {
            return None;
        }
        self.study().or_else(|| people.iter().find_map(|who| self.expected_input(who)))
    }

    fn expected_input(&mut self, who: &Account) -> Option<Event> {
        let mut tables: Vec<_> = self.committed.tables_of(who).iter().map(|it| it.id).collect();
        if let Some(event) = self.answer_offer(who).or_else(|| self.look_for_opponents(who)) {
            return Some(event);
        } else if let Some(event) = self.go_away_or_come_back(who).or_else(|| self.play_daily(who))
        {
            return Some(event);
        } else if let Some(event) = self.attend_club(who).or_else(|| self.mind_identity(who)) {
            return Some(event);
        } else if tables.is_empty() {
            return self.find_table(who);
        } else if let Some(event) = self.find_another_table(who) {
            return Some(event);
        }
        tables.shuffle(&mut self.rng);
        tables
            .into_iter()
            .find_map(|id| self.input_at(who, &self.committed.latest(id).clone().table))
    }

    fn input_at(&mut self, who: &Account, table: &Table) -> Option<Event> {
        let (player, here) = (self.committed.player(who), self.place_for(who, Some(table)));
        let seat = table.seat_of(player)?;
        let chair = &table.chairs[seat.index()];
        let Some(play) = table.ongoing() else {
            let line = match table.host == player {
                true if self.is_gathering(table) => None,
                true if !table.waiting.is_empty() && self.rng.random() => Some("switch"),
                true => self.rng.random_ratio(1, 3).then_some("start"),
                false => (!chair.is_ready()).then_some("ready"),
            };
            return line.map(|line| self.says_to(who, table, here, line));
        };
        if self.network.reach_ends.is_none() && here == guest_chat() {
            return self.rng.random_ratio(1, 4).then(|| self.says_to(who, table, here, "table"));
        } else if play.paused_at.is_some() {
            return self.rng.random_ratio(1, 3).then(|| self.says_to(who, table, here, "resume"));
        } else if table.game.mode().is_real_time {
            let is_missing =
                |it: &Message| it.part.table == table.id && it.tracked && it.deleted_silently;
            if self.network.messages.iter().any(is_missing) && self.rng.random_ratio(1, 20) {
                // This has the field posted anew.
                return Some(self.says_to(who, table, here, "back"));
            }
            return self.race(who, table);
        }
        let is_asked = table.waits_for(player);
        if !is_asked && !play.solo && self.rng.random_ratio(1, 20) {
            return self.premove(who, table, seat);
        } else if play.game.choices(seat).len() == 1 && self.rng.random_ratio(1, 3) {
            return None;
        } else if self.theme == Theme::Seeking
            && table.origin != Origin::Challenge
            && !play.stopping
            && self.rng.random_ratio(1, 8)
        {
            // A sought match has the standard length, which would take most of a run.
            return Some(self.says_to(who, table, here, "stop"));
        }
        // Someone who hears that it is their turn, and sees no move to make, asks for their hand.
        let lost = is_asked && self.rng.random_ratio(1, 8);
        let is_hand = |it: &&Message| {
            it.part.table == table.id
                && matches!(it.purpose, Purpose::Prompt | Purpose::Hand)
                && (is_plain(&who.platform) || !moves(it).is_empty())
        };
        let hand = self.network.seen_by(who).find(is_hand).map(|it| it.id.clone());
        match hand {
            _ if lost => Some(self.says_to(who, table, here, "hand")),
            Some(hand) if is_asked || self.rng.random_ratio(1, 30) => {
                self.make_move(who, table, &hand)
            }
            _ => None,
        }
    }

    /// In a busy run, those who have a table open or join more, and now and then a second fast one.
    fn find_another_table(&mut self, who: &Account) -> Option<Event> {
        if self.theme != Theme::Busy || !self.rng.random_ratio(1, 3) {
            return None;
        }
        let (own, player) = (self.committed.tables_of(who), self.committed.player(who));
        let has_fast = own.iter().any(|it| it.is_fast());
        let is_open = |it: &&Table| matches!(it.stage, Stage::Open) && it.anyone(player).is_none();
        let lobby = self.committed.all().filter(is_open).choose(&mut self.rng);
        let line = match lobby.filter(|it| it.is_slow() || self.rng.random()) {
            Some(lobby) => format!("join {}", lobby.code),
            None if has_fast && self.more_tables_wanted > 0 => {
                self.more_tables_wanted -= 1;
                let tables = if self.rng.random() { &SLOW_TABLES[..] } else { &SOLO_TABLES };
                (*tables.choose(&mut self.rng)?).to_owned()
            }
            None => return None,
        };
        Some(self.says(who, direct(who), &line))
    }

    /// Whether too few have come to `lobby` for what this run is about.
    fn is_gathering(&self, lobby: &Table) -> bool {
        let is_first = self.committed.tables.len() == 1 && lobby.match_number == 1;
        let people = lobby.people().count() + lobby.waiting.len();
        let wants_company = match self.theme {
            Theme::Busy => is_first || lobby.is_slow(),
            Theme::Slow | Theme::Guest | Theme::Identity => true,
            Theme::Usual | Theme::Seeking | Theme::Daily | Theme::Club => false,
        };
        (self.crowded && is_first && people < CROWD) || (wants_company && people < 2)
    }

    fn find_table(&mut self, who: &Account) -> Option<Event> {
        let open = |table: &&Table| matches!(table.stage, Stage::Open);
        let lobby = self.committed.all().find(open).cloned();
        let finished = self.committed.all().any(|it| {
            matches!(it.stage, Stage::Finished(_))
                && it.seat_of(self.committed.player(who)).is_some()
        });
        let live = self.committed.all().any(|table| table.is_live() && !table.is_deserted());
        let here = match self.theme {
            Theme::Guest if is_plain(&who.platform) => return None,
            Theme::Guest => guest_chat(),
            _ => self.place_for(who, lobby.as_ref()),
        };
        let line = match lobby {
            Some(table) if self.is_gathering(&table) || self.rng.random_ratio(1, 4) => {
                format!("join {}", table.code)
            }
            None if self.tables_wanted > 0 && (!live || self.rng.random_ratio(1, 60)) => {
                let first = self.committed.tables.is_empty();
                let tables = TABLES.iter().filter(|it| !first || it.starts_with(self.first_game));
                let again = finished && self.rng.random();
                match self.theme {
                    _ if again => "rematch",
                    Theme::Identity if !first && self.rng.random() => {
                        SLOW_TABLES.choose(&mut self.rng)?
                    }
                    Theme::Slow => SLOW_TABLES.choose(&mut self.rng)?,
                    _ => tables.choose(&mut self.rng)?,
                }
                .to_owned()
            }
            _ => return None,
        };
        self.tables_wanted -= u32::from(!line.starts_with("join") && (live || self.rng.random()));
        Some(self.says(who, here, &line))
    }

    /// Presses a button, or votes in a poll, or types what a button stands for.
    fn make_move(&mut self, who: &Account, table: &Table, id: &MessageId) -> Option<Event> {
        let message = &*self.network.message(id);
        let (poll, offered) = (message.content.poll, moves(message));
        let (action, chosen) = offered.choose(&mut self.rng)?;
        let meant = Some((chosen.table, chosen.prompt));
        let (press, notation) = (Request::Press(action.id.clone()), chosen.notation.clone());
        let typed = is_plain(&who.platform) && !poll && !notation.contains(['?', ';']);
        let event = match typed {
            true => self.types_move(who, table, id, &notation),
            false => {
                Event { pressed: Some(id.clone()), ..self.event(who, id.place.clone(), press) }
            }
        };
        Some(Event { meant, ..event })
    }

    /// Racers mostly know the right card, or the race would take all 52.
    fn race(&mut self, who: &Account, table: &Table) -> Option<Event> {
        let seat = table.seat_of(self.committed.player(who))?;
        let play = table.ongoing()?;
        let choices = play.game.choices(seat);
        let choices: Vec<_> = choices.iter().filter(|it| *it != "resign").collect();
        let view: bettler_engine::karuta::View =
            serde_json::from_value(play.game.public_view()).ok()?;
        let right = view.narrator().and_then(|card| view.find(card)).map(|at| at.to_string());
        let right = right.and_then(|at| choices.iter().find(|it| it.ends_with(&at)));
        let chosen = match right {
            Some(right) if view.frame % 3 != u32::from(seat.0) => right,
            _ if self.rng.random_ratio(1, 10) => choices.choose(&mut self.rng)?,
            _ => return None,
        };
        if is_plain(&who.platform) {
            let line = chosen.trim_start_matches("claim ").to_owned();
            let here =
                table.race_place(seat).map_or(direct(who), |attached| attached.place.clone());
            let request = if here == direct(who) { Request::Text } else { Request::Chat };
            return Some(self.event(who, here, request(line)));
        }
        let (pressed, id) = self.network.seen_by(who).find_map(|message| {
            let (action, _) = moves(message).into_iter().find(|(_, it)| it.notation == **chosen)?;
            Some((message.id.clone(), action.id.clone())).filter(|_| message.part.table == table.id)
        })?;
        let event = self.event(who, pressed.place.clone(), Request::Press(id));
        Some(Event { pressed: Some(pressed), ..event })
    }

    /// Anything at all, at any time.
    fn random_input(&mut self, who: &Account, other: &Account) -> Option<Event> {
        let table = self.committed.tables_of(who).into_iter().choose(&mut self.rng);
        let table = table.filter(|_| self.rng.random_ratio(3, 4)).cloned();
        let here = self.place_for(who, table.as_ref());
        let codes: Vec<_> = self.committed.unclosed().map(|table| table.code.clone()).collect();
        let line = match self.rng.random_range(0..10) {
            0..2 if !is_plain(&who.platform) => return self.press_anything(who),
            2 => {
                let text = format!("secret{}x", self.events);
                self.whispers.insert(text.clone(), (who.clone(), other.clone(), false));
                return Some(self.says(
                    who,
                    direct(who),
                    &format!("whisper {} {text}", self.name_of(other)),
                ));
            }
            3 => {
                let verb = ["join", "watch"].choose(&mut self.rng)?;
                format!("{verb} {}", codes.choose(&mut self.rng)?)
            }
            4 if self.rng.random() => {
                format!(
                    "{} {}",
                    ["kick", "admit", "ban"].choose(&mut self.rng)?,
                    self.name_of(other)
                )
            }
            _ => (*RANDOM_COMMANDS.choose(&mut self.rng)?).to_owned(),
        };
        let line = if line == "hint" && self.rng.random() { "hint more" } else { &line };
        Some(self.says(who, here, line))
    }

    fn press_anything(&mut self, who: &Account) -> Option<Event> {
        let seen: Vec<_> = self.network.seen_by(who).take(12).collect();
        let message = seen.choose(&mut self.rng)?;
        let actions: Vec<_> = message.content.actions.iter().flatten().collect();
        // The rules name cards of their own.
        let action = actions.choose(&mut self.rng).filter(|it| !it.id.starts_with("rules"))?;
        let (pressed, press) = (message.id.clone(), Request::Press(action.id.clone()));
        let meant = offered_move(action).map(|it| (it.table, it.prompt));
        let event = self.event(who, pressed.place.clone(), press);
        Some(Event { pressed: Some(pressed), meant, ..event })
    }
}
