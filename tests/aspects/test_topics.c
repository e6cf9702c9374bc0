/* Which topics make one aspect, and which make none, in a shop of ice creams with given mentions.
 */
#include "support/support.h"

#include "aspects/clustering.h"

#include <string.h>

enum { REVIEWS = 400 };

/* A review has three of these, and judges each one's topic. */
static const struct {
    const char *topic, *text;
} lines[] = {
    {"chocolate", "The chocolate is rich."},
    {"caramel", "The caramel is gooey."},
    {"ice cream", "I love this ice cream."},
    {"ambience", "The ambience is warm."},
    {"ambiance", "A cosy ambiance, we felt."},
    {"screen", "The screen is dim."},
    {"tv", "The TV is tiny."},
    {"monitor", "The monitor froze."},
    {"marshmallow", "The marshmallow is airy."},
    {"marshmellow", "The marshmellow is airy."},
    {"zenobia", "We think Zenobia is great."},
    {"price", "It is a fair price. I stocked up at this price."},
    {"diet", "My diet is awful."},
};

static struct {
    Mentions *mentions;
    Aspects *aspects;
} shop;

static void add_review(Reviews *reviews, size_t number)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t l = 0; l < 3; l++) {
        size_t line = (number + 4 * l) % G_N_ELEMENTS(lines);
        Mention mention = {string_table_add(shop.mentions->phrases, lines[line].topic),
                           NO_STRING,
                           NO_STRING,
                           1,
                           text->len,
                           strlen(lines[line].text)};
        g_string_append_printf(text, "%s ", lines[line].text);
        assert_true(mentions_add(shop.mentions, &mention, NULL));
    }
    Review review = {.text = text->str, .rating = 4, .part = PART_TRAIN};
    assert_true(reviews_add(reviews, &review, NULL, "p1", "Chocolate Caramel Swirl", NULL));
    assert_true(mentions_end_review(shop.mentions, NULL));
}

static int open_shop(void **state G_GNUC_UNUSED)
{
    g_autoptr(Reviews) reviews = reviews_new();
    shop.mentions = mentions_new();
    for (size_t r = 0; r < REVIEWS; r++)
        add_review(reviews, r);

    g_autoptr(fire_options) options = options_of("threads", "1", NULL);
    g_autoptr(Encoder) encoder = encoder_new(options);
    g_autoptr(Clustering) clustering =
        clustering_learn(reviews, shop.mentions, encoder, options, &shop.aspects, NULL);
    return !clustering || !clustering_assign(clustering, shop.mentions, encoder, NULL);
}

static int close_shop(void **state G_GNUC_UNUSED)
{
    mentions_free(shop.mentions);
    aspects_free(shop.aspects);
    return 0;
}

static uint16_t aspect_of(const char *topic)
{
    const Mention *mention = shop.mentions->rows;
    while (mention->topic != string_table_find(shop.mentions->phrases, topic))
        mention++;
    return mention->item_aspect;
}

static bool is_cited(const char *topic)
{
    return aspect_of(topic) != NO_ASPECT && shop.aspects->rows[aspect_of(topic)].citable;
}

TEST(spellings_and_listed_synonyms_make_one_aspect)
{
    assert_true(is_cited("ambience") && is_cited("marshmallow") && is_cited("screen"));
    assert_int_equal(aspect_of("ambiance"), aspect_of("ambience"));
    assert_int_equal(aspect_of("marshmellow"), aspect_of("marshmallow"));
    assert_int_equal(aspect_of("tv"), aspect_of("screen"));
    assert_int_equal(aspect_of("monitor"), aspect_of("screen"));
    assert_int_not_equal(aspect_of("ambience"), aspect_of("screen"));
}

TEST(an_ingredient_in_the_item_s_name_is_not_the_item)
{
    assert_true(is_cited("chocolate") && is_cited("caramel"));
    assert_false(is_cited("ice cream"));
}

TEST(a_name_is_no_aspect)
{
    assert_int_equal(aspect_of("zenobia"), NO_ASPECT);
}

TEST(a_price_is_never_the_item)
{
    assert_true(is_cited("price"));
}

TEST(what_is_always_the_reviewer_s_own_is_no_aspect_however_often_it_is_judged)
{
    assert_int_equal(aspect_of("diet"), NO_ASPECT);
}

/* It then cancels, which spares the work. */
static bool note_total(void *noted, const char *stage, size_t done G_GNUC_UNUSED, size_t total,
                       const char *note G_GNUC_UNUSED)
{
    if (g_strcmp0(stage, "embedding phrases") != 0)
        return true;
    *(size_t *)noted = total;
    return false;
}

TEST(the_paper_s_method_embeds_every_phrase_and_counts_up_to_them_all)
{
    enum { PHRASES = 10050 };
    g_autoptr(Reviews) reviews = reviews_new();
    g_autoptr(Mentions) mentions = mentions_new();
    for (int r = 0; r < PHRASES; r++) {
        g_autofree char *text = g_strdup_printf("a need n%dx", r);
        uint32_t phrase = string_table_add(mentions->phrases, text);
        Review review = {.text = text, .rating = 4, .part = PART_TRAIN};
        assert_true(reviews_add(reviews, &review, NULL, "p1", NULL, NULL) &&
                    mentions_add(mentions, &(Mention){phrase, phrase, phrase, 1}, NULL) &&
                    mentions_end_review(mentions, NULL));
    }

    size_t total = 0;
    g_autoptr(fire_options) options = options_of("method", "paper", "threads", "1", NULL);
    fire_options_set_progress(options, note_total, &total);
    g_autoptr(Encoder) encoder = encoder_new(options);
    g_autoptr(Aspects) aspects = NULL;
    assert_null(clustering_learn(reviews, mentions, encoder, options, &aspects, NULL));
    assert_int_equal(total, PHRASES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_and_listed_synonyms_make_one_aspect),
        cmocka_unit_test(an_ingredient_in_the_item_s_name_is_not_the_item),
        cmocka_unit_test(a_name_is_no_aspect),
        cmocka_unit_test(a_price_is_never_the_item),
        cmocka_unit_test(what_is_always_the_reviewer_s_own_is_no_aspect_however_often_it_is_judged),
        cmocka_unit_test(the_paper_s_method_embeds_every_phrase_and_counts_up_to_them_all),
    };
    return cmocka_run_group_tests(tests, open_shop, close_shop);
}
