#include "cli/ask.h"
#include "cli/terminal.h"

enum { SAMPLES = 3, SAMPLE_LENGTH = 180, FILES_SHOWN = 10 };

static bool is_used(const json_t *file, const json_t *name)
{
    const char *role;
    size_t a;
    json_t *column;
    json_object_foreach (json_object_get(file, "columns"), role, column)
        if (json_equal(column, name))
            return true;
    json_array_foreach (json_object_get(file, "attributes"), a, column)
        if (json_equal(column, name))
            return true;
    return false;
}

/* Lists `names`; if there is a `file`, only those that it does not use. */
static void show_names(const char *label, const json_t *names, const json_t *file)
{
    g_autoptr(GString) list = g_string_new(NULL);
    size_t c;
    json_t *name;
    json_array_foreach (names, c, name)
        if (json_string_length(name) && !is_used(file, name))
            g_string_append_printf(list, "%s%s", list->len ? ", " : label, json_string_value(name));
    if (list->len)
        say_wrapped(DIM, 2, list->str);
}

/* `flag` takes ROLE=COLUMN. It is NULL for reviews, where each role has its own. */
static void show_columns(const json_t *file, const char *flag)
{
    const char *role;
    json_t *column;
    json_object_foreach (json_object_get(file, "columns"), role, column) {
        const char *name = json_string_value(column);
        g_autofree char *label = g_strdelimit(g_strdup(role), "_", ' ');
        const char *shown = name                        ? name
                            : g_str_equal(role, "user") ? "(none: all are anonymous)"
                            : g_str_equal(role, "item") ? "(none: the file is one item)"
                                                        : "(none)";
        say(PLAIN, "  %-*s", flag ? 13 : 11, label);
        say(name ? BOLD : DIM, "%s%*s", shown, (int)MAX(30 - g_utf8_strlen(shown, -1), 1), "");
        if (flag)
            say(DIM, "--%s %s=\n", flag, role);
        else
            say(DIM, "--%s-column\n", g_strdelimit(label, " ", '-'));
    }
    show_names("Kept as attributes (--attribute-column): ", json_object_get(file, "attributes"),
               NULL);
    show_names(g_strcmp0(flag, "catalog-column") ? "Not used: " : "Attributes: ",
               json_object_get(file, "header"), file);
}

/* Files that are laid out alike share one table of columns. */
static void show_files(const json_t *files, const char *flag)
{
    size_t f, run = 0;
    json_t *file;
    json_array_foreach (files, f, file) {
        if (run++ < FILES_SHOWN) {
            say(BOLD, "%s", json_text_at(file, "path"));
            say(PLAIN, ": %s\n", json_text_at(file, "format"));
        }
        if (json_equal(json_object_get(file, "columns"),
                       json_object_get(json_array_get(files, f + 1), "columns")))
            continue;
        if (run > FILES_SHOWN)
            say(PLAIN, "and %zu more\n", run - FILES_SHOWN);
        show_columns(file, flag);
        say(PLAIN, "\n");
        run = 0;
    }
}

static void show_count(const char *label, const json_t *counts, const char *key)
{
    say(PLAIN, "  %-22s%9.0f\n", label, json_number_at(counts, key));
}

static void show_rows(const json_t *report)
{
    show_count("rows", report, "rows");
    const char *cause;
    json_t *count;
    json_object_foreach (json_object_get(report, "skipped"), cause, count) {
        g_autofree char *words = g_strdelimit(g_strdup(cause), "_", ' ');
        say(YELLOW, "  skipped: %-13s%9.0f", words, json_number_value(count));
        say(DIM, "  %s\n", json_text_at(json_object_get(report, "examples"), cause));
    }
}

static void show_counts(const json_t *report)
{
    show_rows(report);
    show_count("reviews", report, "reviews");
    for (const char *const *label = (const char *[]){"  positive", "  neutral", "  negative", NULL};
         *label; label++)
        show_count(*label, json_object_get(report, "sentiments"), *label + 2);
    show_count("  anonymous", report, "anonymous");
    show_count("  without text", report, "without_text");
    show_count("users", report, "users");
    show_count("items", report, "items");

    const json_t *scale = json_object_get(report, "scale");
    g_autofree char *range = g_strdup_printf("%g-%g", json_number_value(json_array_get(scale, 0)),
                                             json_number_value(json_array_get(scale, 1)));
    say(PLAIN, "  %-22s%9s", "scale", range);
    say(DIM, "%10s--scale\n", "");
}

