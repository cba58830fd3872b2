//! What the reader and the writer agree on. Integers are little-endian `u32`.

pub(super) const MAGIC: u32 = 0x5189_0ACE;
pub(super) const VERSION: u32 = 6;
pub(super) const SECTOR: usize = 2048;
/// A directory record: name offset, 0, start, size, compressed size, 0.
pub(super) const RECORD_BYTES: usize = 24;
/// Stands for a missing name, or for the compressed size of what is stored raw.
pub(super) const ABSENT: u32 = u32::MAX;
pub(super) const MAX_ENTRIES: usize = 65_536;
pub(super) const MAX_NAME_BYTES: usize = 255;
/// The most bytes a packfile may take up, packed or unpacked.
pub const MAX_BYTES: usize = 1 << 30;

/// Where the header's fields lie.
pub(super) mod at {
    pub const MAGIC: usize = 0;
    pub const VERSION: usize = 4;
    pub const FLAGS: usize = 0x14C;
    pub const COUNT: usize = 0x154;
    pub const FILE_BYTES: usize = 0x158;
    pub const DIRECTORY_BYTES: usize = 0x15C;
    pub const NAME_BYTES: usize = 0x160;
    pub const DATA_BYTES: usize = 0x164;
    pub const COMPRESSED_BYTES: usize = 0x168;
}

/// One file in a packfile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// A file name with no folder.
    pub name: String,
    /// The contents, uncompressed.
    pub bytes: Vec<u8>,
}

/// How the entries' data is stored: the low two bits of the header's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As it is, each entry starting on a sector.
    Raw = 0,
    /// One zlib stream an entry, each starting on a sector.
    Compressed = 1,
    /// As it is, each entry starting on a multiple of 16 bytes.
    Condensed = 2,
    /// One zlib stream for everything.
    CompressedCondensed = 3,
}

impl Layout {
    /// Indexed by the flags' low two bits.
    pub(super) const ALL: [Self; 4] = [
        Self::Raw,
        Self::Compressed,
        Self::Condensed,
        Self::CompressedCondensed,
    ];
}

/// Why a packfile could not be read or written.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackfileError {
    /// The magic number is wrong.
    #[error("not a packfile: it does not start with the bytes CE 0A 89 51")]
    NotAPackfile,
    /// A packfile of another game or platform, here described.
    #[error("this is {0}; Flaneur reads only the version 6 PC packfiles of Saints Row: The Third")]
    Unsupported(String),
    /// The file ends inside the named part.
    #[error("the file is cut short in its {0}")]
    Truncated(&'static str),
    /// There are too many entries, or they hold too much.
    #[error("over the limit of {MAX_ENTRIES} entries and {} MiB unpacked", MAX_BYTES >> 20)]
    TooLarge,
    /// It grows more than any real content does.
    #[error("a size bomb: {packed} bytes would unpack to {unpacked}")]
    Bomb {
        /// The size of the file.
        packed: usize,
        /// The sum of its entries' sizes.
        unpacked: usize,
    },
    /// One entry is at fault.
    #[error("entry {name:?}: {cause}")]
    Entry {
        /// The entry's name.
        name: String,
        /// What is wrong with it.
        cause: &'static str,
    },
}

/// Refuses a name that would be more than a file name on Linux, macOS or Windows.
pub(super) fn check_name(name: &str) -> Result<(), PackfileError> {
    let is_plain = !matches!(name, "" | "." | "..")
        && name.len() <= MAX_NAME_BYTES
        && !name.contains(|letter: char| letter.is_control() || matches!(letter, '/' | '\\' | ':'));
    let cause = "the name is not a plain file name";
    if is_plain {
        Ok(())
    } else {
        Err(PackfileError::Entry {
            name: name.to_owned(),
            cause,
        })
    }
}
