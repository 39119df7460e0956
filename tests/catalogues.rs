//! The template has every marked string, and every catalogue translates all of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use polib::catalog::Catalog;
use polib::message::MessageView;

const ADVICE: &str = "run scripts/update-translations";

fn parse(path: impl AsRef<Path>) -> Catalog {
    polib::po_file::parse(path.as_ref()).unwrap()
}

fn ids(catalogue: &Catalog) -> BTreeSet<(Option<&str>, &str)> {
    catalogue.messages().map(|message| (message.msgctxt(), message.msgid())).collect()
}

#[track_caller]
fn assert_same_ids(one: &Catalog, other: &Catalog) {
    let (one, other) = (ids(one), ids(other));
    let different: Vec<_> = one.symmetric_difference(&other).collect();
    assert!(different.is_empty(), "{ADVICE}: {different:#?}");
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The string literal that `code` starts with, and the code after it.
fn literal(code: &str) -> Option<(String, &str)> {
    let code = code.trim_start_matches([' ', '\n', ',']).strip_prefix('"')?;
    let (mut text, mut letters) = (String::new(), code.chars());
    loop {
        match letters.next()? {
            '"' => return Some((text, letters.as_str())),
            '\\' => text.push(letters.next().map(|next| if next == 'n' { '\n' } else { next })?),
            letter => text.push(letter),
        }
    }
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
}

#[test]
fn the_template_is_up_to_date() {
    let fresh = tempfile::NamedTempFile::new().unwrap();
    assert!(
        Command::new("scripts/update-translations").arg(fresh.path()).status().unwrap().success()
    );
    assert_same_ids(&parse(fresh.path()), &parse("po/hex-game.pot"));
}

/// xgettext reads Rust as C, and silently skips what it misreads.
#[test]
fn every_marked_literal_is_in_the_template() {
    let template = parse("po/hex-game.pot");
    let known = ids(&template);
    for path in sources("src".as_ref()) {
        let code = fs::read_to_string(&path).unwrap();
        for (start, call) in code.match_indices("gettext(") {
            let first = literal(&code[start + call.len()..]);
            let (first, rest) = first.unwrap_or_else(|| panic!("{path:?} translates no literal"));
            let second = literal(rest).map(|(text, _)| text).unwrap_or_default();
            let id = if code[..start].ends_with('p') {
                (Some(&*first), &*second)
            } else {
                (None, &*first)
            };
            assert!(id.1.is_empty() || known.contains(&id), "{ADVICE}: {id:?} in {path:?}");
        }
    }
}

#[test]
fn every_catalogue_is_complete_and_keeps_the_placeholders() {
    let template = parse("po/hex-game.pot");
    for language in fs::read_to_string("po/LINGUAS").unwrap().lines() {
        let catalogue = parse(format!("po/{language}.po"));
        assert_same_ids(&catalogue, &template);
        catalogue.messages().for_each(|message| check_translation(language, message));
    }
}

fn check_translation(language: &str, message: &dyn MessageView) {
    let original = message.msgid_plural().unwrap_or(message.msgid());
    assert!(message.is_translated() && !message.is_fuzzy(), "{language} lacks “{original}”");
    // A language's last plural form is the general one; others may spell out their number.
    let general =
        message.msgstr().or_else(|_| message.msgstr_plural().map(|forms| &*forms[forms.len() - 1]));
    assert_eq!(placeholders(general.unwrap()), placeholders(original), "{language}: {original}");
}
