//! What the adapter's tasks share.

use bettler_host::{Answer, Host, Incoming, Language, Phrase};
use serenity::all::ApplicationId;

use crate::body::Body;
use crate::holds::Holds;
use crate::ids;
use crate::panels::Panels;
use crate::places::Places;
use crate::rest::Sender;
use crate::shortcuts::Shortcuts;
use crate::workload::Workload;

pub(crate) struct Adapter {
    pub(crate) host: Host,
    pub(crate) sender: Sender,
    pub(crate) application: ApplicationId,
    pub(crate) holds: Holds,
    pub(crate) panels: Panels,
    pub(crate) places: Places,
    pub(crate) shortcuts: Shortcuts,
    pub(crate) workload: Workload,
}

impl Adapter {
    pub(crate) fn new(host: Host, sender: Sender, application: ApplicationId) -> Adapter {
        Adapter {
            host,
            sender,
            application,
            holds: Holds::default(),
            panels: Panels::default(),
            places: Places::default(),
            shortcuts: Shortcuts::default(),
            workload: Workload::on(std::thread::available_parallelism().map_or(1, usize::from)),
        }
    }

    /// Hands a request to the host, which sees it through even if this future is dropped.
    pub(crate) async fn ask(&self, incoming: Incoming) -> Answer {
        let (host, language) = (self.host.clone(), incoming.language.unwrap_or_default());
        tokio::spawn(async move { host.handle(incoming).await }).await.unwrap_or_else(|error| {
            tracing::error!(panicked = error.is_panic(), "a request was left unfinished");
            Answer::Note(self.host.phrase(&ids::platform(), language, Phrase::Busy))
        })
    }

    pub(crate) fn phrase(&self, language: Language, phrase: Phrase) -> Body {
        Body::new(self.host.phrase(&ids::platform(), language, phrase))
    }
}
