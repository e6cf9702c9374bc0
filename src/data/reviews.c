#include "data/reviews.h"

#include "base/memory.h"

Reviews *reviews_new(void)
{
    Reviews *reviews = g_new0(Reviews, 1);
    reviews->users = string_table_new();
    reviews->items = string_table_new();
    reviews->item_names = g_ptr_array_new();
    reviews->texts = g_string_chunk_new(1 << 16);
    return reviews;
}

void reviews_free(Reviews *reviews)
{
    if (!reviews)
        return;
    g_free(reviews->rows);
    string_table_free(reviews->users);
    string_table_free(reviews->items);
    g_ptr_array_unref(reviews->item_names);
    g_string_chunk_free(reviews->texts);
    g_free(reviews);
}

static uint32_t add_item(Reviews *reviews, const char *id, const char *name)
{
    uint32_t item = string_table_add(reviews->items, id);
    if (item == reviews->item_names->len)
        g_ptr_array_add(reviews->item_names, NULL);
    if (name && *name && !reviews->item_names->pdata[item])
        reviews->item_names->pdata[item] = g_string_chunk_insert(reviews->texts, name);
    return item;
}

bool reviews_add(Reviews *reviews, const Review *review, const char *user, const char *item,
                 const char *item_name, fire_error **err)
{
    if (!try_reserve(reviews->rows, &reviews->capacity, reviews->count + 1, err))
        return false;

    Review *row = &reviews->rows[reviews->count++];
    *row = *review;
    row->text = g_string_chunk_insert(reviews->texts, review->text);
    if (review->given_id)
        row->given_id = g_string_chunk_insert(reviews->texts, review->given_id);
    if (review->attributes)
        row->attributes = g_string_chunk_insert_const(reviews->texts, review->attributes);
    row->user = string_table_add(reviews->users, user);
    row->item = add_item(reviews, item, item_name);
    return true;
}

bool reviews_add_from(Reviews *reviews, const Reviews *source, size_t row, fire_error **err)
{
    const Review *review = &source->rows[row];
    return reviews_add(reviews, review, string_table_text(source->users, review->user),
                       string_table_text(source->items, review->item),
                       source->item_names->pdata[review->item], err);
}

Reviews *reviews_without(const Reviews *reviews, const bool *dropped, fire_error **err)
{
    g_autoptr(Reviews) kept = reviews_new();
    for (size_t r = 0; r < reviews->count; r++)
        if (!dropped[r] && !reviews_add_from(kept, reviews, r, err))
            return NULL;
    return g_steal_pointer(&kept);
}

size_t reviews_count_part(const Reviews *reviews, Part part)
{
    size_t count = 0;
    for (size_t r = 0; r < reviews->count; r++)
        count += reviews->rows[r].part == part;
    return count;
}

Sentiment sentiment_of(double rating)
{
    return rating >= 3.5 ? POSITIVE : rating <= 2.5 ? NEGATIVE : NEUTRAL;
}

const char *sentiment_name(Sentiment sentiment)
{
    static const char *const names[] = {"negative", "neutral", "positive"};
    return names[sentiment];
}

const char *part_name(Part part)
{
    static const char *const names[] = {NULL, "train", "validation", "test", "late"};
    return names[part];
}
