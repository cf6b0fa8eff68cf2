// Prints a cave, with its entrance and its exit: cave [SEED]

#include <stdio.h>
#include <stdlib.h>

#include "yester.h"

enum { WIDTH = 70, HEIGHT = 24 };

static void check(YesterStatus status) {
    if (status != YESTER_STATUS_OK) {
        fprintf(stderr, "%s\n", yester_error_message());
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **arguments) {
    uint64_t seed;
    check(yester_parse_seed(count > 1 ? arguments[1] : "0", &seed));

    YesterRecipe *recipe;
    check(yester_recipe_new(WIDTH, HEIGHT, "caves", &recipe));
    check(yester_recipe_seed(recipe, seed));

    YesterMap *map;
    YesterMapInfo info;
    uint8_t walls[WIDTH * HEIGHT];
    check(yester_map_grow(recipe, &map));
    check(yester_map_info(map, &info));
    check(yester_map_walls(map, walls, sizeof walls));
    yester_map_free(map);
    yester_recipe_free(recipe);

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool is_entrance = x == info.entrance.x && y == info.entrance.y;
            bool is_exit = x == info.exit.x && y == info.exit.y;
            putchar(is_entrance ? '<' : is_exit ? '>' : walls[y * WIDTH + x] ? '#' : '.');
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
