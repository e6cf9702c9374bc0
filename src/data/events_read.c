#include "data/events_read.h"

#include "base/memory.h"
#include "data/column_aliases.h"
#include "data/date_order.h"
#include "data/ids.h"
#include "data/json_members.h"
#include "data/role_table.h"

#define BAD_KIND "kind is \"%.40s\", expected view, cart or purchase"

enum { USER, ITEM, TIME, KIND };

static const RoleSet event_roles = {
    "reading events",
    OPT_EVENT_COLUMN,
    {
        [USER] = {"user", {"user", "event_user"}, OPT_USER_COLUMN, .is_id = true},
        [ITEM] = {"item", {"item", "event_item"}, OPT_ITEM_COLUMN, .is_id = true},
        [TIME] = {"time", {"event_time", "time"}, OPT_TIME_COLUMN},
        [KIND] = {"kind", {"event_kind"}, OPTION_COUNT},
    },
};

/* EVENT_KINDS if it is none. */
static EventKind kind_named(const char *text)
{
    EventKind kind = *text ? 0 : EVENT_PURCHASE;
    while (*text && kind < EVENT_KINDS && !alias_rank(event_kind_name(kind), text))
        kind++;
    return kind;
}

/* Files */

/* A date that depends on whether its file puts the month or the day first. */
typedef struct {
    size_t row;
    Date date;
} OpenDate;

typedef struct {
    RoleTable source;
    Events *events;
    DateOrder dates;
    OpenDate *open_dates;
    size_t open_count, open_capacity;

    /* What each distinct cell of a role came to. Most cells repeat, and cleaning one is slow. */
    GHashTable *meanings[MOST_ROLES];
} EventFile;

