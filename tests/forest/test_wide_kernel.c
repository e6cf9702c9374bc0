/* The kernel with AVX-512's sixteen lanes, in plain instructions, so that its layout is tested on
 * processors that lack them. */
#pragma GCC diagnostic ignored "-Wpsabi"
#define KERNEL kernel_wide
#define LANES 16
#define TARGET
#include "forest/kernel.h"
static Kernel kernel_wide;
#include "forest/kernel_sweeps.h"

#include "support/support.h"

#include "forest/samples.h"

enum { COLUMNS = 40, BLOCK = 3 * LANES };

TEST(sixteen_lanes_give_what_four_do)
{
    Random random = {1};
    g_autoptr(Forest) forest = random_forest(&random, COLUMNS, 1, 30, 11);
    g_autoptr(Plan) plan = plan_new(forest, NULL, 0, NULL);
    assert_true(schedule_batches(plan, NULL));
    g_autofree float *rows = random_rows(&random, BLOCK, COLUMNS);
    double wanted[BLOCK][COLUMNS], found[BLOCK][COLUMNS];
    for (size_t r = 0; r < BLOCK; r++)
        kernel_portable(plan, plan->outputs, rows + r * COLUMNS, 1, wanted[r], COLUMNS);

    const size_t counts[] = {1, FEW_ROWS - 1, FEW_ROWS, BLOCK - 1, BLOCK};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        kernel_wide(plan, plan->outputs, rows, counts[i], (double *)found, COLUMNS);
        for (size_t r = 0; r < counts[i]; r++)
            for (size_t c = 0; c < COLUMNS; c++)
                assert_near(found[r][c], wanted[r][c], 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sixteen_lanes_give_what_four_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
