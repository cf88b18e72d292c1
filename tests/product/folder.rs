//! Runs the binary in a folder of its own.

use std::fs::File;
use std::path::PathBuf;

use stratagem_core::unpack::unpacked;
use tempfile::TempDir;

use crate::*;

/// An empty folder that is the working and the home folder of each run.
pub struct Folder(pub TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        folder
    }

    /// With a copy of a folder of `tests/fixtures`, unpacked.
    pub fn with_fixtures(name: &str) -> Folder {
        let folder = Folder::with(&[]);
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        unpack_into(&fixtures.join(name), folder.0.path());
        folder
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stratagem"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A command that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The JSON explanation of each position.
    pub fn explain(&self, flags: &[&str], positions: &[&str]) -> Vec<Value> {
        let run = self.run(&[&["explain", "--json", "-"], flags].concat(), &positions.join("\n"));
        assert_eq!((run.status, run.json().len()), (0, positions.len()), "{run:?}");
        run.json()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Of all its files, hidden ones too.
    pub fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_default()
    }

    pub fn call(&self, line: &str) -> Run {
        self.run(&line.split(' ').collect::<Vec<_>>(), "")
    }

    #[track_caller]
    pub fn succeed(&self, line: &str) -> Run {
        let run = self.call(line);
        assert_eq!(run.status, 0, "{run:?}");
        run
    }

    #[track_caller]
    pub fn refuse(&self, line: &str, message: &str) {
        let run = self.call(line);
        assert_ne!(run.status, 0, "{run:?}");
        assert_has(&run.stderr, message);
    }

    /// Kills a command as soon as a file has some size.
    pub fn kill(&self, line: &str, name: &str, size: u64) {
        let mut child = self.command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
        while self.path(name).metadata().map_or(true, |file| file.len() < size) {
            assert!(child.try_wait().unwrap().is_none(), "{:?}", child.wait_with_output());
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }

    #[track_caller]
    pub fn assert_same(&self, first: &str, second: &str) {
        assert!(!self.bytes(first).is_empty() && self.bytes(first) == self.bytes(second));
    }
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn unpack_into(source: &Path, target: &Path) {
    std::fs::create_dir_all(target).unwrap();
    for entry in source.read_dir().unwrap().map(Result::unwrap) {
        let copy = target.join(entry.file_name().to_str().unwrap().trim_end_matches(".gz"));
        if entry.path().is_dir() {
            unpack_into(&entry.path(), &copy);
        } else {
            let mut bytes = unpacked(File::open(entry.path()).unwrap()).unwrap();
            std::io::copy(&mut bytes, &mut File::create(copy).unwrap()).unwrap();
        }
    }
}
