#include "support/support.h"

#include "aspects/excerpts/passages.h"
#include "text/tags.h"

/* `wanted` has a bar after each passage. */
static void assert_passages(const char *sentence, const char *wanted)
{
    g_autoptr(Words) words = words_new();
    words_read(words, sentence, strlen(sentence));
    words_tag(words);
    g_autoptr(GArray) passages = passages_of(words);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t p = 0; p < passages->len; p++) {
        Span span = passage_span(g_array_index(passages, WordRange, p));
        g_string_append_printf(found, "%.*s|", (int)(span.end - span.start), sentence + span.start);
    }
    assert_string_equal(found->str, wanted);
}

TEST(a_sentence_is_cut_between_its_statements)
{
    assert_passages("The lid is very tight and the handle is cool",
                    "The lid is very tight|The lid is very tight and the handle is cool|"
                    "the handle is cool|");
}

TEST(a_list_is_never_cut_short)
{
    assert_passages("The inn gives you slippers, robes and tea",
                    "The inn gives you slippers, robes and tea|");
    assert_passages("The wind makes the beach and the sun decks useless",
                    "The wind makes the beach and the sun decks useless|");
}

TEST(a_clause_is_not_parted_from_its_verb)
{
    assert_passages("The beds were soft and the harbour views superb",
                    "The beds were soft and the harbour views superb|");
}

TEST(what_is_taken_back_is_not_quoted)
{
    assert_passages("The lid is very tight, but it leaks", "");
    assert_passages("It is heavy, but the lid is very tight", "the lid is very tight|");
}

TEST(what_follows_a_condition_or_another_product_is_not_quoted_alone)
{
    assert_passages("My old pan was heavy and the handle was cool",
                    "My old pan was heavy|My old pan was heavy and the handle was cool|");
    assert_passages("I wish so and the handle was cool", "I wish so and the handle was cool|");
}

TEST(a_word_that_ties_it_to_the_sentence_before_is_left_out)
{
    assert_passages("Also, the handle is cool", "the handle is cool|");
}

TEST(too_few_words_make_no_passage)
{
    assert_passages("", "");
    assert_passages(", and, so", "");
    assert_passages("Works very well", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sentence_is_cut_between_its_statements),
        cmocka_unit_test(a_list_is_never_cut_short),
        cmocka_unit_test(a_clause_is_not_parted_from_its_verb),
        cmocka_unit_test(what_is_taken_back_is_not_quoted),
        cmocka_unit_test(what_follows_a_condition_or_another_product_is_not_quoted_alone),
        cmocka_unit_test(a_word_that_ties_it_to_the_sentence_before_is_left_out),
        cmocka_unit_test(too_few_words_make_no_passage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
