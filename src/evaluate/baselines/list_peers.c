#include "evaluate/baselines/list_peers.h"

#include "base/memory.h"
#include "base/progress.h"
#include "rank/cholesky.h"
#include "rank/co_choices.h"

enum { MOST_NEIGHBOURS = 300, MOST_SETTINGS = 8 };

typedef struct Peer Peer;

/* A peer, fitted with one setting. */
typedef struct {
    const Peer *peer;
    const ListTask *task;
    const CoChoices *co;
    const double *setting;
    float *weights;
} FittedPeer;

struct Peer {
    const char *name, *parameters[2];
    double settings[MOST_SETTINGS][2]; /* Up to the first that starts with 0. */
    float *(*fit)(const FittedPeer *fitted, fire_error **err);
    void (*score)(const FittedPeer *fitted, History history, float *scores);
};

/* Popularity, with a half-life */

static float *fit_popular(const FittedPeer *fitted, fire_error **err)
{
    const Choices *known = fitted->task->known;
    float *counts = try_new(float, fitted->task->items, err);
    int64_t now = choices_time_quantile(known, ROWS_IN(~0u), 0.999);
    for (const Choice *c = known->rows; counts && c < known->rows + choices_count(known); c++)
        counts[c->item] += choice_strength(c) *
                           (float)exp2((double)MIN(0, c->time - now) / DAY / fitted->setting[0]);
    return counts;
}

static void score_popular(const FittedPeer *fitted, History history G_GNUC_UNUSED, float *scores)
{
    memcpy(scores, fitted->weights, fitted->task->items * sizeof *scores);
}

/* Item kNN by shrunk cosine (Deshpande and Karypis, 2004) */

static float *fit_knn(const FittedPeer *fitted, fire_error **err)
{
    const CoChoices *co = fitted->co;
    float *weights = try_new(float, co->neighbours.first[co->neighbours.count], err);
    for (size_t item = 0; weights && item < co->neighbours.count; item++) {
        SparseRow row = sparse_row(&co->neighbours, item);
        ScoredItem rows[MOST_NEIGHBOURS] = {0};
        TopItems nearest = {rows, (size_t)fitted->setting[1]};
        for (uint32_t e = 0; e < row.count; e++) {
            const Cell *other = sparse_entry(row, e);
            float norms = sqrtf(co->squares[item] * co->squares[other->column]);
            top_items_offer(&nearest, e, other[CO_PRODUCT].value / (norms + fitted->setting[0]));
        }
        for (size_t n = 0; n < nearest.count; n++)
            weights[co->neighbours.first[item] + rows[n].item] = (float)rows[n].score;
    }
    return weights;
}

static void score_knn(const FittedPeer *fitted, History history, float *scores)
{
    const SparseRows *neighbours = &fitted->co->neighbours;
    for (const Choice *c = history.rows; c < history.rows + history.count; c++) {
        SparseRow row = sparse_row(neighbours, c->item);
        for (size_t e = 0; e < row.count; e++)
            scores[sparse_entry(row, e)->column] +=
                choice_strength(c) * fitted->weights[neighbours->first[c->item] + e];
    }
}

/* EASE (Steck, 2019), by the dense inverse over the most chosen items */

static float *fit_ease(const FittedPeer *fitted, fire_error **err)
{
    size_t count = fitted->co->dense_count;
    g_autofree float *inverse = try_new(float, count *count, err);
    if (!inverse)
        return NULL;
    memcpy(inverse, fitted->co->dense, count * count * sizeof *inverse);
    for (size_t i = 0; i < count; i++)
        inverse[i * count + i] += (float)fitted->setting[0];
    g_auto(SerialLapack) serial = serial_lapack_begin();
    return cholesky_invert(inverse, count)
               ? g_steal_pointer(&inverse)
               : fail_null(err, FIRE_BACKEND, "cannot invert the matrix of the EASE baseline");
}

static void score_ease(const FittedPeer *fitted, History history, float *scores)
{
    const CoChoices *co = fitted->co;
    size_t count = co->dense_count;
    g_autofree float *sums = g_new0(float, count);
    for (const Choice *c = history.rows; c < history.rows + history.count; c++) {
        size_t place = co->dense_place[c->item];
        float strength = choice_strength(c);
        for (size_t i = 0; place < count && i < count; i++)
            sums[i] -= strength * fitted->weights[place * count + i];
    }
    for (size_t item = 0; item < fitted->task->items; item++) {
        size_t place = co->dense_place[item];
        scores[item] = place < count ? sums[place] / fitted->weights[place * count + place] : 0;
    }
}

