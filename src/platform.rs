//! What the process needs from its operating system.

use std::io::{self, LineWriter, Write};

use filedescriptor::{FileDescriptor, StdioDescriptor};

/// Takes the standard output for results alone. Whatever a script or Steel prints from then on
/// goes to the error output.
pub fn claim_stdout() -> io::Result<LineWriter<FileDescriptor>> {
    let results = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout);
    results.map(LineWriter::new).map_err(io::Error::other)
}

/// Undoes [`claim_stdout`].
pub fn release_stdout(results: LineWriter<FileDescriptor>) -> io::Result<()> {
    io::stdout().flush()?;
    FileDescriptor::redirect_stdio(results.get_ref(), StdioDescriptor::Stdout)
        .map(drop)
        .map_err(io::Error::other)
}

/// Steel makes a cache folder in the user's home unless `STEEL_HOME` names some other path.
/// Call this before any thread is started.
#[allow(unsafe_code)]
pub fn keep_steel_off_the_disk() {
    if let (None, Ok(program)) = (std::env::var_os("STEEL_HOME"), std::env::current_exe()) {
        // SAFETY: no other thread exists yet, so none can be reading the environment.
        unsafe { std::env::set_var("STEEL_HOME", program.join("none")) };
    }
}
