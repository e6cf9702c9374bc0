#include "support/support.h"

#include "aspects/traits/explicit.h"

/* `opinion` is a part of `text`, which is all one mention. The item averages four stars. */
static bool is_explicit(const char *text, const char *opinion, float tone, float rating)
{
    uint32_t start = strstr(text, opinion) - text;
    Mention mention = {
        .tone = tone, .length = strlen(text), .opinion = {start, start + strlen(opinion)}};
    g_autoptr(Words) scratch = words_new();
    return mention_is_explicit(&(Review){.text = (char *)text, .rating = rating}, &mention, 4,
                               scratch);
}

TEST(a_description_is_no_opinion_whatever_the_tagger_says)
{
    assert_true(is_explicit("lovely head", "lovely", 1, 4));
    assert_false(is_explicit("white head", "white", 1, 4));
    assert_false(is_explicit("nutty aroma", "nutty", -1, 2));
}

TEST(a_denial_an_excess_or_a_burden_turns_the_tone)
{
    assert_false(is_explicit("not very comfortable", "comfortable", 1, 4));
    assert_true(is_explicit("not very comfortable", "comfortable", -1, 4));
    assert_true(is_explicit("never noisy", "noisy", 1, 4));
    assert_true(is_explicit("too sweet", "sweet", -1, 4));
    assert_true(is_explicit("a low price", "low", 1, 4));
}

TEST(a_mild_word_is_a_complaint_only_with_a_lower_rating)
{
    assert_false(is_explicit("dry finish", "dry", -1, 5));
    assert_true(is_explicit("dry finish", "dry", -1, 3));
    assert_true(is_explicit("rude staff", "rude", -1, 5));
}

TEST(a_mention_that_the_tagger_did_not_read_is_taken_at_its_word)
{
    assert_true(is_explicit("we circled for an hour", "", -1, 5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_description_is_no_opinion_whatever_the_tagger_says),
        cmocka_unit_test(a_denial_an_excess_or_a_burden_turns_the_tone),
        cmocka_unit_test(a_mild_word_is_a_complaint_only_with_a_lower_rating),
        cmocka_unit_test(a_mention_that_the_tagger_did_not_read_is_taken_at_its_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
