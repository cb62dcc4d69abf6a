//! Which line of the source runs from which block of a traced executable.
//!
//! Each block starts with a call to the runtime and lasts up to the next such call. Its place is the address that the
//! call returns to. The line table then says which lines have code within it.

use std::error::Error;
use std::fs;
use std::path::Path;

use addr2line::Context;
use addr2line::gimli::{self, Dwarf, EndianSlice, LittleEndian, SectionId};
use dissent_engine::runner::{Place, SourceMap};
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol, SymbolKind};

const CALLBACK: &str = "__sanitizer_cov_trace_pc";
/// The opcode of a call on x86-64, which four bytes of distance follow.
const CALL: u8 = 0xe8;
const CALL_BYTES: usize = 5;
/// A `nop` and two jumps. A `break` may be one of them alone, with no call of its own, after somebody else's block.
const GLUE: [u8; 3] = [0x90, 0xe9, 0xeb];

pub fn source_map(executable: &Path, source: &Path) -> Result<SourceMap, Box<dyn Error>> {
    let bytes = fs::read(executable)?;
    let file = object::File::parse(&*bytes)?;
    let section = |id: SectionId| {
        let data = file.section_by_name(id.name()).and_then(|section| section.data().ok());
        Ok::<_, gimli::Error>(EndianSlice::new(data.unwrap_or_default(), LittleEndian))
    };
    let table = Context::from_dwarf(Dwarf::load(section)?)?;
    let callback = file.symbol_by_name(CALLBACK).ok_or("it has no symbols")?.address();
    let base = file.segments().map(|segment| segment.address()).min().unwrap_or(0);
    let place = |address: u64| (address - base) as Place;

    let mut source_map = SourceMap { source: source.to_owned(), own: Vec::new(), lines: Vec::new() };
    for function in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
        let start = function.address();
        let section = function.section_index().and_then(|index| file.section_by_index(index).ok());
        let code =
            section.and_then(|section| section.data_range(start, function.size()).ok()?).unwrap_or_default();
        let calls = calls_to(callback, code, start);
        if calls.is_empty() {
            continue;
        }
        for (address, length, location) in table.find_location_range(start, start + function.size())? {
            let Some(line) = location.line.filter(|_| location.file.map(Path::new) == Some(source)) else {
                continue;
            };
            source_map.own.push(place(address)..place(address + length));
            let first_byte = address.checked_sub(start).and_then(|offset| code.get(offset as usize));
            if first_byte.is_none_or(|byte| GLUE.contains(byte)) {
                continue;
            }
            // What comes before the first call is the start of the function.
            let block_at = |address: u64| calls.partition_point(|&call| call <= address).saturating_sub(1);
            let blocks = &calls[block_at(address)..=block_at(address + length.max(1) - 1)];
            source_map.lines.extend(blocks.iter().map(|call| (line, place(call + CALL_BYTES as u64))));
        }
    }
    source_map.own.sort_by_key(|range| range.start);
    Ok(source_map)
}

/// The addresses of the calls to `target`, in `code` that begins at `start`.
fn calls_to(target: u64, code: &[u8], start: u64) -> Vec<u64> {
    let is_a_call = |&(address, bytes): &(u64, &[u8])| match *bytes {
        [CALL, a, b, c, d] => {
            let distance = i32::from_le_bytes([a, b, c, d]);
            (address + CALL_BYTES as u64).wrapping_add_signed(distance.into()) == target
        }
        _ => false,
    };
    (start..).zip(code.windows(CALL_BYTES)).filter(is_a_call).map(|(address, _)| address).collect()
}
