//! Streams that may be compressed, known by their first bytes and not by a name.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

const MAGIC_BYTES: u64 = 4;

/// The bytes of a stream that is plain, or packed with gzip or zstd.
pub fn unpacked(mut source: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    let mut signature = Vec::new();
    source.by_ref().take(MAGIC_BYTES).read_to_end(&mut signature)?;
    let whole = Cursor::new(signature.clone()).chain(source);
    let refuse = |tool: &str| {
        Err(io::Error::other(format!("it is packed with {tool}; unpack it, or use gzip or zstd")))
    };
    match signature[..] {
        [0x1f, 0x8b, ..] => Ok(Box::new(MultiGzDecoder::new(whole))),
        // Lichess's downloads begin with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Ok(Box::new(zstd::Decoder::new(whole)?))
        }
        [b'P', b'K', 3, 4] => refuse("zip"),
        [b'B', b'Z', b'h', b'1'..=b'9'] => refuse("bzip2"),
        [0xfd, b'7', b'z', b'X'] => refuse("xz"),
        [b'7', b'z', 0xbc, 0xaf] => refuse("7-Zip"),
        _ => Ok(Box::new(whole)),
    }
}