static const Peer peer_table[LIST_PEERS] = {
    {"popular",
     {"half_life_days"},
     {{1e9}, {1000}, {365}, {90}, {30}, {7}, {2}},
     fit_popular,
     score_popular},
    {"knn",
     {"shrinkage", "neighbours"},
     {{1, 50}, {10, 50}, {100, 50}, {1000, 50}, {1, 300}, {10, 300}, {100, 300}, {1000, 300}},
     fit_knn,
     score_knn},
    {"ease", {"ridge"}, {{20}, {100}, {500}, {2500}, {12500}}, fit_ease, score_ease},
};

/* Tuning */

static bool list_by_peer(const void *system, ListRequest *request, fire_error **err)
{
    const FittedPeer *fitted = system;
    g_autofree float *scores = try_new(float, request->task->items, err);
    if (!scores)
        return false;
    fitted->peer->score(fitted, request->history, scores);
    for (uint32_t item = 0; item < request->task->items; item++)
        if (scores[item] >= top_items_threshold(&request->best) &&
            list_request_allows(request, item))
            top_items_offer(&request->best, item, scores[item]);
    top_items_sort(&request->best);
    return true;
}

static JudgedList *run_peer(FittedPeer fitted, fire_error **err)
{
    g_autofree float *weights = fitted.weights = fitted.peer->fit(&fitted, err);
    return weights ? list_task_run(fitted.task, list_by_peer, &fitted, err) : NULL;
}

static const double *best_setting(const Peer *peer, const ListTask *task, const CoChoices *co,
                                  fire_error **err)
{
    const double *best = NULL;
    double most = -1;
    for (size_t s = 0; s < MOST_SETTINGS && peer->settings[s][0] > 0; s++) {
        g_autofree JudgedList *lists =
            run_peer((FittedPeer){peer, task, co, peer->settings[s]}, err);
        if (!lists)
            return NULL;
        double sum = 0;
        for (size_t p = 0; p < task->people->len; p++)
            sum += lists[p].ndcg;
        best = sum > most ? peer->settings[s] : best;
        most = MAX(most, sum);
    }
    return best;
}

static bool tune_all(const ListTask *task, const fire_options *options, const double **settings,
                     fire_error **err)
{
    g_autoptr(CoChoices) co =
        co_choices_new(task->known, task->items, MOST_NEIGHBOURS, options, err);
    bool ok = co != NULL;
    for (size_t p = 0; ok && p < LIST_PEERS; p++) {
        settings[p] = best_setting(&peer_table[p], task, co, err);
        ok = settings[p] &&
             progress_report(options, "tuning the lists' peers", p + 1, LIST_PEERS, err);
    }
    return ok;
}

void all_peer_lists_clear(AllPeerLists *peers)
{
    for (size_t p = 0; p < LIST_PEERS; p++) {
        json_decref(peers->of[p].setting);
        g_free(peers->of[p].lists);
    }
}

bool list_peers_run(const ListTask *tuning, const ListTask *test, const fire_options *options,
                    AllPeerLists *peers, fire_error **err)
{
    const double *settings[LIST_PEERS] = {0};
    g_autoptr(CoChoices) co =
        tune_all(tuning, options, settings, err)
            ? co_choices_new(test->known, test->items, MOST_NEIGHBOURS, options, err)
            : NULL;
    for (size_t p = 0; co && p < LIST_PEERS; p++) {
        const Peer *peer = &peer_table[p];
        peers->of[p] = (PeerLists){peer->name, json_object(),
                                   run_peer((FittedPeer){peer, test, co, settings[p]}, err)};
        if (!peers->of[p].lists)
            return false;
        for (size_t v = 0; v < G_N_ELEMENTS(peer->parameters) && peer->parameters[v]; v++)
            json_object_set_new(peers->of[p].setting, peer->parameters[v],
                                json_real(settings[p][v]));
    }
    return co != NULL;
}
