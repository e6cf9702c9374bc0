/* The sentences in sentences/ are written and labelled by a model. The check was developed on one
 * file, and only measured on the other. Set FIRE_SHOW_MISSES to see what it gets wrong. */
#include "support/support.h"

#include "write/cases.h"
#include "write/faithful.h"

static const char *const KINDS[] = {"faithful", "invented", "flipped", "missing"};
enum { FAITHFUL, KIND_COUNT = G_N_ELEMENTS(KINDS) };

typedef struct {
    size_t sentences[KIND_COUNT], rejected[KIND_COUNT];
} Score;

static Encoder *encoder;

static char *objection_to(AspectMatcher *matcher, const json_t *explanation, const char *sentence)
{
    g_autoptr(fire_error) err = NULL;
    char *objection = NULL;
    g_autoptr(Explanation) typed = explanation_from_json(explanation);
    Grounds grounds = {typed->prediction.sentiment, typed->user != NULL, typed->reasons,
                       typed->choice ? typed->choice->terms : NULL};
    faithful_check(matcher, &grounds, sentence, &objection, &err);
    assert_ok(err);
    return objection;
}

static void score_case(AspectMatcher *matcher, const json_t *explanation, Score *score)
{
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        const json_t *sentences = json_object_get(explanation, KINDS[kind]);
        for (size_t s = 0; s < json_array_size(sentences); s++) {
            const char *sentence = json_string_value(json_array_get(sentences, s));
            g_autofree char *objection = objection_to(matcher, explanation, sentence);
            score->sentences[kind]++;
            score->rejected[kind] += objection != NULL;
            if (g_getenv("FIRE_SHOW_MISSES") && (kind == FAITHFUL) != !objection)
                print_message("%s: %s\n    %s\n", KINDS[kind], sentence,
                              objection ? objection : "");
        }
    }
}

static json_t *load_worlds(const char *name)
{
    g_autofree char *path = g_strconcat(SOURCE_FOLDER "/tests/write/sentences/", name, NULL);
    json_t *worlds = json_load_file(path, 0, NULL);
    assert_non_null(worlds);
    return worlds;
}

static void assert_nine_in_ten(const char *name)
{
    g_autoptr(json_t) worlds = load_worlds(name);
    Score score = {0};
    for (size_t w = 0; w < json_array_size(worlds); w++) {
        const json_t *world = json_array_get(worlds, w), *cases = json_object_get(world, "cases");
        g_autoptr(Aspects) aspects = aspects_from_json(json_object_get(world, "aspects"), NULL);
        g_autoptr(AspectMatcher) matcher =
            aspect_matcher_new(aspects, json_text_at(world, "domain"), encoder);
        for (size_t c = 0; c < json_array_size(cases); c++)
            score_case(matcher, json_array_get(cases, c), &score);
    }

    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        size_t all = score.sentences[kind], rejected = score.rejected[kind];
        print_message("%s: rejected %zu of %zu %s\n", name, rejected, all, KINDS[kind]);
        assert_true(all > 0 && 10 * (kind == FAITHFUL ? all - rejected : rejected) >= 9 * all);
    }
}

TEST(nine_in_ten_sentences_of_each_kind_are_judged_rightly_where_the_check_was_developed)
{
    assert_nine_in_ten("development.json");
}

TEST(and_so_are_held_out_sentences)
{
    assert_nine_in_ten("held-out.json");
}

static void assert_objection(size_t number, const char *sentence, const char *words)
{
    g_autoptr(json_t) worlds = load_worlds("development.json");
    const json_t *hotels = json_array_get(worlds, 0);
    g_autoptr(Aspects) aspects = aspects_from_json(json_object_get(hotels, "aspects"), NULL);
    g_autoptr(AspectMatcher) matcher = aspect_matcher_new(aspects, "hotels", encoder);
    g_autofree char *objection =
        objection_to(matcher, json_array_get(json_object_get(hotels, "cases"), number), sentence);
    if (!objection || !strstr(objection, words))
        fail_msg("\"%s\" drew: %s", sentence, objection ? objection : "no objection");
}

