//! The table on the whole screen. It is drawn from the host's scenes and buttons, and knows no game.
//!
//! One loop takes in what the host has published, draws, and waits for an event or for the host's
//! next timer. The host's clock is the loop's to move, so the game waits while a verdict is read.

mod tty;
mod input_line;
mod messages;
mod choices;
mod state;
mod events;
mod draw;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use bettler_host::{Answer, Content, Label, Phrase, Request, Text, Time};
use ratatui::crossterm::event::Event;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::adapter::{Output, TerminalAdapter};
use super::keywords::Keyword;
use super::record_file::RecordFile;
use crate::signals::Signals;
use events::Order;
use state::{State, is_note};
use tty::Tty;

/// A request that takes longer than this is said to be under way.
const PATIENCE: Duration = Duration::from_millis(300);
/// A timer that is further off ends no countdown, but a paused match.
const MAX_SKIP: Duration = Duration::from_secs(30);

struct Session {
    adapter: TerminalAdapter,
    state: State,
    record: Option<RecordFile>,
    has_saved: bool,
}

/// `pause` comes before a computer's move, and `turn` is the time for a person's.
pub(super) async fn play(
    mut adapter: TerminalAdapter,
    record: Option<RecordFile>,
    pause: Duration,
    turn: Duration,
) -> anyhow::Result<()> {
    let signals = Signals::listen().and_then(Signals::in_terminal);
    let mut signals = signals.context("cannot listen for signals")?;
    adapter.number_apart();
    let state = State::new(adapter.people, pause, turn);
    let mut session = Session { adapter, state, record, has_saved: false };
    let mut tty = Tty::take().context("cannot use this terminal; TERM=dumb plays in lines")?;
    let (events, interrupted) = tty::listen();
    let played = tokio::select! {
        played = session.run(&mut tty, events) => played,
        _ = interrupted => Ok(()),
        () = signals.next() => Ok(()),
    };
    drop(tty);
    played.and(session.leave().await)
}

impl Session {
    async fn run(
        &mut self,
        tty: &mut Tty,
        mut events: mpsc::Receiver<(Instant, Event)>,
    ) -> anyhow::Result<()> {
        loop {
            let (due, ticks_in) = self.catch_up(tty).await?;
            if std::mem::take(&mut self.state.hurries)
                && let Some(due) = due.filter(|due| due.since(self.adapter.time.now()) < MAX_SKIP)
            {
                self.adapter.time.skip_to(due);
                self.state.hurries = true;
                continue;
            }
            let (now, time) = (Instant::now(), self.adapter.time.now());
            let timer = due.map(|due| due.since(time)).into_iter().chain(ticks_in).min();
            let wake =
                timer.map(|wait| now + wait).into_iter().chain(self.state.next_change()).min();
            let first = tokio::select! {
                biased;
                event = events.recv() => event,
                () = tokio::time::sleep_until(wake.unwrap_or(now)), if wake.is_some() => {
                    self.run_timer(due, self.adapter.time.now());
                    continue;
                }
            };
            let Some(mut next) = first else { return Ok(()) };
            // A moving mouse sends more events than are worth a frame each.
            let (at, order) = loop {
                let (at, event) = next;
                let is_motion = matches!(&event, Event::Mouse(it) if it.kind.is_moved());
                let say = |label| self.adapter.phrase(Phrase::Label(label));
                let order = events::handle(&mut self.state, event, &say);
                match is_motion.then(|| events.try_recv()) {
                    Some(Ok(event)) => next = event,
                    _ => break (self.adapter.time.at(at), order),
                }
            };
            // What was due before the event happens before it.
            let mut due = due;
            while self.run_timer(due, at) {
                due = self.catch_up(tty).await?.0;
                if !matches!(order, Some(Order::Send(..))) {
                    break;
                }
            }
            match order {
                Some(Order::Send(person, request)) => {
                    self.adapter.enter_at(at);
                    self.submit(person, request, tty).await?;
                }
                Some(Order::Redraw) => tty.wipe()?,
                Some(Order::Quit) => return Ok(()),
                None => {}
            }
        }
    }

    /// Moves the host's clock to `due` if that is no later than `by`, and returns whether it did.
    fn run_timer(&self, due: Option<Time>, by: Time) -> bool {
        let due = due.filter(|due| *due <= by);
        due.inspect(|due| self.adapter.time.clock().advance_to(*due)).is_some()
    }

