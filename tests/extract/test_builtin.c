#include "support/support.h"

#include "extract/builtin/builtin.h"

#include <string.h>

static void add_review(Reviews *reviews, const char *text, float rating)
{
    uint32_t length = strlen(text);
    Review review = {
        .text = text, .pros = length, .cons = length, .rating = rating, .part = PART_TRAIN};
    g_autofree char *item = g_strdup_printf("i%zu", reviews->count / 2 % 10);
    assert_true(reviews_add(reviews, &review, NULL, item, NULL, NULL));
}

static Mentions *extract(const Lexicon *lexicon, const Reviews *reviews)
{
    g_autoptr(fire_options) options = options_of("threads", "1", NULL);
    g_autoptr(fire_error) err = NULL;
    Mentions *mentions = builtin_extract(lexicon, reviews, options, &err);
    assert_ok(err);
    return mentions;
}

static Mentions *mentions_in(const Lexicon *lexicon, const char *text)
{
    g_autoptr(Reviews) reviews = reviews_new();
    add_review(reviews, text, 3);
    return extract(lexicon, reviews);
}

/* `wanted` has each mention's sign and topic: "+bed -walls". */
static void assert_topics(const Mentions *mentions, const char *wanted)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t m = 0; m < mentions->count; m++)
        g_string_append_printf(found, "%s%c%s", m ? " " : "",
                               mentions->rows[m].tone > 0 ? '+' : '-',
                               string_table_text(mentions->phrases, mentions->rows[m].topic));
    assert_string_equal(found->str, wanted);
}

static void assert_read_with(const Lexicon *lexicon, const char *text, const char *wanted)
{
    g_autoptr(Mentions) mentions = mentions_in(lexicon, text);
    assert_topics(mentions, wanted);
}

/* By general English alone. */
static void assert_read(const char *text, const char *wanted)
{
    assert_read_with(NULL, text, wanted);
}

/* `feature` is "" for none. */
static void assert_worded(const char *text, const char *need, const char *feature)
{
    g_autoptr(Mentions) mentions = mentions_in(NULL, text);
    if (mentions->count != 1)
        fail_msg("\"%s\" has %zu mentions", text, mentions->count);
    const char *found = string_table_text(mentions->phrases, mentions->rows->feature);
    assert_string_equal(string_table_text(mentions->phrases, mentions->rows->need), need);
    assert_string_equal(found ? found : "", feature);
}

TEST(each_opinion_goes_to_the_thing_that_it_judges)
{
    assert_read("The bed was comfortable but the walls were thin", "+bed -walls");
    assert_read("The zip and the strap are flimsy", "-zip -strap");
    assert_read("We loved the pool and the garden", "+pool +garden");
    assert_read("We had breakfast and it was awful", "-breakfast");
    assert_read("We found the staff to be rude", "-staff");
    assert_read("I can't believe how comfortable the bed was", "+bed");
    assert_read("Everything about the lid is awful", "-lid");
    assert_read("The lid leaks", "-lid");
    assert_read("The size of the screen is perfect", "+screen");
}

TEST(some_words_name_their_own_topic)
{
    assert_read("It faces a noisy street", "-noise");
    assert_read("It was overpriced", "-price");
    assert_read("The fees are reasonable", "+price");
    assert_read("Tastes great", "+taste");
    assert_read("Our stay was wonderful", "+experience");
    assert_read("The ending is quietly moving", "+ending");
}

TEST(denial_wishing_excess_and_lack_turn_an_opinion)
{
    assert_read("The staff weren’t helpful", "-staff");
    assert_read("The coffee was not bad", "+coffee");
    assert_read("I don't think the strap is good", "-strap");
    assert_read("The screen could be brighter", "-screen");
    assert_read("It could use better lighting", "-lighting");
    assert_read("The sauce is too sweet", "-sauce");
    assert_read("There is no elevator", "-elevator");
    assert_read("The remote didn't work", "-remote");
}

TEST(a_denied_comparison_is_praise)
{
    assert_read("The staff couldn't be friendlier", "+staff");
    assert_read("You won't find a better location", "+location");
}

