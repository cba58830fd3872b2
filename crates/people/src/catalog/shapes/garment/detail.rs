//! The vocabulary that a garment's panels are written in.

use serde::Deserialize;

use crate::catalog::Bone;
use crate::catalog::anatomy::LoftShape;
use crate::catalog::dye::Dye;

type Pair = (f32, f32);

/// One statement about a panel.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Detail {
    /// A set from a `*.details.ron` file.
    Use(String),
    /// Only where a VID is switched on, or only where it is not.
    If(String, Vec<Detail>),
    Unless(String, Vec<Detail>),
    /// Marks and trims for one side of the wearer.
    Left(Vec<Detail>),
    Right(Vec<Detail>),
    /// Marks and buttons made so many times, a step apart in their chart.
    Repeat(u8, Pair, Vec<Detail>),

    /// The panel only shapes the join with its parent, whose cuts and paint run on over it.
    Gusset,
    /// The panel spans both legs, and swings: in front, from the belly down.
    Skirt,
    /// A jacket's skirt. It keeps still above the hips, as the top beneath it does.
    Tails,
    /// The v at which the panel starts, where no `Before` cut says.
    From(f32),
    /// How far inside the panel's edges things on a chain are kept.
    Overlap(String, f32),
    Drape(Drape),
    Hang(Hang),
    /// A stiff line down the panel: its angle, its half width in degrees, and the height of the ridge that it holds.
    Stay(f32, f32, f32),
    /// A cuff or waistband: from v, to v, its ease, and the length over which cloth gathers into it.
    Band(f32, f32, f32, f32),
    /// A shoemaker's last: a shape that the panel is never smaller than.
    Last(LoftShape),
    /// A soft mound at (angle, v), by its radii and height.
    Swell(Pair, Pair, f32),
    /// Hanging folds that deepen from one v to another. With no `wander` they are even pleats.
    Flutes {
        count: u8,
        depth: f32,
        v: Pair,
        wander: f32,
    },
    /// Padded rings between seams, within a range of v.
    Quilt {
        period: f32,
        depth: f32,
        v: Pair,
    },
    /// A PNG over the whole chain, whose alpha is the mask and whose colour, unless `dyed`, is printed on.
    Picture {
        file: String,
        dyed: bool,
    },
    /// A grey PNG over the whole chain, and the heights that its black and white stand for.
    Heights {
        file: String,
        range: Pair,
    },
    /// An edge, and the width and finish of each strip along it.
    Cut(Removed, Vec<(f32, Finish)>),

    /// Folds spread evenly between two, each given as (angle, v, angle, v). `bow` is their sag.
    Fan {
        first: [f32; 4],
        last: [f32; 4],
        count: u8,
        width: f32,
        height: f32,
        bow: f32,
    },
    /// Folds that zigzag along a range of v, within a range of angles; each is `span` degrees long.
    Stack {
        v: Pair,
        angles: Pair,
        count: u8,
        width: f32,
        height: f32,
        span: f32,
        tilt: f32,
    },
    Mark(Chart, Outline, Finish),
    Trim(TrimShape, TrimOptions),
}

/// How cloth hangs from the convex hull of what is under it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drape {
    /// The chains that it goes round.
    pub over: Vec<String>,
    /// Rows of v, ease, the share by which it hangs, and the slope at which hanging cloth falls inward.
    pub fit: Vec<[f32; 4]>,
    /// The radius of the curve that spans hollows along v.
    pub bridge: f32,
    /// The share by which thin cloth closes its gap to the skin, from one v to another.
    #[serde(default)]
    pub cling: (f32, f32, f32),
    /// Makes it a trouser leg, which meets the other leg in a centre seam this far below the body's crotch.
    #[serde(default)]
    pub crotch_drop: Option<f32>,
}

/// How the cloth of a panel is cut beyond its draped shell.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hang {
    /// Per cent of spare cloth: round it, and down it.
    pub ease: f32,
    pub length: f32,
    /// The farthest that it moves from the shell, but in a skirt. With none it does not hang.
    pub leash: f32,
    /// From 0 to 1: stiffening that keeps the shell's shape.
    pub canvas: f32,
    /// From 0 to 1: padding or a petticoat, which holds it out where it stands off the body.
    pub hoop: f32,
}

