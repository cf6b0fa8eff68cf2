// The library as a C program meets it. It prints the hashes that are in same-maps.txt.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "yester.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == YESTER_STATUS_OK)
#define FAILS(call, status, cause)                                                                 \
    EXPECT((call) == YESTER_STATUS_##status && strstr(yester_error_message(), cause))

static void expect(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s (last error: %s)\n", line, text, yester_error_message());
        exit(EXIT_FAILURE);
    }
}

static YesterRule *rule_of(const char *text) {
    YesterRule *rule;
    OK(yester_rule_parse(text, &rule));
    return rule;
}

static void rules_tell_what_they_are(void) {
    YesterRule *rule = rule_of("M,2/12-/13-"), *untouched = rule;
    YesterRuleInfo info;
    uint32_t counts[13] = {0};
    bool next;
    OK(yester_rule_info(rule, &info));
    EXPECT(info.radius == 2 && info.neighbours == 24 && strcmp(info.neighbourhood, "moore") == 0);
    EXPECT(info.birth_counts == 12 && info.survival_counts == 13 && info.is_totalistic);
    FAILS(yester_rule_survival(rule, counts, 12), SHORT_BUFFER, "13 are needed");
    EXPECT(counts[0] == 0);
    OK(yester_rule_survival(rule, counts, 13));
    EXPECT(counts[0] == 12 && counts[12] == 24);
    OK(yester_rule_birth(rule, counts, 12));
    EXPECT(counts[0] == 13);
    EXPECT(!yester_rule_next_state(rule, true, 12, &next) && next);
    EXPECT(!yester_rule_next_state(rule, false, 12, &next) && !next);
    FAILS(yester_rule_next_state(rule, false, 25, &next), INVALID, "24 neighbours");
    FAILS(yester_rule_parse("B3/S29", &untouched), PARSE, "column 6");
    FAILS(yester_rule_parse("B3\xff", &untouched), INVALID, "not UTF-8");
    EXPECT(untouched == rule);
    yester_rule_free(rule);
}

static void boards_step_as_each_cell_would(void) {
    enum { WIDTH = 67, HEIGHT = 9, AREA = WIDTH * HEIGHT };
    YesterRule *rule = rule_of("B2-a/S12");
    YesterBoard *board;
    uint8_t *own = malloc(AREA), *stepped = malloc(AREA);
    OK(yester_board_new(WIDTH, HEIGHT, "wrap", &board));
    OK(yester_board_fill_random(board, 0.3, 7));
    OK(yester_board_set(board, 66, 8, true));
    OK(yester_board_get_cells(board, own, AREA));
    EXPECT(own[AREA - 1] == 1);
    OK(yester_step(own, AREA, WIDTH, HEIGHT, "wrap", rule, 1, 1));
    for (int at = 0; at < AREA; at++) {
        bool next;
        OK(yester_board_next_state(board, rule, at % WIDTH, at / WIDTH, &next));
        EXPECT(next == own[at]);
    }
    OK(yester_board_step(board, rule, 1, 1));
    OK(yester_board_get_cells(board, stepped, AREA));
    EXPECT(memcmp(own, stepped, AREA) == 0);

    own[WIDTH + 2] = 2;
    FAILS(yester_board_set_cells(board, own, AREA), INVALID, "rows[1][2] is 2");
    FAILS(yester_board_set_cells(board, own, AREA - 1), SHORT_BUFFER, "603 are needed");
    FAILS(yester_board_get_cells(board, own, AREA - 1), SHORT_BUFFER, "603 are needed");
    FAILS(yester_step(own, AREA, SIZE_MAX, SIZE_MAX, "dead", rule, 1, 1), SHORT_BUFFER, "needed");
    FAILS(yester_step(own, AREA, 0, 5, "dead", rule, 1, 1), INVALID, "at least 1x1");
    FAILS(yester_board_set(board, WIDTH, 0, true), INVALID, "off the board");
    FAILS(yester_board_step(board, rule, 1, 0), INVALID, "at least 1 thread");
    FAILS(yester_board_fill_random(board, 2, 0), INVALID, "from 0 to 1");
    FAILS(yester_board_new(5, 5, "round", &board), INVALID, "wrap");
    FAILS(yester_board_new(SIZE_MAX, 5, "dead", &board), TOO_LARGE, "limit");
    free(own);
    free(stepped);
    yester_board_free(board);
    yester_rule_free(rule);
}

static YesterAnswer search_for(YesterBoard *target, YesterRule *rule, YesterBoard **start) {
    YesterSearch *search;
    YesterAnswer answer;
    OK(yester_search_begin(target, rule, 2, 0, &search));
    for (bool is_finished = false; !is_finished;) {
        OK(yester_search_advance(search, 1000, &is_finished));
        OK(yester_search_best(search, &answer, NULL));
    }
    OK(yester_search_best(search, &answer, start));
    EXPECT(strlen(answer.message) > 0);
    yester_search_free(search);
    return answer;
}

