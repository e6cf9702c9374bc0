#include "support/support.h"

#include "extract/builtin/builtin.h"
#include "extract/builtin/review_mentions.h"

#include <string.h>

static Tagger *tagger;

static int load_tagger(void **state G_GNUC_UNUSED)
{
    tagger = tagger_new();
    return 0;
}

static int free_tagger(void **state G_GNUC_UNUSED)
{
    tagger_free(tagger);
    return 0;
}

static Mentions *mentions_of(const char *body, const char *pros, const char *cons)
{
    g_autofree char *text = g_strconcat(body, pros, cons, NULL);
    Review review = {.text = text, .pros = strlen(body), .cons = strlen(body) + strlen(pros)};
    g_autoptr(fire_error) err = NULL;
    Mentions *mentions = mentions_new();
    review_mentions_add(tagger, &review, mentions, &err);
    assert_ok(err);
    return mentions;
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

static void assert_read(const char *text, const char *wanted)
{
    g_autoptr(Mentions) mentions = mentions_of(text, "", "");
    assert_topics(mentions, wanted);
}

static void assert_span(const char *text, Span span, const char *wanted)
{
    g_autofree char *words = g_strndup(text + span.start, span.end - span.start);
    assert_string_equal(words, wanted);
}

static char *repeated(const char *text, size_t times)
{
    GString *all = g_string_new(NULL);
    while (times-- > 0)
        g_string_append(all, text);
    return g_string_free(all, false);
}

TEST(each_opinion_goes_to_the_thing_that_it_judges)
{
    assert_read("The bed was comfortable but the walls were thin", "+bed -walls");
    assert_read("The zipper and the strap are flimsy", "-zipper -strap");
    assert_read("We loved the pool and the garden", "+pool +garden");
    assert_read("Friendly and helpful staff", "+staff");
    assert_read("The lid leaks", "-lid");
}

TEST(denial_wishing_excess_and_lack_turn_an_opinion)
{
    assert_read("The staff weren’t helpful", "-staff");
    assert_read("The screen could be brighter", "-screen");
    assert_read("The sauce is too sweet", "-sauce");
    assert_read("There is no elevator", "-elevator");
    assert_read("The remote didn't work", "-remote");
}

TEST(what_is_not_claimed_of_the_item_is_no_mention)
{
    assert_read("We arrived on Monday by train", "");
    assert_read("I hope the battery is good", "");
    assert_read("My old speaker was terrible", "");
    assert_read("房间很安静", "");
    assert_read("", "");
}

TEST(a_mention_points_to_its_target_its_opinion_and_their_clause)
{
    const char *text = "I own a café.\nWe came on Monday, and the coffee was delicious.";
    g_autoptr(Mentions) mentions = mentions_of(text, "", "");
    assert_topics(mentions, "+coffee");
    const Mention *mention = mentions->rows;
    assert_span(text, mention->target, "coffee");
    assert_span(text, mention->opinion, "delicious");
    assert_span(text, (Span){mention->start, mention->start + mention->length},
                "the coffee was delicious");
}

TEST(in_a_column_of_pros_or_cons_to_name_a_thing_is_to_judge_it)
{
    g_autoptr(Mentions) mentions = mentions_of("We came on Monday\n", "The battery\n", "The hinge");
    assert_topics(mentions, "+battery -hinge");
}

TEST(a_long_body_gives_so_many_mentions_and_leaves_room_for_the_cons)
{
    g_autofree char *body = repeated("The bed was comfortable. ", 3 * MOST_MENTIONS);
    g_autoptr(Mentions) mentions = mentions_of(body, "", "Rude staff");
    assert_int_equal(mentions->count, MOST_MENTIONS + 1);
    assert_true(mentions->rows[MOST_MENTIONS].tone < 0);
}

TEST(text_past_the_limit_is_not_read)
{
    g_autofree char *filler = repeated("房", MOST_BYTES_READ / 3 + 1);
    g_autofree char *text = g_strconcat("Rude staff\n", filler, "\nLovely pool", NULL);
    assert_read(text, "-staff");
}

TEST(mentions_do_not_depend_on_the_threads)
{
    g_autoptr(Reviews) reviews = reviews_new();
    for (int r = 0; r < 150; r++) {
        g_autofree char *text = g_strdup_printf("Room %d was %s", r, r % 3 ? "lovely" : "awful");
        Review review = {.text = text, .rating = 3, .part = PART_TRAIN};
        review.pros = review.cons = strlen(text);
        assert_true(reviews_add(reviews, &review, NULL, "inn", NULL, NULL));
    }
    g_autoptr(fire_options) one = options_of("threads", "1", NULL);
    g_autoptr(fire_options) three = options_of("threads", "3", NULL);
    g_autoptr(Mentions) alone = builtin_extract(tagger, reviews, one, NULL);
    g_autoptr(Mentions) shared = builtin_extract(tagger, reviews, three, NULL);

    assert_true(alone->count >= reviews->count);
    assert_int_equal(alone->count, shared->count);
    assert_memory_equal(alone->rows, shared->rows, alone->count * sizeof *alone->rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_opinion_goes_to_the_thing_that_it_judges),
        cmocka_unit_test(denial_wishing_excess_and_lack_turn_an_opinion),
        cmocka_unit_test(what_is_not_claimed_of_the_item_is_no_mention),
        cmocka_unit_test(a_mention_points_to_its_target_its_opinion_and_their_clause),
        cmocka_unit_test(in_a_column_of_pros_or_cons_to_name_a_thing_is_to_judge_it),
        cmocka_unit_test(a_long_body_gives_so_many_mentions_and_leaves_room_for_the_cons),
        cmocka_unit_test(text_past_the_limit_is_not_read),
        cmocka_unit_test(mentions_do_not_depend_on_the_threads),
    };
    return cmocka_run_group_tests(tests, load_tagger, free_tagger);
}
