/* The choice of a header, a separator and a quoting for any text. */
#include "fuzz.h"
#include "table/csv.h"
#include "table/records.h"

static bool knows(const char *name, const void *data G_GNUC_UNUSED)
{
    return g_strv_contains((const char *[]){"id", "item", "text", NULL}, name);
}

/* The names are those of the last record above the data. */
static void check_names(const Scan *scan)
{
    g_autoptr(Records) records = records_new(scan->spool->file, scan->dialect);
    const Record *record = NULL;
    for (size_t r = 0; r < scan->preamble; r++) {
        record = records_next(records);
        g_assert(record);
    }
    if (!scan->has_header || record->state != RECORD_WHOLE)
        return;
    g_assert(cells_count(&record->cells) >= scan->names->len);
    for (size_t c = 0; c < scan->names->len; c++)
        g_assert(strstr(cells_at(&record->cells, c), scan->names->pdata[c]));
}

static void check_scan(Spool *spool, const TableFormat *format)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(fire_error) err = NULL;
    Scan scan = {.spool = spool, .format = format, .names = names};
    if (scan_csv(&scan, &err)) {
        g_assert(names->len > 0 && !(format->no_header && scan.has_header));
        g_assert(scan.preamble > 0 || !scan.has_header);
        check_names(&scan);
    } else {
        g_assert(fire_error_get_kind(err) == FIRE_BAD_INPUT);
    }
    g_free(scan.kind);
}

void fuzz(const char *bytes, size_t length G_GNUC_UNUSED)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    g_autofree char *text = g_strconcat(valid, "\n", NULL);
    Spool spool = {fmemopen(text, strlen(text), "r")};
    check_scan(&spool, &(TableFormat){.knows = knows});
    check_scan(&spool, &(TableFormat){.knows = knows, .header_optional = true});
    check_scan(&spool, &(TableFormat){.knows = knows, .no_header = true});
    fclose(spool.file);
}
