#include "insights/phrase_finder.h"
#include "support/support.h"

/* `marked` has brackets around each match. */
static void assert_finds(const char *phrase, const char *marked)
{
    g_autoptr(GString) text = g_string_new(marked);
    g_string_replace(text, "[", "", 0);
    g_string_replace(text, "]", "", 0);
    g_autoptr(PhraseFinder) finder = phrase_finder_new((const char *[]){phrase, NULL});
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(PhraseMatch));
    phrase_finder_find(finder, text->str, matches);
    for (size_t m = matches->len; m-- > 0;) {
        g_string_insert_c(text, g_array_index(matches, PhraseMatch, m).span.end, ']');
        g_string_insert_c(text, g_array_index(matches, PhraseMatch, m).span.start, '[');
    }
    assert_string_equal(text->str, marked);
}

static void a_phrase_is_whole_words_in_any_case_and_number(void **state G_GNUC_UNUSED)
{
    assert_finds("palm oil", "[Palm-oil], [PALM OILS], napalm oil, palm oily, palm. Oil");
    assert_finds("batteries", "a [battery], two [batteries], batter");
    assert_finds("glass", "[glasses], “[glass]”, glassy");
    assert_finds("leaking", "It [leaks], [leaked] and is [leaking]; bleak");
    assert_finds("TV", "the [tv]’s remote");
    assert_finds("crème brûlée", "[Crème brûlée]—yes");
}

static void an_adjective_may_follow_its_noun(void **state G_GNUC_UNUSED)
{
    assert_finds("thin walls", "The [walls were very thin]. The walls are not thin. A [thin wall]");
}

static void a_quality_that_is_denied_is_not_named(void **state G_GNUC_UNUSED)
{
    assert_finds("too sweet", "[Too sweet]. Not too sweet; isn't too sweet. Not good, [too sweet]");
    assert_finds("toffee", "not [toffee]");
}

static void a_phrase_with_no_word_is_nowhere(void **state G_GNUC_UNUSED)
{
    assert_finds("", "any text");
    assert_finds("?!", "what?!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_phrase_is_whole_words_in_any_case_and_number),
        cmocka_unit_test(an_adjective_may_follow_its_noun),
        cmocka_unit_test(a_quality_that_is_denied_is_not_named),
        cmocka_unit_test(a_phrase_with_no_word_is_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
