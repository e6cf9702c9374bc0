#include "support/support.h"

#include "metrics/diversity.h"
#include "metrics/features.h"
#include "metrics/overlap.h"

#include <math.h>

TEST(bleu_clips_repeats_and_penalises_brevity)
{
    OverlapSums sums = overlap_of_pair("the the the room", "the room was the best");
    Overlap overlap = overlap_measure(&sums);
    assert_near(overlap.bleu1, 75 * exp(1 - 5.0 / 4), 1e-9);
    assert_near(overlap.bleu4, 0, 0);
}

TEST(rouge_n_is_on_sets_and_rouge_l_on_order)
{
    OverlapSums sums = overlap_of_pair("c b a a", "a b c d"), empty = overlap_of_pair("", "a");
    overlap_add(&sums, &empty);
    Overlap overlap = overlap_measure(&sums);
    assert_near(overlap.rouge1.precision, 100.0 / 2, 1e-9);
    assert_near(overlap.rouge1.recall, 75.0 / 2, 1e-9);
    assert_near(overlap.rouge2.f1, 0, 0);
    assert_near(overlap.rougeL.f1, 25.0 / 2, 1e-9);
}

TEST(distinct_sentences_can_still_share_an_opening)
{
    const char *sentences[] = {"You will like the bar", "you will like the pool",
                               "You  will like the bar", "Thin walls"};
    assert_near(unique_sentence_ratio(sentences, 4), 0.75, 0);
    assert_near(top_opening_share(sentences, 4), 0.75, 0);
    assert_near(distinct_bigram_ratio(sentences, 4), 7.0 / 13, 1e-12);
}

TEST(masking_hides_whole_names_and_numbers)
{
    g_autofree char *masked = mask_sentence("It wins: Its 4.5 stars, says someone of three",
                                            (const char *[]){"It", NULL}, 2);
    assert_string_equal(masked, "# wins: Its # stars, says someone of #");
}

TEST(feature_overlap_is_the_mean_over_all_pairs)
{
    g_autoptr(StringTable) features = string_table_new();
    for (const char *const *word = (const char *[]){"pool", "bar", "bed", "gym", NULL}; *word;
         word++)
        string_table_add(features, *word);

    FeatureUse use =
        feature_use((const char *[]){"pool bar pool", "The Pool, and bar.", "bed"}, 3, features);
    assert_true(feature_matches("The Pool, and bar.", "pool", features));
    assert_false(feature_matches("The Pool, and bar.", "bed", features));
    assert_false(feature_matches("bed", NULL, features));
    assert_near(use.coverage, 0.75, 0);
    assert_near(use.overlap, (2 + 0 + 0) / 3.0, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bleu_clips_repeats_and_penalises_brevity),
        cmocka_unit_test(rouge_n_is_on_sets_and_rouge_l_on_order),
        cmocka_unit_test(distinct_sentences_can_still_share_an_opening),
        cmocka_unit_test(masking_hides_whole_names_and_numbers),
        cmocka_unit_test(feature_overlap_is_the_mean_over_all_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