TEST(an_objection_says_what_to_mend)
{
    assert_objection(0, "Guests praise the quiet rooms and the warm pool.", "warm pool\" is not");
    assert_objection(0, "Guests praise the breakfast.", "the first reason, \"noise\"");
    assert_objection(0, "Guests complain about the noise.", "reviewers praise \"noise\"");
}

TEST(a_need_that_the_reader_never_raised_is_not_claimed)
{
    assert_objection(0, "Breakfast matters to you, and the rooms are quiet.", "never raised");
}

TEST(two_sentences_are_one_too_many)
{
    assert_objection(0, "Guests praise the quiet rooms. They praise the breakfast.",
                     "more than one");
}

TEST(a_sentence_for_a_public_page_has_no_you)
{
    assert_objection(2, "You may dislike the high prices.", "must not say \"you\"");
}

/* `words` are in the objection, or NULL if there is to be none. */
static void assert_judged(const char *members, const char *sentence, const char *words)
{
    g_autoptr(json_t) worlds = load_worlds("development.json"), json = NULL;
    g_autoptr(Aspects) aspects =
        aspects_from_json(json_object_get(json_array_get(worlds, 0), "aspects"), NULL);
    g_autoptr(AspectMatcher) matcher = aspect_matcher_new(aspects, "hotels", encoder);
    g_autoptr(Explanation) explanation = explanation_stated(members, &json);
    SentencePlan plan = plan_sentence(explanation);
    Grounds grounds = grounds_of_plan(&plan);
    g_autofree char *objection = NULL;
    assert_true(faithful_check(matcher, &grounds, sentence, &objection, NULL));
    if (words ? !objection || !strstr(objection, words) : objection != NULL)
        fail_msg("\"%s\" drew: %s", sentence, objection ? objection : "no objection");
}

#define WINE "'traits': [{'trait': 'wine hour', 'tone': 'praise', 'reviews': 9}]"
#define TERM(kind) WINE ", 'terms': [{'kind': '" kind "', 'item': 'h9', 'contribution': 1}]"

TEST(a_past_item_and_demand_are_claimed_only_as_planned)
{
    const char *together =
        "Often chosen along with Item X, which you bought, and guests love the wine hour.";
    const char *popular = "This is a popular pick, and guests love the wine hour.";
    assert_judged(TERM("together"), together, NULL);
    assert_judged(TERM("popular"), popular, NULL);
    assert_judged(TERM("together"), "Guests love the wine hour.", "does not name Item X");
    assert_judged(TERM("trait"), together, "what else its buyers choose");
    assert_judged(WINE, popular, "much chosen");
    assert_judged(WINE, "Guests complain about the wine hour.", "the opposite");
}

TEST(a_comparison_with_other_items_must_stay_one)
{
    const char *relative =
        "'reasons': [{'aspect': 2, 'name': 'staff', 'feature': 'staff', 'tone': 'fault', "
        "'relative': true, 'contribution': -0.6, 'item': {'praise': 9}}]";
    assert_judged(relative, "The staff win less praise than elsewhere.", NULL);
    assert_judged(relative, "Guests complain about the staff.", "than elsewhere");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            nine_in_ten_sentences_of_each_kind_are_judged_rightly_where_the_check_was_developed),
        cmocka_unit_test(and_so_are_held_out_sentences),
        cmocka_unit_test(a_past_item_and_demand_are_claimed_only_as_planned),
        cmocka_unit_test(a_comparison_with_other_items_must_stay_one),
        cmocka_unit_test(an_objection_says_what_to_mend),
        cmocka_unit_test(a_need_that_the_reader_never_raised_is_not_claimed),
        cmocka_unit_test(two_sentences_are_one_too_many),
        cmocka_unit_test(a_sentence_for_a_public_page_has_no_you),
    };
    encoder = encoder_new(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    encoder_free(encoder);
    return failures;
}
