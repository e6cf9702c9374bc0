/* What is said in particular cases. */
#include "support/support.h"
#include "write/cases.h"
#include "write/grammar.h"
#include "write/item_name.h"

/* For many items, since each has its own choice of words. */
static void assert_always(const char *members, const char *pattern)
{
    for (int seed = 0; seed < 40; seed++) {
        g_autoptr(json_t) json = NULL;
        g_autoptr(Explanation) explanation = explanation_stated(members, &json);
        g_autofree char *item = g_strdup_printf("h%d", seed);
        explanation->item = item;
        grammar_write(explanation);
        assert_matches(explanation->versus.item ? explanation->versus.text : explanation->text,
                       pattern, true);
    }
}

#define POOL "'aspect': 1, 'name': 'pool', 'feature': 'warm pool', 'tone': 'praise'"
#define CABLE_CAR "'traits': [{'trait': 'cable car', 'place': true, 'reviews': 19}]"

TEST(one_review_is_never_called_reviewers)
{
    assert_always("'reasons': [{" POOL ", 'contribution': 0.1, 'item': {'praise': 1}}]",
                  "^(?!.*pool)");
    assert_always(
        "'reasons': [{" POOL
        ", 'link': 'stated', 'personal': true, 'contribution': 0.1, 'item': {'praise': 1}}]",
        "one reviewer here likes the warm pool");
}

#define PRAISED_POOL "'reasons': [{" POOL ", 'contribution': 0.05, 'item': {'praise': 9}}], "

TEST(a_trait_words_the_reason_that_it_backs)
{
    assert_always(PRAISED_POOL
                  "'consensus': [{'aspect': 1, 'reviews': 7, 'wording': 'pool'}], 'traits': "
                  "[{'trait': 'rooftop pool', 'tone': 'praise', 'reviews': 6}]",
                  "^(?!.*warm).* its rooftop pool");
}

TEST(a_reason_is_claimed_only_in_words_that_several_reviews_agree_on)
{
    assert_always(PRAISED_POOL "'consensus': [{'aspect': 1, 'reviews': 3, 'wording': 'hot tub'}]",
                  "^(?!.*pool).* its hot tub");

    assert_always(PRAISED_POOL "'consensus': []", "^(?!.*pool)");
}

TEST(a_large_cause_with_many_mentions_is_given_whatever_their_words)
{
    assert_always("'reasons': [{" POOL
                  ", 'contribution': 0.3, 'item': {'praise': 9}}], 'consensus': []",
                  "warm pool");
}

TEST(a_sentence_says_what_the_item_is_and_where)
{
    assert_always(PRAISED_POOL CABLE_CAR ", 'kind': 'inn', 'town': 'Lisbon'",
                  "^An inn in Lisbon near the cable car, \\w+ for its warm pool\\.$");
    assert_always(
        "'kind': 'stout', 'traits': [{'trait': 'coffee', 'note': true, 'reviews': 9}, {'trait': 'oak', 'note': true, 'reviews': 5}, "
        "{'trait': 'earthy', 'quality': true, 'tone': 'praise', 'reviews': 5}]",
        "^A stout with notes of coffee and oak, rated 4.5");
    assert_always("'kind': 'stout', 'traits': [{'trait': 'coffee', 'note': true, 'reviews': 9}, "
                  "{'trait': 'earthy', 'quality': true, 'tone': 'praise', 'reviews': 5}]",
                  "^An earthy stout with notes of coffee, rated 4.5");
    assert_always(PRAISED_POOL "'kind': 'cabins'", "^These cabins are \\w+ for their warm pool");
}

TEST(an_excerpt_that_gives_the_reason_stands_in_for_it)
{
    assert_always(PRAISED_POOL "'kind': 'inn', 'excerpt': 'The pool is open all night'",
                  "^Of this inn, one reviewer says “The pool is open all night”\\.$");
}

#define LIKE_PAST(past) \
    "'terms': [{'kind': 'trait', 'item': 'h9', 'contribution': 1}], 'past': {" past "}, "

TEST(an_item_of_another_kind_is_neither_similar_nor_this_one)
{
    assert_always(LIKE_PAST("'kind': 'amp'") "'kind': 'cable'",
                  "^This cable is recommended because of the amp you bought");
    assert_always(LIKE_PAST("'kind': 'amp'") "'sentiment': 'positive'",
                  "^This item is recommended because of the amp you bought");
}

TEST(a_past_item_with_no_name_is_called_by_its_kind_and_town_and_neither_is_said_twice)
{
    assert_always(LIKE_PAST("'kind': 'inn', 'town': 'NYC'") CABLE_CAR
                  ", 'kind': 'inn', 'town': 'New York'",
                  "^Similar to the inn you bought in NYC, this one is near the cable car\\.$");
    assert_always(LIKE_PAST("'kind': 'inn', 'town': 'Porto'") CABLE_CAR
                  ", 'kind': 'inn', 'town': 'Lisbon'",
                  "in Porto, this inn in Lisbon is near");
    assert_always(LIKE_PAST("'kind': 'tuner'") "'kind': 'capo'",
                  "^This capo is recommended because of the tuner you bought\\.$");
}

