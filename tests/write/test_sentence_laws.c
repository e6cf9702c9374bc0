/* Laws that hold of every sentence, over explanations drawn at random. */
#include "base/random.h"
#include "support/support.h"
#include "write/cases.h"
#include "write/grammar.h"
#include "write/point.h"

enum { DRAWS = 2000, ASPECTS = 6 };

/* The name is in each of its wordings, and in no other aspect's. */
static const struct {
    const char *name, *need, *praise, *fault;
} aspects[ASPECTS] = {
    {"walls", "thick walls", "solid walls", "thin walls"},
    {"staff", "friendly staff", "helpful staff", "rude staff"},
    {"breakfast", "a good breakfast", "delicious breakfast", "breakfast"},
    {"pool", "a nice pool", "rooftop pool", "cold pool"},
    {"price", "a fair price", "price", "high prices"},
    {"bed", "comfortable beds", "comfortable bed", "hard beds"},
};

static const char TRAITS[] =
    "[{'trait': 'free evening wine hour', 'tone': 'praise', 'reviews': 9},"
    " {'trait': 'heated pool', 'tone': 'praise', 'reviews': 7},"
    " {'trait': 'old cable car line', 'place': true, 'reviews': 19},"
    " {'trait': 'slow lift', 'tone': 'fault', 'reviews': 14},"
    " {'trait': 'cosy', 'quality': true, 'tone': 'praise', 'reviews': 5},"
    " {'trait': 'resort fee', 'tone': 'fault', 'unjudged': true, 'reviews': 8},"
    " {'trait': 'balcony', 'feature': true, 'reviews': 6},"
    " {'trait': 'pine', 'note': true, 'reviews': 6},"
    " {'trait': 'rose garden', 'reviews': 4}]";

static const char TERMS[] =
    "[{'kind': 'together', 'item': 'h9', 'item_name': 'The Grand Old Mill by the River', 'people': 3},"
    " {'kind': 'trait', 'item': 'h8', 'trait': 'old cable car line'}, {'kind': 'popular'},"
    " {'kind': 'trending'}, {'kind': 'rating'}]";

static json_t *draw_some(Random *random, const char *array)
{
    g_autofree char *text = g_strdelimit(g_strdup(array), "'", '"');
    json_t *all = json_loads(text, 0, NULL);
    for (size_t i = json_array_size(all); i-- > 0;) {
        json_object_set_new(json_array_get(all, i), "contribution",
                            json_real(random_uniform(random) - 0.2));
        if (random_below(random, 2))
            json_array_remove(all, i);
    }
    return all;
}

static json_t *draw_reason(Random *random, size_t aspect, bool user, double weight)
{
    const char *const links[8] = {"once", "repeated", "strong", "stated"};
    const char *link = user ? links[random_below(random, G_N_ELEMENTS(links))] : NULL;
    bool praise = random_below(random, 3), relative = weight > 0 && !random_below(random, 6);
    int most = 2 - praise + (int)random_below(random, 20), least = most / 4;
    bool praised = praise != relative;
    const char *feature = praise ? aspects[aspect].praise : aspects[aspect].fault;
    json_t *reason = json_pack(
        "{si ss ss? ss? ss ss sb sb s{sisi}}", "aspect", (int)aspect, "name", aspects[aspect].name,
        "link", link, "need", link ? aspects[aspect].need : NULL, "tone",
        praise ? "praise" : "fault", "feature", relative ? aspects[aspect].name : feature,
        "relative", relative, "personal", link && weight > 0 && random_below(random, 2), "item",
        "praise", praised ? most : least, "complaints", praised ? least : most);
    if (weight > 0)
        json_object_set_new(reason, "contribution", json_real(praise ? weight : -weight));
    return reason;
}

