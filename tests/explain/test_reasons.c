#include "explain/reasons.h"
#include "rank/item_set.h"
#include "rank/rating_order.h"
#include "support/support.h"
#include "support/world.h"

TEST(a_verdict_needs_a_clear_majority)
{
    const int cases[][3] = {{0, 0, UNCLEAR}, {1, 0, PRAISE},    {2, 1, UNCLEAR}, {3, 1, PRAISE},
                            {1, 3, FAULT},   {60, 40, UNCLEAR}, {20, 40, FAULT}};
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++)
        assert_int_equal(
            claim_balance(&(AspectTotals){.praise = cases[c][0], .complaints = cases[c][1]}),
            cases[c][2]);
}

TEST(one_complaint_about_what_most_praise_is_no_forecast)
{
    assert_int_equal(claim_forecast(&(AspectTotals){.complaints = 1}, (AspectStats){.praise = 0.9}),
                     UNCLEAR);
    assert_int_equal(claim_forecast(&(AspectTotals){.complaints = 9}, (AspectStats){.praise = 0.9}),
                     FAULT);
    assert_int_equal(claim_forecast(&(AspectTotals){.complaints = 1}, (AspectStats){.praise = 0.2}),
                     FAULT);
}

TEST(choices_keep_the_strongest_in_order)
{
    RankedAspects choices = {0};
    const double strengths[] = {2, 5, 1, 4, 4, 0};
    for (size_t a = 0; a < G_N_ELEMENTS(strengths); a++)
        ranked_aspects_offer(&choices, (RankedAspect){a, PRAISE, strengths[a]}, 3);
    assert_int_equal(choices.count, 3);
    assert_int_equal(choices.rows[0].aspect, 1);
    assert_int_equal(choices.rows[1].aspect, 3);
    assert_int_equal(choices.rows[2].aspect, 4);
}

static bool is_planted(const World *world, const PairQuery *question, RankedAspect reason)
{
    const Planted *planted = world->planted;
    return memchr(planted->needs[world_index(question->user)], reason.aspect, PLANTED_NEEDS) &&
           planted->qualities[world_index(question->item)][reason.aspect] == reason.verdict;
}

TEST(the_top_reason_is_a_planted_need_with_the_right_sign)
{
    g_autoptr(World) world = world_train(world_new(&usual_plan, "linked"));
    double right = 0;
    double asked = 0;
    for (size_t r = 0; r < usual_plan.reviews; r++) {
        PairQuery question = world_question(world, r);
        const uint8_t *needs = world->planted->needs[world_index(question.user)];
        const int8_t *qualities = world->planted->qualities[world_index(question.item)];
        if (world->corpus.reviews->rows[r].part != PART_TEST ||
            (!qualities[needs[0]] && !qualities[needs[1]]))
            continue;
        g_autofree Attribution *attribution = model_attribute(world->model, &question.pair);
        RankedAspects reasons =
            choose_reasons(world->model, world->aspects, &question.pair, attribution);
        right += reasons.count && is_planted(world, &question, reasons.rows[0]);
        asked++;
    }
    assert_near(right / asked, 1, 0.1);
}

TEST(an_item_with_one_rave_follows_the_proven_good_ones_but_not_the_bad)
{
    g_autoptr(World) world = world_train(world_new(&usual_plan, "linked"));
    Profile bad = {.reviews = 50, .residual_sum = -50};
    Profile rave = {.reviews = 1, .residual_sum = 100};
    Profile good = {.reviews = 50, .residual_sum = 10};
    const Profile *items[] = {&bad, &rave, &good};

    g_autoptr(ItemSet) none = item_set_of((History){0});
    ScoredItem best[3];
    rank_by_rating(world->model, &(Pair){0}, items, 3, item_set_lacks, none, &(TopItems){best, 3});

    for (size_t place = 0; place < 3; place++)
        assert_int_equal(best[place].item, 2 - place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_verdict_needs_a_clear_majority),
        cmocka_unit_test(one_complaint_about_what_most_praise_is_no_forecast),
        cmocka_unit_test(choices_keep_the_strongest_in_order),
        cmocka_unit_test(the_top_reason_is_a_planted_need_with_the_right_sign),
        cmocka_unit_test(an_item_with_one_rave_follows_the_proven_good_ones_but_not_the_bad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
