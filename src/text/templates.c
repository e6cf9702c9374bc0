#include "text/templates.h"

enum { MOST_CHOICES = 64 };

typedef enum { WORDS, SLOT, IF, UNLESS, SEQUENCE, ANY_OF, FIRST_OF } Kind;

typedef struct Node {
    Kind kind;
    uint32_t key;            /* Of the name. */
    uint32_t about;          /* For a SLOT: the key of the fact to look into first, or 0. */
    uint32_t count;          /* Of the words' bytes, or of the children. */
    char *text;              /* The words, or the name of a fact or a rule. */
    const struct Node *rule; /* For a SLOT: the one of that name, if any. */
    struct Node *children;   /* For the last three kinds. Side by side, they load together. */
} Node;

struct Templates {
    GHashTable *rules; /* From a name to a FIRST_OF, of ANY_OFs, of lines. */
};

static void node_clear(Node *node)
{
    for (size_t n = 0; node->children && n < node->count; n++)
        node_clear(&node->children[n]);
    g_free(node->children);
    g_free(node->text);
}

static void rule_free(void *rule)
{
    node_clear(rule);
    g_free(rule);
}

/* This moves the parent's earlier children. */
static Node *add_child(Kind kind, Node *parent)
{
    g_assert(parent && (parent->kind != ANY_OF || parent->count < MOST_CHOICES));
    parent->children = g_renew(Node, parent->children, parent->count + 1);
    parent->children[parent->count] = (Node){kind};
    return &parent->children[parent->count++];
}

/* Reading */

static char *take_until(const char **at, const char *stops)
{
    size_t length = strcspn(*at, stops);
    *at += length;
    return g_strndup(*at - length, length);
}

static bool skip(const char **at, char wanted)
{
    bool found = **at == wanted;
    *at += found;
    return found;
}

static void read_slot(const char **at, Node *parent)
{
    Node *slot = add_child(skip(at, '?') ? IF : skip(at, '!') ? UNLESS : SLOT, parent);
    slot->text = take_until(at, " }");
    slot->key = fact_key(slot->text);
    g_autofree char *about = skip(at, ' ') ? take_until(at, "}") : NULL;
    slot->about = about ? fact_key(about) : 0;
    bool closed = skip(at, '}');
    g_assert(closed);
}

static void read_sequence(const char **at, Node *parent)
{
    Node *sequence = add_child(SEQUENCE, parent);
    while (**at && **at != '|' && **at != '>') {
        if (skip(at, '{')) {
            read_slot(at, sequence);
        } else if (skip(at, '<')) {
            Node *choice = add_child(ANY_OF, sequence);
            do
                read_sequence(at, choice);
            while (skip(at, '|'));
            bool closed = skip(at, '>');
            g_assert(closed);
        } else {
            Node *words = add_child(WORDS, sequence);
            words->text = take_until(at, "{<|>");
            words->count = (uint32_t)strlen(words->text);
        }
    }
}

static void find_rules(void *name G_GNUC_UNUSED, void *data, void *rules)
{
    Node *node = data;
    node->rule = node->kind == SLOT ? g_hash_table_lookup(rules, node->text) : NULL;
    for (unsigned n = 0; node->children && n < node->count; n++)
        find_rules(NULL, &node->children[n], rules);
}

Templates *templates_new(const char *text)
{
    Templates *templates = g_new(Templates, 1);
    templates->rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, rule_free);

    Node *rule = NULL, *tier = NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        const char *at = *line;
        if (skip(&at, '[')) {
            rule = g_memdup2(&(Node){FIRST_OF}, sizeof(Node));
            tier = add_child(ANY_OF, rule);
            bool is_new = g_hash_table_insert(templates->rules, take_until(&at, "]"), rule);
            g_assert(is_new);
        } else if (g_str_equal(at, "--")) {
            tier = add_child(ANY_OF, rule);
        } else if (*at && *at != '#') {
            read_sequence(&at, tier);
            g_assert(!*at);
        }
    }
    g_hash_table_foreach(templates->rules, find_rules, templates->rules);
    return templates;
}

