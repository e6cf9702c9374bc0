#include "data/read.h"

#include "data/identity.h"
#include "data/read_state.h"
#include "data/shared_users.h"

static void read_state_clear(ReadState *state)
{
    reviews_free(state->reviews);
    g_free(state->origins);
    skipped_rows_clear(&state->skips);
    json_decref(state->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReadState, read_state_clear)

/* "exports/Harbour Inn.csv.gz" is "Harbour Inn". */
static char *stem_of(const char *path)
{
    g_autofree char *name = g_path_get_basename(g_str_equal(path, "-") ? "stdin" : path);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GRegex) extension =
        g_regex_new("(?<=.)\\.[a-z]{2,7}(\\.gz)?$", G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(extension, valid, -1, 0, "", 0, NULL);
}

/* The item that each file stands for, if it names none: its stem, or its path where stems clash. */
static GStrv lone_items(const char *const *paths)
{
    size_t count = g_strv_length((GStrv)paths);
    g_autoptr(StringTable) stems = string_table_new();
    GStrv items = g_new0(char *, count + 1);
    for (size_t p = 0; p < count; p++) {
        items[p] = stem_of(paths[p]);
        string_table_add(stems, items[p]);
    }
    for (size_t p = 0; string_table_count(stems) < count && p < count; p++) {
        g_free(items[p]);
        items[p] = g_utf8_make_valid(paths[p], -1);
    }
    return items;
}

static const char *path_of(const ReadState *state, const Origin *origin)
{
    return json_text_at(json_array_get(state->files, origin->file), "path");
}

static bool keep_latest(ReadState *state, fire_error **err)
{
    bool changed = shared_users_mark(state->reviews, state->options);
    g_autoptr(Reviews) all = g_steal_pointer(&state->reviews);
    g_autofree size_t *replacements = reviews_find_replacements(all, 0, err);
    if (!replacements)
        return false;

    for (size_t r = 0; r < all->count; r++) {
        if (replacements[r] == NO_ROW)
            continue;
        changed = true;
        const Origin *old = &state->origins[r], *new = &state->origins[replacements[r]];
        skipped_rows_add(&state->skips, SKIP_DUPLICATE, path_of(state, old), old->line,
                         "the later one is at %s:%zu", path_of(state, new), new->line);
    }
    state->reviews =
        changed ? reviews_without_replaced(all, replacements, err) : g_steal_pointer(&all);
    return state->reviews;
}

static bool check_any(const ReadState *state, fire_error **err)
{
    const char *example = skipped_rows_main_example(&state->skips);
    if (state->reviews->count)
        return true;
    if (example)
        return fail(err, FIRE_BAD_INPUT, "%s; no review is left of %zu %s", example,
                    state->skips.rows, state->skips.rows == 1 ? "row" : "rows");
    return fail(err, FIRE_BAD_INPUT,
                "%s: the file is empty below its header, so there are no reviews",
                path_of(state, &(Origin){0}));
}

Reviews *reviews_read(const char *const *paths, const fire_options *options, json_t **report,
                      fire_error **err)
{
    g_auto(ReadState) state = {options, FIVE_STARS, reviews_new(), .files = json_array()};
    if (!paths[0])
        return fail_null(err, FIRE_BAD_INPUT, "no file of reviews was given");
    if (options_given(options, OPT_SCALE) &&
        !scale_parse(options_text(options, OPT_SCALE), &state.scale, err))
        return NULL;

    g_auto(GStrv) items = lone_items(paths);
    for (size_t p = 0; paths[p]; p++)
        if (!read_state_file(&state, paths[p], items[p], err))
            return NULL;
    if (!check_any(&state, err) || !keep_latest(&state, err))
        return NULL;

    read_state_warn(&state);
    if (report)
        *report = read_state_report(&state);
    return g_steal_pointer(&state.reviews);
}
