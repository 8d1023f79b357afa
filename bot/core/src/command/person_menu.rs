//! The commands that are offered on a person.

use super::catalog::MATCH;
use crate::port::{Localized, PersonCommand};
use crate::prose::{Locale, say};

pub fn person_menu() -> Vec<PersonCommand> {
    let label = |it| say!(Locale::neutral().speaking(it), "person-menu-challenge").to_string();
    vec![PersonCommand {
        label: Localized::new(label),
        path: [MATCH, "challenge"].map(str::to_owned).into(),
        argument: "people".to_owned(),
    }]
}
