//! A timeline whose generation 0 is a text.

use serde::Deserialize;
use serde_json::Value;

use super::command::{self, option};
use super::{Result, Studio, StudioError, rule_or_life};
use crate::{Font, Pattern, Text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextRequest {
    text: String,
    /// A built-in one. With a file it is only that file's name, for the command line.
    font: Option<String>,
    rule: Option<String>,
    /// Whether it will be scaled as a silhouette, so that a font file should be drawn large.
    #[serde(default)]
    smooth: bool,
}

/// Sets a text, in the font file if there is one.
pub(super) type Typeset = fn(&TextRequest, Option<&[u8]>) -> Result<Pattern>;

pub(super) fn in_any_font(request: &TextRequest, file: Option<&[u8]>) -> Result<Pattern> {
    let font = match (file, &request.font) {
        (Some(file), _) if request.smooth => Font::read(file, Font::SMOOTH_SIZE)?,
        (Some(file), _) => Font::read(file, Font::DEFAULT_SIZE)?,
        (None, Some(name)) => name.parse()?,
        (None, None) => Font::default(),
    };
    Ok(Text::in_font(request.text.clone(), font).to_pattern()?)
}

/// Even an error is left to the full studio, since it says whether Unifont has a missing character.
pub(super) fn in_a_small_font(request: &TextRequest, file: Option<&[u8]>) -> Result<Pattern> {
    let font = Font::small(request.font.as_deref().unwrap_or("classic")).ok();
    let text = font.filter(|_| file.is_none()).map(|it| Text::in_font(request.text.clone(), it));
    text.and_then(|text| text.to_pattern().ok()).ok_or(StudioError::NeedsFull)
}

impl Studio {
    pub(super) fn text(&self, request: TextRequest, file: Option<&[u8]>) -> Result<Value> {
        let (rule, warnings) = rule_or_life(request.rule.as_deref())?;
        let lines = request.text.lines().map(|line| option("--text", line));
        let rest =
            request.font.iter().map(|font| option("--font", font)).chain([command::rule(&rule)]);
        let command = command::yester("back", lines.chain(rest));
        self.add_made((self.typeset)(&request, file)?.with_rule(rule), command, &warnings)
    }
}
