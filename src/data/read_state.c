/* One file's rows, each of which becomes a review or is counted as skipped. */
#include "data/read_state.h"

#include "base/memory.h"
#include "base/progress.h"
#include "data/compose.h"
#include "data/where.h"

#include <math.h>

enum { ROWS_PER_REPORT = 4096 };

/* Above this share, ratings out of scale are no slips: the scale is wrong. */
static const double STRAY_SHARE = 0.05;

typedef struct {
    ReadState *state;
    Table *table;
    Where *where;
    const char *lone_item;
    size_t columns[ROLES];
    size_t first_review;

    size_t strays; /* Ratings out of scale. */
    size_t stray_line;
    double stray;
    Scale seen; /* The least and the greatest rating. */
} ReviewFile;

static void file_clear(ReviewFile *file)
{
    where_free(file->where);
    table_free(file->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewFile, file_clear)

/* Counts the row as skipped, and is false. */
#define skip(file, cause, ...)                                                 \
    (skipped_rows_add(&(file)->state->skips, cause, table_name((file)->table), \
                      table_line((file)->table), __VA_ARGS__),                 \
     false)

static bool take_rating(ReviewFile *file, const char *cell, Review *review)
{
    ReadState *state = file->state;
    Rating rating;
    if (!*cell)
        return skip(file, SKIP_NO_RATING, "the rating is empty");
    if (!rating_parse(cell, &rating))
        return skip(file, SKIP_BAD_RATING, "rating is \"%.40s\", expected a number", cell);

    Scale scale = options_given(state->options, OPT_SCALE) ? state->scale : rating_scale(rating);
    state->scale = state->reviews->count ? state->scale : scale;
    file->seen = (Scale){fmin(file->seen.worst, rating.value), fmax(file->seen.best, rating.value)};
    if (rating_stars(rating, scale, &review->rating))
        return true;
    if (!file->strays++) {
        file->stray_line = table_line(file->table);
        file->stray = rating.value;
    }
    return skip(file, SKIP_OUT_OF_SCALE, "rating is %s, expected %g to %g", cell, scale.worst,
                scale.best);
}

/* Returns false for a row that is skipped. */
static bool screen_row(ReviewFile *file, const char *const cells[ROLES], Review *review)
{
    size_t mismatch = where_mismatch(file->where, file->table);
    if (mismatch != NO_COLUMN)
        return skip(file, SKIP_WHERE, "\"%.40s\" does not match --where",
                    table_column_name(file->table, mismatch));
    if (!*cells[ROLE_ITEM] && *cells[ROLE_RATING])
        return skip(file, SKIP_NO_ITEM, "the item is empty in \"%.40s\"",
                    table_column_name(file->table, file->columns[ROLE_ITEM]));
    return take_rating(file, cells[ROLE_RATING], review);
}

static bool take_part(const char *cell, Review *review, fire_error **err)
{
    static const struct {
        const char *name;
        Part part;
    } names[] = {
        {"", PART_NONE},
        {"late", PART_NONE},
        {"train", PART_TRAIN},
        {"training", PART_TRAIN},
        {"test", PART_TEST},
        {"validation", PART_VALIDATION},
        {"valid", PART_VALIDATION},
        {"val", PART_VALIDATION},
        {"dev", PART_VALIDATION},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++)
        if (g_ascii_strcasecmp(cell, names[n].name) == 0) {
            review->given_part = (uint8_t)names[n].part;
            return true;
        }
    return fail(
        err, FIRE_BAD_INPUT,
        "split is \"%.40s\", expected train, validation or test; --split-column none ignores it",
        cell);
}

static bool take_row(ReviewFile *file, fire_error **err)
{
    ReadState *state = file->state;
    const char *cells[ROLES];
    for (Role role = 0; role < ROLES; role++)
        cells[role] =
            file->columns[role] == NO_COLUMN ? "" : table_cell(file->table, file->columns[role]);
    if (file->columns[ROLE_ITEM] == NO_COLUMN)
        cells[ROLE_ITEM] = file->lone_item;

    Review review = {0};
    if (!screen_row(file, cells, &review))
        return true;
    size_t r = state->reviews->count;
    if (!try_reserve(state->origins, &state->capacity, r + 1, err))
        return false;
    state->origins[r] = (Origin){json_array_size(state->files) - 1, table_line(file->table),
                                 date_parse(cells[ROLE_TIME])};
    return compose_check(cells, err) && take_part(cells[ROLE_SPLIT], &review, err) &&
           compose_review(state->reviews, review, cells, err);
}

static bool take_rows(ReviewFile *file, fire_error **err)
{
    SkippedRows *skips = &file->state->skips;
    g_autoptr(fire_error) failure = NULL;
    for (const char *flaw; table_next_or_flaw(file->table, &flaw, &failure);) {
        if (!flaw && table_row_is_empty(file->table))
            continue;
        skips->rows++;
        if (skips->rows % ROWS_PER_REPORT == 0 &&
            !progress_report(file->state->options, "reading", skips->rows, 0, err))
            return false;
        if (flaw) {
            (void)skip(file, SKIP_MALFORMED, "%s", flaw);
        } else if (!take_row(file, err)) {
            error_prefix(err, "%s:%zu", table_name(file->table), table_line(file->table));
            return false;
        }
    }
    return !failure || error_propagate(err, g_steal_pointer(&failure));
}

static bool check_scale(const ReviewFile *file, fire_error **err)
{
    const ReadState *state = file->state;
    size_t kept = state->reviews->count - file->first_review;
    if (options_given(state->options, OPT_SCALE)) {
        if (kept >= 10 && state->scale.best >= 10 && file->seen.best <= FIVE_STARS.best)
            progress_warn(state->options, "%s has no rating above %g, yet --scale is %s",
                          table_name(file->table), file->seen.best,
                          options_text(state->options, OPT_SCALE));
        return true;
    }
    if (file->strays <= (kept ? 1 : 0) || file->strays <= STRAY_SHARE * (double)kept)
        return true;
    return fail(
        err, FIRE_BAD_INPUT,
        "%s:%zu: rating is %g, expected %g to %g; the file's ratings run from %g to %g, so give "
        "their scale with --scale LO-HI",
        table_name(file->table), file->stray_line, file->stray, state->scale.worst,
        state->scale.best, file->seen.worst, file->seen.best);
}

/* A file that has 25/03/2024 puts the day first everywhere. With no such sign, nobody knows. */
static void settle_dates(const ReviewFile *file)
{
    const ReadState *state = file->state;
    long month_first = 0;
    bool unclear = false;
    for (size_t r = file->first_review; r < state->reviews->count; r++) {
        Date date = state->origins[r].date;
        month_first += (date.month_first != 0) - (date.day_first != 0);
        unclear |= date.month_first != date.day_first;
    }
    if (unclear && month_first == 0) {
        progress_warn(
            state->options,
            "%s: its dates could be month first or day first, so they are left out; write them as 2024-03-01",
            table_name(file->table));
        return;
    }
    for (size_t r = file->first_review; r < state->reviews->count; r++) {
        Date date = state->origins[r].date;
        state->reviews->rows[r].time = month_first > 0 ? date.month_first : date.day_first;
    }
}

static json_t *describe(const ReviewFile *file)
{
    json_t *header = json_array(), *columns = json_object();
    for (size_t c = 0; c < table_columns(file->table); c++)
        json_array_append_new(header, json_string(table_column_name(file->table, c)));
    for (Role role = 0; role < ROLES; role++)
        json_object_set(columns, role_name(role),
                        file->columns[role] == NO_COLUMN
                            ? json_null()
                            : json_array_get(header, file->columns[role]));
    return json_pack("{ss ss so so}", "path", table_name(file->table), "format",
                     table_kind(file->table), "header", header, "columns", columns);
}

bool read_state_file(ReadState *state, const char *path, const char *lone_item, fire_error **err)
{
    g_auto(ReviewFile) file = {state, .lone_item = lone_item, .first_review = state->reviews->count,
                               .seen = {INFINITY, -INFINITY}};
    file.table = columns_open_table(path, state->options, err);
    if (!file.table || !columns_find(file.table, state->options, file.columns, err))
        return false;
    file.where = where_new(file.table, state->options, err);
    json_array_append_new(state->files, describe(&file));
    if (!file.where || !take_rows(&file, err) || !check_scale(&file, err))
        return false;

    settle_dates(&file);
    if (file.columns[ROLE_ITEM] == NO_COLUMN && !options_given(state->options, OPT_ITEM_COLUMN))
        progress_warn(
            state->options,
            "%s has no item column, so all its reviews are of one item, \"%s\"; --item-column names one",
            table_name(file.table), lone_item);
    return true;
}
