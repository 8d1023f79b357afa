//! The loop of `bettler play`: decides whose line is read next, and what is printed when.

use std::time::Duration;

use anyhow::bail;
use bettler_host::{Answer, Attachment, HostSettings, Phrase, Purpose, Request, Span, Text, Time};

use super::adapter::{Output, TerminalAdapter};
use super::console;
use super::keyboard::Keyboard;
use super::keywords::{self, Keyword};
use super::phase::Phase;
use super::record_file::RecordFile;
use super::screen::Screen;

/// Nobody at a keyboard is kept waiting for longer than this.
const MAX_PAUSE: Duration = Duration::from_secs(60);

/// What the next line is for.
#[derive(Clone, Copy, PartialEq)]
enum Awaiting {
    /// Nobody is asked anything, and the table is about to go on by itself.
    Computers,
    /// This person is to take the keyboard.
    HandOver(usize),
    /// A move or a command of this person's.
    Line(usize),
    /// Anyone may move at any time. A line is the first person's unless it names another.
    Race,
}

pub(super) struct GameLoop {
    adapter: TerminalAdapter,
    keyboard: Keyboard,
    screen: Screen,
    /// The time of the host's next timer.
    due: Option<Time>,
    phase: Phase,
    /// During a match, a timer further off than this closes the table and is no computer's move.
    max_move_delay: Duration,
    record: Option<RecordFile>,
}

impl GameLoop {
    pub(super) async fn new(
        people: usize,
        settings: HostSettings,
        record: Option<RecordFile>,
    ) -> anyhow::Result<GameLoop> {
        let max_move_delay = MAX_PAUSE.max(settings.turn / 2);
        let (adapter, screen) =
            (TerminalAdapter::start(people, settings).await?, Screen::new(people));
        Ok(GameLoop {
            adapter,
            keyboard: Keyboard::start(),
            screen,
            due: None,
            phase: Phase::Lobby,
            max_move_delay,
            record,
        })
    }

    /// Seats everyone and starts.
    pub(super) async fn open_table(
        &mut self,
        game: &str,
        arguments: Vec<(String, String)>,
    ) -> anyhow::Result<()> {
        let create =
            Request::Command { path: vec![game.to_owned(), "create".to_owned()], arguments };
        if let Answer::Note(refusal) | Answer::Private(refusal) = self.adapter.send(0, create).await
        {
            bail!("{}", refusal.text());
        }
        let people = self.screen.people();
        for person in 1..people {
            if let Answer::Note(_) | Answer::Private(_) =
                self.adapter.send_text(person, "join").await
            {
                bail!("--humans is {people}, but the table has only {person} seats");
            }
        }
        self.adapter.about(game).iter().try_for_each(console::line)?;
        console::line(&self.adapter.phrase(Phrase::AtTheKeyboard { people }))?;
        // The flags have set the options, so only the lobby's end is printed: the seed's hash.
        if let Some(lobby) = self.collect().await?.last() {
            console::line(&last_paragraph(&lobby.content.head))?;
        }
        self.send_for_others(0, "ready").await;
        self.adapter.send_text(0, "start").await;
        Ok(())
    }

    pub(super) async fn run(&mut self) -> anyhow::Result<()> {
        while let Some((awaiting, line)) = self.next_line().await? {
            match (awaiting, Keyword::of(&line)) {
                (_, Some(Keyword::Quit)) => break,
                (Awaiting::HandOver(person), _) if line.is_empty() => {
                    self.screen.show_hand(person)?
                }
                _ if line.is_empty() => {}
                _ if keywords::has_person_prefix(&line) => match self.parse_out_of_turn(&line) {
                    Some((person, line)) => self.submit(person, line).await?,
                    None => self.explain_keyboard()?,
                },
                (Awaiting::Line(person), _) => self.submit_in_turn(person, &line).await?,
                (Awaiting::Race, _) | (_, Some(Keyword::Help | Keyword::Rules | Keyword::Back)) => {
                    self.submit_in_turn(0, &line).await?;
                }
                (Awaiting::Computers, _) if !self.screen.is_shared() => {
                    self.submit_in_turn(0, &line).await?
                }
                // Probably typed by mistake by whoever has just moved, so it is ignored.
                (Awaiting::Computers | Awaiting::HandOver(_), _) => {}
            }
        }
        self.save_unfinished().await
    }

