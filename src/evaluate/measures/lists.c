#include "evaluate/measures/lists.h"

#include "base/memory.h"
#include "base/progress.h"
#include "evaluate/baselines/list_peers.h"
#include "evaluate/measures/term_deletion.h"
#include "evaluate/outputs/output_lists.h"
#include "evaluate/report/report.h"
#include "rank/rating_order.h"
#include "rank/scorer.h"

/* Ordering by a predicted rating takes every pair of a person and an item. */
enum { MOST_RATED_PAIRS = 4 * 1000 * 1000, USUAL_PEOPLE = 5000 };

static const unsigned KNOWN_PARTS = PART_BIT(PART_TRAIN) | PART_BIT(PART_VALIDATION);

typedef struct {
    json_t *report;
    const Snapshot *snapshot;
    const Factors *factors;
    const GPtrArray *outputs;
    const RankData *data;
    const ListTask *task;
    JudgedList *ours; /* Those of the order that the project serves. */
} ListEvaluation;

/* Reporting */

static const struct {
    const char *name;
    size_t offset;
} measures[] = {{"ndcg", offsetof(JudgedList, ndcg)},
                {"recall", offsetof(JudgedList, recall)},
                {"hit_rate", offsetof(JudgedList, hit)}};

static double measure_of(const JudgedList *list, size_t measure)
{
    return G_STRUCT_MEMBER(double, list, measures[measure].offset);
}

static void report_accuracy(const ListEvaluation *run, const char *system, const JudgedList *lists)
{
    size_t count = run->task->people->len;
    g_autofree double *values = g_new(double, count);
    for (size_t m = 0; m < G_N_ELEMENTS(measures); m++) {
        for (size_t p = 0; p < count; p++)
            values[p] = measure_of(&lists[p], m);
        report_set_interval(run->report, system, measures[m].name, bootstrap_mean(values, count));
        for (size_t p = 0; p < count; p++)
            values[p] = measure_of(&run->ours[p], m) - values[p];
        if (lists != run->ours)
            report_set_difference(run->report, system, measures[m].name,
                                  bootstrap_mean(values, count));
    }
}

/* Coverage is the share of the candidates that are in some list, and overlap the share of a list
 * that another person's has too. */
static bool report_lists(const ListEvaluation *run, const char *system, const JudgedList *lists,
                         fire_error **err)
{
    const ListTask *task = run->task;
    g_autofree uint32_t *times = lists ? try_new(uint32_t, task->items, err) : NULL;
    if (!times)
        return false;
    double listed = 0, candidates = 0, shared = 0, places = 0;
    for (const JudgedList *list = lists; list < lists + task->people->len; list++)
        for (size_t l = 0; l < list->length; l++, places++)
            shared += 2.0 * times[list->items[l]]++;
    for (size_t i = 0; i < task->items; i++) {
        listed += times[i] > 0;
        candidates += task->is_candidate[i];
    }
    report_accuracy(run, system, lists);
    report_set(run->report, system, "coverage", listed / candidates);
    report_set(run->report, system, "overlap", shared / places / (task->people->len - 1));
    return true;
}

/* The first system to be measured is FIRE. */
static bool measure(ListEvaluation *run, const char *system, ListMaker *make, const void *state,
                    fire_error **err)
{
    JudgedList *lists = list_task_run(run->task, make, state, err);
    bool is_first = !run->ours;
    run->ours = is_first ? lists : run->ours;
    bool ok = report_lists(run, system, lists, err);
    if (!is_first)
        g_free(lists);
    return ok;
}

/* The systems */

static bool list_by_choice(const void *system, ListRequest *request, fire_error **err)
{
    const TrainedRanker *trained = system;
    Person person = {request->history,
                     profiles_get(trained->profiles[OWNER_USER], request->person)};
    g_autoptr(Scorer) scorer = scorer_new(trained->ranker, person, err);
    if (scorer)
        scorer_best(scorer, list_request_allows, request, &request->best);
    return scorer != NULL;
}

static bool list_by_rating(const void *system, ListRequest *request, fire_error **err G_GNUC_UNUSED)
{
    const TrainedRanker *trained = system;
    const RankedItems *items = &trained->ranker->items;
    Pair pair = {profiles_get(trained->profiles[OWNER_USER], request->person)};
    rank_by_rating(items->model, &pair, items->profiles, items->count, list_request_allows, request,
                   &request->best);
    return true;
}

static bool list_by_factors(const void *system, ListRequest *request,
                            fire_error **err G_GNUC_UNUSED)
{
    const ListEvaluation *run = system;
    const Reviews *reviews = run->snapshot->corpus.reviews;
    uint32_t user =
        request->person < string_table_count(reviews->users) ? request->person : NO_STRING;
    for (uint32_t item = 0; item < string_table_count(reviews->items); item++)
        if (list_request_allows(request, item))
            top_items_offer(&request->best, item, factors_rate(run->factors, user, item));
    top_items_sort(&request->best);
    return true;
}

