//! What a program prints need not be UTF-8, and has to be compared and passed on byte for byte. So each
//! stray byte becomes a character of its own, from the very end of Unicode's private area.

use std::borrow::Cow;

/// Byte `b` is this character plus `b`.
const STRAYS: u32 = 0x10_fe00;
/// In UTF-8 those characters all start with this byte, which hardly any text has.
const LEADING_BYTE: u8 = 0xf4;

pub fn from_bytes(bytes: Vec<u8>) -> String {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.as_bytes().contains(&LEADING_BYTE) => return text,
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match stray_byte(c) {
                Some(_) => text.extend(c.to_string().bytes().filter_map(standing_for)),
                None => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().copied().filter_map(standing_for));
    }
    text
}

pub fn to_bytes(text: &str) -> Cow<'_, [u8]> {
    if !text.as_bytes().contains(&LEADING_BYTE) {
        return text.as_bytes().into();
    }
    let mut bytes = Vec::new();
    for c in text.chars() {
        match stray_byte(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes.into()
}

/// The byte that a character stands for, if it is one of those.
pub fn stray_byte(c: char) -> Option<u8> {
    u32::from(c).checked_sub(STRAYS)?.try_into().ok()
}

fn standing_for(byte: u8) -> Option<char> {
    char::from_u32(STRAYS + u32::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back() {
        for bytes in [&b"plain"[..], b"\xca\xc7\n", b"a\xff\xc3\xa9\xc3", "\u{10feca}".as_bytes()] {
            assert_eq!(to_bytes(&from_bytes(bytes.to_vec())), bytes);
        }
    }
}
