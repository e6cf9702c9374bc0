/* Each test gives one item a few reviews, in a shop whose other items have dull ones. */
#include "support/support.h"

#include "aspects/traits.h"
#include "base/random.h"

#include <string.h>

enum { OTHER_REVIEWS = 400 };

/* In `text`, [+ and ] enclose what is praised, and [- and ] what is faulted. */
typedef struct {
    const char *user;
    float rating;
    const char *text;
} Written;

typedef struct {
    Reviews *reviews;
    Mentions *mentions;
    KeyphraseCounts *usual;
    Traits *traits; /* Of the first item. */
} Shop;

static void shop_clear(Shop *shop)
{
    reviews_free(shop->reviews);
    mentions_free(shop->mentions);
    keyphrase_counts_free(shop->usual);
    traits_free(shop->traits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shop, shop_clear)

static void add_review(Shop *shop, Written written, const char *item, const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Mention mention = {0};
    for (const char *at = written.text; *at; at++) {
        if (*at == '[') {
            mention = (Mention){.tone = *++at == '+' ? 1 : -1, .start = text->len};
        } else if (*at == ']') {
            mention.length = text->len - mention.start;
            g_autofree char *feature = g_ascii_strdown(text->str + mention.start, -1);
            const char *space = strrchr(feature, ' ');
            mention.topic = string_table_add(shop->mentions->phrases, space ? space + 1 : feature);
            mention.feature =
                space ? string_table_add(shop->mentions->phrases, feature) : NO_STRING;
            assert_true(mentions_add(shop->mentions, &mention, NULL));
        } else {
            g_string_append_c(text, *at);
        }
    }
    Review review = {.text = text->str, .rating = written.rating, .part = PART_TRAIN};
    assert_true(reviews_add(shop->reviews, &review, written.user, item, name, NULL));
    assert_true(mentions_end_review(shop->mentions, NULL));
}

static TraitSource source_of(const Shop *shop)
{
    return (TraitSource){shop->usual, shop->reviews, shop->mentions};
}

/* The reviews end in one with no text. */
static Shop shop_with(const char *name, const Written *written)
{
    static const char *const dull[] = {
        "The [+room was clean] and the staff were friendly.", "We stayed for a week in this hotel.",
        "[+Friendly staff], and we liked the breakfast.", "The bed was fine, and so was the room."};
    Shop shop = {reviews_new(), mentions_new()};
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t r = 0; written[r].text; r++) {
        add_review(&shop, written[r], "own", name);
        g_array_append_val(rows, r);
    }
    for (int r = 0; r < OTHER_REVIEWS; r++)
        add_review(&shop, (Written){NULL, 4, dull[r % 4]}, r % 3 ? "second" : "third", NULL);
    shop.usual = keyphrase_counts_new(shop.reviews, NULL, 0);
    shop.traits = traits_find(source_of(&shop), (uint32_t *)rows->data, rows->len, NULL);
    assert_non_null(shop.traits);
    return shop;
}

#define SHOP(name, ...) shop_with(name, (const Written[]){__VA_ARGS__, {0}})

/* The traits of an item that three people reviewed so, parted by "|". */
static void assert_traits(const char *name, const char *a, const char *b, const char *c,
                          const char *wanted)
{
    g_auto(Shop) shop = SHOP(name, {"a", 4, a}, {"b", 4, b}, {"c", 4, c});
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t t = 0; t < shop.traits->count; t++)
        g_string_append_printf(found, "%s%s", t ? "|" : "", shop.traits->rows[t].text);
    assert_string_equal(found->str, wanted);
}

static void assert_thrice(const char *name, const char *text, const char *wanted)
{
    assert_traits(name, text, text, text, wanted);
}

TEST(a_trait_is_a_whole_noun_phrase_with_its_counts_tone_and_quote)
{
    g_auto(Shop) shop =
        SHOP(NULL, {"a", 5, "[+Friendly staff]. We loved the [+rooftop pool] at dusk."},
             {"b", 5, "[+Rooftop pool]! The [+rooftop pool]!"}, {"c", 4, "Try the rooftop pool."},
             {"c", 2, "Rooftop pool"}, {"d", 3, "The room was clean."});
    assert_int_equal(shop.traits->count, 1);
    const Trait *trait = shop.traits->rows;
    assert_string_equal(trait->text, "rooftop pool");
    assert_true(trait->form == TRAIT_NOUN && trait->definite && !trait->plural);
    assert_int_equal(trait->reviews, 4);
    assert_int_equal(trait->people, 3);
    assert_int_equal(trait->praise, 2);
    assert_int_equal(trait->tone, TRAIT_PRAISE);
    assert_near(trait->rating, 4, 1e-6);
    assert_string_equal(trait->quote, "We loved the rooftop pool at dusk");
    assert_ptr_equal(traits_showing(shop.traits, trait_key("pool")), trait);
}