    /// Like [`submit`](Self::submit), and acts on the keywords that concern the whole keyboard.
    async fn submit_in_turn(&mut self, person: usize, line: &str) -> anyhow::Result<()> {
        let keyword = Keyword::of(line);
        match keyword {
            Some(Keyword::Ready) => self.send_for_others(person, "ready").await,
            Some(Keyword::Back) => self.send_for_others(person, "back").await,
            _ => {}
        }
        self.submit(person, line).await?;
        if keyword == Some(Keyword::Help) {
            self.explain_keyboard()?;
        }
        Ok(())
    }

    /// Reads `@2 leave` and `@2 back`. Outside a race, any other answer could show a card.
    fn parse_out_of_turn<'a>(&self, line: &'a str) -> Option<(usize, &'a str)> {
        keywords::split_person_prefix(line).filter(|&(person, line)| {
            let harmless = matches!(Keyword::of(line), Some(Keyword::Leave | Keyword::Back));
            person < self.screen.people() && (harmless || self.phase.is_timed())
        })
    }

    fn explain_keyboard(&self) -> anyhow::Result<()> {
        let people = self.screen.people();
        Ok(console::paragraph(&self.adapter.phrase(Phrase::AtTheKeyboard { people }))?)
    }

    /// Sends `keyword` for all but `speaker`: one `ready` or `back` counts for the whole keyboard.
    async fn send_for_others(&mut self, speaker: usize, keyword: &str) {
        for person in (0..self.screen.people()).filter(|&person| person != speaker) {
            self.adapter.send_text(person, keyword).await;
        }
    }

    /// Lets time pass and prints what happens, until a line is typed or the input ends.
    async fn next_line(&mut self) -> anyhow::Result<Option<(Awaiting, String)>> {
        loop {
            let public = self.collect().await?;
            self.show(public, false)?;
            let (awaiting, interactive) = (self.awaiting(), console::is_interactive());
            let idle = awaiting == Awaiting::Computers || self.phase == Phase::Countdown;
            // A question to several people stays open for its time, even once all have answered.
            let should_skip = |due: &Time| !interactive || self.pause_until(*due) > MAX_PAUSE;
            if let Some(due) = self.due.filter(|due| idle && should_skip(due)) {
                self.adapter.time.skip_to(due);
                continue;
            }
            self.show_prompt(awaiting)?;
            let asked = self.adapter.time.now();
            let pause = self.due.map_or(Duration::MAX, |due| due.since(asked));
            let entered = tokio::time::timeout(pause, self.keyboard.entered()).await.ok();
            let entered = entered.map(|instant| self.adapter.time.at(instant));
            let entered = entered.map(|at| if interactive { at } else { at.max(asked) });
            // What was due before the line was entered happens before it.
            if let Some(due) = self.due.filter(|due| entered.is_none_or(|at| *due <= at)) {
                self.adapter.time.clock().advance_to(due);
            } else if let Some(at) = entered {
                self.adapter.enter_at(at);
                return Ok(self.keyboard.line().await?.map(|line| (awaiting, line)));
            }
        }
    }

    fn pause_until(&self, due: Time) -> Duration {
        due.since(self.adapter.time.clock().now())
    }

    fn awaiting(&self) -> Awaiting {
        let hides_hands = self.screen.is_shared() && console::is_interactive();
        let soon =
            |due: Time| self.phase == Phase::Turns && self.pause_until(due) <= self.max_move_delay;
        match self.screen.on_turn() {
            _ if self.phase.is_timed() => Awaiting::Race,
            Some(person) if hides_hands && !self.screen.is_held_by(person) => {
                Awaiting::HandOver(person)
            }
            Some(person) => Awaiting::Line(person),
            None if self.due.is_some_and(soon) => Awaiting::Computers,
            None => Awaiting::Line(0),
        }
    }

    /// Prints the prompt, after the hand or the request to pass the keyboard that it belongs to.
    fn show_prompt(&mut self, awaiting: Awaiting) -> anyhow::Result<()> {
        let mut label = String::new();
        match awaiting {
            Awaiting::Computers => return Ok(console::leave_prompt()?),
            Awaiting::HandOver(person) if !console::is_prompting() => {
                console::paragraph(
                    &self.adapter.phrase(Phrase::HandOver(self.adapter.name(person))),
                )?;
            }
            Awaiting::Line(person) if self.screen.on_turn().is_some() => {
                self.screen.show_hand(person)?;
                if self.screen.is_shared() {
                    label = self.adapter.name(person);
                }
            }
            Awaiting::HandOver(_) | Awaiting::Line(_) | Awaiting::Race => {}
        }
        Ok(console::prompt(&label)?)
    }

    /// Sends a line to the host and prints the answer.
    async fn submit(&mut self, person: usize, line: &str) -> anyhow::Result<()> {
        let mut answer = self.adapter.send_text(person, line).await;
        if let Answer::Form(form) = &answer {
            console::prompt(&form.label)?;
            let Some(value) = self.keyboard.line().await? else { return Ok(()) };
            answer = self.adapter.send(person, Request::Form { id: form.id.clone(), value }).await;
        }
        let public = self.collect().await?;
        match &answer {
            Answer::Done(content)
            | Answer::Note(content)
            | Answer::Private(content)
            | Answer::Menu(content) => console::line(&content.text())?,
            Answer::Hand { note, wanted, .. } => {
                console::paragraph(note)?;
                self.screen.reprint_hand(person);
                if *wanted && !self.screen.is_shared() {
                    self.screen.show_hand(person)?;
                }
            }
            Answer::Form(_) | Answer::Repeat | Answer::Silent | Answer::Thread { .. } => {}
        }
        // A hand shows all that the table does, so the table is left out if one follows.
        let no_hand_follows = self.phase == Phase::Turns && self.screen.on_turn().is_none();
        let wanted = no_hand_follows || Keyword::of(line) == Some(Keyword::Table);
        self.show(public, wanted && matches!(answer, Answer::Done(_)))
    }

    /// Returns the new public output. Hands are stored, to be shown on their turn.
    async fn collect(&mut self) -> anyhow::Result<Vec<Output>> {
        let (outputs, due) = self.adapter.collect().await?;
        self.due = due;
        let mut public = Vec::new();
        for output in outputs {
            match output.owner {
                Some(owner) => {
                    self.screen.keep_hand(owner, output.content, output.purpose == Purpose::Prompt);
                }
                None => public.push(output),
            }
        }
        // Before anything more is printed, so that no result is wiped along with the hand.
        self.screen.hide_hand()?;
        Ok(public)
    }

    /// In a game of turns, a table is printed as its new moves only, unless `whole_table` is set.
    fn show(&mut self, public: Vec<Output>, whole_table: bool) -> anyhow::Result<()> {
        public.iter().try_for_each(|output| self.screen.show_moves(&output.content))?;
        for output in public {
            self.phase = self.phase.after(&output, self.screen.has_hands());
            let Output { purpose, content, .. } = output;
            if purpose == Purpose::Lobby && content.moves.is_empty() {
                self.screen.forget_moves();
            }
            if purpose != Purpose::Table || whole_table || self.phase.is_timed() {
                console::paragraph(&Text::join([content.head, content.foot], "\n"))?;
                content.attachment.map(|record| self.save(&record)).transpose()?;
            }
        }
        Ok(())
    }

    /// Closing the table gives the record of a match that was broken off.
    async fn save_unfinished(&mut self) -> anyhow::Result<()> {
        if self.record.is_none() {
            return Ok(());
        }
        self.adapter.close_table().await;
        let mut public = self.collect().await?;
        public.retain(|output| output.purpose == Purpose::Notice);
        self.show(public, false)
    }

    fn save(&mut self, record: &Attachment) -> anyhow::Result<()> {
        self.record.iter_mut().try_for_each(|file| file.add(&record.bytes))?;
        let file = self.record.as_ref().map(|file| file.name.clone());
        Ok(console::line(&self.adapter.phrase(Phrase::RecordSaved(file)))?)
    }
}

fn last_paragraph(text: &Text) -> Text {
    let is_gap = |span: &Span| matches!(span, Span::Plain(keywords) if keywords == "\n\n");
    Text(text.0.rsplit(is_gap).next().unwrap_or_default().to_vec())
}
