#include "support/support.h"

#include "base/random.h"
#include "store/packing.h"

#define TEXT "Le café: très bon. Thin walls."

static Reviews *three_reviews(void)
{
    Reviews *reviews = reviews_new();
    for (int r = 0; r < 3; r++)
        reviews_add(reviews, &(Review){.text = TEXT}, NULL, "h1", NULL, NULL);
    return reviews;
}

/* Two in the first review, none in the second, and one in the third. */
static GBytes *packed_sample(void)
{
    g_autoptr(Mentions) mentions = mentions_new();
    StringTable *phrases = mentions->phrases;
    Mention coffee = {
        string_table_add(phrases, "café"), NO_STRING, NO_STRING, 0.5F, 3, 5, 1, NO_ASPECT};
    Mention noise = {string_table_add(phrases, "noise"),
                     string_table_add(phrases, "a quiet night"),
                     string_table_add(phrases, "thin walls"),
                     -1,
                     21,
                     11,
                     2,
                     3,
                     .target = {26, 31},
                     .opinion = {21, 25}};
    mentions_add(mentions, &coffee, NULL);
    mentions_add(mentions, &noise, NULL);
    mentions_end_review(mentions, NULL);
    mentions_end_review(mentions, NULL);
    mentions_add(mentions, &noise, NULL);
    mentions_end_review(mentions, NULL);
    return pack_range(mentions, 0, 3);
}

TEST(mentions_come_back_as_they_were_packed)
{
    g_autoptr(Reviews) reviews = three_reviews();
    g_autoptr(GBytes) bytes = packed_sample();
    g_autoptr(Mentions) mentions = mentions_new();

    assert_true(unpack_range(bytes, reviews, mentions, NULL));

    assert_memory_equal(mentions->first, ((size_t[]){0, 2, 2, 3}), 4 * sizeof(size_t));
    assert_int_equal(mentions->rows[0].need, NO_STRING);
    assert_string_equal(string_table_text(mentions->phrases, mentions->rows[2].feature),
                        "thin walls");
    assert_true(span_is_empty(mentions->rows[0].target));
    assert_int_equal(mentions->rows[2].target.start, 26);
    assert_int_equal(mentions->rows[2].opinion.end, 25);
    g_autoptr(GBytes) again = pack_range(mentions, 0, 3);
    assert_true(g_bytes_equal(bytes, again));
}

TEST(damaged_bytes_are_refused_or_give_quotes_inside_the_text)
{
    g_autoptr(Reviews) reviews = three_reviews();
    g_autoptr(GBytes) sound = packed_sample();
    size_t size = g_bytes_get_size(sound), refused = 0;
    Random random = {1};

    for (int trial = 0; trial < 5000; trial++) {
        uint8_t *data = g_memdup2(g_bytes_get_data(sound, NULL), size);
        data[random_below(&random, size)] = random_next(&random);
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
        g_autoptr(Mentions) mentions = mentions_new();
        refused += !unpack_range(bytes, reviews, mentions, NULL);
        for (const Mention *mention = mentions->rows;
             mention && mention < mentions->rows + mentions->count; mention++) {
            assert_true((size_t)mention->start + mention->length <= strlen(TEXT));
            assert_true(g_utf8_validate(&TEXT[mention->start], mention->length, NULL));
            assert_true(MAX(mention->target.end, mention->opinion.end) <= strlen(TEXT));
        }
    }
    assert_true(refused > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mentions_come_back_as_they_were_packed),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_quotes_inside_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
