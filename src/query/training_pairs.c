#include "query/training_pairs.h"

#include "base/progress.h"
#include "data/ids.h"
#include "explain/corpus_explainer.h"
#include "project/access.h"
#include "project/snapshot.h"
#include "query/query_context.h"
#include "store/parts.h"
#include "write/grammar.h"

struct TrainingPairs {
    Snapshot *snapshot;
    CorpusExplainer *explainer;
};

static bool check_plain(const fire_options *options, fire_error **err)
{
    static const Option others[] = {OPT_NEEDS, OPT_WHAT_IF, OPT_VERSUS, OPT_HISTORY, OPT_LLM};
    for (size_t o = 0; o < G_N_ELEMENTS(others); o++)
        if (options_given(options, others[o]))
            return fail(err, FIRE_BAD_INPUT, "--training-only does not go with --%s",
                        option_specs[others[o]].name);
    return true;
}

TrainingPairs *training_pairs_new(fire_project *project, const fire_options *options,
                                  fire_error **err)
{
    g_autoptr(TrainingPairs) training = g_new0(TrainingPairs, 1);
    training->snapshot = check_plain(options, err) ? snapshot_load(project, options, err) : NULL;
    const Snapshot *snapshot = training->snapshot;
    if (snapshot)
        training->explainer =
            corpus_explainer_new(&snapshot->corpus, snapshot->aspects, snapshot->model,
                                 TRAINING_ROWS, options_threads(options), err);
    bool ok = training->explainer &&
              corpus_explainer_find_traits(training->explainer, snapshot->keyphrase_counts, NULL,
                                           snapshot->options, err);
    return ok ? g_steal_pointer(&training) : NULL;
}

void training_pairs_free(TrainingPairs *training)
{
    if (!training)
        return;
    corpus_explainer_free(training->explainer);
    snapshot_free(training->snapshot);
    g_free(training);
}

static json_t *explain_ids(const TrainingPairs *training, Ids typed, fire_error **err)
{
    const Reviews *reviews = training->snapshot->corpus.reviews;
    g_autofree char *user = user_id_of(typed.user);
    g_autofree char *item = item_id_of(typed.item);
    uint32_t item_number = item ? string_table_find(reviews->items, item) : NO_STRING;
    if (item_number == NO_STRING)
        return json_pack(
            "{ss? ss? so}", "user", user, "item", item, "error",
            json_sprintf("the project has no review of item \"%s\"", item ? item : ""));

    PairQuery query = corpus_explainer_question(
        training->explainer, user ? string_table_find(reviews->users, user) : NO_STRING,
        item_number);
    query.user = user;
    g_autoptr(Explanation) explanation = explain_pair(&training->explainer->explainer, &query, err);
    if (!explanation)
        return NULL;
    grammar_write(explanation);
    explanation_name_user(explanation, typed.user);
    return explanation_to_json(explanation);
}

json_t *training_pairs_explain(const TrainingPairs *training, const Ids *pairs, size_t count,
                               fire_error **err)
{
    g_autoptr(json_t) answers = json_array();
    for (size_t p = 0; p < count; p++)
        if (json_array_append_new(answers, explain_ids(training, pairs[p], err)) != 0)
            return NULL;
    return g_steal_pointer(&answers);
}

json_t *explain_training_pairs(fire_project *project, const Ids *pairs, size_t count,
                               const fire_options *options, fire_error **err)
{
    g_autoptr(TrainingPairs) training = training_pairs_new(project, options, err);
    return training ? training_pairs_explain(training, pairs, count, err) : NULL;
}

bool count_held_out(fire_project *project, const Ids *pairs, size_t count, size_t *held_out,
                    fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    for (size_t p = 0; access && p < count; p++) {
        g_autofree char *user = user_id_of(pairs[p].user);
        g_autofree char *item = item_id_of(pairs[p].item);
        Part part = PART_NONE;
        if (user && !store_part_of(access->store, access->head.generation, user, item, &part, err))
            return false;
        *held_out += part == PART_VALIDATION || part == PART_TEST;
    }
    return access != NULL;
}

/* A shop that explains every pair meets a few by chance. Of all its reviews, a fifth are held out.
 */
void warn_of_held_out(size_t held_out, size_t count, const fire_options *options)
{
    if (held_out > count / 10)
        progress_warn(
            options,
            "about %zu%% of the pairs are held-out reviews, and their answers draw on those "
            "very reviews; to measure accuracy, add --training-only",
            100 * held_out / count);
}
