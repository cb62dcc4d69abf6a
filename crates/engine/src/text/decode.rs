//! From the bytes of a file to its text.

use std::io::{self, Read};

use super::bytes::from_bytes;

/// Decodes a file by its byte-order mark, as UTF-8 if it has none.
pub(super) fn decoder(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The whole of a text file.
pub fn decode(source: impl Read) -> io::Result<String> {
    io::read_to_string(decoder(source))
}

/// The whole of a file that need not be UTF-8.
pub fn decode_any(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoder(source).read_to_end(&mut bytes)?;
    Ok(from_bytes(bytes))
}
