/* Lights and meshes a ball of stone that lies in the program's own array. */
#include <karst/karst.h>

#include <stdio.h>

int main(void) {
    static karst_block cells[40][40][40]; /* by y, z and x; 0 is air */
    for (int y = -20; y < 20; y++)
        for (int z = -20; z < 20; z++)
            for (int x = -20; x < 20; x++)
                cells[y + 20][z + 20][x + 20] = x * x + y * y + z * z < 400;

    karst_error error;
    karst_blocks *blocks =
        karst_blocks_create(NULL, &(karst_block_def){.name = "stone"}, 1, &error);
    karst_triangles *ball =
        blocks ? karst_cells_triangles(blocks, **cells, (karst_pos){40, 40, 40}, &error) : NULL;
    if (ball)
        printf("%u vertices, %u triangles\n", ball->vertex_count, ball->index_count / 3);
    else
        fprintf(stderr, "%s\n", error.message);
    karst_triangles_destroy(ball);
    karst_blocks_destroy(blocks);
    return !ball;
}
