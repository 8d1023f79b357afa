//! Failures and delays that a test injects into REST calls.

use std::time::Duration;

use super::{Refusal, Request, Route};
use crate::discord::Discord;

/// As a number of times: until [`Discord::stop_failing`] or [`Discord::stop_disturbing`].
pub const ALWAYS: usize = usize::MAX;

/// What happens to a request. All times are real ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It has no effect, and gets this HTTP status. Above 500 the body is HTML, not JSON.
    Status(u16),
    /// It has no effect, and gets this error code of Discord's with the usual status.
    Code(u32),
    /// It has no effect, and gets a 429 that no header had warned of.
    RateLimited {
        /// The wait that the answer asks for.
        retry_after: Duration,
        /// Whether the answer blames the global limit.
        global: bool,
    },
    /// It has no effect, and is never answered.
    Hang,
    /// It arrives this much later.
    Delay(Duration),
    /// It takes effect at once, and the answer comes this much later.
    SlowReply(Duration),
    /// It takes effect, yet is answered with 502.
    LoseReply,
}

impl Fault {
    pub(super) fn refusal(self) -> Option<Refusal> {
        match self {
            Fault::Status(status) => Some(Refusal::status(status)),
            Fault::Code(code) => Some(Refusal::code(code)),
            Fault::RateLimited { retry_after, global } => {
                Some(Refusal::rate_limited(retry_after.as_millis() as u64, global))
            }
            Fault::Hang | Fault::Delay(_) | Fault::SlowReply(_) | Fault::LoseReply => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Faults(Vec<Planned>);

struct Planned {
    applies: Box<dyn FnMut(&Request) -> bool + Send>,
    left: usize,
    fault: Fault,
}

impl Faults {
    pub(super) fn take(&mut self, request: &Request) -> Option<Fault> {
        self.0.retain(|planned| planned.left > 0);
        let index = self.0.iter_mut().position(|planned| (planned.applies)(request))?;
        self.0[index].left -= 1;
        Some(self.0[index].fault)
    }
}

impl Discord {
    /// Makes the next `times` requests on a route fail.
    pub fn fail(&self, route: Route, times: usize, fault: Fault) {
        self.fail_when(move |request| request.route == route, times, fault);
    }

    /// Makes the next `times` requests that fit fail; they have no `status` yet. Where several
    /// faults fit a request, the one planned first happens.
    ///
    /// ```no_run
    /// # use bettler_testkit::discord::{ALWAYS, Discord, Fault};
    /// # let discord = Discord::start().unwrap();
    /// discord.fail_when(|request| !request.files.is_empty(), ALWAYS, Fault::Code(400001));
    /// ```
    pub fn fail_when(
        &self,
        applies: impl FnMut(&Request) -> bool + Send + 'static,
        times: usize,
        fault: Fault,
    ) {
        self.shared.faults.lock().0.push(Planned {
            applies: Box::new(applies),
            left: times,
            fault,
        });
    }

    /// Makes each request with a file take this long to arrive. One whose sender hangs up meanwhile
    /// has no effect.
    pub fn slow_uploads(&self, time: Duration) {
        self.shared.world.lock().upload_time = time;
    }

    /// Flags the bot as a sender of spam: DMs to people whom it has not written to get 20026.
    pub fn quarantine_bot(&self) {
        self.shared.world.lock().is_quarantined = true;
    }

    /// Forgets the faults that have not happened yet.
    pub fn stop_failing(&self) {
        self.shared.faults.lock().0.clear();
    }
}
