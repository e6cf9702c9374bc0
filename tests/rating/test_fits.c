#include "base/random.h"
#include "rating/calibration.h"
#include "rating/ridge.h"
#include "support/support.h"

enum { ROWS = 20000 };

static void fit_ridge(const double truth[3], double weights[3])
{
    g_autoptr(Ridge) ridge = ridge_new(3, NULL);
    Random random = {1};
    for (size_t r = 0; r < ROWS; r++) {
        float x[3];
        double y = random_normal(&random);
        for (int i = 0; i < 3; i++) {
            x[i] = (float)random_normal(&random);
            y += truth[i] * x[i];
        }
        ridge_add(ridge, x, y, r);
    }
    ridge_solve(ridge, weights);
}

TEST(ridge_finds_positive_weights_and_holds_the_others_at_zero)
{
    double weights[3];
    fit_ridge((double[]){0.5, -0.4, 0.2}, weights);
    assert_near(weights[0], 0.5, 0.03);
    assert_near(weights[1], 0, 0);
    assert_near(weights[2], 0.2, 0.03);
}

TEST(ridge_drops_a_weight_that_one_group_alone_supports)
{
    g_autoptr(Ridge) ridge = ridge_new(1, NULL);
    for (size_t r = 0; r < 100; r++)
        ridge_add(ridge, (float[]){1}, r % 5 == 0 ? 10 : -0.1, r);
    double weight = 1;
    ridge_solve(ridge, &weight);
    assert_near(weight, 0, 0);
}

TEST(calibration_recovers_an_ordered_logit)
{
    const Calibration truth = {.slope = 2.5, .thresholds = {6.5, 8.5}};
    static float scores[ROWS], ratings[ROWS];
    Random random = {2};
    for (size_t r = 0; r < ROWS; r++) {
        double p[SENTIMENTS];
        scores[r] = (float)(1 + 4 * random_uniform(&random));
        calibration_probabilities(&truth, scores[r], p);
        double lot = random_uniform(&random);
        ratings[r] = lot < p[NEGATIVE] ? 1 : lot < p[NEGATIVE] + p[NEUTRAL] ? 3 : 5;
    }

    Calibration found = calibration_fit(scores, ratings, ROWS);

    assert_near(found.slope, truth.slope, 0.1);
    assert_near(found.thresholds[0], truth.thresholds[0], 0.25);
    assert_near(found.thresholds[1], truth.thresholds[1], 0.25);
}

TEST(cut_points_part_the_sentiments_where_the_scores_do)
{
    const float scores[] = {2.9F, 3.05F, 3.3F, 3.85F, 4.05F, 4.6F};
    const float ratings[] = {1, 2, 3, 3, 4, 5};
    Calibration found = calibration_fit(scores, ratings, 6);
    for (size_t r = 0; r < 6; r++)
        assert_int_equal(calibration_sentiment(&found, scores[r]), sentiment_of(ratings[r]));
}

TEST(a_sentiment_that_never_occurs_keeps_its_cut_and_a_small_chance)
{
    const float scores[] = {4.5F, 4.6F, 4.7F, 4.8F, 4.9F};
    const float ratings[] = {5, 4, 5, 5, 5};
    Calibration found = calibration_fit(scores, ratings, 5);
    double p[SENTIMENTS];
    calibration_probabilities(&found, 4.7, p);

    assert_near(found.neutral_from, 2.5, 0);
    assert_near(found.positive_from, 3.5, 0);
    assert_true(p[NEGATIVE] > 0 && p[NEUTRAL] > 0 && p[POSITIVE] > 0.9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ridge_finds_positive_weights_and_holds_the_others_at_zero),
        cmocka_unit_test(ridge_drops_a_weight_that_one_group_alone_supports),
        cmocka_unit_test(calibration_recovers_an_ordered_logit),
        cmocka_unit_test(cut_points_part_the_sentiments_where_the_scores_do),
        cmocka_unit_test(a_sentiment_that_never_occurs_keeps_its_cut_and_a_small_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
