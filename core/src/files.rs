//! Writes files so that nothing is lost: one process at a time, and whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Systems give up on a chain of links at about this length.
const MAX_SYMLINKS: usize = 40;

/// The sole right to write a file, among processes.
///
/// It is held on a hidden file beside the target, since the target itself is replaced. One that a
/// kill leaves behind holds nothing, and the next run removes it.
pub struct Lock {
    target: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for whoever is writing the file.
    pub fn wait(path: &Path) -> io::Result<Lock> {
        Lock::acquire(path, |file| file.lock().map_err(TryLockError::Error))
    }

    /// Fails if somebody is writing the file.
    pub fn take(path: &Path) -> io::Result<Lock> {
        Lock::acquire(path, File::try_lock)
    }

    fn acquire(path: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Lock> {
        let target = followed(path);
        let name = hidden_beside(&target, "lock");
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&name)?;
            // Any other failure means a file system with no locks, where work must still be saved.
            if let Err(TryLockError::WouldBlock) = lock(&file) {
                return Err(io::Error::new(io::ErrorKind::WouldBlock, "another run is writing it"));
            }
            let held = Handle::from_file(file)?;
            // The last holder has removed its file, and ours may have been that one.
            if Handle::from_path(&name).is_ok_and(|named| named == held) {
                return Ok(Lock { target, _held: held });
            }
        }
    }

    /// Writes the whole file. If that fails or is interrupted, the file is as it was.
    pub fn replace(&self, mut content: impl Read) -> io::Result<()> {
        let name = hidden_beside(&self.target, "new");
        let mut write = || {
            let _ = fs::remove_file(&name);
            let mut file = File::create_new(&name)?;
            if let Ok(old) = fs::metadata(&self.target) {
                file.set_permissions(old.permissions())?;
            }
            io::copy(&mut content, &mut file)?;
            file.sync_all()?;
            fs::rename(&name, &self.target)
        };
        write().inspect_err(|_| drop(fs::remove_file(&name)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(hidden_beside(&self.target, "lock"));
    }
}

/// Writes a whole file. If that fails or is interrupted, the file is as it was.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    Lock::wait(path)?.replace(content)
}

/// Where a link leads, even if nothing is there yet. The link itself must stay.
pub fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_SYMLINKS).last().unwrap_or_default()
}

/// Made from a checksum of the target's name, which may be as long as a name can be.
fn hidden_beside(target: &Path, ending: &str) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    target.with_file_name(format!(".stratagem-{:08x}.{ending}", crc32fast::hash(name.as_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    struct FullDisk;

    impl Read for FullDisk {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, b"old").unwrap();
        assert!(Lock::wait(&path).unwrap().replace(b"new".chain(FullDisk)).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn writers_take_turns() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let add = || {
            let lock = Lock::wait(&path).unwrap();
            assert!(Lock::take(&path).is_err());
            lock.replace(fs::read(&path).unwrap_or_default().chain(&b"x"[..])).unwrap();
        };
        std::thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| (0..10).for_each(|_| add()))))
        });
        assert_eq!(fs::read(&path).unwrap().len(), 40);
    }
}
