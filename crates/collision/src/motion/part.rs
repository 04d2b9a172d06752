//! One numbering for everything that a body can touch.

const KIND_SHIFT: u32 = usize::BITS - 2;
const MOVING: usize = 2;
const BODY: usize = 3;
/// With the bits of a wall within its group, this fits in 32 bits too.
const GROUP_BITS: u32 = 14;

/// What the `wall` of a [`Contact`](crate::Contact), a [`Hit`](crate::Hit) or a leg stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A fixed wall, by its own store's number, whose top bit must be clear.
    Fixed(usize),
    /// A moving wall.
    Moving {
        /// Its group's number in the [`MovingWalls`](super::MovingWalls).
        group: usize,
        /// Its place in that group.
        wall: usize,
    },
    /// A solid body, by its place in the list.
    Body(usize),
}

impl Part {
    /// What a number stands for.
    #[inline]
    pub fn of(number: usize) -> Self {
        let rest = number & ((1 << KIND_SHIFT) - 1);
        match number >> KIND_SHIFT {
            MOVING => {
                Self::Moving { group: rest & ((1 << GROUP_BITS) - 1), wall: rest >> GROUP_BITS }
            }
            BODY => Self::Body(rest),
            _ => Self::Fixed(number),
        }
    }

    /// The number that stands for this.
    #[inline]
    pub fn number(self) -> usize {
        match self {
            Self::Fixed(number) => number,
            Self::Moving { group, wall } => MOVING << KIND_SHIFT | wall << GROUP_BITS | group,
            Self::Body(body) => BODY << KIND_SHIFT | body,
        }
    }
}
