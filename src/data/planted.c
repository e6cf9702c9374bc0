#include "data/planted.h"

#include "base/memory.h"
#include "base/resource.h"
#include "data/planted/prose.h"

#include <math.h>

const Plan usual_plan = {.domain = "hotels",
                         .reviews = 6000,
                         .items = 60,
                         .users = 600,
                         .words = 40,
                         .effect = 0.7,
                         .seed = 1};

/* Deviations, in stars. */
static const double GENEROSITY = 0.45, MERIT = 0.35, NOISE = 0.45;

static const double TASTE_DECIDES = 0.75, ATTRACTION_IS_RAISED = 0.4;
static const double NEED_IS_RAISED = 0.7;
static const double DISAGREEMENT = 0.55; /* The deviation of an opinion from the item's quality. */

typedef struct {
    double mean;        /* Stars. */
    double good, bad;   /* The shares of an item's aspects. */
    double benevolence; /* Added to every opinion. */
} RatingParams;

static const RatingParams ORDINARY = {3.6, 0.40, 0.30, 0.1}, ADORING = {5.3, 0.55, 0.10, 0.3};

typedef struct {
    double merit;
    size_t last_user; /* From 1. */
} Item;

typedef struct {
    Planted *planted;
    const RatingParams *params;
    Item *items;
    Random *random;
    TextGenerator generator;
} World;

void planted_free(Planted *planted)
{
    if (!planted)
        return;
    reviews_free(planted->reviews);
    json_decref(planted->domain);
    g_free(planted->needs);
    g_free(planted->qualities);
    g_array_unref(planted->judgements);
    g_free(planted);
}

static void shuffle_aspects(Random *random, uint32_t aspects[PLANTED_ASPECTS])
{
    for (uint32_t a = 0; a < PLANTED_ASPECTS; a++)
        aspects[a] = a;
    random_shuffle(random, aspects, PLANTED_ASPECTS);
}

char *planted_item_id(const Planted *planted, size_t item)
{
    return g_strdup_printf("%c%zu", planted->plan.domain[0], item + 1);
}

const char *planted_attraction(const Planted *planted, size_t number)
{
    return json_string_value(
        json_array_get(json_object_get(planted->domain, "attraction"), number % PLANTED_TASTES));
}

/* No two are alike until the domain's first and last names run out, and then they are numbered. */
static char *item_name(const json_t *domain, size_t item)
{
    const json_t *first = json_object_get(domain, "first"), *last = json_object_get(domain, "last");
    size_t firsts = json_array_size(first), lasts = json_array_size(last);
    GString *name = g_string_new(json_string_value(json_array_get(first, item % firsts)));
    size_t ending = (item % firsts + item / firsts) % lasts, round = item / (firsts * lasts);
    g_string_append_printf(name, " %s", json_string_value(json_array_get(last, ending)));
    if (round > 0)
        g_string_append_printf(name, " %zu", round + 1);
    return g_string_free(name, FALSE);
}

static void plant_item(World *world, size_t number)
{
    Planted *planted = world->planted;
    world->items[number].merit = MERIT * random_normal(world->random);
    for (size_t a = 0; a < PLANTED_ASPECTS; a++) {
        double draw = random_uniform(world->random);
        planted->qualities[number][a] = draw < world->params->good      ? 1
                                        : draw > 1 - world->params->bad ? -1
                                                                        : 0;
    }
}

/* One that this user has not reviewed yet. Low numbers are the more popular. */
static size_t choose_item(World *world, size_t user)
{
    size_t count = world->planted->plan.items;
    g_assert(count > 0);
    size_t item = (size_t)((double)count * pow(random_uniform(world->random), 1.4));
    if (world->planted->plan.tastes && random_uniform(world->random) < TASTE_DECIDES)
        for (size_t tried = 0; tried < count; tried++, item = (item + 1) % count)
            if (item % PLANTED_TASTES == user % PLANTED_TASTES &&
                world->items[item].last_user != user + 1)
                break;
    while (world->items[item].last_user == user + 1)
        item = (item + 1) % count;
    world->items[item].last_user = user + 1;
    return item;
}

static float rate(World *world, size_t user, size_t item, double generosity)
{
    const Planted *planted = world->planted;
    double stars = world->params->mean + generosity + world->items[item].merit +
                   NOISE * random_normal(world->random);
    for (size_t n = 0; n < PLANTED_NEEDS; n++)
        stars += planted->plan.effect * planted->qualities[item][planted->needs[user][n]];
    return (float)CLAMP(round(stars), 1, 5);
}

