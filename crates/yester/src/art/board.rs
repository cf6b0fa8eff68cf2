//! The board that fills a canvas.

/// A board may have this many times the cells across that it needs: so that they are whole pixels,
/// and beyond that so that they leave no pixel over.
const SLACK: [f64; 2] = [1.45, 1.2];

/// The size of a board that has the shape of `canvas`, and is at least `least`.
pub(super) fn filling(canvas: (u32, u32), least: (usize, usize)) -> (usize, usize) {
    let (width, height) = (canvas.0 as usize, canvas.1 as usize);
    let exact = (width as f64 / least.0 as f64).min(height as f64 / least.1 as f64);
    if exact.floor() * SLACK[0] < exact {
        return [width, height].map(|side| (side as f64 / exact - 1e-6).ceil() as usize).into();
    }
    let mut near = (1..=exact as usize).rev().take_while(|&it| it as f64 * SLACK[1] >= exact);
    let pixels = near.find(|it| width % it == 0 && height % it == 0).unwrap_or(exact as usize);
    (width / pixels, height / pixels)
}
