#include "table/header.h"

enum { SURE_NAMES = 3 };

static size_t count_filled(GStrv cells)
{
    size_t filled = 0;
    for (; *cells; cells++)
        filled += (*cells)[strspn(*cells, " \t\n")] != '\0';
    return filled;
}

/* A comment, Excel's hint, a code fence, or nothing. */
static bool is_remark(GStrv cells)
{
    return count_filled(cells) == 0 || g_str_has_prefix(cells[0], "# ") ||
           g_str_has_prefix(cells[0], "sep=") || g_str_has_prefix(cells[0], "```");
}

size_t header_count_known(GStrv cells, const TableFormat *format)
{
    size_t known = 0;
    for (; format->knows && *cells; cells++)
        known += format->knows(*cells, format->data);
    return known;
}

/* A row may end in separators that the header lacks. */
static bool fits(GStrv cells, size_t width)
{
    return !is_remark(cells) && g_strv_length(cells) >= width && count_filled(cells + width) == 0;
}

static size_t count_fitting(const GPtrArray *records, size_t first, size_t width)
{
    size_t fitting = 0;
    for (size_t r = first; r < records->len; r++)
        fitting += fits(records->pdata[r], width);
    return fitting;
}

static size_t count_rows(const GPtrArray *records, size_t first)
{
    size_t rows = 0;
    for (size_t r = first; r < records->len; r++)
        rows += !is_remark(records->pdata[r]);
    return rows;
}

static bool has_number(GStrv cells)
{
    for (; *cells; cells++)
        if (g_ascii_isdigit(**cells) && !(*cells)[strspn(*cells, "0123456789.,")])
            return true;
    return false;
}

/* One or two known names may be chance: a guest called "Guest", an id in a bare list, or "Pros:" on
 * a line of a review that the wrong separator has cut up. */
static bool may_be_header(const GPtrArray *records, size_t r, size_t top, size_t known,
                          const TableFormat *format)
{
    GStrv cells = records->pdata[r];
    size_t width = g_strv_length(cells);
    if (known >= SURE_NAMES || (r == top && 2 * known > width))
        return true;
    if (r > top && count_filled(cells) == 1)
        return format->header_optional && is_remark(records->pdata[r - 1]);
    return (r == top || !has_number(cells)) &&
           2 * count_fitting(records, r, width) > count_rows(records, r);
}

/* The first record with the most known names, or records->len. */
static size_t by_names(const GPtrArray *records, size_t top, const TableFormat *format,
                       size_t *most)
{
    size_t best = records->len;
    for (size_t r = 0; r < records->len; r++) {
        size_t known = header_count_known(records->pdata[r], format);
        if (known > *most && may_be_header(records, r, MIN(r, top), known, format)) {
            *most = known;
            best = r;
        }
    }
    return best;
}

/* The first record that is more than half as full as the fullest. */
static size_t by_shape(const GPtrArray *records, size_t first)
{
    size_t most = 0;
    for (size_t r = first; r < records->len; r++)
        most = MAX(most, count_filled(records->pdata[r]));
    while (first < records->len && count_filled(records->pdata[first]) * 2 <= most)
        first++;
    return first;
}

static size_t usual_width(const GPtrArray *records, size_t first)
{
    size_t usual = 1, most = 0;
    for (size_t r = first; r < records->len; r++) {
        size_t width = g_strv_length(records->pdata[r]);
        size_t fitting = count_fitting(records, first, width);
        if (fitting > most) {
            most = fitting;
            usual = width;
        }
    }
    return usual;
}

TableHeader header_find(const GPtrArray *records, const TableFormat *format)
{
    size_t first = 0;
    while (first < records->len && is_remark(records->pdata[first]))
        first++;

    TableHeader header = {0};
    size_t at = format->no_header ? records->len : by_names(records, first, format, &header.known);
    if (at == records->len && !format->no_header && !format->header_optional)
        at = by_shape(records, first);
    if (at < records->len) {
        header.names = g_strdupv(records->pdata[at]);
        first = at;
    }

    header.preamble = header.names ? first + 1 : first;
    header.width = header.names ? g_strv_length(header.names) : usual_width(records, first);
    header.fitting = count_fitting(records, first, header.width);
    header.rows = count_rows(records, first);
    return header;
}

void header_clear(TableHeader *header)
{
    g_strfreev(g_steal_pointer(&header->names));
}
