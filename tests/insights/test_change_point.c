#include "base/random.h"
#include "insights/change_point.h"
#include "insights/item_changes.h"
#include "support/support.h"

#include <math.h>

enum { LONGEST = 180 };

typedef double DrawFn(Random *random);

static double stars(Random *random, double mean)
{
    double drawn = round(mean + 0.7 * random_normal(random));
    return (CLAMP(drawn, 1, 5) - 1) / 4;
}

static double usual_ratings(Random *random)
{
    return stars(random, 4);
}

static double five_stars_or_one(Random *random)
{
    return random_uniform(random) < 0.9;
}

static double rare_mentions(Random *random)
{
    return random_uniform(random) < 0.04;
}

static ChangePoint test(const float *values, size_t count, double step)
{
    bool opens[LONGEST];
    memset(opens, true, sizeof opens);
    return change_point_find((Series){values, opens, count, step});
}

static double false_alarms(DrawFn *draw, size_t count, double step)
{
    enum { TRIALS = 4000 };
    Random random = {count};
    float values[LONGEST];
    double alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t v = 0; v < count; v++)
            values[v] = (float)draw(&random);
        alarms += test(values, count, step).p <= 0.01;
    }
    return alarms / TRIALS;
}

static void a_p_of_one_percent_comes_by_chance_about_that_often(void **state G_GNUC_UNUSED)
{
    for (size_t count = 20; count <= LONGEST; count *= 3) {
        assert_true(false_alarms(usual_ratings, count, 0.25) <= 0.013);
        assert_true(false_alarms(five_stars_or_one, count, 0.25) <= 0.013);
        assert_true(false_alarms(rare_mentions, count, 1) <= 0.013);
    }
    assert_true(false_alarms(usual_ratings, LONGEST, 0.25) >= 0.004);
}

static void ratings_alone_mostly_place_a_fall_of_one_star(void **state G_GNUC_UNUSED)
{
    Random random = {1};
    float values[60];
    int found = 0;
    for (int trial = 0; trial < 1000; trial++) {
        for (size_t v = 0; v < 60; v++)
            values[v] = (float)stars(&random, v < 30 ? 4 : 3);
        ChangePoint change = test(values, 60, 0.25);
        found += change.p <= 0.01 && abs((int)change.at - 30) <= 10;
    }
    assert_true(found >= 860);
}

static void a_change_never_parts_the_reviews_of_one_day(void **state G_GNUC_UNUSED)
{
    float values[40] = {0};
    bool opens[40] = {0};
    for (size_t v = 0; v < 20; v++)
        values[v] = 1;
    assert_true(change_point_find((Series){values, opens, 40, 1}).p == 1);
    opens[17] = true;
    assert_int_equal(change_point_find((Series){values, opens, 40, 1}).at, 17);
}

static void more_items_ask_for_a_smaller_p_unless_many_have_changed(void **state G_GNUC_UNUSED)
{
    static const double found[] = {0.004, 1e-9, 0.001};
    g_autoptr(GArray) small = g_array_new(false, false, sizeof(double));
    g_array_append_vals(small, found, G_N_ELEMENTS(found));
    assert_true(changes_level(small, 30) == 0.004);
    assert_true(changes_level(small, 150) == 0.001);
    assert_true(changes_level(small, 1000) == 1e-9);
    assert_true(changes_level(small, 1000000000) < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_p_of_one_percent_comes_by_chance_about_that_often),
        cmocka_unit_test(ratings_alone_mostly_place_a_fall_of_one_star),
        cmocka_unit_test(a_change_never_parts_the_reviews_of_one_day),
        cmocka_unit_test(more_items_ask_for_a_smaller_p_unless_many_have_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