TEST(two_people_make_no_trait_however_often_they_write)
{
    const char *text = "We loved the [+rooftop pool].";
    g_auto(Shop) shop = SHOP(NULL, {"a", 5, text}, {"a", 5, text}, {"b", 5, text}, {"b", 5, text});
    assert_int_equal(shop.traits->count, 0);
    assert_null(traits_showing(shop.traits, trait_key("pool")));
}

TEST(one_trait_may_be_written_in_several_ways)
{
    assert_traits(NULL, "[-Thin walls].", "The [-walls were very thin].",
                  "[-The walls are old and thin].", "thin walls");
    assert_traits(NULL, "The [+nutty flavour].", "A [+nutty flavor] too.", "[+Nutty flavors].",
                  "nutty flavour");
    assert_traits(NULL, "It is [+easy to clean].", "[+Easy to clean].", "Very [+easy to clean]!",
                  "easy to clean");
    assert_traits(NULL, "There is [-no lift].", "It doesn't have a [-lift].", "[-No lift].",
                  "lack of lift");
}

TEST(a_fragment_is_completed_or_dropped)
{
    assert_thrice(NULL, "We loved the [+floor to ceiling windows].", "floor to ceiling windows");
    assert_thrice(NULL, "There is a [+wine and cheese reception].", "wine and cheese reception");
    assert_thrice(NULL, "It is [+easy to put] on.", "");
    assert_thrice(NULL, "It is near the Gran Via, and near 5th Avenue.", "");
    assert_thrice(NULL, "It is near Ku de Ta.", "");
    assert_thrice(NULL, "The broadband in this hotel was [-slow].", "broadband");
}

TEST(no_trait_repeats_another)
{
    assert_thrice(NULL, "A [+minibar]. We loved the [+mini bar].", "mini bar");
    assert_thrice(NULL, "The [+smoke]. It is [+smoky].", "smoky");
}

TEST(an_item_has_the_kind_that_its_reviews_call_it)
{
    const char *text = "I love this strobe tuner.";
    g_auto(Shop) shop = SHOP(NULL, {"a", 5, text}, {"b", 5, text}, {"c", 5, text});
    assert_string_equal(shop.traits->kind, "tuner");
    assert_string_equal(shop.traits->full_kind, "strobe tuner");
}

TEST(a_consensus_is_in_the_words_that_people_share_and_holds_no_lone_complaint)
{
    g_auto(Shop) shop =
        SHOP(NULL, {"a", 5, "A [+warm pool]. A [-slow lift]."}, {"b", 5, "A [+warm pool]."},
             {"c", 5, "The [+pools]."}, {"d", 5, "A [+sauna]."});
    const Consensus *praise = traits_consensus(shop.traits, 0, TRAIT_PRAISE);
    assert_string_equal(praise->wording, "warm pool");
    assert_int_equal(praise->reviews, 3);
    assert_null(traits_consensus(shop.traits, 0, TRAIT_FAULT));
}

TEST(a_complaint_of_plain_description_needs_lower_ratings)
{
    const char *text = "It has a [-yellow label].";
    g_auto(Shop) liked = SHOP(NULL, {"a", 5, text}, {"b", 5, text}, {"c", 5, text});
    g_auto(Shop) disliked = SHOP(NULL, {"a", 2, text}, {"b", 2, text}, {"c", 2, text});
    assert_int_equal(liked.traits->rows[0].tone, TRAIT_NO_TONE);
    assert_int_equal(disliked.traits->rows[0].tone, TRAIT_FAULT);
}

TEST(what_is_denied_does_not_count)
{
    assert_traits(NULL, "It is [+creamy].", "So [+creamy].", "[+Creamy].", "creamy");
    assert_traits(NULL, "It is [+creamy].", "So [+creamy].", "It is [-not very creamy].", "");
    assert_traits(NULL, "[-Thin walls].", "[-Thin walls].", "The walls weren't thin.", "");
}