static json_t *draw_explanation(uint64_t seed)
{
    Random random = {seed};
    bool user = random_below(&random, 4), weighs = random_below(&random, 5);
    json_t *points = json_array();
    size_t first = random_below(&random, ASPECTS), count = random_below(&random, ASPECTS);
    for (size_t p = 0; p < count; p++)
        json_array_append_new(
            points, draw_reason(&random, (first + p) % ASPECTS, user, weighs * 0.4 / (p + 1.0)));

    const char *sentiment =
        (const char *[]){"negative", "neutral", "positive", "positive"}[seed % 4];
    const char *kind = (const char *[]){NULL, NULL, NULL, "hostel", "cabins"}[seed % 5];
    g_autofree char *item = g_strdup_printf("h%d", (int)seed);
    return json_pack("{ss ss? ss? ss? ss so so so* ss? s{sb} s{si} sf}", "item", item, "town",
                     kind && seed % 13 < 6 ? "Lisbon" : NULL, "item_name",
                     seed % 3 ? "Harbour Inn" : NULL, "kind", kind, "sentiment", sentiment,
                     weighs ? "reasons" : "evidence", points, "traits", draw_some(&random, TRAITS),
                     "terms", user && seed % 7 < 3 ? draw_some(&random, TERMS) : NULL, "excerpt",
                     seed % 11 < 5 ? "The shuttle to the airport runs every hour" : NULL, "known",
                     "user", user, "reviews", "item", 20 + (int)random_below(&random, 50),
                     "item_rating", 1 + 4 * random_uniform(&random));
}

static void for_each_sentence(const char *method, void (*check)(const Explanation *explanation))
{
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        g_autoptr(json_t) json = draw_explanation(seed);
        json_object_set_new(json, "method", json_string(method));
        g_autoptr(Explanation) explanation = explanation_from_json(json);
        grammar_write(explanation);
        check(explanation);
    }
}

static void check_form(const Explanation *explanation)
{
    assert_matches(explanation->text, "^[A-Z][^{}<>|]*[a-z0-9”]\\.$", true);
    assert_matches(
        explanation->text,
        "  | [,;:]|[,;:]{2}|\\b(\\w+) \\1\\b|\\ba [aeiou]|\\bh\\d|cabins (is|has)|but.* but |is (praised|liked).*, and is (praised|liked)",
        false);
    assert_uint_in_range(count_words(explanation->text), 4, 30);
}

TEST(a_sentence_is_well_formed_has_no_id_and_never_passes_thirty_words)
{
    for_each_sentence("linked", check_form);
}

/* What the other laws do not allow for: no combination may leave the grammar with nothing to say.
 */
static const char EXTRAS[] =
    "[{'complaint': 'A dull and noisy stay'}, {'past': {'kind': 'inn', 'town': 'Lisbon'}}, {'consensus': []},"
    " {'change': {'time': 1741000000, 'before': 4.7, 'after': 2.9}}, {'change': {'time': 1741000000, 'trait': 'new roof'}},"
    " {'method': 'paper'}, {'traits': []}, {'reviews': {'item': 1}},"
    " {'reasons': [{'name': 'noise', 'need': 'a quiet night', 'link': 'strong', 'contribution': 0.3}]},"
    " {'terms': [{'kind': 'popular', 'contribution': 2}]},"
    " {'terms': [{'kind': 'need', 'need': 'a lift', 'matched': 'lift', 'contribution': 1}]},"
    " {'terms': [{'kind': 'need', 'need': 'a lift', 'trait': 'slow lift', 'matched': 'lift', 'contribution': 1}]}]";

TEST(any_mix_of_changes_needs_and_methods_has_a_sentence)
{
    for (uint64_t seed = 0; seed < 2 * DRAWS; seed++) {
        Random random = {~seed};
        g_autoptr(json_t) json = draw_explanation(seed), extras = draw_some(&random, EXTRAS);
        for (size_t e = 0; e < json_array_size(extras); e++)
            if (random_below(&random, 2))
                json_object_update(json, json_array_get(extras, e));
        g_autoptr(Explanation) explanation = explanation_from_json(json);
        grammar_write(explanation);
        assert_matches(explanation->text, "^[A-Z][^{}<>|]*[a-z0-9”]\\.$", true);
        assert_uint_in_range(count_words(explanation->text), 3, 30);
    }
}

