//! Imports run one way: among the modules of any folder, and between a module and those inside it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

fn read_modules(folder: &Path, path: &[String], modules: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_string();
        let is_root = matches!(&name[..], "mod" | "lib" | "main");
        let module = if is_root { path.to_vec() } else { [path, &[name]].concat() };
        if entry.is_dir() {
            read_modules(&entry, &module, modules);
        } else if !entry.ends_with("tests.rs") {
            let source = fs::read_to_string(&entry).unwrap();
            let code = source.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
            let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            modules.insert(module, code.collect::<Vec<_>>().join(" "));
        }
    }
}

/// Every path in the code that starts with `crate` or `super`, as seen from the crate's root.
fn named(module: &Module, code: &str) -> Vec<Module> {
    let root = if module.first().is_some_and(|first| first == "bin") { &module[..2] } else { &[] };
    let mut paths = Vec::new();
    for (start, base) in [("crate::", root), ("super::", &module[..module.len().saturating_sub(1)])]
    {
        for rest in code.split(start).skip(1) {
            let is_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
            let (stem, rest) = rest.split_at(rest.find(|c| !is_path(c)).unwrap());
            let group = rest.strip_prefix('{').map_or("", |rest| rest.split('}').next().unwrap());
            for member in group.split(',') {
                let parts = stem.split("::").chain(member.trim().split("::"));
                let parts = parts.filter(|part| !part.is_empty()).map(String::from);
                paths.push(base.iter().cloned().chain(parts).collect());
            }
        }
    }
    paths
}

#[test]
fn no_import_makes_a_cycle() {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let mut edges = BTreeSet::new();
    for (module, code) in &modules {
        for mut path in named(module, &code.replace("#[cfg(doc)] use crate::", "")) {
            while !modules.contains_key(&path) {
                path.pop();
            }
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            assert!(shared < path.len(), "{module:?} imports from {path:?}, which holds it");
            if shared < module.len() {
                edges.insert((module[..=shared].to_vec(), path[..=shared].to_vec()));
            }
        }
    }
    assert!(edges.len() > 50, "the imports were not found");
    for (from, to) in &edges {
        let is_other_puzzle =
            matches!((&from[0][..], &to[0][..]), ("block", "loopover") | ("loopover", "block"));
        assert!(!is_other_puzzle && to != &["ffi"], "{from:?} imports {to:?}");
    }
    // An import of a module that imports nothing is in no cycle.
    loop {
        let (importers, count): (BTreeSet<_>, _) =
            (edges.iter().map(|edge| edge.0.clone()).collect(), edges.len());
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == count {
            break;
        }
    }
    assert!(edges.is_empty(), "these lead into a cycle: {edges:#?}");
}

#[test]
fn the_library_uses_no_lock_that_allocates_on_apple_systems() {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    modules.retain(|module, _| module.first().is_none_or(|first| first != "bin"));
    for (module, code) in &modules {
        let mut words = code.split(|letter: char| !letter.is_alphanumeric());
        assert!(!words.any(|word| matches!(word, "Mutex" | "Condvar" | "RwLock")), "{module:?}");
    }
}
