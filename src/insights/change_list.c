#include "insights/change_list.h"

#include "base/memory.h"

#include <math.h>

enum { AMPLE_REVIEWS = 40, HALVING_AGE = 6 * 365 * 24 * 60 * 60 };

typedef struct {
    json_t *entry;
    double importance;
} ListedChange;

static json_t *shift_to_json(const ItemChange *change, const TopicShift *shift,
                             const Aspects *aspects)
{
    return json_pack("{ss ss ss? sb si si sf sf}", "topic", shift_name(shift, aspects), "kind",
                     topic_kind(shift->aspect), "tone", tone_name(shift->tone), "came",
                     shift_came(change, shift), "reviews_before", shift->before, "reviews_after",
                     shift->after, "before", (double)shift->before / change->reviews_before,
                     "after", (double)shift->after / change->reviews_after);
}

/* What came, and with a rise what went. Praise that went with a fall only repeats that it fell. */
static bool accounts_for(const ItemChange *change, const TopicShift *shift)
{
    return shift_came(change, shift) || shift->tone == FAULT ||
           (shift->tone == UNCLEAR && change->after > change->before);
}

static json_t *change_to_json(const TopicSource *source, uint32_t item, const ItemChange *change,
                              double p)
{
    json_t *shifts = json_array(), *topics = json_array();
    for (size_t s = 0; s < change->shift_count; s++) {
        const TopicShift *shift = &change->shifts[s];
        const char *name = shift_name(shift, source->aspects);
        if (name)
            json_array_append_new(shifts, shift_to_json(change, shift, source->aspects));
        if (name && accounts_for(change, shift))
            json_array_append_new(topics, json_string(name));
    }
    return json_pack("{ss ss? so sf sf so ss so so si si sf so}", "item",
                     string_table_text(source->reviews->items, item), "item_name",
                     source->reviews->item_names->pdata[item], "date", day_to_json(change->time),
                     "before", change->before, "after", change->after, "topics", topics, "kind",
                     change->moved ? "rating" : "topic", "from", day_to_json(change->from), "to",
                     day_to_json(change->to), "reviews_before", change->reviews_before,
                     "reviews_after", change->reviews_after, "p", p, "shifts", shifts);
}

/* Bad news comes before good, new before old, and what still holds before what has passed. */
static double importance_of(const ItemChange *change, bool latest, int64_t now)
{
    double move = change->after - change->before;
    if (!change->moved)
        move = change->shift_count && shift_came(change, change->shifts) ? -0.25 : 0.25;
    double age = fmax((double)now - (double)change->time, 0);
    double reviews = MIN(MIN(change->reviews_before, change->reviews_after), AMPLE_REVIEWS);
    return fabs(move) * pow(reviews, 0.25) * (move < 0 ? 2 : 1) * (latest ? 1 : 0.7) /
           (1 + age / HALVING_AGE);
}

static int by_importance(const void *a, const void *b)
{
    const ListedChange *left = a, *right = b;
    return (left->importance < right->importance) - (left->importance > right->importance);
}

json_t *change_list(const TopicSource *source, RowSet set, const GPtrArray *changes, Period period,
                    fire_error **err)
{
    g_autofree bool *in_set = try_new(bool, changes->len, err);
    if (!in_set)
        return NULL;
    int64_t now = 0;
    for (size_t r = 0; r < set.count; r++) {
        in_set[source->reviews->rows[set.rows[r]].item] = true;
        now = MAX(now, source->reviews->rows[set.rows[r]].time);
    }

    g_autoptr(GArray) listed = g_array_new(false, false, sizeof(ListedChange));
    for (uint32_t item = 0; item < changes->len; item++) {
        const ItemChanges *own = in_set[item] ? changes->pdata[item] : NULL;
        for (size_t c = 0; own && c < own->count; c++) {
            const ItemChange *change = &own->rows[c];
            if (!period_holds(period, change->time) || !change_is_shown(change, source->aspects))
                continue;
            ListedChange one = {change_to_json(source, item, change, own->p),
                                importance_of(change, c + 1 == own->count, now)};
            g_array_append_val(listed, one);
        }
    }
    g_array_sort(listed, by_importance);
    json_t *list = json_array();
    for (size_t c = 0; c < listed->len; c++)
        json_array_append_new(list, g_array_index(listed, ListedChange, c).entry);
    return list;
}
