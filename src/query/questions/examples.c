/* Three explanations that show what a project can say: one liked, one disliked and one mixed. A
 * kind that was not found is null. */
#include "base/random.h"
#include "project/view.h"
#include "query/explain_pairs.h"
#include "query/question.h"

#include <math.h>

enum { CANDIDATES = 600, USERS = 200 };

typedef enum { LIKED, DISLIKED, MIXED, EXAMPLES } Example;

static bool add_candidate(View *view, const char *user, const char *item, json_t *pairs,
                          fire_error **err)
{
    g_auto(GStrv) seen = user ? view_items_of(view, user, err) : g_new0(char *, 1);
    if (!seen)
        return false;
    /* Somebody who has reviewed it becomes a stranger, so there is always a pair. */
    bool reviewed = g_strv_contains((const char *const *)seen, item);
    json_array_append_new(pairs,
                          json_pack("{ss? ss}", "user", reviewed ? NULL : user, "item", item));
    return true;
}

/* An array of {"user", "item"}. */
static json_t *draw_candidates(fire_project *project, fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    const ItemList *list = view ? view_items(view, err) : NULL;
    g_autoptr(json_t) users = list ? view_users(view, "", 0, USERS, err) : NULL;
    if (!users)
        return NULL;

    Random random = {1};
    g_autoptr(json_t) pairs = json_array();
    for (size_t c = 0; c < CANDIDATES && list->count > 0; c++) {
        const json_t *user = json_array_get(users, c % MAX(json_array_size(users), 1));
        const char *item = list->ids[random_below(&random, list->count)];
        if (!add_candidate(view, json_text_at(user, "user"), item, pairs, err))
            return NULL;
    }
    return g_steal_pointer(&pairs);
}

/* The weightiest reason with that tone, counting double where it meets the user's own need. */
static double best_reason(const json_t *explanation, const char *tone)
{
    double best = 0;
    size_t r;
    const json_t *reason;
    json_array_foreach (json_object_get(explanation, "reasons"), r, reason)
        if (json_text_is(reason, "tone", tone))
            best = MAX(best, fabs(json_number_at(reason, "contribution")) *
                                 (json_text_at(reason, "link") ? 2 : 1));
    return best;
}

/* Below 0 for a pair that is not of this kind at all. */
static double clarity(const json_t *explanation, Example example)
{
    double praise = best_reason(explanation, "praise"), fault = best_reason(explanation, "fault");
    const char *sentiment = json_text_at(explanation, "sentiment");
    bool neutral = g_str_equal(sentiment, "neutral");
    if (example == MIXED)
        return neutral || MIN(praise, fault) > 0 ? MIN(praise, fault) * (1 + neutral) : -1;
    if (!g_str_equal(sentiment, example == LIKED ? "positive" : "negative"))
        return -1;
    return example == LIKED ? praise / (1 + 10 * fault) : fault / (1 + 10 * praise);
}

static bool is_among(const json_t *chosen, const json_t *explanation)
{
    for (size_t c = 0; c < json_array_size(chosen); c++)
        if (json_equal(json_object_get(json_array_get(chosen, c), "item"),
                       json_object_get(explanation, "item")))
            return true;
    return false;
}

static json_t *clearest(const json_t *explanations, Example example, const json_t *chosen)
{
    json_t *best = json_null(), *explanation;
    double most = -1;
    size_t e;
    json_array_foreach (explanations, e, explanation)
        if (clarity(explanation, example) > most && !is_among(chosen, explanation)) {
            most = clarity(explanation, example);
            best = explanation;
        }
    return best;
}

static json_t *run(fire_project *project, const json_t *arguments G_GNUC_UNUSED,
                   const fire_options *options G_GNUC_UNUSED, fire_error **err)
{
    g_autoptr(json_t) pairs = draw_candidates(project, err);
    if (!pairs)
        return NULL;
    Ids ids[CANDIDATES];
    size_t p;
    const json_t *pair;
    json_array_foreach (pairs, p, pair)
        ids[p] = (Ids){json_text_at(pair, "user"), json_text_at(pair, "item")};
    g_autoptr(json_t) explanations = explain_pairs(project, ids, json_array_size(pairs), NULL, err);
    if (!explanations)
        return NULL;

    json_t *chosen = json_array();
    for (Example example = 0; example < EXAMPLES; example++)
        json_array_append(chosen, clearest(explanations, example, chosen));
    return chosen;
}

const Question examples_question = {"examples", run, NO_OPTIONS};
