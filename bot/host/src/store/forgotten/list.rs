//! The file that lists whom to forget again.

use std::collections::BTreeSet;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bettler_core::ids::PlayerId;
use hex::FromHex;
use sha2::{Digest, Sha256};

use crate::owner_only;
use crate::store::{StoreError, sync_folder};

const HEADING: &str = "# Whom Bettler has to forget again after a restore. It holds no name and no \
                       account's id.\n# Keep it, and copy it along with a backup.\n";

/// Stands for a player. Their id is a random number, so this says nothing to someone who has no
/// database with that player in it. A hash of an account's id could be matched by trying ids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hash([u8; 32]);

impl Hash {
    pub(super) fn of(player: PlayerId) -> Hash {
        Hash(Sha256::digest(format!("bettler player {}", player.0)).into())
    }
}

/// One line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Entry {
    Forgotten(Hash),
    /// An account that `unlink` took from this player was forgotten later.
    FormerAccountForgotten(Hash),
    /// These players were made one by `link`, and `unlink` has left that one a single account.
    Unlinked {
        kept_platform: String,
        players: BTreeSet<Hash>,
    },
}

impl Entry {
    fn read(line: &str) -> Option<Entry> {
        let hash = |word: &&str| FromHex::from_hex(word).ok().map(Hash);
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            ["forgotten", player] => hash(player).map(Entry::Forgotten),
            ["former-account-forgotten", player] => hash(player).map(Entry::FormerAccountForgotten),
            ["unlinked", platform, players @ ..] => Some(Entry::Unlinked {
                kept_platform: platform.to_string(),
                players: players.iter().map(hash).collect::<Option<_>>()?,
            }),
            _ => None,
        }
    }

    fn line(&self) -> String {
        match self {
            Entry::Forgotten(player) => format!("forgotten {}\n", hex::encode(player.0)),
            Entry::FormerAccountForgotten(player) => {
                format!("former-account-forgotten {}\n", hex::encode(player.0))
            }
            Entry::Unlinked { kept_platform, players } => {
                let players: Vec<_> = players.iter().map(|it| hex::encode(it.0)).collect();
                format!("unlinked {kept_platform} {}\n", players.join(" "))
            }
        }
    }
}

/// The list as it was when it was read. Lines are only ever added to its file.
pub struct ForgottenList {
    path: PathBuf,
    pub(super) entries: BTreeSet<Entry>,
    /// There was no file, or an empty one.
    pub is_new: bool,
    /// How many lines cannot be read. A crash or a full disk can cut short the line of an erasure
    /// that was then not confirmed.
    pub damaged_lines: usize,
    /// Opened to append.
    file: File,
    ends_within_line: bool,
}

impl ForgottenList {
    /// Makes the file if it is missing, and fails unless it may be written.
    pub fn open(path: &Path) -> Result<ForgottenList, StoreError> {
        let mut options = OpenOptions::new();
        let file = owner_only::file(options.read(true).append(true).create(true)).open(path);
        let (mut file, mut bytes) = (file.map_err(StoreError::file(path))?, Vec::new());
        file.read_to_end(&mut bytes).map_err(StoreError::file(path))?;
        owner_only::close(path);

        let text = String::from_utf8_lossy(&bytes);
        // Where lists were joined, an editor's byte-order mark can begin any line.
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let (mut entries, mut damaged_lines) = (BTreeSet::new(), 0);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match Entry::read(line) {
                Some(entry) => drop(entries.insert(entry)),
                None => damaged_lines += 1,
            }
        }
        let (is_new, ends_within_line) = (bytes.is_empty(), !bytes.ends_with(b"\n"));
        let path = path.to_owned();
        Ok(ForgottenList { path, entries, is_new, damaged_lines, file, ends_within_line })
    }

    pub(in crate::store) fn into_path(self) -> Arc<Path> {
        self.path.into()
    }

    /// Returns once all of `entries` are on the disk.
    pub(super) fn add(mut self, entries: &BTreeSet<Entry>) -> Result<(), StoreError> {
        let lines: String = entries.difference(&self.entries).map(Entry::line).collect();
        self.append(&lines).map_err(StoreError::file(&self.path))
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        let start = match (self.is_new, self.ends_within_line) {
            (true, _) => HEADING,
            (false, true) => "\n",
            (false, false) => "",
        };
        self.file.write_all(format!("{start}{lines}").as_bytes())?;
        self.file.sync_all()?;
        sync_folder(&std::path::absolute(&self.path)?.with_file_name(""));
        Ok(())
    }
}