static void a_search_finds_a_start_or_a_proof(void) {
    YesterRule *life = rule_of("Life"), *still = rule_of("B/S");
    YesterBoard *target, *start;
    uint8_t wanted[12 * 9], reached[12 * 9];
    OK(yester_board_new(12, 9, "dead", &target));
    for (int x = 3; x < 9; x++) OK(yester_board_set(target, x, 4, true));
    YesterAnswer answer = search_for(target, life, &start);
    EXPECT(answer.verdict == YESTER_VERDICT_FOUND && answer.steps == 2);
    OK(yester_board_step(start, life, 2, 1));
    OK(yester_board_get_cells(start, reached, sizeof reached));
    OK(yester_board_get_cells(target, wanted, sizeof wanted));
    EXPECT(memcmp(wanted, reached, sizeof wanted) == 0);
    yester_board_free(start);
    EXPECT(search_for(target, still, &start).verdict == YESTER_VERDICT_IMPOSSIBLE && !start);
    yester_board_free(target);
    yester_rule_free(life);
    yester_rule_free(still);
}

static uint32_t hash;

static void add(int64_t number) { hash = (hash ^ (uint32_t)number) * 0x01000193u; }

static void add_cell(YesterCell cell) {
    add(cell.x);
    add(cell.y);
}

#define ADD_LAYER(type, copy)                                                                      \
    do {                                                                                           \
        type *cells = malloc(area * sizeof(type));                                                 \
        FAILS(copy(map, cells, area - 1), SHORT_BUFFER, "needed");                                 \
        FAILS(copy(map, NULL, area), NULL, "buffer");                                              \
        OK(copy(map, cells, area));                                                                \
        for (size_t at = 0; at < area; at++) add(cells[at]);                                       \
        free(cells);                                                                               \
    } while (0)

static YesterRecipe *layered(size_t width, size_t height, const char *preset, uint32_t smoothing) {
    YesterRecipe *recipe;
    OK(yester_recipe_new(width, height, preset, &recipe));
    OK(yester_recipe_terrain(recipe, "grass:25%,sand:10%,shallows:15%,deep:50%"));
    OK(yester_recipe_autotile(recipe, true));
    OK(yester_recipe_distances(recipe, true));
    OK(yester_recipe_outlines(recipe, smoothing));
    OK(yester_recipe_spawns(recipe, 6));
    return recipe;
}

static void print_hash(const char *name, YesterRecipe *recipe, const YesterCell *chunk) {
    YesterMap *map;
    YesterMapInfo info;
    YesterCell spawns[6];
    const char *kind;
    OK(chunk ? yester_map_grow_chunk(recipe, chunk->x, chunk->y, &map)
             : yester_map_grow(recipe, &map));
    yester_recipe_free(recipe);
    OK(yester_map_info(map, &info));
    OK(yester_map_terrain_name(map, 3, &kind));
    EXPECT(info.kinds == 4 && strcmp(kind, "deep") == 0 && info.spawns == 6 && !info.warning[0]);
    FAILS(yester_map_terrain_name(map, 4, &kind), INVALID, "no kind 4");

    size_t area = info.width * info.height;
    hash = 0x811C9DC5u;
    ADD_LAYER(uint8_t, yester_map_walls);
    ADD_LAYER(uint8_t, yester_map_terrain);
    ADD_LAYER(int8_t, yester_map_autotile);
    ADD_LAYER(uint16_t, yester_map_wall_distance);
    ADD_LAYER(int32_t, yester_map_entrance_distance);
    YesterCell ends[] = {info.entrance, info.exit, info.roomy_entrance, info.roomy_exit};
    for (int at = 0; at < 4; at++) add_cell(ends[at]);
    OK(yester_map_spawns(map, spawns, 6));
    for (int at = 0; at < 6; at++) add_cell(spawns[at]);

    size_t *sizes = malloc(info.outlines * sizeof *sizes);
    YesterPoint *corners = malloc(info.corners * sizeof *corners), *corner = corners;
    OK(yester_map_outline_sizes(map, sizes, info.outlines));
    OK(yester_map_outline_corners(map, corners, info.corners));
    for (size_t outline = 0; outline < info.outlines; outline++) {
        add((int64_t)sizes[outline]);
        for (size_t at = 0; at < sizes[outline]; at++, corner++) {
            add_cell((YesterCell){(int64_t)(corner->x * 64), (int64_t)(corner->y * 64)});
        }
    }
    printf("%s %08lx\n", name, (unsigned long)hash);
    free(sizes);
    free(corners);
    yester_map_free(map);
}

