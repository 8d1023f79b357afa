//! What a check of the set-up has found, in words for the operator.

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

    /// What is wrong with a server's certificate, if that is the `cause`. The HTTP clients pass on
    /// the TLS library's error only as text.
    pub fn certificate_flaw(cause: &str) -> Option<&'static str> {
        let flaw = cause.split_once("invalid peer certificate: ")?.1;
        Some(if flaw.contains("UnknownIssuer") {
            "its certificate has an unknown issuer: it is self-made, this system lacks its CA \
             certificates, or a proxy on the way opens the connection"
        } else if flaw.contains("not valid for name") {
            "its certificate is for another host name"
        } else if flaw.contains("expired") || flaw.contains("not valid yet") {
            "its certificate has expired or is not valid yet, or this machine's clock is wrong"
        } else {
            "its certificate is refused"
        })
    }

    /// For an error whose message has its own advice.
    pub fn error(error: impl std::fmt::Display) -> Finding {
        Finding { severity: Severity::Fault, what: error.to_string(), remedy: None }
    }
}
