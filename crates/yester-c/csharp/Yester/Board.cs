using System;
using static Yester.Boundary;

namespace Yester;

/// <summary>A finite rectangle of cells, at a bit each. One thread at a time may change it.</summary>
public sealed unsafe class Board : IDisposable
{
    /// <summary>A board of dead cells.</summary>
    public Board(int width, int height, Edges edges = Edges.Dead) : this(New(width, height, edges))
    {
    }

    /// <summary>A board with a copy of these cells, which are indexed <c>[y, x]</c>.</summary>
    public Board(bool[,] cells, Edges edges = Edges.Dead)
        : this(Given(cells, nameof(cells)).GetLength(1), cells.GetLength(0), edges)
    {
        fixed (bool* first = cells)
        {
            Check(Native.yester_board_set_cells(Handle, first, (nuint)cells.Length));
        }
    }

    internal Board(BoardHandle handle)
    {
        Handle = handle;
        Check(Native.yester_board_info(handle, out Native.BoardInfo info));
        (Width, Height) = ((int)info.Width, (int)info.Height);
    }

    /// <summary>Its columns.</summary>
    public int Width { get; }

    /// <summary>Its rows.</summary>
    public int Height { get; }

    /// <summary>Its live cells.</summary>
    public long Population
    {
        get
        {
            Check(Native.yester_board_info(Handle, out Native.BoardInfo info));
            return (long)info.Population;
        }
    }

    internal BoardHandle Handle { get; }

    /// <summary>Whether a cell is alive. Off the board the edges decide, and it cannot be set.</summary>
    public bool this[int x, int y]
    {
        get
        {
            Check(Native.yester_board_get(Handle, x, y, out byte isAlive));
            return isAlive != 0;
        }
        set => Check(Native.yester_board_set(Handle, x, y, Flag(value)));
    }

    /// <summary>Makes each cell alive with a chance from 0 to 1.</summary>
    public void FillRandom(double density, Seed seed = default) =>
        Check(Native.yester_board_fill_random(Handle, density, seed.Value));

    /// <summary>Steps it. By default all is done on the caller's thread.</summary>
    public void Step(Rule rule, long generations = 1, int threads = 1) => Check(Native.yester_board_step(
        Handle, Given(rule, nameof(rule)).Handle, Count(generations, nameof(generations)), Count(threads, nameof(threads))));

    /// <summary>Copies its cells to bytes of 0 and 1, row by row, as a texture would take them.</summary>
    public void CopyTo(byte[] cells)
    {
        fixed (byte* first = Given(cells, nameof(cells)))
        {
            Check(Native.yester_board_get_cells(Handle, first, (nuint)cells.Length));
        }
    }

    /// <summary>Sets its cells from such bytes.</summary>
    public void CopyFrom(byte[] cells)
    {
        fixed (byte* first = Given(cells, nameof(cells)))
        {
            Check(Native.yester_board_set_cells(Handle, first, (nuint)cells.Length));
        }
    }

    /// <summary>A copy of its cells, indexed <c>[y, x]</c>.</summary>
    public bool[,] ToArray()
    {
        bool[,] cells = new bool[Height, Width];
        fixed (bool* first = cells)
        {
            Check(Native.yester_board_get_cells(Handle, first, (nuint)cells.Length));
        }
        return cells;
    }

    /// <summary>Frees its native memory now. Otherwise the garbage collector will.</summary>
    public void Dispose() => Handle.Dispose();

    private static BoardHandle New(int width, int height, Edges edges)
    {
        Check(Native.yester_board_new(
            Count(width, nameof(width)), Count(height, nameof(height)), Name(edges), out BoardHandle handle));
        return handle;
    }
}
