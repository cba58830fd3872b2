//! `.xtbl` tables: XML of the form `root { Table { row* } }`.
//!
//! As in Saints Row, tags match in any letter case (closing tags too), an element's text is its first
//! run, trimmed, and attributes are ignored. Only the children of `Table` are rows: those under
//! `TableTemplates` merely look like them. Every element keeps its line, for error messages.

use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::Event;

/// The largest table, in bytes.
pub const MAX_BYTES: usize = 32 << 20;
const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1_000_000;

/// Why a table could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct XtblError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// A row of a table, or a field at any depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    /// As the file spells it.
    pub tag: String,
    /// The first run of text, trimmed, with entities resolved.
    pub text: String,
    /// The line of the opening tag, counted from 1.
    pub line: usize,
    /// In file order.
    pub children: Vec<Element>,
}

impl Element {
    /// Whether the tag is `tag`, in any letter case.
    pub fn is(&self, tag: &str) -> bool {
        self.tag.eq_ignore_ascii_case(tag)
    }

    /// The first child called `tag`.
    pub fn child(&self, tag: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.is(tag))
    }

    /// The children of each `Table` in this root.
    pub fn into_rows(self) -> Vec<Element> {
        self.children
            .into_iter()
            .filter(|child| child.is("Table"))
            .flat_map(|table| table.children)
            .collect()
    }

    /// How many elements this is, with those inside it.
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// Whether two elements say the same, wherever they stand and whatever the letter case of their tags.
    pub fn says_the_same(&self, other: &Self) -> bool {
        self.is(&other.tag)
            && self.text == other.text
            && self.children.len() == other.children.len()
            && self
                .children
                .iter()
                .zip(&other.children)
                .all(|(own, other)| own.says_the_same(other))
    }

    /// An error at this element's line.
    pub fn error(&self, cause: impl Into<String>) -> XtblError {
        XtblError {
            line: self.line,
            cause: cause.into(),
        }
    }
}

/// The rows of the table in `bytes`, which may be UTF-8, UTF-16 or Windows-1252.
pub fn rows(bytes: &[u8]) -> Result<Vec<Element>, XtblError> {
    let Document { root, fault } = Document::parse(bytes);
    fault.map_or_else(|| Ok(root.into_rows()), Err)
}

/// A file's XML as far as it can be read, which may be enough to tell what the file is for.
pub struct Document {
    /// It has no tag if nothing could be read.
    pub root: Element,
    /// Why the file is not a sound table.
    pub fault: Option<XtblError>,
}

impl Document {
    /// Reads as much of a table as is sound.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut tree = TreeBuilder::default();
        let fault = if bytes.len() > MAX_BYTES {
            let cause = format!(
                "the table is larger than the limit of {} MiB",
                MAX_BYTES >> 20
            );
            Some(XtblError { line: 1, cause })
        } else {
            read_events(&mut tree, &super::text::decode(bytes)).err()
        };
        let root = tree.into_root();
        let no_table = || match root.is("Table") {
            true => root.error("<Table> must be inside <root> and </root>"),
            false => root.error(format!(
                "<{}> has no <Table>, so this file holds no rows",
                root.tag
            )),
        };
        let fault = fault.or_else(|| root.child("Table").is_none().then(no_table));
        Self { root, fault }
    }
}

fn read_events(tree: &mut TreeBuilder, text: &str) -> Result<(), XtblError> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    // `TreeBuilder::close` checks the names instead, ignoring case.
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.expand_empty_elements = true;

    let mut line = 1;
    let mut counted = 0;
    loop {
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        counted = position;
        let step = match reader.read_event() {
            Ok(Event::Start(tag)) => tree.open(tag.name().as_ref(), line),
            Ok(Event::End(tag)) => tree.close(tag.name().as_ref()),
            Ok(Event::Text(run)) => tree.add_text(&run.xml10_content()),
            Ok(Event::CData(run)) => tree.add_text(&run.xml10_content()),
            Ok(Event::GeneralRef(entity)) => {
                let name = entity.xml10_content();
                match (entity.resolve_char_ref(), resolve_xml_entity(&name)) {
                    (Ok(Some(letter)), _) => tree.add_text(letter.encode_utf8(&mut [0; 4])),
                    (_, Some(letter)) => tree.add_text(letter),
                    _ => Err(format!("unknown entity &{name};")),
                }
            }
            Ok(Event::Eof) => return tree.check_end().map_err(|cause| XtblError { line, cause }),
            Ok(_) => Ok(()),
            Err(Error::IllFormed(IllFormedError::UnclosedReference)) => {
                Err("an ampersand must be written as &amp;".into())
            }
            Err(error) => Err(error.to_string()),
        };
        step.map_err(|cause| XtblError { line, cause })?;
    }
}

