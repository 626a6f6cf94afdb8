//! Holds the README and the manual to their word: the commands run, and the links lead somewhere.
//!
//! Their Rust is a doctest of `pushpack-core`, and the tests of each package run the rest.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::support::Scratch;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    [".", "docs", "docs/internals", "crates/python", "fuzz"]
        .into_iter()
        .flat_map(files_in)
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
}

#[derive(Default)]
struct Page {
    /// What follows each fence, and the code within it.
    blocks: Vec<(String, String)>,
    links: Vec<String>,
    headings: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let markdown = fs::read_to_string(path).unwrap();
        let mut events = Parser::new_ext(&markdown, Options::ENABLE_TABLES);
        let mut page = Self::default();
        while let Some(event) = events.next() {
            let Event::Start(tag) = event else { continue };
            let end = Event::End(tag.to_end());
            let within = events.by_ref().take_while(|event| *event != end);
            let text = within.filter_map(|event| match event {
                Event::Text(text) | Event::Code(text) => Some(text.into_string()),
                _ => None,
            });
            match tag {
                Tag::CodeBlock(CodeBlockKind::Fenced(fence)) => {
                    page.blocks.push((fence.into_string(), text.collect()));
                }
                Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                    page.links.push(dest_url.into_string());
                }
                Tag::Heading { .. } => page.headings.push(text.collect()),
                _ => {}
            }
        }
        page
    }

    /// Whether GitHub would give one of the headings this anchor.
    fn has_anchor(&self, anchor: &str) -> bool {
        self.headings.iter().any(|heading| {
            let mut name = heading.to_lowercase().replace(' ', "-");
            name.retain(|c| c.is_alphanumeric() || "-_".contains(c));
            name == anchor
        })
    }
}

/// The standard output of a script, all of whose commands must succeed.
fn run_script(script: &str, scratch: &Scratch) -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_pushpack")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let output = Command::new("bash")
        .args(["-euo", "pipefail", "-c", script])
        .current_dir(scratch.path("."))
        .env("PATH", path)
        .env("PUSHPACK_CACHE_DIR", scratch.path("cache"))
        .env_remove("CLICOLOR_FORCE")
        .output()
        .unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{script}\n{messages}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_command_succeeds_and_prints_what_is_shown() {
    for path in pages() {
        let scratch = Scratch::new();
        for file in files_in("examples") {
            let name = format!("examples/{}", file.file_name().unwrap().display());
            scratch.write(&name, fs::read(file).unwrap());
        }
        for (fence, code) in Page::read(&path).blocks {
            match fence.as_str() {
                "sh" => drop(run_script(&code, &scratch)),
                "console" => {
                    let lines = || code.split_inclusive('\n');
                    let script: String = lines().filter_map(|l| l.strip_prefix("$ ")).collect();
                    let shown: String = lines().filter(|l| !l.starts_with("$ ")).collect();
                    assert_eq!(run_script(&script, &scratch), shown, "{path:?}: {script}");
                }
                "rust" => assert!(
                    path == Path::new(ROOT).join("README.md"),
                    "no doctest reads {path:?}"
                ),
                _ => {}
            }
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for path in pages() {
        let links = Page::read(&path).links;
        for link in links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                _ => path.with_file_name(file),
            };
            let resolves =
                target.exists() && (anchor.is_empty() || Page::read(&target).has_anchor(anchor));
            assert!(resolves, "{path:?} links to {link}");
        }
    }
}