static void show_review(const json_t *review)
{
    const char *user = json_text_at(review, "user"), *name = json_text_at(review, "item_name");
    gint64 seconds = json_integer_value(json_object_get(review, "time"));
    say(BOLD, "\n  %s on %s", user ? user : "someone", json_text_at(review, "item"));
    if (name)
        say(PLAIN, " (%s)", name);
    say(PLAIN, ": %.3g of 5", json_number_at(review, "rating"));

    g_autoptr(GDateTime) time = seconds ? g_date_time_new_from_unix_utc(seconds) : NULL;
    g_autofree char *day = time ? g_date_time_format(time, ", %F") : NULL;
    say(PLAIN, "%s\n", day ? day : "");

    g_autoptr(GString) text = g_string_new(json_text_at(review, "text"));
    g_string_replace(text, "\n", " / ", 0);
    if (g_utf8_strlen(text->str, -1) > SAMPLE_LENGTH) {
        g_string_truncate(text,
                          (size_t)(g_utf8_offset_to_pointer(text->str, SAMPLE_LENGTH) - text->str));
        g_string_append(text, "...");
    }
    say_wrapped(PLAIN, 4, text->len ? text->str : "(no text)");
}

static void show_reviews(const json_t *report)
{
    show_files(json_object_get(report, "files"), NULL);
    show_counts(report);
    const json_t *samples = json_object_get(report, "samples");
    for (size_t r = 0; r < json_array_size(samples); r++)
        show_review(json_array_get(samples, r));
}

static void show_events(const json_t *report)
{
    show_files(json_object_get(report, "files"), "event-column");
    show_rows(report);
    show_count("distinct events", report, "events");
    for (const char *const *label = (const char *[]){"  view", "  cart", "  purchase", NULL};
         *label; label++)
        show_count(*label, json_object_get(report, "kinds"), *label + 2);
    show_count("  with a time", report, "dated");
    show_count("users", report, "users");
    show_count("items", report, "items");
}

static void show_catalog(const json_t *report)
{
    show_files(json_object_get(report, "files"), "catalog-column");
    show_rows(report);
    show_count("items", report, "items");
    const char *name;
    json_t *count;
    json_object_foreach (json_object_get(report, "attributes"), name, count)
        say(PLAIN, "    with %-15s%9.0f\n", name, json_number_value(count));
}

static bool inspect(const Call *call, fire_error **err)
{
    bool as_json = options_switch(call->options, OPT_JSON);
    json_t *arguments = json_pack("{so so*}", "files", paths_to_json(call->arguments), "samples",
                                  as_json ? NULL : json_integer(SAMPLES));
    g_autoptr(json_t) report = ask(call, NULL, "inspect", arguments, err);
    if (!report)
        return false;

    if (as_json) {
        say_json(report);
        return true;
    }
    const json_t *events = json_object_get(report, "events"),
                 *catalog = json_object_get(report, "catalog");
    if (call->count)
        show_reviews(report);
    say(PLAIN, "%s", call->count && events ? "\n" : "");
    if (events)
        show_events(events);
    say(PLAIN, "%s", (call->count || events) && catalog ? "\n" : "");
    if (catalog)
        show_catalog(catalog);
    return true;
}

const Command inspect_command = {
    .name = "inspect",
    .arguments = "[FILE...]",
    .most = ANY_NUMBER,
    .summary = "Show how files of reviews, events or a catalog would be read",
    .examples = "  fire inspect reviews.csv\n"
                "  fire inspect --events orders.csv --catalog products.csv\n"
                "  fire inspect booking.xlsx --scale 1-10\n"
                "  fire inspect export.csv --where status=published --text-column body\n"
                "  fire inspect - --no-header --item-column 1 --rating-column 2 --text-column 3\n",
    .use = FOR_INSPECT,
    .run = inspect,
};
