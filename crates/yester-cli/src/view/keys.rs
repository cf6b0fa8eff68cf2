//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub(super) const HELP: &str = "\
space      play or pause
. or n     step forwards
, or p     step back; at the start, search for a past
d          go as deep as time allows
Esc        stop a search, and keep its best
0, Home    go to generation 0, or to the start
[ and ]    slower and faster
arrows     pan; so do h, j, k and l
+ and -    zoom
f          fit the pattern to the screen
b          braille or half-blocks
s          save a pattern, a picture or an animation
?          these keys
q          quit";

pub(super) const REMINDER: &str = "space play  , . step  d deep  s save  ? keys  q quit";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Play,
    Forwards,
    Back,
    Deepest,
    Stop,
    Present,
    Start,
    /// By this factor.
    Speed(f64),
    Pan(i64, i64),
    Zoom(i32),
    Fit,
    Dots,
    Save,
    Help,
    Redraw,
    Suspend,
    Quit,
    Interrupt,
}

pub(super) fn action(key: KeyEvent) -> Option<Action> {
    use KeyCode::{Char, Down, Esc, Home, Left, Right, Up};
    Some(match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (Char('c'), true) => Action::Interrupt,
        (Char('z'), true) => Action::Suspend,
        (Char('l'), true) => Action::Redraw,
        (_, true) => return None,
        (Char(' '), _) => Action::Play,
        (Char('.' | '>' | 'n'), _) => Action::Forwards,
        (Char(',' | '<' | 'p'), _) => Action::Back,
        (Char('d'), _) => Action::Deepest,
        (Esc, _) => Action::Stop,
        (Char('0'), _) => Action::Present,
        (Home, _) => Action::Start,
        (Char('['), _) => Action::Speed(0.5),
        (Char(']'), _) => Action::Speed(2.0),
        (Left | Char('h'), _) => Action::Pan(-1, 0),
        (Right | Char('l'), _) => Action::Pan(1, 0),
        (Up | Char('k'), _) => Action::Pan(0, -1),
        (Down | Char('j'), _) => Action::Pan(0, 1),
        (Char('+' | '='), _) => Action::Zoom(1),
        (Char('-' | '_'), _) => Action::Zoom(-1),
        (Char('f'), _) => Action::Fit,
        (Char('b'), _) => Action::Dots,
        (Char('s'), _) => Action::Save,
        (Char('?'), _) => Action::Help,
        (Char('q'), _) => Action::Quit,
        _ => return None,
    })
}
