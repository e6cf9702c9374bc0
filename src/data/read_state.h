/* The state of one reading of several files, which read.c fills and report.c describes. */
#pragma once

#include "data/columns.h"
#include "data/date.h"
#include "data/rating.h"
#include "data/reviews.h"
#include "data/skipped_rows.h"

/** Where a review came from. */
typedef struct {
    size_t file, line;
    Date date;
} Origin;

typedef struct {
    const fire_options *options;
    Scale scale; /* --scale, or else what the first rating implies. */
    Reviews *reviews;
    Origin *origins; /* For each review, until duplicates are dropped. */
    size_t capacity;
    SkippedRows skips;
    json_t *files; /* For each: path, format, header, columns and attributes. */
} ReadState;

/** Adds a file's reviews. `lone_item` is their item if there is no column for one. */
bool read_state_file(ReadState *state, const char *path, const char *lone_item, fire_error **err);

/** Warns of whatever may spoil a fit. */
void read_state_warn(const ReadState *state);

/** What `fire inspect --json` prints. */
json_t *read_state_report(const ReadState *state);
