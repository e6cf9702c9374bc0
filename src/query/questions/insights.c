/* What people complain about and praise, and what has changed: docs/insights.md. */
#include "base/report_file.h"
#include "insights/change_list.h"
#include "insights/report/report.h"
#include "insights/report/sheets.h"
#include "insights/sentences.h"
#include "insights/summary.h"
#include "insights/topics.h"
#include "insights/worst_items.h"
#include "query/question.h"
#include "query/scope_changes.h"

enum { USUAL_COUNT = 10, MOST_GROUPS = 100, TOPICS_OF_GROUP = 5, COMPLAINTS_COMPARED = 6 };

static size_t count_asked(const fire_options *options)
{
    return options_given(options, OPT_TOP) ? (size_t)options_integer(options, OPT_TOP)
                                           : USUAL_COUNT;
}

G_GNUC_PRINTF(2, 3)
static void add_note(json_t *answer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(answer, "notes"), json_vsprintf(format, arguments));
    va_end(arguments);
}

static json_t *heading_of(const ReviewScope *scope, const fire_options *options)
{
    json_t *filter = json_array();
    for (const char *const *condition = options_list(options, OPT_FILTER); *condition; condition++)
        json_array_append_new(filter, json_string(*condition));
    const GPtrArray *names = scope->findings->reviews->item_names;
    return json_pack("{ss? ss? so ss? ss? s[]}", "item", scope->item, "item_name",
                     scope->item && names->len ? names->pdata[0] : NULL, "filter", filter, "since",
                     options_text(options, OPT_SINCE), "until", options_text(options, OPT_UNTIL),
                     "notes");
}

static void note_dates(json_t *answer, const ReviewScope *scope)
{
    if (scope->rows->len == 0)
        add_note(answer, "No review matches.");
    else if (scope->undated == scope->rows->len && !scope->period.bounded)
        add_note(answer,
                 "These reviews have no dates, so there is no trend and no change to find.");
    else if (scope->undated)
        add_note(answer, "Reviews with no date, of which there are %zu, are left out of %s.",
                 scope->undated,
                 scope->period.bounded ? "any period" : "the trend and the changes");
}

/* The whole's top complaints, counted in one group. */
static json_t *compared_in(const GPtrArray *topics, RowSet group)
{
    json_t *compared = json_array();
    for (size_t t = 0; t < topics->len && json_array_size(compared) < COMPLAINTS_COMPARED; t++) {
        const Topic *topic = topics->pdata[t];
        if (topic->tone != FAULT)
            continue;
        size_t count = topic_count_in(topic, group);
        json_array_append_new(compared,
                              json_pack("{ss ss sI sf}", "topic", topic->name, "kind",
                                        topic_kind(topic->aspect), "reviews", (json_int_t)count,
                                        "share", (double)count / group.count));
    }
    return compared;
}

static bool add_groups(json_t *answer, const ReviewScope *scope, const GPtrArray *topics,
                       const fire_options *options, fire_error **err)
{
    const char *by = options_text(options, OPT_BY);
    g_autoptr(GArray) groups = review_groups(scope->attributes, by, row_set_of(scope->rows), err);
    if (!groups)
        return false;
    size_t most = MAX(MOST_GROUPS, count_asked(options));
    if (groups->len > most)
        add_note(answer, "These are the largest %zu of %u groups.", most, groups->len);

    json_object_update_new(answer, json_pack("{ss s[]}", "by", by, "groups"));
    for (size_t g = 0; g < MIN(groups->len, most); g++) {
        const ReviewGroup *group = &g_array_index(groups, ReviewGroup, g);
        json_t *entry = json_pack("{ss?}", "value", group->value);
        json_array_append_new(json_object_get(answer, "groups"), entry);
        RowSet set = row_set_of(group->rows);
        if (json_object_update_new(entry,
                                   brief_summary_of(&scope->source, set, TOPICS_OF_GROUP, err)))
            return false;
        json_object_set_new(entry, "compared", compared_in(topics, set));
    }
    return true;
}

/* Takes over `list`, whose elements each have an "item". */
static bool add_item_list(json_t *answer, const char *key, json_t *list, const ReviewScope *scope,
                          fire_error **err)
{
    if (json_object_set_new(answer, key, list))
        return false;
    for (size_t e = 0; e < json_array_size(list); e++)
        if (!review_scope_name_item(scope, json_array_get(list, e), err))
            return false;
    return true;
}

static bool add_shop_parts(json_t *answer, ReviewScope *scope, const GPtrArray *changes,
                           size_t most, fire_error **err)
{
    const Catalog *catalog = review_scope_catalog(scope, err);
    if (!catalog)
        return false;
    json_object_set_new(answer, "attributes",
                        review_attribute_names(scope->findings->reviews, catalog));
    return add_item_list(answer, "items",
                         worst_items(&scope->source, row_set_of(scope->rows), changes, most, err),
                         scope, err);
}

static json_t *insights_of(fire_project *project, const char *item, const fire_options *options,
                           fire_error **err)
{
    g_autoptr(ReviewScope) scope = review_scope_open(project, NULL, item, options, err);
    g_autoptr(GPtrArray) changes =
        scope && review_scope_load_usual(scope, err) ? scope_changes(scope, options, err) : NULL;
    if (!changes)
        return NULL;
    const TopicSource *source = &scope->source;
    RowSet set = row_set_of(scope->rows);
    size_t most = count_asked(options);
    g_autoptr(GPtrArray) topics = topics_raised(source, set, SEARCH_FULL, err);
    g_autoptr(json_t) answer = heading_of(scope, options);
    note_dates(answer, scope);

    if (!topics || json_object_update_new(answer, summary_of(source, set, topics, most, err)) ||
        !add_item_list(answer, "changes", change_list(source, set, changes, scope->period, err),
                       scope, err) ||
        !(item ? review_scope_name_item(scope, answer, err)
               : add_shop_parts(answer, scope, changes, most, err)) ||
        (options_given(options, OPT_BY) && !add_groups(answer, scope, topics, options, err)))
        return NULL;
    insights_add_sentences(answer);
    return g_steal_pointer(&answer);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *page = options_text(options, OPT_HTML), *output = json_text_at(arguments, "output");
    if (!report_file_check_html(options, err))
        return NULL;
    g_autoptr(json_t) answer = insights_of(project, json_text_at(arguments, "item"), options, err);
    if (!answer || (output && !insights_write_sheets(answer, output, err)))
        return NULL;
    return !page || report_file_write(page, insights_report(answer), err) ? g_steal_pointer(&answer)
                                                                          : NULL;
}

const Question insights_question = {"insights", run, FOR_INSIGHTS, {{"item"}, {"output"}}};