static bool can_rate_all(const ListEvaluation *run)
{
    return run->factors &&
           run->task->people->len * run->task->items <= (size_t)4 * MOST_RATED_PAIRS;
}

static bool measure_orders(ListEvaluation *run, fire_error **err)
{
    g_autoptr(TrainedRanker) trained = ranker_train(run->data, (TrainingPlan){KNOWN_PARTS}, err);
    if (!trained)
        return false;
    if (!run->snapshot->orders_by_choice)
        return measure(run, "fire", list_by_rating, trained, err) &&
               measure(run, "by_choice", list_by_choice, trained, err);
    return measure(run, "fire", list_by_choice, trained, err) &&
           term_deletion_measure(run->report, "fire", trained, run->task, run->ours, err) &&
           (!can_rate_all(run) || measure(run, "by_rating", list_by_rating, trained, err));
}

static bool measure_outputs(const ListEvaluation *run, fire_error **err)
{
    for (size_t o = 0; o < run->outputs->len; o++) {
        const Output *output = run->outputs->pdata[o];
        if (!output->lists)
            continue;
        g_autofree JudgedList *lists = output_lists_judge(output, run->data, run->task, err);
        if (!report_lists(run, output->system, lists, err))
            return false;
    }
    return true;
}

static bool measure_placebo(ListEvaluation *run, fire_error **err)
{
    if (!run->snapshot->orders_by_choice || run->outputs->len > 0)
        return true;
    if (options_switch(run->snapshot->options, OPT_NO_REFITS)) {
        report_missing(run->report, "trait_placebo", "--no-refits skipped it");
        return true;
    }
    g_autoptr(TrainedRanker) trained =
        ranker_train(run->data, (TrainingPlan){KNOWN_PARTS, .placebo = true}, err);
    return trained && measure(run, "trait_placebo", list_by_choice, trained, err);
}

static bool measure_peers(ListEvaluation *run, fire_error **err)
{
    const ListTask *test = run->task;
    g_autoptr(ListTask) tuning =
        list_task_new(run->data->choices, test->items, PART_BIT(PART_TRAIN), PART_VALIDATION,
                      USUAL_PEOPLE, test->threads, err);
    g_auto(AllPeerLists) peers = {0};
    if (!tuning || !list_peers_run(tuning, test, run->snapshot->options, &peers, err))
        return false;
    for (const PeerLists *peer = peers.of; peer < peers.of + LIST_PEERS; peer++) {
        if (!report_lists(run, peer->name, peer->lists, err))
            return false;
        json_object_set(report_section(run->report, "peer_settings"), peer->name, peer->setting);
    }
    return !can_rate_all(run) || measure(run, "mf", list_by_factors, run, err);
}

/* Few lists have a hit, so they need more people than sentences need rows. */
static size_t most_people(const Snapshot *snapshot, size_t items)
{
    size_t most = options_given(snapshot->options, OPT_SAMPLE)
                      ? (size_t)options_integer(snapshot->options, OPT_SAMPLE)
                      : USUAL_PEOPLE;
    return snapshot->orders_by_choice ? most : MIN(most, MOST_RATED_PAIRS / items + 1);
}

static bool measure_all(ListEvaluation run, fire_error **err)
{
    size_t items = string_table_count(run.data->items);
    g_autoptr(ListTask) task = list_task_new(run.data->choices, items, KNOWN_PARTS, PART_TEST,
                                             most_people(run.snapshot, items),
                                             options_threads(run.snapshot->options), err);
    if (!task || !output_lists_keep_people(run.outputs, run.data, task, err))
        return false;
    if (!task->people->len) {
        report_missing(run.report, "ndcg",
                       "no user has both a past and a test row that they liked");
        return true;
    }
    run.task = task;
    report_count(run.report, "samples", "users", task->people->len);
    bool ok = measure_orders(&run, err) && measure_outputs(&run, err) && measure_peers(&run, err) &&
              measure_placebo(&run, err);
    g_free(run.ours);
    return ok;
}

bool lists_measure(json_t *report, const Snapshot *snapshot, const Factors *factors,
                   const GPtrArray *outputs, fire_error **err)
{
    /* A fit of format 1 kept no counts. */
    g_autoptr(KeyphraseCounts) counted =
        snapshot->keyphrase_counts ? NULL : keyphrase_counts_new(snapshot->corpus.reviews, NULL, 0);
    RankSource source = {snapshot->corpus,  snapshot->events,
                         snapshot->catalog, counted ? counted : snapshot->keyphrase_counts,
                         snapshot->model,   snapshot->options};
    g_autoptr(RankData) data = progress_report(snapshot->options, "ranking items", 0, 0, err)
                                   ? rank_data_new(source, err)
                                   : NULL;
    return data && measure_all((ListEvaluation){report, snapshot, factors, outputs, data}, err);
}
