//! Which platforms get through, and the questions that the host asks of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::lock;
use crate::port::{Lookup, Platform};

#[derive(Default)]
pub(crate) struct Connections {
    lookups: Mutex<HashMap<Platform, Arc<dyn Lookup>>>,
}

impl Connections {
    pub(crate) fn serve(&self, platform: &Platform, lookup: Arc<dyn Lookup>) {
        lock(&self.lookups).insert(platform.clone(), lookup);
    }
}
