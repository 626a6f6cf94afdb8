//! Runs the binary in a scratch folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The smallest level with a push.
pub const CORRIDOR: &str = "#####\n#@$.#\n#####\n";

/// What a run of the binary left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output, after asserting success.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    /// What each line of JSON has under `key`.
    #[track_caller]
    pub fn column(&self, key: &str) -> Value {
        self.records()
            .iter()
            .map(|record| record[key].clone())
            .collect()
    }

    /// The lines of standard output as JSON.
    #[track_caller]
    pub fn records(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).expect(line);
        self.out.lines().map(parse).collect()
    }

    /// Both streams and the status, for a snapshot.
    pub fn transcript(&self) -> String {
        let section = |name, text: &str| match text {
            "" => String::new(),
            _ => format!("--- {name}\n{text}"),
        };
        let (out, err) = (section("stdout", &self.out), section("stderr", &self.err));
        format!("exit {}\n{out}{err}", self.status)
    }
}

/// The working folder of some runs, which also holds their cache. It is removed when dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and makes the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in `folder`, sorted.
    #[track_caller]
    pub fn files(&self, folder: &str) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| {
            entry.unwrap().file_name().into_string().unwrap()
        };
        let mut names: Vec<_> = fs::read_dir(self.path(folder)).unwrap().map(name).collect();
        names.sort();
        names
    }

    /// The binary, or the one that `TESTED_BINARY` names, set to run here with no colour.
    pub fn command(&self, args: &[&str]) -> Command {
        let binary = std::env::var_os("TESTED_BINARY");
        let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_pushpack").into()));
        command.args(args).current_dir(self.0.path());
        command.env("PUSHPACK_CACHE_DIR", self.path("cache"));
        command.env("COLUMNS", "100").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        let mut command = self.command(args);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
        let output = std::thread::scope(|scope| {
            // The command need not read its input, so the write may fail.
            scope.spawn(move || pipe.write_all(stdin));
            child.wait_with_output().unwrap()
        });
        Run {
            status: output.status.code().expect("ended by a signal"),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

/// Runs `pushpack ARGS` with `stdin`, in a folder of its own.
pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Scratch::new().run(args, stdin)
}

/// The path of a file in `examples/`.
pub fn example(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    folder.join(name).display().to_string()
}