/// The region that a cut takes away.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Removed {
    /// All before a curve of (angle either way from the front, v).
    Before(Vec<Pair>),
    /// All after such a curve.
    After(Vec<Pair>),
    /// All above a curve of (z, height).
    Above(Vec<Pair>),
    /// All above `top`, and a superellipse hanging from there by a depth at the front and at the back.
    Neckline {
        half_width: f32,
        top: f32,
        depth: Pair,
        power: f32,
    },
    /// A quarter ellipse inward and down from (x, height), and all above and outside it.
    Armhole { corner: Pair, radii: Pair },
    /// The front, within a curve of (height, half-width).
    Opening(Vec<Pair>),
    /// All within an outline.
    Hole(Chart, Outline),
}

/// The plane that a mark or a trim is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Chart {
    /// (angle, v).
    Round,
    /// (x, height), on the front or the back.
    Front,
    Back,
    /// (z, height), on both sides.
    Side,
    /// (distance outward from the chain's axis, v), on the chain's front.
    Top,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Outline {
    /// A smooth line through points, of a width.
    Line(Vec<Pair>, f32),
    Polygon(Vec<Pair>),
    /// A centre and a radius.
    Disc(Pair, f32),
    /// A soft spot, by its centre and radii. Only its tone counts.
    Spot(Pair, Pair),
    /// Words, the middle of their baseline, and the height of their capitals. They are never mirrored.
    Text(String, Pair, f32),
    All,
}

/// How the cloth inside an outline or along a hem is painted.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Finish {
    pub dye: Option<Dye>,
    /// An sRGB colour that no dye changes.
    pub ink: Option<[u8; 3]>,
    /// Multiplies the colour.
    pub tone: f32,
    /// A step up inside it, with a shadow outside.
    pub raise: f32,
    /// The period of ribbing.
    pub rib: f32,
    /// The strength of a groove along its edge, and of fading beside that.
    pub seam: f32,
    pub wear: f32,
    /// Rows of stitches, each this far inside its edge.
    pub stitches: Vec<f32>,
}

impl Default for Finish {
    fn default() -> Self {
        Self {
            dye: None,
            ink: None,
            tone: 1.0,
            raise: 0.0,
            rib: 0.0,
            seam: 0.0,
            wear: 0.0,
            stitches: Vec::new(),
        }
    }
}

/// A piece with triangles of its own, sewn onto a panel.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum TrimShape {
    /// A strip through cross-sections ("rungs"), each two points of the chart and a lift.
    Strip(Chart, Vec<[f32; 5]>),
    /// A smooth path of points with their lifts, and its width.
    Cord(Chart, Vec<[f32; 3]>, f32),
    /// Profiles swept along the neckline, each at an angle. A point is (outward, up, backward along the line).
    Collar(Vec<(f32, Vec<[f32; 3]>)>),
    /// A domed disc at a point, by its radius. It stays round on every body.
    Button(Chart, Pair, f32),
    /// A wall round the foot: its height at the toe and at the heel, how far it stands out, and a curve of
    /// (v, height) that lifts the shoe off the floor under its arch and toe.
    Sole {
        height: Pair,
        welt: f32,
        #[serde(default)]
        underside: Vec<Pair>,
    },
}

/// A trim's paint, thickness and skinning.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(rename = "Make")]
pub(crate) struct TrimOptions {
    pub finish: Finish,
    /// The width and finish of each strip along its rim.
    pub hems: Vec<(f32, Finish)>,
    /// Marks, in the charts of the panel beneath.
    pub marks: Vec<Detail>,
    /// The depth of its rim, if that is not to reach the panel.
    pub thickness: Option<f32>,
    /// How much higher its middle is than its sides.
    pub bulge: f32,
    /// The size of the beads that it is strung from.
    pub beads: Option<f32>,
    /// How far a collar's stand may lean in to meet the neck.
    pub snug: f32,
    /// The depth of soft ridges along it.
    pub ripple: f32,
    /// The one bone that moves it.
    pub rigid: Option<Bone>,
    /// The bone that its far end swings with.
    pub swings: Option<Bone>,
}
