//! The option that every command of the operator's takes.

use std::path::PathBuf;

use super::Config;

#[derive(clap::Args)]
pub(crate) struct ConfigArgs {
    /// A configuration file; see config.example.toml. BETTLER_CONFIG may name it instead
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigArgs {
    pub(crate) fn file(&self) -> Option<PathBuf> {
        let named = std::env::var_os("BETTLER_CONFIG").filter(|name| !name.is_empty());
        self.config.clone().or(named.map(PathBuf::from))
    }

    pub(crate) fn load(&self) -> anyhow::Result<Config> {
        Config::load(self.file().as_deref(), |name| std::env::var_os(name))
    }
}
