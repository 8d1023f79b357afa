//! What a check of the set-up has found, in words for the operator.

use std::error::Error;
use std::io;

use rustls::CertificateError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Sound,
    /// The bot runs, but not as well as it could.
    Warning,
    /// The bot, or one of its platforms, does not work.
    Fault,
}

/// It never holds a secret.
#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    pub what: String,
    /// How to mend it, unless `what` says that too.
    pub remedy: Option<String>,
}

impl Finding {
    pub fn sound(what: impl Into<String>) -> Finding {
        Finding { severity: Severity::Sound, what: what.into(), remedy: None }
    }

    pub fn warning(what: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { severity: Severity::Warning, what: what.into(), remedy: Some(remedy.into()) }
    }

    pub fn fault(what: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { severity: Severity::Fault, ..Finding::warning(what, remedy) }
    }

    /// What is wrong with the server's certificate, if that is the cause of `error`.
    pub fn certificate_flaw(error: &(dyn Error + 'static)) -> Option<&'static str> {
        let Some(rustls::Error::InvalidCertificate(flaw)) = error.downcast_ref() else {
            // The `source` of an `io::Error` skips the error that it wraps.
            return match error.downcast_ref::<io::Error>() {
                Some(wrapper) => Finding::certificate_flaw(wrapper.get_ref()?),
                None => Finding::certificate_flaw(error.source()?),
            };
        };
        Some(match flaw {
            CertificateError::UnknownIssuer => {
                "its certificate has an unknown issuer: it is self-made, this system lacks its CA \
             certificates, or a proxy on the way opens the connection"
            }
            CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
                "its certificate is for another host name"
            }
            CertificateError::Expired
            | CertificateError::ExpiredContext { .. }
            | CertificateError::NotValidYet
            | CertificateError::NotValidYetContext { .. } => {
                "its certificate has expired or is not valid yet, or this machine's clock is wrong"
            }
            _ => "its certificate is refused",
        })
    }

    /// For an error whose message has its own advice.
    pub fn error(error: impl std::fmt::Display) -> Finding {
        Finding { severity: Severity::Fault, what: error.to_string(), remedy: None }
    }
}
