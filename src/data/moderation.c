#include "data/moderation.h"

#include "data/column_aliases.h"
#include "data/sample.h"

/* A list of columns, and a list of the values that hide a row in them, beside "unpublished". */
typedef struct {
    const char *columns, *values;
} ModerationRule;

static const ModerationRule rules[] = {
    {"status", "unpublished"},
    {"is_shown", "no"},
    {"is_hidden", "yes"},
};

struct Moderation {
    size_t count;
    struct {
        size_t column;
        const char *values;
    } heeded[];
};

static const ModerationRule *rule_of(const char *name)
{
    for (size_t r = 0; r < G_N_ELEMENTS(rules); r++)
        if (column_alias_rank(rules[r].columns, name))
            return &rules[r];
    return NULL;
}

bool is_moderation_column(const char *name)
{
    return rule_of(name);
}

Moderation *moderation_new(const Table *table, const Where *where, const fire_options *options)
{
    size_t columns = options_switch(options, OPT_KEEP_UNPUBLISHED) ? 0 : table_columns(table);
    Moderation *moderation = g_malloc0(sizeof *moderation + columns * sizeof *moderation->heeded);
    for (size_t c = 0; c < columns; c++) {
        const ModerationRule *rule = rule_of(table_column_name(table, c));
        if (rule && !where_tests(where, c)) {
            moderation->heeded[moderation->count].column = c;
            moderation->heeded[moderation->count++].values = rule->values;
        }
    }
    return moderation;
}

void moderation_free(Moderation *moderation)
{
    g_free(moderation);
}

size_t moderation_objection(const Moderation *moderation, const Table *table)
{
    for (size_t h = 0; h < moderation->count; h++) {
        const char *cell = table_cell(table, moderation->heeded[h].column);
        if (alias_rank(moderation->heeded[h].values, cell) || alias_rank("unpublished", cell))
            return moderation->heeded[h].column;
    }
    return NO_COLUMN;
}