TEST(a_place_keeps_its_capitals_and_its_article)
{
    g_auto(Shop) shop =
        SHOP(NULL, {"a", 5, "Two blocks from Fisherman's Wharf, and near the Old Mill."},
             {"b", 5, "It is near Fisherman's Wharf. A short walk to the Old Mill."},
             {"c", 5, "We saw the old mill, and later fishermans wharf."});
    assert_int_equal(shop.traits->count, 2);
    for (const Trait *trait = shop.traits->rows; trait < shop.traits->rows + 2; trait++) {
        assert_int_equal(trait->form, TRAIT_PLACE);
        assert_string_equal(trait->text, trait->definite ? "Old Mill" : "Fisherman's Wharf");
    }
}

TEST(no_person_is_a_trait_or_in_a_quote)
{
    assert_thrice("Lotus", "We loved [+Maria].", "");
    assert_thrice("Lotus", "we loved [+maria].", "");
    assert_thrice("Lotus", "We were seated near [+Maria].", "");
    assert_thrice("Lotus", "We loved [+Okonkwo].", "");
    assert_thrice("Lotus", "We loved [+Okonkwo's cooking].", "");
    assert_thrice("Lotus", "It was a gift, [+thanks to hopfan].", "");

    g_auto(Shop) shop = SHOP(NULL, {"a", 5, "Ask Maria to show you the [+rooftop pool]."},
                             {"b", 5, "Mark, the owner, showed us the [+rooftop pool]."},
                             {"c", 5, "Okonkwo showed us the [+rooftop pool] at dusk."},
                             {"d", 5, "We asked Will to show us the [+rooftop pool]."});
    assert_string_equal(shop.traits->rows[0].text, "rooftop pool");
    assert_null(shop.traits->rows[0].quote);
}

TEST(the_item_s_name_and_kind_the_reviewer_s_things_and_filler_are_no_traits)
{
    assert_thrice("Hotel Zenobia", "We loved the [+Zenobia].", "");
    assert_thrice(NULL, "We loved the [+Zenobia].", "");
    assert_thrice("Hotel Lotus", "We loved the [+Zenobia breakfast].", "Zenobia breakfast");
    assert_thrice(NULL, "I love this [+strobe tuner].", "");
    assert_thrice(NULL, "It goes with my [+old banjo].", "");
    assert_thrice(NULL, "We had a [+great time], and a [+lot of other things].", "");
}

TEST(a_phrase_that_nobody_judges_takes_its_tone_from_the_ratings)
{
    const char *plain = "The bed was fine.", *changed = "They dropped the Skor bars.";
    g_auto(Shop) shop =
        SHOP(NULL, {"a", 1, changed}, {"b", 2, changed}, {"c", 1, changed}, {"d", 1, changed},
             {"e", 5, plain}, {"f", 5, plain}, {"g", 4, plain}, {"h", 5, plain}, {"i", 5, plain},
             {"j", 5, plain}, {"k", 1, changed}, {"l", 5, plain}, {"m", 1, changed});
    assert_int_equal(shop.traits->count, 1);
    assert_string_equal(shop.traits->rows[0].text, "Skor bars");
    assert_int_equal(shop.traits->rows[0].tone, TRAIT_FAULT);
    assert_true(shop.traits->rows[0].plural);
}

TEST(a_match_gives_the_passage)
{
    const char *text = "A café by the pool. The walls were very thin; thin walls!";
    uint64_t keys[] = {trait_key("thin walls"), trait_key("Pools")};
    g_autoptr(GArray) matches = traits_match(text, keys, 2);
    static const char *const wanted[] = {"pool", "walls were very thin", "thin walls"};
    assert_int_equal(matches->len, 3);
    for (size_t m = 0; m < 3; m++) {
        const TraitMatch *match = &g_array_index(matches, TraitMatch, m);
        g_autofree char *passage = g_strndup(text + match->start, match->end - match->start);
        assert_string_equal(passage, wanted[m]);
        assert_int_equal(match->trait, m == 0);
    }
}

static Shop random_shop(Random *random)
{
    static const char *const words[] = {"the",     "a",     "no",   "not",  "[+pool]", "[-walls]",
                                        "[-thin]", "is",    "near", "Mint", "'s",      "to",
                                        "[+easy]", "clean", ".",    ",",    "too",     "lack of",
                                        "é",       "\"",    "-",    "\n",   "colour"};
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    Written written[21] = {0};
    for (size_t r = 0; r < 20; r++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t left = random_below(random, 40); left > 0; left--)
            g_string_append_printf(text, "%s ", words[random_below(random, G_N_ELEMENTS(words))]);
        written[r] = (Written){NULL, (float)(1 + random_below(random, 5)),
                               g_string_chunk_insert(texts, text->str)};
    }
    return shop_with(NULL, written);
}