TEST(less_of_a_burden_is_praise)
{
    assert_read("Low price. High quality", "+price +quality");
    assert_read("The price is high", "-price");
    assert_read("There was no noise", "+noise");
    assert_read("Noise wasn't a problem", "+noise");
    assert_read("It reduces the noise", "+noise");
}

TEST(what_is_not_claimed_of_the_item_is_no_mention)
{
    assert_read("We arrived on Monday by train", "");
    assert_read("If the bed is comfortable, I sleep", "");
    assert_read("I wanted a sharp lens", "");
    assert_read("I also own more expensive cables", "");
    assert_read("I have worked in restaurants", "");
    assert_read("房间很安静 \xff", "");
}

TEST(needs_and_features_read_as_english)
{
    assert_worded("The bed was comfortable", "a comfortable bed", "comfortable bed");
    assert_worded("The walls were thin", "good walls", "thin walls");
    assert_worded("The staff were not helpful", "good staff", "unhelpful staff");
    assert_worded("There is no elevator", "a good elevator", "lack of elevator");
    assert_worded("It has no natural light", "good light", "lack of natural light");
    assert_worded("It is so predictable", "originality", "lack of originality");
    assert_worded("It was noisy", "peace and quiet", "");
    assert_worded("The lid is hard to open", "a good lid", "");
    assert_worded("It is well paced", "good pacing", "");
}

TEST(a_quote_keeps_the_word_that_turns_it)
{
    const char *text = "We came late. I don't think the strap is good. Bye";
    g_autoptr(Mentions) mentions = mentions_in(NULL, text);
    g_autofree char *quote = g_strndup(text + mentions->rows->start, mentions->rows->length);
    assert_string_equal(quote, "I don't think the strap is good");
}

TEST(in_a_column_of_pros_or_cons_to_name_a_thing_is_to_judge_it)
{
    g_autoptr(Reviews) reviews = reviews_new();
    add_review(reviews, "The box\nThe battery\nThe hinge", 3);
    reviews->rows->pros = strlen("The box\n");
    reviews->rows->cons = strlen("The box\nThe battery\n");

    g_autoptr(Mentions) mentions = extract(NULL, reviews);

    assert_topics(mentions, "+battery -hinge");
}

TEST(ratings_teach_the_tones_of_new_words_and_a_saved_lexicon_keeps_them)
{
    g_autoptr(Reviews) reviews = reviews_new();
    for (int r = 0; r < 100; r++) {
        add_review(reviews, "The lid is great. The spout is great.", 5);
        add_review(reviews, "The lid is awful. The spout is awful.", 1);
        add_review(reviews, "The lid is very zarn.", 5);
        add_review(reviews, "The lid is very wug.", 1);
    }
    g_autoptr(fire_options) options = options_of("threads", "1", NULL);
    g_autoptr(Encoder) encoder = encoder_new(options);
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Lexicon) learned = lexicon_learn(reviews, encoder, options, &err);
    assert_ok(err);
    g_autoptr(GBytes) bytes = lexicon_to_bytes(learned);
    g_autoptr(Lexicon) lexicon = lexicon_from_bytes(bytes, &err);
    assert_ok(err);

    const char *text = "The lid is zarn. The lid is wug. The lid is not zarn.";
    assert_read(text, "");
    assert_read_with(lexicon, text, "+lid -lid -lid");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_opinion_goes_to_the_thing_that_it_judges),
        cmocka_unit_test(some_words_name_their_own_topic),
        cmocka_unit_test(denial_wishing_excess_and_lack_turn_an_opinion),
        cmocka_unit_test(a_denied_comparison_is_praise),
        cmocka_unit_test(less_of_a_burden_is_praise),
        cmocka_unit_test(what_is_not_claimed_of_the_item_is_no_mention),
        cmocka_unit_test(needs_and_features_read_as_english),
        cmocka_unit_test(a_quote_keeps_the_word_that_turns_it),
        cmocka_unit_test(in_a_column_of_pros_or_cons_to_name_a_thing_is_to_judge_it),
        cmocka_unit_test(ratings_teach_the_tones_of_new_words_and_a_saved_lexicon_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
