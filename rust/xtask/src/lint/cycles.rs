//! Refuses a ring of imports among the top modules of a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Result, ensure};

use crate::{files, paths};

type Imports = BTreeMap<String, BTreeSet<String>>;

pub fn check() -> Result<()> {
    for folder in ["rust/core/src", "rust/godot/src", "rust/xtask/src"] {
        let (root, mut imports) = (paths::root().join(folder), Imports::new());
        for name in files::list(&root)?.iter().filter(|name| name.ends_with(".rs")) {
            add(&mut imports, name, &fs::read_to_string(root.join(name))?);
        }
        let tangled = tangled(imports);
        ensure!(tangled.is_empty(), "in {folder}, these modules import each other in a ring: {tangled:?}");
    }
    Ok(())
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

/// Notes the modules that the file `name` names, as `crate::a` or `crate::{a, b}`.
fn add(imports: &mut Imports, name: &str, source: &str) {
    let own = first_word(name);
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap_or_default().split(',').collect(),
        None => vec![rest],
    });
    imports.entry(own.into()).or_default().extend(paths.map(first_word).filter(|&it| it != own).map(String::from));
}

/// What is left once each module that imports nothing, or that nothing imports, has been taken away.
fn tangled(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.iter().any(|other| before.contains_key(other)) && before.values().any(|used| used.contains(module))
        });
        if imports == before {
            return imports.into_keys().collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_is_found_through_any_file_and_form_of_import() {
        let mut imports = Imports::new();
        add(&mut imports, "top.rs", "use crate::a::A;");
        add(&mut imports, "a/mod.rs", "use crate::{KMH, b};");
        add(&mut imports, "b.rs", "use crate::b::B; use crate::c::{C, D};");
        add(&mut imports, "c/mod.rs", "");
        assert!(tangled(imports.clone()).is_empty());
        add(&mut imports, "c/inner.rs", "fn f() { crate::a::g() }");
        assert_eq!(tangled(imports), ["a", "b", "c"]);
    }
}
