//! The file of `--record`.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::Context;

pub(super) struct RecordFile {
    pub(super) name: String,
    file: File,
}

impl RecordFile {
    pub(super) fn open(path: &Path) -> anyhow::Result<RecordFile> {
        let name = path.display().to_string();
        let file = OpenOptions::new().create(true).append(true).open(path);
        Ok(RecordFile { file: file.with_context(|| format!("cannot write {name}"))?, name })
    }

    pub(super) fn add(&mut self, record: &[u8]) -> anyhow::Result<()> {
        self.file.write_all(record).with_context(|| format!("cannot write {}", self.name))
    }
}
