//! The Fluent files against the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Message, Pattern, PatternElement, VariantKey,
};

use crate::command::COMMANDS;
use crate::ids::GameKind;
use crate::port::Language;
use crate::table::TableOption;

/// What [`Locale::format`](crate::prose::Locale::format) gives to every message.
const ALWAYS_GIVEN: [&str; 11] = [
    "$cmd", "$room", "$manage", "$match", "$mod", "$gamecmd", "$slash", "$buttons", "$scenes",
    "$invites", "$race",
];

/// Each message's variables, as `$name`, and the names of its variants other than counts.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for source in crate::prose::sources(language) {
        let resource =
            fluent_syntax::parser::parse(source).unwrap_or_else(|(_, errors)| panic!("{errors:?}"));
        for entry in resource.body {
            if let Entry::Message(Message { id, value, .. }) = entry {
                let twice = messages.insert(id.name, names(&value.unwrap())).is_some();
                assert!(!twice, "{} is there twice", id.name);
            }
        }
    }
    messages
}

fn names(pattern: &Pattern<&str>) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for element in &pattern.elements {
        let (inline, variants) = match element {
            PatternElement::TextElement { .. } => continue,
            PatternElement::Placeable { expression: Expression::Inline(it) } => (it, &[][..]),
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                (selector, &variants[..])
            }
        };
        if let InlineExpression::VariableReference { id } = inline {
            found.insert(format!("${}", id.name));
        }
        for variant in variants {
            found.extend(names(&variant.value));
            match variant.key {
                VariantKey::Identifier { name } if !["one", "other"].contains(&name) => {
                    found.insert(name.to_owned());
                }
                _ => {}
            }
        }
    }
    found
}

#[test]
fn every_language_has_the_english_keys_and_variants_and_no_other_variables() {
    let english = messages(Language::English);
    let mut faults = Vec::new();
    for language in Language::ALL {
        let own = messages(language);
        let extra = own.keys().filter(|key| !english.contains_key(*key));
        faults.extend(extra.map(|key| format!("{key} is only in {language:?}")));
        for (key, usual) in &english {
            let Some(names) = own.get(key) else {
                faults.push(format!("{key} is missing in {language:?}"));
                continue;
            };
            // A translation need not show the English that it is given.
            let harmless = |name: &str| ALWAYS_GIVEN.contains(&name) || name == "$given";
            let odd = names.symmetric_difference(usual).filter(|name| !harmless(name));
            faults.extend(odd.map(|name| format!("{key} differs by {name} in {language:?}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn code(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().unwrap() != "tests");
    paths
        .map(
            |path| if path.is_dir() { code(&path) } else { std::fs::read_to_string(path).unwrap() },
        )
        .collect()
}

#[test]
fn every_message_that_the_code_names_exists_and_every_other_is_named_by_a_table() {
    let keys: BTreeSet<_> = messages(Language::English).into_keys().collect();
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = code(&here.join("src")) + &code(&here.join("../host/src"));
    let said = code.split("say!(").skip(1).filter_map(|call| {
        call.split_once(',')?.1.trim_start().strip_prefix('"')?.split('"').next()
    });
    let families = ["refused-", "done-", "button-", "climbing-", "karuta-", "sheepshead-"];
    let listed = code.split('"').filter(|word| {
        families.iter().any(|family| word.starts_with(family)) && !word.contains(' ')
    });
    for key in said.chain(listed).filter(|key| *key != "key") {
        assert!(keys.contains(key), "{key} is missing");
    }

    let mut by_table = BTreeSet::from(
        ["title", "about", "rules", "standing", "conflict", "this-deal"].map(str::to_owned),
    );
    for game in GameKind::all() {
        let commands = COMMANDS
            .iter()
            .map(|spec| spec.name)
            .chain(game.moves().iter().map(|known| known.name));
        for set in game.built_in() {
            assert!(keys.contains(&*format!("{}-set-{}", game.name(), set.name)), "{}", set.name);
            by_table.insert(format!("set-{}", set.name));
        }
        by_table.extend(commands.map(|name| format!("command-{name}")));
        by_table.extend(
            TableOption::all(game).flat_map(|option| {
                ["", "-help"].map(|end| format!("option-{}{end}", option.key()))
            }),
        );
    }
    for key in &keys {
        let shared = GameKind::all()
            .find_map(|game| key.strip_prefix(game.name())?.strip_prefix('-'))
            .unwrap_or(key);
        let by_value = [
            "argument-",
            "value-",
            "setting-",
            "permission-",
            "term-",
            "lesson-",
            "reason",
            "stats-role",
        ]
        .iter()
        .any(|family| shared.starts_with(family));
        let is_part_of_another =
            crate::prose::sources(Language::English).any(|it| it.contains(&format!("{{ {key} }}")));
        assert!(
            code.contains(&format!("\"{key}\""))
                || by_table.contains(shared)
                || by_value
                || is_part_of_another,
            "{key} is never used"
        );
    }
}
