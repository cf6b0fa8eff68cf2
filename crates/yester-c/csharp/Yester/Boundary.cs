using System;
using System.Text;

namespace Yester;

/// <summary>What crosses to and from the native library: errors, text and numbers.</summary>
internal static class Boundary
{
    public static void Check(Status status)
    {
        if (status != Status.Ok)
        {
            throw new YesterException(status, Read(Native.yester_error_message()));
        }
    }

    public static T Given<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

    public static uint Count(int value, string name) => (uint)Count((long)value, name);

    public static ulong Count(long value, string name) =>
        value >= 0 ? (ulong)value : throw new ArgumentOutOfRangeException(name, value, "It cannot be negative.");

    public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

    public static byte[] Text(string text, string name) => Given(text, name).IndexOf('\0') < 0
        ? Encoding.UTF8.GetBytes(text + '\0')
        : throw new ArgumentException("It cannot have a zero character.", name);

    public static unsafe string Read(IntPtr text)
    {
        int length = 0;
        while (((byte*)text)[length] != 0)
        {
            length++;
        }
        return Encoding.UTF8.GetString((byte*)text, length);
    }

    /// <summary>The library reads its names in either case, and a preset's without its hyphen.</summary>
    public static byte[] Name(Enum value) => Text(value.ToString(), nameof(value));
}
