//! What the adapter's tasks share.

use std::sync::Arc;

use bettler_host::{Answer, Content, Host, Incoming, Language, PersonCommand, Phrase};
use serenity::all::ApplicationId;

use crate::body::Body;
use crate::directs::DirectChannels;
use crate::emojis::Emojis;
use crate::gateway::Status;
use crate::guests::Guests;
use crate::holds::Holds;
use crate::ids;
use crate::lookup::Lookup;
use crate::markup::Known;
use crate::panels::Panels;
use crate::responses::Responses;
use crate::rest::{SendError, Sender};
use crate::servers::Servers;
use crate::sign_in::Application;
use crate::uploads::Uploads;
use crate::workload::Workload;

pub(crate) struct Adapter {
    pub(crate) host: Host,
    pub(crate) sender: Sender,
    pub(crate) application: ApplicationId,
    pub(crate) invite_link: String,
    pub(crate) directs: DirectChannels,
    pub(crate) emojis: Emojis,
    pub(crate) guests: Arc<Guests>,
    pub(crate) holds: Holds,
    pub(crate) lookup: Arc<Lookup>,
    pub(crate) panels: Panels,
    pub(crate) person_menu: Vec<PersonCommand>,
    pub(crate) responses: Responses,
    pub(crate) servers: Arc<Servers>,
    pub(crate) uploads: Uploads,
    pub(crate) workload: Workload,
}

impl Adapter {
    pub(crate) fn new(
        host: Host,
        sender: Sender,
        application: &Application,
        status: Arc<Status>,
    ) -> Adapter {
        let servers = Arc::new(Servers::on_shards(status.shards()));
        let guests = Arc::<Guests>::default();
        let lookup = Lookup::new(sender.clone(), Arc::clone(&servers), Arc::clone(&guests), status);
        Adapter {
            lookup: Arc::new(lookup),
            person_menu: host.person_menu(),
            host,
            sender,
            application: application.id,
            invite_link: application.invite_link(),
            directs: DirectChannels::default(),
            emojis: Emojis::default(),
            guests,
            holds: Holds::default(),
            panels: Panels::default(),
            responses: Responses::default(),
            servers,
            uploads: Uploads::default(),
            workload: Workload::on(std::thread::available_parallelism().map_or(1, usize::from)),
        }
    }

    /// Passes a request to the host, which finishes it even if this future is dropped.
    pub(crate) async fn handle(&self, incoming: Incoming) -> Answer {
        let (host, language) = (self.host.clone(), incoming.language.unwrap_or_default());
        tokio::spawn(async move { host.handle(incoming).await }).await.unwrap_or_else(|error| {
            tracing::error!(panicked = error.is_panic(), "a request was left unfinished");
            Answer::Note(self.host.phrase(&ids::platform(), language, Phrase::Busy))
        })
    }

    pub(crate) fn phrase(&self, language: Language, phrase: Phrase) -> Body {
        self.body(self.host.phrase(&ids::platform(), language, phrase))
    }

    pub(crate) fn body(&self, content: Content) -> Body {
        let (emojis, direct) = (self.emojis.known(), |user| self.directs.channel(user));
        Body::new(content, Known { emojis: &emojis, direct: &direct })
    }

    /// If `body` was refused over an emoji, it and later messages go without. Returns whether it
    /// is worth sending again.
    pub(crate) fn drop_refused_emojis(&self, body: &mut Body, error: &SendError) -> bool {
        let dropped = error.is_about_an_emoji() && body.drop_emojis();
        if dropped {
            self.emojis.refused(error);
        }
        dropped
    }
}
