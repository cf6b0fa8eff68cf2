using System;
using System.Collections.Generic;
using System.Linq;
using static Yester.Boundary;

namespace Yester;

/// <summary>
/// Walls and floor, with the layers that its recipe asked for. Its top-left cell is 0,0, in a chunk too. It
/// holds no native memory.
/// </summary>
public sealed unsafe class Map
{
    private readonly Layer<byte>? terrain;
    private readonly Layer<sbyte>? autotile;
    private readonly Layer<ushort>? wallDistance;
    private readonly Layer<int>? entranceDistance;
    private readonly (float X, float Y)[][]? outlines;

    private Map(MapHandle map, MapRecipe recipe)
    {
        Check(Native.yester_map_info(map, out Native.MapInfo info));
        (Width, Height, IsHexagonal) = ((int)info.Width, (int)info.Height, info.IsHexagonal != 0);
        (Floor, Regions, Distance) = (info.Floor, (int)info.Regions, (int)info.Distance);
        (Entrance, Exit) = (Place(info.Entrance), Place(info.Exit));
        (RoomyEntrance, RoomyExit) = (Place(info.RoomyEntrance), Place(info.RoomyExit));
        Warning = Read(info.Warning) is { Length: > 0 } warning ? warning : null;
        TerrainNames = Enumerable.Range(0, (int)info.Kinds).Select(kind => TerrainName(map, kind)).ToArray();

        nuint area = info.Width * info.Height;
        Layer<T> LayerOf<T>(Copier copy) where T : unmanaged => new(Copy<T>(map, copy, area), Width);
        Walls = LayerOf<bool>(Native.yester_map_walls);
        terrain = recipe.Terrain is null ? null : LayerOf<byte>(Native.yester_map_terrain);
        autotile = recipe.Autotile ? LayerOf<sbyte>(Native.yester_map_autotile) : null;
        wallDistance = recipe.Distances ? LayerOf<ushort>(Native.yester_map_wall_distance) : null;
        entranceDistance = recipe.Distances ? LayerOf<int>(Native.yester_map_entrance_distance) : null;
        outlines = recipe.HasOutlines ? CopyOutlines(map, info) : null;
        Native.Cell[] spawns = recipe.Spawns > 0 ? Copy<Native.Cell>(map, Native.yester_map_spawns, info.Spawns) : [];
        Spawns = Array.ConvertAll(spawns, cell => ((int)cell.X, (int)cell.Y));
    }

    private delegate Status Copier(MapHandle map, void* items, nuint room);

    /// <summary>Its columns.</summary>
    public int Width { get; }

    /// <summary>Its rows.</summary>
    public int Height { get; }

    /// <summary>If so, odd rows lie half a cell to the right; in a chunk, those that are odd in the world.</summary>
    public bool IsHexagonal { get; }

    /// <summary>Whether each cell is wall.</summary>
    public Layer<bool> Walls { get; }

    /// <summary>The share of its cells that are floor.</summary>
    public double Floor { get; }

    /// <summary>The number of separate parts that the floor has.</summary>
    public int Regions { get; }

    /// <summary>A cell of the largest part. Only a chunk may have no floor, and so no entrance.</summary>
    public (int X, int Y)? Entrance { get; }

    /// <summary>A cell at the far end of that part.</summary>
    public (int X, int Y)? Exit { get; }

    /// <summary>The steps from the entrance to the exit.</summary>
    public int Distance { get; }

    /// <summary>The nearest cell to the entrance that has room for the passage width.</summary>
    public (int X, int Y)? RoomyEntrance { get; }

    /// <summary>The same for the exit.</summary>
    public (int X, int Y)? RoomyExit { get; }

    /// <summary>Cells with as much room, spread apart. A chunk may have fewer than were asked for.</summary>
    public IReadOnlyList<(int X, int Y)> Spawns { get; }

    /// <summary>The kinds of terrain, from the deepest floor to the deepest wall.</summary>
    public IReadOnlyList<string> TerrainNames { get; }

    /// <summary>Each cell's kind, as an index in <see cref="TerrainNames"/>.</summary>
    public Layer<byte> Terrain => Asked(terrain, nameof(MapRecipe.Terrain));

    /// <summary>Each wall's tile, of 47 for squares and 64 for hexagons. Floor has -1.</summary>
    public Layer<sbyte> Autotile => Asked(autotile, nameof(MapRecipe.Autotile));

    /// <summary>Each cell's steps from the nearest wall. In a chunk, or a map that wraps, they are at most 16.</summary>
    public Layer<ushort> WallDistance => Asked(wallDistance, nameof(MapRecipe.Distances));

    /// <summary>Each cell's steps from the entrance, or -1 where there is no way.</summary>
    public Layer<int> EntranceDistance => Asked(entranceDistance, nameof(MapRecipe.Distances));

    /// <summary>Closed polygons, with the floor on their right. Cell 0,0 has its middle at 0.5,0.5.</summary>
    public IReadOnlyList<IReadOnlyList<(float X, float Y)>> Outlines => Asked(outlines, nameof(MapRecipe.Outlines));

    /// <summary>Something that you should know, such as that its endless world is in pieces.</summary>
    public string? Warning { get; }

    /// <summary>Whether a cell is wall. All are, off the map.</summary>
    public bool IsWall(int x, int y) => (uint)x >= Width || (uint)y >= Height || Walls[x, y];

    /// <summary>Rows of # for wall and . for floor.</summary>
    public override string ToString() => string.Join("\n", Enumerable.Range(0, Height).Select(
        y => new string(Enumerable.Range(0, Width).Select(x => Walls[x, y] ? '#' : '.').ToArray())));

    internal static Map Take(MapHandle map, MapRecipe recipe)
    {
        using (map)
        {
            return new Map(map, recipe);
        }
    }

    private static T Asked<T>(T? layer, string option) where T : class =>
        layer ?? throw new InvalidOperationException($"This map was grown without MapRecipe.{option}.");

    private static (int X, int Y)? Place(Native.Cell cell) => cell.X < 0 ? null : ((int)cell.X, (int)cell.Y);

    private static string TerrainName(MapHandle map, int kind)
    {
        Check(Native.yester_map_terrain_name(map, (nuint)kind, out IntPtr name));
        return Read(name);
    }

    private static T[] Copy<T>(MapHandle map, Copier copy, nuint length) where T : unmanaged
    {
        T[] items = new T[length];
        fixed (T* first = items)
        {
            Check(copy(map, first, length));
        }
        return items;
    }

    private static (float X, float Y)[][] CopyOutlines(MapHandle map, Native.MapInfo info)
    {
        float[] numbers = new float[2 * info.Corners];
        fixed (float* first = numbers)
        {
            Check(Native.yester_map_outline_corners(map, first, info.Corners));
        }
        int next = 0;
        return Array.ConvertAll(Copy<nuint>(map, Native.yester_map_outline_sizes, info.Outlines), size =>
        {
            var outline = new (float X, float Y)[size];
            for (int at = 0; at < outline.Length; at++, next += 2)
            {
                outline[at] = (numbers[next], numbers[next + 1]);
            }
            return outline;
        });
    }
}
