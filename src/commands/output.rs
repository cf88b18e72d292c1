//! Every file that a call names for its results is written through here.
//!
//! A command replaces only its own kind of output, never an input, and only once the new output is
//! whole. Devices and pipes are written to.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use same_file::Handle;
use stratagem_core::files::{Lock, followed};
use tempfile::TempDir;

use super::input::is_standard_input;
use super::setup::WrongCall;
use super::stdout::Stdout;

/// A file is known by so many of its first bytes.
const START_BYTES: u64 = 64 << 10;

#[derive(Args)]
pub struct Force {
    /// Replace a file that this command did not write
    #[arg(long = "force")]
    pub is_given: bool,
}

/// What a command writes.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Follows "it is not".
    pub name: &'static str,
    pub is_own: fn(&Path) -> bool,
}

/// The files of one call.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
    is_forced: bool,
}

pub struct Output {
    path: PathBuf,
    kind: Kind,
    is_forced: bool,
    lock: Option<Lock>,
    stream: Option<Stream>,
    /// The file that is being added to.
    appended: Option<File>,
}

/// A device or a pipe, and a folder for what would otherwise be kept beside it.
struct Stream {
    file: Stdout<File>,
    scratch: TempDir,
}

impl Force {
    pub fn outputs(&self, inputs: Vec<PathBuf>) -> Outputs {
        Outputs { inputs, claimed: Vec::new(), is_forced: self.is_given }
    }
}

impl Outputs {
    /// Call this before any work, so that none is lost to a mistyped name, and before the standard
    /// output is claimed, which the name may stand for.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Output> {
        let name = path.display();
        ensure!(!is_standard_input(path), "- is the standard input; name a file to write");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        if self.inputs.iter().any(|input| is_same_file(input, path)) {
            bail!(WrongCall(format!("{name} is read by this call; name another file to write")));
        } else if self.claimed.iter().any(|other| is_same_file(other, path)) {
            bail!(WrongCall(format!("{name} is named for two different results")));
        }
        self.claimed.push(path.to_owned());
        let stream = Stream::open(path).with_context(|| cannot_write(path))?;
        let (path, is_forced) = (path.to_owned(), self.is_forced);
        let output = Output { path, kind, is_forced, lock: None, stream, appended: None };
        if output.stream.is_none() {
            check_place(&output.path).with_context(|| cannot_write(&output.path))?;
        }
        output.check_kind().map(|()| output)
    }
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// Keeps other runs from the file until this is dropped. It fails if one is at work there.
    pub fn held(self) -> Result<Output> {
        let lock = (!self.is_stream()).then(|| Lock::take(&self.path)).transpose();
        Ok(Output { lock: lock.with_context(|| cannot_write(&self.path))?, ..self })
    }

    /// The same, but it waits for its turn.
    pub fn wait(&mut self) -> Result<()> {
        self.lock = self.turn()?.or(self.lock.take());
        Ok(())
    }

    /// A lock for one write, unless it is held already or none is needed.
    fn turn(&self) -> Result<Option<Lock>> {
        let is_needed = self.lock.is_none() && !self.is_stream();
        is_needed
            .then(|| Lock::wait(&self.path))
            .transpose()
            .with_context(|| cannot_write(&self.path))
    }

    /// The file, if it holds an earlier output of this kind.
    pub fn earlier(&self) -> Option<&Path> {
        Some(self.path()).filter(|path| self.holds_something() && (self.kind.is_own)(path))
    }

    /// Whether the file holds anything that the call has not been told to replace.
    pub fn is_protected(&self) -> bool {
        !self.is_forced && self.holds_something()
    }

    fn holds_something(&self) -> bool {
        !self.is_stream() && self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    fn check_kind(&self) -> Result<()> {
        match self.is_protected() && self.earlier().is_none() {
            true => Err(refusal(&self.path, format_args!("it is not {}", self.kind.name))),
            false => Ok(()),
        }
    }

    /// Writes the whole result. If that fails or is interrupted, the file is as it was.
    pub fn write(&mut self, mut content: impl Read) -> Result<()> {
        let turn = self.turn()?;
        // Something else may have been saved there since the claim.
        self.check_kind()?;
        let written = match (&mut self.stream, turn.as_ref().or(self.lock.as_ref())) {
            (Some(stream), _) => {
                io::copy(&mut content, &mut stream.file).and_then(|_| stream.file.finish())
            }
            (None, lock) => lock.map_or(Ok(()), |lock| lock.replace(content)),
        };
        written.with_context(|| cannot_write(&self.path))
    }

    /// Adds a piece of text, whole or not at all. Other runs may add theirs between two.
    pub fn append(&mut self, piece: &str) -> Result<()> {
        if self.is_stream() {
            return self.write(piece.as_bytes());
        } else if self.appended.is_none() && self.holds_something() && self.earlier().is_none() {
            self.write(io::empty())?;
        }
        let _turn = self.turn()?;
        let mut add = || {
            let is_first = self.appended.is_none();
            let open = || File::options().append(true).create(true).open(&self.path);
            let file = self.appended.take().map_or_else(open, Ok)?;
            let file = self.appended.insert(file);
            // What was there before may lack its last line end.
            let gap = if is_first && file.metadata()?.len() > 0 { "\n" } else { "" };
            append_whole(file, &[gap, piece].concat())
        };
        add().with_context(|| cannot_write(&self.path))
    }

    /// The name with one more ending, for what a long run keeps beside its result.
    pub fn beside(&self, ending: &str) -> PathBuf {
        self.workplace().with_added_extension(ending)
    }

    fn workplace(&self) -> PathBuf {
        self.stream
            .as_ref()
            .map_or_else(|| self.path.clone(), |it| it.scratch.path().join("output"))
    }

    /// Writes a result that a later one will replace. A stream gets only the last, from
    /// [`Output::finish_in_place`].
    pub fn update(&mut self, content: &[u8]) -> Result<()> {
        match self.is_stream() {
            true => {
                std::fs::write(self.workplace(), content).with_context(|| cannot_write(&self.path))
            }
            false => self.write(content),
        }
    }

    /// The file for a writer that takes the lock and goes on from an earlier output by itself. Under
    /// `--force` one of another kind is emptied first, and so is one that `is_other`.
    pub fn in_place(&mut self, is_other: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        if self.is_forced && self.holds_something() && self.earlier().is_none_or(is_other) {
            let emptied = Lock::take(&self.path).and_then(|lock| lock.replace(io::empty()));
            emptied.with_context(|| cannot_write(&self.path))?;
        }
        Ok(self.workplace())
    }

    pub fn finish_in_place(&mut self) -> Result<()> {
        match self.is_stream() {
            true => self.write(File::open(self.workplace())?),
            false => Ok(()),
        }
    }
}

