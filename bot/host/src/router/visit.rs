//! Commands for a table that is there.

use bettler_engine::Typed;

use super::Call;
use crate::command::{Command, Verb};
use crate::port::{Answer, Request, Text};
use crate::prose::say;
use crate::screen::{self, Screen};
use crate::settings::MAX_PASSWORD_CHARS;
use crate::table::{Handle, Lock, Refusal, Reply, Stage, Stand, Venue, Wish};
use crate::{password, room};

impl Call<'_> {
    pub(super) async fn visit(&self, command: &Command) -> Result<Answer, Refusal> {
        let table = self.table_for(command).await?;
        let stand = table.stand();
        self.around.outbox.retry_in(stand.table.id, &self.asker.place);
        let (wish, done) = match command.verb {
            Verb::Table => return Ok(self.show_table(&stand).await),
            Verb::Options => return self.options(&table, command).await,
            Verb::Password => return self.set_password(&table).await,
            Verb::Hand | Verb::Back => {
                if command.verb == Verb::Back {
                    self.be_free_for(Some(stand.table.id)).await?;
                }
                self.ask(&table, if command.verb == Verb::Back { Wish::Back } else { Wish::Hand })
                    .await?;
                return self.hand(&table, Text::default(), true);
            }
            Verb::Start
                if command
                    .word
                    .parse()
                    .is_ok_and(|number: u32| number != stand.table.match_number) =>
            {
                return Err(Refusal::OldLobby);
            }
            Verb::Start => (Wish::Start, "done-start"),
            Verb::Leave => (
                Wish::Leave,
                if stand.table.ongoing().is_some() && !stand.table.is_waiting(self.asker.player) {
                    if stand.table.ongoing().is_some_and(|play| play.solo) {
                        "done-leave-solo"
                    } else {
                        "done-leave-match"
                    }
                } else {
                    "done-leave"
                },
            ),
            Verb::Rematch => (self.rematch(&stand).await?, "done-rematch"),
            Verb::Computer => (Wish::AddComputer, "done-computer"),
            Verb::Kick => (Wish::Kick(self.sitter(&stand, command).await?), "done-kick"),
            Verb::Admit => {
                let player =
                    self.sitter(&stand, command).await?.player().ok_or(Refusal::NobodyWaits)?;
                self.ask(&table, Wish::Admit(player)).await?;
                let done =
                    [say!(self.words, "done-admit"), self.screen(&stand).with_one_more_seat()];
                return Ok(Answer::Note(Text::lines(done).into()));
            }
            Verb::Hints if stand.table.game.is_timed() => {
                return Err(self.refuse("refused-no-hints-in-race"));
            }
            Verb::Hints => {
                let who = self.sitter(&stand, command).await?;
                let had = who
                    .player()
                    .and_then(|player| stand.table.person(player))
                    .is_some_and(|it| it.hints);
                (Wish::Hints(who), if had { "done-hints-off" } else { "done-hints-on" })
            }
            Verb::Pause => (Wish::Pause, "done-pause"),
            Verb::Resume => (Wish::Resume, "done-resume"),
            Verb::Stop => (Wish::Stop, "done-stop"),
            Verb::Close => {
                let sure = command.word == "confirm"
                    || command.word.parse() == Ok(stand.table.match_number);
                (Wish::Close { sure }, "done-close")
            }
            Verb::Detach => (Wish::Detach, "done-detach"),
            _ => return Err(Refusal::UnknownButton),
        };
        let (me, words) = (self.asker.player, self.words.about(stand.table.game));
        match self.ask(&table, wish).await {
            Ok(Reply::Proposed) => return Ok(Answer::Note(say!(words, "done-vote").into())),
            Err(Refusal::WouldResign) => {
                return Ok(Answer::Note(self.screen(&table.stand()).resignation_question(me)));
            }
            asked => asked?,
        };

        let stand = table.stand();
        let screen = self.screen(&stand);
        let content = say!(words, done);
        Ok(match (command.verb, &stand.table.stage) {
            (Verb::Close, Stage::Ongoing(_) | Stage::Finished(_)) => {
                self.done(&stand.table, say!(words, "done-resign"))
            }
            (Verb::Stop, Stage::Ongoing(_)) => {
                Answer::Note(say!(words, "last-deal", deal = words.of_game("this-deal")).into())
            }
            (Verb::Pause, Stage::Ongoing(play)) if play.paused_at.is_none() => {
                self.done(&stand.table, say!(words, "done-pause-soon"))
            }
            (Verb::Rematch, Stage::Open) if stand.table.person(me).is_none() => {
                Answer::Note(say!(words, "done-rematch-full").into())
            }
            (Verb::Start, Stage::Open) => {
                let waiting = stand.table.seats().filter(|(_, chair)| !chair.is_ready());
                let names = Text::join(waiting.map(|(seat, _)| screen.company().name(seat)), ", ");
                Answer::Note(say!(self.words, "start-waits", names = names).into())
            }
            // From a hand in a DM, the new lobby is out of sight.
            (Verb::Rematch, Stage::Open) if stand.table.venue(&self.asker.place).is_none() => {
                Answer::Note(screen.public().content)
            }
            _ => self.done(&stand.table, content),
        })
    }

    pub(crate) fn screen<'a>(&'a self, stand: &'a Stand) -> Screen<'a> {
        Screen::new(stand, self.words, &self.around.platforms)
    }

    pub(crate) fn hand(&self, table: &Handle, note: Text, wanted: bool) -> Result<Answer, Refusal> {
        let table = &table.stand().table;
        let person = table.person(self.asker.player).ok_or(Refusal::NotAtThisTable)?;
        if table.game.is_timed() {
            return Ok(Answer::Done(say!(self.words, "done-field").into()));
        }
        Ok(Answer::Hand { part: screen::hand_part(table, person), note, wanted })
    }

    async fn show_table(&self, stand: &Stand) -> Answer {
        // The field of a race stays where it is.
        let racing = stand.table.ongoing().is_some_and(|play| play.race.is_some());
        let shared =
            |venue: &&Venue| !racing && (venue.direct.is_none() || stand.table.in_lobby().is_ok());
        match stand
            .table
            .venue(&self.asker.place)
            .filter(shared)
            .filter(|venue| venue.missing_permission.is_none())
        {
            Some(venue) => {
                self.around
                    .outbox
                    .resend(&screen::table_part(&stand.table, venue), Text::default());
                Answer::Done(say!(self.words, "done-table").into())
            }
            None => Answer::Note(self.around.outbox.draw(&self.screen(stand).public()).await),
        }
    }

    async fn options(&self, table: &Handle, command: &Command) -> Result<Answer, Refusal> {
        if !command.pairs.is_empty() {
            let (changes, set_up) = (command.pairs.clone(), &table.stand().table);
            let rule_set =
                room::rule_set_in(&self.around.store, &changes, set_up.game, &set_up.server)
                    .await?;
            self.ask(table, Wish::Set { changes, rule_set }).await?;
        }
        let stand = table.stand();
        let menu = screen::controls(
            &self.screen(&stand),
            &self.asker,
            &self.around.settings,
            self.around.clock.now(),
        );
        Ok(match (&self.incoming.request, command.pairs.is_empty()) {
            (_, true) => Answer::Note(menu),
            (Request::Press(_), false) => Answer::Menu(menu),
            (_, false) => self.done(&stand.table, say!(self.words, "done-options")),
        })
    }

    async fn set_password(&self, table: &Handle) -> Result<Answer, Refusal> {
        let stand = table.stand();
        stand.table.set_up_by(self.asker.player)?;
        let lock = match self.form_value(MAX_PASSWORD_CHARS)? {
            None => return Ok(Answer::Form(screen::password_form(stand.table.id, self.words))),
            Some(typed) if matches!(Typed::plain(typed).trim(), "" | "-") => Lock::None,
            Some(typed) => Lock::Hash(password::hash(typed).await.ok_or(Refusal::Fault)?),
        };
        let set = lock != Lock::None;
        self.ask(table, Wish::Lock(lock)).await?;
        Ok(Answer::Note(say!(self.words, "done-password", set = set).into()))
    }

    async fn rematch(&self, stand: &Stand) -> Result<Wish, Refusal> {
        let (store, table) = (&self.around.store, &stand.table);
        table.person(self.asker.player).ok_or(Refusal::NotAtThisTable)?;
        self.may_enter(table).await?;
        if !self.games_are_allowed() {
            return Err(self.refuse("refused-no-games-here"));
        }
        self.be_free_for(Some(table.id)).await?;
        let (mut busy, mut taken) = (Vec::new(), Vec::new());
        for player in table.people().map(|person| person.id).collect::<Vec<_>>() {
            if store.tables_of(player).await?.iter().any(|&(id, seated)| seated && id != table.id) {
                busy.push(player);
            }
        }
        let places: Vec<_> =
            table.venues.iter().map(|venue| &venue.place).chain([&self.asker.place]).collect();
        for place in places {
            if store.table_in(place).await?.is_some_and(|id| id != table.id) {
                taken.push(place.clone());
            }
        }
        Ok(Wish::Rematch { seed: self.router.new_seed(), busy, taken })
    }
}
