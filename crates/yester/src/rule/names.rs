//! Rules that are known by name. The names are those of LifeWiki, LifeViewer and Golly.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::Warning;

pub(super) const NAMES: &[(&[&str], &str)] = &[
    // Life-like rules, as LifeWiki lists them.
    (&["Life", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"], "B3/S23"),
    (&["2x2"], "B36/S125"),
    (&["2x2 2"], "B3678/S1258"),
    (&["3-4 Life"], "B34/S34"),
    (&["Amoeba"], "B357/S1358"),
    (&["Anneal", "Vote 4/5"], "B4678/S35678"),
    (&["AntiLife"], "B0123478/S01234678"),
    (&["Assimilation"], "B345/S4567"),
    (&["Bacteria"], "B34/S456"),
    (&["Blinkers"], "B345/S2"),
    (&["Castles"], "B3678/S135678"),
    (&["Cheerios"], "B35678/S34567"),
    (&["Coagulations"], "B378/S235678"),
    (&["Coral"], "B3/S45678"),
    (&["Corrosion of Conformity"], "B3/S124"),
    (&["Dance"], "B34/S35"),
    (&["Day & Night"], "B3678/S34678"),
    (&["Diamoeba"], "B35678/S5678"),
    (&["DotLife"], "B3/S023"),
    (&["DrighLife"], "B367/S23"),
    (&["DryFlock"], "B37/S12"),
    (&["DryLife"], "B37/S23"),
    (&["DryLife without Death"], "B37/S012345678"),
    (&["EightFlock"], "B3/S128"),
    (&["EightLife", "Pulsar Life"], "B3/S238"),
    (&["Electrified Maze"], "B45/S12345"),
    (&["Eppstein", "Eppstein's rule"], "B35/S236"),
    (&["Feux"], "B1358/S0247"),
    (&["Flock"], "B3/S12"),
    (&["Fredkin", "Replicator 2"], "B1357/S02468"),
    (&["Fuzz"], "B1/S014567"),
    (&["Gems"], "B3457/S4568"),
    (&["Gems Minor"], "B34578/S456"),
    (&["Geology"], "B3578/S24678"),
    (&["Grounded Life"], "B35/S23"),
    (&["H-trees", "Christmas Life"], "B1/S012345678"),
    (&["HighFlock"], "B36/S12"),
    (&["HighLife"], "B36/S23"),
    (&["HighLife without Death"], "B36/S012345678"),
    (&["Holstein"], "B35678/S4678"),
    (&["HoneyFlock"], "B38/S128"),
    (&["HoneyLife"], "B38/S238"),
    (&["Iceballs"], "B25678/S5678"),
    (&["InverseLife"], "B0123478/S34678"),
    (&["Invertamaze"], "B028/S0124"),
    (&["IronFlock"], "B36/S128"),
    (&["IronLife"], "B36/S238"),
    (&["Land Rush"], "B35/S234578"),
    (&["Land Rush 2"], "B36/S234578"),
    (&["Life SkyHigh"], "B368/S236"),
    (&["Life without Death", "Flakes", "Inkspot"], "B3/S012345678"),
    (&["Lifeguard 1"], "B48/S234"),
    (&["Lifeguard 2"], "B3/S4567"),
    (&["Live Free or Die"], "B2/S0"),
    (&["Logarithmic replicator rule", "Sqrt replicator rule"], "B36/S245"),
    (&["LongLife"], "B345/S5"),
    (&["LowDeath"], "B368/S238"),
    (&["LowDeath without Death"], "B368/S012345678"),
    (&["LowFlockDeath"], "B368/S128"),
    (&["LowLife"], "B3/S13"),
    (&["Magnezones"], "B3/S123678"),
    (&["Maze"], "B3/S12345"),
    (&["Maze with Mice"], "B37/S12345"),
    (&["Mazectric"], "B3/S1234"),
    (&["Mazectric with Mice"], "B37/S1234"),
    (&["Morley", "Move"], "B368/S245"),
    (&["Neon Blobs"], "B08/S4"),
    (&["Never Happy"], "B345/S0456"),
    (&["Oils"], "B014/S2"),
    (&["Oscillators Rule"], "B45/S1235"),
    (&["Pedestrian Flock"], "B38/S12"),
    (&["Pedestrian Life"], "B38/S23"),
    (&["Pedestrian Life without Death"], "B38/S012345678"),
    (&["Plow World"], "B378/S012345678"),
    (&["Pseudo Life"], "B357/S238"),
    (&["Replicator"], "B1357/S1357"),
    (&["Rings 'n' Slugs"], "B56/S14568"),
    (&["Seeds"], "B2/S"),
    (&["Serviettes", "Persian Rug"], "B234/S"),
    (&["Shoots and Roots"], "B3/S245678"),
    (&["Slow Blob"], "B367/S125678"),
    (&["Snakeskin"], "B1/S134567"),
    (&["SnowLife"], "B3/S1237"),
    (&["Stains"], "B3678/S235678"),
    (&["Star Trek"], "B3/S0248"),
    (&["Virus"], "B36/S235"),
    (&["Vote"], "B5678/S45678"),
    (&["Walled Cities"], "B45678/S2345"),
    (&["Wickstretcher And The Parasites"], "B01356/S012345"),
    (&["Hexagonal Life"], "B2/S34H"),
    // Rules that tell arrangements apart.
    (
        &["Banks-I"],
        "MAPAAD/zAAzzP8AAP/MADPM/wAz/zMz/zP/ADP/MzP/M/8AAP/MADPM/wAA/8wAM8z/ADP/MzP/M/8AM/8zM/8z/w",
    ),
    (
        &["Banks-III"],
        "MAPBCDpuyAz8/tAAKp7ADHr+wCz//uz2/vfADEq/yH1u/8IAPD5ACN7+4AAJRUAFgc2ACFw8yOv//8BMqX+Mvv++w",
    ),
    (&["Conway++"], "B3/S234c"),
    (&["Conway--"], "B3/S2-ei3"),
    (&["Conway+-1"], "B3/S23-inqy4aikqtwz"),
    (&["Conway+-2"], "B3/S2-ak34aikqtwz5inqy"),
    (&["Diamonds"], "B2en3ij4a5e7e8/S1c2cek3-a4aiqw5aky"),
    (&["Dominoplex"], "B2cen3ek4ejkwz5-ein6an7e8/S12an3-eijq4enrty5e6k"),
    (&["Einstein"], "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"),
    (&["Emitters"], "B2i3ai4cei5c6c7/S2-ae3acein4-t5-aq6cei7c8"),
    (&["GlideLife"], "B34ek5ak/S2-c34z"),
    (&["Glimmering Garden"], "B3-jknr4ity5ijk6i8/S23-a4city6c7c"),
    (&["Goat Flock"], "B2in3/S123a"),
    (&["Just Friends"], "B2-a/S12"),
    (&["LeapLife"], "B2n3/S23-q"),
    (&["Movostill"], "B2i3acijk6i/S23-a4"),
    (&["Niemiec's Rule 0"], "B3/S2ae3aeijr4-cknqy"),
    (&["Omosso"], "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"),
    (&["Salad"], "B2i34c/S2-i3"),
    (&["SilverLife"], "B367/S2-i34q"),
    (&["SlugWorld"], "B2e3ai4arw5678/S3-an4ar5i678"),
    (&["Snowflakes"], "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    (&["tDryLife"], "B37/S2-i34q"),
    (&["tHighLife"], "B36/S2-i34q"),
    (&["tlife"], "B3/S2-i34q"),
    (&["Turro"], "B2-a3c/S12-i"),
    (&["Wild Seas"], "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i"),
    (
        &["X-rule"],
        "MAPBSB64CCTqARFBImEADAGBSCTgICTSIAAADCFCSTAAAANAMEUBCKEBchCE00YAE3IACSFACCIQQDIIF4UIIAGSA",
    ),
    // Larger radii.
    (&["Bosco", "Bosco's rule", "Bugs"], "M,5/33-57/34-45"),
    (&["Bugsmovie"], "R10,C0,M1,S123..212,B123..170,NM"),
    (&["Factorio"], "R3,C2,S2,B3,N+"),
    (&["Globe"], "R8,C0,M0,S163..223,B74..252,NM"),
    (&["Majorly"], "R7,C0,M1,S113..225,B113..225,NM"),
    (&["Mini Bugs"], "R2,C0,M1,S7..10,B7..8,NM"),
    (&["Waffle"], "R7,C0,M1,S100..200,B75..170,NM"),
    // The presets of LibGameAI's demonstrations.
    (&["CavesR1N5"], "M,1/4-/5-"),
    (&["CavesR2N13"], "M,2/12-/13-"),
    (&["MajR1N5"], "M,1/5-/5-"),
    (&["MajR2N13"], "M,2/13-/13-"),
    (&["MajR4N38"], "M,4/38-/38-"),
    (&["MajR4N39"], "M,4/39-/39-"),
    (&["MajR4N40"], "M,4/40-/40-"),
    (&["MajR4N41"], "M,4/41-/41-"),
    (&["MajR4N42"], "M,4/42-/42-"),
    (&["MajR4N43"], "M,4/43-/43-"),
];

/// Names that are also in use for another rule: what is taken, and what is not.
const DISPUTED: [(&str, &str); 3] = [
    ("Bugs", "Bosco's rule, M,5/33-57/34-45, as in Golly; in LifeViewer it is B3567/S15678"),
    ("InverseLife", "B0123478/S34678, as on LifeWiki; in LifeViewer it is B012345678/S34678"),
    ("Land Rush", "B35/S234578, as on LifeWiki; in LifeViewer it is B36/S234578"),
];

/// Names that are used as much for one rule as for another, and so stand for neither.
const AMBIGUOUS: [(&str, &str); 2] = [
    ("Gnarl", "B1/S1 on LifeWiki, and B1/S0V in Golly"),
    ("Majority", "B45678/S5678 in LifeViewer, and M,4/40-/41- in Golly"),
];

/// A name without its case, spaces and apostrophes, for comparing. A hyphen is dropped only between
/// two words, since `Conway--` is not `Conway`.
pub(super) fn key(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and").replace('×', "x");
    let name: Vec<_> = name.chars().filter(|c| !matches!(c, ' ' | '\'' | '’')).collect();
    let is_letter = |at: usize| name.get(at).is_some_and(|c| c.is_alphanumeric());
    let joins_words = |at: usize| {
        matches!(name[at], '-' | '_') && is_letter(at.wrapping_sub(1)) && is_letter(at + 1)
    };
    (0..name.len()).filter(|&at| !joins_words(at)).map(|at| name[at]).collect()
}

/// The rule that goes by this name, in some notation.
pub(super) fn definition(name: &str, warnings: &mut Vec<Warning>) -> Option<&'static str> {
    // Not a hash table, which valgrind would show a C program as a possible leak.
    static BY_KEY: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
        let keyed =
            |&(names, rule): &(&'static [&str], _)| names.iter().map(move |it| (key(it), rule));
        NAMES.iter().flat_map(keyed).collect()
    });
    let definition = BY_KEY.get(&key(name))?;
    warnings.extend(
        note(&DISPUTED, name).map(|(name, it)| Warning(format!("{name} is taken as {it}"))),
    );
    Some(definition)
}

/// The rules that a name could stand for, if it is refused for that.
pub(super) fn meanings(name: &str) -> Option<&'static str> {
    note(&AMBIGUOUS, name).map(|(_, meanings)| meanings)
}

fn note(
    notes: &[(&'static str, &'static str)],
    name: &str,
) -> Option<(&'static str, &'static str)> {
    let wanted = key(name);
    notes.iter().copied().find(|(name, _)| key(name) == wanted)
}
