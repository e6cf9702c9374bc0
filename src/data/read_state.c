/* One file's rows, each of which becomes a review or is counted as skipped. */
#include "data/read_state.h"

#include "base/memory.h"
#include "base/progress.h"
#include "data/attribute_columns.h"
#include "data/cell_habits.h"
#include "data/column_warnings.h"
#include "data/compose.h"
#include "data/date_order.h"
#include "data/moderation.h"
#include "data/scale_advice.h"
#include "data/where.h"

#include <math.h>

enum { ROWS_PER_REPORT = 4096 };

/* Above this share, ratings out of scale are no slips: the scale is wrong. */
static const double STRAY_SHARE = 0.05;

typedef struct {
    ReadState *state;
    Table *table;
    Sample *sample;
    Where *where;
    Moderation *moderation;
    AttributeColumns *attributes;
    const char *lone_item;
    size_t columns[ROLES];
    CellHabits habits;
    DateOrder dates;
    size_t first_review;

    size_t strays; /* Ratings out of scale. */
    size_t stray_line;
    double stray;
    Scale seen; /* The least and the greatest rating. */
} ReviewFile;

static void file_clear(ReviewFile *file)
{
    attribute_columns_free(file->attributes);
    moderation_free(file->moderation);
    where_free(file->where);
    sample_free(file->sample);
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
    if (file->habits.verdicts && verdict_parse(cell, &review->rating))
        return true;
    if (!rating_parse(cell, &rating))
        return skip(file, SKIP_BAD_RATING, "rating is \"%.40s\", expected a number", cell);
    if (file->habits.verdicts)
        return skip(file, SKIP_BAD_RATING, "rating is %s, where the others are words", cell);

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
    size_t objection = moderation_objection(file->moderation, file->table);
    if (objection != NO_COLUMN)
        return skip(file, SKIP_UNPUBLISHED, "\"%.40s\" is \"%.40s\"; --keep-unpublished reads it",
                    table_column_name(file->table, objection), table_cell(file->table, objection));
    if (!*cells[ROLE_ITEM] && *cells[ROLE_RATING])
        return skip(file, SKIP_NO_ITEM, "the item is empty in \"%.40s\"",
                    table_column_name(file->table, file->columns[ROLE_ITEM]));
    if (*cells[ROLE_RATING] && row_is_total(file->table))
        return skip(file, SKIP_NO_ITEM, "the row sums up others");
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

/* Gives those that it had to copy. */
static GPtrArray *get_cells(const ReviewFile *file, const char *cells[ROLES])
{
    GPtrArray *copies = g_ptr_array_new_with_free_func(g_free);
    for (Role role = 0; role < ROLES; role++) {
        size_t column = file->columns[role];
        cells[role] = column == NO_COLUMN ? "" : table_cell(file->table, column);
        if (file->habits.floats[role])
            g_ptr_array_add(copies, (char *)(cells[role] = id_of_float(cells[role])));
    }
    if (file->columns[ROLE_ITEM] == NO_COLUMN)
        cells[ROLE_ITEM] = file->lone_item;
    return copies;
}

static bool take_row(ReviewFile *file, fire_error **err)
{
    ReadState *state = file->state;
    const char *cells[ROLES];
    g_autoptr(GPtrArray) copies = get_cells(file, cells);
    Review review = {.user_is_name = cell_habits_user_is_name(&file->habits, cells[ROLE_USER]),
                     .id_counts_rows = file->habits.id_counts_rows};
    if (!screen_row(file, cells, &review))
        return true;
    size_t r = state->reviews->count;
    if (!try_reserve(state->origins, &state->capacity, r + 1, err))
        return false;
    state->origins[r] = (Origin){json_array_size(state->files) - 1, table_line(file->table),
                                 date_order_add(&file->dates, cells[ROLE_TIME])};
    return compose_check(cells, err) && take_part(cells[ROLE_SPLIT], &review, err) &&
           compose_review(state->reviews, review, cells, err) &&
           attribute_columns_add_row(file->attributes, file->table, err);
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
    bool given = options_given(state->options, OPT_SCALE);
    if (!given && file->strays > (kept ? 1 : 0) && file->strays > STRAY_SHARE * (double)kept)
        return fail(err, FIRE_BAD_INPUT, "%s:%zu: rating is %g, expected %g to %g; %s",
                    table_name(file->table), file->stray_line, file->stray, state->scale.worst,
                    state->scale.best, scale_advice(file->seen));

    g_autofree char *doubt =
        file->habits.verdicts ? NULL : scale_doubt(state->scale, given, file->seen, kept);
    if (doubt)
        progress_warn(state->options, "%s %s", table_name(file->table), doubt);
    return true;
}

static void settle_dates(const ReviewFile *file)
{
    const ReadState *state = file->state;
    for (size_t r = file->first_review; r < state->reviews->count; r++)
        state->reviews->rows[r].time = date_order_seconds(&file->dates, state->origins[r].date);
    if (file->columns[ROLE_TIME] != NO_COLUMN)
        date_order_warn(&file->dates, table_name(file->table),
                        table_column_name(file->table, file->columns[ROLE_TIME]), state->options);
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

static bool open_file(ReviewFile *file, const char *path, fire_error **err)
{
    const fire_options *options = file->state->options;
    file->table = columns_open_table(path, NULL, options, err);
    file->sample = file->table ? sample_new(file->table, err) : NULL;
    if (!file->sample || !columns_find(file->sample, options, file->columns, err))
        return false;
    file->habits = cell_habits_find(file->sample, file->columns, options);
    file->where = where_new(file->table, options, err);
    if (!file->where)
        return false;
    file->moderation = moderation_new(file->table, file->where, options);
    file->attributes = attribute_columns_new(file->table, file->columns, options, err);
    return file->attributes;
}

bool read_state_file(ReadState *state, const char *path, const char *lone_item, fire_error **err)
{
    g_auto(ReviewFile) file = {state, .lone_item = lone_item, .first_review = state->reviews->count,
                               .seen = {INFINITY, -INFINITY}};
    if (!open_file(&file, path, err))
        return false;
    json_t *description = describe(&file);
    json_array_append_new(state->files, description);
    if (!take_rows(&file, err) || !check_scale(&file, err))
        return false;

    settle_dates(&file);
    json_object_set_new(description, "attributes",
                        attribute_columns_apply(file.attributes, state->reviews, file.first_review,
                                                state->options));
    if (state->reviews->count > file.first_review)
        column_warnings(file.sample, file.columns, lone_item, state->options);
    return true;
}
