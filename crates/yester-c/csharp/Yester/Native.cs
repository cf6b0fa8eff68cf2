using System;
using System.Runtime.InteropServices;

namespace Yester;

/// <summary>The declarations of yester.h. A bool in C is a byte here.</summary>
internal static unsafe class Native
{
    private const string Library = "yester_c";
    private const CallingConvention C = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr yester_error_message();
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_rule_parse(byte[] text, out RuleHandle rule);
    [DllImport(Library, CallingConvention = C)]
    public static extern void yester_rule_free(IntPtr rule);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_rule_info(RuleHandle rule, out RuleInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_rule_birth(RuleHandle rule, int* counts, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_rule_survival(RuleHandle rule, int* counts, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_rule_next_state(RuleHandle rule, byte isAlive, uint liveNeighbours, out byte isAliveNext);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_step(void* cells, nuint room, nuint width, nuint height, byte[] edges, RuleHandle rule, ulong generations, uint threads);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_new(nuint width, nuint height, byte[] edges, out BoardHandle board);
    [DllImport(Library, CallingConvention = C)]
    public static extern void yester_board_free(IntPtr board);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_info(BoardHandle board, out BoardInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_get(BoardHandle board, long x, long y, out byte isAlive);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_set(BoardHandle board, long x, long y, byte isAlive);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_get_cells(BoardHandle board, void* cells, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_set_cells(BoardHandle board, void* cells, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_fill_random(BoardHandle board, double density, ulong seed);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_step(BoardHandle board, RuleHandle rule, ulong generations, uint threads);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_board_next_state(BoardHandle board, RuleHandle rule, long x, long y, out byte isAliveNext);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_parse_seed(byte[] word, out ulong seed);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_new(nuint width, nuint height, byte[] preset, out RecipeHandle recipe);
    [DllImport(Library, CallingConvention = C)]
    public static extern void yester_recipe_free(IntPtr recipe);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_add_pass(RecipeHandle recipe, RuleHandle rule, ulong generations);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_add_mask(RecipeHandle recipe, byte[] mask, Cell* at);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_seed(RecipeHandle recipe, ulong seed);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_fill(RecipeHandle recipe, double share);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_generations(RecipeHandle recipe, ulong generations);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_edges(RecipeHandle recipe, byte[] edges);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_scale(RecipeHandle recipe, uint side);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_floor(RecipeHandle recipe, double least, double most);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_passage_width(RecipeHandle recipe, uint cells);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_border(RecipeHandle recipe, uint cells);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_min_region(RecipeHandle recipe, uint cells);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_connected(RecipeHandle recipe, byte isConnected);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_connect(RecipeHandle recipe, byte isConnected);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_terrain(RecipeHandle recipe, byte[] kinds);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_autotile(RecipeHandle recipe, byte isWanted);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_distances(RecipeHandle recipe, byte isWanted);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_outlines(RecipeHandle recipe, uint smoothing);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_recipe_spawns(RecipeHandle recipe, nuint count);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_grow(RecipeHandle recipe, out MapHandle map);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_grow_chunk(RecipeHandle recipe, long x, long y, out MapHandle map);
    [DllImport(Library, CallingConvention = C)]
    public static extern void yester_map_free(IntPtr map);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_info(MapHandle map, out MapInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_terrain_name(MapHandle map, nuint kind, out IntPtr name);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_walls(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_terrain(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_autotile(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_wall_distance(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_entrance_distance(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_spawns(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_outline_sizes(MapHandle map, void* items, nuint room);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_map_outline_corners(MapHandle map, void* items, nuint room);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_search_begin(BoardHandle target, RuleHandle rule, ulong steps, ulong seed, out SearchHandle search);
    [DllImport(Library, CallingConvention = C)]
    public static extern void yester_search_free(IntPtr search);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_search_advance(SearchHandle search, ulong work, out byte isFinished);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status yester_search_best(SearchHandle search, out AnswerInfo answer, out BoardHandle start);

    [StructLayout(LayoutKind.Sequential)]
    public struct Cell
    {
        public long X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct RuleInfo
    {
        public IntPtr Text, Neighbourhood;
        public uint Radius, Neighbours;
        public nuint BirthCounts, SurvivalCounts;
        public byte IsTotalistic;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BoardInfo
    {
        public nuint Width, Height;
        public ulong Population;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct MapInfo
    {
        public nuint Width, Height;
        public double Floor;
        public nuint Regions;
        public Cell Entrance, Exit, RoomyEntrance, RoomyExit;
        public ulong Distance;
        public nuint Kinds, Spawns, Outlines, Corners;
        public IntPtr Warning;
        public byte IsHexagonal;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct AnswerInfo
    {
        public ulong Steps;
        public IntPtr Message;
        public Verdict Verdict;
    }
}