static void event_file_clear(EventFile *file)
{
    role_table_clear(&file->source);
    g_free(file->open_dates);
    for (size_t role = 0; role < MOST_ROLES; role++)
        g_clear_pointer(&file->meanings[role], g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EventFile, event_file_clear)

static bool interpret(EventFile *file, size_t role, uint32_t *meaning, fire_error **err)
{
    if (role == KIND) {
        *meaning = kind_named(role_table_cell(&file->source, KIND));
        return true;
    }
    g_autofree char *typed = role_table_id(&file->source, role, err);
    g_autofree char *id = role == USER ? user_id_of(typed) : item_id_of(typed);
    *meaning = id && *id
                   ? string_table_add(role == USER ? file->events->users : file->events->items, id)
                   : NO_STRING;
    return typed;
}

/* The number of the user or the item, which may be NO_STRING, or the kind. */
static bool meaning_of(EventFile *file, size_t role, uint32_t *meaning, fire_error **err)
{
    if (!file->meanings[role])
        file->meanings[role] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *cell = role_table_cell(&file->source, role);
    void *known;
    if (g_hash_table_lookup_extended(file->meanings[role], cell, NULL, &known)) {
        *meaning = GPOINTER_TO_UINT(known);
        return true;
    }
    if (!interpret(file, role, meaning, err))
        return false;
    g_hash_table_insert(file->meanings[role], g_strdup(cell), GUINT_TO_POINTER(*meaning));
    return true;
}

static bool keep_event(EventFile *file, Event event, fire_error **err)
{
    Events *events = file->events;
    Date date = date_order_add(&file->dates, role_table_cell(&file->source, TIME));
    if (date.month_first != date.day_first) {
        if (!try_reserve(file->open_dates, &file->open_capacity, file->open_count + 1, err))
            return false;
        file->open_dates[file->open_count++] = (OpenDate){events->count, date};
    }
    if (!try_reserve(events->rows, &events->capacity, events->count + 1, err))
        return false;
    event.time = date.month_first;
    events->rows[events->count++] = event;
    return true;
}

static bool take_row(void *context, fire_error **err)
{
    EventFile *file = context;
    RoleTable *source = &file->source;
    uint32_t user, item, kind;
    if (!meaning_of(file, USER, &user, err) || !meaning_of(file, ITEM, &item, err) ||
        !meaning_of(file, KIND, &kind, err))
        return false;

    if (kind == EVENT_KINDS)
        role_table_skip(source, SKIP_BAD_KIND, BAD_KIND, role_table_cell(source, KIND));
    else if (item == NO_STRING)
        role_table_skip(source, SKIP_NO_ITEM, "the item is empty in \"%.40s\"",
                        table_column_name(source->table, source->columns[ITEM]));
    else if (user == NO_STRING)
        role_table_skip(source, SKIP_NO_USER, "the user is \"%.40s\", which is no one person",
                        role_table_cell(source, USER));
    else
        return keep_event(file, (Event){.user = user, .item = item, .kind = (uint8_t)kind}, err);
    return true;
}

static bool read_file(Events *events, const char *path, FileLog *log, const fire_options *options,
                      fire_error **err)
{
    g_auto(EventFile) file = {{&event_roles, options, log}, events};
    RoleTable *source = &file.source;
    if (!role_table_open(source, path, err) || !role_table_each_row(source, take_row, &file, err))
        return false;

    for (size_t d = 0; d < file.open_count; d++)
        events->rows[file.open_dates[d].row].time =
            date_order_seconds(&file.dates, file.open_dates[d].date);
    if (source->columns[TIME] != NO_COLUMN)
        date_order_warn(&file.dates, table_name(source->table),
                        table_column_name(source->table, source->columns[TIME]), options);
    return true;
}

static json_t *report_on(const Events *events, const FileLog *log)
{
    json_int_t kinds[EVENT_KINDS] = {0}, dated = 0;
    for (size_t e = 0; e < events->count; e++) {
        kinds[events->rows[e].kind]++;
        dated += events->rows[e].time != 0;
    }
    json_t *report = file_log_report(log);
    json_object_update_new(report, json_pack("{sI sI sI sI s{sI sI sI}}", "events",
                                             (json_int_t)events->count, "users",
                                             (json_int_t)string_table_count(events->users), "items",
                                             (json_int_t)string_table_count(events->items), "dated",
                                             dated, "kinds", "view", kinds[EVENT_VIEW], "cart",
                                             kinds[EVENT_CART], "purchase", kinds[EVENT_PURCHASE]));
    return report;
}

Events *events_read(const fire_options *options, json_t **report, fire_error **err)
{
    g_autoptr(Events) events = events_new();
    g_auto(FileLog) log = {0};
    for (const char *const *path = options_list(options, OPT_EVENTS); *path; path++)
        if (!read_file(events, *path, &log, options, err))
            return NULL;
    if (!file_log_check(&log, events->count, "event", options, err) || !events_sort(events, err))
        return NULL;
    if (report)
        *report = report_on(events, &log);
    return g_steal_pointer(&events);
}

/* JSON */

static bool add_posted(Events *events, const json_t *object, size_t *no_user, fire_error **err)
{
    if (!json_is_object(object))
        return fail(err, FIRE_BAD_INPUT, "expected an object with user and item");
    g_autofree char *typed_user = member_id(object, "user", err);
    g_autofree char *typed_item = member_id(object, "item", err);
    g_autofree char *kind = member_text(object, "kind", err);
    Event event = {0};
    if (!typed_user || !typed_item || !kind || !id_check_length("user", typed_user, err) ||
        !id_check_length("item", typed_item, err) || !member_time(object, "time", &event.time, err))
        return false;

    g_autofree char *user = user_id_of(typed_user), *item = item_id_of(typed_item);
    event.kind = (uint8_t)kind_named(kind);
    if (!*typed_user || !*item)
        return fail(err, FIRE_BAD_INPUT, "\"%s\" is missing", *item ? "user" : "item");
    if (event.kind == EVENT_KINDS)
        return fail(err, FIRE_BAD_INPUT, BAD_KIND, kind);
    *no_user += !user;
    return !user || events_add(events, &event, user, item, err);
}

Events *events_from_json(const json_t *array, size_t *no_user, fire_error **err)
{
    if (!json_is_array(array))
        return fail_null(err, FIRE_BAD_INPUT, "expected an array of events");
    g_autoptr(Events) events = events_new();
    for (size_t e = 0; e < json_array_size(array); e++)
        if (!add_posted(events, json_array_get(array, e), no_user, err)) {
            error_prefix(err, "event %zu", e + 1);
            return NULL;
        }
    return events_sort(events, err) ? g_steal_pointer(&events) : NULL;
}
