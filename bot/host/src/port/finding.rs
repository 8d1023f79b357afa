//! What a check of the set-up has found, in words for the operator.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Sound,
    /// The bot runs, but not as well as it could.
    Warning,
    /// The bot, or one of its platforms, does not work.
    Fault,
}

/// It never holds a secret.
#[derive(Clone, Debug)]
pub struct Finding {
    pub grade: Grade,
    pub what: String,
    /// How to mend it, unless `what` says that too.
    pub remedy: Option<String>,
}

impl Finding {
    pub fn sound(what: impl Into<String>) -> Finding {
        Finding { grade: Grade::Sound, what: what.into(), remedy: None }
    }

    pub fn warning(what: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { grade: Grade::Warning, what: what.into(), remedy: Some(remedy.into()) }
    }

    pub fn fault(what: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { grade: Grade::Fault, ..Finding::warning(what, remedy) }
    }

    /// For an error whose message has its own advice.
    pub fn error(error: impl std::fmt::Display) -> Finding {
        Finding { grade: Grade::Fault, what: error.to_string(), remedy: None }
    }
}
