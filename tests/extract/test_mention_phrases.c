/* Triplets are given here, so that these hold for any weights. */
#include "support/support.h"

#include "extract/builtin/mention_phrases.h"
#include "profile/votes.h"
#include "text/tags.h"

#include <string.h>

static Span find(const char *text, const char *words)
{
    const char *at = strstr(text, words);
    assert_non_null(at);
    return (Span){at - text, at - text + strlen(words)};
}

static Judgement judge(Words *words, const char *text, const char *target, const char *opinion,
                       float polarity)
{
    words_read(words, text, strlen(text));
    words_tag(words);
    Triplet triplet = {find(text, target), find(text, opinion), .polarity = polarity};
    return judgement_of(words, &triplet);
}

/* `wanted` is "topic | need | feature". */
static void assert_worded(const char *text, const char *target, const char *opinion, float polarity,
                          const char *wanted)
{
    g_autoptr(Words) words = words_new();
    Judgement judgement = judge(words, text, target, opinion, polarity);
    g_autoptr(GString) topic = g_string_new(NULL), need = g_string_new(NULL);
    g_autoptr(GString) feature = g_string_new(NULL);
    phrase_topic(&judgement, topic);
    phrase_need(&judgement, need);
    phrase_feature(&judgement, feature);
    g_autofree char *found = g_strdup_printf("%s | %s | %s", topic->str, need->str, feature->str);
    assert_string_equal(g_strchomp(found), wanted);
}

static float tone_of(const char *text, const char *opinion)
{
    g_autoptr(Words) words = words_new();
    return judge(words, text, "bed", opinion, 1).tone;
}

TEST(the_topic_is_the_head_of_the_target)
{
    assert_worded("The size of the screen is perfect", "size of the screen", "perfect", 1,
                  "screen | a good screen | perfect screen");
    assert_worded("The view from the roof was poor", "view from the roof", "poor", -1,
                  "view | a good view | poor view");
    assert_worded("Room service was slow", "Room service", "slow", -1,
                  "room service | good room service | slow room service");
}

TEST(some_words_name_their_own_topic)
{
    assert_worded("It faces a noisy street", "street", "noisy", -1,
                  "noise | peace and quiet | noisy street");
    assert_worded("It was noisy", "", "noisy", -1, "noise | peace and quiet |");
    assert_worded("Tastes great", "Tastes", "great", 1, "taste | good taste | great taste");
    assert_worded("It is so predictable", "", "so predictable", -1,
                  "originality | originality | lack of originality");
    assert_worded("I sent it back", "", "sent it back", -1, "experience | a good experience |");
}

TEST(a_feature_carries_the_tone_or_is_left_out)
{
    assert_worded("The bed was comfortable", "bed", "comfortable", 1,
                  "bed | a comfortable bed | comfortable bed");
    assert_worded("The staff were not helpful", "staff", "not helpful", -1,
                  "staff | good staff | unhelpful staff");
    assert_worded("The sauce is too sweet", "sauce", "too sweet", -1,
                  "sauce | a good sauce | overly sweet sauce");
    assert_worded("There is no elevator", "elevator", "no", -1,
                  "elevator | a good elevator | lack of elevator");
    assert_worded("The lid is hard to open", "lid", "hard to open", -1, "lid | a good lid |");
    assert_worded("I wish the lid were sturdy", "lid", "sturdy", -1, "lid | a good lid |");
    assert_worded("The lid should be thick", "lid", "thick", -1, "lid | a good lid |");
}

TEST(a_person_is_never_a_topic)
{
    assert_worded("Maria was awful", "Maria", "awful", -1,
                  "experience | a good experience | awful experience");
}

TEST(stronger_words_give_stronger_tones)
{
    assert_true(tone_of("A decent bed", "decent") < tone_of("A good bed", "good"));
    assert_true(tone_of("A good bed", "good") < tone_of("A very good bed", "good"));
    assert_true(tone_of("A good bed", "good") < tone_of("A superb bed", "superb"));
}

static float complaint_tone(const char *text, const char *opinion)
{
    g_autoptr(Words) words = words_new();
    return judge(words, text, "bed", opinion, -1).tone;
}

TEST(a_complaint_counts_for_less_where_no_word_bears_it_out)
{
    float faulted = complaint_tone("The bed was bad", "bad");
    float described = complaint_tone("The bed was made of pine", "made of pine");
    assert_true(faulted < described);
    assert_int_equal(verdict_of(described), FAULT);
    assert_int_equal(verdict_of(complaint_tone("The bed was comfy", "comfy")), UNCLEAR);
    assert_true(complaint_tone("The bed was not comfy", "not comfy") == faulted);
}

TEST(a_quote_keeps_the_word_that_turns_it)
{
    const char *text = "We came late. I don't think the strap is good. Bye";
    g_autoptr(Words) words = words_new();
    judge(words, text, "", "", 0);
    Span quote = quote_around(words, find(text, "strap is good"));
    Span wanted = find(text, "I don't think the strap is good");
    assert_memory_equal(&quote, &wanted, sizeof quote);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_topic_is_the_head_of_the_target),
        cmocka_unit_test(some_words_name_their_own_topic),
        cmocka_unit_test(a_feature_carries_the_tone_or_is_left_out),
        cmocka_unit_test(a_person_is_never_a_topic),
        cmocka_unit_test(stronger_words_give_stronger_tones),
        cmocka_unit_test(a_complaint_counts_for_less_where_no_word_bears_it_out),
        cmocka_unit_test(a_quote_keeps_the_word_that_turns_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