static void check_top_reason(const Explanation *explanation)
{
    const Reason *top = explanation->reasons.rows;
    bool few = top->item.praise + top->item.complaints < 5;
    if (explanation->reasons.count && !explanation->choice && !few)
        assert_matches(explanation->text, top->name, true);
}

TEST(outside_a_list_a_sentence_names_the_top_reason_unless_few_reviews_raise_it)
{
    for_each_sentence("linked", check_top_reason);
}

static void check_repeats(const Explanation *explanation)
{
    if (!strstr(explanation->text, "ou "))
        assert_matches(explanation->text, "\\b(walls|staff|breakfast|pool|price|bed|cable).*\\b\\1",
                       false);
}

TEST(nothing_is_said_twice_or_both_praised_and_faulted)
{
    for_each_sentence("linked", check_repeats);
}

static bool has_link(const Explanation *explanation, Link link)
{
    for (size_t r = 0; r < explanation->reasons.count; r++)
        if (explanation->reasons.rows[r].personal && explanation->reasons.rows[r].link == link)
            return true;
    return false;
}

static void check_links(const Explanation *explanation)
{
    const char *text = explanation->text;
    if (explanation->basis != BASIS_PERSONAL && !explanation->choice)
        assert_matches(text, "(?i)\\byour?\\b", false);
    if (!has_link(explanation, LINK_STRONG))
        assert_matches(text, "often write", false);
    if (!has_link(explanation, LINK_STATED))
        assert_matches(text, "asked|request", false);
    if (!has_link(explanation, LINK_REPEATED))
        assert_matches(text, "raised .* before", false);
    assert_matches(text, "(?i)often chose", false);
}

TEST(you_needs_a_term_of_the_user_s_and_a_link_is_no_stronger_than_its_evidence)
{
    for_each_sentence("linked", check_links);
}

static void check_tones(const Explanation *explanation)
{
    const char *text = explanation->text;
    assert_matches(
        text,
        "\\b(praises?|(?<!not )likes?|love|(praised|liked|loved) for) (the |its |their )?(thin|rude|cold|high|hard|slow)",
        false);
    assert_matches(
        text,
        "(complain about|complaints about|not like|criticized for) (the|its|their) (solid|helpful|delicious|free|resort)",
        false);
    if (explanation->prediction.sentiment == POSITIVE)
        assert_matches(
            text, "disappoint|a fair choice|only \\d|criticized|^People (complain|do not)", false);
    else if (!(explanation->choice && explanation->prediction.sentiment == NEUTRAL &&
               explanation->item_rating >= 3.5))
        assert_matches(
            text,
            "complain|do not like|[Cc]riticized|less than|less praise|mixed|divided|(it|them) low|[Ll]ow ratings|(averages?|rated) (only |at |a poor )?[1-3]|a fair choice|disappoint",
            true);
}

TEST(praise_stays_praise_and_a_sentence_takes_the_side_of_its_prediction)
{
    for_each_sentence("linked", check_tones);
}

static void check_paper(const Explanation *explanation)
{
    if (!explanation->choice)
        assert_uint_in_range(count_words(explanation->text), 20, 30);
}

TEST(the_paper_s_method_keeps_to_20_to_30_words)
{
    for_each_sentence("paper", check_paper);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sentence_is_well_formed_has_no_id_and_never_passes_thirty_words),
        cmocka_unit_test(
            outside_a_list_a_sentence_names_the_top_reason_unless_few_reviews_raise_it),
        cmocka_unit_test(any_mix_of_changes_needs_and_methods_has_a_sentence),
        cmocka_unit_test(nothing_is_said_twice_or_both_praised_and_faulted),
        cmocka_unit_test(
            you_needs_a_term_of_the_user_s_and_a_link_is_no_stronger_than_its_evidence),
        cmocka_unit_test(praise_stays_praise_and_a_sentence_takes_the_side_of_its_prediction),
        cmocka_unit_test(the_paper_s_method_keeps_to_20_to_30_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
