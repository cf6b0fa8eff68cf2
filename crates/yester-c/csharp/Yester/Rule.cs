using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using static Yester.Boundary;

namespace Yester;

/// <summary>What lies beyond a board, or a map.</summary>
public enum Edges
{
    /// <summary>Dead cells, or floor.</summary>
    Dead,
    /// <summary>Live cells, or wall.</summary>
    Live,
    /// <summary>The far side.</summary>
    Wrap,
    /// <summary>More of the world. Only a map can have these.</summary>
    Open,
}

/// <summary>The shape of the cells that a cell sees.</summary>
public enum Neighbourhood
{
    /// <summary>A square.</summary>
    Moore,
    /// <summary>A diamond.</summary>
    VonNeumann,
    /// <summary>A hexagon, without the top-left and bottom-right corners of the square.</summary>
    Hexagonal,
    /// <summary>A hexagon that leans the other way, as Golly's does.</summary>
    GollyHexagonal,
    /// <summary>A disc that reaches half a cell past the radius.</summary>
    Circular,
    /// <summary>A disc that reaches just to the radius.</summary>
    Euclidean,
    /// <summary>Its row and its column.</summary>
    Cross,
    /// <summary>Its diagonals.</summary>
    Saltire,
    /// <summary>Its row, its column and its diagonals.</summary>
    Star,
    /// <summary>The rows and the columns next to its own.</summary>
    Hash,
    /// <summary>The squares of the other colour on a checkerboard.</summary>
    Checkerboard,
    /// <summary>The squares of its own colour.</summary>
    AlignedCheckerboard,
    /// <summary>Six spokes on hexagons.</summary>
    Asterisk,
    /// <summary>Three spokes on hexagons.</summary>
    Tripod,
}

/// <summary>A two-state rule. It never changes, and threads may share it.</summary>
public sealed unsafe class Rule : IDisposable
{
    private readonly string text;
    private readonly Lazy<IReadOnlyList<int>> birth, survival;

    /// <summary>Reads a rule in any notation, such as <c>B3/S23</c>, <c>Life</c> or <c>M,2/12-/13-</c>.</summary>
    /// <exception cref="YesterException">It is malformed. The message gives the column.</exception>
    public Rule(string text)
    {
        Check(Native.yester_rule_parse(Text(text, nameof(text)), out RuleHandle handle));
        Handle = handle;
        Check(Native.yester_rule_info(handle, out Native.RuleInfo info));
        this.text = Read(info.Text);
        string shape = Read(info.Neighbourhood).Replace("-", "");
        Neighbourhood = (Neighbourhood)Enum.Parse(typeof(Neighbourhood), shape, ignoreCase: true);
        (Radius, Neighbours, IsTotalistic) = ((int)info.Radius, (int)info.Neighbours, info.IsTotalistic != 0);
        birth = new(() => Counts(info.BirthCounts, isAlive: false));
        survival = new(() => Counts(info.SurvivalCounts, isAlive: true));
    }

    /// <summary>The shape of the cells that a cell sees.</summary>
    public Neighbourhood Neighbourhood { get; }

    /// <summary>How far it sees.</summary>
    public int Radius { get; }

    /// <summary>How many cells it sees, apart from itself.</summary>
    public int Neighbours { get; }

    /// <summary>Whether only the number of live neighbours matters, and not where they are.</summary>
    public bool IsTotalistic { get; }

    /// <summary>The numbers of live neighbours with which a dead cell comes alive, in rising order.</summary>
    public IReadOnlyList<int> Birth => birth.Value;

    /// <summary>Those with which a live cell stays alive.</summary>
    public IReadOnlyList<int> Survival => survival.Value;

    internal RuleHandle Handle { get; }

    /// <summary>Whether a cell with so many live neighbours is alive next. The rule must be totalistic.</summary>
    public bool NextState(bool isAlive, int liveNeighbours)
    {
        uint count = Count(liveNeighbours, nameof(liveNeighbours));
        Check(Native.yester_rule_next_state(Handle, Flag(isAlive), count, out byte next));
        return next != 0;
    }

    /// <summary>Whether one cell of a board would be alive after a step, under any rule.</summary>
    public bool NextState(Board board, int x, int y)
    {
        Check(Native.yester_board_next_state(Given(board, nameof(board)).Handle, Handle, x, y, out byte next));
        return next != 0;
    }

    /// <summary>Steps your own cells in place. They are indexed <c>[y, x]</c>.</summary>
    public void Step(bool[,] cells, long generations = 1, Edges edges = Edges.Dead, int threads = 1)
    {
        fixed (bool* first = Given(cells, nameof(cells)))
        {
            Step(first, cells, generations, edges, threads);
        }
    }

    /// <summary>The same for cells that are 0 or 1.</summary>
    public void Step(byte[,] cells, long generations = 1, Edges edges = Edges.Dead, int threads = 1)
    {
        fixed (byte* first = Given(cells, nameof(cells)))
        {
            Step(first, cells, generations, edges, threads);
        }
    }

    /// <summary>The rule in its usual notation.</summary>
    public override string ToString() => text;

    /// <summary>Frees its native memory now. Otherwise the garbage collector will.</summary>
    public void Dispose() => Handle.Dispose();

    private void Step(void* first, Array cells, long generations, Edges edges, int threads)
    {
        if (cells.Length == 0)
        {
            throw new ArgumentException("It needs at least one cell.", nameof(cells));
        }
        Check(Native.yester_step(
            first, (nuint)cells.Length, (nuint)cells.GetLength(1), (nuint)cells.GetLength(0), Name(edges), Handle,
            Count(generations, nameof(generations)), Count(threads, nameof(threads))));
    }

    private ReadOnlyCollection<int> Counts(nuint length, bool isAlive)
    {
        int[] counts = new int[length];
        fixed (int* first = counts)
        {
            Check(isAlive
                ? Native.yester_rule_survival(Handle, first, length)
                : Native.yester_rule_birth(Handle, first, length));
        }
        return Array.AsReadOnly(counts);
    }
}
