//! Play as lines of text: decides whose line is read next, and what is printed when.
//!
//! Whatever the host publishes is printed at once, and a line is timed from when it was entered.
//! With piped input, pauses and countdowns are skipped and a line is timed from its prompt, so that
//! a script sees the same game every time. Only a race still runs in real time.

mod console;
mod keyboard;
mod phase;
mod screen;

use std::time::Duration;

use bettler_host::{Answer, Attachment, Phrase, Purpose, Request, Span, Text, Time};

use super::adapter::{Output, TerminalAdapter};
use super::keywords::{self, Keyword};
use super::record_file::RecordFile;
use keyboard::Keyboard;
use phase::Phase;
use screen::Screen;

/// Nobody at a keyboard is kept waiting for longer than this.
const MAX_PAUSE: Duration = Duration::from_secs(60);

/// What the next line is for.
#[derive(Clone, Copy, PartialEq)]
enum Awaiting {
    /// Nobody is asked anything, and the table is about to go on by itself.
    Computers,
    /// A move or a command of this person's.
    Line(usize),
    /// Anyone may move at any time. A line is the first person's unless it names another.
    Race,
}

struct GameLoop {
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

/// `turn` is the time for a move.
pub(super) async fn play(
    adapter: TerminalAdapter,
    record: Option<RecordFile>,
    game: &str,
    turn: Duration,
    attended: bool,
) -> anyhow::Result<()> {
    let mut game_loop = GameLoop {
        screen: Screen::new(adapter.people),
        adapter,
        keyboard: Keyboard::start(attended),
        due: None,
        phase: Phase::Lobby,
        max_move_delay: MAX_PAUSE.max(turn / 2),
        record,
    };
    game_loop.start(game).await?;
    game_loop.run().await
}

impl GameLoop {
    async fn start(&mut self, game: &str) -> anyhow::Result<()> {
        let people = self.screen.people();
        self.adapter.about(game).iter().try_for_each(console::line)?;
        console::line(&self.adapter.phrase(Phrase::AtTheKeyboard { people }))?;
        // The flags have set the options, so only the lobby's end is printed: the seed's hash.
        if let Some(lobby) = self.collect().await?.last() {
            console::line(&last_paragraph(&lobby.content.head))?;
        }
        self.adapter.send_for_others(0, "ready").await;
        self.adapter.send_text(0, "start").await;
        Ok(())
    }

    async fn run(&mut self) -> anyhow::Result<()> {
        while let Some((awaiting, line)) = self.next_line().await? {
            match (awaiting, Keyword::of(&line)) {
                (_, Some(Keyword::Quit)) => break,
                _ if line.is_empty() => {}
                _ if keywords::has_person_prefix(&line) => {
                    match keywords::out_of_turn(&line, self.screen.people(), self.phase.is_timed())
                    {
                        Some((person, line)) => self.submit(person, line).await?,
                        None => self.explain_keyboard()?,
                    }
                }
                (Awaiting::Line(person), _) => self.submit_in_turn(person, &line).await?,
                (Awaiting::Race, _) | (_, Some(Keyword::Help | Keyword::Rules | Keyword::Back)) => {
                    self.submit_in_turn(0, &line).await?;
                }
                (Awaiting::Computers, _) if !self.screen.is_shared() => {
                    self.submit_in_turn(0, &line).await?
                }
                // Probably typed by mistake by whoever has just moved, so it is ignored.
                (Awaiting::Computers, _) => {}
            }
        }
        self.save_unfinished().await
    }

    /// Like [`submit`](Self::submit), and acts on the keywords that concern the whole keyboard.
    async fn submit_in_turn(&mut self, person: usize, line: &str) -> anyhow::Result<()> {
        let keyword = Keyword::of(line);
        match keyword {
            Some(Keyword::Ready) => self.adapter.send_for_others(person, "ready").await,
            Some(Keyword::Back) => self.adapter.send_for_others(person, "back").await,
            _ => {}
        }
        self.submit(person, line).await?;
        if keyword == Some(Keyword::Help) {
            self.explain_keyboard()?;
        }
        Ok(())
    }

    fn explain_keyboard(&self) -> anyhow::Result<()> {
        let people = self.screen.people();
        Ok(console::paragraph(&self.adapter.phrase(Phrase::AtTheKeyboard { people }))?)
    }

    /// Lets time pass and prints what happens, until a line is typed or the input ends.
    async fn next_line(&mut self) -> anyhow::Result<Option<(Awaiting, String)>> {
        loop {
            let public = self.collect().await?;
            self.show(public, false)?;
            let (awaiting, interactive) = (self.awaiting(), self.keyboard.attended);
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
        let soon =
            |due: Time| self.phase == Phase::Turns && self.pause_until(due) <= self.max_move_delay;
        match self.screen.on_turn() {
            _ if self.phase.is_timed() => Awaiting::Race,
            Some(person) => Awaiting::Line(person),
            None if self.due.is_some_and(soon) => Awaiting::Computers,
            None => Awaiting::Line(0),
        }
    }

    /// Prints the prompt, after the hand that it belongs to.
    fn show_prompt(&mut self, awaiting: Awaiting) -> anyhow::Result<()> {
        let mut label = String::new();
        match awaiting {
            Awaiting::Computers => return Ok(console::leave_prompt()?),
            Awaiting::Line(person) if self.screen.on_turn().is_some() => {
                self.screen.show_hand(person)?;
                if self.screen.is_shared() {
                    label = self.adapter.name(person);
                }
            }
            Awaiting::Line(_) | Awaiting::Race => {}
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
        self.screen.release_keyboard();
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
