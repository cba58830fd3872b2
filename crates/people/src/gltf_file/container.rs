//! The JSON of a `.glb` or `.gltf`, and the bytes of its buffers.

use std::borrow::Cow;

use data_url::DataUrl;
use flaneur_format::text;
use gltf_json::Root;
use percent_encoding::percent_decode_str;

pub(crate) struct Container<'a> {
    pub json: String,
    /// A `.glb`'s binary chunk.
    binary: Option<&'a [u8]>,
}

impl<'a> Container<'a> {
    /// `gltf::Glb::from_slice` is not used, since it overflows on a stated length under 12 bytes.
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        const HEADER_BYTES: usize = 12;
        if !bytes.starts_with(b"glTF") {
            return Ok(Self {
                json: text::decode(bytes),
                binary: None,
            });
        }
        let cut_short = "the file is cut short";
        match word(bytes, 4).ok_or(cut_short)? {
            2 => {}
            version => return Err(format!("it is glTF {version}, and only glTF 2 is read")),
        }
        let (json, rest) = bytes.get(HEADER_BYTES..).and_then(chunk).ok_or(cut_short)?;
        let binary = if rest.is_empty() {
            None
        } else {
            Some(chunk(rest).ok_or(cut_short)?.0)
        };
        Ok(Self {
            json: text::decode(json),
            binary,
        })
    }

    pub fn root(&self) -> Result<Root, String> {
        /// An object of two bytes can take hundreds once it is parsed.
        const MOST_OBJECTS: usize = 500_000;
        if self.json.matches('{').nth(MOST_OBJECTS).is_some() {
            return Err(format!(
                "its JSON holds over {MOST_OBJECTS} objects; keep fewer takes or nodes"
            ));
        }
        serde_json::from_str(&self.json).map_err(|error| format!("not glTF 2.0: {error}"))
    }

    /// Every buffer, from the binary chunk, a `data:` URI, or a file that `read` gives by its relative path.
    pub fn buffers(
        &self,
        root: &Root,
        read: impl Fn(&str) -> Result<Vec<u8>, String>,
        most_bytes: usize,
    ) -> Result<Vec<Cow<'a, [u8]>>, String> {
        let mut buffers = Vec::new();
        let mut total = 0;
        for (index, buffer) in root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => fetch(uri, &read).map(Cow::Owned),
                None => self.binary.map(Cow::Borrowed).ok_or("it has no uri".into()),
            };
            let bytes = bytes.map_err(|cause| format!("buffer {index}: {cause}"))?;
            total += bytes.len();
            if total > most_bytes {
                return Err(format!(
                    "its buffers are larger than the limit of {} MiB",
                    most_bytes >> 20
                ));
            }
            buffers.push(bytes);
        }
        Ok(buffers)
    }
}

fn word(bytes: &[u8], start: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(start..)?.first_chunk()?))
}

/// The data of the chunk that `bytes` start with, after its length and type; and what follows it.
fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.get(8..)?.split_at_checked(word(bytes, 0)? as usize)
}

/// The bytes of a `data:` URI, or of a file that `read` gives by its relative path.
pub(crate) fn fetch(
    uri: &str,
    read: impl Fn(&str) -> Result<Vec<u8>, String>,
) -> Result<Vec<u8>, String> {
    if let Ok(url) = DataUrl::process(uri) {
        return url
            .decode_to_vec()
            .map(|(bytes, _)| bytes)
            .map_err(|error| format!("bad base64: {error}"));
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    if name.contains(':') || name.starts_with(['/', '\\']) {
        return Err(format!(
            "{name:?} is not a relative path; keep it beside the file"
        ));
    }
    read(&name)
}
