/* Turns a workbook's sheets into CSV, and picks the one that holds the table. */
#include "table/csv.h"
#include "table/input.h"
#include "table/workbook.h"

#include <math.h>

enum {
    MAX_SHEET_ROWS = 1 << 20,
    DAYS_1900_TO_1970 = 25569,
    DAYS_1900_TO_1904 = 1462,
    DAYS_1900_TO_10000 = 2958466,
};

static const Dialect DIALECT = {',', QUOTES_DOUBLED};

typedef struct {
    const Workbook *workbook;
    Spool *spool;
    size_t rows;   /* Written so far. */
    size_t cells;  /* Written in this row. */
    size_t width;  /* The most in any row. */
    size_t bytes;  /* In this row. */
    size_t column; /* Of the open cell, from 1. */
    char type;     /* The open cell's: 'n' for a number, 's' for a shared string, and so on. */
    CellStyle style;
    RichText value;
} SheetConverter;

static size_t number_of(const char *text)
{
    return g_ascii_strtoull(text, NULL, 10);
}

/* "AB12" is in column 28. */
static size_t column_of(const char *reference)
{
    size_t column = 0;
    for (; g_ascii_isupper(*reference) && column <= MAX_COLUMNS; reference++)
        column = column * 26 + (size_t)(*reference - 'A' + 1);
    return column;
}

static void end_row(SheetConverter *sheet)
{
    fputs(sheet->cells ? "\n" : " \n", sheet->spool->file);
    sheet->rows++;
    sheet->cells = sheet->column = sheet->bytes = 0;
}

static void open_cell(SheetConverter *sheet, const char **attributes)
{
    const GArray *styles = sheet->workbook->styles;
    const char *type = xml_attribute(attributes, "t");
    size_t style = number_of(xml_attribute(attributes, "s"));
    sheet->column = MAX(sheet->column + 1, column_of(xml_attribute(attributes, "r")));
    sheet->type = !*type ? 'n' : g_str_equal(type, "str") ? 'i' : *type;
    sheet->style = style < styles->len ? g_array_index(styles, CellStyle, style) : (CellStyle){0};
    g_string_truncate(sheet->value.text, 0);
}

static void on_open(void *data, const char *name, const char **attributes, fire_error **err)
{
    SheetConverter *sheet = data;
    rich_text_open(&sheet->value, name);
    if (g_str_equal(name, "c"))
        open_cell(sheet, attributes);
    size_t row = g_str_equal(name, "row") ? number_of(xml_attribute(attributes, "r")) : 0;
    if (row > MAX_SHEET_ROWS || sheet->column > MAX_COLUMNS)
        error_set(err, FIRE_BAD_INPUT, "the workbook is damaged: a cell lies outside its sheet");
    else
        while (sheet->rows + 1 < row)
            end_row(sheet);
}

/* As the sheet shows it: 8.800000000011E12 is an id, and 4.5999999999999996 is 4.6. */
static void take_number(SheetConverter *sheet, const char *text)
{
    double number = g_ascii_strtod(text, NULL);
    double days = number + (sheet->workbook->from_1904 ? DAYS_1900_TO_1904 : 0);
    if (sheet->style.is_date && days >= 1 && days < DAYS_1900_TO_10000 - 1) {
        g_autoptr(GDateTime) time =
            g_date_time_new_from_unix_utc(llround((days - DAYS_1900_TO_1970) * 86400));
        g_autofree char *iso = g_date_time_format(time, "%F %T");
        g_string_assign(sheet->value.text, iso);
        return;
    }
    char shown[G_ASCII_DTOSTR_BUF_SIZE];
    bool plain = !text[strspn(text, "0123456789")];
    g_string_assign(sheet->value.text,
                    plain ? text : g_ascii_formatd(shown, sizeof shown, "%.15g", number));
    while (plain && (int)sheet->value.text->len < sheet->style.digits)
        g_string_prepend_c(sheet->value.text, '0');
}

static void take_value(SheetConverter *sheet, const char *text, fire_error **err)
{
    const GPtrArray *strings = sheet->workbook->strings;
    if (sheet->type == 'n')
        take_number(sheet, text);
    else if (sheet->type == 'b')
        g_string_assign(sheet->value.text, *text == '1' ? "true" : "false");
    else if (sheet->type != 's')
        g_string_assign(sheet->value.text, text);
    else if (number_of(text) < strings->len)
        g_string_assign(sheet->value.text, strings->pdata[number_of(text)]);
    else
        error_set(err, FIRE_BAD_INPUT, "the workbook is damaged: a cell's text is missing");
}