static void form_opinions(World *world, size_t user, size_t item, Draft *draft)
{
    const Planted *planted = world->planted;
    double aside_is_raised = MIN((double)draft->words / 250, NEED_IS_RAISED / 2);
    uint32_t aspects[PLANTED_ASPECTS];
    shuffle_aspects(world->random, aspects);
    for (size_t a = 0; a < PLANTED_ASPECTS; a++) {
        bool needed = memchr(planted->needs[user], (int)aspects[a], PLANTED_NEEDS);
        if (random_uniform(world->random) >= (needed ? NEED_IS_RAISED : aside_is_raised))
            continue;
        double felt = planted->qualities[item][aspects[a]] + world->params->benevolence +
                      DISAGREEMENT * random_normal(world->random);
        draft->opinions[draft->count++] = (Opinion){aspects[a], (felt > 0.25) - (felt < -0.25)};
    }
}

static bool add_review(World *world, size_t user, double generosity, fire_error **err)
{
    Planted *planted = world->planted;
    size_t item = choose_item(world, user);
    float rating = rate(world, user, item, generosity);
    Draft draft = {
        .review = planted->reviews->count,
        .sentiment = sentiment_of(rating),
        .words = (size_t)((double)planted->plan.words * (0.5 + random_uniform(world->random))),
    };
    form_opinions(world, user, item, &draft);
    if (planted->plan.tastes && random_uniform(world->random) < ATTRACTION_IS_RAISED)
        draft.attraction = planted_attraction(planted, item);
    prose_write(&world->generator, &draft);

    const GString *text = world->generator.text;
    Review review = {.text = text->str, .pros = text->len, .cons = text->len, .rating = rating};
    g_autofree char *user_id = g_strdup_printf("u%zu", user + 1);
    g_autofree char *item_id = planted_item_id(planted, item);
    g_autofree char *name = item_name(planted->domain, item);
    return reviews_add(planted->reviews, &review, user_id, item_id, name, err);
}

static bool plant_user(World *world, size_t user, fire_error **err)
{
    const Plan *plan = &world->planted->plan;
    uint32_t aspects[PLANTED_ASPECTS];
    shuffle_aspects(world->random, aspects);
    for (size_t n = 0; n < PLANTED_NEEDS; n++)
        world->planted->needs[user][n] = aspects[n];

    double generosity = GENEROSITY * random_normal(world->random);
    for (size_t r = user; r < plan->reviews; r += plan->users)
        if (!add_review(world, user, generosity, err))
            return false;
    return true;
}

static bool populate(Planted *planted, fire_error **err)
{
    const Plan *plan = &planted->plan;
    g_autofree Item *items = try_new(Item, plan->items, err);
    if (!items)
        return false;
    g_autoptr(Templates) templates = templates_new(resource_text("src/data/planted/prose.txt"));
    g_autoptr(GPtrArray) facts = prose_facts(planted->domain);
    g_autoptr(GString) text = g_string_new(NULL);

    /* Wording has its own numbers, so that editing a domain's file moves no rating. */
    Random random = {hash_text(plan->seed, plan->domain)}, wording = {random_next(&random)};
    TextGenerator generator = {templates, facts, &wording, text, planted->judgements};
    World world = {planted, plan->five_stars ? &ADORING : &ORDINARY, items, &random, generator};
    for (size_t i = 0; i < plan->items; i++)
        plant_item(&world, i);
    for (size_t u = 0; u < plan->users; u++)
        if (!plant_user(&world, u, err))
            return false;
    return true;
}

Planted *planted_new(const Plan *plan, fire_error **err)
{
    if (plan->users == 0 || plan->users > plan->reviews ||
        (plan->reviews - 1) / plan->users >= plan->items)
        return fail_null(err, FIRE_BAD_INPUT, "%zu users cannot write %zu reviews of %zu items",
                         plan->users, plan->reviews, plan->items);

    g_autoptr(Planted) planted = g_new0(Planted, 1);
    planted->plan = *plan;
    planted->reviews = reviews_new();
    planted->judgements = g_array_new(FALSE, FALSE, sizeof(Judgement));
    planted->domain = prose_domain(plan->domain, err);
    planted->needs = memory_new(plan->users, sizeof *planted->needs, err);
    planted->qualities = memory_new(plan->items, sizeof *planted->qualities, err);
    if (!planted->domain || !planted->needs || !planted->qualities || !populate(planted, err))
        return NULL;
    return g_steal_pointer(&planted);
}
