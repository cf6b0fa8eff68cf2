//! What the film of an answer shows, before the user's own options.

use super::AnimationDefaults;
use crate::{Animation, Control, Pattern, Result};

/// The starts of a film, the generations that it holds, and its usual look.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Storyboard {
    /// One, or three for red, green and blue.
    pub starts: Vec<Pattern>,
    /// Generations from there to the target or, if there is none, to the film's end.
    pub steps: u64,
    /// Whether that generation is a target. The end of a collapse is not.
    pub has_target: bool,
    /// Earlier generations that are held too.
    pub slides: Vec<u64>,
    /// The usual options.
    pub usual: AnimationDefaults,
}

impl Storyboard {
    /// From `start` to its target `steps` later, which is held, and on from there.
    pub fn new(start: Pattern, steps: u64, usual: AnimationDefaults) -> Self {
        Self { starts: vec![start], steps, has_target: true, slides: Vec::new(), usual }
    }

    /// The same film, joined when only so many `steps` are left.
    pub fn ending_with(mut self, steps: u64, control: &Control<'_>) -> Result<Self> {
        let skipped = self.steps.saturating_sub(steps);
        self.starts.iter_mut().try_for_each(|start| start.step_with(skipped, control))?;
        let slides = self.slides.iter().filter_map(|slide| slide.checked_sub(skipped)).collect();
        Ok(Self { steps: self.steps - skipped, slides, ..self })
    }

    /// The film. Any of its options can still be set.
    pub fn animation(&self) -> Animation {
        let usual = &self.usual;
        let mut animation = Animation::of(&self.starts, self.steps.saturating_add(usual.after));
        animation = animation.usual_fps(usual.fps).camera(usual.camera).trails(usual.trails);
        animation = usual.duration.into_iter().fold(animation, Animation::usual_duration);
        animation = self.slides.iter().copied().fold(animation, Animation::slide);
        animation = if self.has_target { animation.target(self.steps) } else { animation };
        match usual.pause {
            Animation::USUAL_PAUSE => animation,
            pause => animation.pause(pause),
        }
        .style(usual.style())
    }
}
