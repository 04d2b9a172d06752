//! The tolerances of the slide, each with its unit and reason.
//!
//! A skin outside the radius would close gaps that fit exactly, so the body stops at its true
//! radius, and what tolerance there is goes inward. For a box, a radius here is half its shorter side.

/// Rounding error of a distance, as a share of the largest coordinate that went into it: about ten
/// units in the last place. A wall this much further than the radius still counts as touched.
pub const ROUNDING_ERROR: f64 = 8.0 * f64::EPSILON;

/// A length that is clearly not rounding, as a multiple of a wall's rounding error. It is added to
/// the slop, for small bodies far from the origin.
pub const ROUNDING_MARGIN: f64 = 4.0;

/// A length above the rounding error of any wall within the limits, by which searches are widened.
pub const SEARCH_MARGIN: f64 = 1e-7;

/// How deep, in radii, a path may cut into a wall without being stopped by it. This is what lets a
/// body through an exact fit. A 0.1° wedge magnifies it 1,146 times, to a tenth of what *arrives*
/// allows.
pub const SLOP: f64 = 1e-6;

/// The radius that stands in for a sharp corner, as a share of half the shorter side. It is well above the
/// slop, and what it cuts off the corner is within what *arrives* allows in the sharpest wedge.
pub const SHARP_CORNER: f64 = 1.0 / 65_536.0;

/// The least such radius, as a length: well above the rounding error of any wall within the limits.
pub const LEAST_CORNER: f64 = 1.0 / 1_048_576.0;

/// A body overlaps once it is this many slops inside a wall: clearly more than sliding ever
/// leaves it.
pub const OVERLAP_SLOPS: f64 = 2.0;

/// How far beyond its present distance, in rounding errors, an arc meets a wall that it already
/// touches. At any less, rounding would keep a tangent meeting just ahead of the body, leg after leg.
pub const ARC_TOUCH_MARGIN: f64 = 0.25;

/// Two faces whose normals have a cosine above this (60° apart) form a valley that holds the body.
/// Steeper ones block each other's legs in the usual way.
pub const VALLEY_COSINE: f64 = 0.5;

/// How far, in radii, a body is moved to undo a caller's rounding to `f32`: the overlap depth as
/// magnified by the sharpest wedge promised.
pub const ROUNDING_REACH: f64 = 0.0025;

/// Radians within which two directions count as square to each other, so that a body pushed
/// head-on at a slanted wall does not creep along it.
pub const SQUARE: f64 = 1e-12;

/// How far, in radii, an overlapping body is moved to find room. Further than this would look
/// like a teleport, so the body is wedged instead.
pub const RECOVERY_REACH: f64 = 2.0;

/// Two walls that open by at least this many radians (0.04°) squeeze a body out of their wedge,
/// however far that is. A corridor that is parallel but for rounding does not.
pub const WEDGE_OPENING: f64 = 7e-4;

/// A way out keeps at least this share of its distance from each wall, up to the radius, so that
/// a body is not pushed through a crack that only its centre fits.
pub const RECOVERY_CLEARANCE: f64 = 0.5;

/// A wedged body whose move has a cosine above this (60°) with the way out is walking there, and
/// is left to.
pub const WALKING_OUT_COSINE: f64 = 0.5;

/// The least distance, in radii, at which a wedged body keeps its centre from the walls, so that
/// it is always clearly on one side.
pub const WEDGED_CORE: f64 = 1.0 / 1024.0;

/// A length below which its square would lose digits to underflow.
pub const TINY: f64 = 1e-150;

/// The least slope between a move and a face that the fast path takes. Such a move goes a slop deep
/// within 0.0003 radius, so there is no doubt that the face stops it.
pub const FAST_PATH_SLOPE: f64 = 1.0 / 256.0;

/// How far, in slops, a body must be from a face's ends for the fast path: four times as far as the
/// shallowest such move goes before it is a slop deep.
pub const FAST_PATH_END_MARGIN: f64 = 4.0 / FAST_PATH_SLOPE;

/// A centre within this many slops of a one-way wall's line is not in front of it, so that rounding does not
/// decide whether a body gets along that line.
pub const ON_LINE: f64 = 8.0;

/// How far past a one-way wall's line, in slops, a move is cut. That is more than sliding along the
/// wall can then give back.
pub const ONE_WAY_MARGIN: f64 = 64.0;

/// How far, in radii, a moving wall goes into a body before the body is pushed clear. No centre is
/// reached, and a push by a face that only slides is exact.
pub const PUSH_STEP: f64 = 0.25;

/// The same for a push by an end or by a wall that turns, whose true path is a curve.
pub const CURVED_PUSH_STEP: f64 = 1.0 / 32.0;

/// A moving wall waits once it cannot take a step of this many radii.
pub const LEAST_PUSH_STEP: f64 = 1.0 / 1024.0;

/// How many times as far as a wall it may push a body. So a pinch sharper than about 7° stops the wall,
/// and does not shoot the body out.
pub const MOST_LEVERAGE: f64 = 8.0;

/// How far, in radii, one step of a wall may push a body. Within that, the way is all but straight.
pub const LONGEST_HOP: f64 = 0.5;

/// How deep, in radii, the straight line of such a push may cut into a wall.
pub const HOP_SLOP: f64 = 0.001;

/// How far, as a share of the smaller radius, a moving wall may press two bodies into each other.
/// Without some give, a heap would never settle.
pub const HEAP_SLOP: f64 = 0.0004;

/// Bodies that overlap by more than this share of the smaller radius are pushed apart: clearly more
/// than a wall leaves them.
pub const BODY_OVERLAP: f64 = 2.0 * HEAP_SLOP;
