//! Rules that are known by name.

const NAMES: &[(&[&str], &str)] = &[
    (&["life", "conway", "conwayslife", "gameoflife"], "B3/S23"),
    (&["highlife"], "B36/S23"),
    (&["seeds"], "B2/S"),
    (&["dayandnight"], "B3678/S34678"),
    (&["lifewithoutdeath", "flakes"], "B3/S012345678"),
    (&["replicator"], "B1357/S1357"),
    (&["2x2"], "B36/S125"),
    (&["morley", "move"], "B368/S245"),
    (&["maze"], "B3/S12345"),
    (&["mazectric"], "B3/S1234"),
    (&["anneal"], "B4678/S35678"),
    (&["34life"], "B34/S34"),
    (&["longlife"], "B345/S5"),
    (&["drylife"], "B37/S23"),
    (&["antilife"], "B0123478/S01234678"),
    (&["justfriends"], "B2-a/S12"),
    (&["tlife"], "B3/S2-i34q"),
    (
        &["banksi"],
        "MAPAAD/zAAzzP8AAP/MADPM/wAz/zMz/zP/ADP/MzP/M/8AAP/MADPM/wAA/8wAM8z/ADP/MzP/M/8AM/8zM/8z/w",
    ),
    (
        &["banksiii"],
        "MAPBCDpuyAz8/tAAKp7ADHr+wCz//uz2/vfADEq/yH1u/8IAPD5ACN7+4AAJRUAFgc2ACFw8yOv//8BMqX+Mvv++w",
    ),
    (&["bosco", "bugs"], "M,5/33-57/34-45"),
    (&["serviettes"], "B234/S"),
    (&["coral"], "B3/S45678"),
    (&["diamoeba"], "B35678/S5678"),
    (&["walledcities"], "B45678/S2345"),
    (&["cavesr1n5"], "M,1/4-/5-"),
    (&["cavesr2n13"], "M,2/12-/13-"),
    (&["majr1n5"], "M,1/5-/5-"),
    (&["majr2n13"], "M,2/13-/13-"),
    (&["majr4n38"], "M,4/38-/38-"),
    (&["majr4n39"], "M,4/39-/39-"),
    (&["majr4n40"], "M,4/40-/40-"),
    (&["majr4n41"], "M,4/41-/41-"),
    (&["majr4n42"], "M,4/42-/42-"),
    (&["majr4n43"], "M,4/43-/43-"),
];

/// A name without what may vary in it.
pub(super) fn key(name: &str) -> String {
    name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\'', '’'], "")
}

pub(super) fn definition(name: &str) -> Option<&'static str> {
    let key = key(name);
    NAMES.iter().find(|(names, _)| names.contains(&key.as_str())).map(|&(_, rule)| rule)
}
