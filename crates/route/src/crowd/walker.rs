//! A body, as a crowd takes it.

use collision::motion::Solidity;
use collision::{DVec2, LayerFilter, Layers, Shape};

use super::patience::Patience;
use crate::follow::{Follower, Progress, Step, Target};
use crate::router::{Regard, Router};

/// All that a body which walks among others carries from one tick to the next. To rewind it, keep a clone.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Agent")]
pub struct Traveller {
    /// Its way.
    pub follower: Follower,
    pub(super) patience: Patience,
}

/// A body on one tick, for [`give_way`](crate::give_way).
#[derive(Debug)]
#[non_exhaustive]
pub struct Walker<'a> {
    /// Its centre.
    pub position: DVec2,
    /// Its shape.
    pub shape: Shape,
    /// How it meets other bodies.
    pub solidity: Solidity,
    /// Which other bodies it meets.
    pub layers: LayerFilter,
    /// The layers whose walls it passes through.
    pub ignores: Layers,
    /// What it will do on this tick.
    pub step: Step,
    pub(super) trip: Option<Trip<'a>>,
}

#[derive(Debug)]
pub(super) struct Trip<'a> {
    pub traveller: &'a mut Traveller,
    pub target: Target,
    pub stride: f64,
}

impl<'a> Walker<'a> {
    /// A body that goes nowhere, or goes its own way, such as a crate or the player. It never gives way.
    pub fn new(position: DVec2, shape: impl Into<Shape>, solidity: Solidity) -> Self {
        let step = Step::standing(Progress::CutOff);
        Self {
            position,
            shape: shape.into(),
            solidity,
            layers: LayerFilter::default(),
            ignores: Layers::NONE,
            step,
            trip: None,
        }
    }

    /// Sends it to a target, by moves of at most `stride`. This sets the step that it would take alone.
    #[must_use]
    pub fn going_to(
        mut self,
        target: Target,
        stride: f64,
        traveller: &'a mut Traveller,
        router: &mut Router,
    ) -> Self {
        let regard = match self.solidity {
            Solidity::Ghost => Regard::Doors,
            _ if traveller.patience.defers() || traveller.patience.has_given_up() => Regard::All,
            _ => Regard::Bodies,
        };
        let retreat = traveller.patience.retreat_from(target.point).map(Target::fixed);
        let heading_for = retreat.unwrap_or(target);
        self.step = traveller.follower.step_regarding(
            router,
            self.position,
            self.shape,
            heading_for,
            stride,
            regard,
        );
        if self.step.error.is_some() || !(stride > 0.0 && stride.is_finite()) {
            return self;
        }
        traveller.patience.move_to(self.position, stride);
        if retreat.is_some() {
            self.step.progress = Progress::Going;
        } else {
            traveller.patience.measure(
                target.point,
                self.step.remaining,
                self.shape.inner_radius(),
            );
        }
        self.trip = Some(Trip { traveller, target: heading_for, stride });
        self
    }
}
