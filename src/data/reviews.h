/* Reviews in memory: what every stage starts from. */
#pragma once

#include "base/error.h"
#include "base/string_table.h"

typedef enum { NEGATIVE, NEUTRAL, POSITIVE, SENTIMENTS } Sentiment;

/** Project files keep these numbers. */
typedef enum {
    PART_NONE, /* Not split yet, or left out by --min-reviews. */
    PART_TRAIN,
    PART_VALIDATION,
    PART_TEST,
    PART_LATE, /* Added since the fit. */
} Part;

enum { FOLDS = 10 };

typedef struct {
    int64_t id;             /* In the project; 0 until it is stored. */
    int64_t time;           /* Seconds since 1970; 0 if unknown. */
    const char *text;       /* Clean UTF-8, perhaps empty: lines of title, body, pros and cons. */
    const char *given_id;   /* The shop's id, or one of ours; NULL for the usual. See review_id. */
    const char *attributes; /* NULL if it has none. See attributes.h. */
    uint32_t pros;          /* text[pros, cons) came from a pros column, ... */
    uint32_t cons; /* ... and text[cons, end) from a cons column. Both are the length if none. */
    uint32_t user; /* NO_STRING if anonymous. */
    uint32_t item;
    float rating;       /* 1 to 5. */
    uint8_t given_part; /* From the file's split column, else PART_NONE. */
    uint8_t part;
    uint8_t fold;        /* Of a training row. */
    bool live;           /* Added by `fire add` or the server, not by a fit. */
    bool user_is_name;   /* A display name, which other people may have too. */
    bool posted;         /* Sent as JSON, so its id is known to mean one review in all the shop. */
    bool id_counts_rows; /* `given_id` may be just its place in a file. Not stored. */
} Review;

typedef struct {
    Review *rows;
    size_t count, capacity;
    StringTable *users, *items;
    GPtrArray *item_names; /* For each item, what people call it, or NULL. */
    GStringChunk *texts;
} Reviews;

Reviews *reviews_new(void);
void reviews_free(Reviews *reviews);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reviews, reviews_free)

/** Adds a copy of `review` and its strings, numbering its user and item. `user` and `item_name` may
 *  be NULL. */
bool reviews_add(Reviews *reviews, const Review *review, const char *user, const char *item,
                 const char *item_name, fire_error **err);

/** Adds a copy of another set's row. */
bool reviews_add_from(Reviews *reviews, const Reviews *source, size_t row, fire_error **err);

/** A copy without the rows that are `dropped`, and so without their users and items. */
Reviews *reviews_without(const Reviews *reviews, const bool *dropped, fire_error **err);

/** NULL if it is anonymous. */
static inline const char *review_user(const Reviews *reviews, size_t row)
{
    return string_table_text(reviews->users, reviews->rows[row].user);
}

static inline const char *review_item(const Reviews *reviews, size_t row)
{
    return string_table_text(reviews->items, reviews->rows[row].item);
}

size_t reviews_count_part(const Reviews *reviews, Part part);

Sentiment sentiment_of(double rating);
const char *sentiment_name(Sentiment sentiment);

/** "train", "validation", "test", "late", or NULL for none. */
const char *part_name(Part part);
