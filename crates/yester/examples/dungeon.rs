//! A game's levels, from the library with no features:
//! `cargo run -p yester --no-default-features --example dungeon -- [SEED]`.

use std::error::Error;

use yester::{Map, MapRecipe, Preset};

const LEVELS: [Preset; 3] = [Preset::Caverns, Preset::Caves, Preset::Tunnels];

fn main() -> Result<(), Box<dyn Error>> {
    // A saved game needs only this number.
    let seed: u64 = std::env::args().nth(1).map_or(Ok(0), |text| text.parse())?;
    for (preset, depth) in LEVELS.into_iter().zip(1..) {
        let map = MapRecipe::new(72, 24).preset(preset).seed(seed.wrapping_add(depth)).grow()?;
        println!("Level {depth}, {preset}: the way down is {} steps away.", map.distance());
        for y in 0..map.height() as i64 {
            println!("{}", (0..map.width() as i64).map(|x| tile(&map, x, y)).collect::<String>());
        }
    }
    Ok(())
}

fn tile(map: &Map, x: i64, y: i64) -> char {
    match Some((x, y)) {
        here if here == map.entrance() => '@',
        here if here == map.exit() => '>',
        _ if map.is_wall(x, y) => '#',
        _ => '.',
    }
}
