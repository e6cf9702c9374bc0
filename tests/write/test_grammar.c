/* Laws that hold of every sentence, over explanations drawn at random, and some exact cases. */
#include "base/random.h"
#include "support/support.h"
#include "write/cases.h"
#include "write/grammar.h"

enum { DRAWS = 1500, ASPECTS = 6 };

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

static json_t *draw_reason(Random *random, size_t aspect, bool user, double weight)
{
    const char *const links[8] = {"once", "repeated", "strong", "stated"};
    const char *link = user ? links[random_below(random, G_N_ELEMENTS(links))] : NULL;
    bool praise = random_below(random, 3);
    int most = 1 + (int)random_below(random, 20), least = most / 4;
    json_t *reason =
        json_pack("{ss ss? ss? ss ss s{sisi}}", "name", aspects[aspect].name, "link", link, "need",
                  link ? aspects[aspect].need : NULL, "tone", praise ? "praise" : "fault",
                  "feature", praise ? aspects[aspect].praise : aspects[aspect].fault, "item",
                  "praise", praise ? most : least, "complaints", praise ? least : most);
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
    g_autofree char *item = g_strdup_printf("h%d", (int)seed);
    return json_pack("{ss ss? ss s{sf} s{sf} so s{sb} s{si} sf ss}", "item", item, "item_name",
                     seed % 3 ? "Harbour Inn" : NULL, "sentiment", sentiment, "probabilities",
                     sentiment, 0.5 + random_uniform(&random) / 2, "overall", "user",
                     user * random_normal(&random) / 4, weighs ? "reasons" : "evidence", points,
                     "known", "user", user, "reviews", "item", 20 + (int)random_below(&random, 50),
                     "item_rating", 1 + 4 * random_uniform(&random), "method", "linked");
}

static char *grammar_explain(const json_t *json)
{
    g_autoptr(Explanation) explanation = explanation_from_json(json);
    grammar_write(explanation);
    return g_strdup(explanation->versus.item ? explanation->versus.text : explanation->text);
}

static bool matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

static void assert_matches(const char *text, const char *pattern, bool wanted)
{
    if (matches(text, pattern) != wanted)
        fail_msg("\"%s\" should %smatch /%s/", text, wanted ? "" : "not ", pattern);
}

static void for_each_sentence(void (*check)(const json_t *explanation, const char *text))
{
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        g_autoptr(json_t) explanation = draw_explanation(seed);
        g_autofree char *text = grammar_explain(explanation);
        check(explanation, text);
    }
}

/* The reason or piece of evidence whose `key` is `value`. */
static const json_t *point_with(const json_t *explanation, const char *key, const char *value)
{
    const json_t *points = json_object_get(explanation, "reasons"), *point;
    size_t p;
    json_array_foreach (points ? points : json_object_get(explanation, "evidence"), p, point)
        if (g_strcmp0(json_text_at(point, key), value) == 0)
            return point;
    return NULL;
}

static void check_form(const json_t *explanation, const char *text)
{
    assert_matches(text, "^[A-Z0-9][^{}<>|]*[a-z0-9)]\\.$", true);
    assert_matches(text, "  | [,;:]|[,;:]{2}|\\b(\\w+) \\1\\b|\\ba [aeiou]|:.*:", false);
    g_autofree char *again = grammar_explain(explanation);
    assert_string_equal(text, again);
}

TEST(a_sentence_is_well_formed_and_the_same_every_time)
{
    for_each_sentence(check_form);
}

static void check_aspects(const json_t *explanation, const char *text)
{
    const json_t *top = json_array_get(json_object_get(explanation, "reasons"), 0);
    const json_t *stated = point_with(explanation, "link", "stated");
    for (size_t a = 0; a < ASPECTS; a++) {
        const json_t *point = point_with(explanation, "name", aspects[a].name);
        if (!point || point == top || point == stated)
            assert_matches(text, aspects[a].name, point);
    }
}

