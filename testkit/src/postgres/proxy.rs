//! A loopback proxy that can go silent, as the address of a server does that has vanished.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;

use anyhow::Result;

use super::{Postgres, with_port};

/// A connection that has gone silent stays open at both ends, and passes nothing ever again.
pub struct Proxy {
    port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// Both ends of every connection, in the order of their coming.
    sockets: Vec<[TcpStream; 2]>,
    /// So many of the first are silent.
    silent: usize,
    silences_new: bool,
    /// The texts that are still to pass before a failover, the next one last.
    awaited: Vec<String>,
    /// The connection on which the first of them has passed.
    awaited_on: Option<usize>,
}

impl State {
    fn note(&mut self, number: usize, bytes: &[u8]) {
        let is_there = |text: &mut String| String::from_utf8_lossy(bytes).contains(text.as_str());
        if self.awaited_on.is_none_or(|it| it == number) && self.awaited.pop_if(is_there).is_some()
        {
            self.awaited_on = Some(number);
            if self.awaited.is_empty() {
                self.silent = self.sockets.len();
            }
        }
    }
}

impl Proxy {
    pub fn start(postgres: &Postgres) -> Result<Proxy> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let proxy = Proxy { port: listener.local_addr()?.port(), state: Arc::default() };
        let (state, server) = (Arc::downgrade(&proxy.state), postgres.keeper.port);
        thread::spawn(move || {
            while let (Ok((client, _)), Some(state)) = (listener.accept(), state.upgrade()) {
                join(client, server, &state).ok();
            }
        });
        Ok(proxy)
    }

    /// The way through it to the database at `url`, which is from [`Postgres::url`].
    pub fn url(&self, url: &str) -> String {
        with_port(url, self.port)
    }

    /// Silences every connection, and every new one until [`resume`](Self::resume).
    pub fn go_silent(&self) {
        let mut state = self.state();
        (state.silent, state.silences_new) = (state.sockets.len(), true);
    }

    /// New connections work again.
    pub fn resume(&self) {
        self.state().silences_new = false;
    }

    /// Silences the connections of that moment once one of them has carried these `texts` in turn.
    /// The server still gets the last, but its answer is lost. New connections work.
    pub fn fail_over_after(&self, texts: &[&str]) {
        let mut state = self.state();
        state.awaited = texts.iter().rev().map(|text| text.to_string()).collect();
        state.awaited_on = None;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        for socket in self.state().sockets.iter().flatten() {
            socket.shutdown(Shutdown::Both).ok();
        }
        // Wakes the listener, which then finds the state gone.
        self.state = Arc::default();
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).ok();
    }
}

fn join(client: TcpStream, port: u16, shared: &Arc<Mutex<State>>) -> io::Result<()> {
    let server = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    let mut state = shared.lock().unwrap();
    let number = state.sockets.len();
    for (from, to) in [(&client, &server), (&server, &client)] {
        to.set_nodelay(true)?;
        let (from, to, state) = (from.try_clone()?, to.try_clone()?, Arc::downgrade(shared));
        thread::spawn(move || pass_on(from, to, number, &state));
    }
    state.sockets.push([client, server]);
    if state.silences_new {
        state.silent = state.sockets.len();
    }
    Ok(())
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, number: usize, state: &Weak<Mutex<State>>) {
    let mut buffer = [0; 1 << 16];
    loop {
        let length = from.read(&mut buffer).unwrap_or(0);
        let Some(state) = state.upgrade() else { return };
        let (mut state, bytes) = (state.lock().unwrap(), &buffer[..length]);
        if number < state.silent {
            return;
        }
        state.note(number, bytes);
        drop(state);
        if bytes.is_empty() || to.write_all(bytes).is_err() {
            to.shutdown(Shutdown::Both).ok();
            return;
        }
    }
}
