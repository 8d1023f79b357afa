//! A line between a client and a server that a test can cut or stall.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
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

#[derive(Debug, Default)]
struct Line {
    flow: Mutex<Flow>,
    changed: Condvar,
    /// Both ends of each connection that has not ended.
    sockets: Mutex<Vec<Weak<TcpStream>>>,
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

    /// Ends a cut or a stall.
    pub fn restore(&self) {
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
        for (from, to) in [(&client, &server), (&server, &client)] {
            to.set_nodelay(true)?;
            self.sockets.lock().push(Arc::downgrade(from));
            let (line, from, to) = (self.clone(), from.clone(), to.clone());
            std::thread::spawn(move || line.carry(&from, &to));
        }
        Ok(())
    }

    fn carry(&self, mut from: &TcpStream, mut to: &TcpStream) {
        let is_held = |flow: &mut Flow| *flow == Flow::Stalled;
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.changed.wait_while(&mut self.flow.lock(), is_held);
            if to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    }
}
