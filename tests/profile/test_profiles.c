#include "profile/profile.h"
#include "support/support.h"

typedef struct {
    const char *text, *feature;
    float tone;
    Part part;
    int repeats;
} Line;

/* One item's profile, from reviews that are each a quote about aspect 0. Ids count from 1. */
static Profile *profile_of(const Line *lines, size_t count, Scope scope)
{
    g_autoptr(Reviews) reviews = reviews_new();
    g_autoptr(Mentions) mentions = mentions_new();
    g_autofree Residual *residuals = g_new0(Residual, count);
    for (size_t r = 0; r < count; r++) {
        const Line *line = &lines[r];
        uint32_t feature = string_table_add(mentions->phrases, line->feature);
        Review review = {(int64_t)r + 1, .text = line->text, .rating = 4, .part = line->part};
        Mention mention = {feature, NO_STRING, feature, line->tone, 0, strlen(line->text)};
        assert_true(reviews_add(reviews, &review, NULL, "inn", NULL, NULL));
        for (int again = 0; again <= line->repeats; again++)
            assert_true(mentions_add(mentions, &mention, NULL));
        assert_true(mentions_end_review(mentions, NULL));
    }
    g_autoptr(Profiles) items =
        profiles_build(&(Corpus){reviews, mentions, residuals}, OWNER_ITEM, scope, 2, NULL);
    return g_steal_pointer(&items->of[0]);
}

static const Line beds[] = {
    {"the bed was simply enormous, we thought", "enormous bed", 0.9F, PART_TRAIN, .repeats = 4},
    {"a comfy bed, see www.example.com", "comfy bed", 0.9F, PART_TRAIN},
    {"Mr Jones gave us a very comfy bed", "comfy bed", 0.9F, PART_TRAIN},
    {"the bed was comfy all night long", "comfy bed", 0.5F, PART_TRAIN},
    {"the bed was a bed", "bed", 0.1F, PART_TRAIN},
    {"the bed sagged in the middle", "sagging bed", -0.8F, PART_TEST},
};

TEST(a_review_has_one_vote_and_a_faint_one_takes_no_side)
{
    g_autofree Profile *profile = profile_of(beds, G_N_ELEMENTS(beds), ALL_ROWS);
    const AspectTotals *totals = profile_totals(profile, 0);
    assert_int_equal(totals->mentions, 6);
    assert_int_equal(totals->praise, 4);
    assert_int_equal(totals->complaints, 1);
    assert_near(totals->tone_sum, 2.5, 1e-6);
    assert_int_equal(profile_totals(profile, 1)->mentions, 0);
}

TEST(a_training_profile_holds_nothing_of_a_test_row)
{
    g_autofree Profile *with = profile_of(beds, G_N_ELEMENTS(beds), TRAINING_ROWS);
    g_autofree Profile *without = profile_of(beds, G_N_ELEMENTS(beds) - 1, ALL_ROWS);
    assert_memory_equal(with, without, profile_size(with));
}

TEST(the_quote_is_typical_and_has_no_link_or_name)
{
    g_autofree Profile *profile = profile_of(beds, G_N_ELEMENTS(beds), ALL_ROWS);
    assert_int_equal(profile->totals[0].best_praise.review, 4);
    assert_int_equal(profile->totals[0].best_praise.shared, 3);
    assert_int_equal(profile->totals[0].best_complaint.review, 6);
}

TEST(damaged_bytes_are_refused)
{
    g_autofree Profile *profile = profile_of(beds, 1, ALL_ROWS);
    size_t size = profile_size(profile);
    g_autofree Profile *copy = profile_from_bytes(profile, size, 1, NULL);
    assert_memory_equal(copy, profile, size);
    assert_null(profile_from_bytes(profile, size, 0, NULL));
    for (size_t cut = 0; cut < size; cut++)
        assert_null(profile_from_bytes(profile, cut, 1, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_review_has_one_vote_and_a_faint_one_takes_no_side),
        cmocka_unit_test(a_training_profile_holds_nothing_of_a_test_row),
        cmocka_unit_test(the_quote_is_typical_and_has_no_link_or_name),
        cmocka_unit_test(damaged_bytes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
