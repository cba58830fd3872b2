//! Line icons, drawn on a grid of 24 by 24 so that they are sharp at any scale.

use glam::{Vec2, vec2};

use super::{Colour, Rect, Shape, Ui};

/// A small picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Icon {
    People,
    Body,
    Face,
    Drop,
    Scissors,
    Shirt,
    Hat,
    Onward,
}

enum Stroke {
    /// Straight lines through points.
    Path(&'static [[f32; 2]]),
    /// Centre, radii, and the angles from and to: degrees, clockwise from the right.
    Arc([f32; 2], [f32; 2], f32, f32),
}

impl Icon {
    #[rustfmt::skip]
    fn strokes(self) -> &'static [Stroke] {
        use Stroke::{Arc, Path};
        match self {
            Self::People => &[
                Arc([9., 7.5], [4., 4.], 0., 360.), Arc([9., 21.], [7.5, 6.], 180., 360.),
                Arc([15., 7.5], [4., 4.], -70., 70.), Arc([16., 21.], [6.5, 6.], 290., 360.),
            ],
            Self::Body => &[
                Arc([12., 3.8], [2.4, 2.4], 0., 360.), Path(&[[3.5, 8.6], [12., 10.4], [20.5, 8.6]]),
                Path(&[[12., 10.4], [12., 15.]]), Path(&[[7.6, 22.4], [12., 15.], [16.4, 22.4]]),
            ],
            Self::Face => &[
                Arc([12., 12.], [10., 10.], 0., 360.), Arc([12., 12.], [5., 5.], 40., 140.),
                Path(&[[8.6, 9.], [8.6, 10.4]]), Path(&[[15.4, 9.], [15.4, 10.4]]),
            ],
            Self::Drop => &[
                Arc([12., 14.5], [7.5, 7.5], -37., 217.), Path(&[[6., 10.], [12., 2.], [18., 10.]]),
                Arc([12., 14.5], [3.8, 3.8], 10., 80.),
            ],
            Self::Scissors => &[
                Arc([6., 18.], [3.4, 3.4], 0., 360.), Arc([18., 18.], [3.4, 3.4], 0., 360.),
                Path(&[[8.2, 15.3], [18.5, 2.5]]), Path(&[[15.8, 15.3], [5.5, 2.5]]),
            ],
            Self::Shirt => &[
                Arc([12., 3.5], [3.6, 3.], 0., 180.),
                Path(&[[8.4, 3.5], [1.5, 7.], [3.5, 11.8], [6.5, 10.8], [6.5, 21.], [17.5, 21.]]),
                Path(&[[15.6, 3.5], [22.5, 7.], [20.5, 11.8], [17.5, 10.8], [17.5, 21.]]),
            ],
            Self::Hat => &[
                Arc([12., 14.], [11., 5.], 5., 175.), Path(&[[1.1, 14.4], [5.6, 13.]]), Path(&[[22.9, 14.4], [18.4, 13.]]),
                Path(&[[5.6, 13.], [7., 6.], [9., 4.6], [12., 5.8], [15., 4.6], [17., 6.], [18.4, 13.]]),
                Arc([12., 12.], [6.4, 2.4], 20., 160.),
            ],
            Self::Onward => &[Path(&[[9., 5.], [16., 12.], [9., 19.]])],
        }
    }
}

impl Ui<'_> {
    /// An icon, as large as fits in the middle of the box.
    pub fn icon(&mut self, rect: Rect, icon: Icon, colour: Colour) {
        let scale = rect.size.min_element() / 24.0;
        for stroke in icon.strokes() {
            let points: Vec<Vec2> = match *stroke {
                Stroke::Path(points) => points.iter().copied().map(Vec2::from).collect(),
                Stroke::Arc(centre, radii, from, to) => {
                    let pieces = ((to - from) / 12.0).ceil();
                    let angle = |index| (from + (to - from) * index as f32 / pieces).to_radians();
                    let point =
                        |index| Vec2::from(centre) + Vec2::from(radii) * Vec2::from_angle(angle(index));
                    (0..=pieces as u32).map(point).collect()
                }
            };
            let place = |point: Vec2| rect.centre() + (point - vec2(12.0, 12.0)) * scale;
            for pair in points.windows(2) {
                self.push(Shape::Line { from: place(pair[0]), to: place(pair[1]), width: 2.1, colour });
            }
        }
    }
}
