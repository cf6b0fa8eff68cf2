using System.Globalization;
using static Yester.Boundary;

namespace Yester;

/// <summary>Any whole number, or a word. It means the same in every language and on every platform.</summary>
public readonly struct Seed
{
    private Seed(ulong value) => Value = value;

    /// <summary>The number that it stands for.</summary>
    public ulong Value { get; }

    /// <summary>A number.</summary>
    public static implicit operator Seed(ulong number) => new(number);

    /// <summary>A number. One below zero is taken in two's complement.</summary>
    public static implicit operator Seed(long number) => new(unchecked((ulong)number));

    /// <summary>A number.</summary>
    public static implicit operator Seed(uint number) => new(number);

    /// <summary>A number. One below zero is taken in two's complement.</summary>
    public static implicit operator Seed(int number) => (long)number;

    /// <summary>A word, or a number that is written out.</summary>
    public static implicit operator Seed(string word)
    {
        Check(Native.yester_parse_seed(Text(word, nameof(word)), out ulong value));
        return new(value);
    }

    /// <summary>Its number.</summary>
    public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
}
