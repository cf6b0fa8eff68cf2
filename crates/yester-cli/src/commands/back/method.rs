//! The values of `--as`, and the options that go with each.

use super::Args;
use crate::io::failure::{Failure, Result, warn_unused};

/// How the picture comes about.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Method {
    /// Every cell of the target, and no other
    Exact,
    /// Noise all over the board gathers into its tones, whatever the font or the weight
    Shimmer,
    /// Gliders fly in from any distance, and crash into a block for each dot, which stays
    Gliders,
    /// The picture is one pattern that never changes; its film is its collapse
    StillLife,
}

impl Method {
    /// As a user would ask for it.
    pub(super) fn option(self) -> &'static str {
        match self {
            Self::Exact => "--as exact",
            Self::Shimmer => "--as shimmer",
            Self::Gliders => "--as gliders",
            Self::StillLife => "--as still-life",
        }
    }

    /// Whether it aims at tones, and not at cells.
    pub(super) fn is_by_tones(self) -> bool {
        matches!(self, Self::Shimmer | Self::StillLife)
    }
}

impl Args {
    pub(super) fn method(&self) -> Method {
        self.method.unwrap_or(if self.photo.is_some() { Method::Shimmer } else { Method::Exact })
    }

    /// Fails on options that do not go with the value of `--as`, or with `--surround`.
    pub(super) fn check_method(&self) -> Result<()> {
        let method = self.method();
        let (is_gliders, is_exact) = (method == Method::Gliders, method == Method::Exact);
        let exact = first_given(&self.exact_options());
        let others = first_given(&[
            ("--surround", self.surround),
            ("--qr", self.qr.is_some() && !is_gliders),
            ("--rgb", self.rgb && method != Method::Shimmer),
            ("--checkpoint", self.checkpoint.is_some() && is_gliders),
            ("--work", self.work.is_some() && is_gliders),
        ]);
        let for_gliders = [("--pitch", self.pitch.is_some()), ("--then", !self.then.is_empty())];
        let has_text = !(self.text.is_empty() && self.then.is_empty());
        let why = if let Some(name) = exact.or(others).filter(|_| !is_exact) {
            format!("{} cannot be used with {name}", method.option())
        } else if let Some(name) = exact.filter(|_| self.surround) {
            format!("--surround cannot be used with {name}")
        } else if self.photo.is_some() && is_exact {
            "--as exact: a photograph has no exact start; for a drawing, give its file without --photo"
                .into()
        } else if self.passes.is_some() && !method.is_by_tones() {
            "--passes cannot be used without --photo, --as shimmer or --as still-life".into()
        } else if let Some(name) = first_given(&for_gliders).filter(|_| !is_gliders) {
            format!("{name} cannot be used without --as gliders")
        } else if let Some(name) = first_given(&self.text_options.given()).filter(|_| !has_text) {
            format!("{name} cannot be used without --text or --then")
        } else {
            return Ok(());
        };
        Err(Failure::bad_input(why))
    }

    /// Warns of the options that mean nothing to the value of `--as`.
    pub(super) fn warn_unused_by_method(&self) {
        let (method, approximate) = (self.method(), ("--approximate", self.approximate));
        if method.is_by_tones() {
            let when =
                "with --photo, --as shimmer or --as still-life, which always give the nearest";
            warn_unused(&[approximate], when);
        }
        let when = format!("with {}", method.option());
        match method {
            Method::Gliders => warn_unused(&[approximate, ("--ordinary", self.ordinary)], &when),
            Method::StillLife => warn_unused(&[("-n", self.generations.is_some())], &when),
            Method::Exact | Method::Shimmer => {}
        }
    }
}

fn first_given(options: &[(&'static str, bool)]) -> Option<&'static str> {
    options.iter().find(|(_, is_given)| *is_given).map(|(name, _)| *name)
}
