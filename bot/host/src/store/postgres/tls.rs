//! How much of TLS a URL asks for, and why a handshake has failed.

use rustls::CertificateError;
use url::Url;

use crate::finding::Finding;
use crate::store::StoreError;

pub(in crate::store) const ROOT_CERTIFICATE: &str = "sslrootcert";
/// In place of a file: the authorities that this machine trusts.
pub(in crate::store) const SYSTEM_ROOTS: &str = "system";

/// From the weakest up.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Disable,
    #[default]
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

impl Mode {
    fn named(name: &str) -> Option<Mode> {
        Some(match name.to_ascii_lowercase().as_str() {
            "disable" => Mode::Disable,
            // With `allow`, sqlx would not use TLS even where the server insists.
            "allow" | "prefer" => Mode::Prefer,
            "require" | "no-verify" => Mode::Require,
            "verify-ca" => Mode::VerifyCa,
            "verify-full" => Mode::VerifyFull,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Mode::Disable => "disable",
            Mode::Prefer => "prefer",
            Mode::Require => "require",
            Mode::VerifyCa => "verify-ca",
            Mode::VerifyFull => "verify-full",
        }
    }
}

/// What the parameters have said so far.
#[derive(Default)]
pub(super) struct Tls {
    mode: Mode,
    /// The parameters that need at least some mode, whatever `sslmode` says.
    needs: Vec<(Mode, String)>,
    root: Option<String>,
    certificate: Option<String>,
    key: Option<String>,
}

impl Tls {
    /// Returns `false` for a parameter that is not about TLS, or has no effect.
    pub(super) fn take(&mut self, key: &str, value: &str) -> Result<bool, StoreError> {
        let refuse = |cause| Err(StoreError::Parameter(format!("`{key}` {cause}")));
        let mut need = |mode| {
            self.needs.retain(|(_, other)| other != key);
            self.needs.push((mode, key.to_owned()));
        };
        match (key, value) {
            ("sslmode" | "ssl-mode", _) => match Mode::named(value) {
                Some(mode) => self.mode = mode,
                None => {
                    return refuse("must be disable, prefer, require, verify-ca or verify-full");
                }
            },
            (ROOT_CERTIFICATE | "ssl-root-cert" | "ssl-ca", _) => self.root = Some(value.into()),
            ("sslcert" | "ssl-cert", _) => self.certificate = Some(value.into()),
            ("sslkey" | "ssl-key", _) => self.key = Some(value.into()),
            // sqlx cannot bind a login to its channel. Checking the certificate serves the same
            // end, which is to keep out whoever sits between the bot and the server.
            ("channel_binding", "require") | ("sslaccept", "strict") => need(Mode::VerifyFull),
            // A server that takes TLS directly also takes it in the usual way.
            ("ssl" | "requiressl", "true" | "1") | ("sslnegotiation", "direct") => {
                need(Mode::Require);
            }
            ("ssl", _) if let Some(mode) = Mode::named(value) => need(mode),
            ("channel_binding", "prefer" | "disable") => need(Mode::Disable),
            ("sslnegotiation", "postgres")
            | ("sslaccept", "accept_invalid_certs")
            | ("gssencmode", "prefer" | "disable")
            | ("ssl_min_protocol_version", "TLSv1" | "TLSv1.1" | "TLSv1.2") => {}
            ("channel_binding", _) => return refuse("must be disable, prefer or require"),
            ("gssencmode" | "ssl_min_protocol_version" | "require_auth" | "requirepeer", _)
            | ("sslcrl" | "sslcrldir", _) => {
                return refuse(
                    "asks for a safeguard that Bettler lacks; take it out to do without",
                );
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Adds the parameters that sqlx knows, and returns what the operator should be told.
    pub(super) fn write_into(mut self, url: &mut Url) -> Result<Vec<Finding>, StoreError> {
        let has_root_file = self.root.as_ref().is_some_and(|root| root != SYSTEM_ROOTS);
        // As in libpq. sqlx would check no certificate in either case.
        if self.mode == Mode::Require && has_root_file {
            self.needs.push((Mode::VerifyCa, ROOT_CERTIFICATE.into()));
        } else if self.mode > Mode::Disable && self.root.is_some() && !has_root_file {
            self.needs.push((Mode::VerifyFull, ROOT_CERTIFICATE.into()));
        }
        let mut notices = Vec::new();
        if let Some((mode, key)) = self.needs.into_iter().max().filter(|it| it.0 > self.mode) {
            if self.mode == Mode::Disable {
                let cause = format!("`{key}` needs TLS, which `sslmode=disable` turns off");
                return Err(StoreError::Parameter(cause));
            }
            self.mode = mode;
            let what = format!("because of `{key}`, the bot connects with sslmode={}", mode.name());
            notices.push(Finding::sound(what));
        }
        match self.mode {
            Mode::Prefer if has_root_file => notices.push(Finding::warning(
                "`sslrootcert` has no effect, since `sslmode` asks for no check of the certificate",
                "set sslmode=verify-full",
            )),
            Mode::VerifyCa => notices.push(Finding::warning(
                "with sslmode=verify-ca, any host's certificate from any authority that this \
                 machine trusts is accepted, not only one from `sslrootcert`",
                "set sslmode=verify-full",
            )),
            _ => {}
        }

        let mut parameters = url.query_pairs_mut();
        parameters.append_pair("sslmode", self.mode.name());
        // What PGSSLROOTCERT holds may be the certificate itself, and sqlx reads it from there.
        let root = self.root.filter(|it| self.mode >= Mode::VerifyCa && !it.contains("-----BEGIN"));
        for (key, path) in
            [(ROOT_CERTIFICATE, root), ("sslcert", self.certificate), ("sslkey", self.key)]
        {
            let Some(path) = path.filter(|_| self.mode > Mode::Disable) else { continue };
            if let Some(error) = std::fs::File::open(&path).err().filter(|_| path != SYSTEM_ROOTS) {
                let cause = format!("the file that `{key}` names cannot be read: {}", error.kind());
                return Err(StoreError::Parameter(cause));
            }
            parameters.append_pair(key, &path);
        }
        Ok(notices)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error(
        "the server's certificate has an unknown issuer; name the file with your provider's CA \
         certificate in `sslrootcert`, or install this system's CA certificates"
    )]
    UnknownIssuer,
    #[error(
        "the server's certificate is for another host name; use the host name that your provider \
         gives, not an address or an alias"
    )]
    WrongName,
    #[error(
        "the server's certificate has expired or is not valid yet; check this machine's clock, or \
         have the certificate renewed"
    )]
    OutOfDate,
    #[error(
        "the server's certificate is refused ({0}); it needs one that a CA has issued for its host \
         name, and that is no CA's own"
    )]
    Certificate(CertificateError),
    #[error("TLS failed ({0}); check `sslmode`, `sslrootcert`, `sslcert` and `sslkey` in the URL")]
    Other(String),
}

impl TlsError {
    /// `None` if TLS is not the cause.
    pub(in crate::store) fn behind(error: &sqlx::Error) -> Option<TlsError> {
        let handshake = match error {
            sqlx::Error::Tls(cause) => return Some(TlsError::Other(cause.to_string())),
            sqlx::Error::Io(error) => error.get_ref()?.downcast_ref::<rustls::Error>()?,
            _ => return None,
        };
        let rustls::Error::InvalidCertificate(flaw) = handshake else {
            return Some(TlsError::Other(handshake.to_string()));
        };
        Some(match flaw {
            CertificateError::UnknownIssuer => TlsError::UnknownIssuer,
            CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
                TlsError::WrongName
            }
            CertificateError::ExpiredContext { .. }
            | CertificateError::NotValidYetContext { .. } => TlsError::OutOfDate,
            flaw => TlsError::Certificate(flaw.clone()),
        })
    }
}
