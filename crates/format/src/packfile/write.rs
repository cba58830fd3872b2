//! Writes packfiles as the retail tools do: zlib streams end at a sync flush, starts are measured in
//! uncompressed space, and the last entry has no padding.

use std::io::Write;
use std::mem;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::layout::{
    ABSENT, Entry, Layout, MAGIC, MAX_BYTES, MAX_ENTRIES, PackfileError, SECTOR, VERSION, at,
    check_name,
};

/// The flags' bits that name the compression method: zlib at its best.
const ZLIB_FLAGS: u32 = 9 << 11;

/// Packs `entries` in the order given. The same entries always give the same bytes.
pub fn write(entries: &[Entry], layout: Layout) -> Result<Vec<u8>, PackfileError> {
    let total: usize = entries.iter().map(|entry| entry.bytes.len()).sum();
    if entries.len() > MAX_ENTRIES || total > MAX_BYTES {
        return Err(PackfileError::TooLarge);
    }
    let is_compressed = matches!(layout, Layout::Compressed | Layout::CompressedCondensed);
    let alignment = match layout {
        Layout::Raw | Layout::Compressed => SECTOR,
        Layout::Condensed => 16,
        Layout::CompressedCondensed => 1,
    };

    let mut directory = Vec::new();
    let mut names = Vec::new();
    let mut data = Vec::new();
    let mut shared_stream = new_stream();
    let mut end = 0_usize;
    for entry in entries {
        check_name(&entry.name)?;
        pad(&mut data, alignment);
        let before = data.len();
        match layout {
            Layout::Raw | Layout::Condensed => data.extend(&entry.bytes),
            Layout::Compressed => data.extend(deflate(&mut new_stream(), &entry.bytes)),
            Layout::CompressedCondensed => data.extend(deflate(&mut shared_stream, &entry.bytes)),
        }
        let start = end.next_multiple_of(alignment);
        end = start + entry.bytes.len();
        let stored = if is_compressed {
            (data.len() - before) as u32
        } else {
            ABSENT
        };
        let record = [
            names.len() as u32,
            0,
            start as u32,
            entry.bytes.len() as u32,
            stored,
            0,
        ];
        directory.extend(record.into_iter().flat_map(u32::to_le_bytes));
        names.extend(entry.name.bytes().chain([0]));
    }

    let mut file = vec![0; SECTOR];
    for section in [&directory, &names, &data] {
        pad(&mut file, SECTOR);
        file.extend(section);
    }
    for (offset, value) in [
        (at::MAGIC, MAGIC),
        (at::VERSION, VERSION),
        (
            at::FLAGS,
            layout as u32 | if is_compressed { ZLIB_FLAGS } else { 0 },
        ),
        (at::COUNT, entries.len() as u32),
        (at::FILE_BYTES, file.len() as u32),
        (at::DIRECTORY_BYTES, directory.len() as u32),
        (at::NAME_BYTES, names.len() as u32),
        (at::DATA_BYTES, end as u32),
        (
            at::COMPRESSED_BYTES,
            if is_compressed {
                data.len() as u32
            } else {
                ABSENT
            },
        ),
    ] {
        file[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
    }
    Ok(file)
}

fn pad(bytes: &mut Vec<u8>, alignment: usize) {
    bytes.resize(bytes.len().next_multiple_of(alignment), 0);
}

fn new_stream() -> ZlibEncoder<Vec<u8>> {
    ZlibEncoder::new(Vec::new(), Compression::best())
}

/// What `stream` emits for `bytes`, up to a sync flush.
fn deflate(stream: &mut ZlibEncoder<Vec<u8>>, bytes: &[u8]) -> Vec<u8> {
    stream
        .write_all(bytes)
        .and_then(|()| stream.flush())
        .expect("writing to memory cannot fail");
    mem::take(stream.get_mut())
}