TEST(praise_that_falls_short_of_other_items_is_said_to_do_just_that)
{
    assert_always(
        "'reasons': [{'name': 'service', 'feature': 'service', 'tone': 'fault', 'relative': "
        "true, 'contribution': -0.6, 'item': {'praise': 9, 'complaints': 2}}]",
        "4.5 stars .*, though its service gets less praise than most");
}

TEST(a_fault_known_only_from_ratings_is_not_put_in_reviewers_mouths)
{
    assert_always(
        "'traits': [{'trait': 'new recipe', 'tone': 'fault', 'unjudged': true, 'reviews': 6}]",
        "low ratings often mention the new recipe");
}

TEST(a_complaint_that_costs_no_stars_is_no_drawback)
{
#define FINISH(idle)                                                                                                                          \
    "'reasons': [{'name': 'finish', 'feature': 'dry finish', 'tone': 'fault', 'contribution': -0.1, 'item': {'complaints': 9, 'idle': " #idle \
    "}}]"
    assert_always(FINISH(false), "dry finish");
    assert_always(FINISH(true), "^(?!.*finish)");
}

TEST(a_list_s_sentence_gives_the_top_term_and_the_past_item)
{
    assert_always(
        "'terms': [{'kind': 'together', 'item': 'h9', 'item_name': 'Old Mill', 'people': 14, "
        "'contribution': 1}]",
        "^People who chose Old Mill, which you bought, often chose this one");
    assert_always(CABLE_CAR ", 'terms': [{'kind': 'trait', 'item': 'h9', 'item_name': 'Old Mill', "
                            "'given': true, 'trait': 'cable car', 'contribution': 1}]",
                  "^Like Old Mill, this one is near the cable car\\.$");
    assert_always("'terms': [{'kind': 'popular', 'contribution': 2}, {'kind': 'together', 'item': "
                  "'B00123', 'people': 3, 'contribution': 1}]",
                  "an item you bought also chose this popular pick");
    assert_always("'terms': [{'kind': 'trending', 'contribution': 2}, {'kind': 'together', 'item': "
                  "'h9', 'people': 3, 'contribution': -1}]",
                  "^This trending pick averages");
}

TEST(a_need_is_repeated_as_it_was_typed_and_answered)
{
    assert_always(CABLE_CAR
                  ", 'terms': [{'kind': 'need', 'need': 'near {transit}', 'trait': 'cable car', "
                  "'contribution': 1}]",
                  "^You asked for “near {transit}”, and .* near the cable car");
    assert_always(
        "'terms': [{'kind': 'need', 'need': 'cheap tuner', 'matched': 'tuner', 'contribution': 1}]",
        "its listing mentions “tuner”");
}

TEST(an_excerpt_is_given_as_one_person_s_and_takes_the_side_of_the_prediction)
{
    assert_always("'excerpt': 'The shuttle runs hourly'",
                  "^One reviewer says “The shuttle runs hourly”");
    assert_always("'excerpt': 'The shuttle runs hourly', 'sentiment': 'negative'",
                  "^(?!.*shuttle)");
    assert_always("'complaint': 'A dull and noisy stay'", "^(?!.*dull)");
    assert_always("'complaint': 'A dull and noisy stay', 'sentiment': 'negative', 'item_rating': 2",
                  "2.0 stars.*: “A dull and noisy stay”");
}

#define OLD_STORY \
    "'traits': [{'trait': 'big chunks', 'tone': 'praise', 'reviews': 9}, {'trait': 'leaky tub', 'tone': 'fault', 'reviews': 9}], "

TEST(an_item_that_has_changed_says_since_and_drops_its_old_faults)
{
    assert_always(
        OLD_STORY
        "'change': {'time': 1741000000, 'before': 4.7, 'after': 2.9, 'trait': 'new recipe'}",
        "big chunks, but since March 2025 ratings have fallen from 4.7 to 2.9, with more mentions of “new recipe”");
    assert_always(
        OLD_STORY
        "'sentiment': 'neutral', 'change': {'time': 1741000000, 'before': 2, 'after': 4.5}",
        "^(?!.*leaky).*; since March 2025 ratings have risen");
}

TEST(a_rating_is_cited_only_where_it_agrees_with_the_prediction)
{
    assert_always("'item_rating': 2.0", "^(?!.*2\\.0)");
    assert_always("'sentiment': 'negative'", "^(?!.*4\\.5).*disappoint");
}

TEST(an_unknown_item_is_said_to_have_no_reviews)
{
    assert_always("'reviews': {'item': 0}, 'item_rating': null", "has no reviews yet");
}

