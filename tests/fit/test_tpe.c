#include "support/support.h"

#include "fit/tpe.h"

#include <math.h>

enum { DIMENSIONS = 4, TRIALS = 60 };

static double search_a_bowl(Trial *trials, uint64_t seed)
{
    double least = INFINITY;
    for (size_t t = 0; t < TRIALS; t++) {
        tpe_suggest(trials, t, DIMENSIONS, seed);
        trials[t].loss = 0;
        for (size_t d = 0; d < DIMENSIONS; d++) {
            assert_true(trials[t].point[d] >= 0 && trials[t].point[d] < 1);
            trials[t].loss += pow(trials[t].point[d] - 0.7, 2);
        }
        least = fmin(least, trials[t].loss);
    }
    return least;
}

TEST(the_search_closes_in_on_a_minimum)
{
    /* As many random points come within 0.1 of it 3 times in 100. */
    int close = 0;
    for (uint64_t seed = 0; seed < 20; seed++)
        close += sqrt(search_a_bowl((Trial[TRIALS]){0}, seed)) < 0.1;
    assert_true(close >= 15);
}

TEST(a_suggestion_depends_only_on_the_trials_before_it)
{
    Trial whole[TRIALS] = {0}, resumed[TRIALS] = {0};
    search_a_bowl(whole, 1);
    memcpy(resumed, whole, 30 * sizeof *whole);
    tpe_suggest(resumed, 30, DIMENSIONS, 1);
    assert_memory_equal(resumed[30].point, whole[30].point, sizeof whole[30].point);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_closes_in_on_a_minimum),
        cmocka_unit_test(a_suggestion_depends_only_on_the_trials_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
