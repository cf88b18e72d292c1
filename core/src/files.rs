//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a whole file. If that is interrupted, the file is as it was.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    // Through a link, its target is replaced rather than the link itself.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    // Made as any other file is, since a temporary one could be read only by its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(&target).map(drop).map_err(io::Error::from)
}
