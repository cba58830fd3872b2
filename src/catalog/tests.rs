use super::*;

/// The built-in content under one more table, whose rows start on line 2.
pub(crate) fn with_rows(tables: &[(&str, &str)]) -> Result<Catalog, ContentError> {
    let mut files = Files::built_in()?;
    for (name, rows) in tables {
        files.add(name, format!("mod/{name}"), format!("<root><Table>\n{rows}</Table></root>").into());
    }
    Catalog::load(files)
}
