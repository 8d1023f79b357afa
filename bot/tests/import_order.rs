//! Imports run one way: a crate's root lists its modules from the lowest to the highest, and each
//! may use only those listed before it. Test code may use any.

use std::fs;
use std::path::{Path, PathBuf};

const ROOTS: [&str; 7] = [
    "../engine/src/lib.rs",
    "../render/src/lib.rs",
    "core/src/lib.rs",
    "host/src/lib.rs",
    "discord/src/lib.rs",
    "matrix/src/lib.rs",
    "src/main.rs",
];

/// The files at or under `path`, less the tests, each with how many modules deep it is.
fn sources(path: &Path, depth: usize) -> Vec<(PathBuf, usize)> {
    let file = path.with_extension("rs");
    let mut found = Vec::from_iter(file.is_file().then_some((file, depth)));
    for entry in fs::read_dir(path).into_iter().flatten() {
        let child = entry.unwrap().path().with_extension("");
        if !child.ends_with("tests") {
            found.extend(sources(&child, depth + usize::from(!child.ends_with("mod"))));
        }
    }
    found
}

/// The first name of each path that starts at the crate's root. A group, `crate::{…}`, gives "".
fn imports(file: &Path, depth: usize) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap().replace("pub(crate) mod tests {", "mod tests {");
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = code.collect::<Vec<_>>().join("\n").replace(&"super::".repeat(depth), "crate::");
    let name = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}

#[test]
fn each_module_uses_only_those_listed_before_it() {
    let mut upward = Vec::new();
    for root in ROOTS.map(|root| Path::new(env!("CARGO_MANIFEST_DIR")).join(root)) {
        let text = fs::read_to_string(&root).unwrap();
        let declared = text.lines().map(|line| line.trim_start_matches("pub "));
        let modules = declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
        let modules: Vec<_> = modules.filter(|module| *module != "tests").collect();
        assert!(modules.len() > 1, "{} lists no modules", root.display());
        for (rank, module) in modules.iter().enumerate() {
            for (file, depth) in sources(&root.with_file_name(module), 1) {
                let mut names = imports(&file, depth);
                names.retain(|name| !modules[..=rank].contains(&name.as_str()));
                upward.extend(names.iter().map(|it| format!("{}: crate::{it}", file.display())));
            }
        }
    }
    assert!(upward.is_empty(), "these name no module below their own:\n{}", upward.join("\n"));
}
