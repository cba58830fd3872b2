//! Share codes: a character as one word of text, to paste into a chat or a command line.
//!
//! A code is `FLN1-` and then the character's file, zlib-compressed and in URL-safe Base64. So it holds names
//! rather than positions in a table, loses nothing, and carries zlib's checksum.

use std::io::Write;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, Decompress, FlushDecompress, Status, write::ZlibEncoder};

use super::{Character, CharacterError, save::MAX_BYTES};
use crate::catalog::{Catalog, ContentError};

const MARK: &str = "FLN";
const VERSION: &str = "1";
const ORIGIN: &str = "share code";

impl Character {
    /// This character's share code.
    pub fn code(&self) -> String {
        let mut stream = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = stream.write_all(self.serialise(None).as_bytes()).and_then(|()| stream.finish());
        format!("{MARK}{VERSION}-{}", URL_SAFE_NO_PAD.encode(packed.expect("writing to memory cannot fail")))
    }

    /// Whether `text` starts like a share code, of any version.
    pub fn is_code(text: &str) -> bool {
        split(text).is_some()
    }

    /// The character in a share code. Spaces and line breaks within it are ignored.
    pub fn from_code(catalog: &Catalog, code: &str) -> Result<Self, CharacterError> {
        let refuse = |cause: &str| ContentError::new(ORIGIN, "", cause);
        let (version, body) =
            split(code).ok_or_else(|| refuse(&format!("it should start with {MARK}{VERSION}-")))?;
        if version != VERSION {
            return Err(refuse(&format!(
                "it is of version {version}, and this Flaneur reads version {VERSION}"
            ))
            .into());
        }
        let ron = unpack(body).ok_or_else(|| refuse("it is damaged or cut short; copy it again, whole"))?;
        Self::from_ron(catalog, &ron, ORIGIN).map_err(|error| refuse(&error.cause).into())
    }
}

/// A code's version and body.
fn split(code: &str) -> Option<(&str, &str)> {
    let (version, body) = code.trim_start().strip_prefix(MARK)?.split_once('-')?;
    version.parse::<u32>().is_ok().then_some((version, body))
}

fn unpack(body: &str) -> Option<String> {
    let packed = URL_SAFE_NO_PAD.decode(body.split_whitespace().collect::<String>()).ok()?;
    let mut ron = Vec::with_capacity(MAX_BYTES);
    let mut inflater = Decompress::new(true);
    // The stream ends only once its checksum has matched.
    let status = inflater.decompress_vec(&packed, &mut ron, FlushDecompress::Finish).ok()?;
    let is_whole = status == Status::StreamEnd && inflater.total_in() == packed.len() as u64;
    String::from_utf8(ron).ok().filter(|_| is_whole)
}
