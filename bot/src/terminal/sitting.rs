//! People at one keyboard: whom a line counts for, and what is printed when.

use std::time::Duration;

use anyhow::bail;
use bettler_host::{Answer, Attachment, HostSettings, Phrase, Purpose, Request, Span, Text, Time};

use super::console;
use super::keyboard::Keyboard;
use super::link::{Link, Post};
use super::records::RecordFile;
use super::screen::Screen;
use super::tempo::Tempo;
use super::words::{self, Word};

/// Nobody at a keyboard is kept waiting for longer than this.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// What the next line is for.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    /// Nobody is asked anything, and the table is about to go on by itself.
    Computers,
    /// This person is to take the keyboard.
    HandOver(usize),
    /// A move or a command of this person's.
    Line(usize),
    /// Anyone may move at any time. A line is the first person's unless it names another.
    Race,
}

pub(super) struct Sitting {
    link: Link,
    keyboard: Keyboard,
    screen: Screen,
    /// When the host will next do something unasked.
    due: Option<Time>,
    tempo: Tempo,
    /// In play, anything further off than this is the table closing, not a move.
    horizon: Duration,
    record: Option<RecordFile>,
}

impl Sitting {
    pub(super) async fn new(
        people: usize,
        settings: HostSettings,
        record: Option<RecordFile>,
    ) -> anyhow::Result<Sitting> {
        let horizon = LONGEST_PAUSE.max(settings.turn / 2);
        let (link, screen) = (Link::start(people, settings).await?, Screen::new(people));
        Ok(Sitting {
            link,
            keyboard: Keyboard::start(),
            screen,
            due: None,
            tempo: Tempo::Lobby,
            horizon,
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
        if let Answer::Note(refusal) | Answer::Private(refusal) = self.link.send(0, create).await {
            bail!("{}", refusal.text());
        }
        let people = self.screen.people();
        for person in 1..people {
            if let Answer::Note(_) | Answer::Private(_) = self.link.tell(person, "join").await {
                bail!("--humans is {people}, but the table has only {person} seats");
            }
        }
        self.link.about(game).iter().try_for_each(console::line)?;
        console::line(&self.link.phrase(Phrase::AtTheKeyboard { people }))?;
        // The flags have done the lobby's job. Only its seal is news.
        if let Some(lobby) = self.collect().await?.last() {
            console::line(&last_paragraph(&lobby.content.head))?;
        }
        self.gather_others(0, "ready").await;
        self.link.tell(0, "start").await;
        Ok(())
    }

    pub(super) async fn run(&mut self) -> anyhow::Result<()> {
        while let Some((wait, line)) = self.next_line().await? {
            match (wait, Word::of(&line)) {
                (_, Some(Word::Quit)) => break,
                (Wait::HandOver(person), _) if line.is_empty() => self.screen.show_hand(person)?,
                _ if line.is_empty() => {}
                _ if words::is_signed(&line) => match self.off_turn(&line) {
                    Some((person, line)) => self.hand_in(person, line).await?,
                    None => self.explain_keyboard()?,
                },
                (Wait::Line(person), _) => self.obey(person, &line).await?,
                (Wait::Race, _) | (_, Some(Word::Help | Word::Rules | Word::Back)) => {
                    self.obey(0, &line).await?;
                }
                (Wait::Computers, _) if !self.screen.is_shared() => self.obey(0, &line).await?,
                // A slip of whoever has just moved, such as a second move.
                (Wait::Computers | Wait::HandOver(_), _) => {}
            }
        }
        self.save_unfinished().await
    }

    async fn obey(&mut self, person: usize, line: &str) -> anyhow::Result<()> {
        let word = Word::of(line);
        match word {
            Some(Word::Ready) => self.gather_others(person, "ready").await,
            Some(Word::Back) => self.gather_others(person, "back").await,
            _ => {}
        }
        self.hand_in(person, line).await?;
        if word == Some(Word::Help) {
            self.explain_keyboard()?;
        }
        Ok(())
    }

    /// Reads `@2 leave` and `@2 back`. Outside a race, any other answer could give away a card.
    fn off_turn<'a>(&self, line: &'a str) -> Option<(usize, &'a str)> {
        words::signed(line).filter(|&(person, line)| {
            let harmless = matches!(Word::of(line), Some(Word::Leave | Word::Back));
            person < self.screen.people() && (harmless || self.tempo.is_timed())
        })
    }

    fn explain_keyboard(&self) -> anyhow::Result<()> {
        let people = self.screen.people();
        Ok(console::paragraph(&self.link.phrase(Phrase::AtTheKeyboard { people }))?)
    }

    /// At one keyboard, one person's word makes everyone ready, or brings everyone back.
    async fn gather_others(&mut self, speaker: usize, word: &str) {
        for person in (0..self.screen.people()).filter(|&person| person != speaker) {
            self.link.tell(person, word).await;
        }
    }

    /// Lets time pass and prints what happens, until a line is typed or the input ends.
    async fn next_line(&mut self) -> anyhow::Result<Option<(Wait, String)>> {
        loop {
            let public = self.collect().await?;
            self.show(public, false)?;
            let (wait, attended) = (self.wait(), console::is_attended());
            let idle = wait == Wait::Computers || self.tempo == Tempo::Countdown;
            // A question to several people stays open for its time, even once all have answered.
            let tedious = |due: &Time| !attended || self.pause_until(*due) > LONGEST_PAUSE;
            if let Some(due) = self.due.filter(|due| idle && tedious(due)) {
                self.link.time.skip_to(due);
                continue;
            }
            self.invite(wait)?;
            let asked = self.link.time.now();
            let pause = self.due.map_or(Duration::MAX, |due| due.since(asked));
            let entered = tokio::time::timeout(pause, self.keyboard.entered()).await.ok();
            let entered = entered.map(|instant| self.link.time.at(instant));
            let entered = entered.map(|at| if attended { at } else { at.max(asked) });
            // What was due before the line was entered happens before it.
            if let Some(due) = self.due.filter(|due| entered.is_none_or(|at| *due <= at)) {
                self.link.time.clock().advance_to(due);
            } else if let Some(at) = entered {
                self.link.enter_at(at);
                return Ok(self.keyboard.line().await?.map(|line| (wait, line)));
            }
        }
    }

    fn pause_until(&self, due: Time) -> Duration {
        due.since(self.link.time.clock().now())
    }

    fn wait(&self) -> Wait {
        let watched = self.screen.is_shared() && console::is_attended();
        let soon = |due: Time| self.tempo == Tempo::Turns && self.pause_until(due) <= self.horizon;
        match self.screen.on_turn() {
            _ if self.tempo.is_timed() => Wait::Race,
            Some(person) if watched && !self.screen.is_held_by(person) => Wait::HandOver(person),
            Some(person) => Wait::Line(person),
            None if self.due.is_some_and(soon) => Wait::Computers,
            None => Wait::Line(0),
        }
    }

    /// Prints whatever it takes for the prompt, and what it is for, to be last on the screen.
    fn invite(&mut self, wait: Wait) -> anyhow::Result<()> {
        let mut label = String::new();
        match wait {
            Wait::Computers => return Ok(console::leave_prompt()?),
            Wait::HandOver(person) if !console::is_prompting() => {
                console::paragraph(&self.link.phrase(Phrase::HandOver(self.link.name(person))))?;
            }
            Wait::Line(person) if self.screen.on_turn().is_some() => {
                self.screen.show_hand(person)?;
                if self.screen.is_shared() {
                    label = self.link.name(person);
                }
            }
            Wait::HandOver(_) | Wait::Line(_) | Wait::Race => {}
        }
        Ok(console::prompt(&label)?)
    }

    /// Hands in a line and prints its answer.
    async fn hand_in(&mut self, person: usize, line: &str) -> anyhow::Result<()> {
        let mut answer = self.link.tell(person, line).await;
        if let Answer::Form(form) = &answer {
            console::prompt(&form.label)?;
            let Some(value) = self.keyboard.line().await? else { return Ok(()) };
            answer = self.link.send(person, Request::Form { id: form.id.clone(), value }).await;
        }
        let public = self.collect().await?;
        match &answer {
            Answer::Done(content)
            | Answer::Note(content)
            | Answer::Private(content)
            | Answer::Menu(content) => console::line(&content.text())?,
            Answer::Hand { note, wanted, .. } => {
                console::paragraph(note)?;
                self.screen.want_hand(person);
                if *wanted && !self.screen.is_shared() {
                    self.screen.show_hand(person)?;
                }
            }
            Answer::Form(_) | Answer::Repeat | Answer::Silent | Answer::Thread { .. } => {}
        }
        // Where a hand is about to follow, it says all that the table would.
        let no_hand_follows = self.tempo == Tempo::Turns && self.screen.on_turn().is_none();
        let wanted = no_hand_follows || Word::of(line) == Some(Word::Table);
        self.show(public, wanted && matches!(answer, Answer::Done(_)))
    }

    /// Hands are kept until their turn. What everyone may read is returned.
    async fn collect(&mut self) -> anyhow::Result<Vec<Post>> {
        let (posts, due) = self.link.collect().await?;
        self.due = due;
        let mut public = Vec::new();
        for post in posts {
            match post.owner {
                Some(owner) => {
                    self.screen.keep_hand(owner, post.content, post.purpose == Purpose::Prompt);
                }
                None => public.push(post),
            }
        }
        // Before anything more is printed, so that no result is wiped along with the hand.
        self.screen.put_hand_away()?;
        Ok(public)
    }

    /// Where hands show the game, only the table's moves are printed, unless `whole_table` is set.
    fn show(&mut self, public: Vec<Post>, whole_table: bool) -> anyhow::Result<()> {
        public.iter().try_for_each(|post| self.screen.show_moves(&post.content))?;
        for post in public {
            self.tempo = self.tempo.after(&post, self.screen.has_hands());
            let Post { purpose, content, .. } = post;
            if purpose == Purpose::Lobby && content.moves.is_empty() {
                self.screen.forget_moves();
            }
            if purpose != Purpose::Table || whole_table || self.tempo.is_timed() {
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
        self.link.call_off().await;
        let mut public = self.collect().await?;
        public.retain(|post| post.purpose == Purpose::Notice);
        self.show(public, false)
    }

    fn save(&mut self, record: &Attachment) -> anyhow::Result<()> {
        self.record.iter_mut().try_for_each(|file| file.add(&record.bytes))?;
        let file = self.record.as_ref().map(|file| file.name.clone());
        Ok(console::line(&self.link.phrase(Phrase::RecordSaved(file)))?)
    }
}

fn last_paragraph(text: &Text) -> Text {
    let is_gap = |span: &Span| matches!(span, Span::Plain(words) if words == "\n\n");
    Text(text.0.rsplit(is_gap).next().unwrap_or_default().to_vec())
}