static void print_the_same_maps(void) {
    uint64_t seed;
    YesterRecipe *recipe = layered(80, 50, "caverns", 2);
    OK(yester_parse_seed("dragon", &seed));
    OK(yester_recipe_seed(recipe, seed));
    OK(yester_recipe_floor(recipe, 0.4, 0.5));
    OK(yester_recipe_passage_width(recipe, 2));
    OK(yester_recipe_border(recipe, 2));
    OK(yester_recipe_min_region(recipe, 5));
    OK(yester_recipe_add_mask(recipe, "#..#\r\n#..#", &(YesterCell){10, 12}));
    print_hash("level", recipe, NULL);

    recipe = layered(64, 64, "hex-caves", 1);
    OK(yester_recipe_seed(recipe, UINT64_MAX));
    OK(yester_recipe_connect(recipe, true));
    OK(yester_recipe_generations(recipe, 3));
    OK(yester_recipe_fill(recipe, 0.52));
    print_hash("chunk", recipe, &(YesterCell){-(INT64_C(1) << 40), 77});

    YesterRule *first = rule_of("B5678/S45678"), *second = rule_of("M,2/12-/13-");
    recipe = layered(48, 32, "caves", 0);
    OK(yester_recipe_add_pass(recipe, first, 2));
    OK(yester_recipe_add_pass(recipe, second, 1));
    yester_rule_free(first);
    yester_rule_free(second);
    OK(yester_recipe_edges(recipe, "wrap"));
    OK(yester_recipe_scale(recipe, 2));
    OK(yester_recipe_connected(recipe, false));
    print_hash("wrapped", recipe, NULL);
}

static void maps_say_what_is_wrong(void) {
    YesterRecipe *recipe;
    YesterMap *map;
    YesterMapInfo info;
    int8_t tiles[16];
    FAILS(yester_recipe_new(4, 4, "dungeon", &recipe), INVALID, "the presets are");
    OK(yester_recipe_new(4, 4, "maze", &recipe));
    FAILS(yester_recipe_terrain(recipe, "sand"), INVALID, "a name and a share");
    FAILS(yester_map_grow_chunk(recipe, INT64_MIN, INT64_MAX, &map), TOO_LARGE, "2^60");
    OK(yester_map_grow_chunk(recipe, 0, 0, &map));
    EXPECT(!yester_map_info(map, &info) && strstr(info.warning, "connect"));
    FAILS(yester_map_autotile(map, tiles, 16), INVALID, "did not ask for autotile");
    yester_map_free(map);
    OK(yester_recipe_fill(recipe, 7));
    FAILS(yester_map_grow(recipe, &map), INVALID, "a fill is from 0 to 1");
    yester_recipe_free(recipe);
}

static void null_is_refused(void) {
    YesterRule *rule;
    YesterBoard *board;
    YesterRecipe *recipe;
    YesterMap *map;
    YesterSearch *search;
    YesterAnswer answer;
    uint8_t cell = 0;
    bool flag;
    FAILS(yester_rule_parse(NULL, &rule), NULL, "text is null");
    FAILS(yester_rule_parse("Life", NULL), NULL, "result is null");
    FAILS(yester_rule_birth(NULL, NULL, 9), NULL, "rule is null");
    FAILS(yester_step(NULL, 1, 1, 1, "dead", NULL, 1, 1), NULL, "buffer is null");
    FAILS(yester_step(&cell, 1, 1, 1, NULL, NULL, 1, 1), NULL, "edges is null");
    FAILS(yester_step(&cell, 1, 1, 1, "dead", NULL, 1, 1), NULL, "rule is null");
    FAILS(yester_board_new(1, 1, NULL, &board), NULL, "edges is null");
    FAILS(yester_board_get(NULL, 0, 0, &flag), NULL, "board is null");
    FAILS(yester_board_set_cells(NULL, &cell, 1), NULL, "board is null");
    FAILS(yester_recipe_new(1, 1, NULL, &recipe), NULL, "preset is null");
    FAILS(yester_recipe_add_mask(NULL, NULL, NULL), NULL, "recipe is null");
    FAILS(yester_map_grow(NULL, &map), NULL, "recipe is null");
    FAILS(yester_map_spawns(NULL, NULL, 0), NULL, "map is null");
    FAILS(yester_search_begin(NULL, NULL, 0, 0, &search), NULL, "is null");
    FAILS(yester_search_advance(NULL, 1, &flag), NULL, "search is null");
    FAILS(yester_search_best(NULL, &answer, NULL), NULL, "search is null");
    yester_rule_free(NULL);
    yester_board_free(NULL);
    yester_recipe_free(NULL);
    yester_map_free(NULL);
    yester_search_free(NULL);
}

// Large enough that the library would share it among threads, if it were free to.
static void a_large_board_steps(void) {
    YesterRule *life = rule_of("Life");
    YesterBoard *board;
    YesterBoardInfo info;
    OK(yester_board_new(4096, 4096, "dead", &board));
    for (int x = 0; x < 3; x++) OK(yester_board_set(board, x, 2048, true));
    OK(yester_board_step(board, life, 9, 1));
    EXPECT(!yester_board_info(board, &info) && info.population == 3 && info.width == 4096);
    yester_board_free(board);
    yester_rule_free(life);
}

int main(void) {
    EXPECT(strchr(yester_version(), '.') && !yester_error_message()[0]);
    rules_tell_what_they_are();
    boards_step_as_each_cell_would();
    a_large_board_steps();
    a_search_finds_a_start_or_a_proof();
    maps_say_what_is_wrong();
    null_is_refused();
    print_the_same_maps();
    return EXIT_SUCCESS;
}
