// The package as a user meets it. It has no test framework, so that it needs no download.

using System.Runtime.CompilerServices;
using Yester;

Action[] tests = [RulesTellWhatTheyAre, CellsStepAsAPlainLoopStepsThem, ASearchGoesOnEachFrame, MapsAreTheSame, MistakesThrow];
foreach (Action test in tests)
{
    test();
}
// A handle that was never disposed of is freed here, and must not crash.
GC.Collect();
GC.WaitForPendingFinalizers();
Console.WriteLine($"{tests.Length} tests passed.");

static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
{
    if (!holds)
    {
        throw new InvalidOperationException($"Untrue: {text}");
    }
}

static T Throws<T>(Func<object?> call, string cause) where T : Exception
{
    try
    {
        call();
    }
    catch (T error) when (error.Message.Contains(cause, StringComparison.Ordinal))
    {
        return error;
    }
    throw new InvalidOperationException($"Nothing was thrown for: {cause}");
}

static void RulesTellWhatTheyAre()
{
    using Rule rule = new("M,2/12-/13-");
    Expect(rule is { Neighbourhood: Neighbourhood.Moore, Radius: 2, Neighbours: 24, IsTotalistic: true });
    Expect(rule.Survival.SequenceEqual(Enumerable.Range(12, 13)) && rule.Birth.SequenceEqual(Enumerable.Range(13, 12)));
    Expect(rule.NextState(true, 12) && !rule.NextState(false, 12));
    Expect(new Rule(rule.ToString()).Birth.SequenceEqual(rule.Birth) && new Rule("B2/S").Survival.Count == 0);
    string[] texts = ["H,1/3/2", .. "MNHC2+X*#BDA3".Select(letter => $"R4,C2,S1,B2,N{letter}")];
    Expect(texts.Select(text => new Rule(text).Neighbourhood).Order().SequenceEqual(Enum.GetValues<Neighbourhood>()));
}

static void CellsStepAsAPlainLoopStepsThem()
{
    using Rule rule = new("M,2/6-12/7-9");
    foreach (Edges edges in new[] { Edges.Dead, Edges.Live, Edges.Wrap })
    {
        using Board board = new(67, 9, edges);
        board.FillRandom(0.3, "a word");
        board[66, 8] = true;
        bool[,] cells = board.ToArray();
        using Board before = new(cells, edges);
        byte[] bytes = new byte[67 * 9];
        rule.Step(cells, 1, edges);
        board.Step(rule, threads: 2);
        board.CopyTo(bytes);
        for (int at = 0; at < bytes.Length; at++)
        {
            (int y, int x) = Math.DivRem(at, 67);
            int count = Enumerable.Range(0, 25).Count(near => near != 12 && before[x + (near % 5) - 2, y + (near / 5) - 2]);
            bool next = rule.NextState(before[x, y], count);
            Expect(cells[y, x] == next && bytes[at] == 1 == next && rule.NextState(before, x, y) == next);
        }
        before.CopyFrom(bytes);
        Expect(before[66, 7] == board[66, 7] && before.Population == bytes.Sum(cell => cell));
    }
}

static void ASearchGoesOnEachFrame()
{
    using Rule life = new("Life");
    using Board target = new(24, 16);
    for (int x = 8; x < 16; x++)
    {
        target[x, 8] = true;
    }
    using Search search = new(target, life);
    // Each frame is on whichever thread is free, as after an await.
    while (search.Best() is not { Verdict: Verdict.Found, Steps: >= 3 })
    {
        Expect(!Task.Run(() => search.Advance(2000)).Result);
    }
    Answer best = search.Best();
    best.Start!.Step(life, best.Steps);
    Expect(best.Start.ToArray().Cast<bool>().SequenceEqual(target.ToArray().Cast<bool>()));

    using Search hopeless = new(target, new Rule("B/S"), steps: 1);
    Expect(hopeless.Advance(long.MaxValue) && hopeless.Best() is { Verdict: Verdict.Impossible, Start: null });
}