TEST(a_count_is_that_of_the_reviews_that_match)
{
    Random random = {1};
    size_t checked = 0;
    for (int round = 0; round < 20; round++) {
        g_auto(Shop) shop = random_shop(&random);
        for (size_t t = 0; t < shop.traits->count; t++, checked++) {
            const Trait *trait = &shop.traits->rows[t];
            size_t matching = 0;
            for (size_t r = 0; r < shop.traits->reviews; r++) {
                g_autoptr(GArray) matches =
                    traits_match(shop.reviews->rows[r].text, &trait->key, 1);
                matching += matches->len > 0;
            }
            assert_int_equal(trait->reviews, matching);
            assert_int_equal(trait_key(trait->text), trait->key);
        }
    }
    assert_true(checked >= 20);
}

TEST(traits_come_back_from_their_bytes_and_any_cut_is_refused)
{
    g_auto(Shop) shop = random_shop(&(Random){2});
    assert_true(shop.traits->count > 0);
    g_autoptr(GBytes) bytes = traits_to_bytes(shop.traits);
    g_autoptr(Traits) loaded = traits_from_bytes(bytes, NULL);
    g_autoptr(GBytes) again = traits_to_bytes(loaded);
    assert_true(g_bytes_equal(bytes, again));
    for (size_t size = 0; size < g_bytes_get_size(bytes); size++) {
        g_autoptr(fire_error) err = NULL;
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(bytes, 0, size);
        assert_null(traits_from_bytes(cut, &err));
        assert_failure(err, FIRE_BAD_INPUT, "damaged");
    }
}

static double cosine(const Traits *a, const Traits *b)
{
    double sum = 0;
    for (size_t i = 0; i < a->weight_count; i++)
        for (size_t j = 0; j < b->weight_count; j++)
            sum += a->weights[i].key == b->weights[j].key
                       ? a->weights[i].weight * b->weights[j].weight
                       : 0;
    return sum;
}

TEST(vectors_have_length_one_and_use_only_the_chosen_rows)
{
    const char *pool = "A rooftop pool.", *lift = "A glass lift.";
    g_auto(Shop) shop = SHOP(NULL, {"a", 5, pool}, {"b", 5, pool}, {"c", 5, pool}, {"d", 5, lift},
                             {"e", 5, lift}, {"f", 5, lift});
    bool chosen[6 + OTHER_REVIEWS] = {true, true, true};
    g_autoptr(fire_options) options = options_of("threads", "2", NULL);
    g_autoptr(GPtrArray) all = traits_find_all(source_of(&shop), chosen, options, NULL);
    g_autoptr(Traits) pools = traits_find(source_of(&shop), (uint32_t[]){0, 1, 2}, 3, NULL);
    g_autoptr(Traits) lifts = traits_find(source_of(&shop), (uint32_t[]){3, 4, 5}, 3, NULL);

    assert_near(cosine(shop.traits, shop.traits), 1, 1e-5);
    assert_near(cosine(all->pdata[0], pools), 1, 1e-5);
    assert_near(cosine(all->pdata[0], lifts), 0, 0);
    assert_true(cosine(shop.traits, lifts) > 0.5);
    assert_int_equal(((Traits *)all->pdata[1])->weight_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trait_is_a_whole_noun_phrase_with_its_counts_tone_and_quote),
        cmocka_unit_test(two_people_make_no_trait_however_often_they_write),
        cmocka_unit_test(one_trait_may_be_written_in_several_ways),
        cmocka_unit_test(a_fragment_is_completed_or_dropped),
        cmocka_unit_test(no_trait_repeats_another),
        cmocka_unit_test(an_item_has_the_kind_that_its_reviews_call_it),
        cmocka_unit_test(a_complaint_of_plain_description_needs_lower_ratings),
        cmocka_unit_test(a_consensus_is_in_the_words_that_people_share_and_holds_no_lone_complaint),
        cmocka_unit_test(what_is_denied_does_not_count),
        cmocka_unit_test(a_place_keeps_its_capitals_and_its_article),
        cmocka_unit_test(no_person_is_a_trait_or_in_a_quote),
        cmocka_unit_test(the_item_s_name_and_kind_the_reviewer_s_things_and_filler_are_no_traits),
        cmocka_unit_test(a_phrase_that_nobody_judges_takes_its_tone_from_the_ratings),
        cmocka_unit_test(a_match_gives_the_passage),
        cmocka_unit_test(a_count_is_that_of_the_reviews_that_match),
        cmocka_unit_test(traits_come_back_from_their_bytes_and_any_cut_is_refused),
        cmocka_unit_test(vectors_have_length_one_and_use_only_the_chosen_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
