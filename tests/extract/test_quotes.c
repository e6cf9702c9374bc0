#include "support/support.h"

#include "extract/quotes.h"
#include "llm/plain_text.h"

/* `wanted` is NULL if the quote must not be found. */
static void assert_located(const char *text, const char *quote, const char *wanted)
{
    Span found;
    bool located = quote_locate(text, (Span){0, strlen(text)}, quote, &found);
    g_autofree char *words =
        located ? g_strndup(text + found.start, found.end - found.start) : NULL;
    if (g_strcmp0(words, wanted) != 0)
        fail_msg("\"%s\" was found as \"%s\"", quote, words ? words : "nothing");
}

TEST(a_tidied_quote_is_found_in_the_review_s_own_spelling)
{
    assert_located("Well, it wasn’t  CLEAN!", "\"It wasn't clean.\"", "it wasn’t  CLEAN");
    assert_located("Das FRÜHSTÜCK war gut", "frühstück", "FRÜHSTÜCK");
    assert_located("房间很安静，早餐不好", "很安静", "很安静");
}

TEST(a_quote_that_the_review_does_not_hold_is_not_found)
{
    assert_located("The room was not clean", "room was clean", NULL);
    assert_located("The room was unclean", "clean", NULL);
    assert_located("A friendless place", "a friend", NULL);
    assert_located("Fine...", "...", NULL);
    assert_located("Fine", "", NULL);
}

static void assert_phrase(const char *text, const char *wanted)
{
    g_autofree char *phrase = plain_phrase(text);
    if (g_strcmp0(phrase, wanted) != 0)
        fail_msg("\"%s\" became \"%s\"", text, phrase ? phrase : "nothing");
}

TEST(only_a_few_plain_words_pass_as_a_phrase)
{
    assert_phrase(" 'Thin\nWalls'. ", "thin walls");
    assert_phrase("chef's wine_list", "chef's wine list");
    assert_phrase("N/A", NULL);
    assert_phrase("", NULL);
    assert_phrase("<b>walls</b>", NULL);
    assert_phrase("book at cheap.example", NULL);
    assert_phrase("=SUM(A1)", NULL);
    assert_phrase("the walls were so thin that we heard it all", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tidied_quote_is_found_in_the_review_s_own_spelling),
        cmocka_unit_test(a_quote_that_the_review_does_not_hold_is_not_found),
        cmocka_unit_test(only_a_few_plain_words_pass_as_a_phrase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
