#include "evaluate/outputs/outputs.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "evaluate/report/systems.h"

/* Names */

/* The FILE of NAME=FILE. A file that exists is only a file, as in fold=1/ratings.csv. */
static const char *path_of(const char *given)
{
    const char *equals = strchr(given, '=');
    return equals && equals > given && !g_file_test(given, G_FILE_TEST_EXISTS) ? equals + 1 : given;
}

static char *stem_of(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GRegex) ending = g_regex_new("(?<=.)\\.\\w+(\\.gz)?$", G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(ending, name, -1, 0, "", 0, NULL);
}

static bool stem_is_shared(const char *const *all, const char *const *given, const char *stem)
{
    for (const char *const *other = all; *other; other++) {
        g_autofree char *others = stem_of(*other);
        if (other != given && g_str_equal(others, stem))
            return true;
    }
    return false;
}

static char *system_of(const char *const *all, const char *const *given)
{
    if (path_of(*given) != *given)
        return g_strndup(*given, (size_t)(path_of(*given) - 1 - *given));
    if (!all[1])
        return g_strdup("outputs");
    g_autofree char *stem = stem_of(*given);
    return g_strdup(system_is_ours(stem) || stem_is_shared(all, given, stem) ? *given : stem);
}

static bool check_name(const GPtrArray *outputs, const char *system, fire_error **err)
{
    bool taken = system_is_ours(system);
    for (size_t o = 0; o < outputs->len; o++)
        taken |= g_str_equal(((const Output *)outputs->pdata[o])->system, system);
    return !taken ||
           fail(err, FIRE_BAD_INPUT,
                "two systems are called \"%s\"; name one as in --outputs other=FILE", system);
}

/* Reading */

static bool is_of_project(const Output *output)
{
    return output->lists || output->rows->rows[0].row != NO_ROW;
}

bool outputs_are_of_project(const GPtrArray *outputs)
{
    return outputs->len == 0 || is_of_project(outputs->pdata[0]);
}

GPtrArray *outputs_read(const EvalData *data, const fire_options *options, fire_error **err)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)output_free);
    const char *const *all = options_list(options, OPT_OUTPUTS);
    for (const char *const *given = all; *given; given++) {
        g_autofree char *system = system_of(all, given);
        Output *output = check_name(outputs, system, err)
                             ? output_read(system, path_of(*given), data, options, err)
                             : NULL;
        if (!output)
            return NULL;
        g_ptr_array_add(outputs, output);
        if (is_of_project(output) != outputs_are_of_project(outputs))
            return fail_null(err, FIRE_BAD_INPUT,
                             "%s and %s cannot be compared: records in a .txt file name no user or "
                             "item, so give each system as a table",
                             path_of(*all), path_of(*given));
    }
    return g_steal_pointer(&outputs);
}

/* Outputs of a project's test rows */

/* For each review, how many outputs lack it. */
static uint32_t *count_absences(const GPtrArray *outputs, const EvalData *data, fire_error **err)
{
    uint32_t *absences = try_new(uint32_t, data->reviews->count, err);
    for (size_t o = 0; absences && o < outputs->len; o++) {
        const Sentences *rows = ((const Output *)outputs->pdata[o])->rows;
        for (size_t t = 0; rows && t < data->test_count; t++)
            absences[data->tests[t]]++;
        for (size_t s = 0; rows && s < rows->count; s++)
            absences[rows->rows[s].row]--;
    }
    return absences;
}

static bool select_rows(Sentences *sentences, const GArray *shared, const EvalData *data,
                        fire_error **err)
{
    g_autofree size_t *position = try_new(size_t, data->reviews->count, err);
    g_autofree Sentence *selected = try_new(Sentence, shared->len, err);
    if (!position || !selected)
        return false;
    for (size_t s = 0; s < sentences->count; s++)
        position[sentences->rows[s].row] = s;
    for (size_t t = 0; t < shared->len; t++)
        selected[t] = sentences->rows[position[g_array_index(shared, uint32_t, t)]];
    g_free(sentences->rows);
    sentences->rows = g_steal_pointer(&selected);
    sentences->count = sentences->capacity = shared->len;
    return true;
}

GArray *outputs_keep_shared_rows(GPtrArray *outputs, const EvalData *data, fire_error **err)
{
    g_autofree uint32_t *absences = count_absences(outputs, data, err);
    if (!absences)
        return NULL;
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t t = 0; t < data->test_count; t++)
        if (absences[data->tests[t]] == 0)
            g_array_append_val(shared, data->tests[t]);
    if (shared->len == 0)
        return fail_null(err, FIRE_BAD_INPUT, "the outputs have no test row in common");
    if (shared->len < data->test_count)
        progress_warn(data->options,
                      "the outputs cover %u of the %zu test rows; every system is scored on those",
                      shared->len, data->test_count);

    for (size_t o = 0; o < outputs->len; o++) {
        Sentences *rows = ((Output *)outputs->pdata[o])->rows;
        if (rows && !select_rows(rows, shared, data, err))
            return NULL;
    }
    return g_steal_pointer(&shared);
}

/* The last to be applied stands, so the first file's do. */
void outputs_share_references(const GPtrArray *outputs, Sentences *sentences)
{
    for (size_t s = 0; s < sentences->count; s++) {
        Sentence shared = sentences->rows[s];
        for (size_t o = outputs->len; o-- > 0;) {
            const Output *output = outputs->pdata[o];
            if (output->has_references)
                shared.reference = output->rows->rows[s].reference;
            if (output->has_features)
                shared.feature = output->rows->rows[s].feature;
        }
        sentences->rows[s] = shared;
    }
}

/* Outputs of no project */

/* A file may be in the order of its users, and the sample is its first rows. */
static void shuffle(Sentences *sentences)
{
    Random random = {1};
    for (size_t s = 1; s < sentences->count; s++) {
        Sentence *other = &sentences->rows[random_below(&random, s + 1)], was = *other;
        *other = sentences->rows[s];
        sentences->rows[s] = was;
    }
}

static bool have_same_references(const Sentences *a, const Sentences *b)
{
    for (size_t s = 0; s < MIN(a->count, b->count); s++)
        if (!g_str_equal(a->rows[s].reference, b->rows[s].reference))
            return false;
    return a->count == b->count;
}

void outputs_pair_by_reference(GPtrArray *outputs, const fire_options *options)
{
    const Sentences *first = ((Output *)outputs->pdata[0])->rows;
    for (size_t o = 0; o < outputs->len; o++) {
        Sentences *rows = ((Output *)outputs->pdata[o])->rows;
        shuffle(rows);
        if (rows != first && have_same_references(rows, first))
            rows->paired_with = first;
        else if (rows != first)
            progress_warn(options,
                          "%s and %s have different references, so their figures are not of the "
                          "same rows and get no paired difference",
                          first->system, rows->system);
    }
}
