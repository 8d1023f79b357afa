//! A line between a client and a server that a test can cut or stall, or fail single requests on.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use anyhow::Result;
use parking_lot::{Condvar, Mutex};

/// A TCP proxy on loopback. It closes its connections and its port when dropped.
#[derive(Debug)]
pub struct Proxy {
    port: u16,
    line: Arc<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Flow {
    #[default]
    Open,
    Stalled,
    Cut,
    Gone,
}

#[derive(Clone, Copy, Debug)]
enum Loss {
    Request,
    Answer,
}

#[derive(Debug, Default)]
struct Line {
    flow: Mutex<Flow>,
    changed: Condvar,
    /// Both ends of each connection that has not ended.
    sockets: Mutex<Vec<Weak<TcpStream>>>,
    /// For the requests whose path holds this text.
    loss: Mutex<Option<(String, Loss)>>,
    /// The path of each request so far.
    paths: Mutex<Vec<String>>,
}

impl Proxy {
    pub(super) fn to(server: u16) -> Result<Proxy> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let proxy = Proxy { port: listener.local_addr()?.port(), line: Arc::default() };
        let line = proxy.line.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                // Held while connecting, so that a cut cannot miss this connection.
                let flow = line.flow.lock();
                match *flow {
                    Flow::Gone => return,
                    Flow::Cut => {}
                    _ => drop(line.connect(client, server)),
                }
            }
        });
        Ok(proxy)
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Closes all connections, and new ones at once. Whatever a stall held back is lost.
    pub fn cut(&self) {
        self.line.set(Flow::Cut);
    }

    /// Keeps connections open and takes new ones, but passes nothing on.
    pub fn stall(&self) {
        self.line.set(Flow::Stalled);
    }

    /// Closes the connection of each request with `text` in its path, before the server has it.
    pub fn lose_requests(&self, text: &str) {
        *self.line.loss.lock() = Some((text.to_owned(), Loss::Request));
    }

    /// Lets the server carry out each request with `text` in its path, and then closes its connection.
    pub fn lose_answers(&self, text: &str) {
        *self.line.loss.lock() = Some((text.to_owned(), Loss::Answer));
    }

    /// How many requests have had `text` in their path, lost ones too.
    pub fn requests(&self, text: &str) -> usize {
        self.line.paths.lock().iter().filter(|path| path.contains(text)).count()
    }

    /// Ends a cut, a stall or a loss.
    pub fn restore(&self) {
        *self.line.loss.lock() = None;
        self.line.set(Flow::Open);
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.line.set(Flow::Gone);
        // Wakes the thread that waits for connections.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port));
    }
}

impl Line {
    fn set(&self, new: Flow) {
        let mut flow = self.flow.lock();
        *flow = new;
        if matches!(new, Flow::Cut | Flow::Gone) {
            for socket in self.sockets.lock().drain(..).filter_map(|it| it.upgrade()) {
                let _ = socket.shutdown(Shutdown::Both);
            }
        }
        self.changed.notify_all();
    }

    fn connect(self: &Arc<Self>, client: TcpStream, server: u16) -> std::io::Result<()> {
        let server = Arc::new(TcpStream::connect((Ipv4Addr::LOCALHOST, server))?);
        let client = Arc::new(client);
        let loses_answer = Arc::new(AtomicBool::new(false));
        for (from, to, asks) in [(&client, &server, true), (&server, &client, false)] {
            to.set_nodelay(true)?;
            self.sockets.lock().push(Arc::downgrade(from));
            let (line, from, to) = (self.clone(), from.clone(), to.clone());
            let loses_answer = loses_answer.clone();
            std::thread::spawn(move || {
                line.carry(&from, &to, |bytes| match asks {
                    true => line.passes_request(bytes, &loses_answer),
                    false => !loses_answer.load(Ordering::SeqCst),
                });
            });
        }
        Ok(())
    }

    /// A client waits for each answer, so a request begins with a read of its own.
    fn passes_request(&self, bytes: &[u8], loses_answer: &AtomicBool) -> bool {
        let mut words = bytes.split(|byte| *byte == b' ');
        let (Some(b"GET" | b"PUT" | b"POST"), Some(path)) = (words.next(), words.next()) else {
            return true;
        };
        let path = String::from_utf8_lossy(path).into_owned();
        let loss = self.loss.lock().clone().filter(|(text, _)| path.contains(text));
        self.paths.lock().push(path);
        loses_answer.store(matches!(loss, Some((_, Loss::Answer))), Ordering::SeqCst);
        !matches!(loss, Some((_, Loss::Request)))
    }

    fn carry(&self, mut from: &TcpStream, mut to: &TcpStream, passes: impl Fn(&[u8]) -> bool) {
        let is_held = |flow: &mut Flow| *flow == Flow::Stalled;
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.changed.wait_while(&mut self.flow.lock(), is_held);
            if !passes(&buffer[..length]) || to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = from.shutdown(Shutdown::Both);
        let _ = to.shutdown(Shutdown::Both);
    }
}
