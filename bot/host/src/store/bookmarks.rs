//! How far each platform's events have been handled, in its adapter's own terms.

use bettler_core::port::Platform;

use super::batch::Statement;
use super::{Store, StoreError};

impl Store {
    pub(crate) async fn bookmark(&self, platform: &Platform) -> Result<Option<String>, StoreError> {
        let body = sqlx::query_scalar("SELECT body FROM bookmarks WHERE platform = $1");
        Ok(body.bind(&platform.0).fetch_optional(&self.reader).await?)
    }

    pub(crate) async fn set_bookmark(
        &self,
        platform: &Platform,
        body: String,
    ) -> Result<(), StoreError> {
        let set = Statement::new(
            "INSERT INTO bookmarks (platform, body) VALUES ($1, $2)
             ON CONFLICT (platform) DO UPDATE SET body = excluded.body",
        );
        self.batched(vec![set.bind(&platform.0).bind(body)]).await
    }
}
