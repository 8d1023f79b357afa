//! What happens after one move, over many playouts.

/// What happens in this share of the playouts is called likely. It is above the two in three that
/// must come true, since real players differ from those in playouts.
pub(crate) const LIKELY: f32 = 0.75;
/// A difference between two lines is named only if it is this many standard errors.
const CLEAR_STD_ERRORS: f32 = 2.0;

/// The share of `items` of which something holds.
pub(crate) fn share<T>(items: &[T], holds: impl Fn(&T) -> bool) -> f32 {
    items.iter().filter(|item| holds(item)).count() as f32 / items.len().max(1) as f32
}

/// A move, and a game's notes on each of its playouts. All lines of a decision have the same deals.
pub(crate) struct Line<M, T> {
    pub(crate) chosen: M,
    /// As in its [`Appraisal`](crate::Appraisal).
    pub(crate) value: f32,
    pub(crate) chance: f32,
    /// No other move is clearly better.
    pub(crate) is_sound: bool,
    pub(crate) traces: Vec<T>,
}

impl<M, T> Line<M, T> {
    pub(crate) fn mean<V: Into<f32>>(&self, of: impl Fn(&T) -> V) -> f32 {
        self.traces.iter().map(|trace| of(trace).into()).sum::<f32>() / self.traces.len() as f32
    }

    pub(crate) fn is_likely(&self, holds: impl Fn(&T) -> bool) -> bool {
        self.mean(holds) >= LIKELY
    }

    /// The means of a measure here and in `rival`, if this one is higher by `least` and clearly.
    pub(crate) fn above<V: Into<f32>>(
        &self,
        rival: &Self,
        least: f32,
        of: impl Fn(&T) -> V + Copy,
    ) -> Option<(f32, f32)> {
        self.above_by(rival, least, of, of)
    }

    /// Like [`above`](Self::above), if this one is lower.
    pub(crate) fn below<V: Into<f32>>(
        &self,
        rival: &Self,
        least: f32,
        of: impl Fn(&T) -> V + Copy,
    ) -> Option<(f32, f32)> {
        rival.above(self, least, of).map(|(theirs, own)| (own, theirs))
    }

    /// Like [`above`](Self::above), with a measure for each line.
    pub(crate) fn above_by<V: Into<f32>>(
        &self,
        rival: &Self,
        least: f32,
        own: impl Fn(&T) -> V + Copy,
        theirs: impl Fn(&T) -> V + Copy,
    ) -> Option<(f32, f32)> {
        let (mean, rival_mean) = (self.mean(own), rival.mean(theirs));
        let pairs = self.traces.iter().zip(&rival.traces);
        let spread =
            |(one, other)| (own(one).into() - theirs(other).into() - mean + rival_mean).powi(2);
        let error = pairs.map(spread).sum::<f32>().sqrt() / self.traces.len() as f32;
        (mean - rival_mean >= least.max(CLEAR_STD_ERRORS * error)).then_some((mean, rival_mean))
    }
}
