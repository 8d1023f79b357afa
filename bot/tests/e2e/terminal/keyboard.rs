//! A script's end of `bettler play`.

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use crate::process::{TIMEOUT, bettler};

const LEGAL: &str = "You can type: ";

/// Someone at a running `bettler play`, who reads before they type. It is killed on drop.
pub(crate) struct Keyboard {
    child: Child,
    output: Receiver<u8>,
    /// All that was printed so far.
    pub(crate) printed: String,
}

impl Keyboard {
    pub(crate) fn piped(arguments: &[&str]) -> Keyboard {
        let mut command = bettler();
        command.arg("play").args(arguments);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|why| panic!("cannot start {command:?}: {why}"));
        let (stdout, (sender, output)) = (child.stdout.take().unwrap(), mpsc::channel());
        let mut bytes = std::io::BufReader::new(stdout).bytes().map_while(Result::ok);
        std::thread::spawn(move || bytes.try_for_each(|byte| sender.send(byte)));
        Keyboard { child, output, printed: String::new() }
    }

    /// What is printed up to the next prompt.
    pub(crate) fn read(&mut self) -> String {
        self.read_to("> ")
    }

    pub(crate) fn read_to(&mut self, end: &str) -> String {
        let mut bytes = Vec::new();
        while !bytes.ends_with(end.as_bytes()) {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(b'\r') => {}
                Ok(byte) => bytes.push(byte),
                Err(_) => panic!("no {end:?}: {}{}", self.printed, String::from_utf8_lossy(&bytes)),
            }
        }
        let text = String::from_utf8(bytes).unwrap();
        self.printed += &text;
        text
    }

    /// Types a line, and returns what is printed up to the next prompt.
    pub(crate) fn answer(&mut self, line: &str) -> String {
        self.enter(line);
        self.read()
    }

    pub(crate) fn enter(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Makes the first move on offer until none is. Returns what was typed.
    pub(crate) fn play_out(&mut self, mut shown: String) -> Vec<String> {
        let mut typed = Vec::new();
        while let Some(line) = first_move(&shown) {
            shown = self.answer(&line);
            typed.push(line);
        }
        typed
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn first_move(shown: &str) -> Option<String> {
    Some(shown.rsplit_once(LEGAL)?.1.split([',', '\n']).next()?.replace('`', ""))
}