void MapsAreTheSame()
{
    static MapRecipe Layered(MapRecipe recipe)
    {
        recipe.Terrain = "grass:25%,sand:10%,shallows:15%,deep:50%";
        (recipe.Autotile, recipe.Distances, recipe.Outlines, recipe.Spawns) = (true, true, true, 6);
        return recipe;
    }
    MapRecipe level = new(80, 50, Preset.Caverns) { Seed = "dragon", Floor = (0.4, 0.5), PassageWidth = 2, Smooth = 2 };
    (level.Border, level.MinRegion, level.Mask, level.MaskAt) = (2, 5, "#..#\n#..#", (10, 12));
    MapRecipe chunk = new(64, 64, Preset.HexCaves) { Seed = -1, Connect = true, Generations = 3, Fill = 0.52, Smooth = 1 };
    MapRecipe wrapped = new(48, 32) { Edges = Edges.Wrap, Scale = 2, Connected = false };
    wrapped.Passes.Add((new Rule("B5678/S45678"), 2));
    wrapped.Passes.Add((new Rule("M,2/12-/13-"), 1));

    (string, Map)[] maps =
        [("level", Layered(level).Grow()), ("chunk", Layered(chunk).GrowChunk(-1L << 40, 77)), ("wrapped", Layered(wrapped).Grow())];
    foreach ((string name, Map map) in maps)
    {
        (int X, int Y)?[] ends = [map.Entrance, map.Exit, map.RoomyEntrance, map.RoomyExit];
        int[] numbers =
        [
            .. map.Walls.Values.Select(isWall => isWall ? 1 : 0), .. map.Terrain.Values, .. map.Autotile.Values,
            .. map.WallDistance.Values, .. map.EntranceDistance.Values,
            .. ends.Select(it => it!.Value).Concat(map.Spawns).SelectMany(it => new[] { it.X, it.Y }),
            .. map.Outlines.SelectMany(all => all.SelectMany(it => new[] { (int)(it.X * 64), (int)(it.Y * 64) }).Prepend(all.Count)),
        ];
        uint hash = numbers.Aggregate(0x811C9DC5, (hash, number) => (hash ^ (uint)number) * 0x01000193);
        Expect(File.ReadLines(args[0]).Contains($"{name} {hash:x8}"), name);
        Expect(map.TerrainNames[3] == "deep" && map.Warning is null && map.IsHexagonal == (name == "chunk"));
        Expect(map.EntranceDistance[map.Exit!.Value.X, map.Exit.Value.Y] == map.Distance && map.IsWall(-1, 0));
    }
    Expect(Enum.GetValues<Preset>().Select(it => new MapRecipe(30, 20, it).Grow().ToString()).Distinct().Count() == 7);
    Expect(new MapRecipe(8, 8, Preset.Maze).GrowChunk(0, 0).Warning is not null);
    Map solid = new MapRecipe(8, 8) { Fill = 1, Spawns = 3, Outlines = true, Terrain = "é:1" }.GrowChunk(0, 0);
    Expect(solid is { Entrance: null, Spawns.Count: 0, Outlines.Count: 1, TerrainNames: ["é"] });
}

static void MistakesThrow()
{
    Expect(Throws<YesterException>(() => new Rule("B3/S29"), "column 6").Status == Status.Parse);
    Throws<ArgumentException>(() => new Rule("B3\0/S23"), "zero");
    Throws<ArgumentNullException>(() => new Rule(null!), "text");
    Throws<YesterException>(() => new Rule("B2-a/S12").NextState(true, 2), "where the neighbours are");
    Throws<ArgumentOutOfRangeException>(() => new Board(-1, 5), "width");
    Throws<YesterException>(() => new Board(5, 5, Edges.Open), "not open");
    Throws<YesterException>(() => new Board(5, 5)[5, 0] = true, "off the board");
    Throws<YesterException>(() => new MapRecipe(9, 9, (Preset)99).Grow(), "the presets are");
    Throws<YesterException>(() => new MapRecipe(9, 9) { Floor = (0.9, 1) }.Grow(), "cannot be in the range");
    Throws<InvalidOperationException>(() => new MapRecipe(9, 9).Grow().Autotile, "MapRecipe.Autotile");
    Throws<ArgumentOutOfRangeException>(() => new MapRecipe(9, 9).Grow().Walls[9, 0], "off the map");
    Board board = new(5, 5);
    Throws<YesterException>(() => { board.CopyTo(new byte[24]); return null; }, "25 are needed");
    board.Dispose();
    board.Dispose();
    Throws<ObjectDisposedException>(() => board.Population, "");
}
