using System;

namespace Yester;

/// <summary>How a call to the native library went.</summary>
public enum Status
{
    /// <summary>It succeeded.</summary>
    Ok,
    /// <summary>Something was null.</summary>
    Null,
    /// <summary>An array has too few items.</summary>
    ShortBuffer,
    /// <summary>The arguments make no sense, alone or together.</summary>
    Invalid,
    /// <summary>A rule or a mask is malformed.</summary>
    Parse,
    /// <summary>The work is past a limit, or the memory.</summary>
    TooLarge,
    /// <summary>A fault in yester.</summary>
    Internal,
}

/// <summary>What yester refuses, or cannot do. Its message names the cause.</summary>
public sealed class YesterException : Exception
{
    internal YesterException(Status status, string message) : base(message) => Status = status;

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }
}
