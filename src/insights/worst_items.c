#include "insights/worst_items.h"

#include "insights/period.h"
#include "insights/rating_totals.h"
#include "insights/topics.h"

/* An item is ranked as if it had this many more reviews at the mean, so that one bad review does
 * not put it first. */
static const double PRIOR_REVIEWS = 8;

typedef struct {
    uint32_t item;
    GArray *rows;
    RatingTotals all, lately;
    int64_t since; /* Its rating's latest change; 0 if none. */
    double standing;
} ItemRecord;

static void item_record_clear(void *record)
{
    g_clear_pointer(&((ItemRecord *)record)->rows, g_array_unref);
}

static void add_review(ItemRecord *record, const Review *review, uint32_t row,
                       const ItemChanges *changes)
{
    if (!record->rows) {
        const ItemChange *latest = changes ? item_changes_latest(changes) : NULL;
        *record = (ItemRecord){review->item, g_array_new(false, false, sizeof row),
                               .since = latest && latest->moved ? latest->time : 0};
    }
    g_array_append_val(record->rows, row);
    rating_totals_add(&record->all, review->rating);
    if (record->since && review->time >= record->since)
        rating_totals_add(&record->lately, review->rating);
}

static int worst_first(const void *a, const void *b)
{
    const ItemRecord *left = a, *right = b;
    if (!left->rows != !right->rows)
        return left->rows ? -1 : 1;
    return (left->standing > right->standing) - (left->standing < right->standing);
}

static GArray *rank_items(const Reviews *reviews, RowSet set, const GPtrArray *changes)
{
    GArray *records = g_array_new(false, true, sizeof(ItemRecord));
    g_array_set_clear_func(records, item_record_clear);
    g_array_set_size(records, changes->len);
    double sum = 0;
    for (const uint32_t *row = set.rows; row < set.rows + set.count; row++) {
        const Review *review = &reviews->rows[*row];
        add_review(&g_array_index(records, ItemRecord, review->item), review, *row,
                   changes->pdata[review->item]);
        sum += review->rating;
    }
    for (size_t i = 0; i < records->len && set.count; i++) {
        ItemRecord *record = &g_array_index(records, ItemRecord, i);
        RatingTotals now = record->lately.count ? record->lately : record->all;
        record->standing =
            (now.sum + PRIOR_REVIEWS * sum / (double)set.count) / (now.count + PRIOR_REVIEWS);
    }
    g_array_sort(records, worst_first);
    return records;
}

static json_t *top_complaint(const GPtrArray *topics)
{
    for (size_t t = 0; t < topics->len; t++) {
        const Topic *topic = topics->pdata[t];
        if (topic->tone == FAULT && topic->passages->len > 1)
            return json_pack("{ss ss si}", "topic", topic->name, "kind", topic_kind(topic->aspect),
                             "reviews", topic->passages->len);
    }
    return json_null();
}

static json_t *record_to_json(const TopicSource *source, const ItemRecord *record, fire_error **err)
{
    g_autoptr(GPtrArray) topics = topics_raised(source, row_set_of(record->rows), SEARCH_FULL, err);
    if (!topics)
        return NULL;
    json_t *lately = json_null();
    if (record->lately.count) {
        lately = rating_totals_to_json(record->lately);
        json_object_set_new(lately, "since", day_to_json(record->since));
    }
    json_t *entry =
        json_pack("{ss ss?}", "item", string_table_text(source->reviews->items, record->item),
                  "item_name", source->reviews->item_names->pdata[record->item]);
    json_object_update_new(entry, rating_totals_to_json(record->all));
    json_object_set_new(entry, "lately", lately);
    json_object_set_new(entry, "complaint", top_complaint(topics));
    return entry;
}

json_t *worst_items(const TopicSource *source, RowSet set, const GPtrArray *changes, size_t most,
                    fire_error **err)
{
    g_autoptr(GArray) records = rank_items(source->reviews, set, changes);
    g_autoptr(json_t) items = json_array();
    for (size_t i = 0; i < MIN(records->len, most); i++) {
        const ItemRecord *record = &g_array_index(records, ItemRecord, i);
        if (record->rows && json_array_append_new(items, record_to_json(source, record, err)) != 0)
            return NULL;
    }
    return g_steal_pointer(&items);
}
