//! Paints pictures and animations, the most urgent first.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Attachment, Content};
use bettler_render::{PaintError, Painter, Scene, Style};
use tokio::sync::Semaphore;

use super::avatars::Avatars;
use crate::threads::cores;

/// One for the process, since it caches fonts and card faces.
static PAINTER: LazyLock<Painter> = LazyLock::new(Painter::new);

/// Past either of these, an animation goes straight to its last frame.
const MAX_ANIMATION_BYTES: usize = 5_000_000;
const MAX_ANIMATION_TIME: Duration = Duration::from_secs(15);
/// How long an animation waits for those before it.
const ANIMATION_WAIT: Duration = Duration::from_secs(10);
/// How long it pauses before a frame while other pictures are being painted.
const GIVE_WAY_FOR: Duration = Duration::from_millis(20);

/// Who waits for a picture. Each kind has permits of its own and the queue has one fewer than there
/// are cores, so that an answer never waits behind it.
#[derive(Clone, Copy)]
pub(super) enum PaintPriority {
    Answer,
    Queue,
}

pub(crate) struct Painting {
    pub(crate) avatars: Arc<Avatars>,
    answer_permits: Semaphore,
    queue_permits: Semaphore,
    /// How many permits those two have together.
    permits: usize,
    animation_permit: Semaphore,
}

pub(crate) enum NoAnimation {
    Busy,
    Failed,
}

impl Painting {
    pub(super) fn new(avatars: Avatars) -> Painting {
        let (answers, queued) = (cores(), cores().max(2) - 1);
        Painting {
            avatars: Arc::new(avatars),
            answer_permits: Semaphore::new(answers),
            queue_permits: Semaphore::new(queued),
            permits: answers + queued,
            animation_permit: Semaphore::new(1),
        }
    }

    /// A picture that cannot be painted is left out.
    pub(super) async fn paint(&self, priority: PaintPriority, body: Unpainted) -> Content {
        let (content, picture) = body.clone().with_picture();
        let Some(Picture { scene, style, description, .. }) = picture else { return content };
        let permits = match priority {
            PaintPriority::Answer => &self.answer_permits,
            PaintPriority::Queue => &self.queue_permits,
        };
        let _permit = permits.acquire().await;
        // On this thread: it takes less time than handing it to another and back.
        let paint = || PAINTER.paint_with(&scene, style, &|key| self.avatars.get(key));
        let painted = catch_unwind(AssertUnwindSafe(paint)).ok();
        let Some(bytes) = file_of(painted) else { return body.without_picture() };
        let attachment = Some(Attachment { file_name: "table.png".to_owned(), bytes, description });
        Content { attachment, ..content }
    }

    /// A GIF file of `frames` and then `last`, each shown for its time. `frames` is run on the
    /// painting thread. One animation is made at a time, and it gives way to all other pictures.
    pub(crate) async fn animate(
        self: &Arc<Self>,
        frames: impl Iterator<Item = (Scene, Duration)> + Send + 'static,
        last: (Scene, Duration),
        style: Style,
    ) -> Result<Vec<u8>, NoAnimation> {
        let permit = tokio::time::timeout(ANIMATION_WAIT, self.animation_permit.acquire()).await;
        let (_permit, painting) = (permit.map_err(|_| NoAnimation::Busy)?, self.clone());
        let animate = move || {
            let began = Instant::now();
            let frames = frames.take_while(|_| began.elapsed() < MAX_ANIMATION_TIME);
            let frames = frames.inspect(|_| painting.give_way());
            let avatars = |key| painting.avatars.get(key);
            PAINTER.animate(frames, last, style, &avatars, MAX_ANIMATION_BYTES)
        };
        file_of(tokio::task::spawn_blocking(animate).await.ok()).ok_or(NoAnimation::Failed)
    }

    fn give_way(&self) {
        let free = self.answer_permits.available_permits() + self.queue_permits.available_permits();
        if free < self.permits {
            std::thread::sleep(GIVE_WAY_FOR);
        }
    }
}

/// `painted` is `None` after a panic.
fn file_of(painted: Option<Result<Vec<u8>, PaintError>>) -> Option<Vec<u8>> {
    match painted {
        Some(Ok(file)) => return Some(file),
        Some(Err(error)) => tracing::error!(%error, "a picture could not be painted"),
        None => tracing::error!("the painter failed"),
    }
    None
}
