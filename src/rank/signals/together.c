/* What people who chose one item also chose, in three ways: by regression, by cosine, and by what
 * they chose just before or after it.
 *
 * The regression is EASE (Steck, 2019), which gives item j the weight B[j,i] = -P[j,i] / P[i,i] for
 * item i, where P is the inverse of the Gram matrix plus a ridge. Inverting costs the cube of the
 * items. But B[.,j] is also the ridge regression of j on the others, and 1 / P[j,j] is what that
 * leaves unexplained. So each item is regressed on its nearest neighbours alone, and P's symmetry
 * turns those weights round: B[j,i] = B[i,j] P[j,j] / P[i,i]. Each item then has few links, however
 * popular it is. */
#include "aspects/people.h"
#include "base/memory.h"
#include "rank/cholesky.h"
#include "rank/co_choices.h"
#include "rank/signal.h"

enum { LINK_REGRESSION = 1, LINK_COSINE, LINK_SEQUENCE, LINK_PEOPLE, LINK_WIDTH = LINK_PEOPLE };

/* A large catalog gets fewer links for each item. */
enum { MOST_LINKS = MOST_ROW_LINKS, FEWEST_LINKS = 50, LINKS_IN_ALL = 4 * 1000 * 1000 };

static const float RIDGE = 200;

typedef struct {
    const CoChoices *co;
    float *unexplained; /* By item. */
    uint32_t *places;   /* Scratch space for each worker. */
    float *systems;     /* Likewise: a matrix and a vector. */
} Regressions;

/* The products that were left out can spoil the matrix, and a larger ridge mends it. */
static void regress(const CoChoices *co, SparseRow neighbours, uint32_t *places, float *matrix,
                    float *weights)
{
    size_t count = neighbours.count;
    for (int doublings = 0;; doublings += 2) {
        co_choices_among(co, neighbours, places, matrix);
        for (size_t n = 0; n < count; n++) {
            matrix[n * count + n] += ldexpf(RIDGE, doublings);
            weights[n] = sparse_entry(neighbours, n)[CO_PRODUCT].value;
        }
        if (cholesky_solve(matrix, weights, count))
            return;
    }
}

static size_t write_links(void *context, size_t item, Cell *cells, int worker)
{
    const Regressions *work = context;
    const CoChoices *co = work->co;
    SparseRow neighbours = sparse_row(&co->neighbours, item);
    float *weights = work->systems + (size_t)worker * co->most * (co->most + 1);
    regress(co, neighbours, work->places + (size_t)worker * co->neighbours.count,
            weights + co->most, weights);

    float explained = 0;
    for (size_t n = 0; n < neighbours.count; n++, cells += LINK_WIDTH + 1) {
        const Cell *other = sparse_entry(neighbours, n);
        explained += weights[n] * other[CO_PRODUCT].value;
        cells->column = other->column;
        cells[LINK_REGRESSION].value = weights[n];
        cells[LINK_COSINE].value =
            co_choices_cosine(co, item, other->column, other[CO_PRODUCT].value);
        cells[LINK_SEQUENCE].value =
            co_choices_cosine(co, item, other->column, other[CO_SEQUENCE].value);
        cells[LINK_PEOPLE].value = other[CO_PEOPLE].value;
    }
    work->unexplained[item] = RIDGE + MAX(0, co->squares[item] - explained);
    return neighbours.count;
}

static void turn_round(SparseRows *links, const float *unexplained)
{
    for (size_t item = 0; item < links->count; item++)
        for (size_t e = links->first[item]; e < links->first[item + 1]; e++) {
            Cell *link = links->cells + e * (LINK_WIDTH + 1);
            link[LINK_REGRESSION].value *= unexplained[link->column] / unexplained[item];
        }
}

static bool find_links(SparseRows *links, const SignalInput *input, fire_error **err)
{
    size_t items = input->item_count, threads = (size_t)options_threads(input->options);
    size_t most = CLAMP(LINKS_IN_ALL / (items + 1), FEWEST_LINKS, MOST_LINKS);
    g_autoptr(CoChoices) co = co_choices_new(input->choices, items, most, input->options, err);
    g_autofree float *unexplained = try_new(float, items, err);
    g_autofree uint32_t *places = try_new(uint32_t, threads *items, err);
    g_autofree float *systems = try_new(float, threads * most * (most + 1), err);
    if (!co || !unexplained || !places || !systems)
        return false;

    g_auto(SerialLapack) serial = serial_lapack_begin();
    Regressions work = {co, unexplained, places, systems};
    if (!sparse_rows_build(links, (SparsePlan){items, LINK_WIDTH, most, write_links, &work},
                           input->options, err))
        return false;
    turn_round(links, unexplained);
    return true;
}

static bool fit(const SignalInput *input, GByteArray *saved, fire_error **err)
{
    g_auto(SparseRows) links = {0};
    if (!find_links(&links, input, err))
        return false;
    sparse_rows_save(&links, saved);
    return true;
}

static void *load(BlockReader *saved, const RankedItems *items,
                  const char *const *new_texts G_GNUC_UNUSED, fire_error **err)
{
    SparseRows links = {items->fitted, LINK_WIDTH};
    return sparse_rows_load(&links, items->fitted, MOST_LINKS, saved, err)
               ? g_memdup2(&links, sizeof links)
               : NULL;
}

static const SparseRows *links_of(const void *state)
{
    return state;
}

/* Naming a pair that one or two people chose would show their baskets. */
static bool terms(const void *state G_GNUC_UNUSED, const ScorePart *part, ChoiceScore *score,
                  fire_error **err)
{
    ChoiceTerm term = part->term;
    term.people = (uint32_t)part->link[LINK_PEOPLE].value;
    if (term.people >= SEVERAL_PEOPLE && part->source->recount &&
        !part->source->recount(part->source->source, part->items->ids[part->item], term.item,
                               &term.people, err))
        return false;
    if (term.people >= SEVERAL_PEOPLE)
        choice_score_add(score, term);
    return true;
}

const Signal together_signal = {
    .kind = TERM_TOGETHER,
    .features = {{"regression", 0.5f, .least = 0.05f, .value = LINK_REGRESSION},
                 {"recent regression", 0.1f, .value = LINK_REGRESSION, .recent = true},
                 {"cosine", 0.3f, .value = LINK_COSINE},
                 {"sequence", 0.3f, .value = LINK_SEQUENCE},
                 {"recent sequence", 0.1f, .value = LINK_SEQUENCE, .recent = true}},
    .fit = fit,
    .load = load,
    .free = g_free,
    .links = links_of,
    .terms = terms,
};
