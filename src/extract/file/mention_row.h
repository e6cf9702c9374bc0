/* One row of a table of mentions. */
#pragma once

#include "extract/mentions.h"
#include "table/table.h"

typedef enum {
    MENTION_USER,
    MENTION_ITEM,
    MENTION_DIGEST,
    MENTION_TOPIC,
    MENTION_NEED,
    MENTION_FEATURE,
    MENTION_TONE,
    MENTION_QUOTE, /* Each span's start follows it. */
    MENTION_QUOTE_START,
    MENTION_TARGET,
    MENTION_TARGET_START,
    MENTION_OPINION,
    MENTION_OPINION_START,
    MENTION_COLUMNS,
} MentionColumn;

/** The row in hand. */
typedef struct {
    const Table *table;
    size_t columns[MENTION_COLUMNS];
} MentionRow;

/** Finds the columns by name. */
bool mention_row_init(MentionRow *row, const Table *table, fire_error **err);

/** "" if it is missing. */
const char *mention_row_cell(const MentionRow *row, MentionColumn column);

/** Words that are not in the review's `text` give an empty span. */
bool mention_row_parse(const MentionRow *row, const char *text, StringTable *phrases,
                       Mention *mention, fire_error **err);
