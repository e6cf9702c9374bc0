#include "table/quoting.h"

#include "table/input.h"

enum { REJECT_SHOWN = 10000 }; /* DuckDB keeps only so much of a rejected record. */

/* What a pass in one dialect finds. */
typedef struct {
    Dialect dialect;
    size_t records;
    size_t full, overfull; /* Records with at least all their cells, and with more. */
    bool closed;           /* The line that marks the end was read as a record. */
    GPtrArray *rejects; /* Of: record, DuckDB's type of error, lines, whether it was seen whole. */
} QuotingTrial;

static void trial_clear(QuotingTrial *trial)
{
    g_clear_pointer(&trial->rejects, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QuotingTrial, trial_clear)

static size_t number_of(const char *text)
{
    return g_ascii_strtoull(text, NULL, 10);
}

static bool run_trial(const Scan *scan, size_t width, QuotingTrial *trial, fire_error **err)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql,
                    "DROP TABLE IF EXISTS reject_errors; DROP TABLE IF EXISTS reject_scans;"
                    "SELECT count(*)::TEXT, count(c%zu)::TEXT,"
                    " (count(*) FILTER (" CSV_OVERFULL "))::TEXT,"
                    " (last(c0) IS NOT DISTINCT FROM ' ')::TEXT FROM ",
                    width - 1);
    csv_append_records(sql, scan->spool, trial->dialect, width, "store_rejects = true");
    g_autoptr(GPtrArray) totals = database_fetch(scan->database, sql->str, err);
    if (!totals)
        return false;
    GStrv total = totals->pdata[0];
    trial->records = number_of(total[0]);
    trial->full = number_of(total[1]);
    trial->overfull = number_of(total[2]);
    trial->closed = g_str_equal(total[3], "true");

    g_string_printf(sql,
                    "SELECT line::TEXT, max(error_type::TEXT),"
                    " len(split(first(csv_line), chr(10)))::TEXT,"
                    " (strlen(first(csv_line)) < %d)::TEXT"
                    " FROM reject_errors GROUP BY line ORDER BY reject_errors.line",
                    REJECT_SHOWN);
    trial->rejects = database_fetch(scan->database, sql->str, err);
    return trial->rejects;
}

/* The wrong quoting cuts a text at its line breaks, into records with too few cells. */
static size_t count_short(const QuotingTrial *trial)
{
    return trial->records - trial->full + !trial->closed;
}

static bool try_quoting(const Scan *scan, size_t width, const char *quote, const char *escape,
                        QuotingTrial *best, fire_error **err)
{
    g_auto(QuotingTrial) trial = {{best->dialect.separator, quote, escape}};
    if (!run_trial(scan, width, &trial, err))
        return false;
    if (trial.closed && trial.full - trial.overfull > best->full - best->overfull &&
        count_short(&trial) <= count_short(best)) {
        QuotingTrial worse = *best;
        *best = trial;
        trial = worse;
    }
    return true;
}

static bool keep_reject(Scan *scan, GStrv found, fire_error **err)
{
    Reject reject = {number_of(found[0]), number_of(found[2]), .flaw = FLAW_EXTRA_CELLS};
    if (g_str_equal(found[1], "LINE SIZE OVER MAXIMUM"))
        return fail(err, FIRE_BAD_INPUT,
                    "row %zu is longer than the limit of %d MB, or a quote in it never closes",
                    reject.record, MAX_ROW_BYTES / 1000000);
    if (!g_str_equal(found[1], "TOO MANY COLUMNS")) {
        /* Unless it was seen whole, nobody can say how many rows it took with it. */
        if (!g_str_equal(found[3], "true"))
            return fail(err, FIRE_BAD_INPUT, "row %zu has a quote that does not close",
                        reject.record);
        reject.flaw = "a quote is out of place; inside quotes, write it twice";
        reject.merged = true;
    }
    g_array_append_val(scan->rejects, reject);
    return true;
}

bool quoting_find(Scan *scan, size_t width, Dialect *dialect, fire_error **err)
{
    g_auto(QuotingTrial) best = {*dialect};
    if (!run_trial(scan, width, &best, err))
        return false;

    /* Databases escape a quote with a backslash. Tabs and bars often come with no quoting, and
     * there two stray ones would swallow the rows between them with no sign. */
    bool clean = best.closed && !best.overfull && !best.rejects->len;
    if ((!clean && !try_quoting(scan, width, "\"", "\\", &best, err)) ||
        (strchr("\t|", dialect->separator) && !try_quoting(scan, width, "", "", &best, err)))
        return false;

    *dialect = best.dialect;
    scan->unclosed = best.closed ? 0 : MAX(best.records + best.rejects->len, 1);
    for (size_t r = 0; r < best.rejects->len; r++)
        if (!keep_reject(scan, best.rejects->pdata[r], err))
            return false;
    return true;
}
