/* What is made of one cell: a rating, a date, a text or an id. */
#include "data/clean.h"
#include "data/date.h"
#include "data/ids.h"
#include "data/rating.h"
#include "support/support.h"

static float stars_of(const char *text)
{
    Rating rating;
    float stars;
    return rating_parse(text, &rating) && rating_stars(rating, rating_scale(rating), &stars) ? stars
                                                                                             : 0;
}

TEST(a_rating_is_read_however_it_is_written)
{
    static const char *const fours[] = {
        "4",
        "4.0",
        "4,0",
        "4/5",
        "4 / 5",
        "4.0 out of 5 stars",
        "4,0 von 5 Sternen",
        "4 stars",
        "Rated 4 out of 5",
        "FOUR",
        "4-star",
        "4.0 out of 5 stars.",
        "4 - Very good",
        "4 (good)",
        "★★★★☆",
        "⭐⭐⭐⭐",
        "４",
        "4E+00",
        "75%",
        "7.75/10",
        "4\u00A0stars",
    };
    for (size_t f = 0; f < G_N_ELEMENTS(fours); f++)
        assert_near(stars_of(fours[f]), 4, 1e-6);
}

TEST(what_is_not_one_rating_on_the_scale_is_never_made_one)
{
    static const char *const others[] = {
        "",    "n/a", "NaN", "inf",      "0x4",    "7",       "0",        "-4",
        "6/5", "4/0", "4-5", "4/5/2024", "05-Apr", "about 4", "4 people", "fourteen"};
    for (size_t o = 0; o < G_N_ELEMENTS(others); o++)
        assert_near(stars_of(others[o]), 0, 0);
}

TEST(a_scale_maps_linearly_onto_five_stars)
{
    Scale scale;
    float stars;
    assert_true(scale_parse("-2-2", &scale, NULL));
    assert_true(rating_stars((Rating){0.5}, scale, &stars));
    assert_near(stars, 3.5, 0);
    assert_false(rating_stars((Rating){1, 5}, scale, &stars));

    g_autoptr(fire_error) err = NULL;
    assert_false(scale_parse("10", &scale, NULL));
    assert_false(scale_parse("5-1", &scale, &err));
    assert_failure(err, FIRE_BAD_INPUT, "--scale is \"5-1\"");
}

TEST(one_moment_is_read_however_it_is_written)
{
    static const char *const forms[] = {
        "2024-03-01T21:15:00Z",
        "2024-03-01 21:15:00 UTC",
        "2024-03-02T02:45:00.123+05:30",
        "2024-03-01 17:45 -0330",
        "2024/3/1 21:15",
        "01.03.2024 21:15",
        "1 Mar 2024, 9:15 pm",
        "Reviewed on March 1st, 2024 at 9:15 PM",
        "1709327700",
        "1709327700123",
        "45352.885416667",
    };
    for (size_t f = 0; f < G_N_ELEMENTS(forms); f++) {
        assert_int_equal(date_parse(forms[f]).month_first, 1709327700);
        assert_int_equal(date_parse(forms[f]).day_first, 1709327700);
    }
    assert_int_equal(date_parse("March 2024").day_first, date_parse("20240301").day_first);
    assert_int_equal(date_parse("3 weeks ago").day_first, 0);
}

TEST(a_date_with_slashes_has_two_readings_unless_one_is_impossible)
{
    assert_int_equal(date_parse("03/01/2024").month_first, date_parse("2024-03-01").month_first);
    assert_int_equal(date_parse("03/01/2024").day_first, date_parse("2024-01-03").day_first);
    assert_int_equal(date_parse("25/01/24").month_first, 0);
}

static void assert_gives(char *(*clean)(const char *), const char *typed, const char *wanted)
{
    g_autofree char *found = clean(typed);
    assert_string_equal(found ? found : "(nobody)", wanted);
}

TEST(tags_and_entities_become_plain_text)
{
    assert_gives(clean_text, "One.<br /><BR>Two <a href=\"x\">links</a>", "One.\nTwo links");
    assert_gives(clean_text, "&#34;eco&quot;&nbsp;caf&eacute; it&#146;s &#x1F44D;",
                 "\"eco\" café it’s 👍");
    assert_gives(clean_text, "a&lt;br&gt;b &amp;amp; c", "a\nb & c");
}

TEST(what_only_looks_like_html_stays)
{
    static const char *const texts[] = {"I <3 it, 2 < 3 > 1", "a <b and c> d", "<sarcasm> B&B; R&D",
                                        "&#0; &x;"};
    for (size_t t = 0; t < G_N_ELEMENTS(texts); t++)
        assert_gives(clean_text, texts[t], texts[t]);
}

TEST(text_loses_whatever_steers_a_terminal)
{
    assert_gives(clean_text,
                 "\033[31mred\033[0m\a \xC2\x9B\xE2\x80\xAE"
                 "eulb\r\n\r\n end ",
                 "red eulb\nend");
}

TEST(accents_have_one_form_however_long_the_text)
{
    g_autoptr(GString) typed = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (int word = 0; word < 1000; word++) {
        g_string_append(typed, "cre\u0300me");
        g_string_append(wanted, "crème");
    }
    assert_gives(clean_text, typed->str, wanted->str);
    assert_gives(item_id_of, " Ho\u0302tel\u00A0\n Sud", "Hôtel Sud");
}

TEST(an_address_in_a_text_is_taken_out)
{
    assert_gives(clean_text, "Ask jo.b+x@mail.example.co.uk. Or @shop, 2@3.50",
                 "Ask [e-mail]. Or @shop, 2@3.50");
}

TEST(an_address_as_a_user_becomes_one_lasting_id)
{
    assert_gives(user_id_of, "shopper05@example.com", "user-b0e4c4c20544052d");
    assert_gives(user_id_of, "Jo <Shopper05@Example.com>", "user-b0e4c4c20544052d");
    assert_gives(user_id_of, "user-b0e4c4c20544052d", "user-b0e4c4c20544052d");
}

TEST(placeholders_and_masked_names_are_nobody)
{
    static const char *const nobodies[] = {"",    "-",     "Anonymous", "A Google user", "t***r",
                                           "J*n", "t•••r", "N/A",       "[deleted]"};
    for (size_t n = 0; n < G_N_ELEMENTS(nobodies); n++)
        assert_gives(user_id_of, nobodies[n], "(nobody)");
    assert_gives(user_id_of, "0", "0");
    assert_gives(user_id_of, "Super*Star", "Super*Star");
    assert_gives(user_id_of, "Guest 12", "Guest 12");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rating_is_read_however_it_is_written),
        cmocka_unit_test(what_is_not_one_rating_on_the_scale_is_never_made_one),
        cmocka_unit_test(a_scale_maps_linearly_onto_five_stars),
        cmocka_unit_test(one_moment_is_read_however_it_is_written),
        cmocka_unit_test(a_date_with_slashes_has_two_readings_unless_one_is_impossible),
        cmocka_unit_test(tags_and_entities_become_plain_text),
        cmocka_unit_test(what_only_looks_like_html_stays),
        cmocka_unit_test(text_loses_whatever_steers_a_terminal),
        cmocka_unit_test(accents_have_one_form_however_long_the_text),
        cmocka_unit_test(an_address_in_a_text_is_taken_out),
        cmocka_unit_test(an_address_as_a_user_becomes_one_lasting_id),
        cmocka_unit_test(placeholders_and_masked_names_are_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
