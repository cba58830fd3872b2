//! Reads packfiles, trusting only what every known writer agrees on.
//!
//! The header's file and data sizes are ignored. Compressed entries are found by adding up the sizes of
//! earlier ones, since writers disagree about their stored start. A zlib stream is good once its declared
//! size has come out: retail streams have no final block and no checksum.

use flate2::{Decompress, FlushDecompress};

use super::layout::{
    ABSENT, Entry, Layout, MAGIC, MAX_BYTES, MAX_ENTRIES, MAX_NAME_BYTES, PackfileError,
    RECORD_BYTES, SECTOR, VERSION, at, check_name,
};
use crate::text;

const BIG_ENDIAN_MAGIC: u32 = MAGIC.swap_bytes();
const SWITCH_MAGIC: u32 = 0x890A_0DCE;
/// The greatest ratio that deflate can reach, so a larger declared size is never allocated.
const MAX_DEFLATE_RATIO: usize = 1032;
/// A packfile that unpacks to more than this many bytes, and grows by more than this ratio, is taken for a size bomb.
const BOMB_BYTES: usize = 64 << 20;
const BOMB_RATIO: usize = 100;
const DAMAGED: &str = "its compressed data is damaged or cut short";

struct Record {
    name: String,
    start: usize,
    size: usize,
    compressed_size: Option<usize>,
}

/// Whether `bytes` start like a packfile of any version or platform.
pub fn is_packfile(bytes: &[u8]) -> bool {
    matches!(
        word(bytes, at::MAGIC),
        Ok(MAGIC | BIG_ENDIAN_MAGIC | SWITCH_MAGIC)
    )
}

/// The name and unpacked size of every entry, from the directory alone.
pub fn sizes(file: &[u8]) -> Result<Vec<(String, usize)>, PackfileError> {
    check_kind(file)?;
    Ok(directory(file)?
        .0
        .into_iter()
        .map(|record| (record.name, record.size))
        .collect())
}

/// Every entry of a packfile, in directory order. Names may repeat; one with none is `unnamed_INDEX`.
pub fn read(file: &[u8]) -> Result<Vec<Entry>, PackfileError> {
    check_kind(file)?;
    let layout = Layout::ALL[word(file, at::FLAGS)? as usize & 3];
    let (records, data) = directory(file)?;
    // One mod tool marks every entry as raw even where it compresses them all.
    let raw_marks_are_reliable = records
        .iter()
        .any(|record| record.compressed_size.is_some());
    let shared_stream = match layout {
        Layout::CompressedCondensed => {
            inflate(data, records.iter().map(|record| record.size).sum())
        }
        _ => Vec::new(),
    };
    let mut next_start = 0;

    let entry = |Record {
                     name,
                     start,
                     size,
                     compressed_size,
                 }| {
        let raw = |start| {
            slice(data, start, size)
                .map(<[u8]>::to_vec)
                .ok_or("the file ends before it does")
        };
        let bytes = match (layout, compressed_size) {
            (Layout::Raw | Layout::Condensed, _) => raw(start),
            (Layout::Compressed, _) => {
                let start: usize = next_start;
                let stored_size = compressed_size.unwrap_or(size).min(MAX_BYTES);
                next_start = start.saturating_add(stored_size.next_multiple_of(SECTOR));
                match compressed_size {
                    Some(stored) => slice(data, start, stored)
                        .map(|stored| inflate(stored, size))
                        .filter(|bytes| bytes.len() == size)
                        .ok_or(DAMAGED),
                    None => raw(start),
                }
            }
            (Layout::CompressedCondensed, None) if raw_marks_are_reliable && size > 0 => Err(
                "it is stored raw among compressed entries, and where such data lies is not known",
            ),
            (Layout::CompressedCondensed, _) => {
                next_start += size;
                slice(&shared_stream, next_start - size, size)
                    .map(<[u8]>::to_vec)
                    .ok_or(DAMAGED)
            }
        };
        match bytes {
            Ok(bytes) => Ok(Entry { name, bytes }),
            Err(cause) => Err(PackfileError::Entry { name, cause }),
        }
    };
    records.into_iter().map(entry).collect()
}

