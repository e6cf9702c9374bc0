/* One invented shop, read and clustered once. Each of its topics shows one rule. */
#include "support/support.h"

#include "aspects/clustering.h"
#include "base/random.h"
#include "extract/builtin/builtin.h"

#include <string.h>

enum { REVIEWS = 900 };

static const struct {
    double share; /* Of the reviews that have it. */
    bool moves_rating;
    const char *praise[2], *fault[2];
} lines[] = {
    {0.6,
     true,
     {"The room was spacious", "A large room"},
     {"The room was cramped", "A small room"}},
    {0.6,
     true,
     {"The bathroom was spacious", "A large bathroom"},
     {"The bathroom was cramped", "A small bathroom"}},
    {0.4,
     true,
     {"The staff were friendly", "The staff were friendly"},
     {"The staff were rude", "The employees were rude"}},
    {0.4,
     true,
     {"The wifi was fast", "The internet was fast"},
     {"The wifi was slow", "The internet was slow"}},
    {0.4, true, {"It was quiet", "There was no noise"}, {"It was noisy", "The noise was awful"}},
    {0.4,
     false,
     {"They play a clean game", "It was clean"},
     {"They tell dirty jokes", "It was dirty"}},
    {0.3,
     false,
     {"This hotel is great", "I love this hotel"},
     {"This hotel is bad", "I hate this hotel"}},
    {0.2,
     false,
     {"I took my trusty old camera", "My camera is great. I took my camera"},
     {"I took my camera", "I lost my camera"}},
};

static struct {
    fire_options *options;
    Encoder *encoder;
    Reviews *reviews;
    Mentions *mentions;
    Aspects *aspects;
    Clustering *clustering;
} shop;

static void add_review(int number, Random *random)
{
    /* One person's hobbyhorse. */
    g_autoptr(GString) text = g_string_new(number % 30 ? "" : "The aquarium was lovely. ");
    float rating = 3;
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        if (random_uniform(random) >= lines[l].share)
            continue;
        bool praise = random_uniform(random) < 0.5, second = random_uniform(random) < 0.4;
        g_string_append_printf(text, "%s. ", (praise ? lines[l].praise : lines[l].fault)[second]);
        rating += lines[l].moves_rating ? (praise ? 0.4f : -0.4f) : 0;
    }
    Review review = {.text = text->str,
                     .pros = text->len,
                     .cons = text->len,
                     .rating = rating,
                     .part = PART_TRAIN};
    g_autofree char *user = g_strdup_printf("u%d", number % 30);
    g_autofree char *item = g_strdup_printf("i%d", number / 30);
    assert_true(reviews_add(shop.reviews, &review, user, item, NULL, NULL));
}

static int open_shop(void **state G_GNUC_UNUSED)
{
    shop.options = options_of("threads", "1", NULL);
    shop.encoder = encoder_new(shop.options);
    shop.reviews = reviews_new();
    Random random = {1};
    for (int r = 0; r < REVIEWS; r++)
        add_review(r, &random);

    g_autoptr(fire_error) err = NULL;
    g_autoptr(Tagger) tagger = tagger_new();
    shop.mentions = builtin_extract(tagger, shop.reviews, shop.options, &err);
    assert_ok(err);
    shop.clustering = clustering_learn(shop.reviews, shop.mentions, shop.encoder, shop.options,
                                       &shop.aspects, &err);
    assert_ok(err);
    assert_true(clustering_assign(shop.clustering, shop.mentions, shop.encoder, &err));
    return 0;
}

static int close_shop(void **state G_GNUC_UNUSED)
{
    clustering_free(shop.clustering);
    aspects_free(shop.aspects);
    mentions_free(shop.mentions);
    reviews_free(shop.reviews);
    encoder_free(shop.encoder);
    fire_options_free(shop.options);
    return 0;
}

/* NULL if the topic is mentioned, but in no aspect. */
static const Aspect *aspect_of(const char *topic)
{
    const Mentions *mentions = shop.mentions;
    for (const Mention *mention = mentions->rows; mention < mentions->rows + mentions->count;
         mention++)
        if (strcmp(string_table_text(mentions->phrases, mention->topic), topic) == 0)
            return mention->item_aspect == NO_ASPECT ? NULL
                                                     : &shop.aspects->rows[mention->item_aspect];
    fail_msg("\"%s\" is never mentioned", topic);
    return NULL;
}

