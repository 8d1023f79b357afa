//! `create`.

use super::Call;
use crate::allowance::Deed;
use crate::command::{Command, NAME, PASSWORD, PUBLIC};
use crate::names::{Cast, clean};
use crate::port::{Answer, PlaceKind, Text};
use crate::prose::say;
use crate::settings::{LONGEST_TURN_WAIT, MAX_TABLE_NAME_GRAPHEMES, MAX_UNFINISHED_PER_PLAYER};
use crate::store::{Commit, CommitError};
use crate::table::{Input, Lock, Opening, Options, Refusal, Stand, Table, TableId, Task, Wish};
use crate::{room, screen};

const CODE_LENGTH: usize = 5;
const CODE_TRIES: usize = 8;

impl Call<'_> {
    pub(super) async fn create(&self, command: &Command) -> Result<Answer, Refusal> {
        let (words, game) = (self.words, self.words.game());
        let (own, changes): (Vec<_>, Vec<_>) = command
            .pairs
            .iter()
            .cloned()
            .partition(|(key, _)| [NAME, PASSWORD, PUBLIC].contains(&key.as_str()));
        let given =
            |wanted| own.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str());
        let name = given(NAME)
            .map(|name| clean(name, MAX_TABLE_NAME_GRAPHEMES))
            .filter(|name| !name.is_empty());
        let is_on = |flag| {
            given(flag)
                .is_some_and(|value| ["on", "yes", "true"].contains(&value.to_lowercase().as_str()))
        };
        let (locked, server) = (is_on(PASSWORD), self.server());
        let options = self.options_for(&changes).await?;

        self.may_create(&server).await?;
        // Chat would move the field of a race, so that gets a thread even in a free channel.
        let threaded = self.incoming.kind == PlaceKind::Threaded;
        if (threaded && game.is_timed()) || !self.clear_place().await? {
            if !threaded {
                return Err(Refusal::PlaceTaken);
            }
            self.may(Deed::Thread)?;
            self.spend(Deed::Thread);
            let table = name.map_or_else(
                || {
                    say!(
                        words,
                        "table-of",
                        host = Text::quoted(self.profile.name_in(words.server()))
                    )
                },
                Text::quoted,
            );
            let name = say!(words, "thread-name", game = words.of_game("title"), table = table)
                .to_string();
            return Ok(Answer::Thread { name });
        }

        for _ in 0..CODE_TRIES {
            let opening = Opening {
                id: TableId(self.router.new_id()),
                code: self.router.new_code(CODE_LENGTH),
                public: is_on(PUBLIC),
                seed: self.router.new_seed(),
                game,
                name: name.clone(),
                server: server.clone(),
                lock: if locked { Lock::Awaited } else { Lock::None },
                options: options.clone(),
            };
            let id = opening.id;
            if self.open(opening).await? {
                self.spend(Deed::Table);
                return Ok(match locked {
                    true => Answer::Form(screen::password_form(id, words)),
                    false => Answer::Done(say!(words, "done-create").into()),
                });
            }
        }
        Err(Refusal::Busy)
    }

    /// `changes` on top of the server's defaults, or alone if the two do not go together.
    async fn options_for(&self, changes: &[(String, String)]) -> Result<Options, Refusal> {
        let defaults =
            self.policy.defaults.get(self.words.game().name()).cloned().unwrap_or_default();
        match room::options_with(self, self.words.game(), &[&defaults, changes]).await {
            Err(_) if !defaults.is_empty() => {
                room::options_with(self, self.words.game(), &[changes]).await
            }
            options => options,
        }
    }

    pub(super) fn may_show_a_table(&self) -> Result<(), Refusal> {
        match &self.incoming.missing_permissions {
            _ if !self.games_are_allowed() => Err(self.refuse("refused-no-games-here")),
            missing if missing.is_empty() => Ok(()),
            missing => Err(Refusal::MissingPermissions(missing.clone())),
        }
    }

    async fn may_create(&self, server: &str) -> Result<(), Refusal> {
        self.bans().await?;
        self.may_show_a_table()?;
        self.be_free_for(None).await?;
        let settings = &self.around.settings;
        if !self.asker.direct && settings.commands_per_second.is_some() {
            self.may(Deed::Table)?;
        }
        let unfinished = |table: &Table| {
            table.is_live()
                && table.anyone(self.profile.id).is_some_and(|it| it.presence.may_return())
        };
        let own = self.own_tables().await?;
        if own.iter().filter(|(table, _)| unfinished(&table.stand().table)).count()
            >= MAX_UNFINISHED_PER_PLAYER
        {
            return Err(Refusal::TooManyUnfinished);
        }
        let now = self.around.clock.now();
        let live = self.around.store.live_tables_in(server).await?.into_iter();
        let live = live.filter_map(|id| self.router.hall.table(id).ok());
        if live.filter(|table| !table.stand().table.is_dormant(now)).count()
            >= settings.tables_per_server as usize
        {
            return Err(Refusal::TooManyTables);
        }
        self.afford_another_table()
    }

    /// Refuses if the platform's budget, shared among its busy tables, would make turns too slow.
    pub(super) fn afford_another_table(&self) -> Result<(), Refusal> {
        let pace = self.around.outbox.pace(&self.asker.place.platform);
        if pace.is_zero() {
            return Ok(());
        }
        let now = self.around.clock.now();
        let stands = self.router.hall.tables().into_iter().map(|table| table.stand());
        let busy =
            stands.filter(|it| it.table.is_busy(now) && self.is_on_this_platform(it)).count();
        match pace * (busy as u32 + 1) {
            wait if busy > 0 && wait > LONGEST_TURN_WAIT => {
                Err(Refusal::TooSlow { seconds: wait.as_secs_f64().ceil() as u64 })
            }
            _ => Ok(()),
        }
    }

    /// Whether someone plays at this table from the asker's platform.
    pub(super) fn is_on_this_platform(&self, stand: &Stand) -> bool {
        let mut profiles = stand.table.players().filter_map(|person| stand.cast.get(person.id));
        profiles.any(|profile| profile.account.platform == self.asker.place.platform)
    }

    /// Stores the table and starts its task. Returns `false` if its code is in use.
    async fn open(&self, opening: Opening) -> Result<bool, Refusal> {
        let now = self.around.clock.now();
        let table = Table::open(opening, &self.asker, now);
        let input = &Input::Asked(self.asker.clone(), Wish::Create);
        let commit = Commit {
            before: None,
            table: &table,
            seq: 1,
            now,
            input,
            entries: &[],
            letters: &[],
            ending: None,
        };
        let fault = match self.around.store.commit(commit).await {
            Ok(()) => None,
            Err(CommitError::NameTaken | CommitError::Outdated) => return Ok(false),
            Err(CommitError::Repeat) => return Err(Refusal::Repeat),
            Err(CommitError::SeatedElsewhere) => return Err(Refusal::SeatedElsewhere),
            Err(CommitError::PlaceTaken) => return Err(Refusal::PlaceTaken),
            Err(CommitError::Fault(error)) => Some(error),
        };
        let mut cast = Cast::default();
        cast.admit(self.profile.clone());
        let begin = if fault.is_some() { Task::in_doubt } else { Task::begin };
        let (task, handle) = begin(self.router.hall.around.clone(), table, cast);
        self.router.hall.run(task, handle.clone());
        handle.settle().await;
        fault.filter(|_| handle.stand().seq == 0).map_or(Ok(true), |error| Err(error.into()))
    }
}
