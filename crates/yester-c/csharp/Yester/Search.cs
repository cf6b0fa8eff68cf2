using System;
using static Yester.Boundary;

namespace Yester;

/// <summary>What a search has come to.</summary>
public enum Verdict
{
    /// <summary>There is a start, which has been replayed.</summary>
    Found,
    /// <summary>It is proved that there is none on this board.</summary>
    Impossible,
    /// <summary>There is neither a start nor a proof, so far.</summary>
    GaveUp,
}

/// <summary>A search's best so far.</summary>
public sealed class Answer
{
    internal Answer(Native.AnswerInfo info, Board? start) =>
        (Verdict, Steps, Message, Start) = (info.Verdict, (long)info.Steps, Read(info.Message), start);

    /// <summary>Whether there is a start.</summary>
    public Verdict Verdict { get; }

    /// <summary>The start, if one was found. It is yours to step and to dispose of.</summary>
    public Board? Start { get; }

    /// <summary>The generations from the start to the target.</summary>
    public long Steps { get; }

    /// <summary>The answer in words.</summary>
    public string Message { get; }
}

/// <summary>A search for a board that evolves into a target. Advance it a little each frame.</summary>
public sealed class Search : IDisposable
{
    private readonly SearchHandle handle;

    /// <summary>Begins a search. The start has the target's size and edges.</summary>
    /// <param name="target">What the start must become. It is copied.</param>
    /// <param name="rule">The rule under which it does so.</param>
    /// <param name="steps">After so many generations. With 0, as many as can be found.</param>
    /// <param name="seed">Varies the search.</param>
    public Search(Board target, Rule rule, long steps = 0, Seed seed = default) => Check(Native.yester_search_begin(
        Given(target, nameof(target)).Handle, Given(rule, nameof(rule)).Handle, Count(steps, nameof(steps)), seed.Value,
        out handle));

    /// <summary>Does at least so much work on this thread, and says whether the search has finished.</summary>
    /// <param name="work">A unit is about a microsecond, but gives the same result on any machine.</param>
    public bool Advance(long work)
    {
        lock (handle)
        {
            Check(Native.yester_search_advance(handle, Count(work, nameof(work)), out byte isFinished));
            return isFinished != 0;
        }
    }

    /// <summary>Its best so far. It may be asked while another thread advances the search.</summary>
    public Answer Best()
    {
        lock (handle)
        {
            Check(Native.yester_search_best(handle, out Native.AnswerInfo info, out BoardHandle start));
            return new Answer(info, start.IsInvalid ? null : new Board(start));
        }
    }

    /// <summary>Frees its native memory, which may be many megabytes.</summary>
    public void Dispose() => handle.Dispose();
}
