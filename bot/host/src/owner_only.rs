//! Files and folders for their owner alone, whatever the umask. Only Unix has such modes.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::Path;

/// Makes a file that `options` create readable and writable by its owner alone.
pub(crate) fn file(options: &mut OpenOptions) -> &mut OpenOptions {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    options
}

/// Makes the folder and those above it. One that exists stays as it is.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Whether anyone but its owner has a right to it.
pub fn is_open(path: &Path) -> bool {
    path.metadata().is_ok_and(|_about| {
        cfg_select! {
            unix => std::os::unix::fs::MetadataExt::mode(&_about) & 0o077 != 0,
            _ => false,
        }
    })
}

/// Takes away all rights but the owner's, in a folder also from its contents. A failure is logged.
pub fn close(path: &Path) {
    #[cfg(unix)]
    if is_open(path) {
        let mode = if path.is_dir() { 0o700 } else { 0o600 };
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
        if let Err(error) = std::fs::set_permissions(path, permissions) {
            tracing::warn!(%error, "others on this machine can read {}", path.display());
        }
    }
    let inside = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    inside.filter(|it| !it.is_symlink()).for_each(|it| close(&it));
}
