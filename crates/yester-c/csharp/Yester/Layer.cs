using System;

namespace Yester;

/// <summary>A value for each cell of a map.</summary>
public sealed class Layer<T>
{
    private readonly int width, height;

    internal Layer(T[] values, int width) => (Values, this.width, height) = (values, width, values.Length / width);

    /// <summary>All of them, row by row from the top.</summary>
    public T[] Values { get; }

    /// <summary>The value in a column and a row.</summary>
    public T this[int x, int y] => (uint)x < width && (uint)y < height
        ? Values[(y * width) + x]
        : throw new ArgumentOutOfRangeException((uint)x < width ? nameof(y) : nameof(x), "The cell is off the map.");
}
