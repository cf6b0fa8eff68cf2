using System.Collections.Generic;
using static Yester.Boundary;

namespace Yester;

/// <summary>A kind of map.</summary>
public enum Preset
{
    /// <summary>Chambers and passages.</summary>
    Caves,
    /// <summary>Wide, smooth halls.</summary>
    Caverns,
    /// <summary>Narrow passages that wind and branch.</summary>
    Tunnels,
    /// <summary>Land, which is floor, in a sea of wall.</summary>
    Islands,
    /// <summary>Straight corridors.</summary>
    Maze,
    /// <summary>Clearings among thickets and trees.</summary>
    Forest,
    /// <summary>Caves on hexagons.</summary>
    HexCaves,
}

/// <summary>How to grow a map. It gives the same one on every platform, and in every language and release.</summary>
/// <param name="width">The map's columns.</param>
/// <param name="height">Its rows.</param>
/// <param name="preset">What gives all that is left null.</param>
public sealed class MapRecipe(int width, int height, Preset preset = Preset.Caves)
{
    /// <summary>Picks the map.</summary>
    public Seed Seed { get; set; }

    /// <summary>Rules in place of the preset's, each with its generations. Live cells are walls.</summary>
    public IList<(Rule Rule, int Generations)> Passes { get; } = new List<(Rule, int)>();

    /// <summary>The generations of the first pass.</summary>
    public int? Generations { get; set; }

    /// <summary>The share of wall in the first noise.</summary>
    public double? Fill { get; set; }

    /// <summary>What the rule meets beyond the map. By default that is wall.</summary>
    public Edges? Edges { get; set; }

    /// <summary>Each cell of the automaton becomes a square of this side.</summary>
    public int? Scale { get; set; }

    /// <summary>The range of the floor's share of all cells.</summary>
    public (double Least, double Most)? Floor { get; set; }

    /// <summary>A square of this side can reach all the floor.</summary>
    public int PassageWidth { get; set; } = 1;

    /// <summary>Cells of solid wall on each side.</summary>
    public int? Border { get; set; }

    /// <summary>Smaller regions of floor are filled in. At 0 every speck is left.</summary>
    public int? MinRegion { get; set; }

    /// <summary>Pinned cells, as lines in which # is wall, . is floor and ? is free.</summary>
    public string? Mask { get; set; }

    /// <summary>The mask's top-left cell. By default it is centred, or at 0,0 of an endless world.</summary>
    public (long X, long Y)? MaskAt { get; set; }

    /// <summary>Whether tunnels join a finite map's floor.</summary>
    public bool Connected { get; set; } = true;

    /// <summary>Whether tunnels join all the floor of the endless world.</summary>
    public bool Connect { get; set; }

    /// <summary>
    /// Kinds of terrain from the deepest floor to the deepest wall, with their shares of all cells:
    /// <c>grass:40%,sand:10%,sea:50%</c>. With a / for one comma, those before it share the floor, and the
    /// others the wall.
    /// </summary>
    public string? Terrain { get; set; }

    /// <summary>Whether each wall gets its tile.</summary>
    public bool Autotile { get; set; }

    /// <summary>Whether each cell gets its distances from the wall and from the entrance.</summary>
    public bool Distances { get; set; }

    /// <summary>Whether outlines are traced.</summary>
    public bool Outlines { get; set; }

    /// <summary>Outlines are traced, and their corners are cut this many times, up to 4.</summary>
    public int Smooth { get; set; }

    /// <summary>So many cells of floor are picked, spread apart, with room for the passage width.</summary>
    public int Spawns { get; set; }

    internal bool HasOutlines => Outlines || Smooth != 0;

    /// <summary>Grows a finite map. By default its border is solid and its floor is connected.</summary>
    /// <exception cref="YesterException">The options cannot all be met.</exception>
    public Map Grow()
    {
        using RecipeHandle recipe = Create();
        Check(Native.yester_map_grow(recipe, out MapHandle map));
        return Map.Take(map, this);
    }

    /// <summary>Grows the chunk of an endless world whose top-left cell is here. It matches its neighbours.</summary>
    /// <exception cref="YesterException">The options cannot all be met.</exception>
    public Map GrowChunk(long x, long y)
    {
        using RecipeHandle recipe = Create();
        Check(Native.yester_map_grow_chunk(recipe, x, y, out MapHandle map));
        return Map.Take(map, this);
    }

    private unsafe RecipeHandle Create()
    {
        Check(Native.yester_recipe_new(
            Count(width, nameof(width)), Count(height, nameof(height)), Name(preset), out RecipeHandle it));
        Check(Native.yester_recipe_seed(it, Seed.Value));
        foreach ((Rule rule, int count) in Passes)
        {
            Check(Native.yester_recipe_add_pass(it, Given(rule, nameof(Passes)).Handle, Count(count, nameof(Passes))));
        }
        if (Generations is int generations) Check(Native.yester_recipe_generations(it, Count(generations, nameof(Generations))));
        if (Fill is double fill) Check(Native.yester_recipe_fill(it, fill));
        if (Edges is Edges edges) Check(Native.yester_recipe_edges(it, Name(edges)));
        if (Scale is int scale) Check(Native.yester_recipe_scale(it, Count(scale, nameof(Scale))));
        if (Floor is (double least, double most)) Check(Native.yester_recipe_floor(it, least, most));
        if (Border is int border) Check(Native.yester_recipe_border(it, Count(border, nameof(Border))));
        if (MinRegion is int cells) Check(Native.yester_recipe_min_region(it, Count(cells, nameof(MinRegion))));
        if (Terrain is not null) Check(Native.yester_recipe_terrain(it, Text(Terrain, nameof(Terrain))));
        if (HasOutlines) Check(Native.yester_recipe_outlines(it, Count(Smooth, nameof(Smooth))));
        if (Spawns != 0) Check(Native.yester_recipe_spawns(it, Count(Spawns, nameof(Spawns))));
        if (Mask is not null)
        {
            Native.Cell at = new() { X = MaskAt?.X ?? 0, Y = MaskAt?.Y ?? 0 };
            Check(Native.yester_recipe_add_mask(it, Text(Mask, nameof(Mask)), MaskAt is null ? null : &at));
        }
        Check(Native.yester_recipe_passage_width(it, Count(PassageWidth, nameof(PassageWidth))));
        Check(Native.yester_recipe_connected(it, Flag(Connected)));
        Check(Native.yester_recipe_connect(it, Flag(Connect)));
        Check(Native.yester_recipe_autotile(it, Flag(Autotile)));
        Check(Native.yester_recipe_distances(it, Flag(Distances)));
        return it;
    }
}