TEST(a_name_keeps_its_case_and_a_slug_or_a_long_title_is_left_out)
{
    assert_always("'item_name': 'iPod'", "^iPod ");
    const char *const unprintable[] = {
        "old-mill",        "Old_Mill",
        "B000123",         "m/alien",
        "12345",           "sku 1_2",
        "Tr\uFFFDegs Ale", "Deluxe Cable, 10 ft, Black, with Gold Plugs (Pack of Two)"};
    for (size_t n = 0; n < G_N_ELEMENTS(unprintable); n++)
        assert_null(printable_name("Alder", unprintable[n]));
    assert_string_equal(printable_name("Spider-Man", NULL), "Spider-Man");
    assert_string_equal(printable_name("p1", "Café 22"), "Café 22");
}

TEST(the_papers_method_names_a_need_without_tying_it_to_a_feature)
{
    assert_always(
        "'method': 'paper', 'known': {'user': true}, 'reasons': [{'name': 'noise', 'need': "
        "'a quiet night', 'link': 'strong', 'contribution': 0.3}, {" POOL
        ", 'contribution': 0.1, 'item': {'praise': 4}}]",
        "^(?=.*pool).*your (interest in|liking for) a quiet night");
}

TEST(a_what_if_says_what_was_supposed_and_where_the_score_goes)
{
    assert_always("'score': 4.2, 'what_if': {'before': 3.9, 'change': 0.3, 'changes': [{'name': "
                  "'pool', 'tone': 0.4, 'from': -0.5}, {'name': 'bed', 'tone': null}]}",
                  "^If .*better of the pool and the bed did not count, .* "
                  "(rise|go up) from 3.90 to 4.20");
    assert_always(
        "'score': 3.9, 'what_if': {'before': 3.9, 'changes': [{'name': 'bed', 'tone': -1}]}",
        "^If reviews of the bed were scathing, .* stay at 3.90");
}

#define VERSUS(difference, contribution)                                                     \
    "'item_name': 'Alder', 'versus': {'item': 'h2', 'difference': " #difference              \
    ", 'reasons': [{'name': 'noise', "                                                       \
    "'contribution': " #contribution ", 'item': {'tone': 'fault', 'feature': 'thin walls', " \
    "'complaints': 4}, 'other': {'tone': 'praise', 'feature': 'quiet rooms', 'praise': 9}}]}"

TEST(a_comparison_leads_with_the_winner_and_gives_each_item_its_own_feature)
{
    assert_always(VERSUS(-0.4, -0.3),
                  "^The other one .* than Alder: .* its quiet rooms .* the latter's thin walls");
    assert_always(VERSUS(0.4, -0.3), "^Alder .* than the other.*, though it trails on the noise");
    assert_always(VERSUS(0.001, -0.3), "too close to call");
}

TEST(a_comparison_of_ranks_gives_the_term_that_decides_it)
{
    assert_always("'versus': {'item': 'h2', 'difference': -1, 'terms': [{'kind': 'rating', "
                  "'contribution': 0.5}, {'kind': 'popular', 'contribution': -1.5}]}",
                  "^The other one ranks above this one, mainly because more people choose it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_review_is_never_called_reviewers),
        cmocka_unit_test(a_trait_words_the_reason_that_it_backs),
        cmocka_unit_test(a_reason_is_claimed_only_in_words_that_several_reviews_agree_on),
        cmocka_unit_test(a_large_cause_with_many_mentions_is_given_whatever_their_words),
        cmocka_unit_test(a_sentence_says_what_the_item_is_and_where),
        cmocka_unit_test(an_item_of_another_kind_is_neither_similar_nor_this_one),
        cmocka_unit_test(an_excerpt_that_gives_the_reason_stands_in_for_it),
        cmocka_unit_test(
            a_past_item_with_no_name_is_called_by_its_kind_and_town_and_neither_is_said_twice),
        cmocka_unit_test(praise_that_falls_short_of_other_items_is_said_to_do_just_that),
        cmocka_unit_test(a_fault_known_only_from_ratings_is_not_put_in_reviewers_mouths),
        cmocka_unit_test(a_complaint_that_costs_no_stars_is_no_drawback),
        cmocka_unit_test(a_list_s_sentence_gives_the_top_term_and_the_past_item),
        cmocka_unit_test(a_need_is_repeated_as_it_was_typed_and_answered),
        cmocka_unit_test(an_excerpt_is_given_as_one_person_s_and_takes_the_side_of_the_prediction),
        cmocka_unit_test(an_item_that_has_changed_says_since_and_drops_its_old_faults),
        cmocka_unit_test(a_rating_is_cited_only_where_it_agrees_with_the_prediction),
        cmocka_unit_test(an_unknown_item_is_said_to_have_no_reviews),
        cmocka_unit_test(a_name_keeps_its_case_and_a_slug_or_a_long_title_is_left_out),
        cmocka_unit_test(the_papers_method_names_a_need_without_tying_it_to_a_feature),
        cmocka_unit_test(a_what_if_says_what_was_supposed_and_where_the_score_goes),
        cmocka_unit_test(a_comparison_leads_with_the_winner_and_gives_each_item_its_own_feature),
        cmocka_unit_test(a_comparison_of_ranks_gives_the_term_that_decides_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
