//! Picking each wall's tile by its neighbours.
//!
//! A *mask* has a bit for each neighbour that is wall, clockwise from the top. A square's corner shows
//! only if both sides next to it are wall, which leaves the 47 masks of the "blob" set. A hexagon has
//! no corners, so all its 64 differ. A tile's number is its mask's place among them, in rising order.

use super::area::Area;
use crate::Result;
use crate::maps::regions::Adjacency;

const AROUND: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The same mask, less the corners that do not show.
fn shown(mask: u8, adjacency: Adjacency) -> u8 {
    match adjacency {
        Adjacency::Hexagons(_) => mask & 0b11_1111,
        _ => mask & (0b0101_0101 | mask.rotate_left(1) & mask.rotate_right(1)),
    }
}

/// The mask of each tile.
pub(in crate::maps) fn tile_masks(adjacency: Adjacency) -> Vec<u8> {
    (0..=u8::MAX).filter(|&mask| shown(mask, adjacency) == mask).collect()
}

/// Floor has -1.
pub(super) fn tiles(area: &Area) -> Result<Vec<i8>> {
    let (rect, adjacency, masks) = (area.rect, area.adjacency, tile_masks(area.adjacency));
    // By the neighbours that are floor.
    let tile_of: [i8; 256] = std::array::from_fn(|mask| {
        masks.partition_point(|&other| other < shown(!(mask as u8), adjacency)) as i8
    });
    let (floor, width) = (area.floor_bytes(1)?, rect.width as usize);
    let row = |x: i64, y: i64| &floor[((y + 1) * (rect.width + 2) + x + 1) as usize..][..width];
    let (mut tiles, mut masks) = (Vec::with_capacity(rect.area() as usize), vec![0; width]);
    for y in rect.rows() {
        let around = if adjacency == Adjacency::Sides { &AROUND } else { adjacency.sides(y) };
        masks.fill(0);
        for &(dx, dy) in around.iter().rev() {
            masks
                .iter_mut()
                .zip(row(dx, y + dy))
                .for_each(|(mask, is_floor)| *mask = *mask << 1 | is_floor);
        }
        let tile = |(&mask, &is_floor): (&u8, &u8)| tile_of[usize::from(mask)] | -(is_floor as i8);
        tiles.extend(masks.iter().zip(row(0, y)).map(tile));
    }
    Ok(tiles)
}