TEST(a_sentence_names_the_top_reason_and_a_stated_need_and_no_other_aspect_than_it_was_given)
{
    for_each_sentence(check_aspects);
}

static void check_links(const json_t *explanation, const char *text)
{
    if (!json_flag_at(json_object_get(explanation, "known"), "user"))
        assert_matches(text, "(?i)\\byour?\\b", false);
    if (!point_with(explanation, "link", "strong"))
        assert_matches(text, "matters? to you|important to you|care about|attention", false);
    if (!point_with(explanation, "link", "stated"))
        assert_matches(text, "asked|request|looking for|you want", false);
    if (!point_with(explanation, "link", "repeated"))
        assert_matches(text, "more than (once|one)|recurring|past reviews", false);
}

TEST(a_link_is_no_stronger_than_its_evidence_and_a_public_sentence_has_no_you)
{
    for_each_sentence(check_links);
}

static void check_tones(const json_t *explanation, const char *text)
{
    if (!point_with(explanation, "tone", "praise"))
        assert_matches(
            text, "prais|compliment|are positive|strong point|warm words|good (word|marks)", false);
    if (!point_with(explanation, "tone", "fault"))
        assert_matches(text, "complain|fault|grumble|criticism|are negative|weak point|unhappy",
                       false);
    assert_matches(text, "\\b(praises?|praise for|likes?|love) the (thin|rude|cold|high|hard)",
                   false);
    assert_matches(text,
                   "((complain|grumble)\\w* about|faults?|dislikes?) the (solid|helpful|delicious)",
                   false);
    assert_matches(text, "(calls?|finds?|consider) (the pool )?rooftop", false);
    assert_matches(text, "(walls|prices|beds) (is|wins|earns|draws|gets|matters)\\b", false);
}

TEST(praise_stays_praise_and_a_fault_a_fault)
{
    for_each_sentence(check_tones);
}

TEST(sentences_are_varied_and_seldom_pass_thirty_words_except_to_answer_stated_needs)
{
    g_autoptr(GHashTable) distinct = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t long_ones = 0;
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        g_autoptr(json_t) explanation = draw_explanation(seed);
        char *text = grammar_explain(explanation);
        long_ones += !point_with(explanation, "link", "stated") && matches(text, "^(\\S+ ){30}");
        g_hash_table_add(distinct, text);
    }
    assert_uint_in_range(g_hash_table_size(distinct), DRAWS * 97 / 100, DRAWS);
    assert_uint_in_range(long_ones, 0, DRAWS / 50);
}

/* Under many seeds. `members` are JSON in single quotes, and replace those of a plain positive. */
static void assert_always(const char *members, const char *pattern)
{
    g_autofree char *text = g_strdelimit(
        g_strdup_printf("{'item': 'h1', 'item_name': 'Alder', 'sentiment': 'positive', 'known': "
                        "{'user': true}, 'reviews': {'item': 12}, 'item_rating': 4.5, %s}",
                        members),
        "'", '"');
    g_autoptr(json_t) explanation = json_loads(text, 0, NULL);
    assert_non_null(explanation);
    for (int seed = 0; seed < 60; seed++) {
        json_object_set_new(explanation, "user", json_sprintf("u%d", seed));
        g_autofree char *sentence = grammar_explain(explanation);
        assert_matches(sentence, pattern, true);
    }
}

#define PRAISED_POOL "'name': 'pool', 'feature': 'warm pool', 'tone': 'praise'"

TEST(evidence_is_never_given_as_the_cause)
{
    const char *evidence = "'evidence': [{" PRAISED_POOL ", 'item': {'praise': 5}}]";
    assert_always(evidence, "pool");
    assert_always(evidence, "(?i)^(?!.*(:|because|since|thanks to|pool[^;]*, so ))");
}

TEST(one_review_is_never_called_reviewers)
{
    assert_always("'reasons': [{" PRAISED_POOL ", 'contribution': 0.1, 'item': {'praise': 1}}]",
                  "(?i)\\b(one|a) reviewer\\b");
}

