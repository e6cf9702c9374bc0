#include "text/facts.h"

enum { MOST_FACTS = 48, SLOTS = 128 };

struct Facts {
    uint8_t slots[SLOTS]; /* With open addressing: 1 more than a row, or 0. */
    size_t count;
    Fact rows[MOST_FACTS];
};

Facts *facts_new(void)
{
    Facts *facts = g_new(Facts, 1);
    memset(facts->slots, 0, sizeof facts->slots);
    facts->count = 0;
    return facts;
}

static void fact_clear(Fact *fact)
{
    if (fact->kind == FACT_TEXT)
        g_free(fact->text);
    else if (fact->kind == FACT_CHOICES)
        g_ptr_array_unref(fact->choices);
    else if (fact->kind == FACT_INNER)
        facts_free(fact->inner);
}

void facts_free(Facts *facts)
{
    for (size_t f = 0; facts && f < facts->count; f++)
        fact_clear(&facts->rows[f]);
    g_free(facts);
}

/* FNV-1a. The names are our own, so none collide. */
uint32_t fact_key(const char *name)
{
    uint32_t key = 0x811c9dc5;
    for (; *name; name++)
        key = (key ^ (uint8_t)*name) * 0x01000193;
    return key;
}

static size_t slot_of(const Facts *facts, uint32_t key)
{
    size_t slot = (key ^ key >> 16) % SLOTS;
    while (facts->slots[slot] && facts->rows[facts->slots[slot] - 1].key != key)
        slot = (slot + 1) % SLOTS;
    return slot;
}

const Fact *facts_find(const Facts *facts, uint32_t key)
{
    size_t row = facts ? facts->slots[slot_of(facts, key)] : 0;
    return row ? &facts->rows[row - 1] : NULL;
}

const char *facts_text(const Facts *facts, const char *name)
{
    const Fact *fact = facts_find(facts, fact_key(name));
    return fact && fact->kind == FACT_TEXT ? fact->text : NULL;
}

static void set_fact(Facts *facts, Fact fact)
{
    uint8_t *slot = &facts->slots[slot_of(facts, fact.key)];
    if (*slot) {
        fact_clear(&facts->rows[*slot - 1]);
    } else {
        g_assert(facts->count < MOST_FACTS);
        *slot = (uint8_t)++facts->count;
    }
    facts->rows[*slot - 1] = fact;
}

void facts_set_flag(Facts *facts, const char *name, bool flag)
{
    set_fact(facts, (Fact){fact_key(name), flag ? FACT_TRUE : FACT_FALSE});
}

void facts_set_text(Facts *facts, const char *name, const char *text)
{
    set_fact(facts, text && *text ? (Fact){fact_key(name), FACT_TEXT, .text = g_strdup(text)}
                                  : (Fact){fact_key(name), FACT_FALSE});
}

void facts_set_inner(Facts *facts, const char *name, Facts *inner)
{
    set_fact(facts, (Fact){fact_key(name), inner ? FACT_INNER : FACT_FALSE, .inner = inner});
}

static void set_choices(Facts *facts, const char *name, const json_t *array)
{
    GPtrArray *choices = g_ptr_array_new_with_free_func(g_free);
    for (size_t c = 0; c < json_array_size(array); c++)
        if (json_is_string(json_array_get(array, c)))
            g_ptr_array_add(choices, g_strdup(json_string_value(json_array_get(array, c))));
    set_fact(facts, (Fact){fact_key(name), FACT_CHOICES, .choices = choices});
}

Facts *facts_from_json(const json_t *object)
{
    Facts *facts = facts_new();
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        if (json_is_object(value))
            facts_set_inner(facts, name, facts_from_json(value));
        else if (json_is_array(value))
            set_choices(facts, name, value);
        else if (json_is_string(value))
            facts_set_text(facts, name, json_string_value(value));
        else
            facts_set_flag(facts, name, json_is_true(value));
    }
    return facts;
}