static void write_cell(SheetConverter *sheet, fire_error **err)
{
    GString *text = sheet->value.text;
    FILE *file = sheet->spool->file;
    g_string_replace(text, "\"", "\"\"", 0);
    for (; sheet->cells < sheet->column; sheet->cells++)
        fputs(sheet->cells ? "," : "", file);
    fprintf(file, "\"%s\"", g_strdelimit(text->str, "\r", ' '));

    sheet->width = MAX(sheet->width, sheet->cells);
    sheet->bytes += text->len;
    if (sheet->bytes + 3 * sheet->cells >= MAX_ROW_BYTES)
        error_set(err, FIRE_BAD_INPUT, "row %zu is longer than the limit of %d MB", sheet->rows + 1,
                  MAX_ROW_BYTES / 1000000);
}

static void on_close(void *data, const char *name, const char *text, fire_error **err)
{
    SheetConverter *sheet = data;
    rich_text_close(&sheet->value, name, text);
    if (g_str_equal(name, "v") && *text)
        take_value(sheet, text, err);
    else if (g_str_equal(name, "c") && sheet->value.text->len && sheet->column > sheet->cells)
        write_cell(sheet, err);
    else if (g_str_equal(name, "row"))
        end_row(sheet);
}

/* A sheet as CSV. */
typedef struct {
    const Worksheet *sheet;
    Spool *spool;
    TableHeader header;
} ConvertedSheet;

static void converted_sheet_clear(ConvertedSheet *candidate)
{
    spool_free(candidate->spool);
    header_clear(&candidate->header);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ConvertedSheet, converted_sheet_clear)

static bool convert(const Scan *scan, const Workbook *workbook, ConvertedSheet *candidate,
                    fire_error **err)
{
    static const XmlHandler handler = {on_open, on_close};
    candidate->spool = spool_new(err);
    g_autoptr(GString) value = g_string_new(NULL);
    SheetConverter sheet = {workbook, candidate->spool, .value = {value}};
    if (!candidate->spool ||
        !archive_parse(workbook->archive, candidate->sheet->part, &handler, &sheet, err) ||
        !spool_finish(candidate->spool, err))
        return false;
    candidate->header = csv_find_header(candidate->spool->file, DIALECT, scan->format);

    /* In a sheet, a cell beyond the header is no sign of a broken row. */
    candidate->header.width = MAX(sheet.width, 1);
    return true;
}

static bool choose_sheet(const Scan *scan, const Workbook *workbook, ConvertedSheet *best,
                         fire_error **err)
{
    const char *wanted = scan->format->sheet;
    const Worksheet *rival = NULL;
    for (size_t s = 0; s < workbook->sheets->len; s++) {
        g_auto(ConvertedSheet) candidate = {&g_array_index(workbook->sheets, Worksheet, s)};
        if (wanted ? g_ascii_strcasecmp(wanted, candidate.sheet->name) != 0
                   : candidate.sheet->hidden)
            continue;
        if (!convert(scan, workbook, &candidate, err))
            return false;
        if (candidate.header.rows == 0)
            continue;
        if (best->sheet && candidate.header.known >= best->header.known)
            rival = candidate.header.known == best->header.known ? candidate.sheet : NULL;
        if (!best->sheet || candidate.header.known > best->header.known) {
            ConvertedSheet worse = *best;
            *best = candidate;
            candidate = worse;
        }
    }
    /* A bare list looks just like a sheet of notes, and comes first. */
    if (rival && (best->header.known || !scan->format->header_optional))
        return fail(
            err, FIRE_BAD_INPUT,
            "the sheets \"%s\" and \"%s\" could both be the table; choose one with --worksheet",
            best->sheet->name, rival->name);
    if (!best->sheet && wanted)
        return fail(err, FIRE_BAD_INPUT, "it has no sheet \"%s\" with anything in it", wanted);
    return best->sheet || fail(err, FIRE_BAD_INPUT, "the workbook is empty");
}

bool scan_workbook(Scan *scan, fire_error **err)
{
    g_autoptr(Spool) zipped = g_steal_pointer(&scan->spool);
    g_autoptr(Workbook) workbook = workbook_open(zipped, err);
    g_auto(ConvertedSheet) best = {0};
    if (!workbook || !choose_sheet(scan, workbook, &best, err))
        return false;

    scan->spool = g_steal_pointer(&best.spool);
    scan->kind =
        g_strdup_printf("xlsx, sheet \"%s\" of %u", best.sheet->name, workbook->sheets->len);
    return csv_plan(scan, DIALECT, &best.header, err);
}
