//! A shader with its `#include`s filled in, which remembers where each line came from.

use flaneur_format::names;
use flaneur_people::catalog::{ContentError, Files};

use crate::content::shaders::{PAINT_INCLUDE, included_by};
use crate::gl::ShaderError;

/// Shaders are written in what GLSL 1.50 and GLSL ES 3.00 have in common.
const DIALECT: &str = if cfg!(web) {
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n\
     precision highp isampler2D;\nprecision highp sampler2DShadow;\n"
} else {
    "#version 150\n"
};

pub(super) struct ShaderSource {
    pub text: String,
    /// The file asked for, then each that it included.
    names: Vec<String>,
    /// For each line of the text, an index into `names` and a line of that file.
    origins: Vec<(usize, usize)>,
}

impl ShaderSource {
    /// `paint` is the text that `#include "paint"` stands for.
    pub(super) fn new(
        files: &Files,
        prelude: &str,
        paint: &str,
        name: &str,
    ) -> Result<Self, ContentError> {
        let text = format!("{DIALECT}{prelude}");
        let mut source = Self {
            origins: vec![(0, 1); text.lines().count()],
            text,
            names: Vec::new(),
        };
        source.include(files, paint, name)?;
        Ok(source)
    }

    fn include(&mut self, files: &Files, paint: &str, name: &str) -> Result<(), ContentError> {
        if self.names.iter().any(|included| included == name) {
            return Ok(());
        }
        let file = self.names.len();
        self.names.push(name.to_owned());
        for (line, number) in files.text(name)?.lines().zip(1..) {
            if let Some(included) = included_by(line) {
                if included == PAINT_INCLUDE {
                    self.text += paint;
                    self.origins.extend(paint.lines().map(|_| (file, number)));
                    continue;
                }
                files
                    .text(included)
                    .map_err(|error| files.error(name, number, error.cause))?;
                self.include(files, paint, included)?;
            } else {
                // Some drivers refuse anything but ASCII, even in a comment.
                self.text += &line
                    .split("//")
                    .next()
                    .unwrap_or_default()
                    .replace('\u{A0}', " ");
                self.text.push('\n');
                self.origins.push((file, number));
            }
        }
        Ok(())
    }

    /// The driver's first error, traced to its file and line. It names the other files of the program that mods have
    /// replaced, since one that was written for an earlier release breaks those that include it.
    pub(super) fn explain(files: &Files, sources: [&Self; 2], error: ShaderError) -> ContentError {
        let mut error = Self::trace(files, sources, error);
        let is_used = |name: &&str| {
            sources
                .iter()
                .flat_map(|source| &source.names)
                .any(|used| names::same(used, name))
        };
        let of_mods = files.mods().flatten().map(|(name, _)| name);
        let replaced: Vec<_> = of_mods
            .filter(is_used)
            .filter(|name| files.origin(name) != error.file)
            .collect();
        if let Some(first) = replaced.first() {
            let others = if replaced.len() > 1 {
                " and others"
            } else {
                ""
            };
            error.cause += &format!(" (with a mod's {}{others})", files.origin(first));
        }
        error
    }

    fn trace(files: &Files, [vertex, fragment]: [&Self; 2], error: ShaderError) -> ContentError {
        let (source, log) = match error {
            ShaderError::Vertex(log) => (vertex, log),
            ShaderError::Fragment(log) => (fragment, log),
            ShaderError::Link(log) => {
                return files.error(&fragment.names[0], "", log.trim().replace('\n', " "));
            }
        };
        let complaint = log
            .lines()
            .find(|line| line.to_lowercase().contains("error"))
            .unwrap_or(&log);
        // Drivers write "0:12(5): error: ..", "0(12) : error .." or "ERROR: 0:12: ..".
        let line = complaint
            .split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .nth(1);
        match line.and_then(|line: usize| source.origins.get(line.checked_sub(1)?)) {
            Some(&(file, line)) => files.error(
                &source.names[file],
                line,
                complaint
                    .split_once(": ")
                    .map_or(complaint, |split| split.1),
            ),
            None => files.error(&source.names[0], "", complaint),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files() -> Files {
        let mut files = Files::default();
        for (name, text) in [
            ("a.frag", "#include \"b.glsl\"\n#include \"b.glsl\"\nlast"),
            ("b.glsl", "#include \"a.frag\"\nshared"),
        ] {
            flaneur_people::internal::add_unchecked_file(
                &mut files,
                name,
                name.into(),
                text.into(),
            );
        }
        files
    }

    #[test]
    fn a_file_is_included_once_even_in_a_circle() {
        assert_eq!(
            ShaderSource::new(&files(), "", "", "a.frag").unwrap().text,
            "#version 150\nshared\nlast\n"
        );
    }

    #[test]
    fn a_complaint_is_traced_to_the_included_file() {
        let source = ShaderSource::new(&files(), "", "", "a.frag").unwrap();
        for log in [
            "0:2(1): error: no",
            "0(2) : error C0000: no",
            "ERROR: 0:2: no",
        ] {
            let error = ShaderError::Fragment(log.into());
            assert!(
                ShaderSource::explain(&files(), [&source; 2], error)
                    .to_string()
                    .starts_with("b.glsl:2: ")
            );
        }
    }

    #[test]
    fn a_complaint_about_a_built_in_file_names_the_mods_file_that_it_includes() {
        let files = flaneur_people::internal::with_unchecked_mod(
            &files(),
            vec![("b.glsl".into(), "old".into())],
        );
        let source = ShaderSource::new(&files, "", "", "a.frag").unwrap();
        let error = ShaderError::Fragment("0:3(1): error: no".into());
        let message = ShaderSource::explain(&files, [&source; 2], error).to_string();
        assert!(
            message.starts_with("a.frag:3: ") && message.ends_with("(with a mod's b.glsl)"),
            "{message}"
        );
    }
}