void templates_free(Templates *templates)
{
    if (templates)
        g_hash_table_unref(templates->rules);
    g_free(templates);
}

/* Saying */

typedef struct FactScope {
    const Facts *facts;
    const struct FactScope *outer;
} FactScope;

typedef struct {
    Random *random;
    GString *out;
} Renderer;

static bool say(Renderer *renderer, const Node *node, const FactScope *scope);

/* The innermost scope that has the name decides, even if it says false. */
static const Fact *fact_in(const FactScope *scope, uint32_t key)
{
    for (; scope; scope = scope->outer) {
        const Fact *fact = facts_find(scope->facts, key);
        if (fact)
            return fact->kind == FACT_FALSE ? NULL : fact;
    }
    return NULL;
}

static const char *words_of(const Fact *fact, Random *random)
{
    if (fact->kind == FACT_CHOICES && fact->choices->len)
        return fact->choices->pdata[random_below(random, fact->choices->len)];
    return fact->kind == FACT_TEXT ? fact->text : NULL;
}

static bool say_slot(Renderer *renderer, const Node *slot, const FactScope *scope)
{
    const Fact *fact = fact_in(scope, slot->key);
    const char *words = fact ? words_of(fact, renderer->random) : NULL;
    if (words)
        g_string_append(renderer->out, words);
    return words || (slot->rule && say(renderer, slot->rule, scope));
}

static bool say_about(Renderer *renderer, const Node *slot, const FactScope *scope)
{
    const Fact *fact = fact_in(scope, slot->about);
    return fact && say_slot(renderer, slot,
                            &(FactScope){fact->kind == FACT_INNER ? fact->inner : NULL, scope});
}

static bool say_all(Renderer *renderer, const Node *parent, const FactScope *scope)
{
    size_t start = renderer->out->len;
    for (unsigned n = 0; n < parent->count; n++)
        if (!say(renderer, &parent->children[n], scope)) {
            g_string_truncate(renderer->out, start);
            return false;
        }
    return true;
}

/* Draws without replacement, so each choice that fits is as likely as any other. */
static bool say_any(Renderer *renderer, const Node *parent, const FactScope *scope)
{
    const Node *untried[MOST_CHOICES];
    for (unsigned n = 0; n < parent->count; n++)
        untried[n] = &parent->children[n];
    for (unsigned left = parent->count; left > 0; left--) {
        size_t drawn = random_below(renderer->random, left);
        if (say(renderer, untried[drawn], scope))
            return true;
        untried[drawn] = untried[left - 1];
    }
    return false;
}

static bool say_first(Renderer *renderer, const Node *parent, const FactScope *scope)
{
    for (unsigned n = 0; n < parent->count; n++)
        if (say(renderer, &parent->children[n], scope))
            return true;
    return false;
}

static bool say(Renderer *renderer, const Node *node, const FactScope *scope)
{
    switch (node->kind) {
    case WORDS:
        g_string_append_len(renderer->out, node->text, (gssize)node->count);
        return true;
    case SLOT:
        return node->about ? say_about(renderer, node, scope) : say_slot(renderer, node, scope);
    case IF:
        return fact_in(scope, node->key);
    case UNLESS:
        return !fact_in(scope, node->key);
    case SEQUENCE:
        return say_all(renderer, node, scope);
    case ANY_OF:
        return say_any(renderer, node, scope);
    default:
        return say_first(renderer, node, scope);
    }
}

bool templates_say(const Templates *templates, const char *rule, const Facts *facts, Random *random,
                   GString *out)
{
    const Node *node = g_hash_table_lookup(templates->rules, rule);
    return node && say(&(Renderer){random, out}, node, &(FactScope){facts});
}
