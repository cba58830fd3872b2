//! Reads the shape of a Wavefront OBJ file: its `v` and `f` lines, and nothing else.

use glam::Vec3;

/// The most vertices, and the most triangles, that a file may hold.
pub(super) const MOST_ELEMENTS: usize = 4_000_000;

/// Triangles as the file gives them. Polygons are cut into fans.
#[derive(Debug, Default, PartialEq)]
pub struct Obj {
    /// The vertices.
    pub(super) positions: Vec<Vec3>,
    /// Indices into `positions`.
    pub(super) triangles: Vec<[u32; 3]>,
}

/// An error is its line, counted from 1, and its cause.
pub fn parse(text: &str) -> Result<Obj, (usize, String)> {
    let mut obj = Obj::default();
    let mut statement = String::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.push_str(line.trim_end_matches('\\'));
        statement.push(' ');
        if !line.ends_with('\\') {
            obj.read(&statement).map_err(|cause| (index + 1, cause))?;
            statement.clear();
        }
    }
    Ok(obj)
}

impl Obj {
    fn read(&mut self, statement: &str) -> Result<(), String> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v" | "V") => {
                let mut next = || coordinate(words.next().ok_or("a vertex needs three numbers")?);
                self.positions.push(Vec3::new(next()?, next()?, next()?));
            }
            Some("f" | "F") => {
                let corners = words
                    .map(|word| self.corner(word))
                    .collect::<Result<Vec<_>, _>>()?;
                if corners.len() < 3 {
                    return Err("a face needs three corners or more".into());
                }
                self.triangles.extend(
                    corners[1..]
                        .windows(2)
                        .map(|edge| [corners[0], edge[0], edge[1]]),
                );
            }
            _ => {}
        }
        if self.positions.len().max(self.triangles.len()) > MOST_ELEMENTS {
            return Err(format!(
                "there are over {MOST_ELEMENTS} vertices or triangles; decimate the mesh"
            ));
        }
        Ok(())
    }

    /// The vertex of `7`, `7/2/5` or, counting back from the latest, `-1`.
    fn corner(&self, word: &str) -> Result<u32, String> {
        let number = word.split('/').next().unwrap_or_default();
        let count = self.positions.len() as i64;
        match number.parse::<i64>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number as u32 - 1),
            Ok(number) if (-count..0).contains(&number) => Ok((count + number) as u32),
            Ok(number) => Err(format!(
                "a face names vertex {number}, but {count} come before it"
            )),
            Err(_) => Err(format!("{word:?} is not the number of a vertex")),
        }
    }
}

fn coordinate(word: &str) -> Result<f32, String> {
    match word.parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if word.contains(',') => {
            Err(format!("{word:?} has a comma; write decimals with a point"))
        }
        _ => Err(format!("{word:?} is not a finite number")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_quad_gives_the_same_two_triangles() {
        let vertices =
            "# a square\nv 0 0 0\nv 1 0 0 0.2 0.4 0.6\nvn 0 0 1\n  v 1 1 .5\nV 0 1e0 0\n";
        for face in [
            "f 1 2 3 4",
            "f 1/1/1 2//1 3/9 4 # quad",
            "f -4 -3 -2 -1",
            "F 1 2 \\\n 3\t4",
        ] {
            let obj = parse(&format!("{vertices}{face}")).unwrap();
            assert_eq!(obj.positions[1..3], [Vec3::X, Vec3::new(1.0, 1.0, 0.5)]);
            assert_eq!(obj.triangles, [[0, 1, 2], [0, 2, 3]], "{face}");
        }
    }

    #[test]
    fn a_fault_is_given_with_its_line() {
        for (line, cause) in [
            ("v 0,5 0 0", "comma"),
            ("v 0 NaN 0", "finite"),
            ("v 0 0", "three numbers"),
            ("f 1 1", "three corners"),
            ("f 1 1 2", "vertex 2, but 1"),
            ("f 1 1 0", "vertex 0"),
            ("f 1 1 x", "\"x\""),
        ] {
            let error = parse(&format!("v 0 0 0\n{line}")).unwrap_err();
            assert!(error.0 == 2 && error.1.contains(cause), "{error:?}");
        }
    }
}
