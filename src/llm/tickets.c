#include "llm/tickets.h"

static const char TICKET[] = "ticket";

static void entry_clear(void *entry)
{
    g_free((char *)((LlmEntry *)entry)->key);
    g_free((char *)((LlmEntry *)entry)->text);
}

GArray *tickets_new(void)
{
    GArray *tickets = g_array_new(FALSE, FALSE, sizeof(LlmEntry));
    g_array_set_clear_func(tickets, entry_clear);
    return tickets;
}

void tickets_add(GArray *tickets, const LlmQuestion *question, json_t *ticket)
{
    char key[KEY_SIZE];
    cache_key(TICKET, question->key, key);
    g_autofree char *line = json_to_line(ticket); /* It has room to spare. */
    LlmEntry entry = {g_strdup(key), g_strdup(line), question->owner};
    g_array_append_val(tickets, entry);
    json_decref(ticket);
}

bool tickets_save(const GArray *tickets, const LlmCache *cache, fire_error **err)
{
    return cache_save_entries(cache, (const LlmEntry *)tickets->data, tickets->len, err);
}

bool ticket_load(const LlmCache *cache, const LlmQuestion *question, json_t **ticket,
                 fire_error **err)
{
    return cache_load(cache, TICKET, question->key, ticket, err);
}
