#include "metrics/specificity.h"
#include "support/support.h"

enum { ITEMS = 20 };

static ItemWords *shelf(void)
{
    ItemWords *words = item_words_new(ITEMS);
    for (uint32_t item = 0; item < ITEMS; item++) {
        g_autofree char *text = g_strdup_printf("A good Thing%u, in pair%u.", item, item / 2);
        item_words_add(words, item, text);
    }
    return words;
}

TEST(a_sentence_true_of_every_item_does_no_better_than_a_guess)
{
    g_autoptr(ItemWords) words = shelf();
    assert_near(specificity_of(words, 3, "A good one, unheard of."), 0.1, 1e-9);
}

TEST(an_item_s_own_word_finds_it_and_another_s_misleads)
{
    g_autoptr(ItemWords) words = shelf();
    assert_near(specificity_of(words, 3, "good thing3!"), 1, 1e-9);
    assert_near(specificity_of(words, 3, "pair1"), 0.79, 0.01);
    assert_true(specificity_of(words, 3, "good thing4") < 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sentence_true_of_every_item_does_no_better_than_a_guess),
        cmocka_unit_test(an_item_s_own_word_finds_it_and_another_s_misleads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
