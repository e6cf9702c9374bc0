#include "support/support.h"
#include "support/world.h"

#include <math.h>

static const Plan small = {"hotels", 2000, 30, 200, 40, 0.7, .seed = 3};
static const char *const methods[] = {"linked", "paper"};

static double score_of(const Model *model, Pair pair)
{
    Prediction prediction;
    model_predict(model, &pair, 1, &prediction);
    return prediction.score;
}

static void assert_same_models(const Model *first, const Model *second)
{
    g_autoptr(json_t) a = model_to_json(first);
    g_autoptr(json_t) b = model_to_json(second);
    g_autoptr(GBytes) a_trees = model_forest_bytes(first);
    g_autoptr(GBytes) b_trees = model_forest_bytes(second);
    assert_true(json_equal(a, b));
    assert_true(g_bytes_equal(a_trees, b_trees));
}

TEST(contributions_add_up_to_the_predicted_score)
{
    const Assumption assumptions[] = {{ASSUME_STATED, 1}, {ASSUME_MUTED, 2}, {ASSUME_TONE, 3, -1}};
    for (size_t m = 0; m < G_N_ELEMENTS(methods); m++) {
        g_autoptr(World) world = world_train(world_new(&small, methods[m]));
        for (size_t r = 0; r < 200; r++) {
            Pair pair = world_question(world, r * 7).pair;
            pair = (Pair){r % 5 ? pair.user : NULL, r % 7 ? pair.item : NULL, assumptions, r % 4};
            g_autofree Attribution *attribution = model_attribute(world->model, &pair);
            const double *p = attribution->prediction.probabilities;

            assert_near(attribution->rest, 0, 1e-5);
            assert_near(attribution->prediction.score, score_of(world->model, pair), 1e-9);
            assert_near(p[NEGATIVE] + p[NEUTRAL] + p[POSITIVE], 1, 1e-9);
        }
    }
}

TEST(neither_test_rows_nor_threads_change_what_is_learned)
{
    for (size_t m = 0; m < G_N_ELEMENTS(methods); m++) {
        g_autoptr(World) plain = world_train(world_new(&small, methods[m]));
        g_autoptr(World) changed = world_new(&small, methods[m]);
        const Mentions *mentions = changed->mentions;
        for (size_t r = 0; r < small.reviews; r++) {
            Review *review = &changed->planted->reviews->rows[r];
            if (review->part != PART_TEST)
                continue;
            review->rating = 6 - review->rating;
            for (size_t at = mentions->first[r]; at < mentions->first[r + 1]; at++)
                mentions->rows[at].tone = -1;
        }
        options_set(changed->options, OPT_THREADS, "3", NULL);

        assert_same_models(plain->model, world_train(changed)->model);
    }
}

TEST(a_saved_model_loads_as_it_was_and_a_damaged_one_is_refused)
{
    g_autoptr(World) world = world_train(world_new(&small, "linked"));
    g_autoptr(json_t) json = model_to_json(world->model);
    g_autoptr(GBytes) trees = model_forest_bytes(world->model);
    g_autoptr(fire_error) err = NULL;

    g_autoptr(Model) loaded = model_load(json, trees, &err);
    assert_ok(err);
    assert_same_models(world->model, loaded);

    json_array_remove(json_object_get(json, "aspects"), 0);
    assert_null(model_load(json, trees, &err));
    assert_failure(err, FIRE_BAD_INPUT, "36 columns and 1 outputs, expected 33");
}

TEST(a_booster_for_other_reviews_is_refused)
{
    g_autoptr(World) world = world_new(&small, "linked");
    g_autoptr(GBytes) booster = NULL;
    g_autoptr(fire_error) err = NULL;
    const Corpus *corpus = &world->corpus;
    g_autoptr(Model) own =
        model_train(corpus, world->aspects, NULL, world->options, &booster, &err);
    g_autoptr(Model) same =
        model_train(corpus, world->aspects, booster, world->options, NULL, &err);
    assert_ok(err);
    assert_same_models(own, same);

    Review *review = world->planted->reviews->rows;
    while (review->part != PART_TRAIN)
        review++;
    review->rating = review->rating == 5 ? 1 : 5;
    assert_null(model_train(corpus, world->aspects, booster, world->options, NULL, &err));
    assert_failure(err, FIRE_BAD_INPUT, "made for other columns");
}

TEST(needs_carry_weight_only_where_they_move_ratings)
{
    for (int planted = 0; planted <= 1; planted++) {
        Plan plan = usual_plan;
        plan.effect = planted ? plan.effect : 0;
        g_autoptr(World) world = world_train(world_new(&plan, "linked"));
        Pair pair = world_question(world, 0).pair;
        g_autofree Attribution *attribution = model_attribute(world->model, &pair);

        double personal = 0;
        for (size_t a = 0; a < attribution->count; a++)
            personal += fabs(attribution->shares[a].personal);
        assert_int_equal(personal > 0, planted);
        assert_int_equal(model_stated_worth(world->model) > 0, planted);
    }
}

TEST(a_better_tone_never_lowers_the_score_and_the_real_one_changes_nothing)
{
    g_autoptr(World) world = world_train(world_new(&small, "linked"));
    for (size_t r = 0; r < 100; r++) {
        Pair real = world_question(world, r * 11).pair;
        const AspectTotals *totals = &real.item->totals[r % real.item->count];
        Assumption change = {ASSUME_TONE, totals->aspect,
                             totals->tone_sum / (float)totals->mentions};
        Pair supposed = {real.user, real.item, &change, 1};
        assert_near(score_of(world->model, supposed), score_of(world->model, real), 1e-5);

        double last = -INFINITY;
        for (int step = -4; step <= 4; step++) {
            change.tone = (float)step / 4;
            assert_true(score_of(world->model, supposed) >= last - 1e-9);
            last = score_of(world->model, supposed);
        }
    }
}

TEST(reviews_with_no_aspect_still_give_a_model)
{
    g_autoptr(World) world = world_new(&small, "linked");
    for (size_t m = 0; m < world->mentions->count; m++)
        world->mentions->rows[m].user_aspect = world->mentions->rows[m].item_aspect = NO_ASPECT;
    aspects_free(world->aspects);
    world->aspects = aspects_new(0);

    Pair pair = world_question(world_train(world), 0).pair;
    g_autofree Attribution *attribution = model_attribute(world->model, &pair);

    assert_int_equal(attribution->count, 0);
    assert_true(attribution->item != 0 && attribution->user != 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contributions_add_up_to_the_predicted_score),
        cmocka_unit_test(neither_test_rows_nor_threads_change_what_is_learned),
        cmocka_unit_test(a_saved_model_loads_as_it_was_and_a_damaged_one_is_refused),
        cmocka_unit_test(a_booster_for_other_reviews_is_refused),
        cmocka_unit_test(needs_carry_weight_only_where_they_move_ratings),
        cmocka_unit_test(a_better_tone_never_lowers_the_score_and_the_real_one_changes_nothing),
        cmocka_unit_test(reviews_with_no_aspect_still_give_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