fn check_kind(file: &[u8]) -> Result<(), PackfileError> {
    let refuse = |what: &str| Err(PackfileError::Unsupported(what.to_owned()));
    match word(file, at::MAGIC) {
        Ok(MAGIC) => {}
        Ok(BIG_ENDIAN_MAGIC) => return refuse("a big-endian packfile (Xbox 360 or PlayStation 3)"),
        Ok(SWITCH_MAGIC) => return refuse("a Nintendo Switch packfile"),
        _ => return Err(PackfileError::NotAPackfile),
    }
    let version = word(file, at::VERSION)?;
    let games = match version {
        VERSION if is_remastered(file) => "64-bit, Saints Row: The Third Remastered",
        VERSION => return Ok(()),
        1 => "Red Faction or Summoner",
        3 => "Red Faction: Guerrilla or Saints Row 1",
        4 => "Saints Row 2",
        10 => "Saints Row IV or Gat out of Hell",
        17 => "Agents of Mayhem or Saints Row 2022",
        _ => "no known game",
    };
    refuse(&format!("a version {version} packfile ({games})"))
}

/// The remaster keeps the version number, so it would pass for an empty archive. It has a 64-bit count
/// at 0x158, and the size of its 48-byte records at 0x168.
fn is_remastered(file: &[u8]) -> bool {
    let wide = |offset| Some(u64::from_le_bytes(slice(file, offset, 8)?.try_into().ok()?));
    word(file, at::COUNT) == Ok(0)
        && wide(0x158).is_some_and(|count| count > 0 && count.checked_mul(48) == wide(0x168))
}

/// The directory's records, and the data section.
fn directory(file: &[u8]) -> Result<(Vec<Record>, &[u8]), PackfileError> {
    let count = word(file, at::COUNT)? as usize;
    let name_bytes = word(file, at::NAME_BYTES)? as usize;
    if count > MAX_ENTRIES {
        return Err(PackfileError::TooLarge);
    }
    let directory =
        slice(file, SECTOR, count * RECORD_BYTES).ok_or(PackfileError::Truncated("directory"))?;
    let names_start = SECTOR + directory.len().next_multiple_of(SECTOR);
    let names =
        slice(file, names_start, name_bytes).ok_or(PackfileError::Truncated("name table"))?;
    let data = file
        .get(names_start + name_bytes.next_multiple_of(SECTOR)..)
        .unwrap_or_default();

    let mut records = Vec::with_capacity(count);
    let mut total = 0_usize;
    for (index, record) in directory.chunks_exact(RECORD_BYTES).enumerate() {
        let optional =
            |offset| word(record, offset).map(|value| (value != ABSENT).then_some(value as usize));
        let name = match optional(0)? {
            Some(offset) => {
                let tail = names
                    .get(offset..)
                    .ok_or(PackfileError::Truncated("name table"))?;
                let length = tail
                    .iter()
                    .take(MAX_NAME_BYTES + 1)
                    .take_while(|&&byte| byte != 0)
                    .count();
                text::decode(&tail[..length])
            }
            None => format!("unnamed_{index}"),
        };
        check_name(&name)?;
        let start = word(record, 8)? as usize;
        let size = word(record, 12)? as usize;
        total = total
            .checked_add(size)
            .filter(|&total| total <= MAX_BYTES)
            .ok_or(PackfileError::TooLarge)?;
        records.push(Record {
            name,
            start,
            size,
            compressed_size: optional(16)?,
        });
    }
    if total > BOMB_BYTES && total / BOMB_RATIO > file.len() {
        return Err(PackfileError::Bomb {
            packed: file.len(),
            unpacked: total,
        });
    }
    Ok((records, data))
}

fn word(bytes: &[u8], offset: usize) -> Result<u32, PackfileError> {
    let word = bytes.get(offset..).and_then(<[u8]>::first_chunk);
    word.map(|&word| u32::from_le_bytes(word))
        .ok_or(PackfileError::Truncated("header"))
}

/// An empty slice may start anywhere: an empty last entry starts beyond the unpadded end.
fn slice(bytes: &[u8], start: usize, length: usize) -> Option<&[u8]> {
    if length == 0 {
        Some(&[])
    } else {
        bytes.get(start..)?.get(..length)
    }
}

/// As much of the first `size` bytes of the zlib stream in `input` as can be had.
///
/// It is one call, whose result is ignored: padding after an unfinished stream raises an error, and the
/// inflater would drop whatever it had decoded ahead.
fn inflate(input: &[u8], size: usize) -> Vec<u8> {
    let mut output = vec![0; size.min(input.len().saturating_mul(MAX_DEFLATE_RATIO))];
    let mut inflater = Decompress::new(true);
    let _ = inflater.decompress(input, &mut output, FlushDecompress::Sync);
    output.truncate(inflater.total_out() as usize);
    output
}