#[derive(Default)]
struct TreeBuilder {
    /// From the root inwards.
    open: Vec<Element>,
    root: Option<Element>,
    count: usize,
}

impl TreeBuilder {
    fn open(&mut self, tag: &str, line: usize) -> Result<(), String> {
        self.count += 1;
        if self.root.is_some() {
            Err(format!("<{tag}> comes after the root element has closed"))
        } else if self.open.len() == MAX_DEPTH {
            Err(format!("elements nest more than {MAX_DEPTH} deep"))
        } else if self.count > MAX_ELEMENTS {
            Err(format!("the table has more than {MAX_ELEMENTS} elements"))
        } else {
            self.open.push(Element {
                tag: tag.to_owned(),
                line,
                ..Element::default()
            });
            Ok(())
        }
    }

    fn close(&mut self, tag: &str) -> Result<(), String> {
        let element = self
            .open
            .last()
            .ok_or_else(|| format!("</{tag}> closes nothing"))?;
        if !element.is(tag) {
            return Err(format!(
                "</{tag}> does not close <{}> of line {}",
                element.tag, element.line
            ));
        }
        self.close_innermost();
        Ok(())
    }

    fn close_innermost(&mut self) {
        let Some(mut element) = self.open.pop() else {
            return;
        };
        element.text = element.text.trim().to_owned();
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
    }

    fn add_text(&mut self, run: &str) -> Result<(), String> {
        match self.open.last_mut() {
            Some(element) if element.children.is_empty() => element.text.push_str(run),
            None if self.root.is_none() && !run.trim().is_empty() => {
                return Err("not a table: it should start with <root>".to_owned());
            }
            _ => {}
        }
        Ok(())
    }

    fn check_end(&self) -> Result<(), String> {
        match self.open.last() {
            Some(element) => Err(format!(
                "the file ends inside <{}> of line {}",
                element.tag, element.line
            )),
            None if self.root.is_none() => {
                Err("the file is empty: it should start with <root>".to_owned())
            }
            None => Ok(()),
        }
    }

    /// Closes whatever is still open.
    fn into_root(mut self) -> Element {
        while !self.open.is_empty() {
            self.close_innermost();
        }
        self.root.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        rows(text.as_bytes()).unwrap_err().to_string()
    }

    #[test]
    fn only_the_children_of_table_are_rows() {
        let text = "<?xml version='1.0'?>\r\n<Root><TABLE>\r\n<!-- a & b -->\r\n<Row/>\r\n<Row></ROW></table>\
                    <TableTemplates><Row/></TableTemplates></root>";
        let lines: Vec<_> = rows(text.as_bytes())
            .unwrap()
            .iter()
            .map(|row| row.line)
            .collect();
        assert_eq!(lines, [4, 5]);
        assert_eq!(rows(b"<root><Table/></root>"), Ok(vec![]));
    }

    #[test]
    fn text_is_the_first_run_trimmed_with_entities_resolved() {
        let row =
            &rows(b"<r><Table><a> R &amp; B&#233; <N>x</N> later</a></Table></r>").unwrap()[0];
        assert_eq!(row.text, "R & Bé");
        assert_eq!(row.child("n").unwrap().text, "x");
    }

    #[test]
    fn damage_is_reported_with_its_line() {
        assert_eq!(
            refusal("<r>\n<a>\n</b>"),
            "line 3: </b> does not close <a> of line 2"
        );
        assert_eq!(
            refusal("<r>\n<Table>\n"),
            "line 3: the file ends inside <Table> of line 2"
        );
        assert_eq!(refusal("<r>\n&nbsp;</r>"), "line 2: unknown entity &nbsp;");
        assert_eq!(
            refusal("<r>\n\n<a>R & B</a></r>"),
            "line 3: an ampersand must be written as &amp;"
        );
        assert!(refusal("<Table><Row/></Table>").contains("must be inside <root>"));
        assert!(refusal("<r/>").contains("no <Table>"));
        assert!(refusal("").contains("empty"));
        assert!(refusal("name,value").contains("not a table"));
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert_eq!(
            refusal(&"<a>".repeat(100_000)),
            "line 1: elements nest more than 64 deep"
        );
    }
}
