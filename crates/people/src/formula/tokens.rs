//! Splits a formula's text into names, numbers and signs.

/// What is wrong with a formula, and where.
#[derive(Debug, PartialEq)]
pub(crate) struct Fault {
    pub file: String,
    /// A line, or nothing.
    pub place: String,
    pub cause: String,
}

impl Fault {
    /// One that is at no particular line.
    pub fn of_file(file: &str, cause: String) -> Self {
        Self {
            file: file.into(),
            place: String::new(),
            cause,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word<'a> {
    Name(&'a str),
    Number(f32),
    /// Without its quotation marks.
    Text(&'a str),
    Sign(char),
    /// The last token of every file.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub word: Word<'a>,
    pub file: &'a str,
    line: usize,
}

impl Token<'_> {
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault {
            file: self.file.into(),
            place: self.line.to_string(),
            cause: cause.into(),
        }
    }

    /// The fault of finding this where something else was `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Fault {
        let found = match self.word {
            Word::Name(text) | Word::Text(text) => format!("{text:?}"),
            Word::Number(number) => number.to_string(),
            Word::Sign(sign) => format!("`{sign}`"),
            Word::End => "the end of the file".into(),
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }
}

pub(super) fn split<'a>(file: &'a str, text: &'a str) -> Result<Vec<Token<'a>>, Fault> {
    let mut tokens = Vec::new();
    let mut last_line = 1;
    for (content, line) in text.lines().zip(1..) {
        let token = |word| Token { word, file, line };
        let mut rest = content.split("//").next().unwrap_or_default().trim();
        while let Some(first) = rest.chars().next() {
            let run = |is_part: fn(char) -> bool| {
                &rest[..rest.find(|it| !is_part(it)).unwrap_or(rest.len())]
            };
            let (word, length) = match first {
                '0'..='9' | '.'
                    if rest
                        .trim_start_matches('.')
                        .starts_with(|it: char| it.is_ascii_digit()) =>
                {
                    let digits = run(|letter| letter.is_ascii_digit() || letter == '.');
                    let number = digits
                        .parse()
                        .ok()
                        .filter(|number: &f32| number.is_finite());
                    let refuse = || token(Word::End).fault(format!("{digits:.40} is not a number"));
                    (Word::Number(number.ok_or_else(refuse)?), digits.len())
                }
                'a'..='z' | 'A'..='Z' => {
                    let name = run(|letter| letter.is_ascii_alphanumeric() || letter == '_');
                    (Word::Name(name), name.len())
                }
                '"' => {
                    let unclosed = || token(Word::End).fault("a quotation mark is not closed");
                    let (text, _) = rest[1..].split_once('"').ok_or_else(unclosed)?;
                    (Word::Text(text), text.len() + 2)
                }
                sign => (Word::Sign(sign), sign.len_utf8()),
            };
            tokens.push(token(word));
            rest = rest[length..].trim_start();
        }
        last_line = line;
    }
    tokens.push(Token {
        word: Word::End,
        file,
        line: last_line,
    });
    Ok(tokens)
}
