//! Imports run one way: between the modules, and between the files of the window.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up, as `docs/architecture.md` lists them.
const LAYERS: &str = "game record engine htp referee coach learn friend document library store controller text render ui";
const WINDOW_LAYERS: &str = "widget timer job compat settings appearance driver sound comment board bars panel dialogs library window arguments application";

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

/// The modules that a file names after `prefix`, outside its comments and its tests.
fn named_after(prefix: &str, file: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let word = |text: &str| {
        text.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().map(String::from)
    };
    let names = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').filter_map(word).collect(),
        None => Vec::from_iter(word(rest)),
    });
    names.collect()
}

#[track_caller]
fn assert_layered(folder: &str, prefix: &str, layers: &str) {
    let layers: Vec<&str> = layers.split(' ').collect();
    for (height, layer) in layers.iter().enumerate() {
        let files = sources(&Path::new(folder).join(layer));
        for file in files.iter().filter(|file| !file.to_string_lossy().contains("tests")) {
            let mut imported = named_after(prefix, file);
            if file.parent() == Some(folder.as_ref()) {
                imported.extend(named_after("super::", file));
            }
            let above = layers[height + 1..].iter().find(|&&higher| imported.contains(higher));
            assert_eq!(above, None, "{} imports from above", file.display());
        }
    }
}

#[test]
fn each_module_imports_only_from_those_below_it() {
    assert_layered("src", "crate::", LAYERS);
    assert_layered("src/ui", "crate::ui::", WINDOW_LAYERS);
}

#[test]
fn no_files_of_the_window_import_each_other_in_a_circle() {
    for folder in ["bars", "board", "dialogs", "driver", "library", "panel", "window"] {
        let files = sources(&Path::new("src/ui").join(folder));
        let name = |file: &PathBuf| file.file_stem().unwrap().to_string_lossy().into_owned();
        let mut left: BTreeMap<_, _> =
            files.iter().map(|file| (name(file), named_after("super::", file))).collect();
        while let Some(leaf) =
            left.keys().find(|name| left[*name].iter().all(|it| !left.contains_key(it)))
        {
            left.remove(&leaf.clone());
        }
        assert!(left.is_empty(), "{folder}: {:?}", left.keys());
    }
}