static void assert_taken_as(const Clustering *clustering, const char *phrase, const char *wanted)
{
    uint16_t aspect = 0;
    assert_true(clustering_match(clustering, phrase, shop.encoder, &aspect, NULL));
    assert_string_equal(aspect == NO_ASPECT ? "" : shop.aspects->rows[aspect].name, wanted);
}

TEST(synonyms_make_one_aspect)
{
    assert_string_equal(aspect_of("employees")->name, "staff");
    assert_string_equal(aspect_of("internet")->name, "wifi");
}

TEST(things_that_are_described_alike_stay_apart_if_reviews_judge_both)
{
    assert_string_equal(aspect_of("room")->name, "room");
    assert_string_equal(aspect_of("bathroom")->name, "bathroom");
}

TEST(an_aspect_is_worded_as_reviewers_word_it)
{
    const Aspect *staff = aspect_of("staff");
    assert_string_equal(staff->need, "friendly staff");
    assert_string_equal(staff->praise, "friendly staff");
    assert_string_equal(staff->fault, "rude staff");
    assert_string_equal(aspect_of("noise")->need, "peace and quiet");
}

TEST(the_item_itself_and_figures_of_speech_cannot_be_cited)
{
    assert_false(aspect_of("hotel")->citable);
    assert_false(aspect_of("cleanliness")->citable);
    assert_true(aspect_of("noise")->citable);
    assert_true(aspect_of("room")->citable);
}

TEST(the_reviewer_s_own_things_and_one_person_s_topic_make_no_aspect)
{
    assert_null(aspect_of("camera"));
    assert_null(aspect_of("aquarium"));
}

TEST(a_stated_need_finds_its_aspect_or_none_even_after_saving)
{
    g_autoptr(GBytes) bytes = clustering_to_bytes(shop.clustering);
    g_autoptr(Clustering) clustering = clustering_from_bytes(bytes, NULL);
    assert_non_null(clustering);

    assert_taken_as(clustering, "quiet", "noise");
    assert_taken_as(clustering, "a quiet room", "noise");
    assert_taken_as(clustering, "big rooms", "room");
    assert_taken_as(clustering, "friendly", "staff");
    assert_taken_as(clustering, "good broadband", "wifi");
    assert_taken_as(clustering, "a friendly pony", "");
    assert_taken_as(clustering, "a good hotel", "");
}

TEST(the_paper_s_method_clusters_needs_and_features_apart_under_distinct_names)
{
    g_autoptr(fire_options) options =
        options_of("method", "paper", "aspects", "5", "threads", "1", NULL);
    g_autoptr(Aspects) aspects = NULL;
    g_autoptr(Clustering) clustering =
        clustering_learn(shop.reviews, shop.mentions, shop.encoder, options, &aspects, NULL);

    assert_non_null(clustering);
    assert_int_equal(aspects->count, 10);
    for (size_t a = 0; a < aspects->count; a++) {
        assert_int_equal(aspects->rows[a].side, a < 5 ? SIDE_NEED : SIDE_FEATURE);
        for (size_t b = 0; b < a; b++)
            assert_string_not_equal(aspects->rows[a].name, aspects->rows[b].name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(synonyms_make_one_aspect),
        cmocka_unit_test(things_that_are_described_alike_stay_apart_if_reviews_judge_both),
        cmocka_unit_test(an_aspect_is_worded_as_reviewers_word_it),
        cmocka_unit_test(the_item_itself_and_figures_of_speech_cannot_be_cited),
        cmocka_unit_test(the_reviewer_s_own_things_and_one_person_s_topic_make_no_aspect),
        cmocka_unit_test(a_stated_need_finds_its_aspect_or_none_even_after_saving),
        cmocka_unit_test(the_paper_s_method_clusters_needs_and_features_apart_under_distinct_names),
    };
    return cmocka_run_group_tests(tests, open_shop, close_shop);
}
