//! The table in which a VRM says which node is which humanoid bone.

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
struct Extensions {
    #[serde(default)]
    extensions: Value,
}

/// Each bone's name and node, from VRM 1 or VRM 0. Other files have none.
pub(crate) fn bones(json: &str) -> Vec<(String, usize)> {
    let extensions = serde_json::from_str::<Extensions>(json)
        .unwrap_or_default()
        .extensions;
    let table = |extension: &str| &extensions[extension]["humanoid"]["humanBones"];
    let by_key = table("VRMC_vrm")
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, bone)| (name.as_str(), bone));
    let listed = table("VRM")
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    by_key
        .chain(listed)
        .filter_map(|(name, bone)| Some((name.to_owned(), bone["node"].as_u64()? as usize)))
        .collect()
}
