/* The time is that of the sum, over people, of the square of their history's length. */
#include "rank/co_choices.h"

#include "base/memory.h"
#include "base/row_index.h"
#include "rank/top_items.h"

enum { MOST_DENSE = 4096, LONGEST_HISTORY = 1000, SEQUENCE_REACH = 10 };

static const float SHRINKAGE = 5, SEQUENCE_STEPS = 3, SEQUENCE_DAYS = 30;

typedef struct {
    float people, product, sequence;
} PairSums;

typedef struct {
    PairSums *sums; /* By item. */
    uint32_t *touched;
    ScoredItem *nearest;
} PairScratch;

typedef struct {
    CoChoices *co;
    const Choices *histories;
    uint32_t *person_of; /* By row of the histories. */
    RowIndex by_item;
    PairScratch *scratch; /* By worker. */
    int workers;
} PairCounter;

static void pair_counter_clear(PairCounter *counter)
{
    g_free(counter->person_of);
    row_index_clear(&counter->by_item);
    for (int w = 0; w < counter->workers; w++) {
        g_free(counter->scratch[w].sums);
        g_free(counter->scratch[w].touched);
        g_free(counter->scratch[w].nearest);
    }
    g_free(counter->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairCounter, pair_counter_clear)

void co_choices_free(CoChoices *co)
{
    if (!co)
        return;
    sparse_rows_clear(&co->neighbours);
    g_free(co->squares);
    g_free(co->dense_place);
    g_free(co->dense);
    g_free(co);
}

float co_choices_cosine(const CoChoices *co, uint32_t a, uint32_t b, float value)
{
    return value / (sqrtf(co->squares[a] * co->squares[b]) + SHRINKAGE);
}

/* Counting */

static History latest_of(const Choices *histories, size_t person)
{
    History history = choices_of(histories, person);
    size_t count = MIN(history.count, LONGEST_HISTORY);
    return (History){history.rows + history.count - count, count};
}

static float closeness(const Choice *earlier, const Choice *later)
{
    double days =
        earlier->time && later->time < JUST_NOW ? (double)(later->time - earlier->time) / DAY : 0;
    return expf((float)(earlier + 1 - later) / SEQUENCE_STEPS) / (1 + (float)days / SEQUENCE_DAYS);
}

/* Adds one person's other choices to the sums, and returns how many items are touched now. */
static size_t add_history(PairScratch *scratch, size_t touched, History history, const Choice *own)
{
    float strength = choice_strength(own);
    for (const Choice *other = history.rows; other < history.rows + history.count; other++) {
        PairSums *sums = &scratch->sums[other->item];
        if (sums->people++ == 0)
            scratch->touched[touched++] = other->item;
        float product = strength * choice_strength(other);
        sums->product += product;
        if (other != own && labs(other - own) <= SEQUENCE_REACH)
            sums->sequence += product * closeness(MIN(own, other), MAX(own, other));
    }
    return touched;
}

static size_t write_neighbours(void *context, size_t item, Cell *cells, int worker)
{
    const PairCounter *counter = context;
    CoChoices *co = counter->co;
    PairScratch *scratch = &counter->scratch[worker];
    size_t count = 0, touched = 0;
    const uint32_t *rows = rows_of(&counter->by_item, item, &count);
    for (size_t r = 0; r < count; r++)
        touched = add_history(scratch, touched,
                              latest_of(counter->histories, counter->person_of[rows[r]]),
                              &counter->histories->rows[rows[r]]);

    TopItems nearest = {scratch->nearest, co->most};
    for (const uint32_t *other = scratch->touched; other < scratch->touched + touched; other++) {
        PairSums sums = scratch->sums[*other];
        if (*other != item)
            top_items_offer(&nearest, *other,
                            co_choices_cosine(co, item, *other, sums.product + sums.sequence));
        if (MAX(co->dense_place[item], co->dense_place[*other]) < co->dense_count)
            co->dense[co->dense_place[item] * co->dense_count + co->dense_place[*other]] =
                sums.product;
    }
    for (size_t n = 0; n < nearest.count; n++, cells += CO_WIDTH + 1) {
        PairSums sums = scratch->sums[nearest.rows[n].item];
        cells->column = nearest.rows[n].item;
        cells[CO_PEOPLE].value = sums.people;
        cells[CO_PRODUCT].value = sums.product;
        cells[CO_SEQUENCE].value = sums.sequence;
    }
    for (size_t t = 0; t < touched; t++)
        scratch->sums[scratch->touched[t]] = (PairSums){0};
    return nearest.count;
}

/* Getting ready */

static uint32_t item_of_row(const void *context, size_t row)
{
    const PairCounter *counter = context;
    const Choice *choice = &counter->histories->rows[row];
    return choice >= latest_of(counter->histories, counter->person_of[row]).rows ? choice->item
                                                                                 : UINT32_MAX;
}

static bool index_choices(PairCounter *counter, size_t items, fire_error **err)
{
    const Choices *histories = counter->histories;
    counter->person_of = try_new(uint32_t, choices_count(histories), err);
    if (!counter->person_of)
        return false;
    for (uint32_t p = 0; p < histories->people; p++) {
        for (size_t row = histories->first[p]; row < histories->first[p + 1]; row++)
            counter->person_of[row] = p;
        History history = latest_of(histories, p);
        for (const Choice *c = history.rows; c < history.rows + history.count; c++)
            counter->co->squares[c->item] += choice_strength(c) * choice_strength(c);
    }
    return row_index_build(&counter->by_item, choices_count(histories), items, item_of_row, counter,
                           err);
}

static bool choose_dense_items(CoChoices *co, size_t items, fire_error **err)
{
    g_autofree ScoredItem *rows = g_new(ScoredItem, MOST_DENSE);
    TopItems most_chosen = {rows, MOST_DENSE};
    for (uint32_t i = 0; i < items; i++) {
        top_items_offer(&most_chosen, i, co->squares[i]);
        co->dense_place[i] = UINT32_MAX;
    }
    for (uint32_t place = 0; place < most_chosen.count; place++)
        co->dense_place[rows[place].item] = place;
    co->dense_count = most_chosen.count;
    co->dense = try_new(float, co->dense_count * co->dense_count, err);
    return co->dense != NULL;
}

static bool allocate_scratch(PairCounter *counter, size_t items, int threads, fire_error **err)
{
    counter->scratch = g_new0(PairScratch, threads);
    while (counter->workers < threads) {
        PairScratch *scratch = &counter->scratch[counter->workers++];
        *scratch = (PairScratch){try_new(PairSums, items, err), try_new(uint32_t, items, err),
                                 g_new(ScoredItem, counter->co->most)};
        if (!scratch->sums || !scratch->touched)
            return false;
    }
    return true;
}

CoChoices *co_choices_new(const Choices *histories, size_t items, size_t most,
                          const fire_options *options, fire_error **err)
{
    g_autoptr(CoChoices) co = g_new(CoChoices, 1);
    *co = (CoChoices){.most = most, try_new(float, items, err), try_new(uint32_t, items, err)};
    g_auto(PairCounter) counter = {co, histories};
    bool ok = co->squares && co->dense_place && index_choices(&counter, items, err) &&
              choose_dense_items(co, items, err) &&
              allocate_scratch(&counter, items, options_threads(options), err) &&
              sparse_rows_build(&co->neighbours,
                                (SparsePlan){items, CO_WIDTH, most, write_neighbours, &counter},
                                options, err);
    return ok ? g_steal_pointer(&co) : NULL;
}

/* Reading */

static void set_dense_products(const CoChoices *co, SparseRow neighbours, size_t a, float *row)
{
    uint32_t place = co->dense_place[sparse_entry(neighbours, a)->column];
    for (size_t b = 0; b < neighbours.count; b++) {
        uint32_t other = co->dense_place[sparse_entry(neighbours, b)->column];
        row[b] =
            MAX(place, other) < co->dense_count ? co->dense[place * co->dense_count + other] : 0;
    }
}

void co_choices_among(const CoChoices *co, SparseRow neighbours, uint32_t *places, float *products)
{
    size_t count = neighbours.count;
    for (size_t a = 0; a < count; a++) {
        set_dense_products(co, neighbours, a, products + a * count);
        places[sparse_entry(neighbours, a)->column] = a + 1;
    }
    for (size_t a = 0; a < count; a++) {
        uint32_t item = sparse_entry(neighbours, a)->column;
        SparseRow own = sparse_row(&co->neighbours, item);
        for (size_t e = 0; co->dense_place[item] >= co->dense_count && e < own.count; e++) {
            const Cell *entry = sparse_entry(own, e);
            size_t b = places[entry->column];
            if (b--)
                products[a * count + b] = products[b * count + a] = entry[CO_PRODUCT].value;
        }
        products[a * count + a] = co->squares[item];
    }
    for (size_t a = 0; a < count; a++)
        places[sparse_entry(neighbours, a)->column] = 0;
}