TEST(a_rating_is_cited_only_where_it_agrees_with_the_prediction)
{
    assert_always("'item_rating': 2.0", "^(?!.*(2\\.0|well (rated|liked)))");
    assert_always("'sentiment': 'negative'", "^(?!.*(4\\.5|poorly))");
}

TEST(an_unknown_item_is_said_to_have_no_reviews)
{
    assert_always("'reviews': {'item': 0}, 'item_rating': null",
                  "^(Nobody has reviewed|.* has no reviews yet)");
}

TEST(a_name_keeps_its_case_and_a_long_one_is_left_out)
{
    assert_always("'item_name': 'iPod'", "^(?!IPod)");
    assert_always("'item_name': 'Deluxe Cable, 10 ft, Black, with Gold Plugs (Pack of Two)'",
                  "^(?!.*Deluxe)");
}

TEST(the_papers_method_names_a_need_without_tying_it_to_a_feature)
{
    assert_always(
        "'method': 'paper', 'reasons': [{'name': 'noise', 'need': 'a quiet night', 'link': "
        "'strong', 'contribution': 0.3}, {" PRAISED_POOL ", 'contribution': 0.1}]",
        "^(?=.*pool).*your (interest in|liking for) a quiet night");
}

TEST(a_what_if_says_what_was_supposed_and_where_the_score_goes)
{
    assert_always("'score': 4.2, 'what_if': {'before': 3.9, 'change': 0.3, 'changes': [{'name': "
                  "'pool', 'tone': 0.4, 'from': -0.5}, {'name': 'bed', 'tone': null}]}",
                  "^If .*better of the pool and you did not care about the bed, .* "
                  "(rise|go up) from 3.90 to 4.20");
    assert_always(
        "'score': 3.9, 'what_if': {'before': 3.9, 'changes': [{'name': 'bed', 'tone': -1}]}",
        "^If reviews of the bed were scathing, .* stay at 3.90");
}

#define VERSUS(difference, contribution)                                                     \
    "'versus': {'item': 'h2', 'difference': " #difference ", 'reasons': [{'name': 'noise', " \
    "'contribution': " #contribution ", 'item': {'tone': 'fault', 'feature': 'thin walls', " \
    "'complaints': 4}, 'other': {'tone': 'praise', 'feature': 'quiet rooms', 'praise': 9}}]}"

TEST(a_comparison_leads_with_the_winner_and_gives_each_item_its_own_feature)
{
    assert_always(VERSUS(-0.4, -0.3),
                  "^h2 .* than Alder: .* its quiet rooms .* the other's thin walls");
    assert_always(VERSUS(0.4, -0.3),
                  "^Alder .* than h2.*, though the latter does better on the noise");
    assert_always(VERSUS(0.001, -0.3), "too close to call");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sentence_is_well_formed_and_the_same_every_time),
        cmocka_unit_test(
            a_sentence_names_the_top_reason_and_a_stated_need_and_no_other_aspect_than_it_was_given),
        cmocka_unit_test(a_link_is_no_stronger_than_its_evidence_and_a_public_sentence_has_no_you),
        cmocka_unit_test(praise_stays_praise_and_a_fault_a_fault),
        cmocka_unit_test(
            sentences_are_varied_and_seldom_pass_thirty_words_except_to_answer_stated_needs),
        cmocka_unit_test(evidence_is_never_given_as_the_cause),
        cmocka_unit_test(one_review_is_never_called_reviewers),
        cmocka_unit_test(a_rating_is_cited_only_where_it_agrees_with_the_prediction),
        cmocka_unit_test(an_unknown_item_is_said_to_have_no_reviews),
        cmocka_unit_test(a_name_keeps_its_case_and_a_long_one_is_left_out),
        cmocka_unit_test(the_papers_method_names_a_need_without_tying_it_to_a_feature),
        cmocka_unit_test(a_what_if_says_what_was_supposed_and_where_the_score_goes),
        cmocka_unit_test(a_comparison_leads_with_the_winner_and_gives_each_item_its_own_feature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
