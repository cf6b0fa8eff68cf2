// The C# package beside a plain loop over the neighbours, on one thread. Pack it into dist, and then:
// dotnet run -c Release --project benches/csharp -p:RestoreSources=$PWD/dist

using System.Diagnostics;
using Yester;

const int Side = 256, Generations = 10;

Console.WriteLine($"{Generations} generations at {Side}², from a bool[,] and back. The median of 21.\n");
Console.WriteLine("| Rule | Radius | Plain loop, ms | yester, ms | Ratio |\n|---|---|---|---|---|");
foreach (string text in new[] { "B5678/S45678", "B3/S23", "M,3/24-/25-" })
{
    using Rule rule = new(text);
    using Board noise = new(Side, Side);
    noise.FillRandom(0.49, 1);
    bool[] Table(bool isAlive) => [.. Enumerable.Range(0, rule.Neighbours + 1).Select(it => rule.NextState(isAlive, it))];
    (bool[] birth, bool[] survival, bool[,] own, bool[,] plain) = (Table(false), Table(true), new bool[0, 0], new bool[0, 0]);
    List<double> ours = [], theirs = [];
    // The first rounds let the compiler finish with both.
    for (int round = -10; round < 21; round++)
    {
        (own, plain) = (noise.ToArray(), noise.ToArray());
        long began = Stopwatch.GetTimestamp();
        rule.Step(own, Generations);
        long between = Stopwatch.GetTimestamp();
        for (int generation = 0; generation < Generations; generation++)
        {
            plain = PlainStep(plain, rule.Radius, birth, survival);
        }
        if (round >= 0)
        {
            theirs.Add(Stopwatch.GetElapsedTime(between).TotalMilliseconds);
            ours.Add(Stopwatch.GetElapsedTime(began, between).TotalMilliseconds);
        }
    }
    if (!own.Cast<bool>().SequenceEqual(plain.Cast<bool>()))
    {
        throw new InvalidOperationException($"The two disagree under {text}.");
    }
    (double slow, double fast) = (theirs.Order().ElementAt(10), ours.Order().ElementAt(10));
    Console.WriteLine($"| `{text}` | {rule.Radius} | {slow:F1} | {fast:F3} | {slow / fast:F0} |");
}

// A search that is given 2000 units of work in each frame.
string[] word = ["#   # ##### #     #      ### ", "#   # #     #     #     #   #", "##### ####  #     #     #   #", "#   # #     #     #     #   #", "#   # ##### ##### #####  ### "];
Console.WriteLine("\nHELLO, 8 generations back. Milliseconds for a frame's work.\n");
Console.WriteLine("| Board | Frames | Median | Longest |\n|---|---|---|---|");
foreach ((int width, int height) in new[] { (64, 36), (160, 90) })
{
    using Rule life = new("Life");
    using Board target = new(width, height);
    for (int at = 0; at < word.Length * word[0].Length; at++)
    {
        (int y, int x) = Math.DivRem(at, word[0].Length);
        target[x + (width / 2) - 15, y + (height / 2) - 3] = word[y][x] == '#';
    }
    using Search search = new(target, life, steps: 8);
    List<double> frames = [];
    for (bool isFinished = false; !isFinished;)
    {
        long began = Stopwatch.GetTimestamp();
        isFinished = search.Advance(2000);
        frames.Add(Stopwatch.GetElapsedTime(began).TotalMilliseconds);
    }
    Console.WriteLine($"| {width}×{height} | {frames.Count} | {frames.Order().ElementAt(frames.Count / 2):F1} | {frames.Max():F1} |");
}

// It clips its ranges, and has no branch for each neighbour.
static bool[,] PlainStep(bool[,] cells, int radius, bool[] birth, bool[] survival)
{
    bool[,] next = new bool[Side, Side];
    for (int y = 0; y < Side; y++)
    {
        for (int x = 0; x < Side; x++)
        {
            int count = 0;
            for (int row = Math.Max(y - radius, 0); row <= Math.Min(y + radius, Side - 1); row++)
            {
                for (int column = Math.Max(x - radius, 0); column <= Math.Min(x + radius, Side - 1); column++)
                {
                    count += cells[row, column] ? 1 : 0;
                }
            }
            next[y, x] = cells[y, x] ? survival[count - 1] : birth[count];
        }
    }
    return next;
}
