using System;
using System.Runtime.InteropServices;

namespace Yester;

/// <summary>A native object, which is freed once and never while a call uses it.</summary>
internal abstract class Handle(Action<IntPtr> free) : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        free(handle);
        return true;
    }
}

internal sealed class RuleHandle() : Handle(it => Native.yester_rule_free(it));

internal sealed class BoardHandle() : Handle(it => Native.yester_board_free(it));

internal sealed class RecipeHandle() : Handle(it => Native.yester_recipe_free(it));

internal sealed class MapHandle() : Handle(it => Native.yester_map_free(it));

internal sealed class SearchHandle() : Handle(it => Native.yester_search_free(it));