    /// Shows all that has happened. Returns the host's next timer, unless time stands still, and
    /// how soon a countdown on the screen changes.
    async fn catch_up(
        &mut self,
        tty: &mut Tty,
    ) -> anyhow::Result<(Option<Time>, Option<Duration>)> {
        let mut drawn = None;
        // Each frame is drawn as soon as it counts as delivered, since a race is timed from then.
        loop {
            let (due, mut outputs) = (self.adapter.settle().await, Vec::new());
            if let (false, Some(ticks_in)) = (self.adapter.deliver(&mut outputs)?, drawn) {
                let runs = !self.state.holds_time();
                self.adapter.time.hold(!runs);
                return Ok(if runs { (due, ticks_in) } else { (None, None) });
            }
            let notices = self.take_in(outputs)?;
            let say = |label| self.adapter.phrase(Phrase::Label(label));
            self.state.refresh(&say);
            if !notices.is_empty() {
                self.state.show(Text::lines(notices).into(), &say);
            }
            drawn = Some(draw::frame(tty, &mut self.state, &self.adapter)?);
        }
    }

    /// Returns the notices, after saving the records.
    fn take_in(&mut self, outputs: Vec<Output>) -> anyhow::Result<Vec<Text>> {
        let news = self.state.messages.take_in(outputs);
        for record in news.records {
            self.record.iter_mut().try_for_each(|file| file.add(&record.bytes))?;
            self.has_saved = true;
        }
        Ok(news.notices)
    }

    async fn submit(
        &mut self,
        person: usize,
        request: Request,
        tty: &mut Tty,
    ) -> anyhow::Result<()> {
        let (keyword, pressed) =
            (Keyword::of_request(&request), matches!(request, Request::Press(_)));
        // One word counts for the whole keyboard, unless it was given in another's name.
        let for_others: &[_] = match keyword {
            Some(Keyword::Ready) => &["join", "ready"],
            Some(Keyword::Back) if person == self.state.speaker() => &["back"],
            _ => &[],
        };
        for word in for_others {
            self.adapter.send_for_others(person, word).await;
        }
        if keyword == Some(Keyword::Ready) && !self.state.messages.in_play {
            // Whoever asked for a rematch is ready already, so the others may have begun it.
            self.catch_up(tty).await?;
            if self.state.messages.in_play {
                self.show_answer(Answer::Silent, pressed);
                return Ok(());
            }
        }
        let mut answer = self.ask(person, request, tty).await?;
        if let (Some(Keyword::Help), false, Answer::Note(help)) = (keyword, pressed, &mut answer) {
            let sharing = self.state.is_shared().then(|| self.label(Label::Sharing));
            let keys = Text::lines([self.label(Label::Keys), sharing.unwrap_or_default()]);
            help.head = Text::paragraphs([keys, help.head.clone()]);
        }
        if let (Some(Keyword::Ready), Answer::Done(begun)) = (keyword, &mut answer) {
            // The table says as much.
            *begun = Content::default();
        }
        self.show_answer(answer, pressed);
        Ok(())
    }

    async fn ask(&mut self, person: usize, request: Request, tty: &mut Tty) -> io::Result<Answer> {
        let working = self.label(Label::Working).to_string();
        let mut answer = std::pin::pin!(self.adapter.send(person, request));
        if let Ok(answer) = tokio::time::timeout(PATIENCE, &mut answer).await {
            return Ok(answer);
        }
        tty.say(&working)?;
        let answer = answer.await;
        tty.wipe().map(|()| answer)
    }

    fn show_answer(&mut self, answer: Answer, pressed: bool) {
        let (state, say) = (&mut self.state, |label| self.adapter.phrase(Phrase::Label(label)));
        let turns_page = pressed && state.page.is_some();
        state.note = Text::default();
        match &answer {
            Answer::Note(it) | Answer::Private(it) | Answer::Menu(it)
                if turns_page && !is_note(it) => {}
            _ => state.close_page(),
        }
        match answer {
            Answer::Private(_) if state.is_overheard() && !turns_page => {
                state.note = say(Label::Sharing);
            }
            Answer::Note(content) | Answer::Private(content) | Answer::Menu(content) => {
                state.show(content, &say);
            }
            Answer::Done(content) if !pressed => state.show(content, &say),
            Answer::Hand { note, .. } if !state.is_overheard() => state.note = note,
            Answer::Form(form) => {
                (state.note, state.form) = (Text::plain(&form.label), Some(form));
            }
            _ => {}
        }
    }

    fn label(&self, label: Label) -> Text {
        self.adapter.phrase(Phrase::Label(label))
    }

    /// Saves a match that was broken off, and leaves the last result on the normal screen.
    async fn leave(&mut self) -> anyhow::Result<()> {
        let mut lines = self.state.messages.latest().map(draw::plain).unwrap_or_default();
        if self.record.is_some() {
            self.adapter.close_table().await;
            let (outputs, _) = self.adapter.collect().await?;
            self.take_in(outputs)?;
        }
        let file = self.record.as_ref().filter(|_| self.has_saved);
        lines.extend(file.map(|file| self.label(Label::Saved(file.name.clone())).to_string()));
        // After a hang-up there is nowhere to print.
        lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}")).ok();
        Ok(())
    }
}