impl Stream {
    /// `/dev/stdout` is a stream even if the shell has sent it to a file.
    fn open(path: &Path) -> io::Result<Option<Stream>> {
        let file = match path.metadata() {
            Ok(found) if !found.is_file() => File::options().write(true).open(path)?,
            Ok(_) if path.starts_with("/dev") => {
                let (named, own) =
                    (Handle::from_path(path)?, [Handle::stdout()?, Handle::stderr()?]);
                let Some(own) = own.iter().find(|own| **own == named) else { return Ok(None) };
                own.as_file().try_clone()?
            }
            _ => return Ok(None),
        };
        Ok(Some(Stream { file: Stdout::new(file, true), scratch: TempDir::new()? }))
    }
}

pub fn refusal(path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "{} is left as it is, since {cause}; name another file, or give --force",
        path.display()
    )
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Taking the lock shows that the folder can be written to.
fn check_place(path: &Path) -> Result<()> {
    let target = followed(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "there is no such folder");
    ensure!(!path.metadata().is_ok_and(|it| it.permissions().readonly()), "it is read-only");
    match Lock::take(path) {
        Err(fault) if fault.kind() != io::ErrorKind::WouldBlock => Err(fault.into()),
        _ => Ok(()),
    }
}

/// Whether writing a target would overwrite a file, by whatever name or link.
fn is_same_file(file: &Path, target: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(followed(path)).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    let is_target = |handle: Handle| Handle::from_path(target).is_ok_and(|it| it == handle);
    match target.metadata().map(|it| it.is_file()) {
        Ok(true) if is_standard_input(file) => Handle::stdin().is_ok_and(is_target),
        // Opening a pipe would wait for its other end.
        Ok(true) => file.is_file() && Handle::from_path(file).is_ok_and(is_target),
        Ok(false) => false,
        Err(_) => place(file).is_some_and(|it| Some(it) == place(target)),
    }
}

/// The first bytes of a file as text, by which its kind is known.
pub fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    // What cannot be read is of no kind.
    let _ = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// On a full disk, half a piece is taken back.
pub fn append_whole(file: &mut File, piece: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    file.write_all(piece.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}
