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
    Onward,
    Backward,
    Person,
    Dice,
    Eye,
    Camera,
    Chart,
    Lock,
    Unlock,
    Pattern,
    Hanger,
    Tick,
    Save,
    Copy,
    Pencil,
    Bin,
    Paste,
    Keys,
    Mound,
    Hollow,
    Ripple,
    Cross,
    Circle,
    Square,
    Triangle,
    Star,
    Heart,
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
            Self::Backward => &[Path(&[[15., 5.], [8., 12.], [15., 19.]])],
            Self::Person => &[Arc([12., 7.5], [4.5, 4.5], 0., 360.), Arc([12., 22.], [8.5, 6.5], 180., 360.)],
            Self::Dice => &[
                Path(&[[6., 3.], [18., 3.], [21., 6.], [21., 18.], [18., 21.], [6., 21.], [3., 18.], [3., 6.], [6., 3.]]),
                Arc([8., 8.], [0.6, 0.6], 0., 360.), Arc([12., 12.], [0.6, 0.6], 0., 360.), Arc([16., 16.], [0.6, 0.6], 0., 360.),
            ],
            Self::Eye => &[
                Arc([12., 17.], [12., 12.], 205., 335.), Arc([12., 7.], [12., 12.], 25., 155.), Arc([12., 12.], [3.2, 3.2], 0., 360.),
            ],
            Self::Camera => &[
                Path(&[[2., 7.], [7., 7.], [9., 4.], [15., 4.], [17., 7.], [22., 7.], [22., 20.], [2., 20.], [2., 7.]]),
                Arc([12., 13.], [3.8, 3.8], 0., 360.),
            ],
            Self::Chart => &[
                Path(&[[3., 2.5], [3., 21.5]]), Path(&[[7.5, 6.], [13., 6.]]), Path(&[[7.5, 12.], [22., 12.]]), Path(&[[7.5, 18.], [17., 18.]]),
            ],
            Self::Lock => &[
                Path(&[[5., 11.], [19., 11.], [19., 21.], [5., 21.], [5., 11.]]), Path(&[[12., 15.], [12., 17.]]),
                Arc([12., 7.], [4., 4.], 180., 360.), Path(&[[8., 7.], [8., 11.]]), Path(&[[16., 7.], [16., 11.]]),
            ],
            Self::Unlock => &[
                Path(&[[3., 11.], [17., 11.], [17., 21.], [3., 21.], [3., 11.]]), Arc([18., 7.], [4., 4.], 180., 360.), Path(&[[14., 7.], [14., 11.]]),
            ],
            Self::Pattern => &[
                Path(&[[3., 3.], [21., 3.], [21., 21.], [3., 21.], [3., 3.]]), Path(&[[3., 21.], [21., 3.]]),
                Path(&[[3., 12.], [12., 3.]]), Path(&[[12., 21.], [21., 12.]]),
            ],
            Self::Hanger => &[
                Arc([12., 5.5], [2.8, 2.8], 180., 450.), Path(&[[12., 8.3], [12., 11.], [22.5, 19.], [1.5, 19.], [12., 11.]]),
            ],
            Self::Tick => &[Path(&[[4., 13.], [10., 18.], [20., 6.]])],
            Self::Save => &[
                Path(&[[12., 3.], [12., 15.]]), Path(&[[7., 10.], [12., 15.], [17., 10.]]), Path(&[[3., 15.], [3., 21.], [21., 21.], [21., 15.]]),
            ],
            Self::Copy => &[
                Path(&[[8., 8.], [21., 8.], [21., 21.], [8., 21.], [8., 8.]]), Path(&[[3., 16.], [3., 3.], [16., 3.]]),
            ],
            Self::Pencil => &[
                Path(&[[3., 21.], [4., 16.], [17., 3.], [21., 7.], [8., 20.], [3., 21.]]), Path(&[[14., 6.], [18., 10.]]),
            ],
            Self::Bin => &[
                Path(&[[3., 6.], [21., 6.]]), Path(&[[9., 6.], [9., 3.], [15., 3.], [15., 6.]]), Path(&[[5.5, 6.], [6.5, 21.], [17.5, 21.], [18.5, 6.]]),
                Path(&[[10., 11.], [10., 16.]]), Path(&[[14., 11.], [14., 16.]]),
            ],
            Self::Paste => &[
                Path(&[[8., 4.5], [4.5, 4.5], [4.5, 22.], [19.5, 22.], [19.5, 4.5], [16., 4.5]]),
                Path(&[[8., 2.], [16., 2.], [16., 7.], [8., 7.], [8., 2.]]), Path(&[[9., 12.5], [15., 12.5]]), Path(&[[9., 17.], [15., 17.]]),
            ],
            Self::Keys => &[
                Path(&[[1.5, 5.], [22.5, 5.], [22.5, 19.], [1.5, 19.], [1.5, 5.]]), Path(&[[8., 15.], [16., 15.]]),
                Path(&[[6.5, 10.], [7., 10.]]), Path(&[[11.8, 10.], [12.3, 10.]]), Path(&[[17., 10.], [17.5, 10.]]),
            ],
            Self::Mound => &[
                Arc([12., 21.], [10., 7.], 180., 360.), Path(&[[12., 10.], [12., 2.]]), Path(&[[8., 6.], [12., 2.], [16., 6.]]),
            ],
            Self::Hollow => &[
                Arc([12., 15.], [10., 7.], 0., 180.), Path(&[[12., 4.], [12., 14.]]), Path(&[[8., 10.], [12., 14.], [16., 10.]]),
            ],
            Self::Ripple => &[
                Arc([7., 8.], [5., 3.], 180., 360.), Arc([17., 8.], [5., 3.], 0., 180.), Path(&[[2., 18.], [22., 18.]]),
            ],
            Self::Cross => &[Path(&[[4.5, 4.5], [19.5, 19.5]]), Path(&[[19.5, 4.5], [4.5, 19.5]])],
            Self::Circle => &[Arc([12., 12.], [9., 9.], 0., 360.)],
            Self::Square => &[Path(&[[4.5, 4.5], [19.5, 4.5], [19.5, 19.5], [4.5, 19.5], [4.5, 4.5]])],
            Self::Triangle => &[Path(&[[12., 2.], [21., 17.5], [3., 17.5], [12., 2.]])],
            Self::Star => &[
                Path(&[[12., 2.], [15., 8.8], [22.4, 9.6], [16.8, 14.6], [18.4, 22.], [12., 18.2]]),
                Path(&[[12., 2.], [9., 8.8], [1.6, 9.6], [7.2, 14.6], [5.6, 22.], [12., 18.2]]),
            ],
            Self::Heart => &[
                Arc([7., 8.5], [5., 5.], 140., 360.), Arc([17., 8.5], [5., 5.], 180., 400.), Path(&[[3.2, 11.7], [12., 21.], [20.8, 11.7]]),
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
                    let pieces = ((to - from) / if radii[0] < 1.0 { 60.0 } else { 15.0 }).ceil();
                    let angle = |index| (from + (to - from) * index as f32 / pieces).to_radians();
                    let point = |index| {
                        Vec2::from(centre) + Vec2::from(radii) * Vec2::from_angle(angle(index))
                    };
                    (0..=pieces as u32).map(point).collect()
                }
            };
            let place = |point: Vec2| rect.centre() + (point - vec2(12.0, 12.0)) * scale;
            for pair in points.windows(2) {
                self.push(Shape::Line {
                    from: place(pair[0]),
                    to: place(pair[1]),
                    width: 2.1,
                    colour,
                });
            }
        }
    }
}
