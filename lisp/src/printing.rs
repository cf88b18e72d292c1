//! Where scripts print to.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use steel::steel_vm::engine::Engine;
use steel::{SteelErr, SteelVal};

static IS_RESULT: AtomicBool = AtomicBool::new(true);
static HAS_OPEN_LINE: AtomicBool = AtomicBool::new(false);

/// Whether what scripts print is the program's result. If not, it is a message like any other, and
/// a script goes on when nobody reads it.
pub fn set_printing_is_result(is_result: bool) {
    IS_RESULT.store(is_result, Ordering::Relaxed);
}

/// Whether a script has left a line unfinished since this was last asked.
pub fn take_open_line() -> bool {
    HAS_OPEN_LINE.swap(false, Ordering::Relaxed)
}

pub(crate) fn install(engine: &mut Engine) -> Result<(), SteelErr> {
    engine.register_value("#%output", SteelVal::new_dyn_writer_port(Port(io::stdout())));
    engine.register_value("#%errors", SteelVal::new_dyn_writer_port(Port(io::stderr())));
    engine.run("(current-output-port #%output) (current-error-port #%errors)").map(drop)
}

struct Port<W>(W);

impl<W: Write> Write for Port<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.last().inspect(|&&last| HAS_OPEN_LINE.store(last != b'\n', Ordering::Relaxed));
        forgiven(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        forgiven(self.0.flush())
    }
}

fn forgiven(written: io::Result<()>) -> io::Result<()> {
    if IS_RESULT.load(Ordering::Relaxed) { written } else { Ok(()) }
}
